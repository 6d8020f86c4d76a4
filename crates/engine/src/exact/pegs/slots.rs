//! Every guess, laid out for scanning.

use mastermind_core::{Board, Code, Scoring, narrow};

use super::{nearness, unroll::with_width};
use crate::{
    exact::space::{Id, Space},
    kernel::MAX_LANES,
    multiset::sorted_colors,
};

/// The guesses, grouped by their multiset of colors.
///
/// A code is `width` colors, then `width` tokens. A token stands for "the second red", so two codes
/// have as many blacks and whites as they share tokens. Under per-peg scoring every red is "the
/// first red". Slots past the board's pegs are alike in all codes, so they always score black.
pub(super) struct Slots {
    pub(super) board: Board,
    /// A bit for each color that the symmetries exchange.
    pub(super) free_colors: u64,
    /// See [`Space::merges_colors`].
    pub(super) merges_colors: bool,
    /// The pegs, rounded up to a number that the loops are compiled for.
    pub(super) width: usize,
    /// The number of different tokens. The last fills the spare slots, if there are any.
    pub(super) tokens: usize,
    /// The number of answers that the rule can give.
    pub(super) answers: u32,
    /// See [`nearness`].
    pub(super) parts_by_answer: Vec<u32>,
    /// For each code, a bit for each of its colors.
    pub(super) used_colors: Vec<u64>,
    slots: Vec<u8>,
    /// The slots of every code, by column.
    pub(super) guesses: Planes,
    pub(super) multisets: MultisetIndex,
}

pub(super) struct MultisetIndex {
    /// The first code of each multiset, and then the number of codes.
    pub(super) starts: Vec<Id>,
    /// The `width` tokens; then, for each number of matches, how many answers have that number.
    pub(super) planes: Planes,
    /// For each color, a bit for each multiset that holds it.
    pub(super) holding: Vec<Vec<u64>>,
}

/// Rows of bytes stored by column, so that one vector holds the same slot of many rows.
#[derive(Default)]
pub(super) struct Planes {
    bytes: Vec<u8>,
    stride: usize,
}

impl Planes {
    pub(super) fn fill<'a>(&mut self, slots: usize, rows: impl ExactSizeIterator<Item = &'a [u8]>) {
        self.stride = (rows.len() + MAX_LANES).next_multiple_of(MAX_LANES);
        self.bytes.clear();
        self.bytes.resize(slots * self.stride, 0);
        for (lane, row) in rows.enumerate() {
            for (slot, &byte) in row.iter().enumerate() {
                self.bytes[slot * self.stride + lane] = byte;
            }
        }
    }

    fn of(slots: usize, rows: &[u8]) -> Self {
        let mut planes = Self::default();
        planes.fill(slots, rows.chunks_exact(slots));
        planes
    }

    /// One slot of the rows from `first` on.
    #[inline(always)]
    pub(super) fn lanes(&self, slot: usize, first: usize) -> &[u8] {
        &self.bytes[slot * self.stride + first..]
    }
}

impl Slots {
    pub(super) fn new(space: &Space) -> Self {
        let Space { board, scoring, ref codes, .. } = *space;
        let (pegs, colors) = (board.pegs(), board.colors());
        let width = with_width!(pegs, W => W);
        let standard = scoring == Scoring::Standard;
        let ranks = if standard && board.repeats() { pegs } else { 1 };

        let (mut slots, mut starts, mut rows) = (Vec::new(), Vec::new(), Vec::new());
        let mut holding = vec![Vec::new(); colors];
        for (index, group) in
            codes.chunk_by(|a, b| sorted_colors(a) == sorted_colors(b)).enumerate()
        {
            let mut tokens = vec![narrow(colors * ranks); width];
            let mut seen = [0; Board::MAX_COLORS];
            for (token, &color) in tokens.iter_mut().zip(&sorted_colors(&group[0])[..pegs]) {
                let color = usize::from(color);
                *token = narrow(seen[color] % ranks * colors + color);
                seen[color] += 1;
            }
            // Sorting puts the high tokens, which take longer to look up, in the last slots.
            tokens[..pegs].sort_unstable();
            for (bits, count) in holding.iter_mut().zip(seen) {
                bits.resize(index / 64 + 1, 0);
                bits[index / 64] |= u64::from(count > 0) << (index % 64);
            }
            starts.push(narrow(slots.len() / (2 * width)));
            for code in group {
                slots.extend(code.colors());
                slots.resize(slots.len() + width - pegs, 0);
                slots.extend(&tokens);
            }
            let commonest = seen.into_iter().max().unwrap_or(0);
            rows.extend(tokens);
            rows.resize(rows.len() + width - pegs, 0);
            rows.extend((0..=pegs).map(|matches| answers_with(matches, pegs, commonest, standard)));
        }
        starts.push(narrow(codes.len()));

        let color_bits =
            |code: &Code| code.colors().iter().fold(0, |bits, color| bits | 1 << color);
        Self {
            board,
            free_colors: space.symmetries.colors,
            merges_colors: space.merges_colors,
            width,
            tokens: colors * ranks + usize::from(width > pegs),
            answers: narrow((pegs + 1) * (pegs + 2) / 2 - usize::from(standard)),
            parts_by_answer: nearness::most_parts(pegs, standard),
            guesses: Planes::of(2 * width, &slots),
            used_colors: codes.iter().map(color_bits).collect(),
            slots,
            multisets: MultisetIndex { starts, planes: Planes::of(2 * width + 1, &rows), holding },
        }
    }

    /// The colors, then the tokens.
    #[inline(always)]
    pub(super) fn of(&self, id: Id) -> &[u8] {
        &self.slots[id as usize * 2 * self.width..][..2 * self.width]
    }
}

/// An upper bound on the different answers with so many `matches` that one guess can get.
///
/// Under the standard rule, a white involves two pegs of the guess that differ in color: the one
/// that is white, and the one at the place where the secret has its color. At least one of the two
/// is not of the `commonest` color, and a peg plays each role at most once. So there are at most
/// twice as many whites as such pegs. Also, if all pegs match, there cannot be just one white.
fn answers_with(matches: usize, pegs: usize, commonest: usize, standard: bool) -> u8 {
    let most_whites = if standard { matches.min(2 * (pegs - commonest)) } else { matches };
    narrow(most_whites + 1 - usize::from(standard && matches == pegs && most_whites > 0))
}
