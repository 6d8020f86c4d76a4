//! The best strategy, with a proof that none is better.

use strum::VariantArray;
use std::{
    io::{self, Read, Write},
    time::Duration,
};

use mastermind_core::{self as core, Code, Notation, Position};
use mastermind_engine::{
    Stop,
    exact::{self, CheckpointError, MAX_CODES, Objective, Outcome},
};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Value, json};

use crate::{
    Control, Error, Kind, Result, Rules, Strategy, Summary, Turns, fields, rules::read_first,
};

/// Finds the best tree from a position on. To keep the proof in a file, see [`Proving`](crate::Proving).
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Optimal {
    #[serde(flatten)]
    pub rules: Rules,
    #[serde(flatten)]
    pub turns: Turns,
    /// `average` (the default) or `worst`.
    pub objective: Option<String>,
    pub max_guesses: Option<usize>,
    #[serde(default)]
    pub consistent_only: bool,
    pub first: Option<String>,
    pub width: Option<usize>,
    /// In seconds.
    pub time_limit: Option<f64>,
    /// In MiB.
    pub memory_limit: Option<usize>,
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
    #[serde(skip)]
    pub notation: Notation,
}

/// A search that is set up. Another thread may save it while it runs.
#[derive(Debug)]
pub struct Searching {
    asked: Asked,
    search: exact::Proof,
}

/// A request as it was understood.
#[derive(Debug)]
pub(crate) struct Asked {
    pub(crate) notation: Notation,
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

    pub fn run(&self, control: &Control) -> Result<Optimum> {
        self.start()?.run(control)
    }

    pub fn start(&self) -> Result<Searching> {
        let asked = self.read()?;
        Ok(Searching { search: asked.search().start()?, asked })
    }

    /// The MiB that the search may need whatever `memory_limit` says, if that says less.
    pub fn memory_needed(&self) -> Result<Option<usize>> {
        let asked = self.read()?;
        let needed = asked.search().least_memory();
        Ok((asked.memory_bytes < needed).then(|| needed.div_ceil(1 << 20)))
    }

    pub(crate) fn read(&self) -> Result<Asked> {
        let (notation, position) = self.turns.position(&self.rules)?;
        let named = self.objective.as_deref();
        let objective = fields::one_of("objective", named, Objective::VARIANTS, Objective::name)?;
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
            width: fields::within("width", self.width, 1..=MAX_CODES as usize)?,
            time_limit: fields::seconds("time_limit", self.time_limit, Duration::MAX)?,
            memory_bytes: memory_bytes(self.memory_limit)?,
            notation,
            position,
        })
    }
}

pub(crate) fn memory_bytes(mib: Option<usize>) -> Result<usize> {
    let mib = fields::within("memory_limit", mib, 1..=Optimal::MAX_MEMORY_MIB)?;
    Ok(mib.map_or(exact::Search::DEFAULT_MEMORY_LIMIT, |mib| mib.saturating_mul(1 << 20)))
}

impl Searching {
    /// Goes on from a checkpoint.
    pub fn resume(self, checkpoint: impl Read) -> Result<Self> {
        let search = self.search.resume(checkpoint).map_err(|error| match error {
            CheckpointError::Io(_) => Error::new(Kind::Io, error),
            _ => Error::input(error),
        })?;
        Ok(Self { search, ..self })
    }

    /// Writes a checkpoint.
    pub fn save(&self, out: impl Write) -> io::Result<()> {
        self.search.save(out)
    }

    pub fn run(&self, control: &Control) -> Result<Optimum> {
        let control = control.clone().with_time_limit(self.asked.time_limit);
        let (tree, stop) = match self.search.run(&control)? {
            Outcome::Proved(tree) => (Some(tree), None),
            Outcome::Unproved { best, reason, .. } => (best, Some(reason)),
        };
        let bounds = self.search.bounds();
        Ok(self.asked.optimum(tree, stop, (bounds.total, bounds.worst), self.search.nodes()))
    }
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
        let summary = tree.as_ref().map(|tree| Summary::new(&tree.summary(), &self.notation));
        let verdict = match (self.objective, summary.as_ref()) {
            (Objective::Worst, best) => {
                let upper = best.map(|best| best.worst as u64);
                self.verdict("worst case", worst_lower_bound as u64, upper, stop)
            }
            (_, best) => self.verdict("total", lower_bound, best.map(|best| best.total), stop),
        };
        let (proved, notation) = (stop.is_none(), self.notation.clone());
        Optimum { summary, proved, lower_bound, worst_lower_bound, nodes, verdict, tree, notation }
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
