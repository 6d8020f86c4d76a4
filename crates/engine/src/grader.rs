//! What one move costs against the best play: for a review, and for the many games of a learner.

use mastermind_core::{Code, Count, Position, Ruleset, Scoring};
use quick_cache::sync::Cache;

use crate::{
    Advisor, Control, Error,
    advisor::{Method, Ranking, Rating},
    exact::{Prover, Search, Subproblem},
    large::Outlook,
    listing::list,
};

/// The most legal guesses with which every position is solved exactly in milliseconds: the classic
/// board with blanks.
const MAX_PROVED_GUESSES: u128 = 2401;
/// The same for secrets: the classic board.
const MAX_PROVED_SECRETS: u128 = 1296;
/// More pegs or more colors than these make long games even of few secrets.
const MAX_PROVED_SHAPE: (usize, usize) = (5, 10);
const MEMO_BYTES: usize = 256 << 20;

/// A position, its best guess, and the guess that was played in it, if any.
#[derive(Clone, Copy)]
pub(crate) struct Assessment {
    pub(crate) candidates: Count,
    /// Never worse than the guess played. `None` once the game is won.
    pub(crate) best: Option<Rating>,
    pub(crate) played: Option<Rating>,
    /// For the guess played, if both ratings rest on counts alone.
    pub(crate) outlook: Option<Outlook>,
    /// Whether the attempts ran out before the game was won.
    is_lost: bool,
    pub(crate) proved: bool,
    pub(crate) timed_out: bool,
}

impl Assessment {
    pub(crate) fn new(
        advisor: &Advisor,
        position: &Position,
        guess: Option<Code>,
        control: &Control,
    ) -> Result<Self, Error> {
        if position.is_won() {
            let rate = |guess| Rating {
                guess,
                is_candidate: position.falling_back().admits(guess),
                expected: 0.0,
                total: Some(0),
                win_chance: None,
                method: Method::Exact,
            };
            return Ok(Self {
                candidates: Count::Exact(1),
                best: None,
                played: guess.map(rate),
                outlook: None,
                is_lost: false,
                proved: true,
                timed_out: false,
            });
        }
        let auto = advisor.advice(position, None, control)?;
        let Ranking { best, candidates, proved, timed_out, .. } = auto.rank(1)?;
        let best = best[0];
        let rate = |guess| {
            if guess == best.guess { Ok(best) } else { advisor.rate(position, guess, control) }
        };
        let played = guess.map(rate).transpose()?;
        // The guess played may beat the best one found: that may be an estimate, or a search may
        // have had fewer guesses to choose from than the player.
        let beats = |played: &Rating| played.beats(&best);
        let is_by_counts = played.iter().chain([&best]).all(|it| it.method.is_by_counts());
        Ok(Self {
            candidates,
            best: Some(played.filter(beats).unwrap_or(best)),
            played,
            outlook: guess.filter(|_| is_by_counts).map(|guess| auto.outlook(guess)),
            is_lost: guess.is_none() && advisor.attempts_left(position) == Some(0),
            proved: proved && played.is_none_or(|played| played.total.is_some()),
            timed_out,
        })
    }

    /// The guesses that best play needs on average. A lost game counts as one guess more.
    pub(crate) fn expected(&self) -> f64 {
        if self.is_lost { 1.0 } else { self.best.map_or(0.0, |best| best.expected) }
    }

    /// The chance of winning in time that the move gave up, if that is known.
    pub(crate) fn risk(&self) -> Option<f64> {
        Some(self.best?.win_chance? - self.played?.win_chance?)
    }

    /// The guesses that the move added on average, over the best.
    pub(crate) fn cost(&self) -> f64 {
        self.played.map_or(0.0, |played| played.expected - self.expected())
    }
}

/// Grades moves as [`review`](crate::assist::review) does. Small games have a shortcut to the same
/// figures: one memo of exact totals for all games, so that it gets faster as it is used.
#[derive(Debug)]
pub struct Grader {
    advisor: Advisor,
    prover: Option<Prover>,
    /// The grades of first guesses. Every game needs one, and they are the slowest to get from the
    /// memo.
    openings: Cache<Code, Grade>,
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
            && !rules.rare_secrets()
            && board.pegs() <= MAX_PROVED_SHAPE.0
            && board.colors() <= MAX_PROVED_SHAPE.1
            && (rules.scoring().tells_pairs() || rules.scoring() == Scoring::Positional);
        let search = Search { memory_limit: MEMO_BYTES, ..Search::new(rules.clone().into()) };
        let prover = is_small.then(|| Prover::new(&search)).transpose()?;
        Ok(Self { advisor, prover, openings: Cache::new(2 * MAX_PROVED_GUESSES as usize) })
    }

    /// Grades `guess` in `position`, which has the grader's rules and is not won.
    pub fn grade(
        &self,
        position: &Position,
        guess: Code,
        control: &Control,
    ) -> Result<Grade, Error> {
        let Some(prover) = &self.prover else {
            let assessment = Assessment::new(&self.advisor, position, Some(guess), control)?;
            // No guess costs more than the turn that it takes, though an estimate may say so.
            return Ok(Grade { regret: assessment.cost().min(1.0), proved: assessment.proved });
        };
        let grade = || {
            let candidates = &list(position, control)?;
            let total = |guess| {
                prover.value(
                    &Subproblem { candidates, turns: position.turns(), guess, guesses_left: None },
                    u64::MAX,
                    control,
                )
            };
            let extra = total(Some(guess))?.saturating_sub(total(None)?);
            Ok(Grade { regret: extra as f64 / candidates.len() as f64, proved: true })
        };
        if !position.turns().is_empty() || !position.hints().is_empty() {
            return grade();
        }
        // Not `get_or_insert_with`, which would block a thread of the pool that the search runs on.
        self.openings
            .get(&guess)
            .map_or_else(|| grade().inspect(|&grade| self.openings.insert(guess, grade)), Ok)
    }
}
