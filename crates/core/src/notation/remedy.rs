//! The settings under which text that was refused could be read.

use std::fmt;

use crate::{Scoring, quote};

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

impl Remedy {
    /// The name of the setting in a request, and its value. For a word, the value is the word.
    pub fn setting(&self) -> (&'static str, String) {
        match self {
            Self::Pegs(pegs) => ("pegs", pegs.to_string()),
            Self::Colors(colors) => ("colors", colors.to_string()),
            Self::Symbols(symbols) => ("symbols", symbols.clone()),
            Self::Scoring(scoring) => ("scoring", scoring.to_string()),
            Self::Word(word) => ("words", word.clone()),
        }
    }
}

/// The label of a button.
impl fmt::Display for Remedy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => write!(f, "Say what {} means", quote(word)),
            Self::Pegs(_) | Self::Colors(_) => {
                write!(f, "Use {} {}", self.setting().1, self.setting().0)
            }
            _ => write!(f, "Use the {} {}", self.setting().0, self.setting().1),
        }
    }
}
