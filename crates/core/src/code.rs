use std::fmt;

use crate::{narrow, quote};

pub(crate) const MAX_PEGS: usize = 16;

/// The colors of the largest board, in symbol order.
pub const DEFAULT_SYMBOLS: &str = "1234567890ABCDEFGHIJKLMNOPQRSTUVWXYZ";

/// The symbol of a color where none is given. The further letters of a list are ideographs, since
/// those are many and have no case. Saved games hold them, so they are fixed.
pub(crate) fn default_symbol(color: u8) -> char {
    let further = char::from_u32(0x4e00 + u32::from(color)).filter(|_| color != Code::BLANK);
    let usual = DEFAULT_SYMBOLS.as_bytes().get(usize::from(color)).map(|&symbol| symbol.into());
    usual.or(further).unwrap_or('_')
}

/// A row of pegs: a secret or a guess.
///
/// Codes come from a [`Board`](crate::Board) or a [`Notation`](crate::Notation), so each is legal for the board
/// that made it. They sort in symbol order. A code does not know its game, so it is displayed in the
/// default symbols: to show one to a user, take [`Notation::format`](crate::Notation::format).
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Code {
    colors: [u8; MAX_PEGS],
    pegs: u8,
}

/// Why something is not a code of the board. Pegs count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CodeError {
    /// Too few or too many pegs.
    #[error("a code on this board has {expected} {}, not {found}", if *.expected == 1 { "peg" } else { "pegs" })]
    Length {
        /// The board's pegs.
        expected: usize,
        /// The pegs given.
        found: usize,
    },
    /// A color past the board's last.
    #[error("peg {peg} is not one of the board's {colors} colors")]
    Color {
        /// Where it stands.
        peg: usize,
        /// The board's colors.
        colors: usize,
    },
    /// A color used twice on a board without repeats.
    #[error("peg {peg} repeats a color, and this board has no repeats")]
    Repeat {
        /// Where the color comes again.
        peg: usize,
    },
    /// A symbol that the board does not have.
    #[error("{} is not a color of this board: use {known}", quote(.symbol))]
    Symbol {
        /// What was typed.
        symbol: String,
        /// The board's symbols, in words.
        known: String,
    },
    /// Several symbols with no separator between them, in a code that has separators.
    #[error("{} is not one symbol: put exactly one between separators, or name your own symbols", quote(.0))]
    Group(String),
}

impl Code {
    /// In place of a color, a hole that a guess leaves. It is written `_`, and sorts last.
    pub const BLANK: u8 = 253;

    pub(crate) fn new(pegs: &[u8]) -> Self {
        let mut colors = [0; MAX_PEGS];
        colors[..pegs.len()].copy_from_slice(pegs);
        Self { colors, pegs: narrow(pegs.len()) }
    }

    /// The color of each peg, counted from 0 in symbol order.
    #[inline]
    pub fn colors(&self) -> &[u8] {
        &self.colors[..self.pegs.into()]
    }

    /// Whether a peg is [`BLANK`](Self::BLANK).
    pub fn has_blank(&self) -> bool {
        self.colors().contains(&Self::BLANK)
    }

    pub(crate) fn with_blank(mut self, peg: usize) -> Self {
        self.colors[peg] = Self::BLANK;
        self
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.colors().iter().copied().map(default_symbol).collect::<String>())
    }
}

impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
