use std::{
    num::NonZero,
    sync::Mutex,
    thread,
    time::{Duration, Instant},
};

use mastermind_core::{Board, Code, Random, Ruleset};
use mastermind_engine::{Control, Progress};
use mastermind_game::{Adversary, Codemaker, kata};

use crate::{
    Error, Game, Report, Solver,
    game::Deal,
    report::ReportBuilder,
    schedule::{Schedule, TRIAL_GAMES},
    terms::Terms,
};

/// Which games to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Secrets {
    /// Every possible secret, in a random order.
    All,
    /// So many, each drawn on its own.
    Random(usize),
    /// This one.
    One(Code),
    /// So many games against an adversary, which fixes no secret.
    Adversary(usize),
}

/// A set of games. Every solver that it runs meets the same secrets.
#[derive(Clone, Debug)]
pub struct Judge {
    deals: Vec<Deal>,
    terms: Terms,
    threads: usize,
    time_limit: Option<Duration>,
}

/// How long a run with no time limit waits, in all, for guesses that never come.
const PATIENCE: Duration = Duration::from_secs(60);

const POISONED: &str = "nothing panics while it holds the results";

impl Judge {
    /// The most games in a run.
    pub const MAX_GAMES: usize = crate::error::MAX_GAMES;
    /// The most tries that a bot can be given.
    pub const MAX_TRIES: usize = 10_000;

    /// Deals the games, on a board or under a [`Ruleset`]. With a seed, they are the same every
    /// time. Only a bot can play by other rules than the classic game's.
    pub fn new(
        ruleset: impl Into<Ruleset>,
        secrets: Secrets,
        seed: Option<u64>,
    ) -> Result<Self, Error> {
        let ruleset = ruleset.into();
        let (board, deals) = (ruleset.board(), deal(&ruleset, secrets, seed)?);
        let terms = Terms {
            ruleset,
            move_timeout: Duration::from_secs(5),
            start_timeout: Duration::from_secs(10),
            tries: kata::MAX_TRIES.max(board.pegs() * board.colors()),
            always_fresh: false,
        };
        let threads = thread::available_parallelism().map_or(1, NonZero::get);
        Ok(Self { deals, terms, threads, time_limit: None })
    }

    /// The time for each guess, in place of 5 seconds.
    #[must_use]
    pub fn with_move_timeout(mut self, limit: Duration) -> Self {
        self.terms.move_timeout = limit;
        self
    }

    /// The time that a process has to start, on top of its first move, in place of 10 seconds.
    #[must_use]
    pub fn with_start_timeout(mut self, limit: Duration) -> Self {
        self.terms.start_timeout = limit;
        self
    }

    /// The time for each solver's whole run. With none, the judge gives up on a solver once it has
    /// waited in vain for ten guesses or more, and for a minute in all.
    #[must_use]
    pub fn with_time_limit(mut self, limit: Duration) -> Self {
        self.time_limit = Some(limit);
        self
    }

    /// The guesses that a bot has in a game, up to [`MAX_TRIES`](Self::MAX_TRIES), in place of 60
    /// or pegs times colors, whichever is more. A kata solution always has 60.
    #[must_use]
    pub fn with_tries(mut self, tries: usize) -> Self {
        self.terms.tries = tries.clamp(1, Self::MAX_TRIES);
        self
    }

    /// Whether even a slow solution's file is loaded afresh for every game.
    #[must_use]
    pub fn with_always_fresh(mut self, always_fresh: bool) -> Self {
        self.terms.always_fresh = always_fresh;
        self
    }

    /// The processes that play at once, in place of one for each core.
    #[must_use]
    pub fn with_threads(mut self, threads: usize) -> Self {
        self.threads = threads.max(1);
        self
    }

    /// The number of games in a run.
    pub fn games(&self) -> usize {
        self.deals.len()
    }

    /// The secrets, in the order of play. An adversary has none.
    pub fn secrets(&self) -> impl Iterator<Item = Code> {
        self.deals.iter().filter_map(Deal::secret)
    }

    /// Plays the games. If `control` stops the run, those not finished are reported as skipped.
    pub fn run(&self, solver: &Solver, control: &Control) -> Result<Report, Error> {
        let board = self.terms.ruleset.board();
        if solver.is_solution() && board != Board::CLASSIC {
            return Err(Error::NotClassic(board));
        }
        if solver.is_solution() && !self.terms.ruleset.is_standard() {
            return Err(Error::NotStandard);
        }
        let (started, results) = (Instant::now(), Mutex::default());
        let schedule = Schedule::new(self.deals.len(), self.most_timeouts());
        let limited = control.clone().with_time_limit(self.time_limit.unwrap_or(Duration::MAX));
        thread::scope(|scope| {
            let work = || self.work(solver, &limited, &schedule, &results);
            // Threads that the system refuses leave more games to the others.
            let helpers: Vec<_> = (1..self.threads.min(self.deals.len()))
                .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
                .collect();
            work()?;
            helpers.into_iter().try_for_each(|helper| helper.join().expect("workers do not panic"))
        })?;
        let results = results.into_inner().expect(POISONED);
        let mut report = results.into_report(self.deals.len() as u64, schedule.gave_up());
        report.time = started.elapsed();
        let is_late = schedule.ran_out_of_patience() || limited.check() != control.check();
        report.timed_out = is_late && report.skipped > 0 && !report.gave_up;
        Ok(report)
    }

    /// How many guesses may fail to come before the judge stops waiting.
    fn most_timeouts(&self) -> usize {
        #[expect(
            clippy::cast_possible_truncation,
            reason = "a whole number, and the cast saturates"
        )]
        let within_patience = PATIENCE.div_duration_f64(self.terms.move_timeout).ceil() as usize;
        if self.time_limit.is_some() { usize::MAX } else { within_patience.max(TRIAL_GAMES) }
    }

    fn work(
        &self,
        solver: &Solver,
        control: &Control,
        schedule: &Schedule,
        results: &Mutex<ReportBuilder>,
    ) -> Result<(), Error> {
        let mut referee = solver.referee(&self.terms, control);
        while let Some(index) = schedule.next() {
            let game = Game::play(&mut *referee, &self.deals[index], self.terms.ruleset.scoring());
            let Some(game) = game.inspect_err(|_| schedule.close())? else {
                schedule.close();
                break;
            };
            schedule.finish(game.fault.as_ref().map(|fault| fault.kind));
            let mut results = results.lock().expect(POISONED);
            results.record(index, game);
            control
                .report(Progress::Secrets { done: results.played(), all: self.deals.len() as u64 });
        }
        results.lock().expect(POISONED).note(referee.notes());
        Ok(())
    }
}

fn deal(rules: &Ruleset, secrets: Secrets, seed: Option<u64>) -> Result<Vec<Deal>, Error> {
    let games = match secrets {
        Secrets::All => rules.secret_count(),
        Secrets::One(_) => 1,
        Secrets::Random(games) | Secrets::Adversary(games) => games as u128,
    };
    if games > Judge::MAX_GAMES as u128 {
        return Err(Error::TooManyGames(games));
    }
    let mut random = Random::new(seed);
    let codemakers: Vec<Codemaker> = match secrets {
        Secrets::All => {
            let mut codes: Vec<_> = rules.secrets().map(Codemaker::from).collect();
            random.shuffle(&mut codes);
            codes
        }
        Secrets::Random(games) => (0..games).map(|_| random.secret(rules).into()).collect(),
        Secrets::One(secret) => {
            rules.check_secret(rules.board().code(secret.colors())?).map_err(Error::Rules)?;
            vec![secret.into()]
        }
        Secrets::Adversary(games) => vec![Adversary::new(rules)?.into(); games],
    };
    // A game's seed has only 32 bits, because people type it to replay the game.
    let with_seed = |codemaker| Deal { codemaker, seed: random.bits() >> 32 };
    let mut deals: Vec<_> = codemakers.into_iter().map(with_seed).collect();
    // When one game is replayed, the given seed is that game's own. A seed that drew the secret
    // is never used so, or the solver could work the secret out from it.
    if let (Secrets::One(_) | Secrets::Adversary(1), Some(seed)) = (secrets, seed) {
        deals[0].seed = seed;
    }
    Ok(deals)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn order(seed: Option<u64>) -> Vec<Code> {
        Judge::new(Board::CLASSIC, Secrets::All, seed).unwrap().secrets().collect()
    }

    #[test]
    fn every_secret_comes_once_in_an_order_that_only_a_seed_repeats() {
        assert_ne!(order(None), order(None));
        assert_eq!(order(Some(1)), order(Some(1)));
        let mut secrets = order(Some(1));
        assert!(!secrets.is_sorted());
        secrets.sort();
        assert!(secrets.into_iter().eq(Board::CLASSIC.codes()));
    }

    #[test]
    fn timeouts_are_borne_for_a_minute_unless_there_is_a_time_limit() {
        let judge = Judge::new(Board::CLASSIC, Secrets::All, None).unwrap();
        let with = |time| judge.clone().with_move_timeout(Duration::from_millis(time));
        assert_eq!([5000, 100, 60_000].map(|time| with(time).most_timeouts()), [12, 600, 10]);
        assert_eq!(judge.with_time_limit(PATIENCE).most_timeouts(), usize::MAX);
    }

    #[test]
    fn too_many_games_are_refused() {
        let largest = Board::new(16, 36, true).unwrap();
        for secrets in [Secrets::All, Secrets::Random(Judge::MAX_GAMES + 1)] {
            assert!(matches!(Judge::new(largest, secrets, None), Err(Error::TooManyGames(_))));
        }
    }
}
