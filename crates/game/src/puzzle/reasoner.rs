//! Chains deductions into an argument. Where none applies, it supposes a fact and refutes it, which
//! is called a *case*. At the end it drops the steps that were not needed.

use std::cell::Cell;

use mastermind_core::narrow;

use super::{
    Level,
    clues::{Clues, Subject},
    deduction::{Contradiction, Deduction, Finding},
    known::{Fact, Known},
};

/// One link of an argument.
#[derive(Clone, Debug)]
pub(super) enum Inference {
    Direct(Deduction),
    /// The fact is supposed, the inferences end in a contradiction, and so the fact is false.
    Case(Fact, Vec<Inference>),
}

/// Where an argument ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum End {
    /// Every color that is left for a peg stands there in some candidate.
    Complete,
    Contradiction,
    /// The limit on cases or on work was reached.
    Unfinished,
}

/// How far an argument may go in taking cases.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cases {
    pub(super) count: usize,
    /// With 1, there is no case within a case.
    pub(super) depth: usize,
}

/// A number of deductions that may still be tried. Unlike a time limit, it gives the same result on
/// every machine.
#[derive(Debug)]
pub(super) struct Work(Cell<u64>);

/// The work allowed is used up.
#[derive(Clone, Copy, Debug)]
pub(super) struct OutOfWork;

impl Work {
    pub(super) fn new(deductions: u64) -> Self {
        Self(Cell::new(deductions))
    }

    pub(super) fn left(&self) -> u64 {
        self.0.get()
    }

    pub(super) fn spend(&self, deductions: u64) {
        self.0.set(self.left().saturating_sub(deductions));
    }

    pub(super) fn check(&self) -> Result<(), OutOfWork> {
        if self.left() == 0 { Err(OutOfWork) } else { Ok(()) }
    }
}

pub(super) struct Reasoner<'a> {
    clues: &'a Clues,
    simple: Vec<Deduction>,
    work: &'a Work,
}

impl<'a> Reasoner<'a> {
    pub(super) fn new(clues: &'a Clues, work: &'a Work) -> Self {
        Self { clues, simple: Deduction::simple(clues), work }
    }

    fn apply(&self, deduction: Deduction, known: &Known) -> Finding {
        self.work.spend(1);
        deduction.apply(self.clues, known)
    }

    /// Makes a deduction, and says whether it found anything.
    fn make(&self, deduction: Deduction, known: &mut Known) -> Result<bool, Contradiction> {
        let facts = self.apply(deduction, known)?;
        facts.iter().for_each(|&fact| known.learn(fact));
        Ok(!facts.is_empty())
    }

    fn first_combined(&self, known: &Known) -> Option<Deduction> {
        self.work.check().ok()?;
        let finds = |&deduction: &Deduction| self.apply(deduction, known) != Ok(Vec::new());
        Deduction::combined(self.clues, known).into_iter().find(finds)
    }

    /// All that follows without cases, by the techniques of `level`.
    pub(super) fn close(&self, mut known: Known, level: Level) -> Result<Known, Contradiction> {
        loop {
            let mut idle = 0;
            for &deduction in self.simple.iter().cycle() {
                idle = if self.make(deduction, &mut known)? { 0 } else { idle + 1 };
                if idle == self.simple.len() {
                    break;
                }
            }
            match (level > Level::Easy).then(|| self.first_combined(&known)).flatten() {
                Some(deduction) => self.make(deduction, &mut known)?,
                None => return Ok(known),
            };
        }
    }

    /// A code that agrees with `known` and the clues, other than `except`.
    pub(super) fn find(&self, known: Known, except: &[u8]) -> Result<Option<Vec<u8>>, OutOfWork> {
        self.work.check()?;
        let Ok(known) = self.close(known, Level::Easy) else { return Ok(None) };
        // Settling the colors before their places keeps the search small.
        let mut colors = self.clues.quotas.iter().filter(|quota| quota.subject == Subject::Right);
        let place = || {
            let unplaced = known.pegs().filter(|&peg| !known.is_placed(peg));
            let peg = unplaced.min_by_key(|&peg| known.count_left(peg))?;
            known.colors_left(peg).next().map(|color| Fact::At(peg, color))
        };
        let Some(fact) = colors.find_map(|quota| quota.open(&known).next()).or_else(place) else {
            return Ok(Some(known.code()).filter(|code| code != except));
        };
        match self.find(known.with(fact), except)? {
            None => self.find(known.with(!fact), except),
            found => Ok(found),
        }
    }

    /// The shortest argument that was found for all that the clues tell.
    pub(super) fn argue(&self, mut cases: Cases) -> (Vec<Inference>, End) {
        self.argue_from(Known::new(self.clues.board), &mut cases, 0)
    }

    /// At any `depth` but 0, `start` holds a supposition that is known to be false.
    fn argue_from(&self, start: Known, cases: &mut Cases, depth: usize) -> (Vec<Inference>, End) {
        let (mut known, mut argument) = (start, Vec::new());
        let end = loop {
            if self.chain(&mut known, &mut argument).is_err() {
                break End::Contradiction;
            }
            match self.next_case(&known, cases, depth) {
                Ok(Some((fact, inferences))) => {
                    known.learn(!fact);
                    argument.push(Inference::Case(fact, inferences));
                }
                Ok(None) => break End::Complete,
                Err(OutOfWork) => break End::Unfinished,
            }
        };
        let goal = if end == End::Contradiction { Err(Contradiction) } else { Ok(known) };
        (self.trim(argument, start, goal), end)
    }

    /// Adds the deductions that need no cases, simplest first, until none is left.
    fn chain(&self, known: &mut Known, argument: &mut Vec<Inference>) -> Result<(), Contradiction> {
        let turn = |deduction: Deduction| {
            deduction.quotas().next().map(|quota| self.clues.quotas[quota].turn)
        };
        let mut last_turn = None;
        loop {
            // Prefer a contradiction, and then a deduction from the same turn as the last one.
            let rank = |&deduction: &Deduction| match self.apply(deduction, known) {
                Err(Contradiction) => Some((0, deduction)),
                Ok(facts) if facts.is_empty() => None,
                Ok(_) if last_turn.is_some() && turn(deduction) == last_turn => {
                    Some((1, deduction))
                }
                Ok(_) => Some((2, deduction)),
            };
            let simple = self.simple.iter().filter_map(rank).min_by_key(|&(rank, _)| rank);
            let next =
                simple.map(|(_, deduction)| deduction).or_else(|| self.first_combined(known));
            let Some(deduction) = next else { return Ok(()) };
            argument.push(Inference::Direct(deduction));
            self.make(deduction, known)?;
            last_turn = turn(deduction);
        }
    }

    /// A false fact with the argument against it, or `None` if nothing more can be ruled out.
    fn next_case(
        &self,
        known: &Known,
        cases: &mut Cases,
        depth: usize,
    ) -> Result<Option<(Fact, Vec<Inference>)>, OutOfWork> {
        if known.is_solved() {
            return Ok(None);
        }
        let gain = |fact| {
            let after = self.close(known.with(fact), Level::Medium).ok()?;
            Some(known.doubt().saturating_sub(after.doubt()) + 1)
        };
        let mut best = None;
        let mut standing = Vec::new();
        for fact in suppositions(known) {
            self.work.check()?;
            if let Some(gain) = gain(fact) {
                standing.push((fact, gain));
                continue;
            }
            let (mut supposed, mut argument) = (known.with(fact), Vec::new());
            if self.chain(&mut supposed, &mut argument).is_ok() {
                continue;
            }
            let argument = self.trim(argument, known.with(fact), Err(Contradiction));
            // A case that settles everything is best, and otherwise the most gain for its length.
            let gain = gain(!fact).unwrap_or(known.doubt() + 1);
            let merit =
                (gain > known.doubt(), 1000 * gain / (narrow::<u32, _>(argument.len()) + 1));
            if best.as_ref().is_none_or(|(most, _)| merit > *most) {
                best = Some((merit, (fact, argument)));
            }
        }
        if let Some((_, case)) = best {
            cases.count = cases.count.checked_sub(1).ok_or(OutOfWork)?;
            return Ok(Some(case));
        }

        // No supposition fails directly, so one that is false takes cases of its own.
        standing.sort_by_cached_key(|&(fact, supposed)| {
            std::cmp::Reverse(supposed * gain(!fact).unwrap_or(known.doubt()))
        });
        let mut candidates: Vec<Vec<u8>> = Vec::new();
        for (fact, _) in standing {
            if candidates.iter().any(|code| is_true_of(fact, code)) {
                continue;
            }
            if depth == 0
                && let Some(code) = self.find(known.with(fact), &[])?
            {
                candidates.push(code);
                continue;
            }
            cases.count = cases.count.checked_sub(1).ok_or(OutOfWork)?;
            if depth + 1 >= cases.depth {
                return Err(OutOfWork);
            }
            return match self.argue_from(known.with(fact), cases, depth + 1) {
                (argument, End::Contradiction) => Ok(Some((fact, argument))),
                _ => Err(OutOfWork),
            };
        }
        self.work.check().map(|()| None)
    }

    /// Drops each inference without which `goal` is still reached, the latest first.
    fn trim(
        &self,
        mut argument: Vec<Inference>,
        start: Known,
        goal: Result<Known, Contradiction>,
    ) -> Vec<Inference> {
        let mut before = vec![start];
        for inference in argument.chunks(1).take(argument.len().saturating_sub(1)) {
            let known = before[before.len() - 1];
            before.push(self.replay(inference, known).unwrap_or(known));
        }
        for index in (0..argument.len()).rev() {
            let reached = match (self.replay(&argument[index + 1..], before[index]), goal) {
                (Ok(known), Ok(goal)) => known.covers(&goal),
                (end, goal) => end == goal,
            };
            if reached {
                argument.remove(index);
            } else if self.can_wait(&argument[..=index]) {
                self.postpone(&mut argument[index..], before[index]);
            }
        }
        argument
    }

    /// Whether the last inference only says that no peg of a guess is in place. That is known from
    /// the start, but is best told where it is used, unless its turn is being talked about.
    fn can_wait(&self, argument: &[Inference]) -> bool {
        match *argument {
            [.., Inference::Direct(before), Inference::Direct(Deduction::Enough(quota))]
                if before.quotas().eq(quota.checked_sub(1)) =>
            {
                false
            }
            [.., Inference::Direct(Deduction::Enough(quota))] => {
                let quota = &self.clues.quotas[quota];
                quota.subject == Subject::InPlace && quota.count == 0
            }
            _ => false,
        }
    }

    /// Moves the first inference to just before the one that needs it.
    fn postpone(&self, argument: &mut [Inference], mut known: Known) {
        for index in 1..argument.len() {
            let pair = &mut argument[index - 1..=index];
            let after = self.replay(pair, known);
            pair.swap(0, 1);
            match self.replay(&pair[..1], known) {
                Ok(next) if after.is_ok() && self.replay(&pair[1..], next) == after => known = next,
                _ => return pair.swap(0, 1),
            }
        }
    }

    /// What an argument proves from `known`. An inference that no longer follows adds nothing.
    fn replay(&self, argument: &[Inference], mut known: Known) -> Result<Known, Contradiction> {
        for inference in argument {
            match inference {
                Inference::Direct(deduction) => _ = self.make(*deduction, &mut known)?,
                Inference::Case(fact, inferences) if self.refutes(*fact, inferences, &known) => {
                    known.learn(!*fact);
                }
                Inference::Case(..) => {}
            }
        }
        Ok(known)
    }

    /// Whether `fact` is open, and `argument` leads from it to a contradiction.
    pub(super) fn refutes(&self, fact: Fact, argument: &[Inference], known: &Known) -> bool {
        known.is_open(fact) && self.replay(argument, known.with(fact)).is_err()
    }
}

/// What a person might suppose: that a color is in the code or is not, or that it is on some peg.
fn suppositions(known: &Known) -> impl Iterator<Item = Fact> {
    let more = known.colors().map(|color| Fact::AtLeast(color, known.least(color) + 1));
    let places = |peg| known.colors_left(peg).map(move |color| Fact::At(peg, color));
    let all = more.flat_map(|fact| [fact, !fact]).chain(known.pegs().flat_map(places));
    all.filter(|&fact| known.is_open(fact))
}

pub(super) fn is_true_of(fact: Fact, code: &[u8]) -> bool {
    match fact {
        Fact::At(peg, color) => code[usize::from(peg)] == color,
        Fact::AtLeast(color, times) => {
            code.iter().filter(|&&other| other == color).count() >= usize::from(times)
        }
        Fact::NotAt(..) | Fact::Fewer(..) => !is_true_of(!fact, code),
    }
}
