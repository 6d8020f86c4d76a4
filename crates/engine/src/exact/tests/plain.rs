//! An exhaustive search with no bounds and no symmetry, on the plain scoring function.

use std::{collections::HashMap, rc::Rc};

use mastermind_core::{Code, Position, Turn};

/// A set, its legal guesses in hard mode, and the guesses left.
type Key = (Vec<Code>, Option<Vec<Code>>, Option<usize>);

pub(super) struct Plain {
    position: Position,
    legal: Rc<[Code]>,
    consistent_only: bool,
    totals: HashMap<Key, Option<u64>>,
}

impl Plain {
    pub(super) fn new(position: &Position, consistent_only: bool) -> Self {
        let legal = position.legal_guesses().collect();
        Self { position: position.clone(), legal, consistent_only, totals: HashMap::new() }
    }

    /// The least total within `left` guesses, if there is any.
    pub(super) fn total(&mut self, set: &[Code], left: Option<usize>) -> Option<u64> {
        self.least(set, &self.legal.clone(), left)
    }

    pub(super) fn after(&mut self, set: &[Code], left: Option<usize>, guess: Code) -> Option<u64> {
        self.play(set, &self.legal.clone(), left, guess)
    }

    fn least(&mut self, set: &[Code], legal: &[Code], left: Option<usize>) -> Option<u64> {
        let key = (set.to_vec(), self.position.rules().hard().then(|| legal.to_vec()), left);
        if let Some(&total) = self.totals.get(&key) {
            return total;
        }
        let mut total = None;
        for &guess in if self.consistent_only { set } else { legal } {
            if self.parts(set, guess).all(|(_, part)| part.len() < set.len()) {
                total = total.into_iter().chain(self.play(set, legal, left, guess)).min();
            }
        }
        self.totals.insert(key, total);
        total
    }

    fn play(
        &mut self,
        set: &[Code],
        legal: &[Code],
        left: Option<usize>,
        guess: Code,
    ) -> Option<u64> {
        let left = match left {
            Some(left) => Some(left.checked_sub(1)?),
            None => None,
        };
        let mut total = set.len() as u64;
        for (turn, part) in self.parts(set, guess) {
            total += if self.position.rules().hard() {
                let legal = legal.iter().copied().filter(|&next| turn.allows(next));
                self.least(&part, &Vec::from_iter(legal), left)?
            } else {
                self.least(&part, legal, left)?
            };
        }
        Some(total)
    }

    fn parts(&self, set: &[Code], guess: Code) -> impl Iterator<Item = (Turn, Vec<Code>)> + use<> {
        let others = set.iter().copied().filter(|&secret| secret != guess);
        let parts = self.position.scoring().split(guess, others).into_iter();
        parts.map(move |(answer, part)| (Turn::new(guess, answer), part))
    }
}
