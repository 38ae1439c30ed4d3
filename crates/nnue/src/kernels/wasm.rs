//! The kernel for WebAssembly with SIMD.

use std::arch::wasm32::*;

use bytemuck::cast;

use super::{Block, Kernel, ONE};

#[derive(Clone, Copy)]
pub struct Simd128;

#[inline(always)]
fn halves(block: Block) -> [v128; 2] {
    cast(block)
}

impl Kernel for Simd128 {
    type Sums = [v128; 2];

    #[inline(always)]
    fn add(self, a: Block, b: Block) -> Block {
        cast([0, 1].map(|half| i16x8_add(halves(a)[half], halves(b)[half])))
    }

    #[inline(always)]
    fn subtract(self, a: Block, b: Block) -> Block {
        cast([0, 1].map(|half| i16x8_sub(halves(a)[half], halves(b)[half])))
    }

    #[inline(always)]
    fn add_bytes(self, a: Block, b: Block) -> Block {
        cast([0, 1].map(|half| i8x16_add_sat(halves(a)[half], halves(b)[half])))
    }

    #[inline(always)]
    fn unpack(self, bytes: Block) -> [Block; 2] {
        let low = halves(bytes).map(|half| i16x8_shr(i16x8_shl(half, 8), 7));
        let high = halves(bytes).map(|half| i16x8_shl(i16x8_shr(half, 8), 1));
        [cast(low), cast(high)]
    }

    #[inline(always)]
    fn weigh(self, sums: Self::Sums, values: Block, weights: Block) -> Self::Sums {
        [0, 1].map(|half| {
            let floored = i16x8_max(halves(values)[half], i16x8_splat(0));
            let clipped = i16x8_min(floored, i16x8_splat(ONE));
            let weighted = i16x8_mul(clipped, halves(weights)[half]);
            i32x4_add(sums[half], i32x4_dot_i16x8(weighted, clipped))
        })
    }

    #[inline(always)]
    fn total(self, sums: Self::Sums) -> i32 {
        cast::<_, [i32; 4]>(i32x4_add(sums[0], sums[1])).into_iter().fold(0, i32::wrapping_add)
    }
}
