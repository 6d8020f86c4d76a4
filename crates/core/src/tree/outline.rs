//! The short form of a tree, in which proof files and the engine's opening book store it.
//!
//! An outline lists the guesses, each before those under it. Answers are not written, since branches
//! come in the order of their lowest candidates. Nor are the guesses below the root on one or two
//! candidates, where the lowest is played.

use std::slice::Iter;

use super::Node;
use crate::{Answer, Code, Scoring};

/// The outline of the tree that plays `root` on these sorted candidates.
pub fn outline(scoring: Scoring, set: &[Code], root: &Node) -> Vec<Code> {
    let mut guesses = vec![root.guess];
    for (answer, part) in branches(scoring, set, root.guess) {
        if let Some(next) = root.after(answer).filter(|_| part.len() > 2) {
            guesses.extend(outline(scoring, &part, next));
        }
    }
    guesses
}

/// Turns outlines back into trees.
#[derive(Clone, Copy)]
pub struct OutlineReader<'a> {
    /// The rule that gives the answers.
    pub scoring: Scoring,
    /// The most guesses that a game may take.
    pub max_guesses: usize,
    /// Whether a guess may be played on a set of candidates.
    pub allows: &'a dyn Fn(&[Code], Code) -> bool,
}

impl OutlineReader<'_> {
    /// The total and the root of the tree with this outline, on these sorted candidates.
    pub fn read(self, set: &[Code], outline: &[Code]) -> Result<(u64, Node), &'static str> {
        let mut rest = outline.iter();
        let tree = self.grow(set, rest.next(), &mut rest)?;
        if rest.len() > 0 { Err("the tree has too many guesses") } else { Ok(tree) }
    }

    fn grow(
        self,
        set: &[Code],
        guess: Option<&Code>,
        rest: &mut Iter<'_, Code>,
    ) -> Result<(u64, Node), &'static str> {
        let guess = *guess.ok_or("the tree has too few guesses")?;
        let left = self.max_guesses.checked_sub(1);
        let max_guesses = left.ok_or("the tree needs more guesses than are allowed")?;
        if !(self.allows)(set, guess) {
            return Err("the tree plays a guess that is not allowed");
        }
        let (mut total, mut next) = (set.len() as u64, Vec::new());
        for (answer, part) in branches(self.scoring, set, guess) {
            let guess = if part.len() > 2 { rest.next() } else { part.first() };
            let (below, node) = Self { max_guesses, ..self }.grow(&part, guess, rest)?;
            total += below;
            next.push((answer, node));
        }
        Ok((total, Node::new(guess, next)))
    }
}

fn branches(scoring: Scoring, set: &[Code], guess: Code) -> Vec<(Answer, Vec<Code>)> {
    let others = set.iter().copied().filter(|&secret| secret != guess);
    let mut parts = Vec::from_iter(scoring.split(guess, others));
    parts.sort_by_key(|(_, part)| part[0]);
    parts
}
