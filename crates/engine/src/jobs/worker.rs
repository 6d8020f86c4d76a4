//! Running a job, and expanding a claim for the audit, with the exact search.

use std::time::Duration;

use mastermind_core::{
    Code, Tree,
    proof::{IMPOSSIBLE, Place, Problem, Statement},
    tree::outline,
};

use super::Job;
use crate::{
    Control, Error, Stop,
    exact::{Outcome, Prover, Search, Subproblem},
};

/// A part of up to so many candidates gets its exact total as its claim. That costs little, and the
/// audit is likelier to find a fault under a claim that has no slack.
const SOLVED_OUTRIGHT: usize = 100;
/// How long a job may run unless the worker is told otherwise.
const JOB_TIME: Duration = Duration::from_secs(120);

/// Runs the jobs of one problem, on the threads of the current pool. Later jobs gain from what it
/// remembers of earlier ones.
#[derive(Debug)]
pub struct Worker {
    prover: Prover,
    /// The bytes for the search of a good tree, which has a memo of its own.
    tree_bytes: usize,
    /// After so long a job is given up, and split into smaller ones.
    pub job_time: Duration,
}

impl Worker {
    /// A worker that keeps within about `memory_limit` bytes.
    pub fn new(problem: &Problem, memory_limit: usize) -> Result<Self, Error> {
        let tree_bytes = memory_limit / 8;
        let search =
            Search { memory_limit: memory_limit - tree_bytes, ..search(problem, &problem.top()) };
        Ok(Self { prover: Prover::new(&search)?, tree_bytes, job_time: JOB_TIME })
    }

    /// The number of sets whose guesses were tried for claims.
    pub fn nodes(&self) -> u64 {
        self.prover.nodes()
    }

    /// Runs a job of the worker's problem, and gives the lines to add to the proof.
    pub fn run(
        &self,
        problem: &Problem,
        job: &Job,
        control: &Control,
    ) -> Result<Vec<Statement>, Error> {
        let timed = control.unobserved().with_time_limit(self.job_time);
        let scoring = problem.position(&problem.top()).scoring();
        match *job {
            Job::Tree { ref place, width } => {
                let (width, memory_limit) = (Some(width), self.tree_bytes);
                let search = Search { width, memory_limit, ..search(problem, place) };
                let tree = match search.start()?.run(&timed) {
                    Ok(Outcome::Proved(tree)) => Some(tree),
                    Ok(Outcome::Unproved { best, .. }) => best,
                    Err(Error::NoStrategy(_)) => None,
                    Err(error) => return Err(error),
                };
                // A stopped search has only a poor tree. That is kept for the top, which needs some
                // tree, and any other job fails so that it runs again.
                if *place != problem.top() || tree.is_none() {
                    control.check()?;
                }
                let root = tree.as_ref().and_then(|tree| tree.root());
                let set = problem.candidates(place);
                let outline = root.map_or_else(Vec::new, |root| outline(scoring, &set, root));
                Ok(vec![Statement::Tree { place: place.clone(), outline }])
            }
            Job::Claim { ref place, cutoff } => {
                let candidates = problem.candidates(place);
                if candidates.is_empty() {
                    return Err(Error::NoCandidates);
                }
                let job = subproblem(problem, place, &candidates);
                let no_tree = problem.ceiling(place, candidates.len()) + 1;
                let cutoff = cutoff.min(no_tree);
                let at_least = match self.prover.value(&job, cutoff, &timed) {
                    Err(Stop::TimeLimit) if control.check().is_ok() => {
                        return Ok(vec![Statement::Split { place: place.clone() }]);
                    }
                    value => value?.min(no_tree),
                };
                // The tree is written before the claim. If a crash left only the claim in the file,
                // the plan would take the job as done, and the tree would never be found.
                let mut lines = Vec::new();
                if at_least < cutoff {
                    let root = self.prover.tree(&job, &control.unobserved())?;
                    let outline = outline(scoring, &candidates, &root);
                    // If the tree were worse than its claim, the plan would repeat this job for
                    // ever.
                    if Tree::new(problem.position(place), Some(root)).summary().total() != at_least
                    {
                        return Err(Error::FalseBounds);
                    }
                    lines.push(Statement::Tree { place: place.clone(), outline });
                }
                lines.push(Statement::Claim { place: place.clone(), at_least, derived: false });
                Ok(lines)
            }
        }
    }

    /// Claims on the parts of a guess that add up to `at_least`, or else their totals.
    pub fn expand(
        &self,
        problem: &Problem,
        place: &Place,
        at_least: u64,
        control: &Control,
    ) -> Result<Vec<u64>, Stop> {
        let parts = problem.parts(place);
        let floor = |(part, size): &(Place, usize)| problem.implied(part, *size, 0);
        let mut claims: Vec<u64> = parts.iter().map(floor).collect();
        let mut sum = problem.candidates(place).len() as u64 + claims.iter().sum::<u64>();
        let mut order: Vec<usize> = (0..parts.len()).filter(|&index| parts[index].1 > 2).collect();
        order.sort_by_key(|&index| parts[index].1);

        // Each part is asked for its share of what the sum lacks, and if that is too little, for all.
        for is_last_round in [false, true] {
            let mut unasked: usize = order.iter().map(|&index| parts[index].1).sum();
            for &index in &order {
                let ((part, size), claim) = (&parts[index], &mut claims[index]);
                let lack = at_least.saturating_sub(sum);
                let asked = match is_last_round {
                    true => lack,
                    false if *size <= SOLVED_OUTRIGHT => IMPOSSIBLE,
                    false => (lack * *size as u64).div_ceil(unasked as u64),
                };
                unasked -= size;
                if asked > 0 && *claim < IMPOSSIBLE {
                    let candidates = problem.candidates(part);
                    let job = subproblem(problem, part, &candidates);
                    let cutoff = (*claim + asked).min(problem.ceiling(part, *size) + 1);
                    let raised = self.prover.value(&job, cutoff, &control.unobserved())?;
                    let raised = problem.implied(part, *size, raised).max(*claim);
                    (sum, *claim) = (sum + raised - *claim, raised);
                }
            }
        }
        Ok(claims)
    }
}

fn search(problem: &Problem, place: &Place) -> Search {
    Search {
        max_guesses: problem.left(place),
        consistent_only: problem.consistent_only(),
        first: place.guess(),
        ..Search::new(problem.position(place))
    }
}

fn subproblem<'a>(problem: &Problem, place: &'a Place, candidates: &'a [Code]) -> Subproblem<'a> {
    Subproblem {
        candidates,
        turns: place.turns(),
        guess: place.guess(),
        guesses_left: problem.left(place),
    }
}
