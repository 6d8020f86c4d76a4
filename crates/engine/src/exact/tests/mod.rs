//! Compares the search with a plain one, and with the published optima.

mod agreement;
mod forged;
mod limits;
mod losses;
mod plain;

use mastermind_core::{Summary, Tree, tree::verify};

use super::{CheckpointError, Outcome, Run, Search};
use crate::{
    Control,
    testing::{on_threads, position, rules, start},
};

fn proved(run: &Run) -> Tree {
    match run.run(&Control::new()).unwrap() {
        Outcome::Proved(tree) => tree,
        unproved => panic!("{unproved:?}"),
    }
}

fn verified(tree: &Tree) -> Summary {
    let summary = verify(tree).unwrap();
    assert_eq!(summary, tree.summary());
    summary
}

fn saved(run: &Run) -> Vec<u8> {
    let mut bytes = Vec::new();
    run.save(&mut bytes).unwrap();
    bytes
}

fn resumed(search: Search, checkpoint: &[u8]) -> Result<Run, CheckpointError> {
    search.start().unwrap().resume(checkpoint)
}
