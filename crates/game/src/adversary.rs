use std::{cmp::Reverse, sync::Arc};

use mastermind_core::{Answer, Code, Ruleset, Scoring};
use mastermind_engine::Error;

/// A codemaker that fixes no secret, and gives the true answer that leaves the most candidates.
///
/// Among equals it gives the answer that sorts first (the fewest blacks, then the fewest whites), so
/// it concedes a win only to the last candidate.
///
/// A clone shares the candidates: make one, and clone it for each game.
///
/// ```
/// use mastermind_game::{Adversary, core::{Answer, Board, Notation, Scoring}};
///
/// let mut adversary = Adversary::new(&Board::CLASSIC.into())?;
/// let guess = Notation::default().parse_code("1111")?;
/// assert_eq!(adversary.answer(Scoring::Standard, guess), Answer::new(0, 0));
/// assert_eq!(adversary.candidates().len(), 625);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Adversary {
    /// Never empty.
    candidates: Arc<[Code]>,
}

impl Adversary {
    /// The most codes that an adversary's board can have, since it lists them all.
    pub const MAX_CODES: u128 = 1 << 20;

    /// An adversary for which every secret of `rules` is still open.
    pub fn new(rules: &Ruleset) -> Result<Self, Error> {
        if rules.secret_count() > Self::MAX_CODES {
            return Err(Error::BoardTooLarge { board: rules.board(), limit: Self::MAX_CODES });
        }
        Ok(Self { candidates: rules.secrets().collect() })
    }

    /// Answers a guess of the board by this rule.
    pub fn answer(&mut self, scoring: Scoring, guess: Code) -> Answer {
        let parts = scoring.split(guess, self.candidates.iter().copied());
        let largest = parts.into_iter().min_by_key(|(_, part)| Reverse(part.len()));
        let (answer, part) = largest.expect("a candidate always remains");
        self.candidates = part.into();
        answer
    }

    /// The codes that agree with all that it has said, in symbol order. There is always one.
    pub fn candidates(&self) -> &[Code] {
        &self.candidates
    }

    /// The color of one more peg, chosen to leave the most candidates. Some peg must be unhinted.
    pub(crate) fn hint(&mut self, hinted: &[u8]) -> u8 {
        let count = |colors: &[u8], color| colors.iter().filter(|&&other| other == color).count();
        let holders = |color| {
            let known = count(hinted, color);
            self.candidates.iter().filter(move |code| count(code.colors(), color) > known)
        };
        // A color that no candidate holds cannot be hinted, so stop at the highest one in use.
        let highest = self.candidates.iter().flat_map(Code::colors).max().copied().unwrap_or(0);
        let color = (0..=highest).min_by_key(|&color| Reverse(holders(color).count())).unwrap_or(0);
        self.candidates = holders(color).copied().collect();
        color
    }
}

#[cfg(test)]
mod tests {
    use mastermind_core::{Board, Position, Random, Turn, score};

    use super::*;

    #[test]
    fn each_answer_is_true_and_leaves_the_largest_part() {
        for name in ["1x2", "2x2", "3x4", "3x5 no repeats", "4x6"] {
            let board: Board = name.parse().unwrap();
            let (mut adversary, mut position) =
                (Adversary::new(&board.into()).unwrap(), Position::new(board));
            let mut random = Random::from_seed(1);
            while !position.is_won() {
                let before = adversary.candidates().to_vec();
                let guess = before[random.below(before.len())];
                let answer = adversary.answer(Scoring::Standard, guess);
                position.play(Turn::new(guess, answer));

                let part =
                    |answer| before.iter().filter(|&&code| score(code, guess) == answer).count();
                let largest = before.iter().map(|&code| part(score(code, guess))).max();
                assert_eq!(Some(part(answer)), largest);
                assert_eq!(adversary.candidates(), position.candidates().collect::<Vec<_>>());
                assert_eq!(position.is_won(), before.len() == 1);
            }
        }
    }

    #[test]
    fn a_hint_for_every_peg_spells_the_colors_of_each_candidate_left() {
        let mut adversary = Adversary::new(&Board::CLASSIC.into()).unwrap();
        let mut hinted = Vec::new();
        for _ in 0..4 {
            hinted.push(adversary.hint(&hinted));
        }
        assert_eq!((hinted, adversary.candidates().len()), (vec![0, 1, 2, 3], 24));
    }

    #[test]
    fn a_board_past_the_limit_is_refused() {
        let board = Board::new(7, 8, true).unwrap();
        assert_eq!(
            Adversary::new(&board.into()).unwrap_err(),
            Error::BoardTooLarge { board, limit: 1 << 20 }
        );
    }
}
