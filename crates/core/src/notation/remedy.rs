//! The settings under which text that was refused could be read.

use crate::Scoring;

/// A setting that may let refused text be read. It is offered as an option or a button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// So many pegs.
    Pegs(usize),
    /// So many colors.
    Colors(usize),
    /// These symbols, as [`Symbols`](super::Symbols) reads them.
    Symbols(String),
    /// This rule for the answers.
    Scoring(Scoring),
    /// A meaning for this word or mark, which only the user can give.
    Word(String),
}
