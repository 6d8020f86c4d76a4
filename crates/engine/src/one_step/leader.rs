//! The best guess so far.

use mastermind_core::Code;

use super::criterion::Criterion;
use crate::{
    kernel::{Candidates, Histogram},
    rating::Ranked,
};

/// Rates guesses exactly and keeps the best. The order in which they come does not matter.
#[derive(Clone)]
pub(super) struct Leader<'a> {
    pub(super) candidates: &'a Candidates,
    pub(super) criterion: Criterion,
    best: Option<Ranked>,
    histogram: Histogram,
}

impl<'a> Leader<'a> {
    pub(super) fn new(candidates: &'a Candidates, criterion: Criterion) -> Self {
        Self { candidates, criterion, best: None, histogram: Histogram::new(candidates.board) }
    }

    #[inline(never)]
    pub(super) fn rate(&mut self, guess: Code) {
        self.candidates.recount(guess, &mut self.histogram);
        let sizes = self.histogram.sizes();
        let ranked = Ranked {
            cost: self.criterion.cost(sizes),
            cannot_win: sizes.last() == Some(&0),
            guess,
        };
        if self.best.is_none_or(|best| ranked < best) {
            self.best = Some(ranked);
        }
    }

    /// The highest cost at which a guess no lower than `lowest` would beat the best so far, if any
    /// would.
    #[inline(always)]
    pub(super) fn limit(&self, lowest: Code, may_be_candidate: bool) -> Option<u64> {
        let Some(best) = &self.best else { return Some(u64::MAX) };
        let wins_ties = (!may_be_candidate, lowest) < (best.cannot_win, best.guess);
        best.cost.checked_sub(u64::from(!wins_ties))
    }

    pub(super) fn merge(self, other: Self) -> Self {
        Self { best: self.best.into_iter().chain(other.best).min(), ..self }
    }

    pub(super) fn guess(&self) -> Code {
        self.best.expect("a position has a candidate to rate").guess
    }
}
