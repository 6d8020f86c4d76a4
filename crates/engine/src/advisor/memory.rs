//! The choices made so far, in bounded memory.

use std::{
    collections::HashMap,
    mem,
    sync::{Mutex, MutexGuard, PoisonError},
};

use mastermind_core::Position;

use super::Choice;

/// The bytes of one generation. There are two.
const GENERATION_BYTES: usize = 8 << 20;

/// Forgets a position that was not asked for while a whole generation filled up.
#[derive(Debug, Default)]
pub(super) struct Memory(Mutex<Generations>);

#[derive(Debug, Default)]
struct Generations {
    young: HashMap<Position, Choice>,
    old: HashMap<Position, Choice>,
    young_bytes: usize,
}

impl Memory {
    pub(super) fn recall(&self, position: &Position) -> Option<Choice> {
        let mut generations = self.lock();
        if let Some(&choice) = generations.young.get(position) {
            return Some(choice);
        }
        let (position, choice) = generations.old.remove_entry(position)?;
        generations.insert(position, choice);
        Some(choice)
    }

    pub(super) fn keep(&self, position: &Position, choice: Choice) {
        self.lock().insert(position.clone(), choice);
    }

    fn lock(&self) -> MutexGuard<'_, Generations> {
        // Every entry is true by itself, so a panic elsewhere spoils nothing.
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Generations {
    fn insert(&mut self, position: Position, choice: Choice) {
        if self.young_bytes >= GENERATION_BYTES {
            self.old = mem::take(&mut self.young);
            self.young_bytes = 0;
        }
        self.young_bytes += size_of::<(Position, Choice)>()
            + size_of_val(position.turns())
            + size_of_val(position.turns());
        self.young.insert(position, choice);
    }
}

#[cfg(test)]
mod tests {
    use mastermind_core::{Answer, Board, Count, Turn};

    use super::*;
    use crate::advisor::Method;

    #[test]
    fn what_is_asked_for_stays_and_the_rest_is_forgotten() {
        let board = Board::new(6, 9, true).unwrap();
        let position = |guess| Position::new(board).after(Turn::new(guess, Answer::new(0, 0)));
        let choice = |guess| Choice::new(guess, Count::Exact(1), Method::Lowest);
        let [used, unused] = [0, 1].map(|index| board.code_at(index).unwrap());

        let memory = Memory::default();
        for guess in board.codes().take(200_000) {
            memory.keep(&position(guess), choice(guess));
            assert_eq!(memory.recall(&position(used)), Some(choice(used)));
        }
        assert_eq!(memory.recall(&position(unused)), None);
    }
}
