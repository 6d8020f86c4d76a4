//! One game, played by an advisor or from a tree.

use std::time::Duration;

use mastermind_core::{Code, Position, Tree, Turn};
use mastermind_engine::{Advisor, advisor::Choice};
use web_time::Instant;

use crate::{Cause, Control, Error, Remedy, Result};

pub(super) enum Player<'a> {
    /// It plays from this position on.
    Advisor(Box<Advisor>, Position),
    Tree(&'a Tree),
}

/// A turn, and how its guess came about.
pub(super) struct Move {
    pub(super) turn: Turn,
    /// `None` for a guess from a tree.
    pub(super) choice: Option<Choice>,
    pub(super) time: Duration,
}

impl Player<'_> {
    /// Where each game starts.
    pub(super) fn start(&self) -> &Position {
        match self {
            Self::Advisor(_, start) => start,
            Self::Tree(tree) => tree.position(),
        }
    }

    /// Plays the game against `secret` to its win, and shows each move as soon as it is made.
    pub(super) fn play<E: From<Error>>(
        &self,
        secret: Code,
        control: &Control,
        mut show: impl FnMut(Move) -> Result<(), E>,
    ) -> Result<(), E> {
        match self {
            _ if self.start().is_won() => {}
            Self::Tree(tree) => {
                control.check().map_err(Error::from)?;
                for turn in tree.play(secret).map_err(Error::from)? {
                    show(Move { turn, choice: None, time: Duration::ZERO })?;
                }
            }
            Self::Advisor(advisor, start) => {
                let mut position = start.clone();
                while !position.is_won() {
                    let started = Instant::now();
                    let choice = advisor.choose(&position, control).map_err(offer_auto)?;
                    let turn =
                        Turn::new(choice.guess, start.scoring().answer(secret, choice.guess));
                    position.play(turn);
                    show(Move { turn, choice: Some(choice), time: started.elapsed() })?;
                }
            }
        }
        Ok(())
    }
}

/// `auto` plays on any board, unless it has to keep to a number of guesses.
fn offer_auto(error: mastermind_engine::Error) -> Error {
    let (error, offer) = (Error::from(error), "Play auto, with no limit on the guesses");
    match error.cause {
        Some(Cause::TooManyCodes) => error.with_remedy(Remedy::new("strategy", "auto", offer)),
        _ => error,
    }
}
