//! The ways in which the search saves work. None may change a result, so tests turn each off.

#[derive(Clone, Copy)]
#[cfg_attr(test, derive(strum::VariantArray))]
pub(super) enum Rule {
    /// Remember bounds on sets.
    Memo,
    /// Remember a set under the same key as its relabelings.
    Relabeling,
    /// Try one guess of each orbit of a set's symmetries.
    Symmetry,
    /// Treat colors that no candidate has as one.
    UnusedColors,
    /// Dismiss guesses by their multiset of colors.
    Multisets,
    /// Dismiss guesses by a scan, before they are split one by one.
    Scanning,
    /// Bound the parts of a set's subsets by the set's own.
    Branching,
    /// Bound the parts of a part by how near its answer puts it to the guess.
    Nearness,
    /// Know the totals of sets that a guess splits into ones and twos.
    ClosedForms,
    /// Bound a small set by the candidates that can be won within two guesses, before any scan.
    Wins,
    /// Raise the bound of every part a little before solving any.
    Sharing,
    /// Where only the total is told, try one of each group of anagrams, and bound their guesses.
    Anagrams,
    /// Stop at a guess that reaches the set's lower bound.
    EarlyExit,
}

/// The rules that are turned off, a bit for each. By default none is.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Pruning(pub(super) u16);

impl Pruning {
    #[inline]
    pub(super) fn uses(self, rule: Rule) -> bool {
        self.0 >> rule as u16 & 1 == 0
    }
}
