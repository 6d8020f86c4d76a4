//! The most parts that each guess can make under positional scoring, bounded without scoring it.
//!
//! An answer follows from one question for each peg of the guess: does the secret have its color
//! there, only elsewhere, or not at all? A question sorts the candidates into three classes. Each
//! class but the largest can split off a new part from every part so far, but no more parts than it
//! has candidates. So if a and b are the sizes of the smaller classes, p parts become at most
//! p + min(a, p) + min(b, p). That holds in any order, and is least if the evenest questions come
//! first. A color that no candidate has, or that all have in its place, adds nothing.
//!
//! A peg that repeats an earlier color of the guess asks two other things: whether the secret has it
//! there, and whether it has that many. Each adds no more parts than the candidates that say yes.
//!
//! The sizes depend only on the peg and its color, so they are counted once for all guesses.

use mastermind_core::{Board, narrow};

use crate::{
    exact::space::{Id, Space},
    kernel::{BLOCK, Blocks, Bytes, Simd},
};

/// The colors that have an entry of their own. All further ones, and the blank, share the last. It
/// has the highest counts of any of them, which can only raise the bound.
const ENTRIES: usize = 64;

/// What one peg of a guess adds, by its color. Counts stop at 255.
#[derive(Clone, Copy)]
struct Question {
    /// The sizes of the second largest class and of the smallest.
    classes: [[u8; ENTRIES]; 2],
    /// The parts that the peg adds if it repeats a color.
    repeated: [u8; ENTRIES],
}

/// The question of each peg, on one set.
pub(super) struct Marks {
    questions: Vec<Question>,
    /// The entries that a guess may need.
    colors: usize,
}

impl Marks {
    pub(super) fn new(space: &Space, set: &[Id]) -> Self {
        let (pegs, colors) = (space.board.pegs(), space.board.colors());
        // For each color, the candidates that have it on each peg, then at least once, and twice.
        let mut counts = vec![0; colors * (pegs + 2)];
        for &id in set {
            let code = space.colors(id);
            for (peg, &color) in code.iter().enumerate() {
                let earlier = code[..peg].iter().filter(|&&other| other == color).count();
                let counts = &mut counts[usize::from(color) * (pegs + 2)..][..pegs + 2];
                counts[peg] += 1;
                counts[pegs] += usize::from(earlier == 0);
                counts[pegs + 1] += usize::from(earlier == 1);
            }
        }
        let question = |peg: usize| {
            let mut question = Question { classes: [[0; ENTRIES]; 2], repeated: [0; ENTRIES] };
            for (color, counts) in counts.chunks_exact(pegs + 2).enumerate() {
                let raise = |table: &mut [u8; ENTRIES], count: usize| {
                    let entry = &mut table[color.min(ENTRIES - 1)];
                    *entry = (*entry).max(narrow(count.min(255)));
                };
                let (green, once, twice, size) =
                    (counts[peg], counts[pegs], counts[pegs + 1], set.len());
                let (yellow, gray) = (once - green, size - once);
                let (most, least) = (green.max(yellow).max(gray), green.min(yellow).min(gray));
                raise(&mut question.classes[0], size - most - least);
                raise(&mut question.classes[1], least);
                raise(&mut question.repeated, green.min(size - green) + twice);
            }
            question
        };
        let colors = if space.has_blanks { ENTRIES } else { colors.min(ENTRIES) };
        Self { questions: (0..pegs).map(question).collect(), colors }
    }

    /// Fills `parts` with the bound for each of the `guesses`. It stops at 255.
    #[inline(always)]
    pub(super) fn most_parts<S: Simd>(&self, simd: S, guesses: &Blocks, parts: &mut [u8]) {
        for (index, parts) in parts.chunks_exact_mut(S::LANES).enumerate() {
            let (block, lane) = (index * S::LANES / BLOCK, index * S::LANES % BLOCK);
            // With the pegs and colors as constants the loops unroll, which pays for word games.
            let found = match (self.questions.len(), self.colors) {
                (5, ..=32) => self.bound(simd, 5, 32, &guesses.block(block, 5)[lane..]),
                (pegs, colors) => {
                    self.bound(simd, pegs, colors, &guesses.block(block, pegs)[lane..])
                }
            };
            found.store(parts);
        }
    }

    #[inline(always)]
    fn bound<S: Simd>(&self, simd: S, pegs: usize, colors: usize, guesses: &[u8]) -> S::Bytes {
        let zero = simd.splat(0);
        let (mut classes, mut repeated) = ([[zero; 2]; Board::MAX_PEGS], zero);
        for (peg, question) in self.questions[..pegs].iter().enumerate() {
            let (color, mut earlier) = (simd.load(&guesses[peg * BLOCK..]), zero);
            for other in 0..peg {
                earlier = earlier.increment(color.equals(simd.load(&guesses[other * BLOCK..])));
            }
            let is_first = earlier.equals(zero);
            let color =
                if colors < ENTRIES { color } else { color.min(simd.splat(narrow(ENTRIES - 1))) };
            let added = simd.gather(&question.repeated, colors, color);
            repeated = repeated.saturating_add(Bytes::select(is_first, zero, added));
            for (own, sizes) in classes[peg].iter_mut().zip(&question.classes) {
                *own = Bytes::select(is_first, simd.gather(sizes, colors, color), zero);
            }
        }
        // An insertion sort, by the larger of the two sizes.
        for later in 1..pegs {
            for earlier in 0..later {
                let ([a, b], [c, d]) = (classes[earlier], classes[later]);
                let stays = a.max(c).equals(a);
                classes[earlier] = [a.max(c), Bytes::select(stays, b, d)];
                classes[later] = [a.min(c), Bytes::select(stays, d, b)];
            }
        }
        let mut parts = simd.splat(1);
        for [a, b] in &classes[..pegs] {
            parts = parts.saturating_add(parts.min(*a)).saturating_add(parts.min(*b));
        }
        parts.saturating_add(repeated)
    }
}

#[cfg(test)]
mod tests {
    use mastermind_core::{Random, Scoring};

    use super::*;
    use crate::{
        kernel::{Backend, dispatch},
        testing::rules,
    };

    #[test]
    fn no_guess_makes_more_parts_and_many_make_as_many() {
        let (mut random, mut tight) = (Random::from_seed(1), 0);
        let rules = |board| rules(board, Scoring::Positional);
        let blanks = rules("3x4").with_blanks().unwrap();
        let wide = crate::testing::wide_list(Scoring::Positional, 3, 200, 900, &mut random);
        for rules in
            [rules("1x36"), rules("2x20"), rules("5x4"), rules("6x3"), rules("9x2"), blanks, wide]
        {
            let space = Space::new(&rules);
            let guesses = Blocks::new(space.board, space.codes.iter());
            for odds in [1, 2, 8, 30, 100] {
                let is_kept = |&id: &Id| rules.is_secret(space.code(id)) && random.below(odds) == 0;
                let set = Vec::from_iter(space.ids().filter(is_kept));
                let (marks, mut bounds) =
                    (Marks::new(&space, &set), vec![0; guesses.len() * BLOCK]);
                for backend in Backend::available() {
                    dispatch!(backend, |simd| marks.most_parts(simd, &guesses, &mut bounds));
                    for guess in space.ids().step_by(7) {
                        let parts = space.parts(&set, space.code(guess)).len();
                        let parts = parts + usize::from(set.contains(&guess));
                        let bound = usize::from(bounds[guess as usize]);
                        assert!(bound >= parts.min(255), "{} on {set:?}", space.code(guess));
                        tight += usize::from(bound == parts);
                    }
                }
            }
        }
        assert!(tight > 100, "{tight}");
    }
}
