use std::sync::LazyLock;

use mastermind_core::{Board, Position, Turn};
use mastermind_engine::{Advisor, Control, Strategy};

use super::{Game, names};

/// Why a game was not solved.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError<E> {
    /// The game refused a guess.
    #[error(transparent)]
    Game(E),
    /// The advisor had no guess, as when the game's replies contradict each other.
    #[error(transparent)]
    Engine(#[from] mastermind_engine::Error),
}

/// Wins a game through `check` alone, with the least guesses on average, and returns its secret.
pub fn mastermind<G: Game + ?Sized>(
    game: &mut G,
) -> Result<[&'static str; 4], SolveError<G::Error>> {
    static OPTIMAL: LazyLock<Advisor> = LazyLock::new(|| Advisor::new(Strategy::Optimal));
    mastermind_with(game, &OPTIMAL)
}

/// [`mastermind`] with the guesses of another advisor.
pub fn mastermind_with<G: Game + ?Sized>(
    game: &mut G,
    advisor: &Advisor,
) -> Result<[&'static str; 4], SolveError<G::Error>> {
    let mut position = Position::new(Board::CLASSIC);
    loop {
        let guess = advisor.choose(&position, &Control::new())?.guess;
        let reply = game.check(&names(guess)).map_err(SolveError::Game)?;
        position.play(Turn::new(guess, reply.answer()));
        if position.is_won() {
            return Ok(names(guess));
        }
    }
}
