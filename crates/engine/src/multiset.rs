//! The colors of a code without their order.

use mastermind_core::{Board, Code};

/// How often each color occurs.
pub(crate) type Multiset = [u8; Board::MAX_COLORS];

/// The multiset of a row of pegs. Blanks do not count.
pub(crate) fn multiset(colors: &[u8]) -> Multiset {
    let mut multiset = [0; Board::MAX_COLORS];
    let colors = colors.iter().filter(|&&color| color != Code::BLANK);
    colors.for_each(|&color| multiset[usize::from(color)] += 1);
    multiset
}

/// The colors in ascending order, padded. Unlike a [`Multiset`], it serves any number of colors.
pub(crate) fn sorted_colors(code: &Code) -> [u8; Board::MAX_PEGS] {
    let mut sorted = [0; Board::MAX_PEGS];
    sorted[..code.colors().len()].copy_from_slice(code.colors());
    sorted[..code.colors().len()].sort_unstable();
    sorted
}
