//! Strategies that look one guess ahead, and their whole trees.

mod choose;
mod criterion;
mod each;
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

use self::{choose::Chooser, each::Rater};
pub(crate) use self::{criterion::Criterion, listing::list};
pub use self::{listing::MAX_CODES, partitions::Partitions};
use crate::{
    Control, Error, Strategy, grow,
    kernel::{Backend, Candidates},
};

/// Plays every secret by `first`, `knuth`, `most-parts`, `expected-size` or `entropy`.
///
/// ```
/// use mastermind_core::{Board, Position};
/// use mastermind_engine::{Control, Strategy, one_step::OneStep};
///
/// let knuth = OneStep::new(Strategy::Knuth).unwrap();
/// let tree = knuth.tree(&Position::new(Board::CLASSIC), &Control::new())?;
/// assert_eq!((tree.summary().total(), tree.summary().worst()), (5801, 5));
/// # Ok::<(), mastermind_engine::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct OneStep {
    /// None to play the lowest candidate.
    criterion: Option<Criterion>,
    consistent_only: bool,
    first: Option<Code>,
}

impl OneStep {
    /// `None` for a strategy that looks further ahead.
    pub fn new(strategy: Strategy) -> Option<Self> {
        let criterion = Criterion::of(strategy);
        (criterion.is_some() || strategy == Strategy::First).then_some(Self {
            criterion,
            consistent_only: false,
            first: None,
        })
    }

    /// Plays only candidates.
    #[must_use]
    pub fn with_consistent_only(self, consistent_only: bool) -> Self {
        Self { consistent_only, ..self }
    }

    /// Opens with this guess when no turn has been played.
    #[must_use]
    pub fn with_first(self, first: Option<Code>) -> Self {
        Self { first, ..self }
    }

    /// The whole tree from `position` on, for a list or on a board of at most [`MAX_CODES`].
    pub fn tree(&self, position: &Position, control: &Control) -> Result<Tree, Error> {
        if position.is_plain() {
            let (root, _) = tree::grow(self, position, Backend::chosen(), control)?;
            return Ok(Tree::new(position.clone(), root));
        }
        let rater =
            |criterion| Rater::new(position.rules(), criterion, self.consistent_only, control);
        let rater = self.criterion.map(rater).transpose()?;
        let choose = |position: &Position, codes: &[Code]| match (
            opening(self.first, self.consistent_only, position)?,
            &rater,
        ) {
            (Some(first), _) => Ok(first),
            (None, Some(rater)) => Ok(rater.best(position, codes)?),
            (None, None) => Ok(codes[0]),
        };
        grow::tree(position, list(position, control)?, choose, control)
    }

    /// The figures of that tree. Under the plain rules its nodes take no memory.
    pub fn summary(&self, position: &Position, control: &Control) -> Result<Summary, Error> {
        if !position.is_plain() {
            return Ok(self.tree(position, control)?.summary());
        }
        Ok(tree::grow::<()>(self, position, Backend::chosen(), control)?.1)
    }
}

/// The `first` guess, if it is due in `position`. It is an error if it cannot be played.
pub(crate) fn opening(
    first: Option<Code>,
    consistent_only: bool,
    position: &Position,
) -> Result<Option<Code>, Error> {
    let is_legal =
        |guess| position.admits(guess) || !consistent_only && position.rules().is_guess(guess);
    match first.filter(|_| position.turns().is_empty()) {
        Some(guess) if !is_legal(guess) => {
            Err(Error::IllegalGuess(position.notation().format(guess)))
        }
        first => Ok(first),
    }
}

/// The best guess. `codes` are all the candidates of `position`, in symbol order.
pub(crate) fn best(
    position: &Position,
    codes: Vec<Code>,
    criterion: Criterion,
    consistent_only: bool,
    control: &Control,
) -> Result<Code, Error> {
    if codes.is_empty() {
        return Err(Error::NoCandidates);
    }
    if !position.is_plain() {
        let rater = Rater::new(position.rules(), criterion, consistent_only, control)?;
        return Ok(rater.best(position, &codes)?);
    }
    let played: Vec<_> = position.turns().iter().map(|turn| turn.guess).collect();
    let candidates = Candidates::new(position.board(), position.scoring(), codes);
    Ok(Chooser::new(criterion, consistent_only, control).best(&played, &candidates, true)?)
}
