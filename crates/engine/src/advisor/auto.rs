//! The strongest method that fits a fixed amount of work.

use std::{collections::HashMap, time::Duration};

use mastermind_core::{Code, Position};

use super::{Advisor, budget::Budget};
use crate::{
    Control, Error, Stop, book,
    exact::{Prover, Search},
    large::{self, Climber, Findings, Length, Survey},
    rating::{Method, Ranking, Rating},
};

/// The most candidates that guesses are tried against. Larger samples do not make games shorter.
const SAMPLE: usize = 4096;
/// The memory that gives the exact search a memo of 32 MiB: more than the work of a move can fill.
const EXACT_BYTES: usize = (124 << 20) / 3;
/// The survey of the candidates must end within so many tenths of the move time, and the search for
/// a guess within so many. The last tenth is left for wrapping up once the time is out.
const SURVEY_TENTHS: u32 = 6;
const SEARCH_TENTHS: u32 = 9;

/// The search for one move.
pub(crate) struct Auto<'a> {
    position: &'a Position,
    consistent_only: bool,
    /// `None` if there is no limit, or the game has gone past it.
    attempts_left: Option<usize>,
    budget: Budget,
    findings: Findings,
    control: Control,
}

impl<'a> Auto<'a> {
    /// Starts the clock and surveys the candidates, unless they are all `known`.
    pub(super) fn new(
        advisor: &Advisor,
        position: &'a Position,
        known: Option<&Survey>,
        budget: Budget,
        move_time: Duration,
        control: &Control,
    ) -> Result<Self, Error> {
        control.check()?;
        let attempts_left = advisor.attempts_left(position).filter(|&left| left > 0);
        let consistent_only = advisor.consistent_only || attempts_left == Some(1);
        let until = |tenths| control.unobserved().with_time_limit(move_time / 10 * tenths);
        let (surveying, control) = (until(SURVEY_TENTHS), until(SEARCH_TENTHS));
        let mut findings =
            match known.filter(|known| known.is_complete && known.codes.len() <= SAMPLE) {
                Some(survey) => Findings { survey: survey.clone(), fits: true, timed_out: false },
                None => large::explore(position, SAMPLE, budget.survey, &surveying)?,
            };
        if !findings.fits && (consistent_only || budget.needs_candidate) {
            match large::exhaust(position, &surveying) {
                Err(Stop::TimeLimit) => findings.timed_out = true,
                survey => findings = Findings { survey: survey?, fits: true, ..findings },
            }
        }
        if findings.survey.codes.is_empty() {
            return Err(Error::NoCandidates);
        }
        Ok(Self { position, consistent_only, attempts_left, budget, findings, control })
    }

    /// The curve on which the estimates by counts rest.
    pub(crate) fn length(&self) -> Length {
        Length::of_game(self.position.rules(), &self.findings.survey)
    }

    pub(crate) fn rank(&self, count: usize) -> Result<Ranking, Error> {
        let climber = Climber::new(self.position, &self.findings.survey);
        let mut ranking =
            climber.best(count, self.consistent_only, self.budget.climb, &self.control)?;
        for rating in ranking.best.iter_mut().chain([&mut ranking.best_candidate]) {
            *rating = self.settle(*rating);
        }
        ranking.proved = self.is_unbeatable(&ranking.best[0]);
        ranking.timed_out |= self.findings.timed_out;
        let is_settled = |rating: &Rating| rating.total.is_some();
        if ranking.proved && count <= 1 && is_settled(&ranking.best_candidate) {
            return Ok(ranking);
        }
        match self.rank_exactly(count) {
            Ok(exact) => return Ok(exact),
            Err(Stop::TimeLimit) => ranking.timed_out = true,
            Err(Stop::WorkLimit) => {}
            Err(stop @ Stop::Cancelled) => return Err(stop.into()),
        }
        if let Some(first) = self.book_rating().filter(|_| !ranking.proved) {
            let capped = self.capped_by(first)?;
            ranking.best.retain(|rating| rating.guess != first.guess);
            ranking.best.iter_mut().for_each(|rating| *rating = capped(*rating));
            ranking.best.insert(0, first);
            ranking.best.sort_by_key(|rating| rating.total != first.total);
            ranking.best.truncate(count.max(1));
            ranking.best_candidate =
                if first.is_candidate { first } else { capped(ranking.best_candidate) };
            (ranking.method, ranking.proved) = (Method::Book, true);
        }
        Ok(ranking)
    }

    /// The book's guess, with the total that the book achieves.
    fn book_rating(&self) -> Option<Rating> {
        let tree =
            book::within(self.position, self.attempts_left).filter(|_| !self.consistent_only)?;
        let value = Value { lost: 0, total: tree.summary().total() };
        Some(self.rating(tree.root()?.guess(), value, Method::Book))
    }

    /// Corrects estimates by the book's guess, which is optimal. A guess that a symmetry makes alike
    /// has the same total, and no other promises fewer guesses.
    fn capped_by(&self, book: Rating) -> Result<impl Fn(Rating) -> Rating, Error> {
        let prover = Prover::new(&Search::new(self.position.clone()))?;
        Ok(move |estimate: Rating| match estimate.total {
            Some(_) => estimate,
            None if prover.are_alike(estimate.guess, book.guess) => {
                Rating { guess: estimate.guess, is_candidate: estimate.is_candidate, ..book }
            }
            None => Rating { expected: estimate.expected.max(book.expected), ..estimate },
        })
    }

    pub(super) fn rate(&self, guess: Code) -> Result<Rating, Error> {
        let estimate = self.settle(Climber::new(self.position, &self.findings.survey).rate(guess));
        if estimate.total.is_some() {
            return Ok(estimate);
        }
        match self.prover().and_then(|prover| prover.total(guess, &self.control)) {
            Ok(total) => Ok(self.rating(guess, Value { lost: 0, total }, Method::Exact)),
            Err(Stop::TimeLimit | Stop::WorkLimit) => match self.book_rating() {
                Some(first) => Ok(self.capped_by(first)?(estimate)),
                None => Ok(estimate),
            },
            Err(stop @ Stop::Cancelled) => Err(stop.into()),
        }
    }

    /// The exact search. If it is unlikely to finish or cannot start, that counts as the limit on
    /// work, so that the caller falls back on its estimates.
    fn prover(&self) -> Result<Prover, Stop> {
        let work = self.budget.exact(self.position.rules(), self.findings.survey.count);
        let work = work.ok_or(Stop::WorkLimit)?;
        self.control.check()?;
        let search =
            Search { consistent_only: self.consistent_only, ..Search::new(self.position.clone()) };
        let bytes = search.least_memory() + EXACT_BYTES;
        Prover::new(&Search { work_limit: Some(work), memory_limit: bytes, ..search })
            .map_err(|_| Stop::WorkLimit)
    }

    fn rank_exactly(&self, count: usize) -> Result<Ranking, Stop> {
        let prover = self.prover()?;
        let best = prover.best_guesses(count.max(1), self.consistent_only, &self.control)?;
        let candidate = match best.iter().find(|ranked| !ranked.cannot_win) {
            Some(&ranked) => ranked,
            None => prover.best_guesses(1, true, &self.control)?[0],
        };
        Ok(Ranking {
            best: best
                .iter()
                .map(|ranked| {
                    self.rating(ranked.guess, Value { lost: 0, total: ranked.cost }, Method::Exact)
                })
                .collect(),
            best_candidate: self.rating(
                candidate.guess,
                Value { lost: 0, total: candidate.cost },
                Method::Exact,
            ),
            candidates: self.findings.survey.count,
            method: Method::Exact,
            proved: true,
            timed_out: false,
        })
    }

    fn rating(&self, guess: Code, Value { lost, total }: Value, method: Method) -> Rating {
        let candidates = self.findings.survey.count.approximate();
        Rating {
            guess,
            is_candidate: self.position.admits(guess),
            expected: total as f64 / candidates,
            total: (method != Method::Narrow).then_some(total),
            win_chance: self.attempts_left.map(|_| 1.0 - lost as f64 / candidates),
            method,
        }
    }

    /// Gives a guess its true figures if they need no search.
    fn settle(&self, rating: Rating) -> Rating {
        match (self.simple_value(rating.guess), self.attempts_left) {
            (Some(value), _) => self.rating(rating.guess, value, Method::Exact),
            (None, Some(1)) => {
                let wins = f64::from(u8::from(rating.is_candidate));
                let chance = wins / self.findings.survey.count.approximate();
                Rating {
                    expected: 2.0 - chance,
                    win_chance: Some(chance),
                    method: Method::Exact,
                    ..rating
                }
            }
            (None, _) => rating,
        }
    }

    /// The value of a guess if all candidates are known, and no part leaves a choice that matters:
    /// it has at most two codes, or at most one attempt follows.
    fn simple_value(&self, guess: Code) -> Option<Value> {
        let (survey, board) = (&self.findings.survey, self.position.board());
        let left = self.attempts_left.map_or(u64::MAX, |left| left as u64);
        let (mut seen, mut value) = (HashMap::new(), Value { lost: 0, total: 0 });
        survey.is_complete.then_some(())?;
        for &code in &survey.codes {
            let answer = self.position.scoring().answer(code, guess);
            // The codes of a part are tried one after the other.
            let before = seen.entry(answer).or_insert(u64::from(!answer.is_win(board.pegs())));
            *before += 1;
            let guesses = (*before).min(left.saturating_add(1));
            (guesses <= 3).then_some(())?;
            value.lost += u64::from(guesses > left);
            value.total += guesses;
        }
        Some(value)
    }

    /// Whether `best` is optimal without any search. Of n candidates at most one is won in one
    /// guess, so no total is below 2n - 1. Only a candidate that tells all the others apart reaches
    /// that, so if there is none, 2n is optimal too. On the last attempt any candidate is.
    fn is_unbeatable(&self, best: &Rating) -> bool {
        let codes = &self.findings.survey.codes;
        let least = 2 * codes.len() as u64 - 1;
        let is_perfect = |&code| self.simple_value(code).is_some_and(|it| it.total == least);
        let loses_none = best.win_chance.is_none_or(|chance| chance == 1.0);
        self.attempts_left == Some(1) && best.is_candidate
            || best.total == Some(least)
            || best.total == Some(least + 1) && loses_none && !codes.iter().any(is_perfect)
    }
}

#[derive(Clone, Copy)]
struct Value {
    lost: u64,
    total: u64,
}
