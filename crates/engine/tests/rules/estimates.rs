//! Advice with attempts and in hard mode, and estimates against the figures that they stand for.

use std::time::Duration;

use mastermind_core::{Code, NamedGame, Position, Random, Ruleset, Scoring, Turn};
use mastermind_engine::{
    Advisor, Control,
    advisor::{Effort, Method},
    assist::review,
    exact::Search,
};

fn patient() -> Advisor {
    Advisor::default().with_move_time(Duration::MAX)
}

/// The luck of the answer to `guess`, averaged over the candidates.
fn mean_luck(advisor: &Advisor, start: &Position, guess: Code) -> f64 {
    let parts = start.scoring().split(guess, start.candidates());
    let luck = parts.iter().map(|(&answer, part)| {
        let game = start.after(Turn::new(guess, answer));
        let review = review(advisor, &game, &Control::new()).unwrap();
        let played = game.turns().len() as f64;
        let by_figures = review.par + review.cost() - review.luck();
        assert!((played + review.remaining - by_figures).abs() < 1e-9);
        review.turns.last().unwrap().luck * part.len() as f64
    });
    luck.sum::<f64>() / start.candidates().count() as f64
}

#[test]
fn luck_averages_nothing_where_a_curve_gives_the_figures() {
    let advisor = patient().with_effort(Effort::Low);
    for board in ["12x2", "16x2"] {
        let start = Position::new(board.parse().unwrap());
        let luck = mean_luck(&advisor, &start, Random::from_seed(1).code(start.board()));
        assert!(luck.abs() < 0.01, "{board}: {luck}");
    }
}

#[test]
fn luck_averages_nothing_when_games_are_lost() {
    let start = Position::new("3x4".parse().unwrap());
    for attempts in 1..=4 {
        let advisor = patient().with_attempts(Some(attempts));
        let luck = mean_luck(&advisor, &start, start.candidates().next().unwrap());
        assert!(luck.abs() < 1e-9, "{attempts}: {luck}");
    }
}

#[test]
fn the_estimate_of_an_opening_is_just_above_its_proved_average() {
    let (start, control) = (Position::from(NamedGame::Wordle.ruleset()), Control::new());
    for word in ["salet", "adieu"] {
        let guess = start.rules().read_code(word).unwrap();
        let tree = Search { first: Some(guess), ..Search::new(start.clone()) }.prove(&control);
        let rating = patient().rate(&start, guess, &control).unwrap();
        let excess = rating.expected - tree.unwrap().summary().average().unwrap();
        assert_eq!((rating.method, rating.total), (Method::Narrow, None));
        assert!((0.0..0.01).contains(&excess), "{word}: {excess}");
    }
}

#[test]
fn advice_wins_in_time_as_often_as_it_says() {
    let (start, control) = (Position::new("3x5".parse().unwrap()), Control::new());
    for attempts in 1..=4 {
        let advisor = patient().with_attempts(Some(attempts));
        let wins = |&secret: &Code| {
            let mut game = start.clone();
            while !game.is_won() && game.turns().len() < attempts {
                let guess = advisor.choose(&game, &control).unwrap().guess;
                game.play(Turn::new(guess, game.scoring().answer(secret, guess)));
            }
            game.is_won()
        };
        let chance = advisor.rank(&start, 1, &control).unwrap().best[0].win_chance.unwrap();
        assert_eq!(start.candidates().filter(wins).count() as f64, (125.0 * chance).round());
    }
}

#[test]
fn the_last_attempt_is_a_candidate_on_any_board() {
    let mut random = Random::from_seed(1);
    for board in ["4x6", "6x9", "10x10"] {
        let start = Position::new(board.parse().unwrap());
        let [secret, guess] = [0; 2].map(|_| random.code(start.board()));
        let game = start.after(Turn::new(guess, start.scoring().answer(secret, guess)));
        let ranking = patient().with_attempts(Some(2)).rank(&game, 3, &Control::new()).unwrap();
        assert!(ranking.proved && ranking.best.iter().all(|rating| game.admits(rating.guess)));
    }
}

#[test]
fn advice_in_hard_mode_is_legal() {
    let board = Ruleset::new("8x12".parse().unwrap()).with_scoring(Scoring::Positional);
    let (advisor, mut random) = (patient().with_effort(Effort::Low), Random::from_seed(1));
    for rules in [NamedGame::Wordle.ruleset(), NamedGame::Primel.ruleset(), board] {
        let rules = rules.with_hard().unwrap();
        for _ in 0..5 {
            let [secret, mut guess] = [0; 2].map(|_| random.secret(&rules));
            let mut game = Position::from(rules.clone());
            while guess != secret {
                game.play(Turn::new(guess, rules.scoring().answer(secret, guess)));
                let best = advisor.rank(&game, 3, &Control::new()).unwrap().best;
                assert!(best.iter().all(|rating| game.is_legal(rating.guess)), "{game:?}");
                guess = best[0].guess;
            }
        }
    }
}
