//! The table on which one-step strategies choose, for those who bring a strategy of their own.

use std::collections::BTreeSet;

use mastermind_core::{Answer, Code, Position, Scoring, Tree, narrow};
use rayon::prelude::*;

use super::choose::{legal_among, representatives};
use crate::{
    Control, Error, Stop, grow,
    kernel::{Candidates, Histogram},
    listing::list,
    parts::counted_answers,
};

/// The most guesses of a table. With the answers of six pegs, that is 112 MiB.
const MAX_GUESSES: u128 = 1 << 20;

/// How each guess splits the candidates of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Partitions {
    /// In symbol order.
    pub guesses: Vec<Code>,
    /// The winning answer is the last. Positional answers that no guess gets are left out.
    pub answers: Vec<Answer>,
    /// A row for each guess, with the number of candidates that give each answer.
    pub sizes: Vec<u32>,
    /// The candidates, in symbol order.
    pub candidates: Vec<Code>,
}

impl Partitions {
    /// The table of every legal guess, or of the candidates alone.
    pub fn of(
        position: &Position,
        consistent_only: bool,
        control: &Control,
    ) -> Result<Self, Error> {
        let guesses = legal_guesses(position, consistent_only)?;
        let candidates = list(position, control)?;
        let guesses = guesses.unwrap_or_else(|| candidates.clone());
        Ok(Self::new(position, guesses, candidates, control)?)
    }

    /// The whole tree of the strategy that plays the guess of least `cost`, which gives a number
    /// for each row. Ties go to a candidate, and then to the lowest code. A guess that would tell
    /// nothing is never played, and one that is like a lower one by symmetry may have no row.
    ///
    /// If `cost` gives nothing, the tree is cancelled.
    pub fn tree(
        position: &Position,
        consistent_only: bool,
        first: Option<Code>,
        cost: impl Fn(&Self) -> Option<Vec<f64>> + Sync,
        control: &Control,
    ) -> Result<Tree, Error> {
        let legal = legal_guesses(position, consistent_only)?;
        let choose = |position: &Position, codes: &[Code]| {
            if let Some(first) = grow::opening(position, first, consistent_only)? {
                return Ok(first);
            }
            let guesses = match &legal {
                Some(all) => representatives(position, codes)
                    .unwrap_or_else(|| legal_among(all, position).into()),
                None => codes.to_vec(),
            };
            let table = Self::new(position, guesses, codes.to_vec(), control)?;
            Ok(cost(&table).and_then(|costs| table.cheapest(&costs)).ok_or(Stop::Cancelled)?)
        };
        grow::tree(position, &choose, control)
    }

    fn new(
        position: &Position,
        guesses: Vec<Code>,
        candidates: Vec<Code>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (board, scoring) = (position.board(), position.scoring());
        if scoring != Scoring::Positional {
            let mut answers = counted_answers(scoring, board.pegs());
            // Under the standard rule, all pegs cannot match with just one misplaced.
            let impossible = Answer::new(narrow(board.pegs() - 1), 1);
            answers.retain(|&answer| scoring != Scoring::Standard || answer != impossible);
            let planes = Candidates::new(board, scoring, candidates.clone());
            let indices = Vec::from_iter(answers.iter().copied().map(Histogram::index));
            let sizes = rows(&guesses, answers.len(), control, &|guess, row| {
                let histogram = planes.histogram(guess);
                row.iter_mut().zip(&indices).for_each(|(size, &at)| *size = histogram.sizes()[at]);
            })?;
            return Ok(Self { guesses, answers, sizes, candidates });
        }
        // The columns are named by their marks, which only the plain scoring function gives.
        let mut given = BTreeSet::from([position.rules().win()]);
        for &guess in &guesses {
            control.check()?;
            given.extend(candidates.iter().map(|&secret| scoring.answer(secret, guess)));
        }
        let answers = Vec::from_iter(given);
        let sizes = rows(&guesses, answers.len(), control, &|guess, row| {
            for answer in candidates.iter().map(|&secret| scoring.answer(secret, guess)) {
                row[answers.binary_search(&answer).expect("every answer was collected")] += 1;
            }
        })?;
        Ok(Self { guesses, answers, sizes, candidates })
    }

    fn cheapest(&self, costs: &[f64]) -> Option<Code> {
        let all = narrow(self.candidates.len());
        let rows = self.sizes.chunks(self.answers.len()).zip(costs).zip(&self.guesses);
        let useful = rows.filter_map(|((row, &cost), &guess)| {
            let (&wins, others) = row.split_last()?;
            (!others.contains(&all)).then_some((cost, wins == 0, guess))
        });
        let best = useful.reduce(|best, next| if next < best { next } else { best });
        best.map(|(_, _, guess)| guess)
    }
}

/// `None` stands for the candidates of whichever position is reached.
fn legal_guesses(position: &Position, consistent_only: bool) -> Result<Option<Vec<Code>>, Error> {
    let rules = position.rules();
    let guesses = if consistent_only { rules.secret_count() } else { rules.max_guess_count() };
    // Marks can be hundreds of answers, and each is a column.
    let limit = if rules.scoring() == Scoring::Positional { MAX_GUESSES / 16 } else { MAX_GUESSES };
    if guesses > limit {
        return Err(Error::TooManyGuesses { guesses, limit });
    }
    Ok((!consistent_only).then(|| position.legal_guesses().collect()))
}

fn rows(
    guesses: &[Code],
    columns: usize,
    control: &Control,
    fill: &(dyn Fn(Code, &mut [u32]) + Sync),
) -> Result<Vec<u32>, Stop> {
    /// The rows between two looks at the clock.
    const TASK: usize = 2048;
    let mut sizes = vec![0; guesses.len() * columns];
    sizes.par_chunks_mut(TASK * columns).zip(guesses.par_chunks(TASK)).try_for_each(
        |(rows, guesses)| {
            rows.chunks_mut(columns).zip(guesses).for_each(|(row, &guess)| fill(guess, row));
            control.check()
        },
    )?;
    Ok(sizes)
}
