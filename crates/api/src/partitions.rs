//! The sizes of each guess's parts, and the tree of a strategy that is given as a cost of them.

use mastermind_core::{Code, Position};
use mastermind_engine::one_step;
use serde::{Deserialize, Serialize};

use crate::{Built, Control, Error, Result, RuleOptions, Summary, Tree, Turns, rules::read_first};

/// Asks how each guess would split the candidates.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Partitions {
    #[serde(flatten)]
    pub rules: RuleOptions,
    #[serde(flatten)]
    pub turns: Turns,
    #[serde(default)]
    pub consistent_only: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Partitioned {
    pub guesses: Vec<String>,
    /// The winning answer is the last.
    pub answers: Vec<String>,
    pub candidates: Vec<String>,
    /// A row for each guess, with the number of candidates that give each answer.
    #[serde(skip)]
    pub sizes: Vec<u32>,
}

impl Partitions {
    pub fn run(&self, control: &Control) -> Result<Partitioned> {
        let position = self.turns.read(&self.rules)?.position();
        let notation = position.rules().notation();
        let table = one_step::Partitions::of(&position, self.consistent_only, control)?;
        let spell = |codes: &[Code]| codes.iter().map(|&code| notation.format(code)).collect();
        Ok(Partitioned {
            guesses: spell(&table.guesses),
            answers: table.answers.iter().map(ToString::to_string).collect(),
            candidates: spell(&table.candidates),
            sizes: table.sizes,
        })
    }
}

impl Tree {
    /// The tree of the strategy that plays the guess of least cost. `cost` gets rows of sizes and
    /// the length of a row, and gives a number for each row, or nothing to cancel the tree.
    pub fn run_by(
        &self,
        cost: impl Fn(&[u32], usize) -> Option<Vec<f64>> + Sync,
        control: &Control,
    ) -> Result<Built> {
        if self.strategy.max_guesses.is_some() {
            let message = "this needs the strategy optimal or auto";
            return Err(Error::usage(message).in_field("max_guesses"));
        }
        let rules = self.rules.ruleset()?;
        let first = read_first(&rules, self.strategy.first.as_deref())?;
        let start = Position::from(rules);
        let cost = |table: &one_step::Partitions| cost(&table.sizes, table.answers.len());
        let tree =
            one_step::Partitions::tree(&start, self.search.consistent_only, first, cost, control)?;
        let summary = Summary::new(&tree.summary(), start.notation());
        Ok(Built { summary, strategy: "own".into(), tree: Some(tree) })
    }
}
