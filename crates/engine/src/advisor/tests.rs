use mastermind_core::{Board, Random, Scoring, Turn, tree::verify};
use strum::VariantArray;

use super::*;
use crate::{
    Stop,
    testing::{position, start},
};

/// An advisor that a busy machine cannot hurry.
fn patient(strategy: Strategy) -> Advisor {
    Advisor::new(strategy).with_move_time(Duration::MAX)
}

/// The choices of a game from `start` on.
fn play(advisor: &Advisor, start: &Position, secret: Code) -> Vec<Choice> {
    let (mut position, mut choices) = (start.clone(), Vec::new());
    while !position.is_won() {
        assert!(choices.len() < 500, "{secret} is never found on {}", start.board());
        let choice = advisor.choose(&position, &Control::new()).unwrap();
        assert_eq!(start.board().code(choice.guess.colors()), Ok(choice.guess));
        position.play(Turn::new(choice.guess, start.scoring().answer(secret, choice.guess)));
        choices.push(choice);
    }
    choices
}

/// The total and the worst over every secret, played one by one.
fn play_all(advisor: &Advisor, start: &Position) -> (usize, usize) {
    let lengths = start.candidates().map(|secret| play(advisor, start, secret).len());
    lengths.fold((0, 0), |(total, worst), length| (total + length, worst.max(length)))
}

#[test]
fn move_by_move_each_strategy_has_its_known_total_and_so_has_its_tree() {
    let totals = [7471, 5801, 5668, 5696, 5722, 5625, 5625];
    for (&strategy, total) in Strategy::VARIANTS.iter().zip(totals) {
        let (advisor, start) = (patient(strategy), Position::default());
        assert_eq!(play_all(&advisor, &start).0, total, "{strategy}");
        let tree = advisor.tree(&start, &Control::new()).unwrap();
        assert_eq!(verify(&tree).unwrap().total(), total as u64, "{strategy}");
    }
}

#[test]
fn auto_proves_every_move_on_the_classic_board_under_both_rules() {
    for scoring in [Scoring::Standard, Scoring::PerPeg] {
        let (advisor, start) = (patient(Strategy::Auto), Position::default().with_scoring(scoring));
        for secret in Board::CLASSIC.codes() {
            assert!(play(&advisor, &start, secret).iter().all(|choice| choice.proved), "{secret}");
        }
        assert_eq!(play_all(&advisor, &start).0, play_all(&patient(Strategy::Optimal), &start).0);
    }
}

#[test]
fn a_limit_on_guesses_counts_the_turns_played() {
    for strategy in [Strategy::Optimal, Strategy::Auto] {
        let within = |most| patient(strategy).with_max_guesses(Some(most));
        assert_eq!(play_all(&within(5), &Position::default()), (5626, 5));
        let later = position("4x6", "1122=1,0");
        assert_eq!(play_all(&within(5), &later).1, 4);
        assert_eq!(within(4).choose(&later, &Control::new()), Err(Error::NoStrategy(4)));
    }
}

#[test]
fn a_strategy_that_cannot_keep_to_a_limit_refuses_one() {
    let (start, control) = (Position::default(), Control::new());
    for &strategy in &Strategy::VARIANTS[..5] {
        let advisor = patient(strategy).with_max_guesses(Some(9));
        assert_eq!(advisor.choose(&start, &control), Err(Error::CannotLimit(strategy)));
        assert_eq!(advisor.tree(&start, &control), Err(Error::CannotLimit(strategy)));
        assert_eq!(advisor.summary(&start, &control), Err(Error::CannotLimit(strategy)));
    }
}

#[test]
fn every_strategy_opens_as_told_and_can_keep_to_candidates() {
    let (start, control) = (start("3x5"), Control::new());
    let first = start.board().code(&[4, 4, 4]).unwrap();
    for &strategy in Strategy::VARIANTS {
        let advisor = patient(strategy).with_first(Some(first)).with_consistent_only(true);
        for secret in start.board().codes() {
            let (choices, mut position) = (play(&advisor, &start, secret), start.clone());
            assert_eq!((choices[0].guess, choices[0].method), (first, Method::Given));
            for Choice { guess, candidates, .. } in choices {
                assert!(position.admits(guess), "{strategy}");
                assert_eq!(candidates, Count::Exact(position.candidates().count() as u128));
                position.play(Turn::new(guess, Scoring::Standard.answer(secret, guess)));
            }
        }
        let distinct = self::start("3x5 no repeats");
        assert_eq!(advisor.choose(&distinct, &control), Err(Error::IllegalGuess("555".into())));
    }
}

#[test]
fn every_strategy_says_when_no_code_fits_and_stops_when_told_to() {
    let cancelled = Control::new();
    cancelled.cancel();
    for &strategy in Strategy::VARIANTS {
        let advisor = patient(strategy);
        for turns in ["1234=3,1", "1234=4,0 1234=1,0", "1234=9,9"] {
            let choice = advisor.choose(&position("4x6", turns), &Control::new());
            assert_eq!(choice, Err(Error::NoCandidates), "{strategy} {turns:?}");
        }
        assert_eq!(advisor.choose(&Position::default(), &cancelled), Err(Stop::Cancelled.into()));
    }
}

#[test]
fn auto_reads_the_book_and_says_what_is_proved() {
    let (advisor, control) = (patient(Strategy::Auto), Control::new());
    for (board, total) in [("bulls-and-cows", 26274), ("super", 178292)] {
        let choice = advisor.choose(&start(board), &control).unwrap();
        assert_eq!((choice.method, choice.proved), (Method::Book, true));
        let ranking = advisor.rank(&start(board), 3, &control).unwrap();
        assert_eq!((ranking.best[0].guess, ranking.proved), (choice.guess, true));
        assert_eq!(ranking.best[0].total, Some(total));
        assert!(ranking.best.is_sorted_by(|a, b| a.expected <= b.expected));
        assert_eq!(advisor.rate(&start(board), choice.guess, &control), Ok(ranking.best[0]));
    }
}

#[test]
fn a_guess_that_is_the_books_by_symmetry_has_its_total() {
    let (advisor, start) = (patient(Strategy::Auto).with_effort(Effort::Low), start("super"));
    let total = |guess| {
        let guess = start.notation().parse_code(guess).unwrap();
        advisor.rate(&start, guess, &Control::new()).unwrap().total
    };
    assert_eq!(["54735", "12344", "87861"].map(total), [Some(178292); 3]);
    assert_eq!(["11223", "12345"].map(total), [None; 2]);
}

#[test]
fn ratings_are_exact_on_the_classic_board() {
    let (advisor, control) = (patient(Strategy::Auto), Control::new());
    let ranking = advisor.rank(&Position::default(), 2, &control).unwrap();
    assert_eq!((ranking.best[0].total, ranking.best.len()), (Some(5625), 2));
    let opening = Board::CLASSIC.code(&[0, 0, 1, 1]).unwrap();
    let tree = patient(Strategy::Optimal).with_first(Some(opening));
    let total = tree.summary(&Position::default(), &control).unwrap().total();
    assert_eq!(advisor.rate(&Position::default(), opening, &control).unwrap().total, Some(total));
}

#[test]
fn what_is_called_proved_agrees_with_exact_search() {
    let (mut random, control) = (Random::from_seed(8), Control::new());
    let advisor = patient(Strategy::Auto).with_effort(Effort::Low);
    let mut checked = 0;
    let games = [("5x6", Scoring::Standard), ("4x9 no repeats", Scoring::PerPeg)];
    for (board, scoring) in games.repeat(40) {
        let mut position = start(board).with_scoring(scoring);
        let secret = random.code(position.board());
        while position.candidates().count() > 20 {
            let guess = random.code(position.board().with_repeats());
            position.play(Turn::new(guess, scoring.answer(secret, guess)));
        }
        let ranking = advisor.rank(&position, 1, &control).unwrap();
        if ranking.method == Method::OneStep && ranking.proved && !position.is_won() {
            let least = Search::new(position).prove(&control).unwrap().summary().total();
            assert_eq!(ranking.best[0].total, Some(least));
            checked += 1;
        }
    }
    assert!(checked > 20, "only {checked} positions were proved without search");
}

#[test]
fn estimates_rank_guesses_on_one_scale() {
    let (advisor, control) = (patient(Strategy::Auto).with_effort(Effort::Low), Control::new());
    let position = position("8x12 no repeats", "11223344=1,2");
    let ranking = advisor.rank(&position, 3, &control).unwrap();
    assert_eq!((ranking.method, ranking.proved, ranking.best.len()), (Method::Sampling, false, 3));
    assert!(ranking.best.is_sorted_by(|a, b| a.expected <= b.expected));
    assert!(position.admits(ranking.best_candidate.guess));
    for rating in ranking.best.iter().chain([&ranking.best_candidate]) {
        assert_eq!(advisor.rate(&position, rating.guess, &control).as_ref(), Ok(rating));
    }
    let again = advisor.rate(&position, position.turns()[0].guess, &control).unwrap();
    assert!(again.expected > ranking.best[0].expected + 0.5);
}

#[test]
fn auto_wins_on_boards_of_every_shape_under_both_rules() {
    let advisor = patient(Strategy::Auto).with_effort(Effort::Low);
    let mut random = Random::from_seed(7);
    for board in ["1x2", "1x36", "2x36", "16x2", "7x9", "12x12 no repeats", "10x24"] {
        for scoring in [Scoring::Standard, Scoring::PerPeg] {
            let start = start(board).with_scoring(scoring);
            let choices = play(&advisor, &start, random.code(start.board()));
            assert!(choices.len() <= 36 && choices.iter().all(|choice| !choice.timed_out));
        }
    }
}

#[test]
fn a_choice_does_not_depend_on_what_was_asked_before() {
    let (start, mut random) = (start("6x9"), Random::from_seed(9));
    let advisor = || patient(Strategy::Auto).with_effort(Effort::Low);
    let used = advisor();
    for _ in 0..4 {
        let secret = random.code(start.board());
        assert_eq!(play(&used, &start, secret), play(&advisor(), &start, secret));
    }
}

#[test]
fn with_no_time_at_all_auto_says_so_and_still_wins() {
    let advisor = Advisor::default().with_move_time(Duration::ZERO);
    for board in ["4x6", "2x36", "8x12", "16x16 no repeats", "16x36"] {
        let start = start(board);
        let choices = play(&advisor, &start, Random::from_seed(1).code(start.board()));
        assert!(choices[0].timed_out && !choices[0].proved, "{board}");
    }
}
