//! What a split of the candidates costs.

use super::entropy::n_log_n;
use crate::Strategy;

/// A way to judge a guess by the sizes of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Criterion {
    Knuth,
    MostParts,
    ExpectedSize,
    Entropy,
}

impl Criterion {
    /// The criterion of a strategy that looks one guess ahead.
    pub(crate) fn of(strategy: Strategy) -> Option<Self> {
        match strategy {
            Strategy::Knuth => Some(Self::Knuth),
            Strategy::MostParts => Some(Self::MostParts),
            Strategy::ExpectedSize => Some(Self::ExpectedSize),
            Strategy::Entropy => Some(Self::Entropy),
            Strategy::First | Strategy::Optimal | Strategy::Auto => None,
        }
    }

    /// The cost of parts of these sizes. Less is better, and single codes cost nothing.
    #[inline(always)]
    pub(crate) fn cost(self, sizes: &[u32]) -> u64 {
        let sizes = sizes.iter().copied();
        match self {
            Self::Knuth => self.part(sizes.fold(0, u32::max)),
            Self::MostParts => sizes.map(|size| Self::MostParts.part(size)).sum(),
            Self::ExpectedSize => sizes.map(|size| Self::ExpectedSize.part(size)).sum(),
            Self::Entropy => sizes.map(n_log_n).sum(),
        }
    }

    /// The cost of one part, shifted so that a single code costs 0. For a sum that subtracts the
    /// part's size, and the sizes add up to the same for every guess, so no comparison changes. For
    /// Knuth's maximum it subtracts 1.
    #[inline(always)]
    pub(super) fn part(self, size: u32) -> u64 {
        let others = u64::from(size.saturating_sub(1));
        match self {
            Self::Knuth | Self::MostParts => others,
            Self::ExpectedSize => u64::from(size) * others / 2,
            Self::Entropy => n_log_n(size),
        }
    }

    /// The cost of two sets of parts together.
    #[inline(always)]
    pub(super) fn join(self, one: u64, other: u64) -> u64 {
        if self == Self::Knuth { one.max(other) } else { one + other }
    }

    /// The least that `size` codes cost in at most so many `parts`. The cost of a part is convex
    /// in its size, so an even split is the cheapest.
    #[inline(always)]
    pub(super) fn floor(self, size: u32, parts: u32) -> u64 {
        match self {
            Self::Knuth => u64::from(size.saturating_sub(1) / parts),
            Self::MostParts => u64::from(size.saturating_sub(parts)),
            Self::ExpectedSize | Self::Entropy => {
                let (small, larger) = (size / parts, size % parts);
                let even = u64::from(parts - larger) * self.part(small)
                    + u64::from(larger) * self.part(small + 1);
                // Rounding the logarithms makes large sizes not quite convex, by at most this much.
                even - if self == Self::Entropy && size > 4096 { 32 * u64::from(size) } else { 0 }
            }
        }
    }
}
