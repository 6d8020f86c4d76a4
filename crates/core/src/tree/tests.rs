use std::io::ErrorKind;

use super::*;
use crate::{Board, Notation, Ruleset, Scoring, Turn};

const EXAMPLE: &str = r#"{"format": "mastermind-tree", "version": 1, "pegs": 2, "colors": 2, "repeats": true, "turns": [],
 "root": {"guess": "11", "next": {"0,0": {"guess": "22"},
                                  "1,0": {"guess": "12", "next": {"0,2": {"guess": "21"}}}}}}"#;

fn read(text: &str) -> Result<Tree, ReadError> {
    Tree::read(text.as_bytes())
}

fn edited(from: &str, to: &str) -> Result<Tree, ReadError> {
    assert!(EXAMPLE.contains(from));
    read(&EXAMPLE.replacen(from, to, 1))
}

fn written(tree: &Tree) -> std::io::Result<String> {
    let mut bytes = Vec::new();
    tree.write(&mut bytes).map(|()| String::from_utf8(bytes).unwrap())
}

fn turn(guess: &str, black: u8, white: u8) -> Turn {
    Turn::new(Notation::default().parse_code(guess).unwrap(), Answer::new(black, white))
}

/// A file that plays `11` so many times in a row.
fn chain(depth: usize) -> String {
    let (header, _) = EXAMPLE.split_once("{\"guess\"").unwrap();
    let (open, close) = (r#"{"guess":"11","next":{"0,0":"#, "}}");
    format!(r#"{header}{}{{"guess":"11"}}{}}}"#, open.repeat(depth - 1), close.repeat(depth - 1))
}

#[test]
fn a_tree_is_read_verified_and_written_back() {
    let tree = read(EXAMPLE).unwrap();
    assert_eq!(verify(&tree).unwrap().histogram(), [1, 2, 1]);
    assert_eq!(verify(&tree), Ok(tree.summary()));
    assert_eq!(read(&written(&tree).unwrap()).unwrap(), tree);
}

#[test]
fn a_guess_that_is_no_candidate_wins_nothing() {
    let tree = edited(r#"{"guess": "22"}"#, r#"{"guess": "12", "next": {"1,0": {"guess": "22"}}}"#);
    let tree = tree.unwrap();
    assert_eq!(tree.summary().histogram(), [1, 1, 2]);
    assert_eq!(verify(&tree), Ok(tree.summary()));
}

#[test]
fn fields_come_in_any_order_and_unknown_ones_are_ignored() {
    let text = r#"{"root": {"next": {"1,0": {"guess": "12", "size": [2], "next": {"0,2": {"guess": "21"}}},
        "0,0": {"guess": "22", "next": {}}}, "guess": "11"}, "by": {"guess": 1}, "colors": 2,
        "format": "mastermind-tree", "pegs": 2, "repeats": true, "turns": [], "version": 1}"#;
    assert_eq!(read(text).unwrap(), read(EXAMPLE).unwrap());
}

#[test]
fn the_first_lost_secret_is_named_with_its_path() {
    let tree = edited(r#""guess": "21""#, r#""guess": "22""#).unwrap();
    assert_eq!(
        verify(&tree).unwrap_err().to_string(),
        "the secret 21 is lost: the tree has no guess after 11=1,0 12=0,2 22=1,0"
    );
    let bare = Tree::new(Position::default(), None);
    assert!(matches!(verify(&bare), Err(VerifyError::Lost { turns, .. }) if turns.is_empty()));
}

#[test]
fn a_won_position_has_no_root() {
    let won =
        Position::new(Board::BULLS_AND_COWS).with_turns([turn("1122", 1, 1), turn("1234", 4, 0)]);
    let tree = Tree::new(won.clone(), None);
    let text = written(&tree).unwrap();
    assert!(text.contains(r#""root":null"#));
    assert_eq!(read(&text).unwrap(), tree);
    assert_eq!((verify(&tree), tree.summary()), (Ok(Summary::won()), Summary::won()));

    let impossible = [won.after(turn("1234", 0, 0)), Position::default().after(turn("1234", 3, 1))];
    for position in impossible {
        assert_eq!(verify(&Tree::new(position, None)), Err(VerifyError::NoCandidates));
    }
}

#[test]
fn what_the_format_cannot_hold_is_not_written() {
    let guess = turn("1111", 0, 0);
    let leaf = Node::new(guess.guess, Vec::new());
    let deep =
        (0..MAX_DEPTH).fold(leaf, |next, _| Node::new(guess.guess, vec![(guess.answer, next)]));
    for tree in [
        Tree::new(Position::default().with_turns([guess; MAX_DEPTH + 1]), None),
        Tree::new(Position::default(), Some(deep)),
    ] {
        assert_eq!(written(&tree).unwrap_err().kind(), ErrorKind::InvalidInput);
    }
}

#[test]
fn each_fault_is_named() {
    for (from, to, message) in [
        ("mastermind-tree", "other", "not a tree file"),
        (r#""version": 1, "pegs": 2"#, r#""version": 4, "pegs": "two""#, "version 4, newer"),
        (r#""version": 1,"#, "", "\"version\" must be from 1"),
        (r#""pegs": 2"#, r#""pegs": 17"#, "1 to 16 pegs"),
        (r#""22""#, r#""23""#, "`23`: peg 2 is not one of the board's 2 colors at line 2"),
        (r#""22""#, "22", "expected a code in quotes at line 2"),
        ("true", "false", "`11`: peg 2 repeats"),
        (r#""0,0""#, r#""1,0""#, "1,0 has two branches"),
        (r#""0,0""#, r#""2,0""#, "winning answer"),
        (r#""0,0""#, r#""200,200""#, "more pegs than the board"),
        (r#""0,0""#, r#""none""#, "not an answer"),
        (r#""guess": "22""#, "", "missing field `guess`"),
        (r#""guess": "22""#, r#""guess": "22", "guess": "11""#, "duplicate field `guess`"),
        ("root", "tree", "missing field `root`"),
        ("}}}}}}", "}}}}}}}", "trailing characters"),
    ] {
        let error = edited(from, to).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_file_cut_anywhere_is_called_truncated() {
    for end in 0..EXAMPLE.len() {
        assert!(matches!(read(&EXAMPLE[..end]), Err(ReadError::Truncated(_))), "{end}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    assert!(read(&chain(MAX_DEPTH)).is_ok());
    for depth in [MAX_DEPTH + 1, 100_000] {
        assert!(read(&chain(depth)).unwrap_err().to_string().contains("more than 60 guesses deep"));
    }

    let turns = [r#"{"guess":"11","black":0,"white":0}"#; MAX_DEPTH + 1].join(",");
    let error = edited("[]", &format!("[{turns}]")).unwrap_err();
    assert!(error.to_string().contains("more than 60 turns"));

    assert!(Tree::read_at_most(&mut EXAMPLE.as_bytes(), EXAMPLE.len() as u64).is_ok());
    assert!(matches!(
        Tree::read_at_most(&mut std::io::repeat(b' '), 999),
        Err(ReadError::TooLarge)
    ));

    let board = Board::new(9, 9, true).unwrap();
    let tree = Tree::new(Position::new(board), None);
    assert_eq!(verify(&tree), Err(VerifyError::BoardTooLarge(board)));
}

const VERSION_2: &str = include_str!("../../tests/fixtures/tree-v2.json");

#[test]
fn a_file_of_version_2_holds_its_rules_and_can_be_written_again() {
    let tree = read(VERSION_2).unwrap();
    let rules = tree.position().rules();
    assert_eq!(rules.notation().format(tree.root().unwrap().guess()), "cb_");
    assert_eq!(verify(&tree).unwrap().histogram(), [0, 3, 1]);
    assert_eq!(verify(&tree), Ok(tree.summary()));
    assert_eq!(read(&written(&tree).unwrap()).unwrap(), tree);
}

#[test]
fn a_file_of_version_2_is_held_to_its_rules() {
    for (from, to, message) in [
        (r#"{"guess":"cat"}"#, r#"{"guess":"cta"}"#, "`cta`: it is not in the list"),
        (r#""blanks":true"#, r#""blanks":false"#, "`cb_`: this game has no blanks"),
        (r#""G--""#, r#""1,0""#, "`1,0` is not an answer"),
        (r#""G--""#, r#""G-""#, "`G-` is not an answer"),
        (r#""G--""#, r#""GGG""#, "winning answer"),
        ("positional", "wordy", "`wordy` is not a scoring"),
        (r#""bat","#, r#""bats","#, "`bats`"),
        (r#""color":"t""#, r#""color":"x""#, "`x`"),
    ] {
        assert!(VERSION_2.contains(from), "{from}");
        let error = read(&VERSION_2.replacen(from, to, 1)).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let tree = read(&VERSION_2.replacen(r#""G--""#, r#""GY-""#, 1)).unwrap();
    assert_eq!(
        verify(&tree).unwrap_err().to_string(),
        "the secret cat is lost: the tree has no guess after cb_=G--"
    );
}

#[test]
fn a_file_of_version_3_is_held_to_hard_mode() {
    let text = include_str!("../../tests/fixtures/tree-v3.json");
    let tree = read(text).unwrap();
    assert_eq!(verify(&tree).unwrap().total(), 28);
    assert_eq!(written(&tree).unwrap(), text);

    let illegal = read(&text.replacen(r#"{"guess":"cat""#, r#"{"guess":"cfh""#, 1)).unwrap();
    assert_eq!(
        verify(&illegal).unwrap_err().to_string(),
        "the tree may not play cfh after bat=-GG: hard mode keeps each green: `a` must stay in place 2"
    );
}

#[test]
fn a_tree_is_the_same_with_rare_secrets() {
    let tree = read(VERSION_2).unwrap();
    let rare = tree.position().rules().clone().with_rare_secrets(true);
    let position = tree.position().clone().with_rules(rare).unwrap();
    assert_eq!(tree.follow(&position), tree.root());
    assert_eq!(Tree::new(position, tree.root().cloned()), tree);
}

#[test]
fn any_other_tree_is_written_in_version_2_with_its_symbols() {
    let symbols = Notation::with_symbols(Board::CLASSIC, "012345".parse().unwrap()).unwrap();
    let rules = Ruleset::from(symbols);
    let mut hinted = Position::default();
    hinted.hint(2).unwrap();
    for position in [
        rules.clone().into(),
        rules.clone().with_scoring(Scoring::PerPeg).into(),
        rules.clone().with_blanks().unwrap().into(),
        rules.with_no_leading_zero().unwrap().into(),
        hinted,
    ] {
        let tree = Tree::new(position, Some(Node::new(turn("2156", 0, 0).guess, Vec::new())));
        let text = written(&tree).unwrap();
        assert!(text.contains(r#""version":3,"#), "{text}");
        let read = read(&text).unwrap();
        assert_eq!((read.position().notation(), &read), (tree.position().notation(), &tree));
    }
}
