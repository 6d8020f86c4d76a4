//! Many games, summed up.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use mastermind_core::{self as core, Code, Position, Random, Ruleset, narrow};
use mastermind_engine::{Error as EngineError, Progress};
use serde::Serialize;

use super::player::Player;
use crate::{Control, Error, Remedy, Result, Summary};

/// The most games of one run.
pub(super) const MAX_GAMES: usize = 1 << 24;
/// Each game in play holds its own tables, so on a large board only so many run at once.
const MAX_LARGE_GAMES_AT_ONCE: usize = 4;
/// The codes of the largest board whose games are too small to matter in that way.
const SMALL_BOARD: u128 = 1 << 16;

#[derive(Clone, Debug, Serialize)]
pub struct SolvedGames {
    #[serde(flatten)]
    pub summary: Summary,
    /// Of the average. It is 0 if every secret was played.
    pub standard_error: Option<f64>,
    pub timed_out: bool,
    /// The moves that the move time cut short.
    #[serde(skip)]
    pub moves_cut_short: usize,
    /// Of all games together. Times differ from run to run, so they stay out of the JSON.
    #[serde(skip)]
    pub time: Duration,
    #[serde(skip)]
    pub slowest_move: Duration,
}

/// The secrets of a run. Each has a number, so the threads can take them in any order.
pub(super) struct Secrets {
    rules: Ruleset,
    count: u64,
    /// `None` for every secret in turn.
    seed: Option<u64>,
    /// The candidates, where they are not the board's codes in order.
    listed: Option<Vec<Code>>,
}

impl Secrets {
    pub(super) fn all(start: &Position) -> Result<Self> {
        let (rules, limit) = (start.rules().clone(), MAX_GAMES as u128);
        if rules.secret_count() > limit {
            let error = Error::from(EngineError::BoardTooLarge { board: rules.board(), limit });
            return Err(error.with_remedy(Remedy::new("games", 1000, "Play 1000 random secrets")));
        }
        let is_whole = is_unplayed(start) && rules.secret_count() == rules.board().size();
        let listed = (!is_whole).then(|| start.candidates().collect::<Vec<_>>());
        match listed.as_ref().map_or(narrow(rules.secret_count()), |listed| listed.len() as u64) {
            0 => Err(EngineError::NoCandidates.into()),
            count => Ok(Self { rules, count, seed: None, listed }),
        }
    }

    pub(super) fn random(start: &Position, count: u64, seed: u64) -> Result<Self> {
        let listed = if is_unplayed(start) { None } else { Self::all(start)?.listed };
        Ok(Self { rules: start.rules().clone(), count, seed: Some(seed), listed })
    }

    pub(super) fn get(&self, index: u64) -> Code {
        let random = self.seed.map(|seed| Random::with_stream(seed, index));
        match (random, &self.listed) {
            (Some(mut random), Some(listed)) => listed[random.below(listed.len())],
            (Some(mut random), None) => random.secret(&self.rules),
            (None, Some(listed)) => listed[narrow::<usize, _>(index)],
            (None, None) => self.rules.board().code_at(index.into()).expect("there are so many"),
        }
    }
}

fn is_unplayed(position: &Position) -> bool {
    position.turns().is_empty() && position.hints().is_empty()
}

#[derive(Default)]
struct Totals {
    summary: core::Summary,
    time: Duration,
    slowest_move: Duration,
    timed_out: usize,
}

impl Totals {
    fn play(&mut self, player: &Player<'_>, secret: Code, control: &Control) -> Result<()> {
        let mut guesses = 0;
        player.play(secret, control, |played| {
            guesses += 1;
            self.summary.first_guess.get_or_insert(played.turn.guess);
            self.time += played.time;
            self.slowest_move = self.slowest_move.max(played.time);
            self.timed_out += usize::from(played.choice.is_some_and(|choice| choice.timed_out));
            Ok::<_, Error>(())
        })?;
        self.summary.record(guesses, 1);
        Ok(())
    }
}

pub(super) fn play(
    player: &Player<'_>,
    secrets: &Secrets,
    control: &Control,
) -> Result<SolvedGames> {
    let all = play_all(player, secrets, control)?;
    let mut summary = core::Summary::new(all[0].summary.first_guess);
    all.iter().for_each(|totals| summary.add(&totals.summary));
    let moves_cut_short = all.iter().map(|totals| totals.timed_out).sum();
    Ok(SolvedGames {
        summary: Summary::new(&summary, player.start().notation()),
        standard_error: if secrets.seed.is_some() { summary.standard_error() } else { Some(0.0) },
        timed_out: moves_cut_short > 0,
        moves_cut_short,
        time: all.iter().map(|totals| totals.time).sum(),
        slowest_move: all.iter().map(|totals| totals.slowest_move).max().unwrap_or_default(),
    })
}

/// The totals of the first game, and those of each thread.
fn play_all(player: &Player<'_>, secrets: &Secrets, watched: &Control) -> Result<Vec<Totals>> {
    // All games share their opening, which one game finds for the others.
    let (mut first, control) = (Totals::default(), watched.unobserved());
    first.play(player, secrets.get(0), &control)?;

    let (next, done) = (AtomicU64::new(1), AtomicU64::new(1));
    let is_large = secrets.rules.secret_count() > SMALL_BOARD;
    let results = rayon::broadcast(|thread| {
        let mut totals = Totals::default();
        while !is_large || thread.index() < MAX_LARGE_GAMES_AT_ONCE {
            let index = next.fetch_add(1, Relaxed);
            if index >= secrets.count {
                break;
            }
            if let Err(error) = totals.play(player, secrets.get(index), &control) {
                next.store(secrets.count, Relaxed);
                return Err((index, error));
            }
            watched.report(Progress::Count {
                done: done.fetch_add(1, Relaxed) + 1,
                all: secrets.count,
            });
        }
        Ok(totals)
    });
    // Every game before a failed one was played, so the earliest error is the same in each run.
    let mut results: Vec<_> = [Ok(first)].into_iter().chain(results).collect();
    results.sort_by_key(|result| result.as_ref().err().map(|&(index, _)| index));
    results.into_iter().map(|result| result.map_err(|(_, error)| error)).collect()
}
