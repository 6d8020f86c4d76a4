//! The kata's types, as in the library. The judge holds the secret and the rules.

use std::{
    error::Error,
    fmt,
    panic::{self, Location},
};

use crate::{
    channel::{quoted, receive, send},
    core::Answer,
};

/// The tries that a game allows.
pub const MAX_TRIES: usize = 60;

/// Anything that answers guesses as the kata's game does.
pub trait Game {
    /// Why the game refuses a guess.
    type Error;

    /// Answers a list of names of colors.
    fn check(&mut self, guess: &[&str]) -> Result<Reply, Self::Error>;
}

/// One peg of a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Peg {
    /// Right color, right place.
    Black,
    /// Right color, wrong place.
    White,
}

/// What `check` returns.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The guess was the secret.
    Won,
    /// The pegs that the guess earned, in no order.
    Pegs(Vec<Peg>),
}

impl Reply {
    /// The reply as a count of blacks and whites.
    pub fn answer(&self) -> Answer {
        let Self::Pegs(pegs) = self else { return Answer::new(4, 0) };
        let count = |kind| pegs.iter().filter(|&&peg| peg == kind).count().try_into();
        Answer::new(count(Peg::Black).unwrap_or(u8::MAX), count(Peg::White).unwrap_or(u8::MAX))
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won => f.pad("WON!"),
            Self::Pegs(pegs) => f.pad(&format!("{pegs:?}")),
        }
    }
}

/// The kata's three errors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum KataError {
    /// A list of other than four names.
    Length,
    /// A name that is not one of the six, capitalized.
    Color,
    /// The try after the last one allowed.
    TooManyTries,
}

impl fmt::Display for KataError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Length => "Error: you must pass 4 colours!",
            Self::Color => "Error: you have given an invalid colour!",
            Self::TooManyTries => "Error: you have had more than 60 tries!",
        })
    }
}

impl Error for KataError {}

/// Why a game was not solved.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SolveError<E> {
    /// The game refused a guess.
    Game(E),
}

impl<E: fmt::Display> fmt::Display for SolveError<E> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self::Game(error) = self;
        error.fmt(f)
    }
}

impl<E: Error> Error for SolveError<E> {}

/// What the solution is handed.
#[derive(Debug)]
pub struct KataGame {
    /// Whether to leave the solution as soon as the game is decided.
    unwind: bool,
    is_over: bool,
}

impl KataGame {
    pub(crate) fn ordered(unwind: bool) -> Self {
        Self { unwind, is_over: false }
    }

    pub(crate) fn is_over(&self) -> bool {
        self.is_over
    }

    /// Answers a guess. Once the game is decided, it unwinds the solution.
    #[track_caller]
    pub fn check(&mut self, guess: &[impl AsRef<str>]) -> Result<Reply, KataError> {
        let leave = || panic::resume_unwind(Box::new("the game is over"));
        if self.is_over {
            leave();
        }
        // Five names are enough for the judge to rule on.
        let names: Vec<_> = guess.iter().take(5).map(|name| quoted(name.as_ref())).collect();
        send(&format!("{{\"check\":[{}]}}", names.join(",")));
        let response = receive();
        if response.starts_with('[') {
            let peg = |name| if name == "Black" { Peg::Black } else { Peg::White };
            return Ok(Reply::Pegs(response.split('"').skip(1).step_by(2).map(peg).collect()));
        }
        self.is_over = true;
        let errors = [KataError::Length, KataError::Color, KataError::TooManyTries];
        let error = errors.into_iter().find(|error| response.contains(&error.to_string()));
        if let Some(error) = error {
            send(&crate::raised(&error.to_string(), None, Some(Location::caller())));
        }
        if self.unwind {
            leave();
        }
        error.map_or(Ok(Reply::Won), Err)
    }
}

impl Game for KataGame {
    type Error = KataError;

    #[track_caller]
    fn check(&mut self, guess: &[&str]) -> Result<Reply, KataError> {
        Self::check(self, guess)
    }
}
