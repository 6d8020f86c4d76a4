//! Trees that exact search has proved, kept so that a game needs one search and not one a move.

use std::{
    collections::VecDeque,
    sync::{PoisonError, RwLock},
};

use mastermind_core::{Code, Position, Tree, tree::Node};

const MAX_PLANS: usize = 8;

#[derive(Debug, Default)]
pub(super) struct Plans(RwLock<VecDeque<Tree>>);

impl Plans {
    /// The guess of a kept tree that passes through `position`.
    pub(super) fn guess(&self, position: &Position) -> Option<Code> {
        let trees = self.0.read().unwrap_or_else(PoisonError::into_inner);
        trees.iter().find_map(|tree| follow(tree, position))
    }

    pub(super) fn keep(&self, tree: Tree) {
        let mut trees = self.0.write().unwrap_or_else(PoisonError::into_inner);
        trees.push_front(tree);
        trees.truncate(MAX_PLANS);
    }
}

fn follow(tree: &Tree, position: &Position) -> Option<Code> {
    let start = tree.position();
    if (start.rules(), start.hints()) != (position.rules(), position.hints()) {
        return None;
    }
    let mut later = position.turns().strip_prefix(start.turns())?.iter();
    let node = later.try_fold(tree.root()?, |node: &Node, turn| {
        node.after(turn.answer).filter(|_| node.guess() == turn.guess)
    });
    node.map(Node::guess)
}
