//! A turn as two sums, which is the form in which the searches use it.

use mastermind_core::{Board, Code};

use crate::multiset::{Multiset, multiset};

/// Stands for a blank where colors are bits. It is one past the colors of the largest board.
#[expect(clippy::cast_possible_truncation, reason = "there are 36 colors")]
pub(crate) const NO_COLOR: u8 = Board::MAX_COLORS as u8;

/// A turn as two sums: `black` over the secret's pegs, and `total` over its multiset.
///
/// A sum that the answer does not tell has no terms, and is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Clue {
    /// The color that makes each peg black, or [`NO_COLOR`] if none does.
    pub(crate) places: Vec<u8>,
    pub(crate) black: u8,
    /// Black and white together.
    pub(crate) total: u8,
    /// The colors that add to the total, each once.
    pub(crate) colors: Vec<u8>,
    multiset: Multiset,
    per_peg: bool,
}

impl Clue {
    pub(crate) fn new(guess: Code, black: Option<u8>, total: Option<u8>, per_peg: bool) -> Self {
        let terms = |is_told: bool| if is_told { guess.colors() } else { &[] };
        let multiset = multiset(terms(total.is_some()));
        let colors = (0..).zip(multiset).filter(|&(_, count)| count > 0).map(|(color, _)| color);
        Self {
            places: terms(black.is_some()).iter().map(|&color| color.min(NO_COLOR)).collect(),
            black: black.unwrap_or(0),
            total: total.unwrap_or(0),
            colors: colors.collect(),
            multiset,
            per_peg,
        }
    }

    /// Whether `color` on `peg` of the secret is a black peg.
    pub(crate) fn hits(&self, peg: usize, color: u8) -> bool {
        self.places.get(peg) == Some(&color)
    }

    /// What `count` pegs of `color` in the secret add to the total.
    #[inline]
    pub(crate) fn matches(&self, color: usize, count: u8) -> u8 {
        let guessed = self.multiset[color];
        if self.per_peg && count > 0 { guessed } else { guessed.min(count) }
    }

    /// What one more peg of `color` adds to the total, if the secret has `count` of them so far.
    #[inline]
    pub(crate) fn added(&self, color: usize, count: u8) -> u8 {
        let guessed = self.multiset[color];
        if self.per_peg { guessed * u8::from(count == 0) } else { u8::from(count < guessed) }
    }

    /// Whether a peg of the secret adds at most one to the total.
    pub(crate) fn counts_pegs_once(&self) -> bool {
        !self.per_peg || self.colors.iter().all(|&color| self.multiset[usize::from(color)] == 1)
    }
}
