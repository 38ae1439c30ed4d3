//! Plain arithmetic, which defines what the other kernels must give.

use std::array;

use bytemuck::cast;

use super::{Block, Kernel, LANES, ONE};

#[derive(Clone, Copy)]
pub struct Scalar;

impl Kernel for Scalar {
    type Sums = i32;

    #[inline(always)]
    fn add(self, a: Block, b: Block) -> Block {
        Block(array::from_fn(|lane| a.0[lane].wrapping_add(b.0[lane])))
    }

    #[inline(always)]
    fn subtract(self, a: Block, b: Block) -> Block {
        Block(array::from_fn(|lane| a.0[lane].wrapping_sub(b.0[lane])))
    }

    #[inline(always)]
    fn add_bytes(self, a: Block, b: Block) -> Block {
        let [a, b]: [[i8; 2 * LANES]; 2] = cast([a, b]);
        cast::<[i8; 2 * LANES], _>(array::from_fn(|lane| a[lane].saturating_add(b[lane])))
    }

    #[inline(always)]
    fn unpack(self, bytes: Block) -> [Block; 2] {
        [Block(bytes.0.map(|both| both << 8 >> 7)), Block(bytes.0.map(|both| both >> 8 << 1))]
    }

    #[inline(always)]
    fn weigh(self, sum: i32, values: Block, weights: Block) -> i32 {
        (0..LANES).fold(sum, |sum, lane| {
            let clipped = values.0[lane].clamp(0, ONE);
            sum.wrapping_add(i32::from(clipped.wrapping_mul(weights.0[lane])) * i32::from(clipped))
        })
    }

    #[inline(always)]
    fn total(self, sum: i32) -> i32 {
        sum
    }
}
