//! The strongest method that fits a fixed amount of work.

use std::{collections::HashSet, time::Duration};

use mastermind_core::{Code, Position};

use super::budget::Budget;
use crate::{
    Control, Error, Stop, book,
    exact::{Prover, Search},
    large::{self, Climber, Findings, Survey},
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
    budget: Budget,
    findings: Findings,
    control: Control,
}

impl<'a> Auto<'a> {
    /// Starts the clock and surveys the candidates, unless they are all `known`.
    pub(super) fn new(
        position: &'a Position,
        known: Option<&Survey>,
        consistent_only: bool,
        budget: Budget,
        move_time: Duration,
        control: &Control,
    ) -> Result<Self, Error> {
        control.check()?;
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
        Ok(Self { position, consistent_only, budget, findings, control })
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
        let tree = book::proved_book(self.position).filter(|_| !self.consistent_only)?;
        Some(self.proved(tree.root()?.guess(), tree.summary().total()))
    }

    /// Corrects estimates by the book's guess, which is optimal. A guess that a symmetry makes alike
    /// has the same total, and no other promises fewer guesses.
    fn capped_by(&self, book: Rating) -> Result<impl Fn(Rating) -> Rating, Error> {
        let prover = Prover::new(&Search::new(self.position.clone()))?;
        Ok(move |estimate: Rating| match estimate.total {
            Some(_) => estimate,
            None if prover.are_alike(estimate.guess, book.guess) => {
                Rating { expected: book.expected, total: book.total, ..estimate }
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
            Ok(total) => Ok(self.proved(guess, total)),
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
            best: best.iter().map(|ranked| self.proved(ranked.guess, ranked.cost)).collect(),
            best_candidate: self.proved(candidate.guess, candidate.cost),
            candidates: self.findings.survey.count,
            method: Method::Exact,
            proved: true,
            timed_out: false,
        })
    }

    fn proved(&self, guess: Code, total: u64) -> Rating {
        let expected = total as f64 / self.findings.survey.count.approximate();
        Rating { guess, is_candidate: self.position.admits(guess), expected, total: Some(total) }
    }

    /// Gives a guess its total if no part has more than two codes, since those need no search.
    fn settle(&self, rating: Rating) -> Rating {
        self.simple_total(rating.guess).map_or(rating, |total| self.proved(rating.guess, total))
    }

    /// The total of a guess whose parts have at most two codes, if all candidates are known.
    fn simple_total(&self, guess: Code) -> Option<u64> {
        let (survey, board) = (&self.findings.survey, self.position.board());
        let (mut once, mut twice) = (HashSet::new(), HashSet::new());
        let guesses = |&code| match self.position.scoring().answer(code, guess) {
            answer if answer.is_win(board.pegs()) => Some(1),
            answer if once.insert(answer) => Some(2),
            answer => twice.insert(answer).then_some(3),
        };
        survey.is_complete.then(|| survey.codes.iter().map(guesses).sum())?
    }

    /// Whether `best` is optimal without any search. Of n candidates at most one is won in one
    /// guess, so no total is below 2n - 1. Only a candidate that tells all the others apart reaches
    /// that, so if there is none, 2n is optimal too.
    fn is_unbeatable(&self, best: &Rating) -> bool {
        let codes = &self.findings.survey.codes;
        let least = Some(2 * codes.len() as u64 - 1);
        best.total == least
            || best.total == least.map(|least| least + 1)
                && codes.iter().all(|&code| self.simple_total(code) != least)
    }
}
