use std::collections::HashSet;

use mastermind_game::{
    Adversary,
    core::{Board, Random, Summary, score},
    engine::Error,
    kata::{self, Game, KataError, KataGame, Peg, Reply, SolveError, mastermind},
};

const SECRET: [&str; 4] = ["Red", "Blue", "Green", "Yellow"];
const WRONG: [&str; 4] = ["Red", "Orange", "Yellow", "Orange"];

fn game() -> KataGame {
    KataGame::new(kata::code(&SECRET).unwrap(), Random::from_seed(1))
}

#[test]
fn replies_come_in_every_order() {
    let mut game = game();
    let replies: HashSet<_> = (0..30).map(|_| game.check(&WRONG).unwrap().to_string()).collect();
    assert_eq!(replies, ["[Black, White]", "[White, Black]"].map(String::from).into());
    assert_eq!(game.check(&["Purple"; 4]), Ok(Reply::Pegs(vec![])));
    assert_eq!(game.check(&SECRET), Ok(Reply::Won));
}

#[test]
fn an_error_is_in_the_words_of_the_kata_and_fails_the_game() {
    for (guess, message) in [
        (&[][..], "Error: you must pass 4 colours!"),
        (&["Red"; 5], "Error: you must pass 4 colours!"),
        (&["Pink"; 3], "Error: you must pass 4 colours!"),
        (&["red", "Blue", "Green", "Yellow"], "Error: you have given an invalid colour!"),
        (&["1", "2", "3", "6"], "Error: you have given an invalid colour!"),
    ] {
        let mut game = game();
        let error = game.check(guess).unwrap_err();
        assert_eq!(error.to_string(), message);
        assert_eq!(game.check(&SECRET), Err(error));
        assert!(!game.is_won());
    }
}

#[test]
fn the_sixtieth_try_may_win_and_the_next_may_not() {
    let mut game = game();
    (0..59).for_each(|_| _ = game.check(&WRONG).unwrap());
    assert_eq!(game.clone().check(&SECRET), Ok(Reply::Won));
    game.check(&WRONG).unwrap();
    let error = game.check(&SECRET).unwrap_err();
    assert_eq!(error.to_string(), "Error: you have had more than 60 tries!");
    assert_eq!(mastermind(&mut game), Err(SolveError::Game(KataError::TooManyTries)));
}

#[test]
fn nothing_undoes_a_win() {
    let mut game = game();
    game.check(&SECRET).unwrap();
    (0..70).for_each(|_| assert_ne!(game.check(&WRONG).unwrap(), Reply::Won));
    assert_eq!(game.check(&["Red"]), Err(KataError::Length));
    assert_eq!(game.check(&SECRET), Ok(Reply::Won));
    assert_eq!((game.is_won(), game.checks().len()), (true, 1));
}

#[test]
fn the_solver_breaks_every_secret_with_the_least_total() {
    let mut summary = Summary::new(None);
    for secret in Board::CLASSIC.codes() {
        let mut game = KataGame::new(secret, Random::from_seed(2));
        assert_eq!(mastermind(&mut game), Ok(kata::names(secret)));
        summary.record(game.checks().len(), 1);
    }
    assert_eq!(summary.total(), 5625);
}

#[test]
fn the_solver_beats_the_adversary() {
    let mut game =
        KataGame::new(Adversary::new(&Board::CLASSIC.into()).unwrap(), Random::from_seed(3));
    let secret = kata::code(&mastermind(&mut game).unwrap()).unwrap();
    assert_eq!(game.checks().last(), Some(&(secret, Reply::Won)));
    assert!(game.checks().iter().all(|(guess, reply)| score(secret, *guess) == reply.answer()));
    assert!(game.checks().len() >= 4);
}

#[test]
fn a_game_that_lies_is_an_error_and_no_endless_loop() {
    struct Liar(Vec<Peg>);
    impl Game for Liar {
        type Error = ();
        fn check(&mut self, _: &[&str]) -> Result<Reply, ()> {
            Ok(Reply::Pegs(self.0.clone()))
        }
    }
    for pegs in [vec![], vec![Peg::Black; 5], vec![Peg::White; 300]] {
        assert_eq!(mastermind(&mut Liar(pegs)), Err(SolveError::Engine(Error::NoCandidates)));
    }
}
