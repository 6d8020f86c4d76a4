//! The rules and the limits that a solver is held to.

use std::time::Duration;

use mastermind_core::Ruleset;

use crate::{fault::Halt, process::Process};

/// The settings of a run that its referees need.
#[derive(Clone, Debug)]
pub(crate) struct Terms {
    pub(crate) ruleset: Ruleset,
    pub(crate) move_timeout: Duration,
    pub(crate) start_timeout: Duration,
    pub(crate) tries: usize,
    pub(crate) always_fresh: bool,
}

/// Gives each new process extra time for its first move, since it has to start up.
pub(crate) struct Start {
    move_timeout: Duration,
    allowance: Duration,
    has_succeeded: bool,
}

impl Start {
    pub(crate) fn new(terms: &Terms) -> Self {
        let Terms { move_timeout, start_timeout, .. } = *terms;
        Self { move_timeout, allowance: start_timeout, has_succeeded: false }
    }

    /// Waits for the first line of a new process.
    pub(crate) fn first_line(&mut self, process: &mut Process) -> Result<String, Halt> {
        let line = process.receive_after(self.allowance, self.move_timeout);
        self.has_succeeded |= line.is_ok();
        // A solver that has never started is most likely stuck, so one long wait is enough.
        if !self.has_succeeded && matches!(&line, Err(Halt::Lost(fault)) if fault.kind.is_silence())
        {
            self.allowance = Duration::ZERO;
        }
        line
    }
}
