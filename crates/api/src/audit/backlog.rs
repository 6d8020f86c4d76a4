//! The claims that an audit has yet to check: which comes next, and how long they may take.
//!
//! A claim on a position that takes long is split into claims on its guesses, which any thread or job
//! can check. It is settled with the last of them.

use std::{
    cmp::Reverse,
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
    pub(super) sources: Sources,
    pub(super) forecast: Forecast,
    /// When each check that is under way in this process began.
    pub(super) running: BTreeMap<Place, Instant>,
    /// The shard's claims that were not handed out yet, the cheapest first.
    waiting: VecDeque<OpenClaim>,
    /// The claims that are left to other shards.
    elsewhere: BTreeSet<Place>,
    splits: BTreeMap<Place, SplitClaim>,
}

/// The claims of searches that were not proved again by the plain search of this run alone.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sources {
    /// Those that are no higher than their floors.
    pub(super) by_counting: u64,
    /// Those taken on the record's word.
    pub(super) recorded: u64,
    /// Those of which only some guesses were, and the number of those guesses.
    pub(super) resumed: u64,
    pub(super) recorded_guesses: u64,
}

#[derive(Debug)]
struct SplitClaim {
    split: Split,
    size: usize,
    /// The open guesses that were not handed out yet. The costliest, with the least floor, come last.
    waiting: Vec<Code>,
    /// What it has taken so far, on all threads together.
    time: Duration,
    /// The checks that are not in the record yet, and their time.
    unrecorded: (Vec<Check>, Duration),
    /// The guesses that are checked, and how many of them the record had.
    checked: u64,
    recorded: u64,
}

impl SplitClaim {
    fn new(split: Split, size: usize, time: Duration) -> Self {
        let mut waiting = Vec::from_iter(split.open.keys().copied());
        waiting.sort_by_key(|guess| Reverse((split.open[guess], *guess)));
        Self { split, size, waiting, time, unrecorded: Default::default(), checked: 0, recorded: 0 }
    }

    /// Takes in the check of a bound, and says whether that was of an open guess.
    fn settle(&mut self, asked: &Bound, check: &Check, forecast: &mut Forecast) -> bool {
        let open = asked.place.guess().and_then(|guess| self.claim_on(guess));
        let Some(open) = open.filter(|_| self.split.settle(asked, check.bound.at_least)) else {
            return false;
        };
        forecast.add(&open, check.time);
        (self.time, self.checked) = (self.time.saturating_add(check.time), self.checked + 1);
        true
    }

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
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Self, AuditError> {
        // Shards are dealt out in the order of the sizes, which is the same on every machine and
        // with any record.
        let mut claims = Vec::from_iter(audit.open().values());
        claims.sort_by_key(|claim| (claim.size, claim.bound.at_least));
        let others = claims.iter().enumerate().filter(|(index, _)| index % shards != shard);
        let mut elsewhere = BTreeSet::from_iter(others.map(|(_, claim)| claim.bound.place.clone()));

        let (all, mut forecast) = (claims.len() as u64, Forecast::default());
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
        let (by_counting, recorded) =
            (audit.claims - audit.derived - all, all - audit.open().len() as u64);
        let sources = Sources { by_counting, recorded, ..Sources::default() };
        let (waiting, (running, splits)) = (waiting.into(), Default::default());
        let mut backlog = Self { audit, sources, forecast, running, waiting, elsewhere, splits };
        record.map_or(Ok(()), |record| backlog.resume(proof, record, goes_on))?;
        Ok(backlog)
    }

    /// Splits the claims of which the record has checked some guesses, and takes its word for those.
    fn resume(
        &mut self,
        proof: &Proof,
        record: &Record,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<(), AuditError> {
        let begun: VecDeque<_>;
        (begun, self.waiting) = self.waiting.drain(..).partition(|it| record.has_begun(&it.bound));
        for OpenClaim { bound, size, .. } in begun {
            let split = Split::new(&bound, proof.problem(), goes_on).map_err(AuditError::Halted)?;
            let mut claim = SplitClaim::new(split, size, Duration::ZERO);
            for guess in mem::take(&mut claim.waiting) {
                let asked = claim.split.bound_on(guess);
                match record.check_of(&asked) {
                    Some(check) => _ = claim.settle(&asked, check, &mut self.forecast),
                    None => claim.waiting.push(guess),
                }
            }
            claim.recorded = claim.checked;
            self.splits.insert(bound.place.clone(), claim);
            self.follow_up(proof, &bound.place)?;
        }
        Ok(())
    }

    /// The shard's open claim with the most candidates.
    pub(super) fn largest(&self) -> Option<&OpenClaim> {
        let open = self.audit.open().values();
        open.filter(|claim| !self.elsewhere.contains(&claim.bound.place)).max_by_key(|it| it.size)
    }

    /// The guesses of split claims that are checked, and those that are left.
    pub(super) fn guesses(&self) -> (u64, u64) {
        self.splits.values().fold((0, 0), |(checked, left), claim| {
            (checked + claim.checked, left + claim.split.open.len() as u64)
        })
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
    pub(super) fn settle(
        &mut self,
        proof: &Proof,
        asked: &Bound,
        outcome: Outcome,
    ) -> Result<Vec<Check>, AuditError> {
        self.running.remove(&asked.place);
        let position = asked.place.position();
        match outcome {
            Outcome::Split(split, time) => {
                let claim = self.audit.open().get(&position);
                let claim = claim.map(|claim| SplitClaim::new(split, claim.size, time));
                self.splits.extend(claim.map(|claim| (position.clone(), claim)));
            }
            Outcome::Checked(check) => {
                if let Some(claim) = self.splits.get_mut(&position)
                    && claim.settle(asked, &check, &mut self.forecast)
                {
                    let (checks, time) = &mut claim.unrecorded;
                    *time = time.saturating_add(check.time);
                    checks.push(check);
                } else {
                    let is_settled = self.settle_claim(proof, &check)?;
                    return Ok(Vec::from_iter(is_settled.then_some(check)));
                }
            }
        }
        self.follow_up(proof, &position)
    }

    /// Settles a split claim that has no guess left, and gives the checks that are due for the record.
    fn follow_up(&mut self, proof: &Proof, position: &Place) -> Result<Vec<Check>, AuditError> {
        let Some(claim) = self.splits.get_mut(position) else { return Ok(Vec::new()) };
        let Some(found) = claim.split.found() else {
            let is_due = claim.unrecorded.1 >= MAX_UNRECORDED;
            return Ok(if is_due { mem::take(&mut claim.unrecorded).0 } else { Vec::new() });
        };
        let check = Check { bound: found.clone(), time: claim.time };
        match claim.recorded {
            0 => {}
            all if all == claim.checked => self.sources.recorded += 1,
            some => {
                self.sources.resumed += 1;
                self.sources.recorded_guesses += some;
            }
        }
        self.splits.remove(position);
        self.settle_claim(proof, &check)?;
        Ok(vec![check])
    }

    /// The checks of guesses that are not in the record yet, and that a stop would lose.
    pub(super) fn take_unrecorded(&mut self) -> Vec<Check> {
        self.splits.values_mut().flat_map(|claim| mem::take(&mut claim.unrecorded).0).collect()
    }

    /// Says whether the check has settled a claim of the proof that was open.
    fn settle_claim(&mut self, proof: &Proof, check: &Check) -> Result<bool, AuditError> {
        let place = &check.bound.place;
        let Some(claim) = self.audit.open().get(place).cloned() else { return Ok(false) };
        self.audit.settle(proof, &check.bound)?;
        let is_settled = !self.audit.open().contains_key(place);
        if is_settled {
            self.forecast.add(&claim, check.time);
        }
        Ok(is_settled)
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
