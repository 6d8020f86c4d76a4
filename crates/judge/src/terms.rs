//! The rules and the limits that a solver is held to.

use std::time::Duration;

use mastermind_core::Ruleset;
use mastermind_game::kata;

use crate::{fault::Halt, process::Process};

/// The terms on which every game of a run is played.
#[derive(Clone, Debug)]
pub struct Terms {
    pub(crate) ruleset: Ruleset,
    /// The time for each guess.
    pub move_timeout: Duration,
    /// The time that a process has to start, on top of its first move.
    pub start_timeout: Duration,
    /// The time for each solver's whole run. With none, the judge gives up on a solver once it has
    /// waited in vain for ten guesses or more, and for a minute in all.
    pub time_limit: Option<Duration>,
    /// The guesses that a bot has in a game. A kata solution always has 60.
    pub tries: usize,
    /// Whether even a slow solution's file is loaded afresh for every game.
    pub always_fresh: bool,
    /// The processes that play at once.
    pub threads: usize,
}

impl Terms {
    pub(crate) fn new(ruleset: Ruleset) -> Self {
        Self {
            move_timeout: Duration::from_secs(5),
            start_timeout: Duration::from_secs(10),
            time_limit: None,
            tries: kata::MAX_TRIES.max(ruleset.board().pegs() * ruleset.board().colors()),
            always_fresh: false,
            threads: std::thread::available_parallelism().map_or(1, usize::from),
            ruleset,
        }
    }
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
