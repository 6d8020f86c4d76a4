//! The strongest method that fits a fixed amount of work.

use std::{collections::HashSet, time::Duration};

use mastermind_core::{Code, Position};

use super::{Method, Ranking, Rating, budget::Budget};
use crate::{
    Control, Error, Stop, book,
    exact::{Analysis, Rated},
    large::{self, Climber, Findings, Survey},
};

/// The tenths of the move time by which the candidates must be known, and the guess. The rest is
/// for finishing in a hurry.
const SURVEY_TENTHS: u32 = 6;
const SEARCH_TENTHS: u32 = 9;

/// The search for one move.
pub(super) struct Auto<'a> {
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
            match known.filter(|known| known.is_complete && known.codes.len() <= budget.sample) {
                Some(survey) => Findings { survey: survey.clone(), fits: true, timed_out: false },
                None => large::explore(position, budget.sample, budget.survey, &surveying)?,
            };
        if !findings.fits && (consistent_only || budget.needs_candidate) {
            match large::exhaust(position, budget.sample, &surveying) {
                Err(Stop::TimeLimit) => findings.timed_out = true,
                survey => findings = Findings { survey: survey?, fits: true, ..findings },
            }
        }
        if findings.survey.codes.is_empty() {
            return Err(Error::NoCandidates);
        }
        Ok(Self { position, consistent_only, budget, findings, control })
    }

    pub(super) fn rank(&self, count: usize) -> Result<Ranking, Error> {
        let survey = &self.findings.survey;
        let climber = Climber::new(self.position, &self.findings);
        let climbed =
            climber.best(count, self.consistent_only, self.budget.climb, &self.control)?;
        let best: Vec<_> = climbed.best.into_iter().map(|rating| self.settle(rating)).collect();
        let mut ranking = Ranking {
            proved: self.is_unbeatable(&best[0]),
            best,
            best_candidate: self.settle(climbed.best_candidate),
            candidates: survey.count,
            method: if survey.is_complete { Method::OneStep } else { Method::Sampling },
            timed_out: self.findings.timed_out || climbed.timed_out,
        };
        let is_settled = |rating: &Rating| rating.total.is_some();
        if ranking.proved && count <= 1 && is_settled(&ranking.best_candidate) {
            return Ok(ranking);
        }
        match self.exactly(|analysis| self.rank_exactly(analysis, count)) {
            Ok(exact) => return Ok(exact),
            Err(Error::Stopped(Stop::TimeLimit)) => ranking.timed_out = true,
            Err(Error::Stopped(Stop::WorkLimit)) => {}
            Err(error) => return Err(error),
        }
        if let Some(first) = self.book_rating().filter(|_| !ranking.proved) {
            ranking.best.retain(|rating| rating.guess != first.guess);
            ranking.best.iter_mut().for_each(|rating| *rating = behind(*rating, first));
            ranking.best.insert(0, first);
            ranking.best.truncate(count.max(1));
            ranking.best_candidate =
                if first.is_candidate { first } else { behind(ranking.best_candidate, first) };
            (ranking.method, ranking.proved) = (Method::Book, true);
        }
        Ok(ranking)
    }

    /// The book's guess, with the total that the book achieves.
    fn book_rating(&self) -> Option<Rating> {
        let tree = book::proved_book(self.position).filter(|_| !self.consistent_only)?;
        let (guess, total) = (tree.root()?.guess(), tree.summary().total());
        Some(self.proved(Rated { guess, total, is_candidate: self.position.admits(guess) }))
    }

    pub(super) fn rate(&self, guess: Code) -> Result<Rating, Error> {
        let estimate = self.settle(Climber::new(self.position, &self.findings).rate(guess));
        if estimate.total.is_some() {
            return Ok(estimate);
        }
        match self.exactly(|analysis| analysis.total(guess, &self.control)) {
            Ok(total) => {
                Ok(self.proved(Rated { guess, total, is_candidate: estimate.is_candidate }))
            }
            Err(Error::Stopped(Stop::TimeLimit | Stop::WorkLimit) | Error::Unsupported) => {
                Ok(self.book_rating().map_or(estimate, |first| behind(estimate, first)))
            }
            Err(error) => Err(error),
        }
    }

    /// Asks the exact search, unless it has no hope of finishing.
    fn exactly<T>(&self, ask: impl FnOnce(&Analysis) -> Result<T, Error>) -> Result<T, Error> {
        let work = self.budget.exact(self.position.rules(), self.findings.survey.count);
        let work = work.ok_or(Stop::WorkLimit)?;
        self.control.check()?;
        // Whatever the exact search refuses to start on is still worth an estimate.
        let analysis = Analysis::new(self.position, self.consistent_only);
        ask(&analysis.map_err(|_| Stop::WorkLimit)?.with_work_limit(work))
    }

    fn rank_exactly(&self, analysis: &Analysis, count: usize) -> Result<Ranking, Error> {
        let best = analysis.best_guesses(count.max(1), self.consistent_only, &self.control)?;
        let best_candidate = match best.iter().find(|rated| rated.is_candidate) {
            Some(&rated) => rated,
            None => analysis.best_guesses(1, true, &self.control)?[0],
        };
        Ok(Ranking {
            best: best.into_iter().map(|rated| self.proved(rated)).collect(),
            best_candidate: self.proved(best_candidate),
            candidates: self.findings.survey.count,
            method: Method::Exact,
            proved: true,
            timed_out: false,
        })
    }

    fn proved(&self, Rated { guess, total, is_candidate }: Rated) -> Rating {
        let expected = total as f64 / self.findings.survey.count.approximate();
        Rating { guess, is_candidate, expected, total: Some(total) }
    }

    /// Gives a guess its total if no part has more than two codes, since those need no search.
    fn settle(&self, rating: Rating) -> Rating {
        let Rating { guess, is_candidate, .. } = rating;
        self.simple_total(guess)
            .map_or(rating, |total| self.proved(Rated { guess, total, is_candidate }))
    }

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

    /// Of n candidates at most one is won in one guess, so the total is at least 2n - 1, and that
    /// takes a candidate that tells all the others apart.
    fn is_unbeatable(&self, best: &Rating) -> bool {
        let codes = &self.findings.survey.codes;
        let least = Some(2 * codes.len() as u64 - 1);
        best.total == least
            || best.total == least.map(|least| least + 1)
                && codes.iter().all(|&code| self.simple_total(code) != least)
    }
}

/// An estimate, corrected by what the book knows: it does not expect to beat the book's guess.
fn behind(estimate: Rating, book: Rating) -> Rating {
    if estimate.guess == book.guess {
        book
    } else if estimate.total.is_some() {
        estimate
    } else {
        Rating { expected: estimate.expected.max(book.expected), ..estimate }
    }
}
