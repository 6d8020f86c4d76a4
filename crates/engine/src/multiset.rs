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
