//! The kernel for x86-64 processors with AVX2.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use bytemuck::cast;
use tabiya_chess::cpu::Cpu;

use super::{Block, Kernel, ONE};

/// It exists only on a processor that has AVX2.
#[derive(Clone, Copy)]
pub struct Avx2(());

impl Avx2 {
    #[inline(always)]
    pub fn new<C: Cpu>(_proof: C) -> Option<Avx2> {
        C::HAS_AVX2.then_some(Avx2(()))
    }
}

impl Kernel for Avx2 {
    type Sums = __m256i;

    #[inline(always)]
    fn add(self, a: Block, b: Block) -> Block {
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe { _mm256_add_epi16(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn subtract(self, a: Block, b: Block) -> Block {
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe { _mm256_sub_epi16(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn add_bytes(self, a: Block, b: Block) -> Block {
        // SAFETY: `self` proves that the processor has AVX2.
        cast(unsafe { _mm256_adds_epi8(cast(a), cast(b)) })
    }

    #[inline(always)]
    fn unpack(self, bytes: Block) -> [Block; 2] {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let low = _mm256_srai_epi16::<7>(_mm256_slli_epi16::<8>(cast(bytes)));
            let high = _mm256_slli_epi16::<1>(_mm256_srai_epi16::<8>(cast(bytes)));
            [cast(low), cast(high)]
        }
    }

    #[inline(always)]
    fn weigh(self, sums: __m256i, values: Block, weights: Block) -> __m256i {
        // SAFETY: `self` proves that the processor has AVX2.
        unsafe {
            let floored = _mm256_max_epi16(cast(values), _mm256_setzero_si256());
            let clipped = _mm256_min_epi16(floored, _mm256_set1_epi16(ONE));
            let weighted = _mm256_mullo_epi16(clipped, cast(weights));
            _mm256_add_epi32(sums, _mm256_madd_epi16(weighted, clipped))
        }
    }

    #[inline(always)]
    fn total(self, sums: __m256i) -> i32 {
        cast::<_, [i32; 8]>(sums).into_iter().fold(0, i32::wrapping_add)
    }
}
