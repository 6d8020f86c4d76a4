//! The codes that a search may play, by number.

use std::collections::BTreeMap;

use mastermind_core::{Answer, Board, Code, Ruleset, Scoring, Symmetries, narrow};
use rayon::slice::ParallelSliceMut;

/// The most codes that a game may allow as guesses, for an exact search.
pub const MAX_CODES: u128 = 1 << 20;

/// A code's place in a [`Space`]. A set of candidates is a slice of these, in ascending order.
pub(super) type Id = u32;

/// Every legal guess. Each secret is one of them.
pub(super) struct Space {
    pub(super) board: Board,
    pub(super) scoring: Scoring,
    pub(super) symmetries: Symmetries,
    pub(super) has_blanks: bool,
    /// Guesses with the same multiset of colors are neighbors.
    pub(super) codes: Vec<Code>,
}

impl Space {
    pub(super) fn new(rules: &Ruleset) -> Self {
        let mut keyed = Vec::from_iter(rules.guesses().map(|code| (sorted_colors(&code), code)));
        keyed.par_sort_unstable();
        let codes = keyed.iter().map(|&(_, code)| code).collect();
        let (board, scoring, symmetries) = (rules.board(), rules.scoring(), rules.symmetries());
        Self { board, scoring, symmetries, has_blanks: rules.blanks(), codes }
    }

    /// Whether the rules let any pegs or colors be relabeled. A list does not.
    pub(super) fn is_symmetric(&self) -> bool {
        self.symmetries.pegs != 0 || self.symmetries.colors != 0
    }

    pub(super) fn ids(&self) -> std::ops::Range<Id> {
        0..narrow(self.codes.len())
    }

    pub(super) fn code(&self, id: Id) -> Code {
        self.codes[id as usize]
    }

    /// The number of a legal guess.
    pub(super) fn id(&self, code: Code) -> Id {
        let order = |code: &Code| (sorted_colors(code), *code);
        narrow(self.codes.binary_search_by_key(&order(&code), order).expect("the code is legal"))
    }

    #[inline(always)]
    pub(super) fn colors(&self, id: Id) -> &[u8] {
        self.codes[id as usize].colors()
    }

    /// The parts of a set but for the win, by the plain scoring function. Any code can be the guess.
    pub(super) fn parts(&self, set: &[Id], guess: Code) -> Vec<(Answer, Vec<Id>)> {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for &id in set.iter().filter(|&&id| self.code(id) != guess) {
            parts.entry(self.scoring.answer(self.code(id), guess)).or_default().push(id);
        }
        parts.into_iter().collect()
    }
}

/// The colors in ascending order, padded.
pub(super) fn sorted_colors(code: &Code) -> [u8; Board::MAX_PEGS] {
    let mut sorted = [0; Board::MAX_PEGS];
    sorted[..code.colors().len()].copy_from_slice(code.colors());
    sorted[..code.colors().len()].sort_unstable();
    sorted
}
