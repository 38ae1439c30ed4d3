//! The kernel for 64-bit Arm processors.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{Block, Kernel, ONE};

#[derive(Clone, Copy)]
pub struct Neon;

#[inline(always)]
fn halves(block: Block) -> [int16x8_t; 2] {
    cast(block)
}

impl Kernel for Neon {
    type Sums = [int32x4_t; 2];

    #[inline(always)]
    fn add(self, a: Block, b: Block) -> Block {
        // SAFETY: this module is compiled only for targets that have NEON.
        cast([0, 1].map(|half| unsafe { vaddq_s16(halves(a)[half], halves(b)[half]) }))
    }

    #[inline(always)]
    fn subtract(self, a: Block, b: Block) -> Block {
        // SAFETY: this module is compiled only for targets that have NEON.
        cast([0, 1].map(|half| unsafe { vsubq_s16(halves(a)[half], halves(b)[half]) }))
    }

    #[inline(always)]
    fn add_bytes(self, a: Block, b: Block) -> Block {
        let [a, b]: [[int8x16_t; 2]; 2] = cast([a, b]);
        // SAFETY: this module is compiled only for targets that have NEON.
        cast([0, 1].map(|half| unsafe { vqaddq_s8(a[half], b[half]) }))
    }

    #[inline(always)]
    fn unpack(self, bytes: Block) -> [Block; 2] {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe {
            let low = halves(bytes).map(|half| vshrq_n_s16::<7>(vshlq_n_s16::<8>(half)));
            let high = halves(bytes).map(|half| vshlq_n_s16::<1>(vshrq_n_s16::<8>(half)));
            [cast(low), cast(high)]
        }
    }

    #[inline(always)]
    fn weigh(self, sums: Self::Sums, values: Block, weights: Block) -> Self::Sums {
        // SAFETY: this module is compiled only for targets that have NEON.
        [0, 1].map(|half| unsafe {
            let floored = vmaxq_s16(halves(values)[half], vdupq_n_s16(0));
            let clipped = vminq_s16(floored, vdupq_n_s16(ONE));
            let weighted = vmulq_s16(clipped, halves(weights)[half]);
            let low = vmlal_s16(sums[half], vget_low_s16(weighted), vget_low_s16(clipped));
            vmlal_high_s16(low, weighted, clipped)
        })
    }

    #[inline(always)]
    fn total(self, sums: Self::Sums) -> i32 {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { vaddvq_s32(vaddq_s32(sums[0], sums[1])) }
    }
}
