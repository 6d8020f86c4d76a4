//! The lines that a judge sends to a bot. A bot's own lines are plain codes.
//!
//! ```
//! use mastermind_core::{Answer, Board};
//! use mastermind_judge::protocol::Line;
//!
//! assert_eq!(Line::Game(Board::CLASSIC).to_string(), "game 4 6 repeats");
//! assert_eq!("1 0 and further words".parse(), Ok(Line::Answer(Answer::new(1, 0))));
//! ```

mod version2;

use std::{fmt, str::FromStr};

use mastermind_core::{Answer, Board, BoardError, quote};

pub use self::version2::{Heard, Listener};
pub(crate) use self::version2::{answer_line, game_line, list_lines};

/// The most bytes in a line, in either direction.
pub const MAX_LINE: usize = 64 << 10;

/// A line from the judge, in version 1. A [`Listener`] reads both versions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Line {
    /// A new game on this board.
    Game(Board),
    /// The answer to the last guess.
    Answer(Answer),
}

/// Why a line is not of the protocol.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    /// Neither a game nor an answer.
    #[error("{} is neither a game, such as `game 4 6 repeats`, nor an answer, such as `1 0`", quote(.0))]
    Unknown(String),
    /// A game on no legal board.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// A line of version 2 whose rules or answer cannot be.
    #[error("{0}")]
    Rules(String),
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Game(board) => {
                let rule = if board.repeats() { "repeats" } else { "distinct" };
                write!(f, "game {} {} {rule}", board.pegs(), board.colors())
            }
            Self::Answer(answer) => write!(f, "{} {}", answer.black, answer.white),
        }
    }
}

impl FromStr for Line {
    type Err = LineError;

    fn from_str(text: &str) -> Result<Self, LineError> {
        let unknown = || LineError::Unknown(text.trim().to_owned());
        let number = |word: &str| word.parse::<u8>().map_err(|_| unknown());
        let words: Vec<_> =
            text.trim_start_matches('\u{feff}').split_whitespace().take(4).collect();
        match words[..] {
            ["game", pegs, colors, rule @ ("repeats" | "distinct")] => {
                let (pegs, colors) = (number(pegs)?.into(), number(colors)?.into());
                Ok(Self::Game(Board::new(pegs, colors, rule == "repeats")?))
            }
            [black, white, ..] => Ok(Self::Answer(Answer::new(number(black)?, number(white)?))),
            _ => Err(unknown()),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_read_back_as_written() {
        for (line, text) in [
            (Line::Game(Board::BULLS_AND_COWS), "game 4 10 distinct"),
            (Line::Game(Board::SUPER), "game 5 8 repeats"),
            (Line::Answer(Answer::new(12, 3)), "12 3"),
        ] {
            assert_eq!(line.to_string(), text);
            assert_eq!(format!("\u{feff} {text} more words\r\n").parse(), Ok(line));
        }
    }

    #[test]
    fn other_lines_are_refused() {
        for text in ["", "1", "1 x", "-1 0", "999 0", "game", "game 4 6", "game 4 6 maybe"] {
            assert_eq!(text.parse::<Line>(), Err(LineError::Unknown(text.into())));
        }
        assert_eq!("game 17 6 repeats".parse::<Line>(), Err(BoardError::Pegs(17).into()));
    }
}
