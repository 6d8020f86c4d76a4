//! Reading and writing codes, answers and turns as people type them.
//!
//! A [`Notation`] reads codes. A [`TurnReader`] reads whole games into a [`Transcript`], on one
//! rule: everything is accounted for. Text is read, or cannot be part of a turn, or is refused.
//!
//! In the order of reading: `words` cuts text into tokens by a table, and `tally` makes answers of
//! them. `line` finds where a guess can be, and `split` what the line then says. `pairing` gives each
//! guess its answer, wherever the lines break, and `leftover` judges the rest. `reader` tries each
//! number of pegs that the lines allow.

mod advice;
mod answers;
mod clean;
mod codes;
mod dialect;
mod error;
mod header;
mod leftover;
mod line;
mod pairing;
mod reader;
mod remedy;
mod split;
mod symbols;
mod tally;
mod transcript;
mod words;

pub use answers::{AnswerError, PairOrder, WrittenAnswer};
pub use codes::Notation;
pub use error::{Place, TurnError, TurnFault};
pub use reader::TurnReader;
pub use remedy::Remedy;
pub use symbols::{COLOR_NAMES, Symbols, SymbolsError};
pub use transcript::{Transcript, WrittenTurn};
pub use words::{Words, WordsError};
pub(crate) use {clean::plain, symbols::fold};
