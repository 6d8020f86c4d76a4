//! Which jobs are under way, and how large a new one is.

use std::{collections::BTreeMap, ops::RangeInclusive, sync::Arc, time::Duration};

use mastermind_core::proof::Place;

use super::{
    BATCH_TIME, Goal, JOB_TIME, Job, Task,
    step::{Length, Step},
};

/// A split gives work for about so many workers.
const FANOUT: usize = 8;
/// No set of fewer candidates is split for idle workers.
const MIN_SHARED: usize = 50;
/// How long one claim of a batch may run.
pub(super) const BATCH_LIMIT: Duration = Duration::from_millis(500);

/// The jobs under way, and the workers for them.
#[derive(Debug, Default)]
pub(super) struct Schedule {
    pub(super) running: BTreeMap<u64, Running>,
    pub(super) workers: usize,
    pub(super) now: Duration,
    /// The tasks that are ready, those under way included.
    pub(super) left: usize,
    last_id: u64,
}

#[derive(Debug)]
pub(super) struct Running {
    pub(super) job: Arc<Job>,
    /// The step that has the tasks' places below it, or that is the place of the only task.
    pub(super) owner: Place,
    size: usize,
    since: Duration,
    /// Whether its place was split meanwhile, so that the pieces are after the same claim.
    pub(super) is_racing: bool,
}

/// The seconds that a task on a position of `size` candidates is expected to take, before anything
/// is known of it. A claim with much slack takes far less, and one with none far more.
pub(super) fn expected_seconds(size: usize, goal: Goal) -> f64 {
    let in_a_second = if matches!(goal, Goal::Claim(_)) { 1000.0 } else { 2500.0 };
    (size as f64 / in_a_second).powi(2)
}

impl Schedule {
    pub(super) fn idle(&self) -> usize {
        self.workers.saturating_sub(self.running.len())
    }

    /// The seconds from which a position is split untried. A split costs work, since the pieces share
    /// no memo, so the fewer the workers the later it pays.
    pub(super) fn long(&self) -> f64 {
        self.shared(512.0, 4.0..=256.0).unwrap_or(f64::INFINITY)
    }

    /// The same for a guess. To split one costs far more, since its parts need trees, and their
    /// claims cannot adapt to each other as they do in one search.
    pub(super) fn long_guess(&self) -> f64 {
        self.shared(4096.0, 8.0..=60.0).unwrap_or(f64::INFINITY)
    }

    /// How long a claim may run that has a job to itself. A single worker loses nothing when the time
    /// runs out, since it goes on with the same memo.
    fn limit(&self) -> Duration {
        self.shared(10_240.0, 10.0..=240.0).map_or(JOB_TIME, Duration::from_secs_f64)
    }

    /// So many seconds divided by the number of workers, and within a range, if there are several.
    fn shared(&self, seconds: f64, range: RangeInclusive<f64>) -> Option<f64> {
        let share = seconds / self.workers as f64;
        (self.workers > 1).then(|| share.clamp(*range.start(), *range.end()))
    }

    /// The seconds that a batch of parts should take, which is less if many workers wait for it.
    fn batch_seconds(&self) -> f64 {
        BATCH_TIME.as_secs_f64().min(self.long() / FANOUT as f64)
    }

    /// Whether a step's task is under way. Its batch may have been cancelled for another step.
    fn has(&self, step: &Step) -> bool {
        step.job.is_some_and(|id| self.running.contains_key(&id))
    }

    /// The seconds for which a step's task has been under way.
    pub(super) fn age(&self, step: &Step) -> f64 {
        let running = step.job.and_then(|id| self.running.get(&id));
        running.map_or(0.0, |running| self.now.saturating_sub(running.since).as_secs_f64())
    }

    /// Starts a job on sets of up to `size` candidates, and gives its id.
    pub(super) fn start(&mut self, owner: &Place, size: usize, tasks: Vec<Task>) -> u64 {
        // A long task would hold up the rest of its batch, which other workers could do.
        let is_shared = tasks.len() > 1 && self.workers > 1;
        let limit = if is_shared { BATCH_LIMIT } else { self.limit() };
        self.last_id += 1;
        let job = Arc::new(Job { id: self.last_id, limit, tasks });
        let (owner, since) = (owner.clone(), self.now);
        self.running.insert(job.id, Running { job, owner, size, since, is_racing: false });
        self.last_id
    }

    /// Makes a task a job of its own, if it is not under way and a worker is idle.
    pub(super) fn ask(&mut self, step: &mut Step, goal: Goal) {
        self.left += 1;
        if !self.has(step) && self.idle() > 0 {
            let task = Task { place: step.place.clone(), goal };
            step.job = Some(self.start(&step.place, step.size, vec![task]));
        }
    }

    /// Whether a part is so small that its task should share a job.
    pub(super) fn batches(&self, part: &Step, goal: Goal) -> bool {
        let is_small = expected_seconds(part.size, goal) < self.batch_seconds() / 2.0;
        is_small && self.workers > 1 && part.length == Length::Unknown && !self.has(part)
    }

    /// Makes jobs of the small parts of a guess, each given with its index and its goal.
    pub(super) fn ask_together(&mut self, guess: &mut Step, mut parts: &[(usize, Goal)]) {
        self.left += parts.len();
        while !parts.is_empty() && self.idle() > 0 {
            let mut seconds = 0.0;
            let fits = |&&(index, goal): &&(usize, Goal)| {
                seconds += expected_seconds(guess.below[index].size, goal);
                seconds <= self.batch_seconds()
            };
            let batch;
            (batch, parts) = parts.split_at(parts.iter().take_while(fits).count());
            let task = |&(index, goal): &(usize, _)| Task {
                place: guess.below[index].place.clone(),
                goal,
            };
            let size = guess.below[batch[batch.len() - 1].0].size;
            let id = self.start(&guess.place, size, batch.iter().map(task).collect());
            batch.iter().for_each(|&(index, _)| guess.below[index].job = Some(id));
        }
    }

    /// The places to split so that the idle workers get work: those that are expected to take
    /// longest. Times vary so much that the best sign of a long job is that it has run long.
    pub(super) fn to_split(&self) -> Vec<Place> {
        let (mut wanted, mut long) = (self.idle().div_ceil(FANOUT), Vec::new());
        // The pieces do again what their job has done, which takes many helpers to make up for.
        let least = (FANOUT as f64 / self.idle() as f64).max(0.25) * BATCH_TIME.as_secs_f64();
        let whole = self.running.values().filter(|running| self.idle() > 0 && !running.is_racing);
        for Running { job, size, since, .. } in whole {
            let [Task { place, goal }] = &job.tasks[..] else { continue };
            let by_size =
                if place.guess().is_none() { expected_seconds(*size, *goal) } else { 0.0 };
            let seconds = self.now.saturating_sub(*since).as_secs_f64().max(by_size / 2.0);
            match goal {
                // These are splits that are under way.
                Goal::Guesses(_) => wanted = wanted.saturating_sub(1),
                Goal::Tree(_) if place.turns().is_empty() => {}
                _ if seconds < least || *size < MIN_SHARED => {}
                _ => long.push((seconds, place)),
            }
        }
        long.sort_by(|a, b| b.0.total_cmp(&a.0));
        long.into_iter().take(wanted).map(|(_, place)| place.clone()).collect()
    }

    /// Splits a step whose job is under way. A claim may be nearly done, so if one worker is little
    /// to spare, its job goes on and races the pieces.
    pub(super) fn split(&mut self, step: &mut Step) {
        step.length = Length::Split;
        let Some(running) = step.job.take().and_then(|id| self.running.get_mut(&id)) else {
            return;
        };
        let (id, is_claim) = (running.job.id, matches!(running.job.tasks[0].goal, Goal::Claim(_)));
        if is_claim && self.workers >= FANOUT {
            (running.owner, running.is_racing, step.racing) = (step.place.clone(), true, Some(id));
        } else {
            self.cancel([id]);
        }
    }

    pub(super) fn cancel(&mut self, ids: impl IntoIterator<Item = u64>) {
        ids.into_iter().for_each(|id| _ = self.running.remove(&id));
    }
}
