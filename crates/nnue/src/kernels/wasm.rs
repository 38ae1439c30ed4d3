//! The kernel for WebAssembly with SIMD.

use std::arch::wasm32::*;

use super::{Kernel, ONE, SQUARE_SHIFT};

#[derive(Clone, Copy, Debug)]
pub struct Simd128;

impl Kernel for Simd128 {
    type Vector = v128;

    #[inline(always)]
    fn splat(self, pair: i32) -> v128 {
        i32x4_splat(pair)
    }

    #[inline(always)]
    fn add(self, a: v128, b: v128) -> v128 {
        i16x8_add(a, b)
    }

    #[inline(always)]
    fn subtract(self, a: v128, b: v128) -> v128 {
        i16x8_sub(a, b)
    }

    #[inline(always)]
    fn multiply(self, a: v128, b: v128) -> v128 {
        i16x8_mul(a, b)
    }

    #[inline(always)]
    fn add_bytes(self, a: v128, b: v128) -> v128 {
        i8x16_add_sat(a, b)
    }

    #[inline(always)]
    fn unpack(self, bytes: v128) -> [v128; 2] {
        [i16x8_shr(i16x8_shl(bytes, 8), 7), i16x8_shl(i16x8_shr(bytes, 8), 1)]
    }

    #[inline(always)]
    fn clip(self, values: v128) -> v128 {
        i16x8_min(i16x8_max(values, i16x8_splat(0)), i16x8_splat(ONE))
    }

    #[inline(always)]
    fn square(self, values: v128) -> v128 {
        u16x8_shr(i16x8_mul(values, values), SQUARE_SHIFT)
    }

    #[inline(always)]
    fn dot(self, sums: v128, a: v128, b: v128) -> v128 {
        i32x4_add(sums, i32x4_dot_i16x8(a, b))
    }
}
