//! Holds the search to a plain one, and to the published optima.

mod agreement;
mod forged;
mod limits;
mod plain;

use mastermind_core::{Position, Summary, Tree, tree::verify};

use super::{Outcome, Run};
use crate::Control;

fn start(board: &str) -> Position {
    Position::new(board.parse().unwrap())
}

fn proved(proof: &Run) -> Tree {
    match proof.run(&Control::new()).unwrap() {
        Outcome::Proved(tree) => tree,
        unproved => panic!("{unproved:?}"),
    }
}

fn verified(tree: &Tree) -> Summary {
    let summary = verify(tree).unwrap();
    assert_eq!(summary, tree.summary());
    summary
}

fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    if cfg!(target_family = "wasm") && threads == 1 {
        return work();
    }
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
