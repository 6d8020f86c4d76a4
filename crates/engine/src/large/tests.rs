//! Every method, compared with trying every code.

use std::{collections::HashMap, time::Duration};
use strum::VariantArray;

use mastermind_core::{Answer, Board, Random, Ruleset, Scoring, Turn};

use super::*;

/// A game on `board` with random guesses, which may repeat colors.
fn game(board: Board, scoring: Scoring, turns: usize, random: &mut Random) -> (Position, Code) {
    let (mut position, secret) = (Position::new(board).with_scoring(scoring), random.code(board));
    for _ in 0..turns {
        let guess = random.code(board.with_repeats());
        position.play(Turn::new(guess, scoring.answer(secret, guess)));
    }
    (position, secret)
}

/// Positions of every kind on small boards, a third of them with a false answer.
fn small_positions() -> impl Iterator<Item = Position> {
    let mut random = Random::from_seed(5);
    let boards = ["1x2", "1x9", "2x36", "3x7", "4x6", "5x4", "7x3", "10x2"];
    let distinct = ["1x3", "3x10", "4x7", "5x5", "6x6"].map(|name| format!("{name} no repeats"));
    let boards = boards.map(String::from).into_iter().chain(distinct);
    boards.flat_map(|name| (0..60).map(move |round| (name.parse().unwrap(), round))).map(
        move |(board, round): (Board, usize)| {
            let turns = [0, 1, 1, 2, 2, 3, 3, 4, 6, 15][round / 6];
            let (mut position, _) = game(board, Scoring::VARIANTS[round % 2], turns, &mut random);
            if round % 3 == 0 {
                let [black, white] = [0; 2].map(|_| narrow(random.below(board.pegs() / 2 + 2)));
                position.play(Turn::new(random.code(board), Answer::new(black, white)));
            }
            position
        },
    )
}

/// A game with blanks, and by chance no leading color, a hint, and anagrams of the secret played.
fn game_of_any_rules(
    board: Board,
    scoring: Scoring,
    turns: usize,
    random: &mut Random,
) -> (Position, Code) {
    let mut rules = Ruleset::new(board).with_scoring(scoring);
    if random.below(3) == 0 {
        rules = rules.with_no_leading(narrow(random.below(board.colors()))).unwrap();
    }
    let (secret, mut position) = (random.secret(&rules), Position::from(rules));
    secret.colors()[..random.below(3) / 2].iter().for_each(|&color| position.hint(color).unwrap());
    for _ in 0..turns {
        let mut row = random.code(board.with_repeats()).colors().to_vec();
        match random.below(4) {
            0 => row[random.below(board.pegs())] = Code::BLANK,
            1 if board.pegs() < 8 => {
                row = secret.colors().to_vec();
                random.shuffle(&mut row);
            }
            _ => {}
        }
        let guess = board.any_guess(&row).unwrap();
        position.play(Turn::new(guess, scoring.answer(secret, guess)));
    }
    (position, secret)
}

/// The same boards under every rule, a third of the positions with the answer to another guess.
fn small_positions_of_any_rules() -> impl Iterator<Item = Position> {
    let mut random = Random::from_seed(6);
    small_positions().zip(0..).map(move |(plain, round)| {
        let (board, scoring) = (plain.board(), Scoring::VARIANTS[round % 5]);
        let (mut position, secret) =
            game_of_any_rules(board, scoring, plain.turns().len(), &mut random);
        if round % 3 == 0 {
            let answer = scoring.answer(secret, random.code(board));
            position.play(Turn::new(random.code(board.with_repeats()), answer));
        }
        position
    })
}

#[test]
fn every_question_gets_the_answer_of_trying_every_code() {
    let control = Control::new();
    let mut empty = 0;
    for position in small_positions().chain(small_positions_of_any_rules()) {
        let all: Vec<_> = position.candidates().collect();
        empty += usize::from(all.is_empty());
        assert_eq!(is_possible(&position, &control), Ok(!all.is_empty()), "{position:?}");
        assert_eq!(lowest(&position, &control), Ok(all.first().copied()), "{position:?}");

        let listed = survey(&position, all.len(), &control).unwrap();
        assert_eq!((&listed.codes, listed.is_complete), (&all, true), "{position:?}");
        let sampled = survey(&position, 3, &control).unwrap();
        assert_eq!(sampled.count, Count::Exact(all.len() as u128), "{position:?}");
        assert_eq!((sampled.codes.len(), sampled.is_complete), (all.len().min(3), all.len() <= 3));
        assert!(sampled.codes.iter().all(|code| all.contains(code)));
        if !position.is_won() {
            let is_out = all.iter().all(|code| code.colors()[0] != 1);
            assert_eq!(rules_out(&position, 0, 1, WORK, &control), Ok(is_out), "{position:?}");
        }

        if let Some(constraints) = Constraints::of(&position) {
            let mut search = Backtracker::new(&constraints, Meter::unlimited(&control));
            let mut found = search.some(usize::MAX).unwrap();
            found.sort();
            assert_eq!(found, all, "{position:?}");
        }
    }
    assert!(empty > 50, "only {empty} positions were contradictory");
}

#[test]
fn the_census_is_right_where_sixteen_pegs_fill_its_counters() {
    let (board, mut random) = (Board::new(16, 2, true).unwrap(), Random::from_seed(1));
    for turns in [1, 2, 3, 5, 12, 13] {
        let (position, _) = game(board, Scoring::Standard, turns, &mut random);
        let all: Vec<_> = position.candidates().collect();
        let (constraints, control) = (Constraints::of(&position).unwrap(), Control::new());
        let meter = &mut Meter::unlimited(&control);
        let census = census::take(&position, &constraints, all.len(), &mut random, meter).unwrap();
        assert_eq!(census.codes, all);
    }
}

/// Pearson's statistic over its degrees of freedom: about 1 for an even sample of `kinds` codes.
fn unevenness(codes: &[Code], kinds: usize) -> f64 {
    let mut counts = HashMap::new();
    codes.iter().for_each(|code| *counts.entry(code).or_insert(0.0) += 1.0);
    assert_eq!(counts.len(), kinds);
    let mean = codes.len() as f64 / kinds as f64;
    counts.values().map(|count: &f64| (count - mean).powi(2) / mean).sum::<f64>() / kinds as f64
}

#[test]
fn both_samplers_are_even() {
    let (mut random, control) = (Random::from_seed(2), Control::new());
    let (position, _) = game(Board::CLASSIC, Scoring::Standard, 1, &mut random);
    let (constraints, kinds) = (Constraints::of(&position).unwrap(), position.candidates().count());
    let counted = (0..2000).flat_map(|_| {
        let meter = &mut Meter::unlimited(&control);
        census::take(&position, &constraints, 10, &mut random, meter).unwrap().codes
    });
    assert!(unevenness(&counted.collect::<Vec<_>>(), kinds) < 1.5);
    let population = anneal::search(&constraints, 20_000, 20_000, &mut random, &control);
    assert!(unevenness(&population.unwrap().codes, kinds) < 2.5);
}

/// The count that annealing estimates, over the true one. Every code that it gives must fit.
fn annealed_over_counted(position: &Position, random: &mut Random) -> f64 {
    let (constraints, control) = (Constraints::of(position).unwrap(), Control::new());
    let population = anneal::search(&constraints, 2000, 100, random, &control).unwrap();
    assert!(
        population.codes.iter().all(|&code| position.admits(code) || constraints.excludes(code))
    );
    population.count.unwrap() / survey(position, 1, &control).unwrap().count.exact().unwrap() as f64
}

#[test]
fn annealing_estimates_what_the_census_counts() {
    let mut random = Random::from_seed(3);
    for name in ["8x12", "12x5", "8x14 no repeats"] {
        for scoring in [Scoring::Standard, Scoring::PerPeg] {
            let (position, _) = game(name.parse().unwrap(), scoring, 3, &mut random);
            let ratio = annealed_over_counted(&position, &mut random);
            assert!((0.6..1.6).contains(&ratio), "{name} {scoring}: {ratio}");
        }
    }
}

#[test]
fn the_largest_boards_are_sampled_and_their_contradictions_found() {
    let (mut random, control) = (Random::from_seed(4), Control::new());
    for name in ["16x36", "16x36 no repeats", "16x16 no repeats"] {
        let (position, secret) = game(name.parse().unwrap(), Scoring::Standard, 5, &mut random);
        let found = survey(&position, 50, &control).unwrap();
        assert!(found.count.approximate() > 1e6, "{name}: {}", found.count);
        assert!(found.codes.len() == 50 && found.codes.iter().all(|&code| position.admits(code)));
        let first = lowest(&position, &control).unwrap().unwrap();
        assert!(
            position.admits(first) && found.codes.iter().chain([&secret]).all(|&code| first < code)
        );

        let Turn { guess, answer } = position.turns()[2];
        let (black, white) = answer.counts();
        let other = Turn::new(guess, Answer::new(black + 1, white - 1));
        assert_eq!(is_possible(&position.after(other), &control), Ok(false), "{name}");
    }
}

#[test]
fn a_search_stops_when_told_to() {
    let board = Board::new(16, 36, true).unwrap();
    let (position, _) = game(board, Scoring::Standard, 20, &mut Random::from_seed(6));
    let late = Control::new().with_time_limit(Duration::ZERO);
    assert_eq!(is_possible(&position, &late), Err(Stop::TimeLimit));
    assert_eq!(lowest(&position, &late), Err(Stop::TimeLimit));
    assert_eq!(survey(&position, 1, &late).unwrap_err(), Stop::TimeLimit);
    let rough = explore(&position, 100, WORK, &late).unwrap();
    assert!(rough.timed_out && !rough.survey.codes.is_empty());
}

#[test]
fn annealing_estimates_what_the_census_counts_under_every_rule() {
    let mut random = Random::from_seed(7);
    for name in ["8x8", "7x12 no repeats"] {
        for &scoring in Scoring::VARIANTS {
            let (position, _) = game_of_any_rules(name.parse().unwrap(), scoring, 2, &mut random);
            let ratio = annealed_over_counted(&position, &mut random);
            assert!((0.5..2.0).contains(&ratio), "{position:?}: {ratio}");
        }
    }
}

#[test]
fn the_largest_board_is_sampled_under_every_rule() {
    let (mut random, control) = (Random::from_seed(8), Control::new());
    for &scoring in Scoring::VARIANTS {
        let (position, _) = game_of_any_rules("16x36".parse().unwrap(), scoring, 3, &mut random);
        let found = survey(&position, 20, &control).unwrap();
        assert!(
            found.codes.len() > 1 && found.codes.iter().all(|&code| position.admits(code)),
            "{position:?}"
        );
    }
}
