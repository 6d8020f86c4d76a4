//! An audit under way. Its open claims go to threads, or as jobs to other processes, and what they
//! find goes to the record.

use std::{
    cell::Cell,
    fs,
    path::Path,
    sync::{Mutex, MutexGuard},
    thread,
    time::Duration,
};

use mastermind_core::{
    Random,
    proof::{
        self, AuditError, Bound, Check, Halt, OpenClaim, Place, PlainSearch, Proof, Record, Sampler,
    },
};
use mastermind_engine::{
    Progress, Stop,
    jobs::{BATCH_TIME, Worker},
};
use rayon::prelude::*;
use web_time::Instant;

use super::{
    Audit, Audited,
    backlog::Backlog,
    lock,
    worker::{Outcome, search_for, too_large, with_memo, write_job},
};
use crate::{Control, Error, ErrorKind, Result, files, journal::Journal};

/// How often progress is reported.
const TICK: Duration = Duration::from_millis(100);
/// How often an idle thread looks whether another has split its claim.
const PAUSE: Duration = Duration::from_millis(5);
/// No job has more claims, since they may take far longer than expected.
const MAX_BATCH: usize = 64;
/// A thread with less memory than this would forget too much to be of use.
const LEAST_MEMORY: usize = 16 << 20;
/// What the process needs beside its searches: so much in any case, and so much more for each legal
/// guess and for each byte of the proof.
const OVERHEAD: (usize, usize, usize) = (16 << 20, 256, 8);
/// What the plain search of a sample may use. Its sets are small, so it seldom does.
const SAMPLE_MEMORY: usize = 128 << 20;

/// To run the jobs of an audit in other processes, hand the [`jobs`](Self::jobs) to
/// [`AuditWorker`](super::AuditWorker)s, [`record`](Self::record) their results, and [`finish`](Self::finish).
#[derive(Debug)]
pub struct Auditing {
    proof: Proof,
    /// What errors call the proof's file.
    name: String,
    /// The claim with the most candidates, of those that the shard had open at the start.
    largest: Option<OpenClaim>,
    /// The record's file, and what it held if it is not new.
    record: Option<(Journal, Option<Record>)>,
    /// The number of legal guesses.
    guesses: usize,
    /// The bytes of a limit on memory that are not for the searches.
    overhead: usize,
    state: Mutex<State>,
}

#[derive(Debug)]
struct State {
    backlog: Backlog,
    /// The jobs under way in other processes, each with its claims.
    jobs: Vec<(Vec<OpenClaim>, String)>,
    /// The claims that a job did not come to. The first is last.
    returned: Vec<OpenClaim>,
    next_report: Instant,
    /// The first failure of any thread, which ends the others.
    failure: Option<Error>,
}

impl Auditing {
    pub(crate) fn start(
        request: &Audit,
        file: &[u8],
        name: &str,
        control: &Control,
    ) -> Result<Self> {
        let shard = request.shard()?;
        let goes_on = &|| control.check().is_ok();
        let unless_stopped = |error: Error| match control.check() {
            Ok(()) => error,
            Err(stop) => {
                Error::new(ErrorKind::Stopped, format!("{stop} before any claim was checked"))
            }
        };
        let read = || -> Result<_> {
            files::refuse_other_kind(file, "proof")?;
            let proof = Proof::read_while(file, goes_on)?;
            let problem = proof.problem();
            request.rules.agree_with(problem.position(&problem.top()).rules(), "the proof")?;
            Ok((proof::Audit::start(&proof, goes_on)?, proof))
        };
        let (audit, proof) = read().map_err(|error| unless_stopped(error.at(name)))?;

        let open = |path: &Path| {
            // Samples add nothing to a record, so one that is missing can only be a mistake.
            if request.samples.is_some() {
                fs::metadata(path).map_err(|error| files::failure("read", path, error))?;
            }
            Journal::open(path, "record", &Record::header(proof.problem()), |bytes| {
                let record = Record::read(bytes, goes_on)?;
                if record.problem() != proof.problem() {
                    let theirs = record.problem().name();
                    let cause = format!("this is the record of another problem: {theirs}");
                    return Err(Error::input(cause));
                }
                Ok(record)
            })
        };
        let record = request.record.as_deref().map(open).transpose().map_err(unless_stopped)?;
        let held = record.as_ref().and_then(|(_, held)| held.as_ref());
        let backlog = Backlog::new(audit, &proof, held, shard, goes_on)
            .map_err(|error| unless_stopped(Error::from(error).at(name)))?;
        let largest = backlog.largest().cloned();
        let guesses = proof.problem().position(&proof.problem().top()).legal_guesses().count();
        let overhead = OVERHEAD.0 + OVERHEAD.1 * guesses + OVERHEAD.2 * file.len();
        let next_report = Instant::now() + TICK;
        let (jobs, returned, failure) = Default::default();
        let state = State { backlog, jobs, returned, next_report, failure }.into();
        Ok(Self { proof, name: name.to_owned(), largest, record, guesses, overhead, state })
    }

    /// The first line of the proof and the largest claim, from which a worker is made.
    pub fn header(&self) -> String {
        let problem = self.proof.problem();
        let largest = self.largest.as_ref().map(|claim| write_job(problem, &claim.bound));
        problem.header() + &largest.unwrap_or_default()
    }

    /// The jobs that so many workers should be running, those under way included. Cheap claims are
    /// batched. With no job left, the audit is complete.
    pub fn jobs(&self, workers: usize, costliest_first: bool) -> Vec<String> {
        let State { backlog, jobs, returned, .. } = &mut *self.state();
        while jobs.len() < workers {
            let most = ((returned.len() + backlog.waiting()) / workers).clamp(1, MAX_BATCH);
            let (mut batch, mut seconds) = (Vec::new(), 0.0);
            while batch.len() < most
                && let Some(claim) = (returned.pop().or_else(|| backlog.next_guess(|_| true)))
                    .or_else(|| backlog.next_claim(costliest_first))
            {
                let expected = backlog.forecast.seconds(&claim).unwrap_or(f64::INFINITY);
                batch.push(claim);
                seconds += expected;
                // Claims come in the order of their cost, so the next is about as long as this one.
                if seconds + expected > BATCH_TIME.as_secs_f64() {
                    break;
                }
            }
            if batch.is_empty() {
                break;
            }
            let job = batch.iter().map(|it| write_job(self.proof.problem(), &it.bound)).collect();
            jobs.push((batch, job));
        }
        jobs.iter().map(|(_, job)| job.clone()).collect()
    }

    /// Takes in the result of a job, and adds it to the record. Fails if a claim is false. The result
    /// of a job that is no longer listed is ignored.
    pub fn record(&self, result: &str) -> Result<()> {
        let outcomes = result.lines().map(|line| Outcome::read(self.proof.problem(), line));
        let outcomes = outcomes.collect::<Result<Vec<_>>>()?;
        let mut state = self.state();
        let first = outcomes.first().map(|(asked, _)| asked);
        let job = state.jobs.iter().position(|(claims, _)| Some(&claims[0].bound) == first);
        let Some((claims, _)) = job.map(|job| state.jobs.remove(job)) else { return Ok(()) };
        state.returned.extend(claims.into_iter().skip(outcomes.len()).rev());
        drop(state);
        outcomes.into_iter().try_for_each(|(asked, outcome)| self.settle(&asked, outcome))
    }

    /// How far the audit has come, and how long the rest may take on so many threads.
    pub fn progress(&self, threads: usize) -> Progress {
        self.state().backlog.progress(threads)
    }

    /// Completes the record, and gives the reply. If claims are left, it says that `stop` kept so
    /// many threads from checking them.
    pub fn finish(&self, stop: Option<Stop>, threads: usize) -> Result<Audited> {
        let unrecorded = self.state().backlog.take_unrecorded();
        self.append(&unrecorded)?;
        let stop = stop.filter(|_| !self.state().backlog.is_done());
        Ok(self.reply(stop, 0, threads))
    }

    /// Checks the claims on the threads of the current pool, until `control` stops it.
    pub(crate) fn run(&self, memory_limit: usize, control: &Control) -> Result<Audited> {
        let ((threads, share), problem) = (self.share_out(memory_limit), self.proof.problem());
        let largest = self.largest.as_ref().map(|claim| &claim.bound);
        let searches = (0..threads).map(|_| search_for(problem, largest, share, self.overhead));
        searches.collect::<Result<Vec<_>>>()?.into_par_iter().with_max_len(1).for_each(|search| {
            let ticked = Cell::new(Instant::now());
            // The search asks often, and the threads should not queue for the state each time.
            let goes_on = || {
                if ticked.get().elapsed() >= TICK {
                    if !self.tick(control, threads) {
                        return false;
                    }
                    ticked.set(Instant::now());
                }
                control.check().is_ok()
            };
            if let Err(error) = self.check_claims(search, &goes_on) {
                self.state().failure.get_or_insert(error);
            }
        });
        self.state().failure.take().map_or(Ok(()), Err)?;
        self.finish(control.check().err(), threads)
    }

    /// The work of one thread.
    fn check_claims(&self, mut search: PlainSearch, goes_on: &dyn Fn() -> bool) -> Result<()> {
        let mut position = Place::default();
        while let Some(asked) = self.next_after(&position, goes_on) {
            position = asked.place.position();
            match Outcome::of(&asked, &mut search, self.proof.problem(), goes_on) {
                Ok(outcome) => self.settle(&asked, outcome)?,
                Err(Halt::TooLarge(bytes)) => return Err(too_large(bytes, self.overhead)),
                // It stays among those under way, since its time says much of the rest.
                Err(Halt::Stopped) => break,
            }
        }
        Ok(())
    }

    /// The next bound for a thread that has the table of `position`. It helps with another thread's
    /// position only when no claim is left, since it needs a table and a memo of its own for that.
    fn next_after(&self, position: &Place, goes_on: &dyn Fn() -> bool) -> Option<Bound> {
        while goes_on() {
            let mut state = self.state();
            let backlog = &mut state.backlog;
            let next = backlog.next_guess(|split| split == position);
            let next = next.or_else(|| backlog.next_claim(false));
            if let Some(claim) = next.or_else(|| backlog.next_guess(|_| true)) {
                backlog.running.insert(claim.bound.place.clone(), Instant::now());
                return Some(claim.bound);
            }
            // A position that is under way may yet be split.
            backlog.running.keys().find(|place| place.guess().is_none())?;
            drop(state);
            thread::sleep(PAUSE);
        }
        None
    }

    /// Takes so many samples of the open claims, with the engine as a helper that is not trusted.
    pub(crate) fn sample(
        &self,
        all: u64,
        random: Random,
        memory_limit: usize,
        control: &Control,
    ) -> Result<Audited> {
        let (problem, mut done, mut stop) = (self.proof.problem(), 0, None);
        let worker = Worker::new(problem, memory_limit)?;
        let mut sampler = Sampler {
            search: PlainSearch::new(SAMPLE_MEMORY),
            random,
            expand: &|place, at_least| worker.expand(problem, place, at_least, control).ok(),
            goes_on: &|| control.check().is_ok(),
        };
        while done < all && stop.is_none() && !self.state().backlog.audit.open().is_empty() {
            control.report(Progress::Count { done, all });
            match sampler.sample(&self.proof, &mut self.state().backlog.audit) {
                Err(AuditError::Halted(Halt::Stopped)) => {}
                Err(error) => return Err(Error::from(error).at(&self.name)),
                Ok(()) => done += 1,
            }
            stop = control.check().err().filter(|_| done < all);
        }
        Ok(self.reply(stop, done, self.share_out(memory_limit).0))
    }

    /// The threads that have room for the largest claim, and the bytes for each. Smaller claims get
    /// no more threads, because the allocator may keep for a thread what it has freed.
    fn share_out(&self, memory_limit: usize) -> (usize, usize) {
        let (problem, size) =
            (self.proof.problem(), self.largest.as_ref().map_or(0, |claim| claim.size));
        let guesses = if problem.consistent_only() { size } else { self.guesses };
        let wanted = with_memo(PlainSearch::table_bytes(problem, size, guesses)).max(LEAST_MEMORY);
        let spare = memory_limit.saturating_sub(self.overhead);
        // Threads that share a split claim are all at their peak together, so a quarter is kept free.
        let shared = spare / 4 * 3;
        let threads = (shared / wanted).clamp(1, rayon::current_num_threads());
        (threads, if threads == 1 { spare } else { shared / threads })
    }

    fn settle(&self, asked: &Bound, outcome: Outcome) -> Result<()> {
        // The lock also keeps the threads from writing at once.
        let mut state = self.state();
        let checks = state.backlog.settle(&self.proof, asked, outcome);
        self.append(&checks.map_err(|error| Error::from(error).at(&self.name))?)
    }

    fn append(&self, checks: &[Check]) -> Result<()> {
        let Some((file, held)) = &self.record else { return Ok(()) };
        let problem = held.as_ref().map_or(self.proof.problem(), Record::problem);
        file.append(&String::from_iter(checks.iter().map(|check| check.write(problem))))
    }

    /// Reports the progress if that is due, and says whether no thread has failed.
    fn tick(&self, control: &Control, threads: usize) -> bool {
        let (mut state, now) = (self.state(), Instant::now());
        if now >= state.next_report {
            control.report(state.backlog.progress(threads));
            // An estimate for many thousands of claims takes a while.
            state.next_report = now + TICK.max(100 * now.elapsed());
        }
        state.failure.is_none()
    }

    fn reply(&self, stop: Option<Stop>, samples: u64, threads: usize) -> Audited {
        let backlog = &self.state().backlog;
        let (audit, left) = (&backlog.audit, backlog.audit.open().len() as u64);
        let (total, stop) =
            (audit.tree.as_ref().map(|tree| tree.total()), stop.filter(|_| left > 0));
        let (guesses_checked, guesses_left) = backlog.guesses();
        let time_left = backlog.time_left(|_| true, threads).filter(|_| left > 0);
        Audited {
            lower_bound: audit.lower_bound,
            claims: audit.claims,
            rechecked: audit.claims - left,
            complete: left == 0,
            derived: audit.derived,
            samples,
            total,
            finished: audit.lower_bound == total,
            problem: self.proof.problem().name(),
            recorded: backlog.sources.recorded + backlog.sources.resumed,
            guesses_checked,
            stopped: stop.is_some(),
            seconds_left: time_left.map(|time| time.as_secs().max(1)),
            stop,
            sources: backlog.sources,
            guesses_left,
            is_narrowed: self.proof.problem().is_narrowed(),
        }
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }
}

impl From<AuditError> for Error {
    fn from(error: AuditError) -> Self {
        let kind = match error {
            AuditError::Gap(_) => ErrorKind::Gap,
            AuditError::FalseClaim(_) => ErrorKind::FalseClaim,
            AuditError::Halted(Halt::Stopped) => ErrorKind::Stopped,
            AuditError::Halted(Halt::TooLarge(_)) => ErrorKind::Limit,
        };
        Self::new(kind, error)
    }
}
