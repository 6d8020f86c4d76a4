//! How a guess splits a set of codes, kept up to date as the guess changes by a peg or two.

use mastermind_core::{Board, Code, Position, Scoring, narrow};

use crate::multiset::{Multiset, multiset};

/// A power of two above every key.
const KEYS: usize = 512;

/// In a larger set than this, enough turns are still to come to reveal the multiset.
const ENDGAME: usize = 100;

/// A small change of the guess.
#[derive(Clone, Copy, Debug)]
pub(super) enum Step {
    Recolor { peg: usize, color: u8 },
    Swap(usize, usize),
}

/// Holds codes by column. An answer's key is `black * (pegs + 1) + total`.
pub(super) struct Splitter {
    pegs: usize,
    per_peg: bool,
    /// With few colors, the totals reveal the multiset long before the black pegs reveal the order.
    /// So what a guess's total tells counts for only a quarter in its price.
    discounts_totals: bool,
    /// By peg, each code's color.
    colors: Vec<Vec<i16>>,
    /// By color, each code's count.
    counts: Vec<Vec<i16>>,
    /// The multiset of the current guess.
    multiset: Multiset,
    /// Each code's answer to the guess, and to the guess after the step last tried.
    keys: Vec<i16>,
    tried: Vec<i16>,
    /// Two histograms used in turn, so that equal keys in a row need not wait for each other.
    sizes: Box<[[u32; 2]; KEYS]>,
}

/// A guess's parts, priced.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Price {
    /// The sum over every part but the winning one.
    pub(super) cost: u64,
    /// The size of the winning part.
    pub(super) wins: usize,
}

impl Splitter {
    pub(super) fn new(position: &Position, codes: &[Code]) -> Self {
        let board = position.board();
        let mut colors = vec![vec![0; codes.len()]; board.pegs()];
        let mut counts = vec![vec![0; codes.len()]; board.colors()];
        for (index, code) in codes.iter().enumerate() {
            for (column, &color) in colors.iter_mut().zip(code.colors()) {
                column[index] = color.into();
                counts[usize::from(color)][index] += 1;
            }
        }
        Self {
            pegs: board.pegs(),
            per_peg: position.scoring() == Scoring::PerPeg,
            discounts_totals: 2 * board.colors() < board.pegs() && codes.len() > ENDGAME,
            colors,
            counts,
            multiset: multiset(&[]),
            keys: vec![0; codes.len()],
            tried: vec![0; codes.len()],
            sizes: Box::new([[0; 2]; KEYS]),
        }
    }

    /// Makes `guess` the current one. `prices` holds the cost of a part of each size.
    pub(super) fn start(&mut self, guess: Code, prices: &[u64]) -> Price {
        self.multiset = multiset(&[]);
        self.tried.fill(0);
        let black = narrow::<i16, _>(self.pegs) + 1;
        for (colors, &color) in self.colors.iter().zip(guess.colors()) {
            let (before, counts) = (self.absorbed(color), &self.counts[usize::from(color)]);
            for ((key, &found), &count) in self.tried.iter_mut().zip(colors).zip(counts) {
                let added = if found == i16::from(color) { black } else { 0 };
                *key = key.wrapping_add(added).wrapping_add((count > before).into());
            }
            self.multiset[usize::from(color)] += 1;
        }
        self.keys.copy_from_slice(&self.tried);
        self.price(prices)
    }

    /// The price of the current `guess` after `step`, which must change it and is not taken yet.
    pub(super) fn try_step(&mut self, guess: &[u8], step: Step, prices: &[u64]) -> Price {
        let black = narrow::<i16, _>(self.pegs) + 1;
        // Wrapping arithmetic lets these loops become vector code in every profile.
        let change = |found: i16, old: u8, new: u8| {
            i16::from(found == i16::from(new)).wrapping_sub((found == i16::from(old)).into())
        };
        match step {
            Step::Recolor { peg, color: new } => {
                let old = guess[peg];
                let (joined, left) = (self.absorbed(new), (self.absorbed(old) - 1).max(0));
                let counts =
                    self.counts[usize::from(new)].iter().zip(&self.counts[usize::from(old)]);
                let keys = self.tried.iter_mut().zip(&self.keys).zip(&self.colors[peg]);
                for (((tried, key), &found), (&of_new, &of_old)) in keys.zip(counts) {
                    let total = i16::from(of_new > joined).wrapping_sub((of_old > left).into());
                    let blacks = change(found, old, new).wrapping_mul(black);
                    *tried = key.wrapping_add(blacks).wrapping_add(total);
                }
            }
            Step::Swap(first, second) => {
                let (a, b) = (guess[first], guess[second]);
                let colors = self.colors[first].iter().zip(&self.colors[second]);
                for ((tried, key), (&x, &y)) in self.tried.iter_mut().zip(&self.keys).zip(colors) {
                    let blacks = change(x, a, b).wrapping_add(change(y, b, a));
                    *tried = key.wrapping_add(blacks.wrapping_mul(black));
                }
            }
        }
        self.price(prices)
    }

    /// Takes the step that was tried last, which led to `guess`.
    pub(super) fn take(&mut self, guess: &[u8]) {
        std::mem::swap(&mut self.keys, &mut self.tried);
        self.multiset = multiset(guess);
    }

    /// How many of a secret's pegs of `color` the guess uses up already.
    fn absorbed(&self, color: u8) -> i16 {
        if self.per_peg { 0 } else { self.multiset[usize::from(color)].into() }
    }

    fn price(&mut self, prices: &[u64]) -> Price {
        let win = self.pegs * (self.pegs + 2);
        let slot = |key: i16| key as usize % KEYS;
        let (pairs, odd) = self.tried.as_chunks::<2>();
        for &[first, second] in pairs {
            self.sizes[slot(first)][0] = self.sizes[slot(first)][0].wrapping_add(1);
            self.sizes[slot(second)][1] = self.sizes[slot(second)][1].wrapping_add(1);
        }
        odd.iter().for_each(|&key| self.sizes[slot(key)][0] += 1);

        let mut take = |key: usize| {
            let [first, second] = std::mem::take(&mut self.sizes[key]);
            first.wrapping_add(second) as usize
        };
        let wins = take(win);
        if self.tried.len() < win.min(ENDGAME) {
            let cost = self.tried.iter().map(|&key| prices[take(slot(key))]).sum();
            return Price { cost, wins };
        }
        let (mut cost, mut totals) = (0, [0; Board::MAX_PEGS + 1]);
        totals[self.pegs] = wins;
        for black in 0..self.pegs {
            for (total, sum) in totals[..=self.pegs].iter_mut().enumerate().skip(black) {
                let size = take(black * (self.pegs + 1) + total);
                cost += prices[size];
                *sum += size;
            }
        }
        if self.discounts_totals {
            let after: u64 = totals.iter().map(|&size| prices[size]).sum();
            cost += prices[self.tried.len()].saturating_sub(after) * 3 / 4;
        }
        Price { cost, wins }
    }
}

impl Step {
    /// What the step makes of `guess`.
    pub(super) fn after(self, guess: &[u8], board: Board) -> Code {
        let mut row = [0; Board::MAX_PEGS];
        row[..guess.len()].copy_from_slice(guess);
        self.apply(&mut row);
        board.any_guess(&row[..guess.len()]).expect("a step keeps to the board")
    }

    pub(super) fn apply(self, guess: &mut [u8]) {
        match self {
            Self::Recolor { peg, color } => guess[peg] = color,
            Self::Swap(first, second) => guess.swap(first, second),
        }
    }
}

#[cfg(test)]
mod tests {
    use strum::VariantArray;

    use mastermind_core::Random;

    use super::*;

    #[test]
    fn every_step_splits_as_the_plain_scoring_function_does() {
        let mut random = Random::from_seed(1);
        for (board, size) in [("1x3", 3), ("4x6", 9), ("5x3", 301), ("16x2", 99), ("16x36", 200)] {
            for &scoring in Scoring::VARIANTS.iter().filter(|scoring| scoring.tells_pairs()) {
                let board: Board = board.parse().unwrap();
                let codes: Vec<_> = (0..size).map(|_| random.code(board)).collect();
                let prices: Vec<_> = (0..=size).map(|part| part * part * part).collect();
                let plain = |colors: &[u8]| {
                    let mut parts = scoring.split(board.code(colors).unwrap(), codes.clone());
                    let wins = parts.remove(&scoring.win(board.pegs())).unwrap_or_default().len();
                    Price { cost: parts.values().map(|part| prices[part.len()]).sum(), wins }
                };
                let mut splitter =
                    Splitter::new(&Position::new(board).with_scoring(scoring), &codes);
                assert_eq!(splitter.start(codes[0], &prices), plain(codes[0].colors()));
                let mut guess = codes[0].colors().to_vec();
                for round in 0..200 {
                    let [peg, other] = [0; 2].map(|_| random.below(board.pegs()));
                    let color = narrow(random.below(board.colors()));
                    let step = [Step::Swap(peg, other), Step::Recolor { peg, color }][round % 2];
                    let before = guess.clone();
                    step.apply(&mut guess);
                    if guess != before {
                        assert_eq!(splitter.try_step(&before, step, &prices), plain(&guess));
                        splitter.take(&guess);
                    }
                }
            }
        }
    }
}
