//! What an exact search has found, and how far that is proved.

use mastermind_core::{self as core, Notation};
use mastermind_engine::{
    Stop,
    exact::{LowerBounds, Objective, Search},
};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{Error, Summary};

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

impl Optimum {
    /// The best tree of `search`, which is proved unless `stop` ended it early.
    pub(crate) fn new(
        search: &Search,
        tree: Option<core::Tree>,
        stop: Option<Stop>,
        bounds: LowerBounds,
        nodes: u64,
    ) -> Self {
        let notation = search.position.notation();
        let summary = tree.as_ref().map(|tree| Summary::new(&tree.summary(), notation));
        let (measure, lower, upper) = match (search.objective, summary.as_ref()) {
            (Objective::Worst, best) => {
                ("worst case", bounds.worst as u64, best.map(|best| best.worst as u64))
            }
            (Objective::Average, best) => ("total", bounds.total, best.map(|best| best.total)),
        };
        let is_narrowed =
            search.consistent_only || search.max_guesses.is_some() || search.first.is_some();
        let within = if is_narrowed { " within these options" } else { "" };
        let reason = stop.map(|stop| match stop {
            Stop::WorkLimit => "the width leaves guesses untried".to_owned(),
            stop => stop.to_string(),
        });
        let verdict = match (reason, upper) {
            (None, _) => {
                format!("Proved optimal: no strategy{within} has a {measure} below {lower}.")
            }
            (Some(reason), Some(upper)) => {
                format!("Not proved ({reason}): the least {measure} is from {lower} to {upper}.")
            }
            (Some(reason), None) => format!(
                "Not proved ({reason}): no tree was found; any has a {measure} of at least {lower}."
            ),
        };
        let (proved, lower_bound, worst_lower_bound) = (stop.is_none(), bounds.total, bounds.worst);
        Self { summary, proved, lower_bound, worst_lower_bound, nodes, verdict, tree }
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
