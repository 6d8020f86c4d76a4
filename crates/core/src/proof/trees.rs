//! The best trees that can be put together from those in a proof.

use std::cmp::Ordering;

use super::{Place, Proof};
use crate::{
    Code, Tree, Turn,
    tree::{Node, OutlineReader},
};

/// The most guesses on one path of a tree.
const MAX_DEPTH: usize = 1000;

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
        if outline.is_empty() {
            return Ok(());
        }
        let mut tree = Some(self.read_outline(place, &self.problem.candidates(place), outline)?);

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
        self.problem.allowed(turns, &set).binary_search(&guess).ok()?;
        let (mut total, mut next) = (set.len() as u64, Vec::new());
        for (answer, part) in self.problem.split(&set, guess) {
            let place = place.after(guess, answer);
            let (below, node) = match part.len() {
                3.. => self.trees.get(&place)?.clone(),
                _ => self.read_outline(&place, &part, &part[..1]).ok()?,
            };
            total += below;
            next.push((answer, node));
        }
        Some((total, Node::new(guess, next)))
    }

    fn read_outline(
        &self,
        place: &Place,
        set: &[Code],
        outline: &[Code],
    ) -> Result<(u64, Node), &str> {
        let (problem, scoring) = (&self.problem, self.problem.position.scoring());
        let max_guesses = problem.left(place).unwrap_or(MAX_DEPTH).min(MAX_DEPTH);
        let allows = &|set: &[Code], guess| problem.allowed(&[], set).binary_search(&guess).is_ok();
        let (total, root) = OutlineReader { scoring, max_guesses, allows }.read(set, outline)?;
        // Hard mode also forbids a guess for the turns before it, which only a replay shows.
        if problem.is_hard() {
            let tree = Tree::new(problem.position(place), Some(root.clone()));
            if set.iter().any(|&secret| tree.play(secret).is_err()) {
                return Err("the tree plays a guess that hard mode forbids");
            }
        }
        Ok((total, root))
    }
}
