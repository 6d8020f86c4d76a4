//! The audit: whether the claims cover every guess, add up, and are true.

use super::{Claim, IMPOSSIBLE, Place, Proof, plain};
use crate::{Random, Summary, tree::verify};

/// A sample descends until a set has at most so many candidates, and the plain search then settles
/// it.
const SMALL: usize = 48;

/// How the claims that a search made are checked.
#[derive(Clone, Debug)]
pub enum Scope {
    /// Each is settled by the plain search.
    All,
    /// By so many random descents, each from one claim down to a small set.
    Samples(u64, Random),
}

/// Supplies an audit with claims to test, and may stop it. Nothing that it says is trusted.
pub trait Helper {
    /// Claims on the [parts](super::Problem::parts) of a guess, in their order, from which the
    /// guess's own claim should follow. `None` stops the audit.
    fn expand(&mut self, place: &Place, at_least: u64) -> Option<Vec<u64>>;

    /// Hears that so many claims or samples are done, and says whether to go on.
    fn goes_on(&mut self, done: u64, all: u64) -> bool;
}

/// What an audit checked. It found no fault.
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
    /// Those that the plain search proved again. The rest were left to sampling.
    pub settled: u64,
    /// The descents made.
    pub samples: u64,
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
    /// A claim is beyond the plain search.
    #[error("line {0}: this claim is too large for a complete audit")]
    TooLarge(usize),
    /// The helper stopped it.
    #[error("the audit was stopped")]
    Stopped,
}

/// Checks a proof.
pub fn audit(proof: &Proof, scope: Scope, helper: &mut dyn Helper) -> Result<Audit, AuditError> {
    let (problem, top) = (&proof.problem, proof.problem.top());
    for (place, claim) in proof.searched.iter().chain(&proof.derived) {
        proof.refute(place, claim, proof.upper_bound(place).unwrap_or(IMPOSSIBLE))?;
    }
    for (place, claim) in &proof.derived {
        let (bound, weakest) = proof.step(place);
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
        let (bound, weakest) = proof.step(&top);
        if bound < tree.as_ref().map_or(IMPOSSIBLE, Summary::total) {
            let gap = proof.gap(&weakest);
            return Err(AuditError::Gap(format!("the proof is not finished: {gap}")));
        }
        if tree.as_ref().is_some_and(|tree| tree.total() < bound) {
            let cause = format!("the claims add up to {bound}, and a tree in the file totals less");
            return Err(AuditError::FalseClaim(cause));
        }
        lower_bound = bound;
    }

    // The claims above their floor still need checking. Each comes with its number of candidates,
    // and with its weight in sampling, which grows with how far it is above the floor.
    let mut open = Vec::new();
    for (place, claim) in &proof.searched {
        let size = problem.candidates(place).len();
        let excess = claim.at_least.saturating_sub(problem.floor(size, problem.left(place)));
        open.extend((excess > 0).then_some((place, claim, size, excess.min(size as u64 + 1))));
    }
    let mut samples = 0;
    match scope {
        Scope::All => {
            let columns = |size| if problem.consistent_only { size } else { problem.guesses.len() };
            let is_too_large = |size: usize| size.saturating_mul(columns(size)) > plain::MAX_TABLE;
            if let Some((_, claim, ..)) = open.iter().find(|open| is_too_large(open.2)) {
                return Err(AuditError::TooLarge(claim.line));
            }
            let all = open.len() as u64;
            for (done, (place, claim, ..)) in (0..).zip(open.drain(..)) {
                helper.goes_on(done, all).then_some(()).ok_or(AuditError::Stopped)?;
                proof.refute(place, claim, plain::total(problem, place, claim.at_least))?;
            }
        }
        Scope::Samples(all, mut random) => {
            while samples < all && !open.is_empty() {
                helper.goes_on(samples, all).then_some(()).ok_or(AuditError::Stopped)?;
                samples += 1;
                let picked = pick(open.iter().map(|&(.., excess)| excess), &mut random);
                let (place, claim, size, _) = open[picked];
                proof.descend(place.clone(), claim.at_least, helper, &mut random).map_err(
                    |error| {
                        let AuditError::FalseClaim(cause) = error else { return error };
                        let claim = proof.cite(place, claim);
                        AuditError::FalseClaim(format!("{claim}. In sample {samples}, {cause}"))
                    },
                )?;
                if size <= SMALL {
                    open.swap_remove(picked);
                }
            }
        }
    }
    let (searched, derived) = (proof.searched.len() as u64, proof.derived.len() as u64);
    Ok(Audit {
        lower_bound: Some(lower_bound).filter(|&bound| bound < IMPOSSIBLE),
        tree,
        claims: searched + derived,
        derived,
        settled: searched - open.len() as u64,
        samples,
    })
}

impl Proof {
    /// The lower bound on a place's total, from the claims on it and from its floor.
    fn bound(&self, place: &Place) -> u64 {
        self.problem.implied(place, self.problem.candidates(place).len(), self.claimed(place))
    }

    /// What follows for a place from the claims one step below it, and the guess that limits that.
    fn step(&self, place: &Place) -> (u64, Place) {
        let problem = &self.problem;
        let size = problem.candidates(place).len();
        let (bound, weakest) = if place.guess.is_some() {
            let bound =
                |(part, size): &(Place, usize)| problem.implied(part, *size, self.claimed(part));
            (size as u64 + problem.parts(place).iter().map(bound).sum::<u64>(), place.clone())
        } else {
            let bounds = problem.choices(place).into_iter().map(|choice| {
                let claims =
                    choice.guesses.iter().map(|&guess| self.claimed(&place.playing(guess)));
                (claims.fold(choice.floor, u64::max), place.playing(choice.guesses[0]))
            });
            bounds.min().unwrap_or((0, place.clone()))
        };
        (problem.implied(place, size, bound), weakest)
    }

    /// Follows one claim down to a small set, and settles that by the plain search. If a claim is
    /// false, so is one of the claims one step below it, so every descent has some chance to reach
    /// a fault.
    fn descend(
        &self,
        mut place: Place,
        mut at_least: u64,
        helper: &mut dyn Helper,
        random: &mut Random,
    ) -> Result<(), AuditError> {
        let problem = &self.problem;
        let fault = |place: &Place, at_least: u64, total: u64, how: &str| {
            let place = problem.describe(place);
            AuditError::FalseClaim(format!("{at_least} is claimed for {place}, and {how} {total}"))
        };
        loop {
            let size = problem.candidates(&place).len();
            if size <= SMALL {
                let total = plain::total(problem, &place, at_least);
                return (total >= at_least)
                    .then_some(())
                    .ok_or_else(|| fault(&place, at_least, total, "a tree totals"));
            }
            // The claims one step below that are above their floor. Those likelier to be false
            // weigh more.
            let mut below = Vec::new();
            if place.guess.is_some() {
                let claims = helper.expand(&place, at_least).ok_or(AuditError::Stopped)?;
                let mut sum = size as u64;
                for ((part, size), claim) in problem.parts(&place).into_iter().zip(claims) {
                    let (floor, claim) = (problem.implied(&part, size, 0), claim.min(IMPOSSIBLE));
                    sum += problem.implied(&part, size, claim);
                    let weight = claim.saturating_sub(floor).min(size as u64);
                    below.extend((weight > 0).then_some((part, claim, weight)));
                }
                if problem.implied(&place, size, sum) < at_least {
                    return Err(fault(&place, at_least, sum, "the search now shows only"));
                }
            } else {
                for (rank, choice) in (1..).zip(problem.choices(&place)) {
                    let guess = place.playing(choice.guesses[0]);
                    let weight = (1 << 30) / rank;
                    below.extend((choice.floor < at_least).then_some((guess, at_least, weight)));
                }
            }
            if below.is_empty() {
                return Ok(());
            }
            let picked = pick(below.iter().map(|&(.., weight)| weight), random);
            (place, at_least, _) = below.swap_remove(picked);
        }
    }

    /// Fails if `total` is below the claim. The caller vouches that some tree reaches such a total.
    fn refute(&self, place: &Place, claim: &Claim, total: u64) -> Result<(), AuditError> {
        if total >= claim.at_least {
            return Ok(());
        }
        let claim = self.cite(place, claim);
        Err(AuditError::FalseClaim(format!("{claim}, and a tree totals {total}")))
    }

    fn cite(&self, place: &Place, Claim { at_least, line }: &Claim) -> String {
        format!("line {line} claims {at_least} for {}", self.problem.describe(place))
    }

    /// Says what is missing or weak at a guess.
    fn gap(&self, guess: &Place) -> String {
        let name = self.problem.describe(guess);
        let (claimed, (sum, _)) = (self.claimed(guess), self.step(guess));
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

/// A random index, each as likely as its weight says. No weight is 0.
fn pick(weights: impl Iterator<Item = u64> + Clone, random: &mut Random) -> usize {
    let (drawn, mut sum) = (random.bits() % weights.clone().sum::<u64>(), 0);
    let running_sums = weights.map(|weight| {
        sum += weight;
        sum
    });
    running_sums.take_while(|&sum| sum <= drawn).count()
}
