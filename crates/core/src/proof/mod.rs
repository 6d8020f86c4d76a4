//! Proofs that no tree is better: their file, and an audit that trusts nothing of the engine.
//!
//! A [`Proof`] is a [`Problem`] with claims, each a lower bound on the total of one [`Place`], and
//! with the best trees found. To decide whether to believe an audit, read `problem.rs` (what a
//! claim means) with `sizes.rs`, `audit.rs` (how claims add up, and which are left to check) with
//! `split.rs`, and `plain.rs` (the search that checks one) with the files that it uses. They compare
//! whole sets.
//! `record.rs` matters only to an audit that goes on from a record, and `sample.rs` to no complete one.

mod audit;
mod file;
mod floor;
mod lanes;
mod lines;
mod memo;
mod plain;
mod problem;
mod record;
mod sample;
mod sizes;
mod split;
mod symmetry;
mod table;
#[cfg(test)]
mod tests;
mod trees;

use std::collections::{BTreeMap, BTreeSet};

pub use audit::{Audit, AuditError, Bound, OpenClaim};
pub use file::{MAX_FILE_BYTES, ReadError, Statement};
pub use lines::whole_length;
pub use plain::{Halt, PlainSearch};
pub use problem::{Choice, IMPOSSIBLE, MAX_GUESSES, Place, Problem, ProblemError};
pub use record::{Check, Record};
pub use sample::{Expand, Sampler};
pub use split::Split;

use crate::Turn;

/// What the lines of a proof file say. The order of the lines makes no difference.
#[derive(Debug)]
pub struct Proof {
    problem: Problem,
    /// The strongest claim on each place that a search made.
    searched: BTreeMap<Place, Claim>,
    /// The strongest claim on each place that is said to follow from the claims one step below.
    derived: BTreeMap<Place, Claim>,
    /// The best tree of each place, with its total.
    trees: BTreeMap<Place, trees::Outlined>,
    /// The turns after which a tree was sought.
    sought: BTreeSet<Vec<Turn>>,
    split: BTreeSet<Place>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Claim {
    at_least: u64,
    /// Where it was read, counted from 1, or 0 if it was not read from a file.
    line: usize,
}

impl Proof {
    /// A proof with no lines yet.
    pub fn new(problem: Problem) -> Self {
        let (searched, derived, trees, sought, split) = Default::default();
        Self { problem, searched, derived, trees, sought, split }
    }

    /// What is to be proved.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// Takes in a line, unless it holds a tree that the problem does not allow.
    pub fn add(&mut self, statement: &Statement) -> Result<(), ReadError> {
        self.add_at(statement, 0).map_err(ReadError::Job)
    }

    fn add_at(&mut self, statement: &Statement, number: usize) -> Result<(), String> {
        match statement {
            Statement::Claim { place, at_least, derived } => {
                let claims = if *derived { &mut self.derived } else { &mut self.searched };
                let claim = Claim { at_least: IMPOSSIBLE.min(*at_least), line: number };
                let kept = claims.entry(place.clone()).or_insert(claim);
                if claim.at_least > kept.at_least {
                    *kept = claim;
                }
            }
            Statement::Tree { place, outline } => {
                self.add_tree(place, outline)?;
                self.sought.insert(place.turns.clone());
            }
            Statement::Split { place } => _ = self.split.insert(place.clone()),
        }
        Ok(())
    }

    /// The most that a search has claimed for a place, or 0.
    pub fn searched(&self, place: &Place) -> u64 {
        self.searched.get(place).map_or(0, |claim| claim.at_least)
    }

    /// The most that any line claims for a place, or 0.
    pub fn claimed(&self, place: &Place) -> u64 {
        self.derived.get(place).map_or(0, |claim| claim.at_least).max(self.searched(place))
    }

    /// The number of claims of searches that were read from a file, and that no later one replaced.
    pub fn claims_read(&self) -> u64 {
        self.searched.values().filter(|claim| claim.line > 0).count() as u64
    }

    /// Whether a search for a tree from this place's turns has ended, with a tree or without.
    pub fn has_sought_tree(&self, place: &Place) -> bool {
        self.sought.contains(&place.turns)
    }

    /// Whether a place proved too much for one job.
    pub fn is_split(&self, place: &Place) -> bool {
        self.split.contains(place)
    }
}
