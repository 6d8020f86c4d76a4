//! Which colors each peg can still be, and how likely each is.

use mastermind_core::{Answer, Mark, Position, Turn, narrow};

use crate::{
    Control, Stop,
    large::{self, Survey},
};

/// The work spent on proving that a color which a sample never shows on a peg cannot be there.
const PROOF_WORK: u64 = 2_000_000;
/// The most such proofs that are tried.
const MAX_PROOFS: usize = 48;

/// The colors of the candidates, by peg and then by color.
#[derive(Clone, Debug, PartialEq)]
pub struct Odds {
    /// The share of the candidates that have each color. A peg's shares add up to 1.
    pub pegs: Vec<Vec<f64>>,
    /// Whether it is proved that no candidate has the color there.
    pub ruled_out: Vec<Vec<bool>>,
    /// Whether every candidate was counted. If not, the shares are those of a sample.
    pub is_exact: bool,
}

impl Odds {
    pub(super) fn of(
        position: &Position,
        survey: &Survey,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (pegs, colors) = (position.board().pegs(), position.board().colors());
        let mut ruled_out = vec![vec![false; colors]; pegs];
        if position.turns().is_empty()
            && position.symmetries().colors.count_ones() as usize == colors
        {
            let pegs = vec![vec![1.0 / colors as f64; colors]; pegs];
            return Ok(Self { pegs, ruled_out, is_exact: true });
        }
        let mut shares = vec![vec![0.0; colors]; pegs];
        for code in &survey.codes {
            for (peg, &color) in shares.iter_mut().zip(code.colors()) {
                peg[usize::from(color)] += 1.0;
            }
        }
        shares.iter_mut().flatten().for_each(|share| *share /= survey.codes.len() as f64);

        let mut proofs = 0..MAX_PROOFS;
        for (peg, index) in (0..pegs).flat_map(|peg| (0..colors).map(move |index| (peg, index))) {
            let color = narrow(index);
            ruled_out[peg][index] = shares[peg][index] == 0.0
                && (survey.is_complete
                    || peg == 0 && position.rules().no_leading() == Some(color)
                    || position.turns().iter().any(|turn| denies(turn, peg, color))
                    || proofs.next().is_some()
                        && large::rules_out(position, peg, color, PROOF_WORK, control)?);
        }
        Ok(Self { pegs: shares, ruled_out, is_exact: survey.is_complete })
    }
}

/// Whether one answer alone shows that `color` is not on `peg`.
fn denies(turn: &Turn, peg: usize, color: u8) -> bool {
    let (guess, answer) = (turn.guess.colors(), turn.answer);
    let is_nowhere = !matches!(answer, Answer::Black(_)) && answer.counts() == (0, 0);
    let is_misplaced = match answer {
        Answer::Marks(marks) => {
            (marks.iter().nth(peg) == Some(Mark::Green)) != (guess[peg] == color)
        }
        _ => answer.black() == Some(0) && guess[peg] == color,
    };
    is_misplaced || is_nowhere && guess.contains(&color)
}
