//! Checking a proof file: the request, and the reply with its words.

mod auditing;
mod backlog;
mod forecast;
// WebAssembly in a browser has no files.
#[cfg(all(test, not(target_family = "wasm")))]
mod tests;
mod worker;

use std::{
    path::PathBuf,
    sync::{Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use mastermind_core::{Random, narrow};
use mastermind_engine::Stop;
use serde::{Deserialize, Serialize};

use self::backlog::Sources;
pub use self::{auditing::Auditing, forecast::roughly, worker::AuditWorker};
use crate::{Control, Error, Result, RuleOptions, counted, fields};

/// What adding up the claims may take under any time limit, so that the least still gets a reply.
const LEAST_START: Duration = Duration::from_secs(1);

/// Proves every claim again, unless `samples` are asked for.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Audit {
    /// The file holds its own rules. Any that are named here must be the file's.
    #[serde(flatten)]
    pub rules: RuleOptions,
    /// Insists on the complete audit, so that `samples` is refused.
    #[serde(default)]
    pub all: bool,
    pub samples: Option<u64>,
    pub seed: Option<u64>,
    /// A file to which each checked claim is added, and from which the audit goes on.
    pub record: Option<PathBuf>,
    /// `K/N`: checks only the K-th of N shares of the claims, so that N machines can divide them.
    pub shard: Option<String>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MiB, for the whole process.
    pub memory_limit: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Audited {
    /// No tree has a smaller total. `null` if the claims say that there is no tree.
    pub lower_bound: Option<u64>,
    pub claims: u64,
    /// The claims that are checked in full: those `derived`, those `recorded`, and those proved
    /// again in this run.
    pub rechecked: u64,
    /// Whether that is all of them.
    pub complete: bool,
    /// The claims that were found to follow from others.
    pub derived: u64,
    pub samples: u64,
    /// The total of the file's best tree, which was replayed.
    pub total: Option<u64>,
    /// Whether the claims leave no room for a better tree.
    pub finished: bool,
    /// The problem, in words.
    pub problem: String,
    /// The claims that were taken on the record's word, wholly or for some of their guesses.
    pub recorded: u64,
    /// The guesses that are checked, of claims that are not yet.
    pub guesses_checked: u64,
    /// Whether the audit ended before it had done what was asked.
    pub stopped: bool,
    /// An estimate of the time that the other claims need, if any are left and it can tell.
    pub seconds_left: Option<u64>,
    #[serde(skip)]
    pub(crate) stop: Option<Stop>,
    #[serde(skip)]
    is_narrowed: bool,
    #[serde(skip)]
    sources: Sources,
    #[serde(skip)]
    guesses_left: u64,
}

impl Audit {
    /// Errors call the proof's file `name`.
    pub fn run(&self, file: &[u8], name: &str, control: &Control) -> Result<Audited> {
        let memory_limit = fields::memory_bytes(self.memory_limit)?;
        let time_limit = fields::seconds("time_limit", self.time_limit, Duration::MAX)?;
        let limited = |limit| control.clone().with_time_limit(limit);
        let (starting, control) = (limited(time_limit.max(LEAST_START)), &limited(time_limit));
        let auditing = self.open(file, name, &starting)?;
        match self.samples {
            Some(samples) => {
                auditing.sample(samples, Random::new(self.seed), memory_limit, control)
            }
            None => auditing.run(memory_limit, control),
        }
    }

    /// Checks all that takes no search, and reads the record, for jobs that are run elsewhere.
    pub fn open(&self, file: &[u8], name: &str, control: &Control) -> Result<Auditing> {
        if self.all && self.samples.is_some() {
            return Err(Error::usage("a complete audit takes no samples").in_field("samples"));
        }
        if self.shard.is_some() && (self.all || self.samples.is_some()) {
            return Err(Error::usage("this goes with neither all nor samples").in_field("shard"));
        }
        Auditing::start(self, file, name, control)
    }

    /// Which shard to check, counted from 0, and of how many.
    pub(crate) fn shard(&self) -> Result<(usize, usize)> {
        let Some(text) = &self.shard else { return Ok((0, 1)) };
        let number = |text: &str| text.trim().parse::<usize>().ok();
        match text.split_once('/').and_then(|(this, all)| number(this).zip(number(all))) {
            Some((this, all)) if (1..=all).contains(&this) => Ok((this - 1, all)),
            _ => Err(Error::usage("give K/N with K from 1 to N, such as 2/4").in_field("shard")),
        }
    }
}

impl Audited {
    /// What was checked and what was not, a sentence each.
    pub fn sentences(&self) -> Vec<String> {
        let Self { claims, rechecked, derived, guesses_checked, samples, .. } = *self;
        let Sources { by_counting, recorded, resumed, recorded_guesses } = self.sources;
        let mut sentences = vec![
            format!("A proof for {}, with {}.", self.problem, counted(narrow(claims), "claim")),
            format!(
                "Claims that follow from others, which cover every guess and add up: {derived}."
            ),
            format!(
                "Claims proved again by the plain search: {}.",
                rechecked - derived - self.recorded - by_counting
            ),
        ];
        let others = [
            (by_counting, "Claims that follow from counting alone"),
            (recorded, "Claims checked earlier, on the record's word"),
            (resumed, "Claims that the plain search finished, from guesses in the record"),
        ];
        let others = others.into_iter().filter(|&(count, _)| count > 0);
        sentences.extend(others.map(|(count, what)| format!("{what}: {count}.")));
        if !self.complete {
            let time = self.seconds_left.map(|left| roughly(Duration::from_secs(left)));
            let time = time.map(|time| format!(" They may take {time}.")).unwrap_or_default();
            sentences.push(format!("Claims not checked: {}.{time}", claims - rechecked));
        }
        if guesses_checked > 0 {
            let all = guesses_checked + self.guesses_left;
            sentences.push(format!(
                "Guesses checked in the claims that are begun: {guesses_checked} of {all}."
            ));
        }
        if samples > 0 {
            sentences.push(format!("Samples: {samples}, with no fault found."));
        }
        sentences.extend(self.total.map(|total| {
            format!("The best tree in the file wins every game, with a total of {total}.")
        }));
        let within = if self.is_narrowed { " within the proof's options" } else { "" };
        let finding = match self.lower_bound {
            Some(bound) => format!("no strategy{within} has a total below {bound}"),
            None => format!("no strategy{within} wins every game"),
        };
        let why = self.stop.map(|stop| format!(" ({stop})")).unwrap_or_default();
        sentences.push(match self.complete {
            true if self.recorded > 0 => format!(
                "The audit is complete: {finding}. This rests on {} only read from the record.",
                counted(narrow(recorded + recorded_guesses), "check")
            ),
            true => format!("The audit is complete: {finding}."),
            false => format!(
                "The audit is not complete{why}. If the claims not checked are true, {finding}."
            ),
        });
        if !self.finished {
            sentences.push("The proof is not finished: it has no tree with that total.".to_owned());
        }
        sentences
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
