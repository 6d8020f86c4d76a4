//! Bounds on totals, and the bound that follows from a set's size alone.

use mastermind_core::Code;

use super::{
    demands::Demands,
    space::{Id, Space},
};

/// A sum of guesses over candidates.
pub(super) type Total = u64;

/// The total of a set that cannot be won in the guesses left. It is above any real total, and is
/// the most that the memo can hold.
pub(super) const IMPOSSIBLE: Total = (1 << 27) - 1;

/// What is proved of a set's value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Bound {
    /// The value is no less.
    pub(super) lower: Total,
    /// Whether some tree reaches `lower`, which is then the value.
    pub(super) is_exact: bool,
}

impl Bound {
    pub(super) fn exactly(lower: Total) -> Self {
        Self { lower, is_exact: true }
    }

    pub(super) fn at_least(lower: Total) -> Self {
        Self { lower, is_exact: false }
    }

    /// Whether this answers a search with `cutoff`: it is the value, or it is not below the cutoff.
    #[inline]
    pub(super) fn settles(self, cutoff: Total) -> bool {
        self.is_exact || self.lower >= cutoff.min(IMPOSSIBLE)
    }
}

/// What limits every tree for a set, as known from the sets above it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits {
    pub(super) guesses_left: Option<u32>,
    /// No guess splits the set into more parts than this, the win included. That holds for its
    /// subsets too, since leaving candidates out makes no new part and allows no new guess.
    pub(super) parts: u32,
    /// The number of answers that the rules can give, the win included.
    pub(super) answers: u32,
    /// Whether a part may be given fewer `parts` because of its answer.
    pub(super) by_answer: bool,
    /// What every guess must meet.
    pub(super) demands: Demands,
    /// If this is 0, every candidate must be won in the guesses left. Otherwise one may be lost, and
    /// adds this to the total on top of one guess more than is left. It is above the rest of any
    /// total, so the least total loses the fewest.
    pub(super) penalty: u32,
}

impl Limits {
    /// What limits all of the set's parts. In hard mode each is then [narrowed](Self::narrowed).
    pub(super) fn after_guess(self) -> Self {
        Self { guesses_left: self.guesses_left.map(|left| left.saturating_sub(1)), ..self }
    }

    pub(super) fn may_lose(self) -> bool {
        self.penalty > 0
    }

    /// The same limits, where no candidate may be lost.
    pub(super) fn lossless(self) -> Self {
        Self { penalty: 0, ..self }
    }

    /// The same limits, with what the answer that leads to a `part` of `guess` demands.
    #[inline]
    pub(super) fn narrowed(self, space: &Space, guess: Code, part: &[Id]) -> Self {
        Self { demands: self.demands.after(space, guess, part[0]), ..self }
    }

    /// The most that a set of this size can total, if it can be won at all.
    pub(super) fn greatest_total(self, size: usize) -> Total {
        let loss = Total::from(self.penalty) + Total::from(self.may_lose());
        let most = self.guesses_left.map(|left| size as Total * (Total::from(left) + loss));
        most.unwrap_or(IMPOSSIBLE).min(IMPOSSIBLE - 1)
    }

    /// A lower bound on the total of `size` candidates.
    ///
    /// The total is the sum, over d from 0, of the candidates not won within d guesses.
    #[inline]
    pub(super) fn least_total(self, size: usize) -> Total {
        let (size, parts) = (size as Total, Total::from(self.parts.max(2)));
        if self.guesses_left.is_none() && size <= parts * (parts - 1) {
            // The common case, without a loop: three guesses suffice.
            return size + size.saturating_sub(1) + size.saturating_sub(parts);
        }
        let mut total = 0;
        for (guesses, won) in (0..).zip(self.capacities().take_while(|&won| won < size)) {
            total += size - won;
            if self.guesses_left == Some(guesses) {
                let losses = (size - won) * Total::from(self.penalty);
                return if self.may_lose() { IMPOSSIBLE.min(total + losses) } else { IMPOSSIBLE };
            }
        }
        total
    }

    /// A lower bound on the worst case of `size` candidates.
    pub(super) fn least_worst(self, size: usize) -> usize {
        self.capacities().take_while(|&won| won < size as Total).count()
    }

    /// For d from 0, the *capacity* of d guesses: the most candidates that a tree can win within
    /// them. It is 0, then 1, then `parts`, since the second guess wins at most one of each part.
    /// Each later one is 1 for the first guess, plus the capacity before for each part that is not
    /// the win.
    #[inline]
    pub(super) fn capacities(self) -> impl Iterator<Item = Total> {
        let parts = Total::from(self.parts.max(2));
        let branches = parts.min(Total::from(self.answers) - 1);
        std::iter::successors(Some(0), move |&won| {
            Some(if won == 1 { parts } else { 1 + branches * won })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLASSIC: Limits = Limits {
        guesses_left: None,
        parts: 14,
        answers: 14,
        by_answer: true,
        demands: Demands::NONE,
        penalty: 0,
    };

    #[test]
    fn the_bound_is_the_total_of_a_full_tree() {
        let totals = [0, 1, 2, 14, 15, 183, 184].map(|size| CLASSIC.least_total(size));
        assert_eq!(totals, [0, 1, 3, 27, 30, 534, 538]);
        assert_eq!(Limits { guesses_left: Some(3), ..CLASSIC }.least_total(183), 534);
        assert_eq!(Limits { guesses_left: Some(3), ..CLASSIC }.least_total(184), IMPOSSIBLE);
        assert_eq!(CLASSIC.least_worst(1296), 4);
    }

    #[test]
    fn with_fewer_parts_than_answers_none_need_be_the_win() {
        assert_eq!(Limits { parts: 3, ..CLASSIC }.least_total(10), 1 + 2 * 2 + 7 * 3);
    }
}
