//! The ways in which the search saves work. None may change a result, so tests turn each off.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Pruning {
    /// Remember bounds on sets.
    pub(super) memo: bool,
    /// Remember a set under the same key as its relabelings.
    pub(super) relabeling: bool,
    /// Try one guess of each orbit of a set's symmetries.
    pub(super) symmetry: bool,
    /// Treat colors that no candidate has as one.
    pub(super) unused_colors: bool,
    /// Dismiss guesses by their multiset of colors.
    pub(super) multisets: bool,
    /// Dismiss guesses by a scan, before they are split one by one.
    pub(super) scanning: bool,
    /// Bound the parts of a set's subsets by the set's own.
    pub(super) branching: bool,
    /// Bound the parts of a part by how near its answer puts it to the guess.
    pub(super) nearness: bool,
    /// Know the totals of sets that a guess splits into ones and twos.
    pub(super) closed_forms: bool,
    /// Bound a small set by the candidates that can be won within two guesses, before any scan.
    pub(super) wins: bool,
    /// Raise the bound of every part a little before solving any.
    pub(super) sharing: bool,
    /// Where only the total is told, try one of each group of anagrams, and bound their guesses.
    pub(super) anagrams: bool,
    /// Stop at a guess that reaches the set's lower bound.
    pub(super) early_exit: bool,
}

impl Pruning {
    pub(super) const ALL: Self = Self {
        memo: true,
        relabeling: true,
        symmetry: true,
        unused_colors: true,
        multisets: true,
        scanning: true,
        branching: true,
        nearness: true,
        closed_forms: true,
        wins: true,
        sharing: true,
        anagrams: true,
        early_exit: true,
    };
}
