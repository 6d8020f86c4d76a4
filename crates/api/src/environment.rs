//! Games for a program that learns: any move is taken, and each can be graded.

use std::sync::Arc;

use mastermind_core::{Answer, Code, Count, Mark, Position, Random, Turn, narrow};
use mastermind_engine::{
    Grader, Strategy,
    advisor::{self, Effort},
};
use serde::{Deserialize, Serialize};

use crate::{
    Control, Error, Result, RuleOptions, RulesRead, Search, describe, fields, read_secret,
    rules::read_next_guess,
};

/// The rules of all the games, and how hard to search where a move cannot be graded exactly.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Environment {
    #[serde(flatten)]
    pub rules: RuleOptions,
    #[serde(default, deserialize_with = "fields::named")]
    pub effort: Option<Effort>,
    pub move_time: Option<f64>,
}

/// Deals and grades the games of an [`Environment`].
#[derive(Debug)]
pub struct Referee {
    pub rules: RulesRead,
    attempts: Option<usize>,
    grader: Arc<Grader>,
}

/// One game.
#[derive(Debug)]
pub struct Episode {
    position: Position,
    secret: Code,
    grader: Arc<Grader>,
}

/// What came of a move.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Outcome {
    /// Why the move was not played, if it was not. All else is then empty.
    pub illegal: Option<String>,
    pub guess: String,
    /// The color of each peg, from 0. A blank is the number of colors.
    pub colors: Vec<u8>,
    /// As it would be typed.
    pub answer: String,
    /// The same as numbers: black and white, the one count, or 2, 1 and 0 for `G`, `Y` and `-`.
    pub numbers: Vec<u8>,
    pub won: bool,
    /// Whether the guess was a candidate.
    pub possible: bool,
    pub regret: Option<f64>,
    pub proved: bool,
}

impl Environment {
    pub fn start(&self) -> Result<Referee> {
        let rules = self.rules.ruleset()?;
        let search = Search { effort: self.effort, move_time: self.move_time, ..Search::default() };
        let advisor = search.advisor(Strategy::Auto, 1, &Control::new())?;
        let attempts = self.rules.attempts(None, &rules)?;
        Ok(Referee {
            grader: Arc::new(Grader::new(&rules, advisor)?),
            attempts,
            rules: (&rules).into(),
        })
    }
}

impl Referee {
    /// How many [`numbers`](Outcome::numbers) an answer has.
    pub fn answer_length(&self) -> usize {
        numbers(self.rules.ruleset.win()).len()
    }

    /// The attempts of the named game, if it has its own.
    pub fn attempts(&self) -> Option<usize> {
        self.attempts
    }

    /// A game against `secret`, or else against the one that `seed` gives.
    pub fn deal(&self, seed: u64, secret: Option<&str>) -> Result<Episode> {
        let rules = &self.rules.ruleset;
        let secret = match secret {
            Some(text) => read_secret(rules, text).map_err(|e| e.in_field("secret"))?,
            None => Random::from_seed(seed).secret(rules),
        };
        Ok(Episode { position: rules.clone().into(), secret, grader: self.grader.clone() })
    }

    /// The rules in sentences, for a player who knows nothing of the game.
    pub fn describe(&self) -> String {
        let sentences = describe(
            &self.rules.ruleset,
            "two numbers, the black pegs and then the white, as in 1,0",
        );
        format!("Find the secret code. {}", sentences.join(" "))
    }
}

impl Episode {
    pub fn secret(&self) -> String {
        self.position.notation().format(self.secret)
    }

    pub fn candidates(&self, control: &Control) -> Result<Count> {
        Ok(advisor::count(&self.position, control)?)
    }

    /// Reads a guess as it would be typed.
    pub fn read(&self, text: &str) -> Result<Code> {
        read_next_guess(&self.position, text)
    }

    /// Reads a guess as [`Outcome::colors`] gives one.
    pub fn read_colors(&self, colors: &[i64]) -> Result<Code> {
        let (rules, board) = (self.position.rules(), self.position.board());
        let read = |&color: &i64| match usize::try_from(color) {
            Ok(color) if color < board.colors() => Ok(narrow(color)),
            Ok(color) if color == board.colors() && rules.blanks() => Ok(Code::BLANK),
            _ => Err(Error::input(format!("{color} is not a color of this board"))),
        };
        let guess = board.any_guess(&colors.iter().map(read).collect::<Result<Vec<_>>>()?)?;
        self.position.check_guess(guess)?;
        Ok(guess)
    }

    /// Plays a guess that was read, or says why there is none.
    pub fn play(
        &mut self,
        guess: Result<Code>,
        graded: bool,
        control: &Control,
    ) -> Result<Outcome> {
        if self.position.is_won() {
            return Err(Error::usage("the game is over"));
        }
        let guess = match guess {
            Ok(guess) => guess,
            Err(error) => {
                return Ok(Outcome { illegal: Some(error.message), ..Outcome::default() });
            }
        };
        let grade =
            graded.then(|| self.grader.grade(&self.position, guess, control)).transpose()?;
        let answer = self.position.scoring().answer(self.secret, guess);
        let (possible, blank) =
            (self.position.falling_back().admits(guess), narrow(self.position.board().colors()));
        self.position.play(Turn::new(guess, answer));
        Ok(Outcome {
            illegal: None,
            guess: self.position.notation().format(guess),
            colors: guess.colors().iter().map(|&color| color.min(blank)).collect(),
            answer: answer.to_string(),
            numbers: numbers(answer),
            won: self.position.is_won(),
            possible,
            regret: grade.map(|grade| grade.regret),
            proved: grade.is_some_and(|grade| grade.proved),
        })
    }
}

fn numbers(answer: Answer) -> Vec<u8> {
    let (black, white) = answer.counts();
    match answer {
        Answer::Pair(..) => vec![black, white],
        Answer::Marks(marks) => marks
            .iter()
            .map(|mark| u8::from(mark != Mark::Gray) + u8::from(mark == Mark::Green))
            .collect(),
        Answer::Black(_) | Answer::Total(_) | Answer::Won(_) => vec![black + white],
    }
}
