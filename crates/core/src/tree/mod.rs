//! Complete strategies, their file format and their verifier.
//!
//! ```
//! use mastermind_core::{Tree, tree::verify};
//!
//! let file = r#"{"format": "mastermind-tree", "version": 1, "pegs": 1, "colors": 2,
//!     "repeats": true, "turns": [], "root": {"guess": "1", "next": {"0,0": {"guess": "2"}}}}"#;
//! let tree = Tree::read(file.as_bytes())?;
//! assert_eq!(verify(&tree)?.total(), 3);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod outline;
mod read;
#[cfg(test)]
mod tests;
mod verify;
mod write;

pub use outline::{OutlineReader, outline};
pub use read::ReadError;
pub use verify::{MAX_VERIFIED_CODES, VerifyError, verify};

use crate::{Answer, Code, Position, Ruleset, RulesetError, Summary, Turn};

const FORMAT: &str = "mastermind-tree";
/// The version that is written. Version 2 lacks hard mode, and version 1 has only the fields of the
/// standard game.
const VERSION: u64 = 3;

/// The size of the largest tree file that is read.
pub const MAX_FILE_BYTES: u64 = 1 << 30;
/// The most guesses on one path of a tree file, and the most turns before its root.
pub const MAX_DEPTH: usize = 60;

/// A complete strategy from a position on.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Tree {
    position: Position,
    root: Option<Node>,
}

/// A guess, and a subtree for each answer that it can get but the winning one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Node {
    guess: Code,
    next: Box<[(Answer, Node)]>,
}

impl Tree {
    /// The strategy that plays `root` in `position`. A position that is won already has no root.
    /// A tree is for the secret list alone, so its rules have no rare secrets.
    pub fn new(position: Position, root: Option<Node>) -> Self {
        Self { position: position.without_rare_secrets(), root }
    }

    /// The same strategy under rules that differ from its own, as in their symbols.
    pub fn with_rules(self, rules: Ruleset) -> Result<Self, RulesetError> {
        Ok(Self::new(self.position.with_rules(rules)?, self.root))
    }

    /// Where the strategy starts.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The first guess and all that follows it.
    pub fn root(&self) -> Option<&Node> {
        self.root.as_ref()
    }

    /// The guess for `position` and all that follows it, if a game played by this tree gets there.
    pub fn follow(&self, position: &Position) -> Option<&Node> {
        let start = &self.position;
        let later = position.turns().strip_prefix(start.turns())?;
        let rules = position.rules().clone().with_rare_secrets(false);
        let is_same_game = *start.rules() == rules && start.hints() == position.hints();
        later.iter().try_fold(self.root().filter(|_| is_same_game)?, |node, turn| {
            node.after(turn.answer).filter(|_| node.guess == turn.guess)
        })
    }

    /// The figures of the tree, in time proportional to its nodes. They are right only if it wins
    /// every game and has no branch that is never taken. For a tree from elsewhere, use [`verify()`].
    pub fn summary(&self) -> Summary {
        let Some(root) = &self.root else { return Summary::won() };
        let mut summary = Summary::new(Some(root.guess));
        root.record_wins(&self.position, &mut Vec::new(), &mut summary);
        summary
    }
}

impl Node {
    /// A guess and its subtrees, in any order.
    pub fn new(guess: Code, mut next: Vec<(Answer, Node)>) -> Self {
        next.sort_by_key(|&(answer, _)| answer);
        Self { guess, next: next.into() }
    }

    /// The code to play.
    pub fn guess(&self) -> Code {
        self.guess
    }

    /// The subtrees, by answer.
    pub fn branches(&self) -> impl ExactSizeIterator<Item = (Answer, &Node)> {
        self.next.iter().map(|(answer, node)| (*answer, node))
    }

    /// The subtree to follow on this answer.
    pub fn after(&self, answer: Answer) -> Option<&Node> {
        let index = self.next.binary_search_by_key(&answer, |&(key, _)| key).ok()?;
        Some(&self.next[index].1)
    }

    fn record_wins(&self, start: &Position, path: &mut Vec<Turn>, summary: &mut Summary) {
        let agrees = |turn: &Turn| turn.fits(start.scoring(), self.guess);
        if self.next.is_empty() || path.iter().rev().all(agrees) && start.admits(self.guess) {
            summary.record(path.len() + 1, 1);
        }
        for (answer, node) in self.branches() {
            path.push(Turn::new(self.guess, answer));
            node.record_wins(start, path, summary);
            path.pop();
        }
    }
}
