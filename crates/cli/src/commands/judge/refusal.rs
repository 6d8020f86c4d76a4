//! Why a solver cannot be judged at all. That ends the command if the solver is the only one, and
//! else costs that solver's row.

use mastermind_judge::Error;

use crate::failure::{ErrorKind, Failure};

pub(super) fn refusal(error: Error) -> Failure {
    match error {
        Error::Language(_) => Failure::usage(format!("{error}; a bot's command goes after `--`")),
        Error::NotKata(_) => Failure::usage(error),
        Error::TooManyGames(_) => {
            Failure::new(ErrorKind::Limit, format!("{error}; --games N plays N random secrets"))
        }
        Error::Adversary(_) => Failure::new(ErrorKind::Limit, error).at("--adversary"),
        Error::Utf16(_) | Error::Secret(_) => Failure::input(error),
        _ => Failure::new(ErrorKind::Io, error),
    }
}
