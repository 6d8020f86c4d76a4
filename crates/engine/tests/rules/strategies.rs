use mastermind_core::{
    Board, Code, Position, Random, Ruleset, Scoring, Tree, Turn,
    tree::{Node, verify},
};
use mastermind_engine::{Advisor, Control, Error, Strategy, one_step::Partitions};
use strum::VariantArray;

use crate::random_positions;

/// The strategy's definition: the least cost, then a candidate, then the lowest code.
fn plain_tree(
    strategy: Strategy,
    rules: &Ruleset,
    guesses: Option<&[Code]>,
    codes: &[Code],
) -> Node {
    let split = |guess| rules.scoring().split(guess, codes.iter().copied());
    let rank = |&guess: &Code| {
        let sizes = split(guess).into_values().map(|part| part.len() as f64);
        let cost = match strategy {
            Strategy::First => 0.0,
            Strategy::Knuth => sizes.fold(0.0, f64::max),
            Strategy::MostParts => -(sizes.count() as f64),
            Strategy::ExpectedSize => sizes.map(|size| size * size).sum(),
            // Rounding makes equal products tie.
            _ => (sizes.map(|size| size * size.ln()).sum::<f64>() * 1e7).round(),
        };
        (cost, !codes.contains(&guess), guess)
    };
    let ranks = guesses.unwrap_or(codes).iter().map(rank);
    let (.., guess) = ranks.min_by(|a, b| a.partial_cmp(b).unwrap()).unwrap();
    let next = split(guess).into_iter().filter(|(answer, _)| *answer != rules.win());
    let next = next.map(|(answer, part)| (answer, plain_tree(strategy, rules, guesses, &part)));
    Node::new(guess, next.collect())
}

fn guesses_of(node: &Node) -> Vec<Code> {
    node.branches().flat_map(|(_, next)| guesses_of(next)).chain([node.guess()]).collect()
}

#[test]
fn one_step_trees_are_those_of_the_definition() {
    let control = Control::new();
    for (round, position) in random_positions(500, 1).enumerate() {
        let (rules, strategy, consistent_only) =
            (position.rules(), Strategy::VARIANTS[round % 5], round % 4 == 0);
        let (all, codes) = (Vec::from_iter(rules.guesses()), Vec::from_iter(position.candidates()));
        let plain = plain_tree(strategy, rules, (!consistent_only).then_some(&all), &codes);

        let advisor = Advisor::new(strategy).with_consistent_only(consistent_only);
        let tree = advisor.tree(&position, &control).unwrap();
        assert!(tree.root() == Some(&plain), "{strategy} {position:?}");
        assert_eq!(advisor.choose(&position, &control).unwrap().guess, plain.guess());
        assert_eq!(verify(&tree).unwrap(), advisor.summary(&position, &control).unwrap());
    }
}

/// Checks each guess of a tree against the root of the plain tree with the guesses legal there.
fn follows_the_definition(strategy: Strategy, position: &Position, node: &Node) -> bool {
    let (legal, codes) =
        (Vec::from_iter(position.legal_guesses()), Vec::from_iter(position.candidates()));
    plain_tree(strategy, position.rules(), Some(&legal), &codes).guess() == node.guess()
        && node.branches().all(|(answer, next)| {
            follows_the_definition(strategy, &position.after(Turn::new(node.guess(), answer)), next)
        })
}

#[test]
fn in_hard_mode_a_strategy_chooses_among_the_legal_guesses() {
    let control = Control::new();
    let largest = |table: &Partitions| {
        let rows = table.sizes.chunks(table.answers.len());
        Some(rows.map(|row| f64::from(*row.iter().max().unwrap())).collect())
    };
    for board in ["2x7", "3x5", "3x6 no repeats"] {
        let easy = Ruleset::new(board.parse().unwrap()).with_scoring(Scoring::Positional);
        let start = Position::from(easy.clone().with_hard().unwrap());
        for &strategy in &Strategy::VARIANTS[..5] {
            let tree = Advisor::new(strategy).tree(&start, &control).unwrap();
            assert!(follows_the_definition(strategy, &start, tree.root().unwrap()), "{strategy}");
            assert_eq!(verify(&tree), Ok(tree.summary()));
        }
        let knuth = |start: &Position| Advisor::new(Strategy::Knuth).tree(start, &control).unwrap();
        assert_eq!(Partitions::tree(&start, false, None, largest, &control), Ok(knuth(&start)));
        assert_ne!(knuth(&start).root(), knuth(&easy.into()).root());
    }
}

/// A whole board has the most symmetries, and so the most guesses to drop by mistake.
#[test]
fn symmetry_drops_no_guess_that_a_tree_needs() {
    let control = Control::new();
    for board in ["3x4", "3x6", "4x4", "4x5 no repeats"] {
        for &scoring in Scoring::VARIANTS {
            let rules = Ruleset::new(board.parse().unwrap()).with_scoring(scoring);
            let (all, start) = (Vec::from_iter(rules.guesses()), Position::from(rules.clone()));
            let plain = plain_tree(Strategy::Knuth, &rules, Some(&all), &all);
            let largest = |table: &Partitions| {
                let rows = table.sizes.chunks(table.answers.len());
                Some(rows.map(|row| f64::from(*row.iter().max().unwrap())).collect())
            };
            let own = Partitions::tree(&start, false, None, largest, &control).unwrap();
            let knuth = Advisor::new(Strategy::Knuth).tree(&start, &control).unwrap();
            assert!(knuth.root() == Some(&plain) && own == knuth, "{rules}");
        }
    }
}

#[test]
fn auto_wins_every_game_with_legal_guesses_and_its_tree_can_be_stored() {
    for position in random_positions(100, 2) {
        let tree = Advisor::default().tree(&position, &Control::new()).unwrap();
        assert_eq!(verify(&tree), Ok(tree.summary()), "{position:?}");
        let guesses = guesses_of(tree.root().unwrap());
        assert!(guesses.iter().all(|&guess| position.rules().is_guess(guess)), "{position:?}");
        let mut file = Vec::new();
        tree.write(&mut file).unwrap();
        assert_eq!(Tree::read(&file[..]).unwrap(), tree);
    }
}

#[test]
fn auto_climbs_only_to_legal_guesses() {
    let (advisor, mut random) = (Advisor::default(), Random::from_seed(3));
    let digits = Ruleset::new("5x10 no repeats".parse().unwrap());
    for &scoring in Scoring::VARIANTS {
        let rules = digits.clone().with_scoring(scoring).with_no_leading_zero().unwrap();
        let rules = rules.with_blanks().unwrap();
        let (secret, mut position) = (random.secret(&rules), Position::from(rules.clone()));
        while !position.is_won() {
            let guess = advisor.choose(&position, &Control::new()).unwrap().guess;
            assert!(rules.is_guess(guess) && position.turns().len() < 140, "{guess} {position:?}");
            position.play(Turn::new(guess, scoring.answer(secret, guess)));
        }
    }
}

#[test]
fn a_first_guess_may_be_any_that_the_rules_allow() {
    let board: Board = "2x3".parse().unwrap();
    let code = |text| Ruleset::new(board).read_code(text).unwrap();
    let rules = Ruleset::new(board).with_secrets(vec![code("12"), code("23")]).unwrap();
    let position = Position::from(rules.with_guesses(vec![code("11")]).unwrap());
    for strategy in [Strategy::Knuth, Strategy::Auto] {
        let open = |first, consistent_only| {
            let advisor = Advisor::new(strategy).with_consistent_only(consistent_only);
            let tree = advisor.with_first(Some(code(first))).tree(&position, &Control::new())?;
            Ok(tree.summary().total())
        };
        assert_eq!(open("11", false), Ok(4));
        assert_eq!(open("11", true), Err(Error::IllegalGuess("11".into())));
        assert_eq!(open("33", false), Err(Error::IllegalGuess("33".into())));
    }
}

#[test]
fn anagrams_are_tried_one_by_one_up_to_a_limit() {
    let total = |name: &str| Position::new(name.parse().unwrap()).with_scoring(Scoring::Total);
    let (advisor, control) = (Advisor::new(Strategy::Knuth), Control::new());
    let summary = advisor.summary(&total("6x6 no repeats"), &control).unwrap();
    assert_eq!(summary.histogram(), [1; 720]);

    let (seven, advisor) = (total("7x7 no repeats"), Advisor::default());
    let is_refused = |error| matches!(error, Some(Error::TooManyAnagrams { anagrams: 5040, .. }));
    assert!(is_refused(advisor.choose(&seven, &control).err()));
    assert!(is_refused(advisor.tree(&seven, &control).err()));
    let expected = advisor.rank(&seven, 1, &control).unwrap().best[0].expected;
    assert!((expected / 2520.5 - 1.0).abs() < 0.01, "{expected}");
}
