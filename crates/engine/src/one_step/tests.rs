//! Holds every shortcut to a plain reading of the strategies' definition.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};
use strum::VariantArray;

use mastermind_core::{
    Answer, Board, Notation, Random, Scoring, Turn,
    tree::{Node, verify},
};

use super::*;
use crate::{Progress, Stop, kernel::Candidates, symmetry::Symmetry};

const RULES: [Criterion; 4] =
    [Criterion::Knuth, Criterion::MostParts, Criterion::ExpectedSize, Criterion::Entropy];

fn board(name: &str) -> Board {
    name.replace('n', " no repeats").parse().unwrap()
}

/// Each guess with the sizes of its parts, in order, and whether it is a candidate.
fn plain_splits(
    position: &Position,
    codes: &[Code],
    guesses: &[Code],
) -> Vec<(Vec<u32>, bool, Code)> {
    let split = |&guess: &Code| {
        let mut sizes = [[0; 17]; 17];
        for &code in codes {
            let answer = position.scoring().answer(code, guess);
            sizes[usize::from(answer.black)][usize::from(answer.white)] += 1;
        }
        let pegs = position.board().pegs();
        let mut sizes: Vec<u32> = sizes[..=pegs]
            .iter()
            .flat_map(|row| &row[..=pegs])
            .copied()
            .filter(|&size| size > 0)
            .collect();
        sizes.sort();
        (sizes, codes.contains(&guess), guess)
    };
    guesses.iter().map(split).collect()
}

/// The guesses from best to worst.
fn plain_ranking(criterion: Criterion, splits: &[(Vec<u32>, bool, Code)]) -> Vec<Code> {
    let cost = |sizes: &[u32]| {
        let each = sizes.iter().map(|&size| f64::from(size));
        match criterion {
            Criterion::Knuth => each.fold(0.0, f64::max),
            Criterion::MostParts => -(sizes.len() as f64),
            Criterion::ExpectedSize => each.map(|size| size * size).sum(),
            // Rounding makes equal products tie.
            Criterion::Entropy => (each.map(|size| size * size.ln()).sum::<f64>() * 1e7).round(),
        }
    };
    let mut keys: Vec<_> =
        splits.iter().map(|(sizes, wins, guess)| (cost(sizes) as i64, !wins, *guess)).collect();
    keys.sort();
    keys.into_iter().map(|(_, _, guess)| guess).collect()
}

fn plain_tree(strategy: &OneStep, position: &Position, all: &[Code], codes: &[Code]) -> Node {
    let guesses = if strategy.consistent_only { codes } else { all };
    let guess = strategy.criterion.map_or(codes[0], |criterion| {
        plain_ranking(criterion, &plain_splits(position, codes, guesses))[0]
    });
    let parts = position.scoring().split(guess, codes.iter().copied()).into_iter();
    let parts = parts.filter(|(answer, _)| *answer != position.rules().win());
    Node::new(
        guess,
        parts.map(|(answer, part)| (answer, plain_tree(strategy, position, all, &part))).collect(),
    )
}

#[test]
fn whole_trees_are_those_of_the_definition_on_every_back_end() {
    let boards = "1x2 1x7 2x2 2x9 2x18 3x3 3x6 4x4 5x3 6x2 7x2 9x2 2x5n 3x3n 3x7n 4x6n 5x5n";
    for (board, &scoring) in boards.split(' ').map(board).flat_map(|board| {
        [Scoring::Standard, Scoring::PerPeg].iter().map(move |scoring| (board, scoring))
    }) {
        let (position, all) =
            (Position::new(board).with_scoring(scoring), Vec::from_iter(board.codes()));
        for strategy in Strategy::VARIANTS.iter().copied().filter_map(OneStep::new) {
            for strategy in [strategy, strategy.with_consistent_only(true)] {
                let plain =
                    Tree::new(position.clone(), Some(plain_tree(&strategy, &position, &all, &all)));
                for backend in Backend::available() {
                    let (root, summary) =
                        tree::grow(&strategy, &position, backend, &Control::new()).unwrap();
                    assert!(
                        root.as_ref() == plain.root(),
                        "{board} {scoring} {strategy:?} {backend:?}"
                    );
                    assert_eq!(summary, plain.summary());
                }
                assert_eq!(verify(&plain), Ok(plain.summary()));
            }
        }
    }
}

/// The positions of random games with at most `most` candidates. Guesses may repeat a color.
fn random_positions(board: Board, most: usize) -> Vec<(Position, Vec<Code>)> {
    let (mut random, mut positions) = (Random::from_seed(board.size() as u64), Vec::new());
    for scoring in [Scoring::Standard, Scoring::Standard, Scoring::PerPeg] {
        let (secret, mut position) =
            (random.code(board), Position::new(board).with_scoring(scoring));
        let mut codes = Vec::from_iter(board.codes());
        while codes.len() > 2 {
            if codes.len() <= most {
                positions.push((position.clone(), codes.clone()));
            }
            let guess = if random.below(3) == 0 {
                random.code(board.with_repeats())
            } else {
                random.code(board)
            };
            position.play(Turn::new(guess, scoring.answer(secret, guess)));
            codes.retain(|&code| position.admits(code));
        }
    }
    positions
}

#[test]
fn choices_on_larger_boards_are_those_of_the_definition_on_every_back_end() {
    for name in "3x17 4x7 5x5 5x6 6x4 7x3 8x3 9x3 12x2 4x9n 6x7n 8x8n".split(' ') {
        let (board, control) = (board(name), Control::new());
        let all = Vec::from_iter(board.codes());
        for (position, codes) in random_positions(board, 10_000_000 / all.len()) {
            assert_eq!(list(&position, &control).unwrap(), codes);
            let splits = plain_splits(&position, &codes, &all);
            let played: Vec<_> = position.turns().iter().map(|turn| turn.guess).collect();
            for criterion in RULES {
                let plain = plain_ranking(criterion, &splits);
                for backend in Backend::available() {
                    let set = Candidates::on(backend, board, position.scoring(), codes.clone());
                    for consistent_only in [false, true] {
                        let is_allowed = |guess: &&Code| !consistent_only || codes.contains(guess);
                        assert_eq!(
                            Chooser::new(criterion, consistent_only, &control)
                                .best(&played, &set, true)
                                .ok()
                                .as_ref(),
                            plain.iter().find(is_allowed),
                            "{position:?} {criterion:?} {backend:?} {consistent_only}"
                        );
                    }
                }
            }
        }
    }
}

#[test]
fn the_lowest_guess_of_every_kind_of_split_is_a_representative() {
    for board in "3x9 4x4 4x6 5x4 6x3 8x2 4x8n 5x6n 6x6n".split(' ').map(board) {
        for (position, codes) in random_positions(board, usize::MAX) {
            let set = Candidates::new(board, position.scoring(), codes);
            let representatives = Symmetry::new(&position, &set).representatives();
            let mut lowest = BTreeMap::new();
            for guess in board.codes() {
                lowest.entry(set.histogram(guess).sizes().to_vec()).or_insert(guess);
            }
            assert!(lowest.values().all(|guess| representatives.contains(guess)), "{position:?}");
        }
    }
}

#[test]
fn the_classic_board_has_its_known_figures() {
    for (strategy, figures) in [
        (Strategy::First, "7471 9 1111"),
        (Strategy::Knuth, "5801 5 1122"),
        (Strategy::MostParts, "5668 6 1123"),
        (Strategy::ExpectedSize, "5696 6 1123"),
        (Strategy::Entropy, "5722 6 1234"),
    ] {
        let summary =
            OneStep::new(strategy).unwrap().summary(&Position::default(), &Control::new()).unwrap();
        let first = summary.first_guess().unwrap();
        assert_eq!(format!("{} {} {first}", summary.total(), summary.worst()), figures);
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs threads")]
fn the_number_of_threads_changes_nothing() {
    let notation = Notation::new(board("6x7"));
    let turn = Turn::new(notation.parse_code("112345").unwrap(), Answer::new(2, 1));
    let position = Position::new(notation.board()).after(turn);
    let tree = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            OneStep::new(Strategy::Knuth).unwrap().tree(&position, &Control::new()).unwrap()
        })
    };
    let alone = tree(1);
    assert!(alone == tree(3));
    assert_eq!(verify(&alone), Ok(alone.summary()));
}

#[test]
fn progress_reaches_every_secret() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let control = Control::new().with_observer(move |progress| log.lock().unwrap().push(progress));
    OneStep::new(Strategy::Knuth).unwrap().summary(&Position::default(), &control).unwrap();
    assert_eq!(seen.lock().unwrap().last(), Some(&Progress::Secrets { done: 1296, all: 1296 }));
}

#[test]
fn what_has_no_tree_is_refused() {
    let (knuth, control) = (OneStep::new(Strategy::Knuth).unwrap(), Control::new());
    let guess = Notation::default().parse_code("1123").unwrap();
    let after =
        |black, white| Position::default().after(Turn::new(guess, Answer::new(black, white)));
    assert_eq!(knuth.tree(&after(4, 0), &control).unwrap().root(), None);
    assert_eq!(knuth.tree(&after(3, 1), &control), Err(Error::NoCandidates));
    assert_eq!(knuth.tree(&after(255, 255), &control), Err(Error::NoCandidates));

    let distinct = Position::new(Board::BULLS_AND_COWS);
    assert_eq!(
        knuth.with_first(Some(guess)).tree(&distinct, &control),
        Err(Error::IllegalGuess(guess))
    );
    let large = Position::new(board("5x28"));
    assert!(matches!(knuth.tree(&large, &control), Err(Error::BoardTooLarge { .. })));
    control.cancel();
    assert_eq!(knuth.tree(&distinct, &control), Err(Stop::Cancelled.into()));
}
