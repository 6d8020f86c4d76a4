//! Asking the exact search, and then the narrow one, within the work of a move.

use std::time::Duration;

use super::auto::Auto;
use crate::{
    Control, Stop,
    exact::{Prover, Search},
};

/// The memory that gives the exact search a memo of 32 MiB: more than the work of a move can fill.
const EXACT_BYTES: usize = (124 << 20) / 3;

/// The searches of one question. The narrow one goes on from what the exact one has found.
pub(super) struct Searcher<'a> {
    auto: &'a Auto<'a>,
    prover: Option<Prover>,
    pub(super) timed_out: bool,
}

impl<'a> Searcher<'a> {
    pub(super) fn new(auto: &'a Auto<'a>) -> Self {
        Self { auto, prover: None, timed_out: false }
    }

    /// What the exact search answers, if it is likely to finish and does.
    pub(super) fn exactly<T>(
        &mut self,
        ask: impl Fn(&Prover, &Control) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let Auto { position, budget, findings, attempts_left, control, .. } = self.auto;
        let work = budget.exact(position.rules(), findings.survey.count, *attempts_left);
        self.prover = work.and_then(|work| self.start(work));
        // A third of the time is kept for the narrow search, if there can be one.
        let time = self.narrow_work().and(control.time_left()).map(|left| left / 3 * 2);
        self.ask(ask, &control.clone().with_time_limit(time.unwrap_or(Duration::MAX)))
    }

    /// The same for the narrow search.
    pub(super) fn narrowly<T>(
        &mut self,
        ask: impl Fn(&Prover, &Control) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        self.prover = (self.narrow_work())
            .and_then(|work| Some(self.prover.take().or_else(|| self.start(work))?.narrow(work)));
        self.ask(ask, &self.auto.control)
    }

    fn narrow_work(&self) -> Option<u64> {
        self.auto.budget.narrow(self.auto.position.rules(), self.auto.findings.survey.count)
    }

    fn start(&self, work: u64) -> Option<Prover> {
        let Auto { ref position, consistent_only, .. } = *self.auto;
        let search = Search { consistent_only, ..Search::new(position.clone()) };
        let memory_limit = search.least_memory() + EXACT_BYTES;
        Prover::new(&Search { work_limit: Some(work), memory_limit, ..search }).ok()
    }

    fn ask<T>(
        &mut self,
        ask: impl Fn(&Prover, &Control) -> Result<T, Stop>,
        control: &Control,
    ) -> Result<Option<T>, Stop> {
        let Some(prover) = &self.prover else { return Ok(None) };
        match control.check().and_then(|()| ask(prover, control)) {
            Ok(answer) => return Ok(Some(answer)),
            Err(Stop::Cancelled) => return Err(Stop::Cancelled),
            Err(stop) => self.timed_out |= stop == Stop::TimeLimit,
        }
        Ok(None)
    }
}
