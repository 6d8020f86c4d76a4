//! Choosing guesses: vector scoring, one-step strategies, exact search and large boards.
//!
//! Nothing here does I/O or sees a secret. Parallel work runs on the current [rayon] pool.

pub mod advisor;
mod anagrams;
pub mod assist;
mod book;
mod clue;
mod control;
mod error;
pub mod exact;
mod grader;
mod grow;
pub mod jobs;
pub mod kernel;
mod large;
mod listing;
mod multiset;
pub mod one_step;
mod parts;
mod rating;
mod strategy;
mod symmetry;
#[cfg(test)]
mod testing;

pub use advisor::Advisor;
pub use book::proved_book;
pub use control::{Control, Progress, Stop};
pub use error::Error;
pub use grader::{Grade, Grader};
pub use strategy::Strategy;
