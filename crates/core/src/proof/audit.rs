//! The audit: whether the claims cover every guess, add up, and are true.

use std::collections::{BTreeMap, BTreeSet};

use super::{Claim, Halt, IMPOSSIBLE, Place, PlainSearch, Problem, Proof, Record, Split};
use crate::{Code, Summary, tree::verify};

/// An audit that has found no fault so far. It is complete once no claim is [open](Self::open).
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Audit {
    /// The lower bound that the claims give, or `None` if they say that there is no tree.
    pub lower_bound: Option<u64>,
    /// The figures of the best tree in the file, from a replay of every secret.
    pub tree: Option<Summary>,
    /// The claims, but for those that a stronger one on the same place makes needless.
    pub claims: u64,
    /// Those that follow from the claims one step below them.
    pub derived: u64,
    open: BTreeMap<Place, OpenClaim>,
}

/// A claim that a search made, and that the plain search has yet to prove again.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct OpenClaim {
    /// What must be shown.
    pub bound: Bound,
    /// The lower bound that counting gives, which is less. That of a guess is counted in its parts.
    pub floor: u64,
    /// The total of the file's best tree from there, if it has one.
    pub upper: Option<u64>,
    /// The number of candidates.
    pub size: usize,
}

/// Says that no tree at `place` has a total below `at_least`, unless it starts with a guess that is
/// alike to one in `except`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the type tells of its fields")]
pub struct Bound {
    pub place: Place,
    pub at_least: u64,
    pub except: BTreeSet<Code>,
}

/// Why an audit did not pass.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AuditError {
    /// The claims do not cover every guess, or do not add up.
    #[error("{0}")]
    Gap(String),
    /// A claim is false, or the helper could not bear it out.
    #[error("{0}")]
    FalseClaim(String),
    /// It was stopped, or a sample is beyond the limit on memory.
    #[error("the audit could not be finished")]
    Halted(Halt),
}

pub(super) const STOPPED: AuditError = AuditError::Halted(Halt::Stopped);

impl Audit {
    /// Checks all that takes no search: the best tree, and that the claims cover every guess and
    /// add up. The audit's other methods must be given the same proof.
    pub fn start(proof: &Proof, goes_on: &dyn Fn() -> bool) -> Result<Self, AuditError> {
        let (problem, top) = (&proof.problem, proof.problem.top());
        problem.prepare(goes_on).ok_or(STOPPED)?;
        for (place, claim) in proof.searched.iter().chain(&proof.derived) {
            proof.refute(place, claim, proof.upper_bound(place).unwrap_or(IMPOSSIBLE))?;
        }
        for (place, claim) in &proof.derived {
            let (bound, weakest) = proof.step(place, goes_on)?;
            if bound < claim.at_least {
                let (claim, gap) = (proof.cite(place, claim), proof.gap(&weakest));
                return Err(AuditError::Gap(format!("{claim}, and only {bound} follows: {gap}")));
            }
        }
        let tree = proof.tree().map(|tree| verify(&tree)).transpose();
        let tree = tree.map_err(|lost| AuditError::FalseClaim(lost.to_string()))?;

        let mut lower_bound = proof.bound(&top);
        if proof.claimed(&top) == 0 {
            // The file may lack only its conclusion, which then follows from the claims one step below.
            let (bound, weakest) = proof.step(&top, goes_on)?;
            if bound < tree.as_ref().map_or(IMPOSSIBLE, Summary::total) {
                let gap = proof.gap(&weakest);
                return Err(AuditError::Gap(format!("the proof is not finished: {gap}")));
            }
            if tree.as_ref().is_some_and(|tree| tree.total() < bound) {
                let cause =
                    format!("the claims add up to {bound}, and a tree in the file totals less");
                return Err(AuditError::FalseClaim(cause));
            }
            lower_bound = bound;
        }

        let mut open = BTreeMap::new();
        for (place, &Claim { at_least, .. }) in &proof.searched {
            goes_on().then_some(()).ok_or(STOPPED)?;
            let size = problem.candidates(place).len();
            let floor = problem.floor_of(place);
            if at_least > floor {
                let except = match place.guess {
                    None => proof.guesses_claimed(place, at_least),
                    Some(_) => BTreeSet::new(),
                };
                let bound = Bound { place: place.clone(), at_least, except };
                let upper = proof.upper_bound(place);
                open.insert(place.clone(), OpenClaim { bound, floor, upper, size });
            }
        }
        let (searched, derived) = (proof.searched.len() as u64, proof.derived.len() as u64);
        let lower_bound = Some(lower_bound).filter(|&bound| bound < IMPOSSIBLE);
        Ok(Self { lower_bound, tree, claims: searched + derived, derived, open })
    }

    /// The claims that are left to check.
    pub fn open(&self) -> &BTreeMap<Place, OpenClaim> {
        &self.open
    }

    /// Takes in what the [check](Bound::check) of an open claim found.
    pub fn settle(&mut self, proof: &Proof, found: &Bound) -> Result<(), AuditError> {
        let Some(claim) = self.open.get(&found.place) else { return Ok(()) };
        proof.refute(&found.place, &proof.searched[&found.place], found.at_least)?;
        if found.implies(&claim.bound) {
            self.open.remove(&found.place);
        }
        Ok(())
    }

    /// Takes a record's word for each claim of which it has checked as much or more. Says whether
    /// the record is of the proof's problem, without which it covers nothing.
    pub fn trust(&mut self, proof: &Proof, record: &Record) -> bool {
        if *record.problem() != proof.problem {
            return false;
        }
        self.open.retain(|_, claim| record.check_of(&claim.bound).is_none());
        true
    }
}

impl Bound {
    /// This bound if the plain search proves it, and else the same with the total that refutes it.
    pub fn check(
        &self,
        search: &mut PlainSearch,
        problem: &Problem,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Self, Halt> {
        if self.except.is_empty() {
            let total = search.total(problem, &self.place, self.at_least, goes_on)?;
            return Ok(Self { at_least: self.at_least.min(total), ..self.clone() });
        }
        let mut split = Split::new(self, problem, goes_on)?;
        while let Some(&guess) = split.open.keys().next() {
            let bound = split.bound_on(guess);
            split.settle(&bound, bound.check(search, problem, goes_on)?.at_least);
        }
        Ok(split.bound)
    }

    pub(super) fn implies(&self, other: &Self) -> bool {
        self.place == other.place
            && self.at_least >= other.at_least
            && self.except.is_subset(&other.except)
    }
}

impl Proof {
    /// The guesses in a position for which as much is claimed. Each of those claims is checked in
    /// its own right, so the position's claim need be shown only for the others.
    fn guesses_claimed(&self, position: &Place, at_least: u64) -> BTreeSet<Code> {
        let claims = [&self.searched, &self.derived].into_iter().flat_map(|claims| {
            claims.range(position..).take_while(|(place, _)| place.turns == position.turns)
        });
        let enough = claims.filter(|(_, claim)| claim.at_least >= at_least);
        enough.filter_map(|(place, _)| place.guess).collect()
    }

    /// The lower bound on a place's total, from the claims on it and from its floor.
    fn bound(&self, place: &Place) -> u64 {
        self.problem.implied(place, self.problem.candidates(place).len(), self.claimed(place))
    }

    /// What follows for a place from the claims one step below it, and the guess that limits that.
    fn step(&self, place: &Place, goes_on: &dyn Fn() -> bool) -> Result<(u64, Place), AuditError> {
        goes_on().then_some(()).ok_or(STOPPED)?;
        if place.guess.is_some() {
            return Ok((self.sum(place), place.clone()));
        }
        let choices = self.problem.choices_while(place, goes_on).ok_or(STOPPED)?;
        let bounds = choices.into_iter().map(|choice| {
            let claims = choice.guesses.iter().map(|&guess| self.claimed(&place.playing(guess)));
            (claims.fold(choice.floor, u64::max), place.playing(choice.guesses[0]))
        });
        let (bound, weakest) = bounds.min().unwrap_or((0, place.clone()));
        Ok((self.problem.implied(place, self.problem.candidates(place).len(), bound), weakest))
    }

    /// What follows for a guess from the claims on its parts.
    fn sum(&self, guess: &Place) -> u64 {
        let (problem, size) = (&self.problem, self.problem.candidates(guess).len());
        let bound =
            |(part, size): &(Place, usize)| problem.implied(part, *size, self.claimed(part));
        problem.implied(
            guess,
            size,
            size as u64 + problem.parts(guess).iter().map(bound).sum::<u64>(),
        )
    }

    /// Fails if `total` is below the claim. The caller vouches that some tree reaches such a total.
    fn refute(&self, place: &Place, claim: &Claim, total: u64) -> Result<(), AuditError> {
        if total >= claim.at_least {
            return Ok(());
        }
        let claim = self.cite(place, claim);
        Err(AuditError::FalseClaim(format!("{claim}, and a tree totals {total}")))
    }

    pub(super) fn cite(&self, place: &Place, Claim { at_least, line }: &Claim) -> String {
        format!("line {line} claims {at_least} for {}", self.problem.describe(place))
    }

    /// Says what is missing or weak at a guess.
    fn gap(&self, guess: &Place) -> String {
        let name = self.problem.describe(guess);
        let (claimed, sum) = (self.claimed(guess), self.sum(guess));
        let bare = |(part, size): &(Place, usize)| *size > 2 && self.claimed(part) == 0;
        match self.problem.parts(guess).into_iter().filter(bare).max_by_key(|&(_, size)| size) {
            _ if claimed == 0 => format!("nothing is claimed for {name}"),
            Some((part, _)) if sum < claimed && self.derived.contains_key(guess) => {
                format!("nothing is claimed for {}", self.problem.describe(&part))
            }
            _ if sum < claimed && self.derived.contains_key(guess) => {
                format!("the claims on the answers to {name} are too low")
            }
            _ => format!("only {claimed} is claimed for {name}"),
        }
    }
}
