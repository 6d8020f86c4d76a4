//! Checking a proof file, with the engine as a helper that is not trusted.

use mastermind_core::{
    Random,
    proof::{self, AuditError, Helper, Place, Problem, Proof, Scope},
};
use mastermind_engine::{Progress, jobs::Worker};
use serde::{Deserialize, Serialize};

use crate::{Control, Error, ErrorKind, Result, RuleOptions, fields::memory_bytes};

/// With neither `all` nor `samples`, a small proof is audited completely and any other is sampled.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Audit {
    /// The file holds its own rules. Any that are named here must be the file's.
    #[serde(flatten)]
    pub rules: RuleOptions,
    #[serde(default)]
    pub all: bool,
    pub samples: Option<u64>,
    pub seed: Option<u64>,
    /// In MiB, for the search that helps with the samples.
    pub memory_limit: Option<usize>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Audited {
    /// No tree has a smaller total. `null` if the claims say that there is no tree.
    pub lower_bound: Option<u64>,
    pub claims: u64,
    /// The claims that were checked in full: those `derived`, and those proved again.
    pub rechecked: u64,
    /// Whether that is all of them, so that nothing was left to sampling.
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
}

impl Audit {
    pub const USUAL_SAMPLES: u64 = 100;
    /// The most legal guesses of a proof that counts as small.
    pub const SMALL: u128 = 1500;

    pub fn run(&self, file: &[u8], control: &Control) -> Result<Audited> {
        if self.all && self.samples.is_some() {
            return Err(Error::usage("a complete audit takes no samples").in_field("samples"));
        }
        let proof = Proof::read(file)?;
        let problem = proof.problem();
        let position = problem.position(&problem.top());
        self.rules.agree_with(position.rules(), "the proof")?;
        let is_small = position.rules().max_guess_count() <= Self::SMALL;
        let (scope, worker) = if self.all || self.samples.is_none() && is_small {
            (Scope::All, None)
        } else {
            let worker = Worker::new(problem, memory_bytes(self.memory_limit)?)?;
            (
                Scope::Samples(self.samples.unwrap_or(Self::USUAL_SAMPLES), Random::new(self.seed)),
                Some(worker),
            )
        };
        let audit = proof::audit(&proof, scope, &mut Engine { problem, worker, control })?;
        let (total, rechecked) =
            (audit.tree.map(|tree| tree.total()), audit.derived + audit.settled);
        Ok(Audited {
            lower_bound: audit.lower_bound,
            claims: audit.claims,
            rechecked,
            complete: rechecked == audit.claims,
            derived: audit.derived,
            samples: audit.samples,
            total,
            finished: audit.lower_bound == total,
            problem: problem.name(),
        })
    }
}

impl Audited {
    /// What was checked and what was sampled, a sentence each.
    pub fn sentences(&self) -> Vec<String> {
        let Self { claims, rechecked, derived, samples, .. } = *self;
        let mut sentences = vec![
            format!("A proof for {}, with {claims} claims.", self.problem),
            format!(
                "Claims that follow from others, which cover every guess and add up: {derived}."
            ),
            format!("Claims proved again by the plain search: {}.", rechecked - derived),
        ];
        if !self.complete {
            let left = claims - rechecked;
            sentences.push(format!(
                "Claims left to sampling: {left}. Samples: {samples}, with no fault found."
            ));
        }
        sentences.extend(self.total.map(|total| {
            format!("The best tree in the file wins every game, with a total of {total}.")
        }));
        let finding = match self.lower_bound {
            Some(bound) => format!("no strategy has a total below {bound}"),
            None => "no strategy wins every game within the guesses allowed".to_owned(),
        };
        sentences.push(match self.complete {
            true => format!("The audit is complete: {finding}."),
            false => format!(
                "The audit is not complete. If the claims left to sampling are true, {finding}."
            ),
        });
        if !self.finished {
            sentences.push("The proof is not finished: it has no tree with that total.".to_owned());
        }
        sentences
    }
}

struct Engine<'a> {
    problem: &'a Problem,
    /// A complete audit has none.
    worker: Option<Worker>,
    control: &'a Control,
}

impl Helper for Engine<'_> {
    fn expand(&mut self, place: &Place, at_least: u64) -> Option<Vec<u64>> {
        self.worker.as_ref()?.expand(self.problem, place, at_least, self.control).ok()
    }

    fn goes_on(&mut self, done: u64, all: u64) -> bool {
        self.control.report(Progress::Count { done, all });
        self.control.check().is_ok()
    }
}

impl From<AuditError> for Error {
    fn from(error: AuditError) -> Self {
        let kind = match error {
            AuditError::Gap(_) => ErrorKind::Gap,
            AuditError::TooLarge(_) => ErrorKind::Limit,
            AuditError::Stopped => ErrorKind::Stopped,
            AuditError::FalseClaim(_) => ErrorKind::FalseClaim,
        };
        Self::new(kind, error)
    }
}
