//! A search under way: its best tree, and its bounds.

use std::{
    fmt,
    sync::{Mutex, MutexGuard, PoisonError},
};

use mastermind_core::Tree;

use super::{
    bound::{IMPOSSIBLE, Total},
    search::{LowerBounds, Objective, Search},
    solver::Solver,
};
use crate::Error;

/// A search that is set up. Another thread may take a checkpoint while it runs.
pub struct Run {
    pub(super) search: Search,
    pub(super) solver: Solver,
    standing: Mutex<Standing>,
}

/// The best tree so far, and how much better one could be.
pub(super) struct Standing {
    pub(super) best: Option<Found>,
    pub(super) lower: LowerBounds,
}

pub(super) struct Found {
    pub(super) tree: Tree,
    total: u64,
    pub(super) worst: usize,
}

impl Run {
    pub(super) fn new(search: Search) -> Result<Self, Error> {
        let Search { position, consistent_only, .. } = &search;
        let solver = Solver::of(&search)?;
        if let Some(first) = search.first
            && (!position.rules().is_guess(first) || *consistent_only && !position.admits(first))
        {
            return Err(Error::IllegalGuess(position.notation().format(first)));
        }

        let (size, limits) = (solver.candidates.len(), solver.limits(None));
        let lower = match position.is_won() {
            true => LowerBounds::default(),
            false => {
                LowerBounds { total: limits.least_total(size), worst: limits.least_worst(size) }
            }
        };
        Ok(Self { search, solver, standing: Mutex::new(Standing { best: None, lower }) })
    }

    /// What is proved so far.
    pub fn bounds(&self) -> LowerBounds {
        self.standing().lower
    }

    /// The number of sets whose guesses were tried. With several threads it varies from run to run.
    pub fn nodes(&self) -> u64 {
        self.solver.counters.nodes()
    }

    pub(super) fn standing(&self) -> MutexGuard<'_, Standing> {
        self.standing.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Keeps a tree if the problem allows it and it is the best so far.
    pub(super) fn offer(&self, tree: Tree) {
        let summary = tree.summary();
        let found = Found { tree, total: summary.total(), worst: summary.worst() };
        let order = |found: &Found| match self.search.objective {
            Objective::Average => (found.total, found.worst as u64),
            Objective::Worst => (found.worst as u64, found.total),
        };
        let best = &mut self.standing().best;
        if self.search.max_guesses.is_none_or(|most| found.worst <= most)
            && self.search.first.is_none_or(|first| summary.first_guess() == Some(first))
            && best.as_ref().is_none_or(|best| order(&found) < order(best))
        {
            *best = Some(found);
        }
    }

    pub(super) fn shown_bounds(&self) -> (u64, Option<u64>) {
        let Standing { best, lower } = &*self.standing();
        match self.search.objective {
            Objective::Average => (lower.total, best.as_ref().map(|best| best.total)),
            Objective::Worst => (lower.worst as u64, best.as_ref().map(|best| best.worst as u64)),
        }
    }

    pub(super) fn upper(&self) -> Total {
        self.standing().best.as_ref().map_or(IMPOSSIBLE, |best| best.total)
    }
}

impl fmt::Debug for Run {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Run").field("search", &self.search).finish_non_exhaustive()
    }
}
