//! The codes that a search may play, by number.

use std::collections::BTreeMap;

use mastermind_core::{Answer, Board, Code, Ruleset, Scoring, Symmetries, narrow};
use rayon::slice::ParallelSliceMut;

use super::key::{CELLS, Relabeling, slot};
use crate::{kernel::ones, multiset::sorted_colors};

/// The most codes that a game may allow as guesses, for an exact search.
pub const MAX_CODES: u128 = 1 << 20;

/// A code's place in a [`Space`]. A set of candidates is a slice of these, in ascending order.
pub(super) type Id = u32;

/// Every guess that can open a game. Each secret is one of them.
pub(super) struct Space {
    pub(super) board: Board,
    pub(super) scoring: Scoring,
    /// Relabelings that turn every guess into a guess. Whether they keep the secrets is of no
    /// account, since the value of a set does not depend on secrets outside it.
    pub(super) symmetries: Symmetries,
    /// Whether a guess stays legal if one color of the symmetries is replaced by another.
    pub(super) merges_colors: bool,
    pub(super) is_listed: bool,
    pub(super) has_blanks: bool,
    pub(super) is_hard: bool,
    /// Guesses with the same multiset of colors are neighbors.
    pub(super) codes: Vec<Code>,
}

impl Space {
    pub(super) fn new(rules: &Ruleset) -> Self {
        let (board, scoring) = (rules.board(), rules.scoring());
        let is_listed = rules.secret_list().or(rules.guess_list()).is_some();
        let guesses = Vec::from_iter(rules.guesses());
        let (symmetries, merges_colors) = match is_listed {
            true => test_symmetries(board, &guesses),
            false => (rules.symmetries(), board.repeats()),
        };
        let mut keyed =
            Vec::from_iter(guesses.into_iter().map(|code| (sorted_colors(&code), code)));
        keyed.par_sort_unstable();
        let codes = keyed.iter().map(|&(_, code)| code).collect();
        let (has_blanks, is_hard) = (rules.blanks(), rules.hard());
        Self { board, scoring, symmetries, merges_colors, is_listed, has_blanks, is_hard, codes }
    }

    /// Whether any pegs or colors may be relabeled.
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

/// The symmetries of a sorted list, and whether their colors may be merged.
///
/// If a may be exchanged with b, and b with c, then so may a with c. So the pegs fall into classes
/// within which any order is allowed, and likewise the colors. The largest class of each is taken.
fn test_symmetries(board: Board, list: &[Code]) -> (Symmetries, bool) {
    let (pegs, colors) = (board.pegs(), board.colors());
    // Relabeling counts each color on each peg, and reads a code as a number.
    if board.needs_list()
        || pegs * colors > CELLS
        || narrow::<i32, _>(colors + 1).checked_pow(narrow(pegs)).is_none()
    {
        return (Symmetries { pegs: 0, colors: 0 }, false);
    }
    let keeps = |relabeling: Relabeling| {
        let image = |code: &Code| board.any_guess(&relabeling.image(code.colors())[..pegs]);
        list.iter().all(|code| image(code).is_ok_and(|image| list.binary_search(&image).is_ok()))
    };
    let used =
        list.iter().flat_map(Code::colors).fold(0u64, |used, &color| used | 1 << slot(color));
    let pegs = largest_class((1 << pegs) - 1, |a, b| keeps(Relabeling::swap_pegs(a, b)));
    let colors = largest_class(used & ((1 << colors) - 1), |a, b| keeps(Relabeling::swap(a, b)));
    // What holds for two colors of a class holds for any two.
    let merges = ones(colors).zip(ones(colors).skip(1)).next().is_some_and(|(a, b)| {
        let mut merge = Relabeling::identity();
        merge.colors[b] = narrow(a);
        keeps(merge)
    });
    (Symmetries { pegs: narrow(pegs), colors }, merges)
}

/// The most `members` that are `alike`, as bits, or none if no two are.
fn largest_class(mut members: u64, alike: impl Fn(usize, usize) -> bool) -> u64 {
    let mut largest = 0u64;
    while let Some(first) = ones(members).next() {
        let class = ones(members).filter(|&other| other == first || alike(first, other));
        let class: u64 = class.map(|member| 1 << member).sum();
        members -= class;
        if class.count_ones() > largest.count_ones().max(1) {
            largest = class;
        }
    }
    largest
}
