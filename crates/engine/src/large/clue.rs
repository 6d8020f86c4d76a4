//! A turn as two sums, which is the form in which the searches use it.

use mastermind_core::{Board, Code, narrow};

use crate::multiset::{Multiset, multiset};

/// A turn as two sums: `black` over the secret's pegs, and `total` over its multiset.
///
/// A sum that the answer does not tell has no terms, and is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Clue {
    /// The color that makes each peg black, or [`Code::BLANK`] if none does.
    pub(super) places: Vec<u8>,
    pub(super) black: u8,
    /// Black and white together.
    pub(super) total: u8,
    /// The colors that add to the total, each once.
    pub(super) colors: Vec<u8>,
    multiset: Multiset,
    per_peg: bool,
}

impl Clue {
    pub(super) fn new(guess: Code, black: Option<u8>, total: Option<u8>, per_peg: bool) -> Self {
        let terms = |is_told: bool| if is_told { guess.colors() } else { &[] };
        let multiset = multiset(terms(total.is_some()));
        let colors = (0..).zip(multiset).filter(|&(_, count)| count > 0).map(|(color, _)| color);
        Self {
            places: terms(black.is_some()).to_vec(),
            black: black.unwrap_or(0),
            total: total.unwrap_or(0),
            colors: colors.collect(),
            multiset,
            per_peg,
        }
    }

    /// Whether `color` on `peg` of the secret is a black peg.
    pub(super) fn hits(&self, peg: usize, color: u8) -> bool {
        self.places.get(peg) == Some(&color)
    }

    /// What `count` pegs of `color` in the secret add to the total.
    #[inline]
    pub(super) fn matches(&self, color: usize, count: u8) -> u8 {
        let guessed = self.multiset[color];
        if self.per_peg && count > 0 { guessed } else { guessed.min(count) }
    }

    /// Whether a peg of the secret adds at most one to the total.
    pub(super) fn counts_pegs_once(&self) -> bool {
        !self.per_peg || self.colors.iter().all(|&color| self.multiset[usize::from(color)] == 1)
    }
}

/// The black sums of all clues, added up. It follows from them, but it shows a dead end much
/// sooner: when the open pegs cannot be black in enough clues at once.
pub(super) struct AllBlacks {
    /// By peg and color, the number of clues in which that would be a black peg.
    pub(super) hits: Vec<Vec<usize>>,
    pub(super) black: usize,
}

impl AllBlacks {
    pub(super) fn new(board: Board, clues: &[Clue]) -> Self {
        let hits = |peg, color| clues.iter().filter(|clue| clue.hits(peg, color)).count();
        let by_color = |peg| (0..narrow(board.colors())).map(|color| hits(peg, color)).collect();
        Self {
            hits: (0..board.pegs()).map(by_color).collect(),
            black: clues.iter().map(|clue| usize::from(clue.black)).sum(),
        }
    }
}
