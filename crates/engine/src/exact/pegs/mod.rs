//! Splitting sets by black and white pegs, where the guesses are most or all of a board's codes.
//!
//! `slots` lays the codes out, `lanes` bounds a vector of guesses, and `scan` chooses the vectors.
//! `nearness` tells how many parts can be made of a part, and `wins` bounds a small set without a scan.

mod lanes;
mod nearness;
mod scan;
mod slots;
mod unroll;
mod wins;

use std::sync::Arc;

use mastermind_core::{Code, Ruleset};

use self::{scan::PegScanner, slots::Slots, wins::Masks};
use super::{
    bound::Limits,
    demands::Demands,
    partition::{Layout, Partition, Partitioner, Scanner, SizesVisitor},
    pruning::Settings,
    space::{Id, MAX_CODES, Space},
};
use crate::{
    Stop,
    kernel::{Backend, Candidates, Histogram},
};

pub(super) struct Pegs {
    space: Arc<Space>,
    slots: Slots,
    masks: Option<Masks>,
}

impl Pegs {
    /// Whether these rules can be split this way, and are not split faster by a table. Long codes of
    /// two colors have deep trees with few branches, and only a table's scan counts every depth.
    pub(super) fn serves(rules: &Ruleset) -> bool {
        let board = rules.board();
        let is_code = |guess: &Code| board.code(guess.colors()).is_ok();
        rules.scoring().tells_pairs()
            && !rules.blanks()
            && !board.needs_list()
            && board.size() <= MAX_CODES.min(2 * rules.max_guess_count())
            && rules.guess_list().unwrap_or_default().iter().all(is_code)
            && (board.colors() > 2 || board.pegs() <= 8)
    }

    pub(super) fn new(space: Arc<Space>) -> Self {
        Self { slots: Slots::new(&space), masks: Masks::new(&space), space }
    }
}

impl Partitioner for Pegs {
    fn answers(&self) -> u32 {
        self.slots.answers
    }

    fn parts_by_answer(&self) -> &[u32] {
        &self.slots.parts_by_answer
    }

    fn is_worth_keeping(&self, size: usize, limits: Limits) -> bool {
        2 * size > 3 * limits.parts as usize
    }

    fn most_wins(&self, set: &[Id], enough: usize, backend: Backend) -> Option<usize> {
        self.masks.as_ref()?.most_wins(set, enough, backend)
    }

    /// Black and white pegs demand nothing.
    fn guesses(&self, _: Demands, _: Backend) -> Vec<Id> {
        self.space.ids().collect()
    }

    fn lay_out(&self, set: &[Id], backend: Backend) -> Box<dyn Layout + '_> {
        let Space { board, scoring, .. } = *self.space;
        let codes = set.iter().map(|&id| self.space.code(id)).collect();
        Box::new((self, Candidates::on(backend, board, scoring, codes)))
    }

    fn scanner(&self, settings: Settings) -> Box<dyn Scanner + '_> {
        Box::new(PegScanner::new(&self.slots, settings))
    }
}

impl Layout for (&Pegs, Candidates) {
    fn split(&self, guess: Id, partition: &mut Partition) -> u64 {
        let ((pegs, candidates), Partition { sizes, members, stride }) = (self, partition);
        *stride = candidates.members(pegs.space.code(guess), sizes, members);
        (candidates.len() as u64 / 64 + 2) * pegs.slots.width.pow(2) as u64 * 2
    }

    fn count(&self, guesses: &[Id], visit: &mut SizesVisitor<'_>) -> Result<(), Stop> {
        let (pegs, candidates) = self;
        let work = (candidates.len() as u64 / 256 + 3) * u64::from(pegs.answers());
        let mut histogram = Histogram::new(pegs.space.board);
        guesses.iter().try_for_each(|&guess| {
            candidates.recount(pegs.space.code(guess), &mut histogram);
            visit(guess, histogram.sizes(), work)
        })
    }
}
