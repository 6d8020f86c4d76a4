//! Checkpoints: whatever one claims, the search ends, and any tree that it gives wins every game.
//!
//! An input is a checkpoint without its checksum.

#![no_main]

use mastermind_core::{Position, tree::verify};
use mastermind_engine::{
    Control,
    exact::{Objective, Outcome, Search},
};
use mastermind_fuzz::accepted;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let checkpoint = [bytes, &crc32fast::hash(bytes).to_le_bytes()].concat();
    let search = search_named_in(&String::from_utf8_lossy(bytes));
    let resume = |checkpoint: &[u8]| search.clone().start().unwrap().resume(checkpoint);
    let Some(proof) = accepted(resume(&checkpoint)) else { return };
    match accepted(proof.run(&Control::new())) {
        Some(Outcome::Proved(tree) | Outcome::Unproved { best: Some(tree), .. }) => {
            assert_eq!(verify(&tree), Ok(tree.summary()));
        }
        Some(Outcome::Unproved { best: None, .. }) => {}
        None => return,
    }
    let mut saved = Vec::new();
    proof.save(&mut saved).unwrap();
    assert_eq!(resume(&saved).unwrap().bounds(), proof.bounds());
});

/// One of a few tiny problems.
fn search_named_in(text: &str) -> Search {
    let board = ["4x3", "3x5"].into_iter().find(|board| text.contains(board)).unwrap_or("3x3");
    let position = Position::new(board.parse().unwrap());
    let first = position.board().code_at(0).filter(|_| text.contains("first 1"));
    Search {
        objective: if text.contains("worst") { Objective::Worst } else { Objective::Average },
        max_guesses: text.contains("max-guesses 4").then_some(4),
        consistent_only: text.contains("consistent-only true"),
        first,
        work_limit: Some(20_000_000),
        ..Search::new(position)
    }
}
