//! What one move costs against the best play, for many games of the same rules.

use std::{
    collections::HashMap,
    fmt,
    sync::{Mutex, PoisonError},
};

use mastermind_core::{Code, Position, Ruleset, Scoring};

use crate::{
    Advisor, Control, Error,
    exact::{Job, Prover, Search},
    one_step,
};

/// The most legal guesses with which every position is solved exactly in milliseconds: the classic
/// board with blanks.
const MAX_PROVED_GUESSES: u128 = 2401;
/// The same for secrets: the classic board.
const MAX_PROVED_SECRETS: u128 = 1296;
/// More pegs or more colors than these make long games even of few secrets.
const MAX_PROVED_SHAPE: (usize, usize) = (5, 10);
const MEMO_BYTES: usize = 256 << 20;

/// Grades moves as [`review`](crate::assist::review) does. On small boards it keeps one memo for all
/// games, so it gets faster as it is used.
pub struct Grader {
    advisor: Advisor,
    prover: Option<Prover>,
    start: Position,
    /// Every game begins with one of these, and they take the longest to look up in the memo.
    openings: Mutex<HashMap<Code, Grade>>,
}

/// What a move cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Grade {
    /// The guesses that it added on average, over the best move.
    pub regret: f64,
    /// Whether search proved that. If not, it is an estimate.
    pub proved: bool,
}

impl Grader {
    /// A grader for games of these rules, which asks `advisor` where a proof could take long.
    pub fn new(rules: &Ruleset, advisor: Advisor) -> Result<Self, Error> {
        let board = rules.board();
        let is_small = rules.max_guess_count() <= MAX_PROVED_GUESSES
            && rules.secret_count() <= MAX_PROVED_SECRETS
            && board.pegs() <= MAX_PROVED_SHAPE.0
            && board.colors() <= MAX_PROVED_SHAPE.1
            && (rules.scoring().tells_pairs() || rules.scoring() == Scoring::Positional);
        let start = Position::from(rules.clone());
        let search = Search::new(start.clone()).with_memory_limit(MEMO_BYTES);
        let prover = is_small.then(|| Prover::new(&search)).transpose()?;
        Ok(Self { advisor, prover, start, openings: Mutex::default() })
    }

    /// Grades `guess` in `position`, which has the grader's rules and is not won.
    pub fn grade(
        &self,
        position: &Position,
        guess: Code,
        control: &Control,
    ) -> Result<Grade, Error> {
        let Some(prover) = &self.prover else {
            let ranking = self.advisor.rank(position, 1, control)?;
            let (best, played) = (ranking.best[0], self.advisor.rate(position, guess, control)?);
            let regret = if guess == best.guess { 0.0 } else { played.expected - best.expected };
            // An estimate can be beaten, and no guess costs more than the turn that it takes.
            let proved = ranking.proved && played.total.is_some();
            return Ok(Grade { regret: regret.clamp(0.0, 1.0), proved });
        };
        let openings = || self.openings.lock().unwrap_or_else(PoisonError::into_inner);
        let is_opening = *position == self.start;
        if let Some(&grade) = openings().get(&guess).filter(|_| is_opening) {
            return Ok(grade);
        }
        let candidates = &one_step::list(position, control)?;
        if candidates.is_empty() {
            return Err(Error::NoCandidates);
        }
        let value =
            |guess| prover.value(&Job { candidates, guess, guesses_left: None }, u64::MAX, control);
        let extra = value(Some(guess))?.saturating_sub(value(None)?);
        let grade = Grade { regret: extra as f64 / candidates.len() as f64, proved: true };
        if is_opening {
            openings().insert(guess, grade);
        }
        Ok(grade)
    }
}

impl fmt::Debug for Grader {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Grader").field("advisor", &self.advisor).finish_non_exhaustive()
    }
}
