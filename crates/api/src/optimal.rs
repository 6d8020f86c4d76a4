//! The best strategy, with a proof that none is better.

use std::{path::PathBuf, time::Duration};

use mastermind_core::{self as core, Code, Notation, Position, narrow};
use mastermind_engine::{
    Stop,
    exact::{self, MAX_CODES, Objective, Outcome},
};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

use crate::{
    Control, Error, Proving, Result, RuleOptions, Strategy, Summary, Turns, checkpoint, fields,
    rules::read_first,
};

/// Finds the best tree from a position on.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Optimal {
    #[serde(flatten)]
    pub rules: RuleOptions,
    #[serde(flatten)]
    pub turns: Turns,
    #[serde(default, deserialize_with = "fields::named")]
    pub objective: Option<Objective>,
    pub max_guesses: Option<usize>,
    #[serde(default)]
    pub consistent_only: bool,
    pub first: Option<String>,
    pub width: Option<usize>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MiB.
    pub memory_limit: Option<usize>,
    /// A file in which the search is saved as it runs, and from which it goes on.
    pub checkpoint: Option<PathBuf>,
    /// A file to which each claim is added as it is proved, and from which the proof goes on.
    pub proof: Option<PathBuf>,
}

/// What a search tells its user besides its progress.
#[derive(Debug)]
pub enum Notice {
    /// It goes on from its `checkpoint` or its `proof`.
    Resumed(&'static str),
    /// It may need so many MiB, although the limit on memory is lower.
    NeedsMemory(usize),
    /// The checkpoint could not be written this time. The search goes on.
    NotSaved(Error),
}

/// The best tree found, and how far it is proved.
#[derive(Clone, Debug, Serialize)]
pub struct Optimum {
    /// With no tree, each of its fields is `null`.
    #[serde(flatten, serialize_with = "summary_or_nulls")]
    pub summary: Option<Summary>,
    pub proved: bool,
    pub lower_bound: u64,
    pub worst_lower_bound: usize,
    pub nodes: u64,
    /// What was and was not proved, as a sentence.
    #[serde(skip)]
    pub verdict: String,
    #[serde(skip)]
    pub tree: Option<core::Tree>,
}

/// A request as it was understood.
#[derive(Debug)]
pub(crate) struct Asked {
    pub(crate) position: Position,
    pub(crate) objective: Objective,
    pub(crate) max_guesses: Option<usize>,
    pub(crate) consistent_only: bool,
    pub(crate) first: Option<Code>,
    pub(crate) width: Option<usize>,
    pub(crate) time_limit: Duration,
    pub(crate) memory_bytes: usize,
}

impl Optimal {
    pub const MAX_MEMORY_MIB: usize = 1 << 24;

    pub fn run(&self, control: &Control, tell: impl Fn(Notice) + Sync) -> Result<Optimum> {
        let asked = self.read()?;
        let (needed, allowed) = (asked.search().least_memory(), asked.memory_bytes);
        let warn_of_memory = || {
            if allowed < needed {
                tell(Notice::NeedsMemory(needed.div_ceil(1 << 20)));
            }
        };
        if self.proof.is_some() {
            let mut proving = Proving::start(asked, self.proof.clone(), &tell)?;
            warn_of_memory();
            return proving.run(control);
        }
        let search = asked.search().start()?;
        warn_of_memory();
        let run = |search: &exact::Run| {
            let control = control.clone().with_time_limit(asked.time_limit);
            let (tree, stop) = match search.run(&control)? {
                Outcome::Proved(tree) => (Some(tree), None),
                Outcome::Unproved { best, reason, .. } => (best, Some(reason)),
            };
            let bounds = search.bounds();
            Ok(asked.optimum(tree, stop, (bounds.total, bounds.worst), search.nodes()))
        };
        match &self.checkpoint {
            Some(path) => checkpoint::run_saving(search, path, run, &tell),
            None => run(&search),
        }
    }

    pub(crate) fn read(&self) -> Result<Asked> {
        let position = self.turns.position(&self.rules)?;
        let objective = self.objective.unwrap_or_default();
        if self.checkpoint.is_some() && self.proof.is_some() {
            return Err(Error::usage("give a checkpoint or a proof, not both"));
        }
        if self.width.is_some() && objective != Objective::Average {
            return Err(Error::usage("this needs the objective average").in_field("width"));
        }
        Ok(Asked {
            objective,
            max_guesses: fields::within(
                "max_guesses",
                self.max_guesses,
                0..=Strategy::MAX_GUESSES,
            )?,
            consistent_only: self.consistent_only,
            first: read_first(position.rules(), self.first.as_deref())?,
            width: fields::within("width", self.width, 1..=narrow(MAX_CODES))?,
            time_limit: fields::seconds("time_limit", self.time_limit, Duration::MAX)?,
            memory_bytes: memory_bytes(self.memory_limit)?,
            position,
        })
    }
}

pub(crate) fn memory_bytes(mib: Option<usize>) -> Result<usize> {
    let mib = fields::within("memory_limit", mib, 1..=Optimal::MAX_MEMORY_MIB)?;
    Ok(mib.map_or(exact::Search::DEFAULT_MEMORY_LIMIT, |mib| mib.saturating_mul(1 << 20)))
}

impl Asked {
    pub(crate) fn search(&self) -> exact::Search {
        exact::Search::new(self.position.clone())
            .with_objective(self.objective)
            .with_max_guesses(self.max_guesses)
            .with_consistent_only(self.consistent_only)
            .with_first(self.first)
            .with_width(self.width)
            .with_memory_limit(self.memory_bytes)
    }

    pub(crate) fn optimum(
        &self,
        tree: Option<core::Tree>,
        stop: Option<Stop>,
        (lower_bound, worst_lower_bound): (u64, usize),
        nodes: u64,
    ) -> Optimum {
        let summary =
            tree.as_ref().map(|tree| Summary::new(&tree.summary(), self.position.notation()));
        let verdict = match (self.objective, summary.as_ref()) {
            (Objective::Worst, best) => {
                let upper = best.map(|best| best.worst as u64);
                self.verdict("worst case", worst_lower_bound as u64, upper, stop)
            }
            (_, best) => self.verdict("total", lower_bound, best.map(|best| best.total), stop),
        };
        let proved = stop.is_none();
        Optimum { summary, proved, lower_bound, worst_lower_bound, nodes, verdict, tree }
    }

    fn verdict(&self, measure: &str, lower: u64, upper: Option<u64>, stop: Option<Stop>) -> String {
        let reason = match stop {
            None => {
                let is_narrowed =
                    self.consistent_only || self.max_guesses.is_some() || self.first.is_some();
                let within = if is_narrowed { " within these options" } else { "" };
                return format!(
                    "Proved optimal: no strategy{within} has a {measure} below {lower}."
                );
            }
            Some(Stop::WorkLimit) => "the width leaves guesses untried".to_owned(),
            Some(stop) => stop.to_string(),
        };
        match upper {
            Some(upper) => {
                format!("Not proved ({reason}): the least {measure} is from {lower} to {upper}.")
            }
            None => format!(
                "Not proved ({reason}): no tree was found; any has a {measure} of at least {lower}."
            ),
        }
    }
}

fn summary_or_nulls<S: Serializer>(summary: &Option<Summary>, out: S) -> Result<S::Ok, S::Error> {
    if let Some(summary) = summary {
        return summary.serialize(out);
    }
    let mut nulls = json!(Summary::new(&core::Summary::default(), &Notation::default()));
    nulls.as_object_mut().into_iter().flatten().for_each(|(_, field)| *field = Value::Null);
    nulls.serialize(out)
}
