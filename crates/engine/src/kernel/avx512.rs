//! 64 lanes, on x86-64 processors since Ice Lake and Zen 4.

#![allow(unsafe_code)]

use std::arch::x86_64::*;

use super::{
    Bits,
    simd::{Bytes, Simd, back_end, lanewise},
};

back_end! {
    Avx512(__m512i) with "avx512bw", "avx512vl", "avx512vbmi", "avx512vbmi2", "avx512bitalg",
        "avx2", "bmi1", "bmi2", "lzcnt", "popcnt";
    splat = _mm512_set1_epi8, load = _mm512_loadu_si512, table = _mm512_broadcast_i32x4;
    Add::add = _mm512_add_epi8,
    Sub::sub = _mm512_sub_epi8,
    BitAnd::bitand = _mm512_and_si512,
    BitOr::bitor = _mm512_or_si512,
    BitXor::bitxor = _mm512_xor_si512;

    #[inline(always)]
    fn gather(self, table: &[u8], entries: usize, indices: Vector) -> Vector {
        let low = self.load(table).0;
        // SAFETY: `self` proves the instructions.
        Vector(unsafe {
            if entries <= 64 {
                _mm512_permutexvar_epi8(indices.0, low)
            } else {
                _mm512_permutex2var_epi8(low, indices.0, self.load(&table[64..]).0)
            }
        })
    }

    #[inline(always)]
    fn count_ones(self, bytes: Vector) -> Vector {
        // SAFETY: `self` proves the instructions.
        Vector(unsafe { _mm512_popcnt_epi8(bytes.0) })
    }
}

impl Bits for Vector {
    #[inline(always)]
    fn full_add(self, second: Self, third: Self) -> (Self, Self) {
        const ODD: i32 = 0x96;
        const MAJORITY: i32 = 0xe8;
        // SAFETY: `self` proves the instructions.
        unsafe {
            (
                Self(_mm512_ternarylogic_epi64::<ODD>(self.0, second.0, third.0)),
                Self(_mm512_ternarylogic_epi64::<MAJORITY>(self.0, second.0, third.0)),
            )
        }
    }
}

impl Bytes for Vector {
    type Mask = __mmask64;

    lanewise!(
        saturating_add = _mm512_adds_epu8,
        saturating_sub = _mm512_subs_epu8,
        min = _mm512_min_epu8,
        max = _mm512_max_epu8,
        lookup = _mm512_shuffle_epi8
    );

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        // SAFETY: `self` proves the instructions, and the slice is one vector long.
        unsafe { _mm512_storeu_si512(bytes[..Avx512::LANES].as_mut_ptr().cast(), self.0) }
    }

    #[inline(always)]
    fn equals(self, other: Self) -> __mmask64 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_cmpeq_epi8_mask(self.0, other.0) }
    }

    #[inline(always)]
    fn increment(self, mask: __mmask64) -> Self {
        // SAFETY: `self` proves the instructions.
        Self(unsafe { _mm512_mask_sub_epi8(self.0, mask, self.0, _mm512_set1_epi8(-1)) })
    }

    #[inline(always)]
    fn select(mask: __mmask64, yes: Self, no: Self) -> Self {
        // SAFETY: the vectors prove the instructions.
        Self(unsafe { _mm512_mask_blend_epi8(mask, no.0, yes.0) })
    }

    #[inline(always)]
    fn sum(self) -> u32 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_reduce_add_epi32(_mm512_sad_epu8(self.0, _mm512_setzero_si512())) as u32 }
    }

    #[inline(always)]
    fn eq_bits(self, other: Self) -> u64 {
        self.equals(other)
    }

    #[inline(always)]
    fn le_bits(self, other: Self) -> u64 {
        // SAFETY: `self` proves the instructions.
        unsafe { _mm512_cmple_epu8_mask(self.0, other.0) }
    }
}
