//! How many parts a guess can make of candidates that gave one answer to an earlier guess.
//!
//! A candidate that gave b blacks to a code differs from it on `pegs - b` pegs. So the blacks that
//! it gives to any guess are within `pegs - b` of those that the code would give. Under the standard
//! rule the same holds for matches, black and white together: the two multisets of colors differ by
//! `pegs - matches` exchanges, and each changes the matches of a guess by one at most.
//!
//! So the answers of such candidates lie in a window, and they make no more parts than the fullest
//! window of that size has answers. On five pegs, those with four matches make at most 14 of 20.

use mastermind_core::narrow;

/// For each answer, in the order of a `Partition`, the most parts that any guess makes of the
/// candidates that gave it.
pub(super) fn most_parts(pegs: usize, standard: bool) -> Vec<u32> {
    let all = (0..=pegs).flat_map(|matches| (0..=matches).map(move |black| (matches, black)));
    // Under the standard rule, all pegs cannot match with just one misplaced.
    let possible = all.clone().filter(|&answer| !standard || answer != (pegs, pegs - 1));
    let possible: Vec<_> = possible.collect();
    let fullest = |(matches, black): (usize, usize)| {
        let reach = if standard { pegs - matches } else { pegs };
        let window = |(middle_matches, middle_black): (usize, usize)| {
            let is_near = |&&(m, b): &&(usize, usize)| {
                m.abs_diff(middle_matches) <= reach && b.abs_diff(middle_black) <= pegs - black
            };
            narrow(possible.iter().filter(is_near).count())
        };
        all.clone().map(window).max().unwrap_or(0)
    };
    all.clone().map(fullest).collect()
}

#[cfg(test)]
mod tests {
    use mastermind_core::{Board, Random, Scoring};

    use super::*;

    #[test]
    fn no_guess_makes_more_parts_of_a_whole_class() {
        let mut random = Random::from_seed(1);
        for scoring in [Scoring::Standard, Scoring::PerPeg] {
            for board in ["1x3", "2x4", "3x5", "4x6", "5x5", "6x3"] {
                let board: Board = board.parse().unwrap();
                let most = most_parts(board.pegs(), scoring == Scoring::Standard);
                for _ in 0..20 {
                    let (first, second) = (random.code(board), random.code(board));
                    for (answer, class) in scoring.split(first, board.codes()) {
                        let (black, white) = answer.counts();
                        let (black, matches) = (usize::from(black), usize::from(black + white));
                        let parts = scoring.split(second, class).len();
                        assert!(parts <= most[matches * (matches + 1) / 2 + black] as usize);
                    }
                }
            }
        }
        assert_eq!(most_parts(5, true)[10..16], [14, 14, 14, 13, 9, 5]);
    }
}
