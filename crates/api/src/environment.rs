//! Games for a program that learns: any move is taken, and each can be graded.

use std::sync::Arc;

use mastermind_core::{
    Answer, Turn, Code, Count, Mark, Position, Random, Ruleset, Scoring,
};
use mastermind_engine::{Grader, Strategy, advisor};
use serde::{Deserialize, Serialize};

use crate::{Control, Error, Result, Rules, RulesRead, Search, read_guess, read_secret};

/// The rules of all the games, and how hard to search where a move cannot be graded exactly.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Environment {
    #[serde(flatten)]
    pub rules: Rules,
    pub effort: Option<String>,
    pub move_time: Option<f64>,
}

/// Deals and grades the games of an [`Environment`].
#[derive(Debug)]
pub struct Referee {
    rules: Ruleset,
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
        let (effort, move_time) = (self.effort.clone(), self.move_time);
        let advisor = Search { effort, move_time, ..Search::default() }.advisor(Strategy::Auto)?;
        Ok(Referee { grader: Arc::new(Grader::new(&rules, advisor)?), rules })
    }
}

impl Referee {
    pub fn rules(&self) -> RulesRead {
        RulesRead::from(&self.rules)
    }

    /// How many [`numbers`](Outcome::numbers) an answer has.
    pub fn answer_length(&self) -> usize {
        numbers(self.rules.win()).len()
    }

    /// A game against `secret`, or else against the one that `seed` gives.
    pub fn deal(&self, seed: u64, secret: Option<&str>) -> Result<Episode> {
        let secret = match secret {
            Some(text) => read_secret(&self.rules, text).map_err(|e| e.in_field("secret"))?,
            None => Random::from_seed(seed).secret(&self.rules),
        };
        Ok(Episode { position: self.rules.clone().into(), secret, grader: self.grader.clone() })
    }

    /// The rules in sentences, for a player who knows nothing of the game.
    pub fn describe(&self) -> String {
        /// A longer list would crowd out the game.
        const MAX_NAMED: usize = 100;
        let (rules, board) = (&self.rules, self.rules.board());
        let mut sentences = vec![
            format!(
                "Find the secret code. It has {} places, each with one of these symbols: {}.",
                board.pegs(),
                rules.notation().symbols().join(", ")
            ),
            match board.repeats() {
                true => "A symbol may occur more than once.".into(),
                false => "No symbol occurs twice, in the secret or in a guess.".into(),
            },
        ];
        let listed = |codes: &[Code]| match codes.len() {
            ..=MAX_NAMED => {
                let words: Vec<_> = codes.iter().map(|&code| rules.notation().format(code)).collect();
                format!("one of these: {}", words.join("; "))
            }
            many => format!("in a list of {many} that you are not shown"),
        };
        if rules.no_leading().is_some() {
            sentences.push("Neither the secret nor a guess may start with 0.".into());
        }
        if let Some(secrets) = rules.secret_list() {
            sentences.push(format!("The secret is {}.", listed(secrets)));
            let others = rules.guess_list().map(|list| format!(", or be {}", listed(list)));
            sentences
                .push(format!("A guess must be a possible secret{}.", others.unwrap_or_default()));
        } else if let Some(guesses) = rules.guess_list() {
            sentences.push(format!("A guess may also be {}.", listed(guesses)));
        }
        if rules.blanks() {
            sentences
                .push("A guess may leave a place empty, written _, which matches nothing.".into());
        }
        sentences.push(scoring_in_words(rules.scoring()).into());
        sentences.join(" ")
    }
}

fn scoring_in_words(kind: Scoring) -> &'static str {
    match kind {
        Scoring::Standard => {
            "A guess is answered with two numbers, as in 1,0. The first counts the symbols that are \
             in the right place. The second counts those that are in the secret but in another \
             place. No place of the guess or of the secret counts twice."
        }
        Scoring::PerPeg => {
            "A guess is answered with two numbers, as in 1,0. The first counts the symbols that are \
             in the right place. The second counts each other place of the guess whose symbol is \
             anywhere in the secret, however often it has been counted already."
        }
        Scoring::Black => {
            "A guess is answered with one number: how many of its symbols are in the right place."
        }
        Scoring::Total => {
            "A guess is answered with one number: how many of its symbols are in the secret, in \
             any place. No place of the guess or of the secret counts twice. Only the secret \
             itself, in its order, wins."
        }
        Scoring::Positional => {
            "A guess is answered with a mark for each place: G if its symbol is right there, Y if \
             it is in another place of the secret, and - otherwise. G is given first, then Y from \
             the left, and no place of the secret counts twice."
        }
    }
}

impl Episode {
    pub fn secret(&self) -> String {
        self.position.rules().notation().format(self.secret)
    }

    pub fn candidates(&self, control: &Control) -> Result<Count> {
        Ok(advisor::count(&self.position, control)?)
    }

    /// Reads a guess as it would be typed.
    pub fn read(&self, text: &str) -> Result<Code> {
        read_guess(self.position.rules(), text)
    }

    /// Reads a guess as [`Outcome::colors`] gives one.
    pub fn read_colors(&self, colors: &[i64]) -> Result<Code> {
        let (rules, board) = (self.position.rules(), self.position.board());
        let read = |&color: &i64| match usize::try_from(color) {
            Ok(color) if color < board.colors() => Ok(color as u8),
            Ok(color) if color == board.colors() && rules.blanks() => Ok(Code::BLANK),
            _ => Err(Error::input(format!("{color} is not a color of this board"))),
        };
        let guess = board.any_guess(&colors.iter().map(read).collect::<Result<Vec<_>>>()?)?;
        rules.check_guess(guess)?;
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
        let (possible, blank) = (self.position.admits(guess), self.position.board().colors() as u8);
        self.position.play(Turn::new(guess, answer));
        Ok(Outcome {
            illegal: None,
            guess: self.position.rules().notation().format(guess),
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
    let counts = answer.counts();
    match answer {
        Answer::Pair(..) => vec![counts.black, counts.white],
        Answer::Marks(marks) => marks
            .iter()
            .map(|mark| u8::from(mark != Mark::Gray) + u8::from(mark == Mark::Green))
            .collect(),
        _ => vec![counts.black + counts.white],
    }
}
