//! The kernel for 64-bit Arm processors.

#![allow(unsafe_code)]

use std::arch::aarch64::*;

use bytemuck::cast;

use super::{Kernel, ONE, SQUARE_SHIFT};

#[derive(Clone, Copy, Debug)]
pub struct Neon;

impl Kernel for Neon {
    type Vector = int16x8_t;

    #[inline(always)]
    fn splat(self, pair: i32) -> int16x8_t {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { cast(vdupq_n_s32(pair)) }
    }

    #[inline(always)]
    fn add(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { vaddq_s16(a, b) }
    }

    #[inline(always)]
    fn subtract(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { vsubq_s16(a, b) }
    }

    #[inline(always)]
    fn multiply(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { vmulq_s16(a, b) }
    }

    #[inline(always)]
    fn add_bytes(self, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { cast(vqaddq_s8(cast(a), cast(b))) }
    }

    #[inline(always)]
    fn unpack(self, bytes: int16x8_t) -> [int16x8_t; 2] {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe {
            [vshrq_n_s16::<7>(vshlq_n_s16::<8>(bytes)), vshlq_n_s16::<1>(vshrq_n_s16::<8>(bytes))]
        }
    }

    #[inline(always)]
    fn clip(self, values: int16x8_t) -> int16x8_t {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { vminq_s16(vmaxq_s16(values, vdupq_n_s16(0)), vdupq_n_s16(ONE)) }
    }

    #[inline(always)]
    fn square(self, values: int16x8_t) -> int16x8_t {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe { cast(vshrq_n_u16::<{ SQUARE_SHIFT as i32 }>(cast(vmulq_s16(values, values)))) }
    }

    #[inline(always)]
    fn dot(self, sums: int16x8_t, a: int16x8_t, b: int16x8_t) -> int16x8_t {
        // SAFETY: this module is compiled only for targets that have NEON.
        unsafe {
            let low = vmull_s16(vget_low_s16(a), vget_low_s16(b));
            cast(vaddq_s32(cast(sums), vpaddq_s32(low, vmull_high_s16(a, b))))
        }
    }
}
