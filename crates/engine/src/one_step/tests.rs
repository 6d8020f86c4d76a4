//! Compares every shortcut with a plain reading of the strategies' definition.

use std::{
    collections::BTreeMap,
    sync::{Arc, Mutex},
};

use mastermind_core::{
    Board, Code, Position, Random, Scoring, Tree, Turn, narrow,
    tree::{Node, verify},
};

use super::{choose::played, *};
use crate::{
    Advisor, Control, Error, Progress, Stop, Strategy,
    kernel::{Backend, Candidates},
    listing::list,
    symmetry::Symmetry,
    testing::{on_threads, position},
};

const CRITERIA: [Criterion; 4] =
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
            let (black, white) = position.scoring().answer(code, guess).counts();
            sizes[usize::from(black)][usize::from(white)] += 1;
        }
        let rows = sizes[..=position.board().pegs()].iter();
        let mut sizes: Vec<u32> = rows.flatten().copied().filter(|&size| size > 0).collect();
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
    let mut keys =
        Vec::from_iter(splits.iter().map(|(sizes, wins, guess)| (cost(sizes), !wins, *guess)));
    keys.sort_by(|a, b| a.partial_cmp(b).unwrap());
    keys.into_iter().map(|(_, _, guess)| guess).collect()
}

fn plain_tree(
    strategy: (Option<Criterion>, bool),
    position: &Position,
    all: &[Code],
    codes: &[Code],
) -> Node {
    let (criterion, consistent_only) = strategy;
    let guesses = if consistent_only { codes } else { all };
    let guess = criterion.map_or(codes[0], |criterion| {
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
    let (scorings, control) = ([Scoring::Standard, Scoring::PerPeg], Control::new());
    for (board, scoring) in boards.split(' ').flat_map(|name| scorings.map(|s| (board(name), s))) {
        let position = Position::new(board).with_scoring(scoring);
        let all = Vec::from_iter(board.codes());
        for criterion in CRITERIA.map(Some).into_iter().chain([None]) {
            for consistent_only in [false, true] {
                let strategy = (criterion, consistent_only);
                let root = plain_tree(strategy, &position, &all, &all);
                let plain = Tree::new(position.clone(), Some(root));
                let chooser =
                    Chooser::new(&position, criterion, consistent_only, &control).unwrap();
                for backend in Backend::available() {
                    let (root, summary) =
                        tree::grow_plain(&chooser, &position, None, true, backend).unwrap();
                    assert!(root.as_ref() == plain.root(), "{position:?} {strategy:?} {backend:?}");
                    assert_eq!(summary, plain.summary());
                }
                assert_eq!(verify(&plain), Ok(plain.summary()));
            }
        }
    }
}

/// The positions of random games with at most `most` candidates. Guesses may repeat a color.
fn random_positions(board: Board, most: usize) -> Vec<(Position, Vec<Code>)> {
    let (mut random, mut positions) = (Random::from_seed(narrow(board.size())), Vec::new());
    for scoring in [Scoring::Standard, Scoring::Standard, Scoring::PerPeg] {
        let (secret, mut position) =
            (random.code(board), Position::new(board).with_scoring(scoring));
        let mut codes = Vec::from_iter(board.codes());
        while codes.len() > 2 {
            if codes.len() <= most {
                positions.push((position.clone(), codes.clone()));
            }
            let drawn_from = if random.below(3) == 0 { board.with_repeats() } else { board };
            let guess = random.code(drawn_from);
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
            for criterion in CRITERIA {
                let plain = plain_ranking(criterion, &splits);
                for backend in Backend::available() {
                    let set = Candidates::on(backend, board, position.scoring(), codes.clone());
                    for consistent_only in [false, true] {
                        let is_allowed = |guess: &&Code| !consistent_only || codes.contains(guess);
                        let chooser =
                            Chooser::new(&position, Some(criterion), consistent_only, &control);
                        let best = chooser.unwrap().best_plain(&played(&position), &set, true);
                        assert_eq!(
                            best.ok().as_ref(),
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
            let representatives = Symmetry::after(&played(&position), &set).representatives();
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
            Advisor::new(strategy).summary(&Position::default(), &Control::new()).unwrap();
        let first = summary.first_guess.unwrap();
        assert_eq!(format!("{} {} {first}", summary.total(), summary.worst()), figures);
    }
}

#[test]
#[cfg_attr(target_family = "wasm", ignore = "needs threads")]
fn the_number_of_threads_changes_nothing() {
    let (knuth, position) = (Advisor::new(Strategy::Knuth), position("6x7", "112345=2,1"));
    let tree = |threads| on_threads(threads, || knuth.tree(&position, &Control::new()).unwrap());
    let alone = tree(1);
    assert!(alone == tree(3));
    assert_eq!(verify(&alone), Ok(alone.summary()));
}

#[test]
fn progress_reaches_every_secret() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = Arc::clone(&seen);
    let control = Control::new().with_observer(move |progress| log.lock().unwrap().push(progress));
    Advisor::new(Strategy::Knuth).summary(&Position::default(), &control).unwrap();
    assert_eq!(seen.lock().unwrap().last(), Some(&Progress::Count { done: 1296, all: 1296 }));
}

#[test]
fn what_has_no_tree_is_refused() {
    let (knuth, control) = (Advisor::new(Strategy::Knuth), Control::new());
    let tree = |turn| knuth.tree(&position("4x6", turn), &control);
    assert_eq!(tree("1123=4,0").unwrap().root(), None);
    assert_eq!(tree("1123=3,1"), Err(Error::NoCandidates));
    assert_eq!(tree("1123=255,255"), Err(Error::NoCandidates));

    let distinct = Position::new(Board::BULLS_AND_COWS);
    let opened = Advisor::new(Strategy::Knuth).with_first(Board::CLASSIC.code(&[0, 0, 1, 2]).ok());
    assert_eq!(opened.tree(&distinct, &control), Err(Error::IllegalGuess("1123".into())));
    let large = Position::new(board("5x28"));
    assert!(matches!(knuth.tree(&large, &control), Err(Error::BoardTooLarge { .. })));
    control.cancel();
    assert_eq!(knuth.tree(&distinct, &control), Err(Stop::Cancelled.into()));
}
