//! A proof made of jobs, which can run in any process and in any order.
//!
//! A [`Plan`] turns what a [proof](mastermind_core::proof) holds so far into the [`Job`]s that are
//! ready. A [`Worker`] runs a job with the exact search, and its result is lines for the proof.
//!
//! ```
//! use mastermind_core::{Board, Position, proof::{Problem, Proof}};
//! use mastermind_engine::{Control, jobs::{Plan, Worker}};
//!
//! let problem = Problem::new(Position::new(Board::new(3, 4, true)?), None, false, None)?;
//! let worker = Worker::new(&problem, 64 << 20)?;
//! let mut plan = Plan::new(Proof::new(problem));
//! while let Some(job) = plan.jobs()?.first() {
//!     for line in worker.run(plan.proof().problem(), job, &Control::new())? {
//!         plan.add(&line)?;
//!     }
//! }
//! assert_eq!(plan.bounds(), (206, Some(206)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod plan;
mod worker;

use mastermind_core::proof::{Place, Problem, ReadError};
pub use plan::Plan;
use serde_json::Value;
pub use worker::Worker;

/// A step of a proof. Its result does not depend on any other job, so it may run late or twice.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "each variant tells of its fields")]
pub enum Job {
    /// Find a good tree for `place`, by trying `width` guesses on each large set.
    Tree { place: Place, width: usize },
    /// Show that the total of `place` is at least `cutoff`, or else find it, and its tree.
    Claim { place: Place, cutoff: u64 },
}

impl Job {
    /// One line of JSON: the place as a proof file has it, and `width` or `cutoff`.
    pub fn write(&self, problem: &Problem) -> String {
        let (place, field, value) = match *self {
            Self::Tree { ref place, width } => (place, "width", width as u64),
            Self::Claim { ref place, cutoff } => (place, "cutoff", cutoff),
        };
        let mut json = problem.write_place(place);
        json[field] = value.into();
        json.to_string()
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(problem: &Problem, text: &str) -> Result<Self, ReadError> {
        let json: Value = serde_json::from_str(text).map_err(|e| ReadError::Job(e.to_string()))?;
        let place = problem.read_place(&json)?;
        match (json["width"].as_u64(), json["cutoff"].as_u64()) {
            (Some(width), None) => {
                Ok(Self::Tree { place, width: width.try_into().unwrap_or(usize::MAX) })
            }
            (None, Some(cutoff)) => Ok(Self::Claim { place, cutoff }),
            _ => Err(ReadError::Job("a job has either \"width\" or \"cutoff\"".to_owned())),
        }
    }
}
