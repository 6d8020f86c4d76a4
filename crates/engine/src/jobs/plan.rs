//! Which tasks a proof still needs.
//!
//! A place is one task unless it is split: a position into its guesses, or a guess into its parts.
//! That happens when it has run out of time, or when workers are idle. Nothing here needs to be
//! trusted, since the audit checks every line that comes of it.

use std::{sync::Arc, time::Duration};

use mastermind_core::{
    narrow,
    proof::{IMPOSSIBLE, Proof, ReadError, Statement},
};

use super::{
    Finding, Goal, Job, Report, Task,
    schedule::{BATCH_LIMIT, Schedule, expected_seconds},
    step::{Ledger, Length, Step},
};
use crate::Error;

/// The width of the search for the first tree, which should come at once, and for the later ones.
const FIRST_WIDTH: usize = 1;
const WIDTH: usize = 4;
/// Up to so many openings of a whole board are all split from the start.
const FEW_OPENINGS: usize = 32;
/// Any other problem of up to so many candidates starts as one task.
const SMALL_PROBLEM: usize = 1000;
/// A proof of so many candidates for each worker may take hours, so it first shows a rough bound.
const MANY_CANDIDATES: usize = 20_000;
/// The rough bound is below the best tree by one part in so many.
const ROUGHNESS: u64 = 32;
/// Slack is slight if it is less than one guess for so many candidates, for each second that counts
/// as [long](Schedule::long): the more workers wait for a repeated claim, the more that costs.
const SLIGHT: f64 = 32.0;

/// A proof under way.
#[derive(Debug)]
pub struct Plan {
    top: Step,
    planner: Planner,
}

/// What a walk over the steps needs.
#[derive(Debug)]
struct Planner {
    ledger: Ledger,
    schedule: Schedule,
    /// The most jobs that one position's guesses may have in this walk.
    quota: usize,
    /// Whether this walk has settled or cancelled something, which may call for other tasks.
    has_settled: bool,
}

impl Plan {
    /// Goes on from what a proof holds, which it takes to be true.
    pub fn new(proof: Proof) -> Self {
        let ledger = Ledger::new(proof);
        let (problem, place) = (ledger.problem(), ledger.problem().top());
        let (position, size) = (problem.position(&place), problem.candidates(&place).len());
        let is_whole = position.turns().is_empty()
            && position.hints().is_empty()
            && position.rules().secret_list().or(position.rules().guess_list()).is_none();
        let mut top = Step::new(&ledger, place.clone(), size, 0);
        if size > SMALL_PROBLEM {
            top.length = Length::Split;
        }
        if place.guess().is_some() && (is_whole || size > SMALL_PROBLEM) {
            top.fix(&ledger, Vec::new());
        } else if is_whole
            && let choices = problem.choices(&place)
            && choices.len() <= FEW_OPENINGS
        {
            let opening = |guess| Step::new(&ledger, place.playing(guess), size, 0);
            top.fix(&ledger, choices.iter().map(|choice| opening(choice.guesses[0])).collect());
        }
        let schedule = Schedule::default();
        Self { top, planner: Planner { ledger, schedule, quota: 0, has_settled: false } }
    }

    /// What the file holds once it has all the [`lines`](Self::lines).
    pub fn proof(&self) -> &Proof {
        &self.planner.ledger.proof
    }

    /// The lower bound on the total, which is [`IMPOSSIBLE`] if no tree exists, and the best tree's
    /// total.
    pub fn bounds(&self) -> (u64, Option<u64>) {
        (self.top.lower, self.top.upper)
    }

    /// The number of tasks that are ready or under way. Their results may call for more, and with
    /// none left the proof is complete.
    pub fn left(&self) -> usize {
        let is_complete = self.top.lower >= self.top.upper.unwrap_or(IMPOSSIBLE);
        if is_complete { 0 } else { self.planner.schedule.left.max(1) }
    }

    /// The jobs that so many workers should be running at the time `now`, from any fixed start. A
    /// job stays in the list until its report is recorded, or it is no longer wanted. Ask again
    /// after each report, and now and then. With none left, the proof is complete.
    pub fn jobs(&mut self, workers: usize, now: Duration) -> Result<Vec<Arc<Job>>, Error> {
        if self.top.upper.is_some_and(|upper| upper < self.top.lower) {
            return Err(Error::FalseBounds);
        }
        let Self { top, planner } = self;
        (planner.schedule.workers, planner.schedule.now) = (workers.max(1), now);
        planner.fill(top);
        let long = planner.schedule.to_split();
        for place in &long {
            top.change(place, 0.0, &mut planner.ledger, |step, _| planner.schedule.split(step));
        }
        if !long.is_empty() {
            planner.fill(top);
        }
        Ok(planner.schedule.running.values().map(|running| running.job.clone()).collect())
    }

    /// Takes in the result of a job. That of one that is no longer listed is ignored.
    pub fn record(&mut self, report: Report) -> Result<(), ReadError> {
        let Planner { ledger, schedule, .. } = &mut self.planner;
        let Some(running) = schedule.running.remove(&report.id) else { return Ok(()) };
        if running.is_racing && report.findings.iter().all(|finding| finding.at_least.is_none()) {
            return Ok(());
        }
        let timed = running.job.tasks.iter().zip(&report.findings);
        let claims = timed.filter(|(task, _)| matches!(task.goal, Goal::Claim(_)));
        let seconds = claims.map(|(_, finding)| finding.seconds).sum();
        self.top.change(&running.owner, seconds, ledger, |owner, ledger| {
            if running.is_racing {
                let mut pieces = Vec::new();
                owner.close(ledger, &mut pieces);
                schedule.cancel(pieces);
            }
            if let Some(list) = &mut owner.list {
                list.pace.add_batch(report.findings.len(), seconds);
            }
            record(owner, &running.job, report.findings, ledger);
        });
        self.top.write_trees(ledger);
        ledger.refusal.take().map_or(Ok(()), Err)
    }

    /// Adds to the [`lines`](Self::lines) the bounds that are reached, up to the top.
    pub fn conclude(&mut self) {
        if self.left() == 0 {
            self.planner.close(&mut self.top);
        }
        self.top.conclude(&mut self.planner.ledger);
    }

    /// Hands over the lines to add to the file.
    pub fn lines(&mut self) -> Vec<Statement> {
        std::mem::take(&mut self.planner.ledger.lines)
    }
}

/// Gives each finding of a job to its step: the `owner`, or one below it. A task that ran out of
/// time is split, unless it had only the short time of a batch: then it gets a job to itself.
fn record(owner: &mut Step, job: &Job, findings: Vec<Finding>, ledger: &Ledger) {
    let ran_out = findings.last().is_some_and(|finding| finding.at_least.is_none());
    let learn = |step: &mut Step, task: &Task, finding: Option<Finding>| {
        step.job = None;
        let Some(finding) = finding else { return };
        if finding.at_least.is_none() {
            step.length = if job.limit > BATCH_LIMIT { Length::Split } else { Length::Alone };
        }
        step.learn(ledger.problem(), task, finding);
    };
    let (mut findings, mut untried) = (findings.into_iter(), Vec::new());
    for task @ Task { place, goal } in &job.tasks {
        match (&mut owner.list, findings.next()) {
            (_, finding) if *place == owner.place => learn(owner, task, finding),
            (None, finding) => {
                let Some(index) = owner.toward(place) else { continue };
                learn(&mut owner.below[index], task, finding);
            }
            (Some(_), None) => untried.extend(place.guess().map(|guess| (guess, 0))),
            (Some(list), Some(Finding { at_least: Some(lower), tree: None, seconds, .. })) => {
                list.dismiss(place, lower, seconds);
            }
            (Some(_), finding) => {
                let mut guess = Step::new(ledger, place.clone(), owner.size, 0);
                learn(&mut guess, &Task { place: place.clone(), goal: *goal }, finding);
                owner.below.push(guess);
            }
        }
    }
    if let Some(list) = &mut owner.list {
        list.batches.retain(|&id| id != job.id);
        let handed = &mut list.pace.handed;
        *handed = if ran_out { 0 } else { handed.saturating_sub(untried.len()) };
        list.waiting.extend(untried.into_iter().rev());
    }
}

impl Planner {
    /// Starts jobs until no worker is idle, or no task is ready.
    fn fill(&mut self, top: &mut Step) {
        // A position's first guesses are the longest, and may find a tree that makes the later ones
        // cheaper. So each position gets a few workers before any gets many.
        self.quota = self.schedule.workers.div_ceil(32);
        loop {
            (self.schedule.left, self.has_settled) = (0, false);
            self.walk(top);
            let may_grow = self.schedule.idle() > 0 && self.quota < self.schedule.workers;
            if !self.has_settled && !may_grow {
                return top.write_trees(&mut self.ledger);
            }
            self.quota *= if may_grow { 4 } else { 1 };
        }
    }

    fn walk(&mut self, top: &mut Step) {
        if !top.is_sought && top.upper.is_none() && top.lower < IMPOSSIBLE {
            self.schedule.ask(top, Goal::Tree(FIRST_WIDTH));
            if !top.is_fixed {
                return;
            }
        }
        // A claim is the cheaper the better the best tree is, so none is made before all are in.
        if top.is_fixed && !self.seek_below(top) {
            return;
        }
        let is_long = top.size > MANY_CANDIDATES * self.schedule.workers;
        let rough = top.upper.map(|upper| upper - upper / ROUGHNESS);
        self.raise(top, rough.filter(|&rough| is_long && top.lower < rough).unwrap_or(IMPOSSIBLE));
    }

    /// Asks for a good tree of a place, and tells whether the search for one has ended.
    fn seek(&mut self, step: &mut Step) -> bool {
        if step.place.guess().is_some() {
            return self.seek_below(step);
        }
        if step.is_sought || step.lower >= IMPOSSIBLE {
            return true;
        }
        if step.length < Length::Split {
            self.schedule.ask(step, Goal::Tree(WIDTH));
        } else if let Some(list) = &mut step.list {
            while step.below.len() < WIDTH
                && let Some((guess, lower)) = list.waiting.pop()
            {
                let mut guess =
                    Step::new(&self.ledger, step.place.playing(guess), step.size, lower);
                guess.split_guess(&self.ledger);
                step.below.push(guess);
            }
            if self.seek_below(step) {
                // A claim needs far fewer guesses than this list has, and may be quick.
                self.close(step);
                (step.is_sought, step.length) = (true, Length::Unknown);
            }
        } else {
            self.schedule.ask(step, Goal::Guesses(self.no_tree(step)));
        }
        step.is_sought
    }

    /// Does the same for all that is below a place and may beat its tree.
    fn seek_below(&mut self, step: &mut Step) -> bool {
        let (upper, mut small, mut has_ended) = (step.upper.unwrap_or(IMPOSSIBLE), vec![], true);
        let is_guess = step.place.guess().is_some();
        for (index, below) in step.below.iter_mut().enumerate() {
            if is_guess && !below.is_sought && self.schedule.batches(below, Goal::Tree(WIDTH)) {
                small.push((index, Goal::Tree(WIDTH)));
            } else if is_guess || below.lower < upper {
                has_ended &= self.seek(below);
            }
        }
        self.schedule.ask_together(step, &small);
        self.update(step);
        has_ended && small.is_empty()
    }

    /// Asks for the tasks that raise a place's lower bound to `target`, or to its best tree's total
    /// if less.
    fn raise(&mut self, step: &mut Step, target: u64) {
        let target = target.min(step.upper.unwrap_or(self.no_tree(step)));
        if step.lower >= target || step.list.as_ref().is_some_and(|list| step.lower >= list.rest) {
            self.close(step);
        }
        if step.lower >= target {
            return;
        }
        let is_long = expected_seconds(step.size, Goal::Claim(target)) > self.schedule.long();
        let is_guess = step.place.guess().is_some();
        match step.is_split() {
            true if is_guess => self.share(step, target),
            true => self.try_guesses(step, target),
            false if is_guess && step.length == Length::Split => {
                step.split_guess(&self.ledger);
                self.has_settled = true;
            }
            false if !is_guess && (is_long || step.length == Length::Split) => {
                self.schedule.ask(step, Goal::Guesses(target));
            }
            false => self.schedule.ask(step, Goal::Claim(target)),
        }
        self.update(step);
    }

    /// Raises each guess of a position to the target.
    fn try_guesses(&mut self, position: &mut Step, target: u64) {
        // A target may rise while the guesses are tried. It is cheaper to finish than to start again,
        // since the claim that comes of it is often near enough.
        let target = position.list.as_ref().map_or(target, |list| list.rest.min(target));
        // The best guess goes first: the better its tree gets, the less the others must show.
        position.below.sort_by_key(|guess| guess.upper.unwrap_or(IMPOSSIBLE));
        position.below.iter_mut().for_each(|guess| self.raise(guess, target));
        position.dismiss(&mut self.ledger, |guess| guess.lower >= target && !guess.is_split());

        let Some(list) = &position.list else { return };
        // A job that is given up is wasted, as no other worker has its memo, so after long guesses the
        // next are split untried. Those under way count too, since the longest are the last to end.
        let so_far = position.below.iter().map(|guess| guess.spent + self.schedule.age(guess));
        let so_far = so_far.sum::<f64>() / position.below.len().max(1) as f64;
        let is_long = list.pace.mean.max(so_far) > self.schedule.long_guess();
        while self.schedule.idle() > 0
            && let Some(list) = &position.list
            && !list.waiting.is_empty()
            && position.below.len() + list.batches.len() < self.quota
        {
            let count = if is_long { 1 } else { list.pace.batch() };
            let tasks = self.next_guesses(position, count, target);
            if let [Task { place, .. }] = &tasks[..] {
                // A guess that has a job to itself needs a step, so that it can be split.
                let mut guess = Step::new(&self.ledger, place.clone(), position.size, 0);
                if is_long {
                    guess.split_guess(&self.ledger);
                }
                self.raise(&mut guess, target);
                position.below.push(guess);
            } else if let Some(list) = position.list.as_mut().filter(|_| !tasks.is_empty()) {
                list.batches.push(self.schedule.start(&position.place, position.size, tasks));
            }
        }
        self.schedule.left +=
            position.list.as_ref().map_or(0, |it| it.waiting.len() + it.batches.len());
    }

    /// Takes up to `count` guesses off a position's list, as tasks. One that the file has split
    /// goes on from there instead.
    fn next_guesses(&mut self, position: &mut Step, count: usize, target: u64) -> Vec<Task> {
        let mut tasks = Vec::new();
        let Some(list) = &mut position.list else { return tasks };
        while tasks.len() < count
            && let Some((guess, lower)) = list.waiting.pop()
        {
            let place = position.place.playing(guess);
            // The file has no lines to look up under a position that is not kept.
            let known = || Step::new(&self.ledger, place.clone(), position.size, lower);
            let known = position.is_kept.then(known);
            match known.as_ref().map_or(lower, |guess| guess.lower) {
                lower if lower >= target => list.dismiss(&place, lower, 0.0),
                _ if known.as_ref().is_some_and(Step::is_split) => {
                    position.below.extend(known);
                    self.has_settled = true;
                    break;
                }
                _ => tasks.push(Task { place, goal: Goal::Claim(target) }),
            }
        }
        list.pace.handed += tasks.len();
        tasks
    }

    /// Shares a guess's target out among its parts.
    fn share(&mut self, guess: &mut Step, target: u64) {
        if !self.seek_below(guess) {
            return;
        }
        let lack = target.saturating_sub(guess.sum());
        if let Some(largest) = guess.below.iter_mut().rfind(|part| part.upper.is_none()) {
            // This part may have no tree within the guesses left, which would dismiss the guess.
            return self.raise(largest, largest.lower + lack);
        }

        // The parts' trees add up to more than the target. That surplus, the slack, is how far
        // their claims together may stay below their trees. A claim costs much more the larger its
        // part and the less slack it gets, so the slack is shared out by the square of the size.
        let upper = |part: &Step| part.upper.unwrap_or(IMPOSSIBLE);
        let weight =
            |part: &Step| (part.size as u128).pow(2) * u128::from(part.lower < upper(part));
        let total = guess.size as u64 + guess.below.iter().map(upper).sum::<u64>();
        let (mut slack, mut small) = (total.saturating_sub(target), Vec::new());
        // Parts that are proved side by side use up each other's slack. A slight one saves little,
        // and would then cost whole claims again.
        let is_slight = (slack as f64) < guess.size as f64 / (SLIGHT * self.schedule.long());
        let mut weights: u128 = guess.below.iter().map(weight).sum();
        for (index, part) in guess.below.iter_mut().enumerate() {
            let share: u64 = narrow(u128::from(slack) * weight(part) / weights.max(1));
            weights -= weight(part);
            // Shares shift as better trees are found. A claim that is near enough is not made again.
            let gap = upper(part).saturating_sub(part.lower);
            let is_near = gap <= slack.min(share + share / 2);
            let share = if is_slight { 0 } else { share };
            slack -= if is_near { gap } else { share };
            let target = upper(part).saturating_sub(share);
            if is_near {
                self.close(part);
            } else if self.schedule.batches(part, Goal::Claim(target)) {
                small.push((index, Goal::Claim(target)));
            } else {
                self.raise(part, target);
            }
        }
        self.schedule.ask_together(guess, &small);
    }

    fn update(&mut self, step: &mut Step) {
        let bounds = (step.lower, step.upper);
        step.update(&mut self.ledger);
        self.has_settled |= bounds != (step.lower, step.upper);
    }

    fn close(&mut self, step: &mut Step) {
        let mut unwanted = Vec::new();
        step.close(&mut self.ledger, &mut unwanted);
        // A batch may have had tasks that are still wanted.
        self.has_settled |= !unwanted.is_empty();
        self.schedule.cancel(unwanted);
    }

    /// The claim that says that a place has no tree.
    fn no_tree(&self, step: &Step) -> u64 {
        self.ledger.problem().ceiling(&step.place, step.size) + 1
    }
}
