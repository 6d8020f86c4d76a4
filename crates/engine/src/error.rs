use mastermind_core::Board;

use crate::{Stop, Strategy};

/// Why the engine has no guess, tree or figure to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The turns contradict each other.
    #[error("no code fits these turns")]
    NoCandidates,
    /// The method lists every code, and the board has too many.
    #[error("{board} has {} codes, and this method takes at most {limit}", .board.size())]
    BoardTooLarge {
        /// The board asked for.
        board: Board,
        /// The most codes that the method takes.
        limit: u128,
    },
    /// The method tries every guess, and the rules allow too many.
    #[error("these rules allow up to {guesses} guesses, and this method takes at most {limit}")]
    TooManyGuesses {
        /// No fewer than the rules allow.
        guesses: u128,
        /// The most that the method takes.
        limit: u128,
    },
    /// Under the total rule, a game could be too long to play.
    #[error(
        "a total cannot tell anagrams apart, so a game could need a guess for each of {anagrams} \
         codes with the same colors; this method takes at most {limit}"
    )]
    TooManyAnagrams {
        /// The most secrets that have the same colors.
        anagrams: u64,
        /// The most that are tried one by one.
        limit: u64,
    },
    /// A limit on guesses was given with a strategy that cannot keep to one.
    #[error("the strategy {0} cannot keep to a limit on guesses: use optimal or auto")]
    CannotLimit(Strategy),
    /// A guess that was asked for cannot be played. It is given in the game's symbols.
    #[error("{0} cannot be played here: the rules do not allow it, or only candidates are allowed")]
    IllegalGuess(String),
    /// Every strategy needs more guesses than are allowed.
    #[error("no strategy wins every game within {0} guesses")]
    NoStrategy(usize),
    /// A search met a tree that its own bounds rule out, or could not build one that they promise.
    #[error(
        "the search contradicts its own bounds: if it went on from a checkpoint, that is false"
    )]
    FalseBounds,
    /// The job was stopped before it had anything to give.
    #[error(transparent)]
    Stopped(#[from] Stop),
}
