//! Reading and writing codes, answers and turns as people type them.
//!
//! A [`Notation`] reads codes, and a [`TurnReader`] reads whole games into a [`Transcript`]. The
//! reader skips text only if it cannot be part of a turn. Anything else is either read or refused,
//! because a turn that is silently lost or misread gives wrong advice.
//!
//! The modules, in the order in which to read them: `words` cuts text into tokens, and
//! `stated_counts` reads an answer from tokens. `clean_line` finds where a line may have a guess,
//! and `split` lists the ways to read the whole line. `pairing` matches guesses with answers across
//! lines, and `leftover` decides whether the other lines may be skipped. `reader` does all this for
//! each number of pegs that the lines allow.

mod advice;
mod answers;
mod clean;
mod clean_line;
mod codes;
mod dialect;
mod error;
mod header;
mod leftover;
mod pairing;
mod reader;
mod remedy;
mod split;
mod stated_counts;
mod symbols;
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
