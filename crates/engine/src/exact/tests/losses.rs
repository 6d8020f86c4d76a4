//! Games that end after so many attempts, held to an exhaustive search.

use std::collections::HashMap;

use mastermind_core::{Code, Position, Random, Turn};

use super::{
    agreement::{hard_games, other_games, prunings, random_position},
    start,
};
use crate::{
    Control, Stop,
    exact::{Prover, Search, Tally},
};

/// Tries every legal guess, even one that tells nothing.
struct Plain<'a> {
    position: &'a Position,
    consistent_only: bool,
    known: HashMap<(Vec<Code>, Vec<Code>, usize), Tally>,
}

impl Plain<'_> {
    fn best(&mut self, set: &[Code], legal: &[Code], attempts: usize) -> Tally {
        let size = set.len() as u64;
        if attempts == 0 {
            return Tally { lost: size, total: size };
        }
        let guesses = if self.consistent_only || size == 1 { set } else { legal };
        let key = (set.to_vec(), guesses.to_vec(), attempts);
        if !self.known.contains_key(&key) {
            let best = guesses.iter().map(|&guess| self.after(set, legal, attempts, guess)).min();
            self.known.insert(key.clone(), best.unwrap());
        }
        self.known[&key]
    }

    fn after(&mut self, set: &[Code], legal: &[Code], attempts: usize, guess: Code) -> Tally {
        let mut tally = Tally { lost: 0, total: set.len() as u64 };
        let others = set.iter().copied().filter(|&secret| secret != guess);
        for (answer, part) in self.position.scoring().split(guess, others) {
            let mut legal = legal.to_vec();
            if self.position.rules().hard() && attempts > 1 && part.len() > 1 {
                legal.retain(|&next| Turn::new(guess, answer).allows(next));
            }
            let Tally { lost, total } = self.best(&part, &legal, attempts - 1);
            tally = Tally { lost: tally.lost + lost, total: tally.total + total };
        }
        tally
    }
}

#[test]
fn the_fewest_lost_and_then_the_least_total_are_those_of_the_plain_search() {
    let (random, control, mut losing) = (&mut Random::from_seed(1), Control::new(), [0; 5]);
    let boards =
        [("1x7", 7), ("2x5", 25), ("2x8", 20), ("3x4", 24), ("6x2", 24), ("3x5 no repeats", 20)];
    let boards = boards.map(|(board, most)| random_position(board.parse().unwrap(), most, random));
    let games = [hard_games(random), other_games(random), boards.into()].concat();
    for (index, position) in games.iter().enumerate() {
        let (set, legal) =
            (Vec::from_iter(position.candidates()), Vec::from_iter(position.legal_guesses()));
        let (consistent_only, first) = (index % 4 == 3, legal[random.below(legal.len())]);
        let mut plain = Plain { position, consistent_only, known: HashMap::new() };
        for (attempts, losing) in losing.iter_mut().enumerate().skip(1) {
            let best = plain.best(&set, &legal, attempts);
            let opened = plain.after(&set, &legal, attempts, first);
            *losing += usize::from(best.lost > 0);
            for disabled in prunings() {
                let context = format!("{position:?} within {attempts}, disabled: {disabled:b}");
                let search = Search { consistent_only, ..Search::new(position.clone()) };
                let mut prover = Prover::new(&search).unwrap();
                prover.solver.settings.disabled = disabled;
                assert_eq!(prover.tally(Some(attempts), first, &control), Ok(opened), "{context}");
                let found =
                    prover.best_guesses(Some(attempts), 1 + index % 3, false, &control).unwrap();
                assert_eq!(found[0].1, best, "{context}");
                assert!(found.is_sorted_by_key(|&(_, tally)| tally), "{context}");
                assert!(attempts > 1 || set.contains(&found[0].0), "{context}");
                for (guess, tally) in found {
                    assert!(legal.contains(&guess), "{context}");
                    assert_eq!(tally, plain.after(&set, &legal, attempts, guess), "{context}");
                }
            }
        }
    }
    assert!(losing[3] > 10 && losing[4] > 5, "{losing:?}");
}

#[test]
fn one_prover_answers_for_any_attempts() {
    let (prover, control) = (Prover::new(&Search::new(start("4x6"))).unwrap(), Control::new());
    let best = |attempts| prover.best_guesses(Some(attempts), 1, false, &control).unwrap()[0].1;
    // No guess gets more than 14 answers, and the least totals within 5 and 6 are published.
    assert_eq!(best(2), Tally { lost: 1296 - 14, total: 1 + 2 * 13 + 3 * 1282 });
    assert_eq!([best(5), best(6)], [5626, 5625].map(|total| Tally { lost: 0, total }));
}

#[test]
fn too_many_losses_to_count_are_too_much_work() {
    let prover = Prover::new(&Search::new(start("5x8"))).unwrap();
    assert_eq!(prover.best_guesses(Some(2), 1, false, &Control::new()), Err(Stop::WorkLimit));
}
