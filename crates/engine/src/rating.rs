//! Guesses, each with how good it is and how it was found.

use serde::Serialize;
use strum::Display;

use mastermind_core::{Code, Count};

/// How a guess was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Method {
    /// The caller named it as the first guess.
    Given,
    /// It is the lowest candidate.
    Lowest,
    /// Read from a stored tree.
    Book,
    /// Exact search.
    Exact,
    /// Whole games, but with only the most promising guesses in each position.
    Narrow,
    /// One guess ahead, over every candidate.
    OneStep,
    /// One guess ahead, over a sample of the candidates.
    Sampling,
}

impl Method {
    /// Whether its figures rest on a curve that gives the length of a game from a count alone.
    pub(crate) fn is_by_counts(self) -> bool {
        matches!(self, Self::OneStep | Self::Sampling)
    }
}

/// A guess to play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Choice {
    /// The code.
    pub guess: Code,
    /// The candidates before it is played.
    pub candidates: Count,
    /// How it was found.
    pub method: Method,
    /// Whether search proved that no guess allowed leads to a smaller total.
    pub proved: bool,
    /// Whether the move time cut the search short, so that another run may choose otherwise.
    pub timed_out: bool,
}

/// What a guess is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The code.
    pub guess: Code,
    /// Whether it could win.
    pub is_candidate: bool,
    /// The guesses needed on average, this one included: an estimate unless there is a `total`.
    pub expected: f64,
    /// The total when best play follows, if search proved it.
    pub total: Option<u64>,
    /// The chance of winning in time, if the attempts are limited and a search has told. A secret
    /// that is lost counts in the other figures as one guess more than the attempts.
    pub win_chance: Option<f64>,
    /// How the figures were found.
    pub method: Method,
}

impl Rating {
    /// Whether it wins in time more often than `other`, or as often and sooner.
    pub(crate) fn beats(&self, other: &Self) -> bool {
        match (self.win_chance.zip(other.win_chance), self.total.zip(other.total)) {
            (Some((own, other)), _) if own != other => own > other,
            (_, Some((own, other))) => own < other,
            _ => self.expected < other.expected,
        }
    }
}

/// A guess with its cost. Better ones sort first: the cheaper, then a candidate, then the lower.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Ranked {
    pub(crate) cost: u64,
    pub(crate) cannot_win: bool,
    pub(crate) guess: Code,
}

/// The best guesses of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Ranking {
    /// Best first, and never empty.
    pub best: Vec<Rating>,
    /// The best guess that could win.
    pub best_candidate: Rating,
    /// The candidates before a guess is played.
    pub candidates: Count,
    /// How the guesses were found.
    pub method: Method,
    /// Whether search proved that no guess allowed leads to a smaller total than the first.
    pub proved: bool,
    /// Whether the move time cut the search short, so that another run may rank otherwise.
    pub timed_out: bool,
}

impl Choice {
    pub(crate) fn new(guess: Code, candidates: Count, method: Method) -> Self {
        Self { guess, candidates, method, proved: false, timed_out: false }
    }
}

impl From<Ranking> for Choice {
    fn from(Ranking { best, candidates, method, proved, timed_out, .. }: Ranking) -> Self {
        Self { guess: best[0].guess, candidates, method, proved, timed_out }
    }
}
