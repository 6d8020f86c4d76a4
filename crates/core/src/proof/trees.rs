//! The trees of a proof: their short form in the file, and the best that can be put together.

use std::{cmp::Ordering, slice::Iter};

use super::{Place, Problem, Proof};
use crate::{Answer, Code, Tree, Turn, tree::Node};

/// The most guesses on one path of a tree.
const MAX_DEPTH: usize = 1000;

/// The guesses of a tree that is played at `place`, each before those under it. Answers need not be
/// written, since branches come in the order of their lowest candidates. Nor need the guesses on
/// one or two candidates, where the lowest is played.
pub fn outline(problem: &Problem, place: &Place, root: &Node) -> Vec<Code> {
    fn add(problem: &Problem, set: &[Code], node: &Node, guesses: &mut Vec<Code>) {
        guesses.push(node.guess());
        for (answer, part) in branches(problem, set, node.guess()) {
            if let Some(next) = node.after(answer).filter(|_| part.len() > 2) {
                add(problem, &part, next, guesses);
            }
        }
    }
    let mut guesses = Vec::new();
    add(problem, &problem.candidates(place), root, &mut guesses);
    guesses
}

fn branches(problem: &Problem, set: &[Code], guess: Code) -> Vec<(Answer, Vec<Code>)> {
    let mut parts: Vec<_> = problem.split(set, guess).into_iter().collect();
    parts.sort_by_key(|(_, part)| part[0]);
    parts
}

/// The tree that plays `guess` on a set and goes on as `outline` says, with its total.
fn grow(
    problem: &Problem,
    set: &[Code],
    guess: Code,
    left: usize,
    outline: &mut Iter<'_, Code>,
) -> Result<(u64, Node), &'static str> {
    let left = left.checked_sub(1).ok_or("the tree needs more guesses than are allowed")?;
    if problem.allowed(set).binary_search(&guess).is_err() {
        return Err("the tree plays a guess that is not allowed");
    }
    let (mut total, mut next) = (set.len() as u64, Vec::new());
    for (answer, part) in branches(problem, set, guess) {
        let guess = if part.len() > 2 { outline.next() } else { part.first() };
        let guess = *guess.ok_or("the tree has too few guesses")?;
        let (below, node) = grow(problem, &part, guess, left, outline)?;
        total += below;
        next.push((answer, node));
    }
    Ok((total, Node::new(guess, next)))
}

/// Orders two trees of one set by their guesses, so that no tie is decided by the order of the lines.
fn compare(a: &Node, b: &Node) -> Ordering {
    let mut below = a.branches().zip(b.branches()).map(|((_, a), (_, b))| compare(a, b));
    a.guess()
        .cmp(&b.guess())
        .then_with(|| below.find(|order| order.is_ne()).unwrap_or(Ordering::Equal))
}

impl Proof {
    /// The total of the best tree that the lines give for a place.
    pub fn upper_bound(&self, place: &Place) -> Option<u64> {
        self.trees.get(place).map(|&(total, _)| total)
    }

    /// The best tree that the lines give for the problem.
    pub fn tree(&self) -> Option<Tree> {
        let position = &self.problem.position;
        let root = self.trees.get(&self.problem.top()).map(|(_, root)| root.clone());
        (root.is_some() || position.is_won()).then(|| Tree::new(position.clone(), root))
    }

    /// Takes in a tree, and makes it a branch of the trees above it where that improves them.
    pub(super) fn add_tree(&mut self, place: &Place, outline: &[Code]) -> Result<(), String> {
        let Some((&first, rest)) = outline.split_first() else { return Ok(()) };
        let mut rest = rest.iter();
        let set = self.problem.candidates(place);
        let mut tree = Some(grow(&self.problem, &set, first, self.depth(place), &mut rest)?);
        if rest.len() > 0 {
            return Err("the tree has too many guesses".to_owned());
        }

        let mut turns = place.turns.clone();
        while let Some((total, node)) = tree.take() {
            for guess in [Some(node.guess()), None] {
                let place = Place { turns: turns.clone(), guess };
                let is_better = |(known, root): &(u64, Node)| {
                    total.cmp(known).then_with(|| compare(&node, root)).is_lt()
                };
                if self.trees.get(&place).is_none_or(is_better) {
                    self.trees.insert(place, (total, node.clone()));
                }
            }
            tree = turns.pop().and_then(|turn| self.join(&turns, turn.guess));
        }
        Ok(())
    }

    /// The tree that plays `guess` and then the best tree of each part, if each has one.
    fn join(&self, turns: &[Turn], guess: Code) -> Option<(u64, Node)> {
        let place = Place { turns: turns.to_vec(), guess: Some(guess) };
        let set = self.problem.candidates(&place);
        self.problem.allowed(&set).binary_search(&guess).ok()?;
        let (mut total, mut next) = (set.len() as u64, Vec::new());
        for (answer, part) in self.problem.split(&set, guess) {
            let place = place.after(guess, answer);
            let (below, node) = match part.len() {
                3.. => self.trees.get(&place)?.clone(),
                _ => {
                    grow(&self.problem, &part, part[0], self.depth(&place), &mut [].iter()).ok()?
                }
            };
            total += below;
            next.push((answer, node));
        }
        Some((total, Node::new(guess, next)))
    }

    fn depth(&self, place: &Place) -> usize {
        self.problem.left(place).unwrap_or(MAX_DEPTH).min(MAX_DEPTH)
    }
}
