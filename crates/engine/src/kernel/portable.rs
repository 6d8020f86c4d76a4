//! The portable back end: 16 lanes, in the instructions that every processor of the target has,
//! such as SSE2, NEON or WebAssembly's SIMD.

use std::ops::Sub;

use wide::u8x16;

use super::{Bits, Bytes, Simd};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Portable;

impl Simd for Portable {
    const LANES: usize = 16;
    type Bytes = u8x16;

    #[inline(always)]
    fn enter<T>(self, work: impl FnOnce() -> T) -> T {
        work()
    }

    #[inline(always)]
    fn splat(self, byte: u8) -> u8x16 {
        u8x16::splat(byte)
    }

    #[inline(always)]
    fn load(self, bytes: &[u8]) -> u8x16 {
        self.table(bytes.first_chunk().expect("a whole vector"))
    }

    #[inline(always)]
    fn table(self, entries: &[u8; 16]) -> u8x16 {
        u8x16::new(*entries)
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(never)]
    fn gather(self, table: &[u8], _: usize, indices: u8x16) -> u8x16 {
        self.table(&indices.to_array().map(|index| table[usize::from(index)]))
    }

    #[cfg(target_feature = "simd128")]
    #[inline(always)]
    fn count_ones(self, bytes: u8x16) -> u8x16 {
        std::arch::wasm32::u8x16_popcnt(bytes.into()).into()
    }

    #[cfg(not(target_feature = "simd128"))]
    #[inline(always)]
    fn count_ones(self, bytes: u8x16) -> u8x16 {
        let pairs = bytes - ((bytes >> 1u32) & u8x16::splat(0x55));
        let fours = (pairs & u8x16::splat(0x33)) + ((pairs >> 2u32) & u8x16::splat(0x33));
        (fours + (fours >> 4u32)) & u8x16::splat(0x0f)
    }
}

/// Implements methods of two vectors, each by a method that `u8x16` has itself.
macro_rules! lanewise {
    ($($method:ident = $inner:ident),+) => {$(
        #[inline(always)]
        fn $method(self, other: Self) -> Self {
            self.$inner(other)
        }
    )+};
}

impl Bits for u8x16 {}

impl Bytes for u8x16 {
    type Mask = Self;

    lanewise!(
        saturating_add = saturating_add,
        saturating_sub = saturating_sub,
        min = min,
        max = max,
        equals = simd_eq,
        increment = sub
    );

    #[inline(always)]
    fn store(self, bytes: &mut [u8]) {
        bytes[..Portable::LANES].copy_from_slice(&self.to_array());
    }

    #[inline(always)]
    fn select(mask: Self, yes: Self, no: Self) -> Self {
        no ^ (mask & (yes ^ no))
    }

    // Without an instruction for it, this is too long to copy into every caller.
    #[cfg_attr(any(target_feature = "neon", target_feature = "simd128"), inline(always))]
    #[cfg_attr(not(any(target_feature = "neon", target_feature = "simd128")), inline(never))]
    fn lookup(self, indices: Self) -> Self {
        self.shuffle_zeroing(indices & u8x16::splat(0x8f))
    }

    #[inline(always)]
    fn sum(self) -> u32 {
        self.to_array().iter().map(|&byte| u32::from(byte)).sum()
    }

    #[inline(always)]
    fn eq_bits(self, other: Self) -> u64 {
        self.equals(other).to_bitmask().into()
    }
}
