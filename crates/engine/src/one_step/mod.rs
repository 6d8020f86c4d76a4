//! Strategies that look one guess ahead, and their whole trees.

mod choose;
mod criterion;
mod entropy;
mod leader;
mod listing;
mod multisets;
mod partitions;
mod sieve;
mod sweep;
#[cfg(test)]
mod tests;
mod tree;

use mastermind_core::{Code, Position, Summary, Tree};

pub(crate) use self::{choose::Chooser, criterion::Criterion, listing::list};
pub use self::{listing::MAX_CODES, partitions::Partitions};
use crate::{
    Control, Error,
    grow::{self, opening},
    kernel::Backend,
};

/// A strategy that looks no further than one guess ahead.
#[derive(Clone, Copy, Debug)]
pub(crate) struct OneStep {
    /// `None` to play the lowest candidate.
    pub(crate) criterion: Option<Criterion>,
    pub(crate) consistent_only: bool,
    /// The guess to open with when no turn has been played.
    pub(crate) first: Option<Code>,
}

impl OneStep {
    /// The whole tree from `position` on, for a list or on a board of at most [`MAX_CODES`].
    pub(crate) fn tree(self, position: &Position, control: &Control) -> Result<Tree, Error> {
        let chooser = Chooser::new(position, self.criterion, self.consistent_only, control)?;
        if position.is_plain() {
            let (root, _) = tree::grow(&chooser, position, self.first, true, Backend::chosen())?;
            return Ok(Tree::new(position.clone(), root));
        }
        let choose = |position: &Position, codes: &[Code]| {
            let first = opening(position, self.first, self.consistent_only)?;
            Ok(first.map_or_else(|| chooser.best(position, codes), Ok)?)
        };
        grow::tree(position, list(position, control)?, &choose, control)
    }

    /// The figures of that tree. Under the plain rules its nodes take no memory.
    pub(crate) fn summary(self, position: &Position, control: &Control) -> Result<Summary, Error> {
        if !position.is_plain() {
            return Ok(self.tree(position, control)?.summary());
        }
        let chooser = Chooser::new(position, self.criterion, self.consistent_only, control)?;
        Ok(tree::grow(&chooser, position, self.first, false, Backend::chosen())?.1)
    }
}
