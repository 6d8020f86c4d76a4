//! Anagrams, under the rule that tells only the total.
//!
//! Codes with the same multiset of colors then get the same answer from every guess but their own.

use mastermind_core::narrow;

use super::{
    bound::{IMPOSSIBLE, Limits, Total},
    space::{Id, Space},
};
use crate::multiset::sorted_colors;

/// For each code, the first of its anagrams. They are neighbors in a [`Space`].
pub(super) struct Anagrams(Vec<Id>);

impl Anagrams {
    pub(super) fn new(space: &Space) -> Self {
        let mut firsts = Vec::with_capacity(space.codes.len());
        for group in space.codes.chunk_by(|a, b| sorted_colors(a) == sorted_colors(b)) {
            firsts.resize(firsts.len() + group.len(), narrow(firsts.len()));
        }
        Self(firsts)
    }

    /// Whether `guess` is the one of its anagrams that is tried on a set: the first that is a
    /// candidate, or else the first. One is enough, since they split the other candidates alike,
    /// and a guess that may win is no worse than one that cannot.
    pub(super) fn is_first(&self, set: &[Id], guess: Id) -> bool {
        let first = self.0[guess as usize];
        let candidate = set.get(set.partition_point(|&id| id < first)).copied();
        guess == candidate.filter(|&id| self.0[id as usize] == first).unwrap_or(first)
    }

    /// The sizes of the groups of anagrams in a set, largest first.
    pub(super) fn groups(&self, set: &[Id]) -> Vec<Total> {
        let groups = set.chunk_by(|&a, &b| self.0[a as usize] == self.0[b as usize]);
        let mut sizes: Vec<_> = groups.map(|group| group.len() as Total).collect();
        sizes.sort_unstable_by(|a, b| b.cmp(a));
        sizes
    }

    /// A lower bound on the total of a set.
    ///
    /// Anagrams get the same answers, so they stay in one part, and each guess wins at most one of
    /// them. If the first of k is won by guess d, they take at least d, d + 1, … d + k - 1 guesses.
    /// The first ones of all groups are different candidates, so the capacity of d guesses limits
    /// how many are won that soon. The sum is least if the largest groups come soonest.
    pub(super) fn least_total(&self, set: &[Id], limits: Limits) -> Total {
        let mut total = 0;
        for (earlier, size) in self.groups(set).into_iter().enumerate() {
            let first = limits.least_worst(earlier + 1) as Total;
            if limits.guesses_left.is_some_and(|left| first + size - 1 > Total::from(left)) {
                return IMPOSSIBLE;
            }
            total += size * first + size * (size - 1) / 2;
        }
        total
    }
}
