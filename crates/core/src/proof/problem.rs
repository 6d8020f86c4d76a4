//! What a claim means: the places of a problem, their candidates, and the bounds that sizes give.

use std::{
    borrow::Cow,
    collections::BTreeMap,
    sync::{Arc, Mutex, OnceLock, PoisonError},
};

use super::{
    floor::Limits,
    sizes,
    symmetry::{Map, Symmetries, orbits},
};
use crate::{Answer, Code, Position, Turn};

/// The total of candidates that cannot all be won in the guesses left. It is above any real total.
pub const IMPOSSIBLE: u64 = 1 << 42;
/// The most legal guesses that the rules of a proof can have.
pub const MAX_GUESSES: u128 = 1 << 20;
/// The most candidates in the splits that are remembered, unless four splits of the top are more.
const MAX_REMEMBERED: usize = 1 << 20;

/// The candidates that give each answer to a guess, but for the one that it wins.
type Parts = Arc<BTreeMap<Answer, Arc<[Code]>>>;

/// A position and the trees that are allowed in it, whose least total is to be proved.
#[derive(Debug)]
pub struct Problem {
    pub(super) position: Position,
    pub(super) max_guesses: Option<usize>,
    pub(super) consistent_only: bool,
    pub(super) first: Option<Code>,
    /// Every guess that is legal at the top, sorted. The candidates are among them.
    pub(super) guesses: Vec<Code>,
    candidates: Arc<[Code]>,
    symmetries: Symmetries,
    /// What [`prepare`](Self::prepare) gives, and the groups of guesses that are alike at the top.
    branches: OnceLock<(usize, Vec<Vec<Code>>)>,
    /// The latest splits, and their size. Thousands of a proof's places start with the same turns.
    splits: Mutex<(BTreeMap<Place, Parts>, usize)>,
}

/// Why there can be no proof.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ProblemError {
    /// The rules allow more than [`MAX_GUESSES`].
    #[error("a proof takes rules with at most {MAX_GUESSES} legal guesses")]
    TooLarge,
    /// The turns contradict each other.
    #[error("no code fits these turns")]
    NoCandidates,
    /// The first guess is not legal, or not a candidate where it must be one.
    #[error("the first guess cannot be played here")]
    IllegalFirst,
}

/// What a claim is about: the turns played since the problem's position, and maybe the next guess.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Place {
    pub(super) turns: Vec<Turn>,
    pub(super) guess: Option<Code>,
}

/// Guesses that a symmetry makes alike in a position, so that all have one total.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The lowest comes first.
    pub guesses: Vec<Code>,
    /// A lower bound on that total, from the sizes of the parts.
    pub floor: u64,
}

impl Place {
    /// The turns played since the problem's position.
    pub fn turns(&self) -> &[Turn] {
        &self.turns
    }

    /// The guess that is played next, if the place names one.
    pub fn guess(&self) -> Option<Code> {
        self.guess
    }

    /// The same turns, with this guess played next.
    #[must_use]
    pub fn playing(&self, guess: Code) -> Self {
        Self { turns: self.turns.clone(), guess: Some(guess) }
    }

    /// The same turns, with no guess named.
    #[must_use]
    pub fn position(&self) -> Self {
        Self { turns: self.turns.clone(), guess: None }
    }

    /// The position reached when the next guess gets `answer`.
    pub(super) fn after(&self, guess: Code, answer: Answer) -> Self {
        Self { turns: [&self.turns[..], &[Turn::new(guess, answer)]].concat(), guess: None }
    }
}

impl Problem {
    /// The trees from `position` on that win within `max_guesses`, play only candidates if
    /// `consistent_only`, and open with `first`.
    pub fn new(
        position: Position,
        max_guesses: Option<usize>,
        consistent_only: bool,
        first: Option<Code>,
    ) -> Result<Self, ProblemError> {
        if position.rules().max_guess_count() > MAX_GUESSES {
            return Err(ProblemError::TooLarge);
        }
        let position = position.without_rare_secrets();
        let guesses: Vec<Code> = position.legal_guesses().collect();
        let mut candidates: Vec<Code> = position.candidates().collect();
        if candidates.is_empty() {
            return Err(ProblemError::NoCandidates);
        }
        let allowed = if consistent_only { &candidates } else { &guesses };
        if first.is_some_and(|first| !allowed.contains(&first)) {
            return Err(ProblemError::IllegalFirst);
        }
        // A game that is won has no secret left to find, so its total is 0.
        candidates.retain(|_| !position.is_won());
        let (symmetries, branches, splits) = Default::default();
        Ok(Self {
            position,
            max_guesses,
            consistent_only,
            first,
            guesses,
            candidates: candidates.into(),
            symmetries,
            branches,
            splits,
        })
    }

    /// The place whose total the proof is about.
    pub fn top(&self) -> Place {
        Place { turns: Vec::new(), guess: self.first }
    }

    /// Whether only candidates may be played.
    pub fn consistent_only(&self) -> bool {
        self.consistent_only
    }

    /// Whether an option rules out some of the position's trees.
    pub fn is_narrowed(&self) -> bool {
        self.consistent_only || self.max_guesses.is_some() || self.first.is_some()
    }

    /// The position of a place.
    pub fn position(&self, place: &Place) -> Position {
        let mut position = self.position.clone();
        place.turns.iter().for_each(|&turn| position.play(turn));
        position
    }

    /// The guesses that are left at a place, if they are limited.
    pub fn left(&self, place: &Place) -> Option<usize> {
        self.max_guesses.map(|most| most.saturating_sub(place.turns.len()))
    }

    /// The candidates of a place, sorted.
    pub fn candidates(&self, place: &Place) -> Vec<Code> {
        self.set(&place.turns).to_vec()
    }

    /// The positions that can follow a place's guess, but for the win, each with its number of
    /// candidates. The place's total is the sum of theirs, plus one for each of its own candidates.
    pub fn parts(&self, place: &Place) -> Vec<(Place, usize)> {
        let Some(guess) = place.guess else { return Vec::new() };
        let parts = self.splitting(&place.turns, guess);
        parts.iter().map(|(&answer, part)| (place.after(guess, answer), part.len())).collect()
    }

    /// The guesses that can follow a place's turns, the most promising first. A position's total is
    /// the least of theirs. A guess that tells nothing is left out, as any tree is better without it.
    pub fn choices(&self, place: &Place) -> Vec<Choice> {
        self.choices_while(place, &|| true).expect("it was not stopped")
    }

    /// The [`choices`](Self::choices), unless `goes_on`, which is asked many times a second, says no.
    pub fn choices_while(&self, place: &Place, goes_on: &dyn Fn() -> bool) -> Option<Vec<Choice>> {
        self.prepare(goes_on)?;
        let (set, left) = (self.set(&place.turns), self.left(place));
        let (orbits, mut choices) = (self.allowed_orbits(&place.turns, goes_on), Vec::new());
        self.try_orbits(&set, &orbits, goes_on, |index, sizes| {
            if sizes != [set.len()] {
                let floor = self.floor_after(set.len(), left, sizes);
                // The sum of n log n is least where the entropy is greatest.
                let weight = |&size: &usize| size as u64 * u64::from((size as u128).pow(6).ilog2());
                let guesses = orbits[index].clone();
                choices.push((sizes.iter().map(weight).sum::<u64>(), Choice { guesses, floor }));
            }
        })?;
        choices.sort_by_key(|(weight, choice)| (*weight, choice.floor));
        Some(choices.into_iter().map(|(_, choice)| choice).collect())
    }

    /// Works out what every [`floor`](Self::floor) rests on, unless `goes_on` says no: the most parts
    /// into which a guess splits the problem's candidates, and so any set of them. On a long list that
    /// takes seconds, and the first floor would do it with no way to stop.
    pub fn prepare(&self, goes_on: &dyn Fn() -> bool) -> Option<usize> {
        if let Some(&(branches, _)) = self.branches.get() {
            return Some(branches);
        }
        let (orbits, mut most) = (self.allowed_orbits(&[], goes_on), 0);
        self.try_orbits(&self.candidates, &orbits, goes_on, |_, sizes| {
            most = most.max(sizes.len())
        })?;
        Some(self.branches.get_or_init(|| (most, orbits)).0)
    }

    /// The *floor*: a lower bound on the total of `size` candidates from counting alone, exact for up
    /// to two.
    pub fn floor(&self, size: usize, left: Option<usize>) -> u64 {
        let parts = if size > 2 { self.prepare(&|| true).expect("it was not stopped") } else { 1 };
        Limits { left, parts }.floor(size)
    }

    /// The floor of a place. That of a guess is counted in its parts.
    pub(super) fn floor_of(&self, place: &Place) -> u64 {
        let (set, left) = (self.set(&place.turns), self.left(place));
        let Some(guess) = place.guess else { return self.floor(set.len(), left) };
        let parts = Vec::from_iter(self.split(&set, guess).values().map(Vec::len));
        self.floor_after(set.len(), left, &parts)
    }

    /// The floor of `size` candidates after a guess that splits them into `parts` of these sizes.
    fn floor_after(&self, size: usize, left: Option<usize>, parts: &[usize]) -> u64 {
        let below = left.map(|left| left.saturating_sub(1));
        let floors = parts.iter().map(|&part| self.floor(part, below));
        self.floor(size, left).max(size as u64 + floors.sum::<u64>())
    }

    /// The *ceiling*: an upper bound on the best total of `size` candidates, if any tree exists. A
    /// forced first guess may tell nothing, but each later one rules out at least one candidate.
    pub fn ceiling(&self, place: &Place, size: usize) -> u64 {
        size as u64 * self.left(place).unwrap_or(usize::MAX).min(size + 1) as u64
    }

    /// The bound that a claim of `at_least` implies for a place with `size` candidates. It is at
    /// least the floor, and a claim above the ceiling means that no tree exists.
    pub fn implied(&self, place: &Place, size: usize, at_least: u64) -> u64 {
        let floor = self.floor(size, self.left(place));
        if at_least > self.ceiling(place, size) { IMPOSSIBLE } else { at_least.max(floor) }
    }

    /// The maps that keep a sorted set. In hard mode they must also keep the guesses that are `legal`
    /// there, which are sorted too. A stop leaves fewer maps.
    pub(super) fn maps(
        &self,
        set: &[Code],
        legal: impl FnOnce() -> Vec<Code>,
        goes_on: &dyn Fn() -> bool,
    ) -> Vec<Map> {
        let mut maps = self.symmetries.maps(self.position.board(), set, &self.guesses, goes_on);
        if self.is_hard() && !maps.is_empty() {
            let legal = legal();
            maps.retain(|map| goes_on() && map.keeps(&legal));
        }
        maps
    }

    /// Groups the guesses that are allowed after some turns, and alike. A stop leaves smaller groups.
    fn allowed_orbits(&self, turns: &[Turn], goes_on: &dyn Fn() -> bool) -> Vec<Vec<Code>> {
        if let Some((_, orbits)) = self.branches.get().filter(|_| turns.is_empty()) {
            return orbits.clone();
        }
        let set = self.set(turns);
        let allowed = self.allowed(turns, &set);
        orbits(&self.maps(&set, || allowed.to_vec(), goes_on), &allowed, goes_on)
    }

    /// Shows `each` the index of each group of guesses, and the sizes of the parts that they make.
    fn try_orbits(
        &self,
        set: &[Code],
        orbits: &[Vec<Code>],
        goes_on: &dyn Fn() -> bool,
        each: impl FnMut(usize, &[usize]),
    ) -> Option<()> {
        let lowest = Vec::from_iter(orbits.iter().map(|orbit| orbit[0]));
        sizes::of_parts(self.position.scoring(), set, &lowest, goes_on, each)
    }

    /// Whether turns forbid guesses. A candidate is never among those.
    pub(super) fn is_hard(&self) -> bool {
        self.position.rules().hard()
    }

    /// Whether the rules let `guess` follow these turns.
    pub(super) fn is_legal(&self, turns: &[Turn], guess: Code) -> bool {
        self.guesses.binary_search(&guess).is_ok()
            && (!self.is_hard() || turns.iter().all(|turn| turn.allows(guess)))
    }

    /// The guesses that may be played on the set that is left after some turns, sorted.
    pub(super) fn allowed<'a>(&'a self, turns: &[Turn], set: &'a [Code]) -> Cow<'a, [Code]> {
        match (self.consistent_only, self.is_hard() && !turns.is_empty()) {
            (true, _) => set.into(),
            (false, false) => self.guesses[..].into(),
            (false, true) => {
                let is_legal = |&guess: &Code| turns.iter().all(|turn| turn.allows(guess));
                self.guesses.iter().copied().filter(is_legal).collect()
            }
        }
    }

    /// The candidates that give each answer to a guess, but for the one that it wins.
    pub(super) fn split(&self, set: &[Code], guess: Code) -> BTreeMap<Answer, Vec<Code>> {
        self.position.scoring().split(guess, set.iter().copied().filter(|&secret| secret != guess))
    }

    /// The candidates after some turns, sorted.
    pub(super) fn set(&self, turns: &[Turn]) -> Arc<[Code]> {
        let Some((last, before)) = turns.split_last() else { return self.candidates.clone() };
        self.splitting(before, last.guess).get(&last.answer).cloned().unwrap_or_default()
    }

    /// The [`split`](Self::split) of the candidates after some turns.
    pub(super) fn splitting(&self, turns: &[Turn], guess: Code) -> Parts {
        let splits = || self.splits.lock().unwrap_or_else(PoisonError::into_inner);
        let place = Place { turns: turns.to_vec(), guess: Some(guess) };
        if let Some(split) = splits().0.get(&place) {
            return split.clone();
        }
        let set = self.set(turns);
        let parts = self.split(&set, guess).into_iter();
        let split = Parts::new(parts.map(|(answer, part)| (answer, part.into())).collect());
        let (known, size) = &mut *splits();
        if *size > MAX_REMEMBERED.max(4 * self.candidates.len()) {
            (*known, *size) = Default::default();
        }
        // A split takes about the room of 32 codes besides its own.
        *size += set.len() + turns.len() + 32;
        known.insert(place, split.clone());
        split
    }
}

impl PartialEq for Problem {
    fn eq(&self, other: &Self) -> bool {
        let options =
            |problem: &Self| (problem.max_guesses, problem.consistent_only, problem.first);
        self.position == other.position && options(self) == options(other)
    }
}
