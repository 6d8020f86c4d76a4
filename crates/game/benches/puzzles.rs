//! Puzzles a second on one thread, each with its explanation in words.
//!
//! `cargo bench -p mastermind-game --bench puzzles`

use std::{
    error::Error,
    time::{Duration, Instant},
};

use mastermind_game::{
    core::{Random, Ruleset, Scoring},
    engine::Control,
    puzzle::{Level, Maker},
};
use strum::VariantArray;

const TIME: Duration = Duration::from_secs(1);

fn main() -> Result<(), Box<dyn Error>> {
    println!("board  scoring   level   a second  clues  steps");
    for (board, scoring) in [
        ("3x10", Scoring::Standard),
        ("3x10", Scoring::Black),
        ("4x6", Scoring::Standard),
        ("4x10", Scoring::Standard),
        ("5x8", Scoring::Standard),
    ] {
        let rules = Ruleset::new(board.parse()?).with_scoring(scoring);
        let any = Maker::new(rules, Random::from_seed(1))?;
        for level in [None].into_iter().chain(Level::VARIANTS.iter().copied().map(Some)) {
            let mut maker = any.clone();
            maker.level = level;
            let level = level.map_or("any".to_owned(), |level| level.to_string());
            let (start, mut made, mut clues, mut steps) = (Instant::now(), 0.0, 0, 0);
            while start.elapsed() < TIME {
                let puzzle = maker.make(&Control::new())?;
                made += 1.0;
                clues += puzzle.position.turns().len();
                steps += puzzle.explanation.steps.len();
            }
            let rate = made / start.elapsed().as_secs_f64();
            let (clues, steps) = (clues as f64 / made, steps as f64 / made);
            println!("{board:<6} {scoring:<9} {level:<7} {rate:>8.0} {clues:>6.1} {steps:>6.1}");
        }
    }
    Ok(())
}
