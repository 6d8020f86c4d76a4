//! The whole tree of any way to choose a guess, under any rules.

use std::sync::atomic::{AtomicU64, Ordering};

use mastermind_core::{Code, Position, Tree, Turn, tree::Node};
use rayon::prelude::*;

use crate::{Control, Error, Progress, anagrams, listing::list};

/// Chooses a guess, given a position and its candidates.
type Choose<'a> = dyn Fn(&Position, &[Code]) -> Result<Code, Error> + Sync + 'a;

/// Plays each candidate of `position` as the secret.
///
/// `choose` is given a position and its candidates, of which there are at least two unless it is
/// the first position.
pub(crate) fn tree(
    position: &Position,
    choose: &Choose<'_>,
    control: &Control,
) -> Result<Tree, Error> {
    let candidates = list(position, control)?;
    if position.is_won() {
        return Ok(Tree::new(position.clone(), None));
    }
    anagrams::check(position.rules(), || Ok(candidates.len() as f64))?;
    let guess = choose(position, &candidates)?;
    let grower = Grower { choose, control, done: AtomicU64::new(0), all: candidates.len() as u64 };
    Ok(Tree::new(position.clone(), Some(grower.play(position, guess, candidates)?)))
}

/// Fails unless a first guess that the user asked for can be played.
pub(crate) fn check_first(
    position: &Position,
    guess: Code,
    consistent_only: bool,
) -> Result<Code, Error> {
    let is_legal = position.admits(guess) || !consistent_only && position.is_legal(guess);
    if is_legal { Ok(guess) } else { Err(Error::IllegalGuess(position.notation().format(guess))) }
}

/// The `first` guess, checked, if no turn has been played.
pub(crate) fn opening(
    position: &Position,
    first: Option<Code>,
    consistent_only: bool,
) -> Result<Option<Code>, Error> {
    let first = first.filter(|_| position.turns().is_empty());
    first.map(|guess| check_first(position, guess, consistent_only)).transpose()
}

struct Grower<'a> {
    choose: &'a Choose<'a>,
    control: &'a Control,
    done: AtomicU64,
    all: u64,
}

impl Grower<'_> {
    fn play(&self, position: &Position, guess: Code, codes: Vec<Code>) -> Result<Node, Error> {
        self.control.check()?;
        let mut parts = position.scoring().split(guess, codes);
        if parts.remove(&position.rules().win()).is_some() {
            self.report(1);
        }
        let next = Vec::from_iter(parts).into_par_iter().map(|(answer, part)| {
            if part.len() == 1 || anagrams::are_inseparable(position.rules(), &part) {
                return Ok((answer, self.one_by_one(position, &part)));
            }
            let position = position.after(Turn::new(guess, answer));
            Ok((answer, self.play(&position, (self.choose)(&position, &part)?, part)?))
        });
        Ok(Node::new(guess, next.collect::<Result<_, Error>>()?))
    }

    /// Plays in order codes that no answer tells apart. They can be hundreds, too many to recurse
    /// on.
    fn one_by_one(&self, position: &Position, codes: &[Code]) -> Node {
        self.report(codes.len() as u64);
        let last = Node::new(codes[codes.len() - 1], Vec::new());
        codes.iter().rev().skip(1).fold(last, |next, &guess| {
            let answer = position.scoring().answer(next.guess(), guess);
            Node::new(guess, vec![(answer, next)])
        })
    }

    fn report(&self, won: u64) {
        let done = self.done.fetch_add(won, Ordering::Relaxed) + won;
        self.control.report(Progress::Count { done, all: self.all });
    }
}
