//! Bounds for a search in which candidates may be lost, each for a [penalty](Limits::penalty).
//!
//! The recursion stays the same, and so does the bound by size. What is missing is the scan, which
//! knows only guesses that lose nothing. These two steps make up for it.

use super::{
    bound::{Bound, IMPOSSIBLE, Limits, Total},
    branch::Worker,
    pruning::Rule,
    shortlist::Shortlist,
    space::Id,
};
use crate::Stop;

impl Worker<'_> {
    /// Improves on a set's `bound` by the search that loses nothing. Any tree that it finds beats
    /// all that lose a candidate, and if there is none, every tree pays the penalty.
    #[inline]
    pub(super) fn try_lossless(
        &mut self,
        set: &[Id],
        limits: Limits,
        bound: Bound,
        cutoff: Total,
    ) -> Result<Bound, Stop> {
        let (lossless, penalty) = (limits.lossless(), Total::from(limits.penalty));
        if bound.lower >= penalty
            || bound.settles(cutoff)
            || !self.solver.settings.uses(Rule::Lossless)
        {
            return Ok(bound);
        }
        Ok(match self.solve(set, lossless, cutoff)? {
            total if total < cutoff.min(IMPOSSIBLE) => Bound::exactly(total),
            total if total <= lossless.greatest_total(set.len()) => Bound::at_least(total),
            _ => Bound::at_least(limits.least_total(set.len()) + penalty),
        })
    }
}

impl Shortlist<'_, '_> {
    /// The value of a set with two guesses left, and else only the bound by its size.
    ///
    /// The second guess wins one candidate of each part, so the best guess makes the most parts.
    /// If no candidate makes as many, the total is one more.
    pub(super) fn bound_with_losses(mut self, limits: Limits) -> Result<Bound, Stop> {
        let (solver, size) = (self.solver, self.set.len());
        if limits.guesses_left != Some(2) || !solver.settings.uses(Rule::ClosedForms) {
            return Ok(solver.bound_by_size(size, limits));
        }
        let is_scanned = self.load(limits.lossless());
        let others = is_scanned.then(|| self.scanner.most_parts(&mut self.counters.work));
        let others = others.map(|parts| Limits { parts, ..limits }.least_total(size) + 1);
        let layout = solver.partitioner.lay_out(self.set, solver.settings.backend);
        let counted = self.count(&*layout, limits, is_scanned)?;
        let least = counted.iter().map(|counted| counted.lower).chain(others).min();
        Ok(least
            .filter(|&least| least < IMPOSSIBLE)
            .map_or(Bound::at_least(IMPOSSIBLE), Bound::exactly))
    }
}
