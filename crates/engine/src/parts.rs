//! The sizes of the parts into which each of many guesses splits one set of codes, under any rule.

use std::mem;

use mastermind_core::{Board, Code, Scoring};

use crate::{kernel::Candidates, scoring::follows_from_counts};

/// Up to so many pegs, a table with a count for each key of [`Columns`] fits the processor's cache.
const MAX_TABLE_PEGS: usize = 7;

/// A set of codes, which may be a sample and hold a code twice.
pub(crate) struct Parts {
    layout: Layout,
    sizes: Vec<u32>,
}

enum Layout {
    Planes(Candidates),
    Columns(Columns),
}

impl Parts {
    pub(crate) fn new(board: Board, scoring: Scoring, codes: &[Code]) -> Self {
        let layout = if follows_from_counts(scoring) {
            Layout::Planes(Candidates::new(board, scoring, codes.to_vec()))
        } else {
            Layout::Columns(Columns::new(board, codes))
        };
        Self { layout, sizes: Vec::new() }
    }

    /// The sizes of the parts that do not win, in no order and with zeros among them, and the size
    /// of the one that does. The guess may repeat a color and hold blanks.
    pub(crate) fn of(&mut self, guess: Code) -> (&[u32], u32) {
        self.sizes.clear();
        match &mut self.layout {
            Layout::Planes(planes) => self.sizes.extend(planes.histogram(guess).sizes()),
            Layout::Columns(columns) => columns.count(guess, &mut self.sizes),
        }
        let (wins, others) = self.sizes.split_last().expect("the winning part comes last");
        (others, *wins)
    }
}

/// Codes by column, for the positional rule.
///
/// A code's marks follow from which pegs are green, and from how many of the guess's pegs of each
/// color it matches, and those follow from the marks. So this key splits the codes as the marks do:
///
/// ```text
/// for each peg of the guess:
///     bit 2 * peg     = the code has the peg's color there
///     bit 2 * peg + 1 = the code has that color more often than the guess's earlier pegs do
/// ```
struct Columns {
    /// By peg, each code's color.
    colors: Vec<Vec<u8>>,
    /// By color, each code's count.
    counts: Vec<Vec<u8>>,
    keys: Vec<u32>,
    /// By key, all zero between two guesses. Without it the keys are sorted.
    table: Option<Vec<u32>>,
}

impl Columns {
    fn new(board: Board, codes: &[Code]) -> Self {
        let mut colors = vec![vec![0; codes.len()]; board.pegs()];
        let mut counts = vec![vec![0; codes.len()]; board.colors()];
        for (index, code) in codes.iter().enumerate() {
            for (column, &color) in colors.iter_mut().zip(code.colors()) {
                column[index] = color;
                counts[usize::from(color)][index] += 1;
            }
        }
        let table = (board.pegs() <= MAX_TABLE_PEGS).then(|| vec![0; 1 << (2 * board.pegs())]);
        Self { colors, counts, keys: vec![0; codes.len()], table }
    }

    /// Appends the size of each part, with the winning one last even if it is empty.
    fn count(&mut self, guess: Code, sizes: &mut Vec<u32>) {
        let guess = guess.colors();
        self.keys.fill(0);
        for (peg, &color) in guess.iter().enumerate().filter(|&(_, &color)| color != Code::BLANK) {
            let earlier = guess[..peg].iter().filter(|&&other| other == color).count() as u8;
            let (place, occurrence) = (1 << (2 * peg), 2 << (2 * peg));
            let column = self.colors[peg].iter().zip(&self.counts[usize::from(color)]);
            for (key, (&found, &count)) in self.keys.iter_mut().zip(column) {
                *key |= if found == color { place } else { 0 };
                *key |= if count > earlier { occurrence } else { 0 };
            }
        }
        let win = u32::MAX >> (32 - 2 * guess.len());
        let wins = if let Some(table) = &mut self.table {
            self.keys.iter().for_each(|&key| table[key as usize] += 1);
            let wins = mem::take(&mut table[win as usize]);
            if table.len() < self.keys.len() {
                sizes.extend(table.iter_mut().map(mem::take));
            } else {
                sizes.extend(self.keys.iter().map(|&key| mem::take(&mut table[key as usize])));
            }
            wins
        } else {
            self.keys.sort_unstable();
            let (others, wins) = self.keys.split_at(self.keys.partition_point(|&key| key < win));
            sizes.extend(others.chunk_by(u32::eq).map(|part| part.len() as u32));
            wins.len() as u32
        };
        sizes.push(wins);
    }
}

#[cfg(test)]
mod tests {
    use mastermind_core::Random;
    use strum::VariantArray;

    use super::*;

    #[test]
    fn the_parts_are_those_of_the_plain_scoring_function() {
        let mut random = Random::from_seed(1);
        for name in ["1x3", "3x3", "5x26", "7x3", "8x2", "16x2", "16x36"] {
            let board: Board = name.parse().unwrap();
            for (&scoring, size) in Scoring::VARIANTS.iter().flat_map(|s| [(s, 5), (s, 700)]) {
                let codes: Vec<_> = (0..size).map(|_| random.code(board)).collect();
                let mut parts = Parts::new(board, scoring, &codes);
                for round in 0..20 {
                    let mut row = [codes[0], random.code(board)][round % 2].colors().to_vec();
                    (0..round % 3).for_each(|_| row[random.below(board.pegs())] = Code::BLANK);
                    let guess = board.any_guess(&row).unwrap();

                    let mut plain = scoring.split(guess, codes.iter().copied());
                    let wins =
                        plain.remove(&scoring.win(board.pegs())).map_or(0, |part| part.len());
                    let mut plain: Vec<_> = plain.values().map(|part| part.len() as u32).collect();
                    let (sizes, found_wins) = parts.of(guess);
                    let mut sizes: Vec<_> =
                        sizes.iter().copied().filter(|&size| size > 0).collect();
                    plain.sort_unstable();
                    sizes.sort_unstable();
                    assert_eq!(
                        (sizes, found_wins),
                        (plain, wins as u32),
                        "{board} {scoring} {guess}"
                    );
                }
            }
        }
    }
}
