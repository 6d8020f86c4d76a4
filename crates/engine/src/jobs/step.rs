//! What is known of each place of a proof, and which of that goes into its file.
//!
//! A place may be split only so that idle workers can share it, and the thousands of small results
//! under it are then not worth a line each. So they stay in memory, and come to one claim on the
//! place. Only a split with more than [`JOB_TIME`] of work under it is *kept*: a guess then gets a
//! line for each of its parts, and a position for its costliest guesses.

use std::collections::BTreeMap;

use mastermind_core::{
    Code,
    proof::{IMPOSSIBLE, Place, Problem, Proof, ReadError, Statement},
};

use super::{Finding, Goal, JOB_TIME, Task, pace::Pace, schedule::expected_seconds};

/// A claim is tight if it is within one guess of the best tree, for each so many candidates.
const TIGHT: u64 = 64;

/// A proof, and its lines that are not in the file yet.
#[derive(Debug)]
pub(super) struct Ledger {
    pub(super) proof: Proof,
    pub(super) lines: Vec<Statement>,
    /// The totals of the trees that were added, as their workers gave them. The proof cannot work
    /// them out in a simulation, whose trees have no guesses.
    totals: BTreeMap<Place, u64>,
    /// Why the proof refused a worker's tree, if it did.
    pub(super) refusal: Option<ReadError>,
}

/// A place that the plan works on.
#[derive(Debug)]
pub(super) struct Step {
    pub(super) place: Place,
    /// Its number of candidates.
    pub(super) size: usize,
    pub(super) lower: u64,
    pub(super) upper: Option<u64>,
    /// The trees that `upper` rests on and that are not in the file, with their totals.
    trees: Vec<(Place, u64, Vec<Code>)>,
    /// Whether a search for a good tree has ended, with one or without.
    pub(super) is_sought: bool,
    /// The seconds of search that `lower` rests on and that no line stands for.
    work: f64,
    /// The seconds of all the claims at and under it, whatever came of them.
    pub(super) spent: f64,
    pub(super) length: Length,
    /// The job that has it as a task.
    pub(super) job: Option<u64>,
    /// The job that had it when it was split, and that goes on.
    pub(super) racing: Option<u64>,
    /// If it is split: a guess's parts, smallest first, or a position's guesses that are under way.
    pub(super) below: Vec<Step>,
    /// The other guesses of a position that a job has listed.
    pub(super) list: Option<List>,
    /// Whether the file has lines under it.
    pub(super) is_kept: bool,
    /// Whether it is split from the start, into all the guesses or parts that the audit looks for.
    pub(super) is_fixed: bool,
}

/// How much work a place has turned out to be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Length {
    Unknown,
    /// Too much to share a job.
    Alone,
    /// Too much for one job.
    Split,
}

/// The guesses of a split position that have no [`Step`], as there may be tens of thousands.
#[derive(Debug, Default)]
pub(super) struct List {
    /// Those still to try, each with a lower bound. The most promising is last.
    pub(super) waiting: Vec<(Code, u64)>,
    /// The jobs that try some of them.
    pub(super) batches: Vec<u64>,
    /// Those dismissed by a search and not in the file, each with its bound and its seconds.
    tried: Vec<(Code, u64, f64)>,
    /// The sum of those seconds.
    work: f64,
    /// A lower bound on all guesses that were dismissed or never listed.
    pub(super) rest: u64,
    pub(super) pace: Pace,
}

impl Ledger {
    pub(super) fn new(proof: Proof) -> Self {
        Self { proof, lines: Vec::new(), totals: BTreeMap::new(), refusal: None }
    }

    fn upper(&self, place: &Place) -> Option<u64> {
        self.proof.upper_bound(place).or_else(|| self.totals.get(place).copied())
    }

    pub(super) fn problem(&self) -> &Problem {
        self.proof.problem()
    }

    fn add(&mut self, line: Statement) {
        match self.proof.add(&line) {
            Ok(()) => self.lines.push(line),
            Err(refusal) => self.refusal = Some(refusal),
        }
    }

    fn claim(&mut self, place: &Place, size: usize, lower: u64, derived: bool) {
        let at_least = lower.min(self.problem().ceiling(place, size) + 1);
        if at_least > self.proof.claimed(place) {
            self.add(Statement::Claim { place: place.clone(), at_least, derived });
        }
    }
}

impl Step {
    /// What the file says of a place. A derived claim on a guess is added up again from its parts,
    /// so that if the file has lost a claim under it, the job for that runs again.
    pub(super) fn new(ledger: &Ledger, place: Place, size: usize, lower: u64) -> Self {
        let (proof, problem, is_position) =
            (&ledger.proof, ledger.problem(), place.guess().is_none());
        let claimed = if is_position { proof.claimed(&place) } else { proof.searched(&place) };
        let upper = match size {
            0 => Some(0),
            // A proof keeps no tree for so few: playing the lowest candidate reaches the floor.
            1 | 2 if is_position && !place.turns().is_empty() => {
                Some(problem.implied(&place, size, 0)).filter(|&total| total < IMPOSSIBLE)
            }
            _ => ledger.upper(&place),
        };
        let is_kept = proof.is_split(&place);
        let mut step = Self {
            size,
            lower: problem.implied(&place, size, claimed.max(lower)),
            upper,
            trees: Vec::new(),
            is_sought: upper.is_some() || proof.has_sought_tree(&place),
            work: 0.0,
            spent: 0.0,
            length: if is_kept { Length::Split } else { Length::Unknown },
            job: None,
            racing: None,
            below: Vec::new(),
            list: None,
            is_kept,
            is_fixed: false,
            place,
        };
        if is_kept && !is_position {
            step.split_guess(ledger);
        }
        step
    }

    /// Splits a place for good: a position into these guesses, and any guess into its parts.
    pub(super) fn fix(&mut self, ledger: &Ledger, guesses: Vec<Self>) {
        (self.is_fixed, self.is_kept, self.below) = (true, true, guesses);
        if self.place.guess().is_some() {
            return self.split_guess(ledger);
        }
        self.below.iter_mut().for_each(|guess| guess.fix(ledger, Vec::new()));
        self.lower =
            ledger.problem().implied(&self.place, self.size, ledger.proof.searched(&self.place));
        self.add_up(ledger.problem());
    }

    pub(super) fn split_guess(&mut self, ledger: &Ledger) {
        let parts = ledger.problem().parts(&self.place).into_iter();
        self.below = parts.map(|(place, size)| Self::new(ledger, place, size, 0)).collect();
        self.below.sort_by_key(|part| part.size);
        self.add_up(ledger.problem());
    }

    pub(super) fn is_split(&self) -> bool {
        self.is_fixed || self.list.is_some() || !self.below.is_empty()
    }

    /// Which of the steps below leads to `place`, or is at it.
    pub(super) fn toward(&self, place: &Place) -> Option<usize> {
        let next = place.turns().get(self.place.turns().len());
        let guess = next.map(|turn| turn.guess).or(place.guess());
        self.below.iter().position(|step| match self.place.guess() {
            Some(_) => step.place.turns().last() == next,
            None => step.place.guess() == guess,
        })
    }

    /// Changes the step at `place`, if that is still worked on, and updates those above it. So many
    /// `seconds` were spent on it.
    pub(super) fn change(
        &mut self,
        place: &Place,
        seconds: f64,
        ledger: &mut Ledger,
        change: impl FnOnce(&mut Self, &mut Ledger),
    ) {
        self.spent += seconds;
        if self.place == *place {
            change(self, ledger);
        } else if let Some(index) = self.toward(place) {
            self.below[index].change(place, seconds, ledger, change);
        }
        self.update(ledger);
    }

    /// Takes in the result of this step's task.
    pub(super) fn learn(&mut self, problem: &Problem, task: &Task, finding: Finding) {
        let Finding { seconds, at_least, tree, mut guesses } = finding;
        if let Some((total, outline)) = tree.filter(|&(total, _)| self.is_beaten_by(total)) {
            (self.upper, self.trees) = (Some(total), vec![(task.place.clone(), total, outline)]);
        }
        match task.goal {
            Goal::Tree(_) => {
                self.is_sought = true;
                if self.upper.is_none() {
                    self.trees = vec![(task.place.clone(), IMPOSSIBLE, Vec::new())];
                }
            }
            Goal::Claim(_) if at_least.is_some() => self.work = seconds,
            Goal::Claim(_) => {}
            Goal::Guesses(rest) => {
                guesses.reverse();
                // Under a tight claim the first guesses must be solved outright, which is long.
                let is_tight =
                    self.upper.is_some_and(|upper| upper < rest + self.size as u64 / TIGHT);
                let first =
                    if is_tight { expected_seconds(self.size, Goal::Claim(rest)) } else { 0.0 };
                let pace = Pace::expecting(first);
                self.list = Some(List { waiting: guesses, rest, pace, ..List::default() });
            }
        }
        self.lower = self.lower.max(problem.implied(&self.place, self.size, at_least.unwrap_or(0)));
    }

    fn is_beaten_by(&self, total: u64) -> bool {
        self.upper.is_none_or(|upper| total < upper)
    }

    /// The bound on a guess that follows from its parts.
    pub(super) fn sum(&self) -> u64 {
        self.size as u64 + self.below.iter().map(|part| part.lower).sum::<u64>()
    }

    /// Takes over the bounds that follow from the steps below.
    fn add_up(&mut self, problem: &Problem) {
        let uppers = self.below.iter().map(|step| step.upper);
        let (lower, upper) = if self.place.guess().is_some() {
            (self.sum(), uppers.sum::<Option<u64>>().map(|parts| self.size as u64 + parts))
        } else {
            let is_all_tried = |list: &List| list.waiting.is_empty() && list.batches.is_empty();
            let rest = self.list.as_ref().map(|list| list.rest * u64::from(is_all_tried(list)));
            let lowers = self.below.iter().map(|guess| guess.lower).chain(rest);
            (lowers.min().unwrap_or(0), uppers.flatten().min())
        };
        self.lower = self.lower.max(problem.implied(&self.place, self.size, lower));
        if upper.is_some_and(|total| self.is_beaten_by(total)) {
            let is_guess = self.place.guess().is_some();
            let best = self.below.iter().filter(|step| is_guess || step.upper == upper);
            self.trees = best.flat_map(|step| step.trees.clone()).collect();
            self.upper = upper;
            // Parts so small have no trees from which the proof could put the guess's together.
            if let (Some(guess), Some(total)) = (self.place.guess(), upper)
                && self.below.iter().all(|part| part.size <= 2)
            {
                self.trees = vec![(self.place.clone(), total, vec![guess])];
            }
        }
    }

    /// Follows a change in the steps below, and writes what is now worth keeping.
    pub(super) fn update(&mut self, ledger: &mut Ledger) {
        if !self.is_split() {
            return;
        }
        self.add_up(ledger.problem());
        let (most, is_guess) = (JOB_TIME.as_secs_f64(), self.place.guess().is_some());
        self.work = match &self.list {
            Some(list) => list.work,
            None => self.below.iter().map(|step| step.work).sum(),
        };
        if self.work > most || self.below.iter().any(|step| step.is_kept) {
            self.keep(ledger);
        }
        if self.work > most {
            self.write_tried(ledger, most * 0.75);
        }
        for part in self.below.iter_mut().filter(|_| is_guess && self.is_kept) {
            part.write_trees(ledger);
            if !part.is_split() {
                part.write_claim(ledger);
            }
        }
    }

    fn keep(&mut self, ledger: &mut Ledger) {
        if !std::mem::replace(&mut self.is_kept, true) {
            ledger.add(Statement::Split { place: self.place.clone() });
        }
    }

    /// Writes the costliest guesses that were tried, until the others took at most so many seconds.
    fn write_tried(&mut self, ledger: &mut Ledger, seconds: f64) {
        let Some(list) = &mut self.list else { return };
        list.tried.sort_by(|a, b| a.2.total_cmp(&b.2));
        while list.work > seconds
            && let Some((guess, lower, work)) = list.tried.pop()
        {
            ledger.claim(&self.place.playing(guess), self.size, lower, false);
            list.work -= work;
        }
        self.work = list.work;
    }

    pub(super) fn write_trees(&mut self, ledger: &mut Ledger) {
        for (place, total, outline) in self.trees.drain(..) {
            if ledger.upper(&place).is_none_or(|known| total < known) {
                ledger.totals.extend((total < IMPOSSIBLE).then(|| (place.clone(), total)));
                ledger.add(Statement::Tree { place, outline });
            }
        }
    }

    /// Writes the claim, unless the place's size says as much. It is derived if all that it follows
    /// from is in the file, and else stands for the searches under it that are not.
    fn write_claim(&mut self, ledger: &mut Ledger) {
        let derived = match self.place.guess() {
            Some(_) => self.is_kept && self.is_split() && self.sum() >= self.lower,
            None => self.is_fixed,
        };
        // The top always gets one, which tells a run that was stopped from one that was killed.
        if derived
            || self.lower > ledger.problem().implied(&self.place, self.size, 0)
            || self.place == ledger.problem().top()
        {
            ledger.claim(&self.place, self.size, self.lower, derived);
        }
        self.work = 0.0;
    }

    /// Ends the work on a place, and adds to `unwanted` the jobs that were at it.
    pub(super) fn close(&mut self, ledger: &mut Ledger, unwanted: &mut Vec<u64>) {
        unwanted.extend(self.job.take().into_iter().chain(self.racing.take()));
        if !self.is_split() {
            return;
        }
        self.below.iter_mut().for_each(|step| step.close(ledger, unwanted));
        if !self.is_fixed && self.list.is_some() {
            self.dismiss(ledger, |_| true);
        }
        self.update(ledger);
        if !self.is_fixed {
            if self.is_kept {
                self.write_claim(ledger);
            }
            self.below = Vec::new();
            unwanted.extend(self.list.take().into_iter().flat_map(|list| list.batches));
        }
    }

    /// Drops the steps of a position's guesses that are closed, and keeps their bounds.
    pub(super) fn dismiss(&mut self, ledger: &mut Ledger, is_closed: impl Fn(&Self) -> bool) {
        self.update(ledger);
        let Some(list) = &mut self.list else { return };
        for step in self.below.extract_if(.., |step| is_closed(step)) {
            list.dismiss(&step.place, step.lower, step.work);
            list.pace.add(step.spent);
        }
    }

    /// Writes the bound that is reached so far, and most of the work under a place that is not done.
    pub(super) fn conclude(&mut self, ledger: &mut Ledger) {
        let is_guess = self.place.guess().is_some();
        for step in self.below.iter_mut().filter(|step| is_guess || step.is_kept) {
            step.conclude(ledger);
        }
        if self.list.is_some() && self.work > 0.0 {
            self.keep(ledger);
            self.write_tried(ledger, self.work / 4.0);
        }
        self.write_trees(ledger);
        self.write_claim(ledger);
    }
}

impl List {
    /// Notes that a guess needs no more work, and the seconds that it took to show that.
    pub(super) fn dismiss(&mut self, guess: &Place, lower: u64, seconds: f64) {
        self.rest = self.rest.min(lower);
        if let Some(guess) = guess.guess().filter(|_| seconds > 0.0) {
            self.tried.push((guess, lower, seconds));
            self.work += seconds;
        }
    }
}
