//! Which jobs a proof still needs.
//!
//! A place is one job unless it is split: a position into its guesses, or a guess into its parts.
//! The top is split from the start, and any other place once its job has run out of time. Nothing
//! here needs to be trusted, since the audit adds the claims up again.

use std::collections::{HashMap, HashSet};

use mastermind_core::{
    narrow,
    proof::{IMPOSSIBLE, Place, Proof, ReadError, Statement},
};

use super::Job;
use crate::Error;

/// The width of the search for the first tree, which should come at once, and for the later ones.
const FIRST_WIDTH: usize = 1;
const WIDTH: usize = 4;
/// Up to so many openings are all split from the start. Most of a word list's thousands are
/// dismissed too quickly to be worth splitting.
const FEW_OPENINGS: usize = 32;
/// A proof of so many candidates may take hours, so it first shows a rough lower bound.
const MANY_CANDIDATES: usize = 20_000;
/// The rough bound is below the best tree by one part in so many.
const ROUGHNESS: u64 = 32;

/// A proof under way.
#[derive(Debug)]
pub struct Plan {
    proof: Proof,
    top: Step,
    /// What is below each place that is split, in the order in which to work on it.
    below: HashMap<Place, Vec<Step>>,
}

/// A place, with its number of candidates and the lower bound on its total that follows from sizes.
#[derive(Clone, Debug)]
struct Step {
    place: Place,
    size: usize,
    floor: u64,
}

impl Plan {
    /// Goes on from what a proof holds, which it takes to be true.
    pub fn new(proof: Proof) -> Self {
        let place = proof.problem().top();
        let top = Step { size: proof.problem().candidates(&place).len(), floor: 0, place };
        let mut plan = Self { proof, top: top.clone(), below: HashMap::new() };
        plan.split(&top.place);
        let openings = plan.below[&top.place].clone();
        if top.place.guess().is_none() && openings.len() <= FEW_OPENINGS {
            openings.iter().for_each(|opening| plan.split(&opening.place));
        }
        plan
    }

    /// What is known so far.
    pub fn proof(&self) -> &Proof {
        &self.proof
    }

    /// Takes in a line of a job's result.
    pub fn add(&mut self, line: &Statement) -> Result<(), ReadError> {
        self.proof.add(line)?;
        if let Statement::Split { place } = line {
            self.split(place);
        }
        Ok(())
    }

    /// The lower bound on the total, which is [`IMPOSSIBLE`] if no tree exists, and the best tree's
    /// total.
    pub fn bounds(&self) -> (u64, Option<u64>) {
        (self.lower(&self.top), self.upper(&self.top))
    }

    /// The jobs that are ready, the most useful first. With none left, the proof is complete.
    /// A result with a tree or a split changes the list, and any other only shortens it.
    pub fn jobs(&self) -> Result<Vec<Job>, Error> {
        let (top, (lower, upper)) = (&self.top, self.bounds());
        if upper.is_some_and(|upper| upper < lower) {
            return Err(Error::FalseBounds);
        }
        if top.size > 0 && !self.proof.has_sought_tree(&top.place) {
            return Ok(vec![Job::Tree { place: top.place.clone(), width: FIRST_WIDTH }]);
        }
        let mut jobs = Vec::new();
        if let Some(upper) = upper.filter(|_| top.size > MANY_CANDIDATES) {
            self.raise(top, upper - upper / ROUGHNESS, &mut jobs);
        }
        self.raise(top, IMPOSSIBLE, &mut jobs);
        jobs.sort_by_key(|job| !matches!(job, Job::Tree { .. }));
        // Both passes ask for the same trees.
        let mut asked = HashSet::new();
        jobs.retain(|job| !matches!(job, Job::Tree { place, .. } if !asked.insert(place.clone())));
        Ok(jobs)
    }

    /// Adds the claims that follow for the places that are split, up to the top, and returns those
    /// that are new.
    pub fn conclude(&mut self) -> Vec<Statement> {
        let mut lines = Vec::new();
        self.derive(&self.top, &mut lines);
        for line in &lines {
            self.proof.add(line).expect("only a tree can be refused");
        }
        lines
    }

    fn derive(&self, step: &Step, lines: &mut Vec<Statement>) {
        let Some(below) = self.below.get(&step.place) else { return };
        below.iter().for_each(|step| self.derive(step, lines));
        let at_least = self.lower(step).min(self.ceiling(step) + 1);
        if at_least > self.proof.claimed(&step.place) {
            lines.push(Statement::Claim { place: step.place.clone(), at_least, derived: true });
        }
    }

    /// Lists what is below a place, and below those of them that the proof has split.
    fn split(&mut self, place: &Place) {
        if self.below.contains_key(place) {
            return;
        }
        let (problem, mut below) = (self.proof.problem(), Vec::new());
        if place.guess().is_some() {
            let parts = problem.parts(place).into_iter();
            below.extend(parts.map(|(place, size)| Step { place, size, floor: 0 }));
            below.sort_by_key(|part| part.size);
        } else if let size @ 1.. = problem.candidates(place).len() {
            for choice in problem.choices(place) {
                let place = place.playing(choice.guesses[0]);
                below.push(Step { place, size, floor: choice.floor });
            }
        }
        self.below.insert(place.clone(), below.clone());
        for step in below {
            if self.proof.is_split(&step.place) {
                self.split(&step.place);
            }
        }
    }

    /// Lists the jobs that raise a place's lower bound to `target`, or to its best tree's total if
    /// less.
    fn raise(&self, step: &Step, target: u64, jobs: &mut Vec<Job>) {
        let target = target.min(self.upper(step).unwrap_or(self.ceiling(step) + 1));
        if self.lower(step) >= target {
            return;
        }
        match self.below.get(&step.place) {
            None => jobs.push(Job::Claim { place: step.place.clone(), cutoff: target }),
            Some(parts) if step.place.guess().is_some() => self.share(step, parts, target, jobs),
            Some(guesses) => {
                // The best guess goes first: the better its tree gets, the less the others must show.
                let mut guesses: Vec<&Step> = guesses.iter().collect();
                guesses.sort_by_cached_key(|guess| self.upper(guess).unwrap_or(IMPOSSIBLE));
                guesses.into_iter().for_each(|guess| self.raise(guess, target, jobs));
            }
        }
    }

    /// Shares a guess's target out among its parts, which come smallest first.
    fn share(&self, guess: &Step, parts: &[Step], target: u64, jobs: &mut Vec<Job>) {
        let treeless: Vec<&Step> = parts.iter().filter(|part| self.upper(part).is_none()).collect();
        let unsought = treeless.iter().filter(|part| !self.proof.has_sought_tree(&part.place));
        let tree = |part: &&Step| Job::Tree { place: part.place.clone(), width: WIDTH };
        let trees: Vec<Job> = unsought.map(tree).collect();
        if !trees.is_empty() {
            return jobs.extend(trees);
        }
        if let Some(largest) = treeless.last() {
            // This part may have no tree within the guesses left, which would dismiss the guess.
            let needed = self.lower(largest) + target - self.sum(guess, parts);
            return self.raise(largest, needed, jobs);
        }

        // The parts' trees add up to more than the target. That surplus, the slack, is how far
        // their claims together may stay below their trees. A claim costs much more the larger its
        // part and the less slack it gets, so the slack is shared out by the square of the size.
        let upper = |part: &Step| self.upper(part).unwrap_or(IMPOSSIBLE);
        let weight = |part: &Step| (part.size as u128).pow(2);
        let mut slack =
            (guess.size as u64 + parts.iter().map(upper).sum::<u64>()).saturating_sub(target);
        let open: Vec<&Step> = parts.iter().filter(|part| self.lower(part) < upper(part)).collect();
        let mut weights: u128 = open.iter().map(|part| weight(part)).sum();
        for part in open {
            let share: u64 = narrow(u128::from(slack) * weight(part) / weights);
            weights -= weight(part);
            // Shares shift as better trees are found. A claim that is near enough is not made again.
            let gap = upper(part) - self.lower(part);
            if gap <= slack.min(share + share / 2) {
                slack -= gap;
            } else {
                self.raise(part, upper(part) - share, jobs);
                slack -= share;
            }
        }
    }

    /// The lower bound on a place that follows from the claims of searches. Derived claims are
    /// ignored, so that if the file has lost a claim under one, the job for it runs again.
    fn lower(&self, step: &Step) -> u64 {
        let below = self.below.get(&step.place).map_or(0, |below| match step.place.guess() {
            Some(_) => self.sum(step, below),
            None => below.iter().map(|guess| self.lower(guess)).min().unwrap_or(0),
        });
        let at_least = self.proof.searched(&step.place).max(below).max(step.floor);
        self.proof.problem().implied(&step.place, step.size, at_least)
    }

    fn sum(&self, guess: &Step, parts: &[Step]) -> u64 {
        guess.size as u64 + parts.iter().map(|part| self.lower(part)).sum::<u64>()
    }

    fn upper(&self, step: &Step) -> Option<u64> {
        match step.size {
            0 => Some(0),
            // A proof keeps no tree for so few: playing the lowest candidate reaches the floor.
            1 | 2 if step.place != self.top.place && step.place.guess().is_none() => {
                Some(self.proof.problem().implied(&step.place, step.size, 0))
                    .filter(|&total| total < IMPOSSIBLE)
            }
            _ => self.proof.upper_bound(&step.place),
        }
    }

    fn ceiling(&self, step: &Step) -> u64 {
        self.proof.problem().ceiling(&step.place, step.size)
    }
}
