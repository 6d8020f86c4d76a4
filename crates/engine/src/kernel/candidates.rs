//! A set of codes as bit planes, with a bit for each code.
//!
//! A code has two features for each peg: "this peg has that color", and "that color comes at least
//! so many times". The blacks of an answer are the shared features of the first kind, and its
//! matches (black and white together) those of the second. So a guess is scored against a whole
//! vector of codes by adding up the planes of its own features.

use std::{mem, ops::Range};

use mastermind_core::{Answer, Board, Code, Scoring, narrow};
use wide::bytemuck::cast_slice;

use super::{
    Backend, Bits, Bytes, Digits, Histogram, MAX_LANES, Simd, by_pegs, dispatch, histogram::slot,
    ones,
};

/// Up to so many words, scoring word by word beats setting up vectors.
const FEW_WORDS: usize = 3;
/// A byte can count the set bits of so many bytes.
const RUN: usize = 31;

/// Codes laid out for scoring a guess against all of them at once.
///
/// ```
/// use mastermind_core::{Answer, Board, Notation, Scoring};
/// use mastermind_engine::kernel::Candidates;
///
/// let board = Board::CLASSIC;
/// let candidates = Candidates::new(board, Scoring::Standard, board.codes().collect());
/// let histogram = candidates.histogram(Notation::new(board).parse_code("1122")?);
/// assert_eq!(histogram.count(Answer::new(1, 0)), 256);
/// # Ok::<(), mastermind_core::CodeError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Candidates {
    pub(crate) board: Board,
    pub(crate) scoring: Scoring,
    pub(crate) backend: Backend,
    pub(crate) codes: Vec<Code>,
    /// Words in a plane.
    stride: usize,
    /// An empty plane, then one for each [`place`] feature and each [`occurrence`] feature.
    planes: Vec<u64>,
}

fn place(board: Board, color: u8, peg: usize) -> usize {
    1 + 2 * usize::from(color) * board.pegs() + peg
}

fn occurrence(board: Board, color: u8, earlier: usize) -> usize {
    place(board, color, earlier) + board.pegs()
}

/// Where the planes of a guess's features start. Blanks, and pegs past the board's, have the
/// empty plane.
struct Features<const N: usize> {
    places: [usize; N],
    occurrences: [usize; N],
}

impl Candidates {
    /// Any list of codes of `board`: it may be a sample, and hold a code twice.
    ///
    /// # Panics
    /// If a code was made for a board of other pegs or more colors. So do the methods for a guess.
    pub fn new(board: Board, scoring: Scoring, codes: Vec<Code>) -> Self {
        Self::on(Backend::chosen(), board, scoring, codes)
    }

    pub(crate) fn on(backend: Backend, board: Board, scoring: Scoring, codes: Vec<Code>) -> Self {
        let words = codes.len().div_ceil(64);
        // An odd number of vectors keeps the planes from contending for one set of the cache.
        let vector = MAX_LANES / 8;
        let stride = if words <= FEW_WORDS { words } else { (words.div_ceil(vector) | 1) * vector };
        let mut planes = vec![0; place(board, narrow(board.colors()), 0) * stride];
        for (index, code) in codes.iter().enumerate() {
            assert_eq!(code.colors().len(), board.pegs(), "a code is for another board");
            for (peg, &color) in code.colors().iter().enumerate() {
                planes[place(board, color, peg) * stride + index / 64] |= 1 << (index % 64);
            }
        }
        by_pegs!(board.pegs(), N => count_occurrences::<N>(board, scoring, stride, &mut planes));
        Self { board, scoring, backend, codes, stride, planes }
    }

    pub(crate) fn len(&self) -> usize {
        self.codes.len()
    }

    /// A bit for each color that no code has.
    pub(crate) fn absent_colors(&self) -> u64 {
        let is_absent = |&color: &u8| {
            let plane = occurrence(self.board, color, 0) * self.stride;
            self.planes[plane..plane + self.stride].iter().all(|&word| word == 0)
        };
        (0..narrow(self.board.colors())).filter(is_absent).map(|color| 1 << color).sum()
    }

    /// The answers that `guess` gets, as [`Scoring::answer`] counts them, with each code as the
    /// secret. It may repeat a color and hold blanks.
    pub fn histogram(&self, guess: Code) -> Histogram {
        let mut histogram = Histogram::new(self.board);
        self.recount(guess, &mut histogram);
        histogram
    }

    /// The same, into a histogram that is there already.
    pub(crate) fn recount(&self, guess: Code, histogram: &mut Histogram) {
        dispatch!(self.backend, |simd| {
            by_pegs!(self.board.pegs(), N => {
                self.count::<_, N, { slot(N + 1, 0) }>(simd, guess, histogram)
            })
        });
        if !self.scoring.tells_pairs() {
            histogram.merge(self.scoring);
        }
    }

    #[inline(always)]
    fn count<S: Simd, const N: usize, const SLOTS: usize>(
        &self,
        simd: S,
        guess: Code,
        histogram: &mut Histogram,
    ) {
        let Features { places, occurrences } = self.features::<N>(guess);
        // Up to 8 pegs the loops unroll in full; beyond, they stop at the board's pegs.
        let pegs = if N <= 8 { N } else { self.board.pegs() };
        let (words, step) = (self.words(), S::LANES / 8);
        let mut sizes = [0; SLOTS];
        if words <= FEW_WORDS {
            for word in 0..words {
                let (black, matches) = (self.sum(&places, word), self.sum(&occurrences, word));
                each_answer(pegs, black, matches, |slot, bits| sizes[slot] += bits.count_ones());
            }
        } else {
            for start in (0..words).step_by(RUN * step) {
                let mut counts = [simd.splat(0); SLOTS];
                for word in (start..words.min(start + RUN * step)).step_by(step) {
                    let black = self.sum_vectors(simd, &places, word);
                    let matches = self.sum_vectors(simd, &occurrences, word);
                    each_answer(
                        pegs,
                        black,
                        matches,
                        #[inline(always)]
                        |slot, bits| counts[slot] = counts[slot] + simd.count_ones(bits),
                    );
                }
                for slot in 1..slot(pegs + 1, 0) {
                    sizes[slot] += counts[slot].sum();
                }
            }
        }
        // The codes with no match are counted by subtraction, as the padding would look like them
        // too.
        sizes[0] = narrow::<u32, _>(self.len()) - sizes.iter().sum::<u32>();
        histogram.sizes[..SLOTS].copy_from_slice(&sizes);
    }

    /// Splits the codes by their black and white pegs, as [`Scoring::split`] does, onto two stacks:
    /// the parts are ranges of `codes`. The rule must tell both.
    pub(crate) fn split_onto(
        &self,
        guess: Code,
        codes: &mut Vec<Code>,
        parts: &mut Vec<(Answer, Range<usize>)>,
    ) {
        let pegs = self.board.pegs();
        let mut histogram = self.histogram(guess);
        // Each size in the histogram is replaced by the index at which the part's next code goes.
        let (mut part, mut end) = (parts.len(), codes.len());
        parts.resize(part + slot(pegs + 1, 0), (Answer::new(0, 0), 0..0));
        for black in 0..pegs + 1 {
            for white in 0..pegs + 1 - black {
                let size =
                    mem::replace(&mut histogram.sizes[slot(black + white, black)], narrow(end))
                        as usize;
                parts[part] = (Answer::new(narrow(black), narrow(white)), end..end + size);
                (part, end) = (part + usize::from(size > 0), end + size);
            }
        }
        parts.truncate(part);
        codes.resize(end, guess);
        by_pegs!(pegs, N => {
            let features = self.features::<N>(guess);
            for (word, chunk) in self.codes.chunks(64).enumerate() {
                let (black, matches) = (self.sum(&features.places, word), self.sum(&features.occurrences, word));
                for (bit, &code) in chunk.iter().enumerate() {
                    let next = &mut histogram.sizes[slot(matches.at(bit), black.at(bit))];
                    codes[*next as usize] = code;
                    *next += 1;
                }
            }
        });
    }

    /// The [sizes](Histogram::sizes) of the parts that `guess` makes, and their members: for each
    /// 64 codes, a word for each part. Returns how far apart the words of one part are.
    pub(crate) fn members(&self, guess: Code, sizes: &mut Vec<u32>, words: &mut Vec<u64>) -> usize {
        dispatch!(self.backend, |_simd| {
            by_pegs!(self.board.pegs(), N => {
                self.fill_members::<N, { slot(N + 1, 0) }>(guess, sizes, words)
            }, 4, 5, 6, 7, 8, 16)
        })
    }

    #[inline(always)]
    fn fill_members<const N: usize, const SLOTS: usize>(
        &self,
        guess: Code,
        sizes: &mut Vec<u32>,
        words: &mut Vec<u64>,
    ) -> usize {
        let Features { places, occurrences } = self.features::<N>(guess);
        let mut counts = [0; SLOTS];
        words.resize(self.words() * SLOTS, 0);
        for (word, members) in words.as_chunks_mut::<SLOTS>().0.iter_mut().enumerate() {
            let (black, matches) = (self.sum(&places, word), self.sum(&occurrences, word));
            let all = u64::MAX >> (64 * word + 64).saturating_sub(self.len());
            members[0] = all & matches.equal(0);
            each_answer(N, black, matches, |slot, bits| members[slot] = bits);
            for (count, members) in counts.iter_mut().zip(members) {
                *count += members.count_ones();
            }
        }
        counts[..slot(self.board.pegs() + 1, 0)].clone_into(sizes);
        SLOTS
    }

    /// Lists in `indices` the codes that have so many `matches`, not 0, with `guess`.
    #[inline(always)]
    pub(crate) fn matching<const N: usize>(
        &self,
        guess: Code,
        matches: usize,
        indices: &mut Vec<u32>,
    ) {
        let features = self.features::<N>(guess);
        indices.clear();
        for word in 0..self.words() {
            for bit in ones(self.sum(&features.occurrences, word).equal(matches)) {
                indices.push(narrow(word * 64 + bit));
            }
        }
    }

    fn words(&self) -> usize {
        self.len().div_ceil(64)
    }

    #[inline(always)]
    fn features<const N: usize>(&self, guess: Code) -> Features<N> {
        assert_eq!(guess.colors().len(), self.board.pegs(), "the guess is for another board");
        let mut features = Features { places: [0; N], occurrences: [0; N] };
        for (peg, &color) in guess.colors().iter().enumerate().take(N) {
            if color == Code::BLANK {
                continue;
            }
            let earlier = guess.colors()[..peg].iter().filter(|&&other| other == color).count();
            features.places[peg] = place(self.board, color, peg) * self.stride;
            features.occurrences[peg] = occurrence(self.board, color, earlier) * self.stride;
        }
        features
    }

    #[inline(always)]
    fn sum<const N: usize>(&self, planes: &[usize; N], word: usize) -> Digits<u64, N> {
        let mut rows = [0; N];
        for peg in 0..N {
            rows[peg] = self.planes[planes[peg] + word];
        }
        Digits::sum(rows)
    }

    #[inline(always)]
    fn sum_vectors<S: Simd, const N: usize>(
        &self,
        simd: S,
        planes: &[usize; N],
        word: usize,
    ) -> Digits<S::Bytes, N> {
        let mut rows = [simd.splat(0); N];
        for peg in 0..N {
            rows[peg] = simd.load(cast_slice(&self.planes[planes[peg] + word..]));
        }
        Digits::sum(rows)
    }
}

/// Derives the planes of the occurrence features from those of the place features.
fn count_occurrences<const N: usize>(
    board: Board,
    scoring: Scoring,
    stride: usize,
    planes: &mut [u64],
) {
    for color in 0..narrow(board.colors()) {
        for word in 0..stride {
            let mut more_than = [0; N];
            for peg in 0..N.min(board.pegs()) {
                let here = planes[place(board, color, peg) * stride + word];
                for earlier in (1..N).rev() {
                    more_than[earlier] |= more_than[earlier - 1] & here;
                }
                more_than[0] |= here;
            }
            if scoring == Scoring::PerPeg {
                // A color that is there at all matches any number of the guess's pegs.
                more_than = [more_than[0]; N];
            }
            for (earlier, &bits) in more_than.iter().enumerate().take(board.pegs()) {
                planes[occurrence(board, color, earlier) * stride + word] = bits;
            }
        }
    }
}

/// Calls `visit` with the slot and the bits of each answer that has a match.
#[inline(always)]
fn each_answer<B: Bits, const N: usize>(
    pegs: usize,
    black: Digits<B, N>,
    matches: Digits<B, N>,
    mut visit: impl FnMut(usize, B),
) {
    let mut blacks = [black.equal(0); Board::MAX_PEGS + 1];
    for (count, bits) in blacks.iter_mut().enumerate().take(N + 1) {
        *bits = black.equal(count);
    }
    for total in 1..pegs + 1 {
        let group = matches.equal(total);
        for (count, &bits) in blacks.iter().enumerate().take(N + 1) {
            if count <= total {
                visit(slot(total, count), group & bits);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;
    use strum::VariantArray;

    use mastermind_core::Random;
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn every_back_end_scores_as_the_plain_function_does(
            pegs in 1..=Board::MAX_PEGS,
            colors in prop_oneof![2..=6usize, 2..=Board::MAX_LETTERS],
            repeats: bool,
            size in prop_oneof![10 => 0..300usize, 4 => 300..2000usize, 1 => 16_000..20_000usize],
            seed: u64,
        ) {
            let board = Board::of_list(pegs, colors, repeats || colors < pegs).unwrap();
            let mut random = Random::from_seed(seed);
            // A few codes, each repeated many times, drive the byte counters to their limit.
            let pool: Vec<_> = (0..1 + random.below(size + 1) * random.below(2)).map(|_| random.code(board)).collect();
            let codes: Vec<_> = (0..size).map(|_| pool[random.below(pool.len())]).collect();
            for guess in [pool[0], random.code(board.with_repeats())] {
                for &scoring in Scoring::VARIANTS {
                    let mut plain = BTreeMap::<_, Vec<_>>::new();
                    for &code in &codes {
                        let (black, white) = scoring.answer(code, guess).counts();
                        plain.entry(Answer::new(black, white)).or_default().push(code);
                    }
                    let plain = Vec::from_iter(plain);
                    for backend in Backend::available() {
                        let candidates = Candidates::on(backend, board, scoring, codes.clone());
                        let histogram = candidates.histogram(guess);
                        for (answer, part) in &plain {
                            prop_assert_eq!(histogram.count(*answer) as usize, part.len());
                        }
                        prop_assert_eq!(histogram.sizes().iter().sum::<u32>() as usize, size);
                        if !scoring.tells_pairs() {
                            continue;
                        }
                        let (mut stack, mut parts) = (Vec::new(), Vec::new());
                        candidates.split_onto(guess, &mut stack, &mut parts);
                        let parts = parts.into_iter().map(|(answer, part)| (answer, stack[part].to_vec()));
                        prop_assert!(parts.eq(plain.iter().cloned()));
                    }
                }
            }
        }
    }
}
