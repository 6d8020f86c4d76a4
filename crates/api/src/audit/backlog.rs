//! The claims that an audit has yet to check: which comes next, and how long they may take.
//!
//! A claim on a position that takes long is split into claims on its guesses, which any thread or job
//! can check. It is settled with the last of them.

use std::{
    collections::{BTreeMap, BTreeSet, VecDeque},
    mem,
    time::Duration,
};

use mastermind_core::{
    Code,
    proof::{Audit, AuditError, Bound, Check, OpenClaim, Place, Proof, Record, Split},
};
use mastermind_engine::Progress;
use web_time::Instant;

use super::{
    forecast::{Forecast, work},
    worker::Outcome,
};

/// A position has thousands of guesses, most of them quick. So their checks go to the record only
/// once they have taken so long together, or at a stop.
const MAX_UNRECORDED: Duration = Duration::from_secs(60);

#[derive(Debug)]
pub(super) struct Backlog {
    pub(super) audit: Audit,
    /// The claims that were settled on the record's word, wholly or in part.
    pub(super) recorded: u64,
    pub(super) forecast: Forecast,
    /// When each check that is under way in this process began.
    pub(super) running: BTreeMap<Place, Instant>,
    /// The shard's claims that were not handed out yet, the cheapest first.
    waiting: VecDeque<OpenClaim>,
    /// The claims that are left to other shards.
    elsewhere: BTreeSet<Place>,
    splits: BTreeMap<Place, SplitClaim>,
}

#[derive(Debug)]
struct SplitClaim {
    split: Split,
    size: usize,
    /// The open guesses that were not handed out yet. The costliest, with the least floor, come last.
    waiting: Vec<Code>,
    /// What it has taken so far, on all threads together.
    time: Duration,
    unrecorded: Vec<Check>,
    /// Whether the record had the check of a guess.
    is_recorded: bool,
}

impl SplitClaim {
    fn claim_on(&self, guess: Code) -> Option<OpenClaim> {
        let (bound, floor) = (self.split.bound_on(guess), *self.split.open.get(&guess)?);
        Some(OpenClaim { bound, floor, upper: None, size: self.size })
    }
}

impl Backlog {
    /// Takes the word of a `record`, which must be of the proof's problem, and leaves all but the
    /// `shard`-th of so many `shards` to others.
    pub(super) fn new(
        mut audit: Audit,
        proof: &Proof,
        record: Option<&Record>,
        (shard, shards): (usize, usize),
    ) -> Self {
        // Shards are dealt out in the order of the sizes, which is the same on every machine and
        // with any record.
        let mut claims = Vec::from_iter(audit.open().values());
        claims.sort_by_key(|claim| (claim.size, claim.bound.at_least));
        let others = claims.iter().enumerate().filter(|(index, _)| index % shards != shard);
        let mut elsewhere = BTreeSet::from_iter(others.map(|(_, claim)| claim.bound.place.clone()));

        let (all, mut forecast) = (claims.len(), Forecast::default());
        if let Some(record) = record {
            for claim in claims {
                record.check_of(&claim.bound).inspect(|check| forecast.add(claim, check.time));
            }
            audit.trust(proof, record);
        }
        elsewhere.retain(|place| audit.open().contains_key(place));

        // Among claims within a factor of four, those after the same turns stay together, since the
        // plain search keeps its last table.
        let mut waiting = Vec::from_iter(audit.open().values().cloned());
        waiting.retain(|claim| !elsewhere.contains(&claim.bound.place));
        let rank = |claim: &OpenClaim| work(claim).log(4.0).floor();
        waiting.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
        let (recorded, (running, splits)) = ((all - audit.open().len()) as u64, Default::default());
        Self { audit, recorded, forecast, running, waiting: waiting.into(), elsewhere, splits }
    }

    /// The waiting claim with the most candidates.
    pub(super) fn largest(&self) -> Option<&OpenClaim> {
        self.waiting.iter().max_by_key(|claim| claim.size)
    }

    /// The number of claims that can be handed out now.
    pub(super) fn waiting(&self) -> usize {
        self.waiting.len() + self.splits.values().map(|claim| claim.waiting.len()).sum::<usize>()
    }

    /// Whether every claim of the shard is checked.
    pub(super) fn is_done(&self) -> bool {
        self.audit.open().len() == self.elsewhere.len()
    }

    /// Hands out a claim that was not split, or not yet.
    pub(super) fn next_claim(&mut self, costliest_first: bool) -> Option<OpenClaim> {
        if costliest_first { self.waiting.pop_back() } else { self.waiting.pop_front() }
    }

    /// Hands out a guess of a split position that is `wanted`.
    pub(super) fn next_guess(&mut self, wanted: impl Fn(&Place) -> bool) -> Option<OpenClaim> {
        let mut splits = self.splits.iter_mut().filter(|(position, _)| wanted(position));
        splits.find_map(|(_, claim)| claim.waiting.pop().and_then(|guess| claim.claim_on(guess)))
    }

    /// Takes in what came of a bound that was handed out, and gives the checks to add to the record.
    /// The same outcome may come twice.
    pub(super) fn settle(
        &mut self,
        proof: &Proof,
        record: Option<&Record>,
        asked: &Bound,
        outcome: Outcome,
    ) -> Result<Vec<Check>, AuditError> {
        self.running.remove(&asked.place);
        let position = asked.place.position();
        match outcome {
            Outcome::Split(split, time) => self.add_split(split, time, record),
            Outcome::Checked(check) if !self.settle_guess(asked, &check) => {
                return self.settle_claim(proof, check);
            }
            Outcome::Checked(_) => {}
        }
        let Some(claim) = self.splits.get_mut(&position) else { return Ok(Vec::new()) };
        let Some(found) = claim.split.found() else {
            let time: Duration = claim.unrecorded.iter().map(|check| check.time).sum();
            let is_due = time >= MAX_UNRECORDED;
            return Ok(if is_due { mem::take(&mut claim.unrecorded) } else { Vec::new() });
        };
        let check = Check { bound: found.clone(), time: claim.time };
        self.recorded += u64::from(claim.is_recorded);
        self.splits.remove(&position);
        self.settle_claim(proof, check)
    }

    /// The checks of guesses that are not in the record yet, and that a stop would lose.
    pub(super) fn take_unrecorded(&mut self) -> Vec<Check> {
        self.splits.values_mut().flat_map(|claim| mem::take(&mut claim.unrecorded)).collect()
    }

    fn add_split(&mut self, mut split: Split, mut time: Duration, record: Option<&Record>) {
        let position = split.bound.place.clone();
        let Some(&OpenClaim { size, .. }) = self.audit.open().get(&position) else { return };
        let mut waiting = Vec::from_iter(split.open.keys().copied());
        let all = waiting.len();
        waiting.retain(|&guess| {
            let bound = split.bound_on(guess);
            let Some(check) = record.and_then(|it| it.check_of(&bound)) else { return true };
            time = time.saturating_add(check.time);
            !split.settle(&bound, check.bound.at_least)
        });
        waiting.sort_by_key(|guess| std::cmp::Reverse((split.open[guess], *guess)));
        let (is_recorded, unrecorded) = (waiting.len() < all, Vec::new());
        let claim = SplitClaim { split, size, waiting, time, unrecorded, is_recorded };
        self.splits.entry(position).or_insert(claim);
    }

    /// Says whether the check was of a split position's guess, and not of a claim of the proof.
    fn settle_guess(&mut self, asked: &Bound, check: &Check) -> bool {
        let Some(claim) = self.splits.get_mut(&asked.place.position()) else { return false };
        let open = asked.place.guess().and_then(|guess| claim.claim_on(guess));
        let Some(open) = open.filter(|_| claim.split.settle(asked, check.bound.at_least)) else {
            return false;
        };
        self.forecast.add(&open, check.time);
        claim.time = claim.time.saturating_add(check.time);
        claim.unrecorded.push(check.clone());
        true
    }

    fn settle_claim(&mut self, proof: &Proof, check: Check) -> Result<Vec<Check>, AuditError> {
        let place = &check.bound.place;
        let Some(claim) = self.audit.open().get(place).cloned() else { return Ok(Vec::new()) };
        self.audit.settle(proof, &check.bound)?;
        if self.audit.open().contains_key(place) {
            return Ok(Vec::new());
        }
        self.elsewhere.remove(place);
        self.forecast.add(&claim, check.time);
        Ok(vec![check])
    }

    /// How far the shard has come, and how long its other claims may take on so many threads.
    pub(super) fn progress(&self, threads: usize) -> Progress {
        let all = self.audit.claims - self.elsewhere.len() as u64;
        let done = self.audit.claims - self.audit.open().len() as u64;
        let time_left = self.time_left(|place| !self.elsewhere.contains(place), threads);
        Progress::Claims { done, all, time_left }
    }

    /// How long the open claims on the places that are `wanted` may take on so many threads.
    pub(super) fn time_left(
        &self,
        wanted: impl Fn(&Place) -> bool,
        threads: usize,
    ) -> Option<Duration> {
        let guesses = self
            .splits
            .values()
            .flat_map(|claim| claim.split.open.keys().filter_map(|&guess| claim.claim_on(guess)));
        let (guesses, open) = (Vec::from_iter(guesses), self.audit.open().iter());
        let whole = open.filter(|(place, _)| wanted(place) && !self.splits.contains_key(place));
        let spent = |place| self.running.get(place).map_or(Duration::ZERO, Instant::elapsed);
        let claims = whole.map(|(_, claim)| claim).chain(&guesses);
        self.forecast.time_left(claims.map(|claim| (claim, spent(&claim.bound.place))), threads)
    }
}
