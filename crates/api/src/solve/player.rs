//! One game, played by an advisor or from a tree.

use std::time::Duration;

use mastermind_core::{Turn, Code, Notation, Position, Tree, tree::Node};
use mastermind_engine::{Advisor, Error as EngineError, advisor::Choice};
use web_time::Instant;

use super::Solve;
use crate::{Control, Error, Kind, Remedy, Result};

pub(super) struct Player<'a> {
    source: Source<'a>,
    /// Where each game starts.
    pub(super) start: Position,
    pub(super) notation: Notation,
}

enum Source<'a> {
    Advisor(Box<Advisor>),
    Tree(&'a Tree),
}

/// A turn, and how its guess came about.
pub(super) struct Move {
    pub(super) turn: Turn,
    /// `None` for a guess from a tree.
    pub(super) choice: Option<Choice>,
    pub(super) time: Duration,
}

impl<'a> Player<'a> {
    pub(super) fn new(request: &'a Solve) -> Result<Self> {
        if let Some(tree) = &request.tree {
            let start = tree.position().clone();
            let notation = request.rules.notation_on(start.rules().clone(), "the tree")?;
            return Ok(Self { source: Source::Tree(tree), start, notation });
        }
        let rules = request.rules.ruleset()?;
        let advisor = request.strategy.advisor(&request.search, rules.clone())?;
        let (notation, start) = (rules.notation(), Position::from(rules));
        Ok(Self { source: Source::Advisor(Box::new(advisor)), start, notation })
    }

    /// The strategy's name, unless the guesses come from a tree.
    pub(super) fn strategy(&self) -> Option<&'static str> {
        match &self.source {
            Source::Advisor(advisor) => Some(advisor.strategy().name()),
            Source::Tree(_) => None,
        }
    }

    pub(super) fn read_secret(&self, text: &str) -> Result<Code> {
        let secret = self.notation.parse_code(text);
        let secret = secret.map_err(|error| Error::from(error).at("the secret"))?;
        let allowed = self.start.rules().check_secret(secret);
        allowed.map_err(|error| Error::from(error).at("the secret"))?;
        let Some(index) = self.start.ruled_out_by(secret) else { return Ok(secret) };
        let reason = format!("turn {} of the tree's starting position rules it out", index + 1);
        Err(Error::input(reason).at("the secret"))
    }

    /// The moves of the game against `secret`, each made when it is asked for. They end with the
    /// win, and must not be asked for after a failure.
    pub(super) fn play(
        &self,
        secret: Code,
        control: &Control,
    ) -> impl Iterator<Item = Result<Move>> {
        let mut position = self.start.clone();
        std::iter::from_fn(move || {
            (!position.is_won()).then(|| {
                let started = Instant::now();
                let (guess, choice) = self.guess(&position, secret, control)?;
                let turn = Turn::new(guess, position.scoring().answer(secret, guess));
                position.play(turn);
                Ok(Move { turn, choice, time: started.elapsed() })
            })
        })
    }

    /// The secret serves only to name it if it is lost.
    fn guess(
        &self,
        position: &Position,
        secret: Code,
        control: &Control,
    ) -> Result<(Code, Option<Choice>)> {
        match &self.source {
            Source::Advisor(advisor) => {
                let choice = advisor.choose(position, control).map_err(|error| match error {
                    EngineError::BoardTooLarge { .. } | EngineError::TooManyGuesses { .. } => {
                        Error::from(error).with_remedy(Remedy::new(
                            "strategy",
                            "auto",
                            "Play auto, with no limit on the guesses",
                        ))
                    }
                    _ => error.into(),
                })?;
                Ok((choice.guess, Some(choice)))
            }
            Source::Tree(tree) => {
                control.check()?;
                let played = &position.turns()[self.start.turns().len()..];
                let follow = |root| {
                    played.iter().try_fold(root, |node: &Node, turn| node.after(turn.answer))
                };
                let node = tree.root().and_then(follow).ok_or_else(|| self.lost(secret, played))?;
                Ok((node.guess(), None))
            }
        }
    }

    fn lost(&self, secret: Code, played: &[Turn]) -> Error {
        let turn =
            |turn: &Turn| format!(" {}={}", self.notation.format(turn.guess), turn.answer);
        let (secret, path) = (self.notation.format(secret), played.iter().map(turn));
        let path: String = path.collect();
        Error::new(Kind::LostSecret, format!("the tree loses {secret}: it ends after{path}"))
    }
}
