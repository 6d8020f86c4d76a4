//! The table on which one-step strategies choose, for those who bring a strategy of their own.

use std::collections::BTreeSet;

use mastermind_core::{Answer, Code, Position, Scoring, Tree};
use rayon::prelude::*;

use super::{each::representatives, list, opening};
use crate::{Control, Error, Stop, grow, kernel::Candidates};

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
        if candidates.is_empty() {
            return Err(Error::NoCandidates);
        }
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
            if let Some(first) = opening(first, consistent_only, position)? {
                return Ok(first);
            }
            let guesses = match &legal {
                Some(all) => representatives(position, codes).unwrap_or_else(|| all.clone()),
                None => codes.to_vec(),
            };
            let table = Self::new(position, guesses, codes.to_vec(), control)?;
            Ok(cost(&table).and_then(|costs| table.cheapest(&costs)).ok_or(Stop::Cancelled)?)
        };
        grow::tree(position, list(position, control)?, choose, control)
    }

    fn new(
        position: &Position,
        guesses: Vec<Code>,
        candidates: Vec<Code>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (board, scoring) = (position.board(), position.scoring());
        let pegs = board.pegs() as u8;
        let pairs =
            (0..pegs).flat_map(|black| (0..=pegs - black).map(move |w| Answer::new(black, w)));
        let mut answers: Vec<_> = match scoring {
            Scoring::Standard => {
                pairs.filter(|&pair| pair != Answer::new(pegs - 1, 1)).map(Into::into).collect()
            }
            Scoring::PerPeg => pairs.map(Into::into).collect(),
            Scoring::Black => (0..pegs).map(Answer::Black).collect(),
            Scoring::Total => (0..=pegs).map(Answer::Total).collect(),
            Scoring::Positional => {
                return Self::by_marks(position, guesses, candidates, control);
            }
        };
        answers.push(position.rules().win());
        let planes = Candidates::new(board, scoring, candidates.clone());
        let sizes = rows(&guesses, answers.len(), control, |guess, row| {
            let histogram = planes.histogram(guess);
            row.iter_mut()
                .zip(&answers)
                .for_each(|(size, &answer)| *size = histogram.count(answer));
        })?;
        Ok(Self { guesses, answers, sizes, candidates })
    }

    /// The kernel counts only blacks and whites, so marks come from the plain function.
    fn by_marks(
        position: &Position,
        guesses: Vec<Code>,
        candidates: Vec<Code>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (scoring, win) = (position.scoring(), position.rules().win());
        let mut given = BTreeSet::new();
        for &guess in &guesses {
            control.check()?;
            given.extend(candidates.iter().map(|&secret| scoring.answer(secret, guess)));
        }
        given.remove(&win);
        let mut answers = Vec::from_iter(given);
        let others = answers.len();
        let sizes = rows(&guesses, others + 1, control, |guess, row| {
            for &secret in &candidates {
                row[answers.binary_search(&scoring.answer(secret, guess)).unwrap_or(others)] += 1;
            }
        })?;
        answers.push(win);
        Ok(Self { guesses, answers, sizes, candidates })
    }

    fn cheapest(&self, costs: &[f64]) -> Option<Code> {
        let all = self.candidates.len() as u32;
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
    let is_marks = matches!(rules.win(), Answer::Marks(_));
    let limit = if is_marks { MAX_GUESSES / 16 } else { MAX_GUESSES };
    if guesses > limit {
        return Err(Error::TooManyGuesses { guesses, limit });
    }
    Ok((!consistent_only).then(|| rules.guesses().collect()))
}

fn rows(
    guesses: &[Code],
    columns: usize,
    control: &Control,
    fill: impl Fn(Code, &mut [u32]) + Sync,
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
