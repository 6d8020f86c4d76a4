//! Codes, answers and turns as they are written down.
//!
//! A [`Notation`] reads and writes codes in a board's [`Symbols`]. A [`Transcript`] is a game that
//! was played elsewhere, as the crate `mastermind-reader` makes it from what people paste.

mod answers;
mod codes;
mod symbols;
mod transcript;

pub use answers::{PairOrder, WrittenAnswer};
pub use codes::Notation;
pub use symbols::{COLOR_NAMES, Case, Symbols, SymbolsError, normalized};
pub use transcript::{Transcript, WrittenTurn};
