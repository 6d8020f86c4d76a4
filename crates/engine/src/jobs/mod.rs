//! A proof made of jobs, which can run in any process and in any order.
//!
//! A [`Plan`] turns what a [proof](mastermind_core::proof) holds so far into [`Job`]s for the
//! workers that are idle. A [`Worker`] runs a job with the exact search, and the plan turns its
//! [`Report`] into lines for the proof.
//!
//! ```
//! use std::time::Duration;
//!
//! use mastermind_core::{Board, Position, proof::{Problem, Proof}};
//! use mastermind_engine::{Control, jobs::{Plan, Worker}};
//!
//! let problem = Problem::new(Position::new(Board::new(3, 4, true)?), None, false, None)?;
//! let worker = Worker::new(&problem, 64 << 20)?;
//! let mut plan = Plan::new(Proof::new(problem));
//! while let Some(job) = plan.jobs(1, Duration::ZERO)?.pop() {
//!     plan.record(worker.run(plan.proof().problem(), &job, &Control::new())?)?;
//! }
//! assert_eq!(plan.bounds(), (206, Some(206)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod job;
mod pace;
mod plan;
mod schedule;
mod step;
mod worker;

use std::time::Duration;

pub use job::{Finding, Goal, Job, Report, Task};
pub use plan::Plan;
pub use worker::Worker;

/// No search of a single worker runs longer, and no claim of the file sums up more work than this: a
/// kill loses little, and the audit, which is far slower, gets claims that it can share out.
const JOB_TIME: Duration = Duration::from_secs(60);

/// The work that is worth sending to a worker. Smaller tasks are batched up to it.
pub const BATCH_TIME: Duration = Duration::from_secs(1);
