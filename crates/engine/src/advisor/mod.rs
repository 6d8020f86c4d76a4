//! One call in front of every way to choose a guess.

mod auto;
mod budget;
mod choice;
mod effort;
mod memory;
mod plans;
#[cfg(test)]
mod tests;
mod trees;

use std::time::Duration;

use mastermind_core::{Code, Count, Position, Tree};

pub use choice::{Choice, Method, Ranking, Rating};
pub use effort::Effort;

use self::{auto::Auto, budget::Budget, memory::Memory, plans::Plans};
use crate::{
    Control, Error, Strategy, anagrams, book,
    exact::Search,
    large::{self, Survey},
    one_step::{self, Criterion},
};

/// Chooses guesses by a strategy, on any board.
///
/// One advisor serves many games and threads, and remembers its choices in bounded memory. A
/// position gets the same guess in every run, unless the choice says that it timed out.
///
/// ```
/// use mastermind_core::{Position, Random, Turn, score};
/// use mastermind_engine::{Advisor, Control};
///
/// let board = "6x9".parse()?;
/// let secret = Random::from_seed(1).code(board);
/// let (advisor, mut position) = (Advisor::default(), Position::new(board));
/// while !position.is_won() {
///     let guess = advisor.choose(&position, &Control::new())?.guess;
///     position.play(Turn::new(guess, score(secret, guess)));
/// }
/// assert!(position.turns().len() <= 8);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Advisor {
    strategy: Strategy,
    max_guesses: Option<usize>,
    consistent_only: bool,
    first: Option<Code>,
    effort: Effort,
    move_time: Duration,
    memory: Memory,
    plans: Plans,
}

impl Advisor {
    /// How long a move may take, unless [`with_move_time`](Self::with_move_time) says otherwise.
    pub const DEFAULT_MOVE_TIME: Duration = Duration::from_secs(2);

    /// An advisor that plays `strategy`.
    pub fn new(strategy: Strategy) -> Self {
        Self {
            strategy,
            max_guesses: None,
            consistent_only: false,
            first: None,
            effort: Effort::default(),
            move_time: Self::DEFAULT_MOVE_TIME,
            memory: Memory::default(),
            plans: Plans::default(),
        }
    }

    /// Limits the length of the whole game, so the turns already played count. That is unlike
    /// [`Search::with_max_guesses`], which counts only the guesses from its position on.
    ///
    /// Only [`Strategy::Optimal`] and [`Strategy::Auto`] keep to the limit, and **every other
    /// strategy ignores it**. `Auto` then plays as `Optimal` does, and fails if the move time is too
    /// short for that.
    #[must_use]
    pub fn with_max_guesses(self, max_guesses: Option<usize>) -> Self {
        Self { max_guesses, ..self.forget() }
    }

    /// Plays only candidates.
    #[must_use]
    pub fn with_consistent_only(self, consistent_only: bool) -> Self {
        Self { consistent_only, ..self.forget() }
    }

    /// Opens with this guess when no turn has been played.
    #[must_use]
    pub fn with_first(self, first: Option<Code>) -> Self {
        Self { first, ..self.forget() }
    }

    /// Sets the work that [`Strategy::Auto`] spends on a move.
    #[must_use]
    pub fn with_effort(self, effort: Effort) -> Self {
        Self { effort, ..self.forget() }
    }

    /// Caps the time that [`Strategy::Auto`] spends on a move.
    #[must_use]
    pub fn with_move_time(self, move_time: Duration) -> Self {
        Self { move_time, ..self }
    }

    /// The strategy played.
    pub fn strategy(&self) -> Strategy {
        self.strategy
    }

    /// The guess to play in `position`. In a position that is won, that is the secret.
    pub fn choose(&self, position: &Position, control: &Control) -> Result<Choice, Error> {
        control.check()?;
        if let Some(choice) = self.memory.recall(position) {
            return Ok(choice);
        }
        anagrams::check(position.rules(), || Ok(count(position, control)?.approximate()))?;
        let choice = self.search(position, self.move_time, control)?;
        if !choice.timed_out {
            self.memory.keep(position, choice);
        }
        Ok(choice)
    }

    /// The best `count` guesses in `position`, by the guesses that the game is expected to take.
    ///
    /// Whatever the strategy, this searches as [`Strategy::Auto`] does, but tries harder for a proof.
    pub fn rank(
        &self,
        position: &Position,
        count: usize,
        control: &Control,
    ) -> Result<Ranking, Error> {
        self.advice(position, None, control)?.rank(count)
    }

    /// The same, for a caller whose survey may have cost more than a move can.
    pub(crate) fn rank_given(
        &self,
        position: &Position,
        survey: &Survey,
        count: usize,
        control: &Control,
    ) -> Result<Ranking, Error> {
        self.advice(position, Some(survey), control)?.rank(count)
    }

    /// What `guess` is worth in `position`, on the scale of [`rank`](Self::rank). It may repeat a
    /// color and hold blanks under any rules.
    pub fn rate(
        &self,
        position: &Position,
        guess: Code,
        control: &Control,
    ) -> Result<Rating, Error> {
        position
            .board()
            .any_guess(guess.colors())
            .map_err(|_| Error::IllegalGuess(position.notation().format(guess)))?;
        self.advice(position, None, control)?.rate(guess)
    }

    /// What was chosen under other settings no longer holds.
    fn forget(self) -> Self {
        Self { memory: Memory::default(), plans: Plans::default(), ..self }
    }

    fn advice<'a>(
        &self,
        position: &'a Position,
        known: Option<&Survey>,
        control: &Control,
    ) -> Result<Auto<'a>, Error> {
        let budget = Budget::to_advise(position.board(), self.effort);
        Auto::new(position, known, self.consistent_only, budget, self.move_time, control)
    }

    fn search(
        &self,
        position: &Position,
        move_time: Duration,
        control: &Control,
    ) -> Result<Choice, Error> {
        let board = position.board();
        if self.strategy == Strategy::First && self.opening(position).is_none() || position.is_won()
        {
            let guess = large::lowest(position, 1, control)?.pop().ok_or(Error::NoCandidates)?;
            Ok(Choice::new(guess, count(position, control)?, Method::Lowest))
        } else if self.needs_proof() {
            self.follow_proof(position, move_time, control)
        } else if let Some(guess) = one_step::opening(self.first, self.consistent_only, position)? {
            Ok(Choice::new(guess, count(position, control)?, Method::Given))
        } else if let Some(criterion) = Criterion::of(self.strategy) {
            let codes = one_step::list(position, control)?;
            let candidates = Count::Exact(codes.len() as u128);
            let best = one_step::best(position, codes, criterion, self.consistent_only, control)?;
            Ok(Choice::new(best, candidates, Method::OneStep))
        } else if let Some(node) = book::entry(position).filter(|_| !self.consistent_only) {
            let choice = Choice::new(node.guess(), count(position, control)?, Method::Book);
            Ok(Choice { proved: true, ..choice })
        } else {
            let budget = Budget::to_play(board, self.effort);
            Ok(Auto::new(position, None, self.consistent_only, budget, move_time, control)?
                .rank(1)?
                .into())
        }
    }

    fn opening(&self, position: &Position) -> Option<Code> {
        self.first.filter(|_| position.turns().is_empty())
    }

    /// Only exact search can promise a worst case.
    fn needs_proof(&self) -> bool {
        self.strategy == Strategy::Optimal
            || self.strategy == Strategy::Auto && self.max_guesses.is_some()
    }

    fn follow_proof(
        &self,
        position: &Position,
        move_time: Duration,
        control: &Control,
    ) -> Result<Choice, Error> {
        let guess = match self.plans.guess(position) {
            Some(guess) => guess,
            None => {
                let limit = if self.strategy == Strategy::Auto { move_time } else { Duration::MAX };
                let tree = self.prove(position, &control.unobserved().with_time_limit(limit))?;
                let guess = tree.root().ok_or(Error::NoCandidates)?.guess();
                self.plans.keep(tree);
                guess
            }
        };
        let proved = self.opening(position).is_none();
        let method = if proved { Method::Exact } else { Method::Given };
        Ok(Choice { proved, ..Choice::new(guess, count(position, control)?, method) })
    }

    fn prove(&self, position: &Position, control: &Control) -> Result<Tree, Error> {
        let left = self.max_guesses.map(|most| most.saturating_sub(position.turns().len()));
        let is_free = left.is_none() && !self.consistent_only && self.opening(position).is_none();
        if let Some(tree) = is_free.then(|| book::proved_book(position)).flatten() {
            return Ok(tree);
        }
        let search =
            Search::new(position.clone()).with_max_guesses(left).with_first(self.opening(position));
        search.with_consistent_only(self.consistent_only).prove(control).map_err(|error| {
            match (error, self.max_guesses) {
                (Error::NoStrategy(_), Some(most)) => Error::NoStrategy(most),
                (error, _) => error,
            }
        })
    }
}

impl Default for Advisor {
    fn default() -> Self {
        Self::new(Strategy::default())
    }
}

/// The number of candidates, on any board: exact where that is affordable.
pub fn count(position: &Position, control: &Control) -> Result<Count, Error> {
    Ok(large::survey(position, 1, control)?.count)
}
