//! The best guess of a position, by whichever way is the least work.

use std::{borrow::Cow, sync::OnceLock};

use mastermind_core::{Code, Position, Ruleset, Scoring};
use rayon::prelude::*;

use super::{criterion::Criterion, leader::Leader, multisets::Multisets, sweep::Sweep};
use crate::{
    Control, Error, Stop,
    kernel::Candidates,
    listing::MAX_CODES,
    parts::Parts,
    rating::Ranked,
    symmetry::{SpareColors, Symmetry},
};

/// So many candidates are rated before a sweep, so that it has a cost to beat from the start.
const SEEDS: usize = 32;
/// With fewer candidates than this, finding the symmetries takes longer than it saves.
const SYMMETRY_PAYS: usize = 400;
/// The scores in one task: enough to be worth another thread, and few enough to stop soon when
/// asked.
const TASK: usize = 1 << 22;

/// Chooses in any number of positions of one game.
pub(crate) struct Chooser<'a> {
    /// `None` to play the lowest candidate.
    criterion: Option<Criterion>,
    pub(super) consistent_only: bool,
    pub(super) control: &'a Control,
    /// The guesses of a plain game, and those of any other. Each is listed when first needed.
    multisets: OnceLock<Multisets>,
    guesses: OnceLock<Vec<Code>>,
}

impl<'a> Chooser<'a> {
    /// A chooser for `start` and the positions that follow it.
    pub(crate) fn new(
        start: &Position,
        criterion: Option<Criterion>,
        consistent_only: bool,
        control: &'a Control,
    ) -> Result<Self, Error> {
        let guesses = start.rules().max_guess_count();
        if guesses > MAX_CODES && criterion.is_some() && !consistent_only && !start.is_plain() {
            return Err(Error::TooManyGuesses { guesses, limit: MAX_CODES });
        }
        let (multisets, guesses) = Default::default();
        Ok(Self { criterion, consistent_only, control, multisets, guesses })
    }

    /// The best guess. `codes` are all the candidates, in symbol order, and there is at least one.
    pub(crate) fn best(&self, position: &Position, codes: &[Code]) -> Result<Code, Stop> {
        let Some(criterion) = self.criterion else { return Ok(codes[0]) };
        if position.is_plain() {
            let candidates = Candidates::new(position.board(), position.scoring(), codes.to_vec());
            return self.best_plain(&played(position), &candidates, true);
        }
        let best_of = |guesses: &[Code]| self.rate_by_parts(criterion, guesses, position, codes);
        let candidate = best_of(codes)?;
        if self.consistent_only || candidate.cost == 0 {
            return Ok(candidate.guess);
        }
        let all = || self.guesses.get_or_init(|| position.rules().guesses().collect());
        let best = match representatives(position, codes) {
            Some(guesses) => best_of(&guesses),
            None => best_of(&legal_among(all(), position)),
        };
        Ok(best?.min(candidate).guess)
    }

    /// The same for a [plain](Position::is_plain) position, where a [`Sweep`] rules out most guesses
    /// without rating them. `is_alone` says that other threads have no positions to work on.
    pub(super) fn best_plain(
        &self,
        played: &[Code],
        candidates: &Candidates,
        is_alone: bool,
    ) -> Result<Code, Stop> {
        let (board, codes) = (candidates.board, &candidates.codes);
        let Some(criterion) = self.criterion else { return Ok(codes[0]) };
        let mut leader = Leader::new(candidates, criterion);
        let symmetry = (codes.len() >= SYMMETRY_PAYS).then(|| Symmetry::after(played, candidates));

        if self.consistent_only && codes.len() > SEEDS {
            let is_wanted =
                |&guess: &Code| symmetry.as_ref().is_none_or(|symmetry| symmetry.represents(guess));
            let guesses: Vec<_> = codes.iter().copied().filter(is_wanted).collect();
            return self.rate_each(&guesses, leader);
        }
        if let Some(symmetry) = symmetry.filter(|symmetry| listing_pays(symmetry, codes.len())) {
            return self.rate_each(&symmetry.representatives(), leader);
        }

        for &guess in codes.iter().step_by(codes.len().div_ceil(SEEDS)) {
            if leader.limit(guess, true).is_some() {
                leader.rate(guess);
            }
        }
        let candidates_rated = codes.len() <= SEEDS;
        if candidates_rated && (self.consistent_only || leader.limit(codes[0], false).is_none()) {
            return Ok(leader.guess());
        }

        let multisets = self.multisets.get_or_init(|| Multisets::new(board));
        let (spare, control) = (SpareColors::new(played, candidates), self.control);
        let sweep = |mut best, share| {
            Sweep { multisets, leader: &mut best, spare, candidates_rated, share, control }
                .run()?;
            Ok(best)
        };
        let is_long = is_alone && board.size() * codes.len() as u128 > 64 * TASK as u128;
        let leader = if is_long {
            let threads = rayon::current_num_threads().min(64);
            let share = |thread| (thread..64).step_by(threads).map(|lane| 1u64 << lane).sum();
            let leaders =
                (0..threads).into_par_iter().map(|thread| sweep(leader.clone(), share(thread)));
            leaders.try_reduce(|| leader.clone(), |a, b| Ok(a.merge(b)))
        } else {
            sweep(leader, u64::MAX)
        };
        Ok(leader?.guess())
    }

    /// The best of `guesses` in a plain position. `empty` has rated none yet.
    fn rate_each(&self, guesses: &[Code], empty: Leader<'_>) -> Result<Code, Stop> {
        let rate = |guesses: &[Code]| {
            self.control.check()?;
            let mut leader = empty.clone();
            guesses.iter().for_each(|&guess| leader.rate(guess));
            Ok(leader)
        };
        let task = TASK.div_ceil(empty.candidates.len() + 1000);
        let leader = if guesses.len() <= task {
            rate(guesses)
        } else {
            guesses.par_chunks(task).map(rate).try_reduce(|| empty.clone(), |a, b| Ok(a.merge(b)))
        };
        leader.map(|leader| leader.guess())
    }

    /// The best of `guesses`, which are in symbol order, under any rules.
    ///
    /// It stops at a guess that costs nothing. A later one could beat that only by being a
    /// candidate, and the caller has rated the candidates before.
    fn rate_by_parts(
        &self,
        criterion: Criterion,
        guesses: &[Code],
        position: &Position,
        codes: &[Code],
    ) -> Result<Ranked, Stop> {
        let rate = |guesses: &[Code]| {
            self.control.check()?;
            let mut parts = Parts::new(position.board(), position.scoring(), codes);
            let mut best = Ranked { cost: u64::MAX, cannot_win: true, guess: guesses[0] };
            for &guess in guesses {
                let (sizes, wins) = parts.of(guess);
                let cost = criterion.cost(sizes);
                best = best.min(Ranked { cost, cannot_win: wins == 0, guess });
                if cost == 0 {
                    break;
                }
            }
            Ok(best)
        };
        // Each task lays the codes out anew, so it gets at least some hundreds of guesses.
        let task = (2 * TASK / (codes.len() + 100)).max(256);
        let best = guesses.par_chunks(task).map(rate).try_reduce_with(|a, b| Ok(a.min(b)));
        best.expect("a position has a guess")
    }
}

/// The guesses played so far.
pub(super) fn played(position: &Position) -> Vec<Code> {
    position.turns().iter().map(|turn| turn.guess).collect()
}

/// Those of a game's `guesses` that are legal in a position.
pub(super) fn legal_among<'a>(guesses: &'a [Code], position: &Position) -> Cow<'a, [Code]> {
    match position.rules().hard() {
        true => guesses.iter().copied().filter(|&guess| position.allows(guess)).collect(),
        false => guesses.into(),
    }
}

/// The lowest guess of each orbit, given all the candidates. `None` if [`Symmetry`] does not apply:
/// it needs rules that treat all pegs alike and all colors alike, no blanks, and answers that name
/// no peg. After `123=G--`, a map that keeps that guess can still move its green.
pub(super) fn representatives(position: &Position, codes: &[Code]) -> Option<Vec<Code>> {
    let (board, played) = (position.board(), played(position));
    let has_blanks = position.rules().blanks() || played.iter().any(Code::has_blank);
    let is_even = !board.needs_list() && position.symmetries() == Ruleset::new(board).symmetries();
    (is_even && !has_blanks && position.scoring() != Scoring::Positional).then(|| {
        let candidates = Candidates::new(board, position.scoring(), codes.to_vec());
        Symmetry::after(&played, &candidates).representatives()
    })
}

/// Whether rating one guess of each orbit is less work than a sweep, which gains only from the
/// symmetries of the colors and not from those of the pegs.
fn listing_pays(symmetry: &Symmetry, candidates: usize) -> bool {
    symmetry.peg_order() >= 16 + 100_000 / candidates as u64
}
