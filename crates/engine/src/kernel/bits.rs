//! Bit-sliced counting: rows of bits are added up with a separate sum for each bit position.

use std::{
    iter,
    ops::{BitAnd, BitOr, BitXor, Not},
};

/// A word or a vector, as a row of bits.
pub(crate) trait Bits:
    Copy + BitAnd<Output = Self> + BitOr<Output = Self> + BitXor<Output = Self> + Not<Output = Self>
{
    /// The low digit and the carry of the sum of three rows.
    #[inline(always)]
    fn full_add(self, second: Self, third: Self) -> (Self, Self) {
        let odd = self ^ second;
        (odd ^ third, self & second | odd & third)
    }
}

impl Bits for u64 {}

/// How many of `N` rows have each bit set, in binary.
#[derive(Clone, Copy)]
pub(crate) struct Digits<B, const N: usize>([B; 5]);

impl<B: Bits, const N: usize> Digits<B, N> {
    const USED: usize = N.ilog2() as usize + 1;

    #[inline(always)]
    pub(crate) fn sum(mut rows: [B; N]) -> Self {
        let mut digits = [rows[0]; 5];
        for (place, digit) in digits.iter_mut().enumerate().take(Self::USED) {
            // The carries of one place are the rows of the next.
            let count = N >> place;
            *digit = rows[0];
            for carry in 0..N / 2 {
                let row = 2 * carry + 1;
                if row + 1 < count {
                    (*digit, rows[carry]) = digit.full_add(rows[row], rows[row + 1]);
                } else if row < count {
                    (*digit, rows[carry]) = (*digit ^ rows[row], *digit & rows[row]);
                }
            }
        }
        Self(digits)
    }

    /// The bits whose sum is `value`, which is at most `N`.
    #[inline(always)]
    pub(crate) fn equal(&self, value: usize) -> B {
        let mut bits = if value & 1 == 1 { self.0[0] } else { !self.0[0] };
        for place in 1..Self::USED {
            bits = bits & if value >> place & 1 == 1 { self.0[place] } else { !self.0[place] };
        }
        bits
    }
}

impl<const N: usize> Digits<u64, N> {
    /// The sum at one bit.
    #[inline(always)]
    pub(crate) fn at(&self, bit: usize) -> usize {
        (0..Self::USED).map(|place| ((self.0[place] >> bit & 1) as usize) << place).sum()
    }
}

/// The places of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    iter::from_fn(move || {
        let place = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        place
    })
}

/// Evaluates `$body` with a constant `$n` that is at least `$pegs`, so that loops over the pegs
/// unroll. A few sizes serve all boards, which keeps the compiled code small.
macro_rules! by_pegs {
    ($pegs:expr, $n:ident => $body:expr) => {
        by_pegs!($pegs, $n => $body, 5, 6, 8, 16)
    };
    ($pegs:expr, $n:ident => $body:expr, $($size:literal),+) => {
        match $pegs {
            $(pegs if pegs <= $size => {
                const $n: usize = $size;
                $body
            })+
            _ => unreachable!("no board has more pegs"),
        }
    };
}

pub(crate) use by_pegs;
