//! Codebreaker and the kata.

use mastermind_api::{self as api, Error, from_json, to_json};
use mastermind_core::{Board, Random};
use mastermind_game::{Codebreaker, kata};
use pyo3::prelude::*;

use crate::call::Reply;

/// Starts a game of Codebreaker. Gives it as it is saved, and as its player sees it.
#[pyfunction]
pub(crate) fn start_game(request: &str) -> Reply<(String, String)> {
    Ok(saved_and_seen(&from_json::<api::Start>(request)?.deal(None)?))
}

/// Makes a move in a saved game, and gives the same.
#[pyfunction]
pub(crate) fn play(saved: &str, request: &str) -> Reply<(String, String)> {
    let mut game = Codebreaker::resume(saved).map_err(Error::input)?;
    from_json::<api::Move>(request)?.make(&mut game)?;
    Ok(saved_and_seen(&game))
}

fn saved_and_seen(game: &Codebreaker) -> (String, String) {
    (game.save(), to_json(&api::Game::new(String::new(), game, None)))
}

/// The kata's names for a code of the classic board.
#[pyfunction]
pub(crate) fn kata_names(code: &str) -> Reply<Vec<&'static str>> {
    Ok(kata::names(api::read_secret(&Board::CLASSIC.into(), code)?).into())
}

/// The kata's game.
#[pyclass(module = "mastermind_engine._native")]
pub(crate) struct KataGame(kata::KataGame);

#[pymethods]
impl KataGame {
    #[new]
    fn new(secret: Option<Vec<String>>, seed: Option<u64>) -> Reply<Self> {
        let mut random = Random::new(seed);
        let secret = secret.map(|names| kata::code(&names)).transpose().map_err(Error::input)?;
        let secret = secret.unwrap_or_else(|| random.code(Board::CLASSIC));
        Ok(Self(kata::KataGame::new(secret, random)))
    }

    fn check(&mut self, guess: Vec<String>) -> Reply<String> {
        Ok(to_json(&self.0.check(&guess).map_err(Error::input)?))
    }

    fn tries(&self) -> usize {
        self.0.checks().len()
    }

    fn won(&self) -> bool {
        self.0.is_won()
    }
}
