//! The kernels for x86-64 processors with AVX-512.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::avx2::Avx2;
use super::{Kernel, ONE, SQUARE_SHIFT};

/// It exists only on a processor that has AVX-512 and, if `VNNI`, its fused multiply-add of integers.
#[derive(Clone, Copy, Debug)]
pub struct Avx512<const VNNI: bool>(());

impl<const VNNI: bool> Avx512<VNNI> {
    pub fn detect() -> Option<Self> {
        let found = Avx2::detect().is_some()
            && is_x86_feature_detected!("avx512f")
            && is_x86_feature_detected!("avx512bw")
            && is_x86_feature_detected!("avx512vl")
            && (!VNNI || is_x86_feature_detected!("avx512vnni"));
        found.then_some(Avx512(()))
    }
}

impl<const VNNI: bool> Kernel for Avx512<VNNI> {
    type Vector = __m512i;

    #[inline(always)]
    fn enter<R>(self, work: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,popcnt")]
        fn without_vnni<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        #[target_feature(enable = "avx512f,avx512bw,avx512vl,avx512vnni,popcnt")]
        fn with_vnni<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: `self` proves that the features of the branch that it takes were detected.
        unsafe { if VNNI { with_vnni(work) } else { without_vnni(work) } }
    }

    #[inline(always)]
    fn splat(self, pair: i32) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe { _mm512_set1_epi32(pair) }
    }

    #[inline(always)]
    fn add(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe { _mm512_add_epi16(a, b) }
    }

    #[inline(always)]
    fn subtract(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe { _mm512_sub_epi16(a, b) }
    }

    #[inline(always)]
    fn multiply(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe { _mm512_mullo_epi16(a, b) }
    }

    #[inline(always)]
    fn add_bytes(self, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe { _mm512_adds_epi8(a, b) }
    }

    #[inline(always)]
    fn unpack(self, bytes: __m512i) -> [__m512i; 2] {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe {
            let low = _mm512_srai_epi16::<7>(_mm512_slli_epi16::<8>(bytes));
            [low, _mm512_slli_epi16::<1>(_mm512_srai_epi16::<8>(bytes))]
        }
    }

    #[inline(always)]
    fn clip(self, values: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe {
            let floored = _mm512_max_epi16(values, _mm512_setzero_si512());
            _mm512_min_epi16(floored, _mm512_set1_epi16(ONE))
        }
    }

    #[inline(always)]
    fn square(self, values: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512.
        unsafe { _mm512_srli_epi16::<SQUARE_SHIFT>(_mm512_mullo_epi16(values, values)) }
    }

    #[inline(always)]
    fn dot(self, sums: __m512i, a: __m512i, b: __m512i) -> __m512i {
        // SAFETY: `self` proves that the processor has AVX-512, and VNNI if that is set.
        unsafe {
            if VNNI {
                _mm512_dpwssd_epi32(sums, a, b)
            } else {
                _mm512_add_epi32(sums, _mm512_madd_epi16(a, b))
            }
        }
    }
}
