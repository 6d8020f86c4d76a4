//! A bound on a position, split into one on each guess, so that many threads can check it.

use std::collections::BTreeMap;

use super::{Bound, Choice, Halt, Problem};
use crate::Code;

/// A position's total is the least of its guesses', so its bound holds once it holds for each.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Split {
    /// It holds for all guesses that are not open.
    pub bound: Bound,
    /// The guesses that are left to check, one of each group that is alike, each with its floor.
    pub open: BTreeMap<Code, u64>,
}

impl Split {
    /// Leaves open the guesses that the bound is about, and that counting does not settle.
    pub fn new(bound: &Bound, problem: &Problem, goes_on: &dyn Fn() -> bool) -> Result<Self, Halt> {
        let choices = problem.choices_while(&bound.place, goes_on).ok_or(Halt::Stopped)?;
        let open = choices.into_iter().filter_map(|Choice { guesses, floor }| {
            let is_excepted = guesses.iter().any(|guess| bound.except.contains(guess));
            (floor < bound.at_least && !is_excepted).then(|| (guesses[0], floor))
        });
        Ok(Self { bound: bound.clone(), open: open.collect() })
    }

    /// What must be shown for a guess.
    pub fn bound_on(&self, guess: Code) -> Bound {
        let Bound { place, at_least, .. } = &self.bound;
        Bound { place: place.playing(guess), at_least: *at_least, except: [].into() }
    }

    /// Takes in the `total` that the [check](Bound::check) of a bound found, and says whether that
    /// bound was one of those open.
    pub fn settle(&mut self, asked: &Bound, total: u64) -> bool {
        let Some(guess) = asked.place.guess else { return false };
        let was_open = *asked == self.bound_on(guess) && self.open.remove(&guess).is_some();
        if was_open && total < self.bound.at_least {
            // One tree refutes the whole bound.
            (self.bound.at_least, self.open) = (total, BTreeMap::new());
        }
        was_open
    }

    /// What a check of the whole position would have found, once no guess is open.
    pub fn found(&self) -> Option<&Bound> {
        self.open.is_empty().then_some(&self.bound)
    }
}
