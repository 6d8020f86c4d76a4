use std::collections::BTreeSet;

use strum::VariantArray;

use super::*;
use crate::{Answer, Position, Random, Turn};

fn digits(pegs: usize, symbols: &str, repeats: bool) -> Ruleset {
    let board = Board::new(pegs, symbols.len(), repeats).unwrap();
    Ruleset::from(Notation::with_symbols(board, symbols.parse().unwrap()).unwrap())
}

fn codes(rules: &Ruleset, text: &str) -> Vec<Code> {
    text.split(' ').map(|code| rules.read_code(code).unwrap()).collect()
}

fn spelled(rules: &Ruleset, codes: impl Iterator<Item = Code>) -> String {
    codes.map(|code| rules.notation().format(code)).collect::<Vec<_>>().join(" ")
}

/// Every mix of the options, on boards of three pegs.
fn all_rules() -> Vec<Ruleset> {
    let boards = [digits(3, "012", true), digits(3, "012", false), digits(3, "0123", false)];
    let mut all = Vec::new();
    for (start, options) in boards.iter().flat_map(|start| (0..16).map(move |bits| (start, bits))) {
        let mut rules = start.clone();
        if options & 1 != 0 {
            rules = rules.with_secrets(codes(start, "012 120 112 201 120")).unwrap();
        }
        if options & 2 != 0 {
            rules = rules.with_guesses(codes(start, "000 221 012")).unwrap();
        }
        if options & 4 != 0 {
            rules = rules.with_blanks().unwrap();
        }
        if options & 8 != 0 {
            rules = rules.with_no_leading_zero().unwrap();
        }
        all.extend(Scoring::VARIANTS.iter().map(|&scoring| rules.clone().with_scoring(scoring)));
    }
    all
}

/// Every row of colors and blanks.
fn rows(board: Board) -> impl Iterator<Item = Code> {
    let blank =
        move |&color: &u8| if usize::from(color) < board.colors() { color } else { Code::BLANK };
    let wider = Board::new(board.pegs(), board.colors() + 1, true).unwrap();
    wider.codes().map(move |code| Code::new(&code.colors().iter().map(blank).collect::<Vec<_>>()))
}

#[test]
fn what_is_listed_is_what_is_allowed() {
    for rules in all_rules() {
        let rows = || rows(rules.board());
        assert!(rules.secrets().eq(rows().filter(|&code| rules.is_secret(code))), "{rules:?}");
        assert!(rules.guesses().eq(rows().filter(|&code| rules.is_guess(code))), "{rules:?}");
        assert!(rules.secrets().all(|code| rules.is_guess(code)));
        assert_eq!(rules.secret_count(), rules.secrets().count() as u128);
        assert!(rules.max_guess_count() >= rules.guesses().len() as u128);
        let drawn = (0..400).map(|seed| Random::from_seed(seed).secret(&rules));
        assert!(drawn.collect::<BTreeSet<_>>().into_iter().eq(rules.secrets()));
    }
}

#[test]
fn the_options_combine_in_any_order() {
    let start = digits(2, "012", false);
    let (secrets, guesses) = (codes(&start, "21 01 11 10 21"), codes(&start, "00 22"));
    let lists = |rules: Ruleset| rules.with_secrets(secrets.clone())?.with_guesses(guesses.clone());
    let rules = lists(start.clone()).unwrap().with_no_leading_zero().unwrap();
    assert_eq!(lists(start.clone().with_no_leading_zero().unwrap()).unwrap(), rules);
    assert_eq!(spelled(&rules, rules.secrets()), "10 21");
    assert_eq!(spelled(&rules, rules.guesses()), "10 21 22");
    let holed = rules.with_blanks().unwrap();
    assert_eq!(spelled(&holed, holed.guesses()), "10 1_ 21 22 2_ _0 _1 _2 __");

    let only_zero = start.clone().with_secrets(codes(&start, "01")).unwrap();
    assert_eq!(only_zero.with_no_leading_zero(), Err(RulesetError::NoSecrets));
    assert_eq!(digits(2, "a_", true).with_blanks(), Err(RulesetError::BlankIsSymbol));
    assert_eq!(Ruleset::default().with_no_leading_zero(), Ok(Ruleset::default()));
}

#[test]
fn each_symmetry_turns_the_game_into_itself() {
    for rules in all_rules() {
        let Symmetries { pegs, colors } = rules.symmetries();
        let keeps_answers = rules.scoring() != Scoring::Positional;
        let pairs = |bits: u64| {
            let free = move |place: &usize| bits >> place & 1 == 1;
            (0..4).filter(free).flat_map(move |a| (0..a).filter(free).map(move |b| (a, b)))
        };
        let moves = pairs(pegs.into()).map(|pegs| (pegs, (0, 0)));
        for ((a, b), (x, y)) in moves.chain(pairs(colors).map(|colors| ((0, 0), colors))) {
            let image = |code: Code| {
                let (x, y, mut row) =
                    (narrow::<u8, _>(x), narrow::<u8, _>(y), code.colors().to_vec());
                row.swap(a, b);
                row.iter_mut().filter(|c| **c == x || **c == y).for_each(|color| *color ^= x ^ y);
                Code::new(&row)
            };
            assert!(rules.secrets().all(|code| rules.is_secret(image(code))));
            for guess in rules.guesses() {
                assert!(rules.is_guess(image(guess)));
                let split = |guess| rules.scoring().split(guess, rules.secrets());
                let images = split(image(guess));
                for (answer, part) in split(guess) {
                    let mut part: Vec<_> = part.into_iter().map(image).collect();
                    part.sort();
                    let (same, _) = images.iter().find(|(_, other)| **other == part).unwrap();
                    assert!(!keeps_answers || *same == answer);
                }
            }
        }
    }
}

#[test]
fn a_position_is_stored_whole() {
    let mut random = Random::from_seed(1);
    let names = Board::new(3, 3, true).unwrap();
    let names = Notation::with_symbols(names, "rot,grün,\"".parse().unwrap()).unwrap();
    for rules in all_rules().into_iter().chain([Ruleset::from(names).with_blanks().unwrap()]) {
        let (secret, mut position) = (random.secret(&rules), Position::from(rules.clone()));
        for guess in rules.guesses().step_by(5).chain([secret]) {
            position.play(Turn::new(guess, rules.scoring().answer(secret, guess)));
            position.hint(narrow(random.below(3))).unwrap();
        }
        let read: Position = serde_json::from_value(serde_json::json!(position)).unwrap();
        assert_eq!((&read, read.rules().notation()), (&position, rules.notation()));
    }
}

#[test]
fn hints_count_from_the_turn_at_which_they_are_given() {
    let guess = Ruleset::default().read_code("1122").unwrap();
    let mut position = Position::default().after(Turn::new(guess, Answer::new(0, 0)));
    position.hint(2).unwrap();
    position.hint(2).unwrap();
    // Of the 256 codes without 1 and 2, 81 have no 3 and 108 have one.
    assert_eq!(position.candidates().count(), 67);
    assert_eq!((position.before(0), position.before(1)), (Position::default(), position.clone()));
    assert_eq!(position.with_turns([]).candidates().count(), 171);
    assert_eq!(position.hint(6), Err(RulesetError::Color(6)));
}

#[test]
fn a_pair_stands_for_the_counts_under_every_rule() {
    let board = Board::new(3, 3, true).unwrap();
    for &scoring in Scoring::VARIANTS {
        for (secret, guess) in board.codes().flat_map(|s| board.codes().map(move |g| (s, g))) {
            let turn = Turn::new(guess, scoring.answer(secret, guess));
            let position = Position::new(board).with_scoring(scoring).after(turn);
            let fitting = board.codes().filter(|&code| scoring.answer(code, guess) == turn.answer);
            assert!(position.candidates().eq(fitting));
            assert_eq!((position.turns(), position.is_won()), (&[turn][..], secret == guess));
        }
    }
}

#[test]
fn a_turn_of_another_game_is_an_error() {
    let (mut position, guess) = (Position::default(), Board::CLASSIC.code_at(0).unwrap());
    let long = Turn::new(Board::SUPER.code_at(0).unwrap(), Answer::new(0, 0));
    assert!(matches!(position.try_play(long), Err(RulesetError::Code(_))));
    let black = Turn::new(guess, Answer::Black(1));
    assert!(matches!(position.try_play(black), Err(RulesetError::Answer(..))));
    assert_eq!(position, Position::default());
}
