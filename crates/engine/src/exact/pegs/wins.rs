//! How many of a small set can be won within two guesses, bounded without a scan.
//!
//! A guess that makes p parts of n candidates leaves a total of at least 3n - w - p, where w is 1
//! if it is a candidate and else 0. Under the standard rule, only an anagram of a candidate can get
//! an answer in which every peg matches. Any other guess has w = 0, and no more parts than there
//! are other answers: 15 of the 20, on five pegs. So only the candidates' multisets can do better.

use mastermind_core::{Board, Code, Scoring, narrow};

use crate::{
    exact::space::{Id, Space},
    kernel::{Backend, dispatch, ones},
};

/// The largest set that is looked at. On a larger one, some guess gets nearly every answer.
const MAX_SIZE: usize = 32;
/// A word has a byte for each number of matches from 0, so the pegs must be fewer than this.
const MATCHES: usize = 8;
/// A board with up to so many multisets has each of them tried, which gives a tighter bound.
const FEW_MULTISETS: usize = 64;
/// Up to so many candidates, some multiset nearly always tells them all apart.
const FEW_CANDIDATES: usize = 8;

/// A code as bits, so that counting the bits that two codes share scores one against the other.
#[derive(Clone, Copy, Default)]
struct Mask {
    /// A bit for each peg's color. Those shared are the blacks.
    places: u64,
    /// A bit for each token. Those shared are the matches.
    tokens: u64,
}

/// Every code of a board as a [`Mask`].
pub(super) struct Masks {
    pegs: usize,
    /// A byte for each number of matches: the answers that have so many.
    answers: u64,
    codes: Vec<Mask>,
    /// The tokens of every multiset if there are few, and else none.
    multisets: Vec<u64>,
}

impl Masks {
    /// The masks, if the rule is the standard one and a code of the board fits 64 bits.
    pub(super) fn new(space: &Space) -> Option<Self> {
        let (pegs, colors) = (space.board.pegs(), space.board.colors());
        if space.scoring != Scoring::Standard || pegs >= MATCHES || pegs * colors > 64 {
            return None;
        }
        let mask = |code: &Code| {
            let (mut mask, mut seen) = (Mask::default(), [0u8; Board::MAX_COLORS]);
            for (peg, color) in code.colors().iter().map(|&color| usize::from(color)).enumerate() {
                mask.places |= 1 << (color * pegs + peg);
                mask.tokens |= 1 << (color * pegs + usize::from(seen[color]));
                seen[color] += 1;
            }
            mask
        };
        let codes: Vec<Mask> = space.codes.iter().map(mask).collect();
        let mut multisets: Vec<u64> = codes.iter().map(|mask| mask.tokens).collect();
        multisets.dedup();
        if multisets.len() > FEW_MULTISETS {
            multisets = Vec::new();
        }
        // All pegs cannot match with just one misplaced.
        let answers = std::array::from_fn(|matches| narrow((matches + 1).min(pegs)));
        Some(Self { pegs, answers: u64::from_le_bytes(answers), codes, multisets })
    }

    /// An upper bound on w + p over all guesses, if the set is small. It is n + 1 only if some
    /// candidate reaches that. The caller has no use for a bound below `enough`.
    pub(super) fn most_wins(&self, set: &[Id], enough: usize, backend: Backend) -> Option<usize> {
        // No vector is used, but the back end enables the instruction that counts bits.
        (set.len() <= MAX_SIZE).then(|| dispatch!(backend, |_simd| self.bound(set, enough)))
    }

    /// ```text
    /// parts(multiset) = the sum, over the numbers of matches, of min(candidates, answers) with so many
    /// most = the answers in which some peg does not match, or the most parts of a candidate's multiset
    /// if a candidate makes `most` parts: most + 1
    /// ```
    #[inline(always)]
    fn bound(&self, set: &[Id], enough: usize) -> usize {
        let Self { pegs, answers, ref codes, ref multisets } = *self;
        let groups = Groups::new(codes, set);
        let (size, others) = (set.len(), pegs * (pegs + 1) / 2);

        let mut most = others.max(enough).min(size);
        if !multisets.is_empty() && size > FEW_CANDIDATES && most > enough {
            let mut found = enough;
            for &tokens in multisets {
                found = found.max(groups.parts(tokens, answers));
                if found >= most {
                    break;
                }
            }
            most = most.min(found);
        }
        // A bit for each group whose multiset may make `most` parts. A multiset makes at most
        // `others` parts and one more for each of its own candidates, so small groups are skipped.
        let mut leaders = 0u64;
        for group in ones(groups.at_least(most.saturating_sub(others))) {
            let parts = groups.parts(groups.tokens[group], answers);
            leaders = if parts > most { 0 } else { leaders } | u64::from(parts >= most) << group;
            most = most.max(parts);
        }
        for group in ones(leaders) {
            // Each secret's places, and the bit of its answer to this group if no peg is black.
            let mut secrets = [(0, 0u64); MAX_SIZE];
            for (secret, &id) in secrets.iter_mut().zip(set) {
                let Mask { places, tokens } = codes[id as usize];
                *secret = (places, 1 << (8 * (tokens & groups.tokens[group]).count_ones()));
            }
            let start = usize::from(groups.starts[group]);
            for &(guess, _) in &secrets[start..][..groups.sizes[group].into()] {
                let mut seen = 0;
                for &(places, answer) in &secrets[..size] {
                    seen |= answer << (places & guess).count_ones();
                }
                if seen.count_ones() as usize == most {
                    return most + 1;
                }
            }
        }
        most
    }
}

/// A set's candidates in groups of anagrams, which are neighbors.
struct Groups {
    count: usize,
    tokens: [u64; MAX_SIZE],
    starts: [u8; MAX_SIZE],
    sizes: [u8; MAX_SIZE],
}

impl Groups {
    #[inline(always)]
    fn new(codes: &[Mask], set: &[Id]) -> Self {
        let (mut tokens, mut starts, mut sizes) = ([0; MAX_SIZE], [0; MAX_SIZE], [0; MAX_SIZE]);
        let (mut count, mut start, mut last) = (0, 0, 0);
        // Where a group ends is hard to predict, so this has no branch.
        for (index, &id) in (0..).zip(set) {
            let own = codes[id as usize].tokens;
            count += usize::from(own != last);
            start = std::hint::select_unpredictable(own == last, start, index);
            let group = (count - 1) % MAX_SIZE;
            (tokens[group], starts[group], sizes[group], last) =
                (own, start, index + 1 - start, own);
        }
        Self { count, tokens, starts, sizes }
    }

    /// A bit for each group of at least `size`.
    #[inline(always)]
    fn at_least(&self, size: usize) -> u64 {
        let size = narrow(size.clamp(1, 255));
        let mut bits = 0u32;
        for (group, &own) in self.sizes.iter().enumerate() {
            bits |= u32::from(own >= size) << group;
        }
        bits.into()
    }

    /// An upper bound on the parts that any guess with these tokens makes.
    #[inline(always)]
    fn parts(&self, guess: u64, answers: u64) -> usize {
        let mut sizes = 0u64;
        for (&tokens, &size) in self.tokens[..self.count].iter().zip(&self.sizes) {
            sizes += u64::from(size) << (8 * (tokens & guess).count_ones());
        }
        // This takes min(size, answers) in all bytes at once. After the subtraction, a byte's high
        // bit is still set if its size is at least its answers, and its low bits are then the
        // surplus.
        let (lows, highs) = (u64::MAX / 255, u64::MAX / 255 * 128);
        let surplus = (sizes | highs) - answers;
        let is_full = surplus & highs;
        let parts = sizes - (surplus & (is_full - (is_full >> 7)));
        // The product has the sum of the bytes in its highest.
        (parts.wrapping_mul(lows) >> 56) as usize
    }
}

#[cfg(test)]
mod tests {
    use mastermind_core::{Random, Ruleset};

    use super::*;

    #[test]
    fn no_guess_wins_more_and_a_perfect_one_is_always_found() {
        let (mut random, mut perfect, mut tight) = (Random::from_seed(1), 0, 0);
        for board in ["1x5", "2x6", "3x8", "4x5", "5x4", "7x2", "6x3", "4x7 no repeats"] {
            let space = Space::new(&Ruleset::new(board.parse().unwrap()));
            let masks = Masks::new(&space).unwrap();
            for round in 0..64 {
                // A narrow range of codes has large groups of anagrams.
                let range = space.codes.len() >> (round % 2);
                let set = (0..=round / 2).map(|_| narrow(random.below(range)));
                let set = Vec::from_iter(set.collect::<std::collections::BTreeSet<_>>());
                let wins = |guess| {
                    space.parts(&set, space.code(guess)).len()
                        + 2 * usize::from(set.contains(&guess))
                };
                let most = space.ids().map(wins).max().unwrap();
                for enough in [0, most - 1, most, most + 2] {
                    let bound = masks.most_wins(&set, enough, Backend::chosen()).unwrap();
                    assert!(bound >= most, "{board} {set:?}");
                    assert_eq!(bound > set.len(), most > set.len(), "{board} {set:?}");
                    perfect += usize::from(most > set.len());
                    tight += usize::from(bound == most && most < set.len());
                }
            }
        }
        assert!(perfect > 100 && tight > 100, "{perfect} {tight}");
    }
}
