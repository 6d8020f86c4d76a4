//! A search under way: its best tree, and its bounds.

use std::sync::{Mutex, MutexGuard, PoisonError};

use mastermind_core::{Summary, Tree};

use super::{
    bound::{IMPOSSIBLE, Total},
    search::{LowerBounds, Objective, Search},
    solver::Solver,
    space::MAX_CODES,
};
use crate::{Error, grow::check_first};

/// A search that is set up. Another thread may take a checkpoint while it runs.
#[derive(Debug)]
pub struct Run {
    pub(super) search: Search,
    pub(super) solver: Solver,
    standing: Mutex<Standing>,
}

/// The best tree so far, and how much better one could be.
#[derive(Debug)]
pub(super) struct Standing {
    pub(super) best: Option<(Tree, Summary)>,
    pub(super) lower: LowerBounds,
}

impl Search {
    /// Sets the search up, so that it can be resumed from a checkpoint and run.
    pub fn start(mut self) -> Result<Run, Error> {
        self.width = self.width.map(|width| width.clamp(1, MAX_CODES as usize));
        let solver = Solver::new(&self)?;
        if let Some(first) = self.first {
            check_first(&self.position, first, self.consistent_only)?;
        }
        let size = if self.position.is_won() { 0 } else { solver.candidates.len() };
        let limits = solver.limits(None);
        let lower =
            LowerBounds { total: limits.least_total(size), worst: limits.least_worst(size) };
        Ok(Run { search: self, solver, standing: Mutex::new(Standing { best: None, lower }) })
    }
}

impl Run {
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
        let Search { objective, max_guesses, first, .. } = self.search;
        let order = |summary: &Summary| (objective.of(summary), summary.total(), summary.worst());
        let best = &mut self.standing().best;
        if max_guesses.is_none_or(|most| summary.worst() <= most)
            && first.is_none_or(|first| summary.first_guess == Some(first))
            && best.as_ref().is_none_or(|(_, best)| order(&summary) < order(best))
        {
            *best = Some((tree, summary));
        }
    }

    /// The lower and the upper bound on what the search makes least.
    pub(super) fn shown_bounds(&self) -> (u64, Option<u64>) {
        let Standing { best, lower } = &*self.standing();
        let objective = self.search.objective;
        let lower = if objective == Objective::Worst { lower.worst as u64 } else { lower.total };
        (lower, best.as_ref().map(|(_, best)| objective.of(best)))
    }

    pub(super) fn upper(&self) -> Total {
        self.standing().best.as_ref().map_or(IMPOSSIBLE, |(_, best)| best.total())
    }
}
