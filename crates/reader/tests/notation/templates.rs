//! Games printed from random templates in made-up words, which the reader must learn.

use mastermind_core::{Board, Code, Random, Scoring, narrow};

use super::{mixes::pick, read_game};

/// `P` is a phrase that every turn has, `N` the turn, `G` the guess, `A` its answer, `L` the attempts
/// left, and `K` a count of candidates, which may look like a code.
const TURNS: &[&str] = &[
    "P N: G A",
    "P: G\nA",
    "P N> G\nP: A",
    "P #N P G. P? A",
    "P 4-P: G\n  A\nP",
    "P G (P K P)\nA",
    "P (L P)? G\nP\nA",
    "N P: \"G\" -> A",
    "P [N]\n> G\nP\nP: A\n",
    "P N: G P K\nA",
];
const CLOSINGS: &[&str] = &["", "P", "P!\nP", "P, P."];

/// Up to three words that are in no language, and are neither marks nor as long as a code.
fn phrase(random: &mut Random) -> String {
    let word = |random: &mut Random| {
        let syllables = ["ka", "zu", "mi", "lo", "vé", "ду", "ny", "qua"];
        (0..3 + random.below(2)).map(|_| pick(random, &syllables)).collect::<String>()
    };
    Vec::from_iter((0..=random.below(3)).map(|_| word(random))).join(" ")
}

/// Gives each `P` a phrase of its own.
fn with_phrases(template: &str, random: &mut Random) -> String {
    template.chars().map(|c| if c == 'P' { phrase(random) } else { c.into() }).collect()
}

/// A game as it is printed, and as it must be read.
fn game(random: &mut Random, scoring: Scoring, answers: &[&str]) -> (String, String) {
    let board: Board = "4x10".parse().unwrap();
    let code = |random: &mut Random| -> Code {
        board.code(&[0; 4].map(|_: u8| narrow(random.below(10)))).unwrap()
    };
    let template = pick(random, TURNS).replace('A', pick(random, answers));
    let (template, secret) = (with_phrases(&template, random), code(random));
    let (mut text, mut read) =
        (with_phrases(pick(random, &["", "P\n"]), random), board.to_string());
    for number in 1..=1 + random.below(5) {
        let guess = code(random);
        let answer = scoring.answer(secret, guess);
        let counts = [answer.black(), answer.white()].map(|count| count.unwrap_or(0).to_string());
        let slots = [
            ('N', number.to_string()),
            ('L', (10 - number).to_string()),
            ('K', (9000 / number.pow(3)).to_string()),
            ('X', counts[0].clone()),
            ('Z', counts[1].clone()),
            ('G', guess.to_string()),
            ('M', answer.to_string()),
        ];
        let fill = |c: char| slots.iter().find(|it| it.0 == c).map_or(c.into(), |it| it.1.clone());
        text += &(template.chars().map(fill).collect::<String>() + "\n");
        read += &format!(" {guess}={answer}");
    }
    (text + &with_phrases(pick(random, CLOSINGS), random), read)
}

/// Checks that no game is misread, and gives the percentage that is read.
fn share_read(scoring: Scoring, answers: &[&str]) -> usize {
    const GAMES: usize = 400;
    let (mut random, mut read, mut wrong) = (Random::from_seed(23), 0, Vec::new());
    for _ in 0..GAMES {
        let (text, expected) = game(&mut random, scoring, answers);
        match read_game(&format!("?x10 +{scoring}"), &text) {
            Ok(found) if found == expected => read += 1,
            Ok(found) => wrong.push(format!("{text:?}\n    is {expected}, but gave {found}")),
            Err(_) => {}
        }
    }
    assert!(wrong.is_empty(), "{} misread:\n{}", wrong.len(), wrong.join("\n"));
    100 * read / GAMES
}

#[test]
fn counts_with_known_labels_are_read_among_any_wording() {
    let answers = ["X bulls, Z cows", "cows=Z bulls=X", "P X black Z white P", "(cows, bulls) Z,X"];
    let share = share_read(Scoring::Standard, &answers);
    assert!(share >= 90, "{share}%");
}

#[test]
fn an_answer_that_the_rule_identifies_is_read_among_any_wording() {
    for (scoring, answers) in
        [(Scoring::Black, ["X", "P=X", "X/4 P"]), (Scoring::Positional, ["M", "P M", "M P"])]
    {
        let share = share_read(scoring, &answers);
        assert!(share >= 85, "{scoring}: {share}%");
    }
}

#[test]
fn counts_with_unknown_labels_are_never_guessed_at() {
    let answers = ["Z P, X P", "P: Z P: X", "X black, Z P", "P P: Z X", "black: X\nP: Z"];
    assert_eq!(share_read(Scoring::Standard, &answers), 0);
}
