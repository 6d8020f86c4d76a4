//! What the fast paths need to know of a scoring rule. Each match is exhaustive, so that a new rule
//! does not compile until it is given a place.

use mastermind_core::Scoring;

/// Whether a peg of the secret matches every peg of its color in the guess, and not just one.
pub(crate) fn is_per_peg(scoring: Scoring) -> bool {
    use Scoring::{Black, PerPeg, Positional, Standard, Total};
    match scoring {
        PerPeg => true,
        Standard | Black | Total | Positional => false,
    }
}

/// Whether the black and white pegs of a guess decide its answer.
pub(crate) fn follows_from_counts(scoring: Scoring) -> bool {
    use Scoring::{Black, PerPeg, Positional, Standard, Total};
    match scoring {
        Standard | PerPeg | Black | Total => true,
        Positional => false,
    }
}

/// Whether no guess but their own tells apart two codes that have the same colors.
pub(crate) fn hides_order(scoring: Scoring) -> bool {
    use Scoring::{Black, PerPeg, Positional, Standard, Total};
    match scoring {
        Total => true,
        Standard | PerPeg | Black | Positional => false,
    }
}

/// The counts that a guess is told, if it has these black and white pegs out of so many.
pub(crate) fn told(scoring: Scoring, (black, white): (u8, u8), pegs: usize) -> (u8, u8) {
    use Scoring::{Black, PerPeg, Positional, Standard, Total};
    match scoring {
        Black => (black, 0),
        Total if usize::from(black) < pegs => (0, black + white),
        Standard | PerPeg | Total | Positional => (black, white),
    }
}
