//! 32 lanes, on x86-64 processors since Haswell and Zen.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{
    Bits,
    simd::{Bytes, Simd, back_end, lanewise},
};

back_end! {
    Avx2(__m256i) with "avx2", "bmi1", "bmi2", "lzcnt", "popcnt";
    splat = _mm256_set1_epi8, load = _mm256_loadu_si256, table = _mm256_broadcastsi128_si256;
    Add::add = _mm256_add_epi8,
    Sub::sub = _mm256_sub_epi8,
    BitAnd::bitand = _mm256_and_si256,
    BitOr::bitor = _mm256_or_si256,
    BitXor::bitxor = _mm256_xor_si256;

    #[inline(always)]
    fn count_ones(self, bytes: Vector) -> Vector {
        let ones = self.table(&[0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4]);
        // SAFETY: `self` proves the instructions.
        let high = Vector(unsafe { _mm256_srli_epi16::<4>(bytes.0) });
        ones.lookup(bytes & self.splat(15)) + ones.lookup(high & self.splat(15))
    }
}

impl Bits for Vector {}

impl Bytes for Vector {
    type Mask = Self;

    lanewise!(
        saturating_add = _mm256_adds_epu8,
        saturating_sub = _mm256_subs_epu8,
        min = _mm256_min_epu8,
        max = _mm256_max_epu8,
        equals = _mm256_cmpeq_epi8,
        increment = _mm256_sub_epi8,
        lookup = _mm256_shuffle_epi8
    );

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves the instructions, and the slice is one vector long.
        unsafe { _mm256_storeu_si256(bytes[..Avx2::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        // SAFETY: the vectors prove the instructions.
        Self(unsafe { _mm256_blendv_epi8(no.0, yes.0, mask.0) })
    }

    #[inline(always)]
    fn sum(self) -> u32 {
        // SAFETY: `self` proves the instructions.
        unsafe {
            let four = _mm256_sad_epu8(self.0, _mm256_setzero_si256());
            let two =
                _mm_add_epi64(_mm256_castsi256_si128(four), _mm256_extracti128_si256::<1>(four));
            _mm_cvtsi128_si32(_mm_add_epi64(two, _mm_unpackhi_epi64(two, two))) as u32
        }
    }

    #[inline(always)]
    fn eq_bits(self, other: Self) -> u64 {
        // SAFETY: `self` proves the instructions.
        u64::from(unsafe { _mm256_movemask_epi8(self.equals(other).0) } as u32)
    }
}
