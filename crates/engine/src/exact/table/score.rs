//! Scoring one code against a vector of others, under any rule.

use mastermind_core::{Board, Code, Scoring};

use crate::kernel::{Backend, Bytes, Job, MAX_LANES, Simd};

/// Codes are taken in blocks of the same size on every back end.
pub(super) const BLOCK: usize = MAX_LANES;

/// Five marks fit a byte, as digits in base 3.
const MARKS_IN_BYTE: usize = 5;

/// Codes in blocks. A block has the first peg of each of its codes, then the second, and so on.
#[derive(Default)]
pub(super) struct Blocks {
    pegs: usize,
    bytes: Vec<u8>,
}

impl Blocks {
    pub(super) fn new<'a>(board: Board, codes: impl ExactSizeIterator<Item = &'a Code>) -> Self {
        let pegs = board.pegs();
        let mut bytes = vec![0; codes.len().next_multiple_of(BLOCK) * pegs];
        for (index, code) in codes.enumerate() {
            for (peg, &color) in code.colors().iter().enumerate() {
                bytes[(index / BLOCK * pegs + peg) * BLOCK + index % BLOCK] = color;
            }
        }
        Self { pegs, bytes }
    }

    pub(super) fn len(&self) -> usize {
        self.bytes.len() / (self.pegs * BLOCK)
    }

    pub(super) fn all(&self) -> &[u8] {
        &self.bytes
    }

    pub(super) fn some(&self, blocks: std::ops::Range<usize>) -> &[u8] {
        &self.bytes[blocks.start * self.pegs * BLOCK..blocks.end * self.pegs * BLOCK]
    }
}

/// The one code, and the side that it is on.
#[derive(Clone, Copy)]
pub(super) enum Role {
    Secret(Code),
    Guess(Code),
}

/// A number for each answer of a rule. The win has the highest.
#[derive(Clone, Copy)]
pub(super) struct Numbering {
    pegs: usize,
    rule: Scoring,
    /// The bytes of a number.
    pub(super) bytes: usize,
    pub(super) win: u32,
}

impl Numbering {
    pub(super) fn new(board: Board, scoring: Scoring) -> Self {
        let (pegs, rule) = (board.pegs() as u32, scoring);
        let (bytes, win) = match rule {
            Scoring::Standard | Scoring::PerPeg => (1, pegs * (pegs + 3) / 2),
            Scoring::Black => (1, pegs),
            Scoring::Total => (1, pegs + 1),
            Scoring::Positional => {
                let bytes = [0; Board::MAX_PEGS][..board.pegs()].chunks(MARKS_IN_BYTE);
                let greens = bytes.clone().map(|marks| 3u32.pow(marks.len() as u32) - 1);
                (bytes.len(), greens.rev().fold(0, |win, byte| win << 8 | byte))
            }
        };
        Self { pegs: board.pegs(), rule, bytes, win }
    }

    /// No fewer than the answers that the rule can give.
    pub(super) fn answers(self) -> u32 {
        match self.rule {
            // All pegs cannot match with just one misplaced.
            Scoring::Standard => self.win,
            Scoring::PerPeg | Scoring::Black | Scoring::Total => self.win + 1,
            Scoring::Positional => 3u32.pow(self.pegs as u32),
        }
    }

    /// The bytes of the answers of one block: the first byte of each, then the second, and so on.
    pub(super) fn block_bytes(self) -> usize {
        self.bytes * BLOCK
    }

    /// Appends the answers between `one` and each code of some [`Blocks`].
    pub(super) fn score(self, backend: Backend, one: Role, blocks: &[u8], answers: &mut Vec<u8>) {
        let start = answers.len();
        answers.resize(start + blocks.len() / self.pegs * self.bytes, 0);
        backend.run(Score { numbering: self, one, blocks, answers: &mut answers[start..] });
    }

    /// The first `count` answers, as whole numbers.
    pub(super) fn read(self, answers: &[u8], count: usize, numbers: &mut Vec<u32>) {
        numbers.clear();
        for block in answers.chunks_exact(self.block_bytes()) {
            let start = numbers.len();
            numbers.resize(start + BLOCK, 0);
            for (place, bytes) in block.chunks_exact(BLOCK).enumerate() {
                let lanes = numbers[start..].iter_mut().zip(bytes);
                lanes.for_each(|(number, &byte)| *number |= u32::from(byte) << (8 * place));
            }
        }
        numbers.truncate(count);
    }
}

/// For each pair of a secret and a guess:
///
/// ```text
/// a peg is green if the two agree on it; strike it from both
/// for each other peg of the guess, from the left:
///     it is yellow if the secret has more of its color than the guess has to its left
///     (per peg: if the secret has its color at all)
/// the answer is a number made of the greens and yellows
/// ```
struct Score<'a> {
    numbering: Numbering,
    one: Role,
    blocks: &'a [u8],
    answers: &'a mut [u8],
}

impl Job for Score<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { numbering: numbering @ Numbering { pegs, rule, .. }, one, blocks, answers } =
            self;
        let (zero, unit) = (simd.splat(0), simd.splat(1));
        // What a struck peg becomes. Neither equals a color, a blank or the other.
        let (struck_secret, struck_guess) = (simd.splat(u8::MAX), simd.splat(u8::MAX - 1));
        let [mut secret, mut guess, mut green] = [[zero; Board::MAX_PEGS]; 3];
        let answers = answers.chunks_exact_mut(numbering.block_bytes());
        for (block, answers) in blocks.chunks_exact(pegs * BLOCK).zip(answers) {
            for lane in (0..BLOCK).step_by(S::LANES) {
                for peg in 0..pegs {
                    let many = simd.load(&block[peg * BLOCK + lane..]);
                    let (s, g) = match &one {
                        Role::Secret(code) => (simd.splat(code.colors()[peg]), many),
                        Role::Guess(code) => (many, simd.splat(code.colors()[peg])),
                    };
                    green[peg] = zero.increment(s.equals(g));
                    guess[peg] = Bytes::select(s.equals(g), struck_guess, g);
                    secret[peg] = match rule {
                        Scoring::PerPeg => s,
                        _ => Bytes::select(s.equals(g), struck_secret, s),
                    };
                }
                let (mut number, mut blacks, mut matches) = (zero, zero, zero);
                for peg in 0..pegs {
                    let (mut held, mut used) = (zero, zero);
                    for other in &secret[..pegs] {
                        held = held.increment(other.equals(guess[peg]));
                    }
                    for other in &guess[..if rule == Scoring::PerPeg { 0 } else { peg }] {
                        used = used.increment(other.equals(guess[peg]));
                    }
                    let hit = green[peg] + held.saturating_sub(used).min(unit);
                    (blacks, matches) = (blacks + green[peg], matches + hit);
                    number = match rule {
                        // In the end, 1 + 2 + … + matches, plus the blacks.
                        Scoring::Standard | Scoring::PerPeg => {
                            number + (matches & (zero - hit)) + green[peg]
                        }
                        Scoring::Black => blacks,
                        Scoring::Total => matches.increment(blacks.equals(simd.splat(pegs as u8))),
                        Scoring::Positional if peg % MARKS_IN_BYTE == 0 => hit + green[peg],
                        Scoring::Positional => number + number + number + hit + green[peg],
                    };
                    let byte = (peg / MARKS_IN_BYTE).min(numbering.bytes - 1);
                    number.store(&mut answers[byte * BLOCK + lane..]);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;
    use strum::VariantArray;

    use mastermind_core::Random;

    use super::*;

    #[test]
    fn numbers_and_plain_answers_match_one_to_one() {
        let mut random = Random::from_seed(1);
        for (pegs, &scoring) in
            (1..=16).flat_map(|pegs| Scoring::VARIANTS.iter().map(move |s| (pegs, s)))
        {
            let board = Board::new(pegs, 2 + random.below(4), true).unwrap();
            let secrets: Vec<_> = (0..70).map(|_| random.code(board)).collect();
            let mut guesses = secrets.clone();
            for guess in &mut guesses[35..] {
                let mut colors = guess.colors().to_vec();
                colors[random.below(pegs)] = Code::BLANK;
                *guess = board.any_guess(&colors).unwrap();
            }
            let (numbering, mut pairs) = (Numbering::new(board, scoring), BTreeSet::new());
            for (backend, index) in Backend::available().flat_map(|b| (0..70).map(move |i| (b, i)))
            {
                let (secret, guess) = (secrets[index], guesses[index]);
                for (one, many) in
                    [(Role::Secret(secret), &guesses), (Role::Guess(guess), &secrets)]
                {
                    let (mut bytes, mut numbers) = (Vec::new(), Vec::new());
                    numbering.score(
                        backend,
                        one,
                        Blocks::new(board, many.iter()).all(),
                        &mut bytes,
                    );
                    numbering.read(&bytes, many.len(), &mut numbers);
                    pairs.extend(numbers.into_iter().zip(many.iter().map(|&code| match one {
                        Role::Secret(_) => scoring.answer(secret, code),
                        Role::Guess(_) => scoring.answer(code, guess),
                    })));
                }
            }
            let (numbers, answers): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().copied().unzip();
            assert_eq!((numbers.len(), answers.len()), (pairs.len(), pairs.len()), "{scoring}");
            assert_eq!(pairs.last(), Some(&(numbering.win, scoring.win(pegs))));
            assert!(answers.len() <= numbering.answers() as usize);
        }
    }
}
