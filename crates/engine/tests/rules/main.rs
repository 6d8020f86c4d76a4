//! The engine under every mix of the rules, held to plain enumeration.

mod assist;
mod estimates;
mod strategies;

use mastermind_core::{Board, Code, Position, Random, Ruleset, Scoring, Turn, narrow};
use strum::VariantArray;

/// Rules in which each option is on or off by chance.
fn random_rules(random: &mut Random) -> Ruleset {
    let boards = ["1x4", "2x5", "3x3", "3x4", "4x3", "5x2", "3x5 no repeats", "4x4 no repeats"];
    let board: Board = boards[random.below(boards.len())].parse().unwrap();
    let mut rules =
        Ruleset::new(board).with_scoring(Scoring::VARIANTS[random.below(Scoring::VARIANTS.len())]);
    if random.below(4) == 0 {
        rules = rules.with_no_leading(narrow(random.below(board.colors()))).unwrap();
    }
    if random.below(4) == 0 {
        let secrets = (0..1 + random.below(30)).map(|_| random.secret(&rules)).collect();
        rules = rules.with_secrets(secrets).unwrap();
    }
    if random.below(4) == 0 {
        let guesses = (0..20).map(|_| random.code(board.with_repeats())).collect();
        rules = rules.with_guesses(guesses).unwrap();
    }
    if random.below(4) == 0 { rules.with_blanks().unwrap() } else { rules }
}

/// A guess that the rules may not allow, as in a game played elsewhere.
fn foreign_guess(board: Board, random: &mut Random) -> Code {
    let mut row = random.code(board.with_repeats()).colors().to_vec();
    if random.below(5) == 0 {
        row[random.below(board.pegs())] = Code::BLANK;
    }
    board.any_guess(&row).unwrap()
}

/// A true game of so many turns, with a hint somewhere by chance.
fn random_game(turns: usize, random: &mut Random) -> Position {
    let rules = random_rules(random);
    let (secret, mut position) = (random.secret(&rules), Position::from(rules.clone()));
    let hint_at = random.below(3 * (turns + 1));
    for turn in 0..=turns {
        if turn == hint_at {
            position.hint(secret.colors()[0]).unwrap();
        }
        if turn < turns {
            let guess = foreign_guess(rules.board(), random);
            position.play(Turn::new(guess, rules.scoring().answer(secret, guess)));
        }
    }
    position
}

/// Running games of up to two turns.
fn random_positions(count: usize, seed: u64) -> impl Iterator<Item = Position> {
    let mut random = Random::from_seed(seed);
    (0..)
        .map(move |round| random_game(round % 3, &mut random))
        .filter(|game| !game.is_won())
        .take(count)
}
