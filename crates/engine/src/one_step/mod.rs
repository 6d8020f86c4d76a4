//! Strategies that look one guess ahead, and their whole trees.

mod choose;
mod criterion;
mod entropy;
mod leader;
mod multisets;
mod partitions;
mod sieve;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;

pub use self::partitions::Partitions;
pub(crate) use self::{
    choose::Chooser,
    criterion::Criterion,
    tree::{summary, tree},
};
pub use crate::listing::MAX_CODES;
