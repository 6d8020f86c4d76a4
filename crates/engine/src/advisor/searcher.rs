//! Asking the exact search, and then the narrow one, within the work of a move.

use super::auto::Auto;
use crate::{
    Stop,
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
        ask: impl Fn(&Prover) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let Auto { position, budget, findings, attempts_left, .. } = self.auto;
        let work = budget.exact(position.rules(), findings.survey.count, *attempts_left);
        self.prover = work.and_then(|work| self.start(work));
        self.ask(ask)
    }

    /// The same for the narrow search.
    pub(super) fn narrowly<T>(
        &mut self,
        ask: impl Fn(&Prover) -> Result<T, Stop>,
    ) -> Result<Option<T>, Stop> {
        let Auto { position, budget, findings, .. } = self.auto;
        let work = budget.narrow(position.rules(), findings.survey.count);
        self.prover = work
            .and_then(|work| Some(self.prover.take().or_else(|| self.start(work))?.narrow(work)));
        self.ask(ask)
    }

    fn start(&self, work: u64) -> Option<Prover> {
        let Auto { ref position, consistent_only, .. } = *self.auto;
        let search = Search { consistent_only, ..Search::new(position.clone()) };
        let memory_limit = search.least_memory() + EXACT_BYTES;
        Prover::new(&Search { work_limit: Some(work), memory_limit, ..search }).ok()
    }

    fn ask<T>(&mut self, ask: impl Fn(&Prover) -> Result<T, Stop>) -> Result<Option<T>, Stop> {
        let Some(prover) = &self.prover else { return Ok(None) };
        match self.auto.control.check().and_then(|()| ask(prover)) {
            Ok(answer) => return Ok(Some(answer)),
            Err(Stop::Cancelled) => return Err(Stop::Cancelled),
            Err(stop) => self.timed_out |= stop == Stop::TimeLimit,
        }
        Ok(None)
    }
}
