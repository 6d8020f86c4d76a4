use rand_core::Rng;
use rand_pcg::Pcg64;

use crate::{Board, Code, Ruleset, narrow};

/// Repeatable randomness: a seed gives the same draws on every platform and in every release.
///
/// Only the raw PCG stream comes from a library, because libraries reserve the right to change how
/// they turn it into ranges and shuffles.
#[derive(Clone, Debug)]
pub struct Random(Pcg64);

impl Random {
    /// The draws that `seed` names.
    pub fn from_seed(seed: u64) -> Self {
        Self::with_stream(seed, 0)
    }

    /// One of many unrelated series of a seed, so that parallel jobs can each have their own.
    pub fn with_stream(seed: u64, stream: u64) -> Self {
        let state = u128::from(mix(seed)) << 64 | u128::from(mix(seed ^ mix(stream)));
        Self(Pcg64::new(state, stream.into()))
    }

    /// Draws that nobody can repeat, seeded by the operating system.
    ///
    /// # Panics
    /// If the operating system has no source of randomness.
    pub fn from_entropy() -> Self {
        let half = || u128::from(getrandom::u64().expect("the system gives no random numbers"));
        Self(Pcg64::new(half() << 64 | half(), half()))
    }

    /// The draws that `seed` names, or with no seed those of [`from_entropy`](Self::from_entropy).
    pub fn new(seed: Option<u64>) -> Self {
        seed.map_or_else(Self::from_entropy, Self::from_seed)
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number below `bound`, which must not be 0. The bias is under `bound` / 2^64.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        narrow((u128::from(self.bits()) * bound as u128) >> 64)
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A code of `board`, each as likely as any other.
    pub fn code(&mut self, board: Board) -> Code {
        let mut colors = Vec::with_capacity(board.pegs());
        while colors.len() < board.pegs() {
            let color = narrow(self.below(board.colors()));
            if board.repeats() || !colors.contains(&color) {
                colors.push(color);
            }
        }
        Code::new(&colors)
    }

    /// A secret of `rules`, each as likely as any other.
    pub fn secret(&mut self, rules: &Ruleset) -> Code {
        if let Some(list) = rules.secret_list() {
            return list[self.below(list.len())];
        }
        loop {
            let code = self.code(rules.board());
            if rules.is_secret(code) {
                return code;
            }
        }
    }
}

/// The SplitMix64 step, which takes neighboring numbers far apart. Seeds and checkpoints rest on it.
#[inline]
pub fn mix(mut bits: u64) -> u64 {
    bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn a_seed_means_the_same_draws_in_every_release() {
        let mut random = Random::from_seed(1);
        let mut order = [1, 2, 3, 4, 5];
        random.shuffle(&mut order);
        let codes = [Board::CLASSIC, Board::BULLS_AND_COWS].map(|board| random.code(board));
        assert_eq!(format!("{order:?} {codes:?}"), "[5, 4, 1, 3, 2] [5426, 2976]");
    }

    #[test]
    fn every_code_is_drawn_and_no_other() {
        let board = Board::new(3, 4, false).unwrap();
        let drawn: HashSet<_> = (0..500).map(|seed| Random::from_seed(seed).code(board)).collect();
        assert_eq!(drawn, board.codes().collect());
    }
}
