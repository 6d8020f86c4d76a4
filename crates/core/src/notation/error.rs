use super::{AnswerError, Remedy};
use crate::{BoardError, CodeError, printable, quote};

pub(super) const MAX_TURNS: usize = 1000;
pub(super) const MAX_LINE: usize = 1000;

/// Where a turn was written. Both kinds count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
pub enum Place {
    /// A line of a file.
    #[strum(to_string = "line {0}")]
    Line(usize),
    /// One of the turns given apart from any file.
    #[strum(to_string = "turn {0}")]
    Argument(usize),
}

/// A turn that cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{place}, {}: {fault}", quote(.text))]
pub struct TurnError {
    /// Where it stands.
    pub place: Place,
    /// What was written.
    pub text: String,
    /// What is wrong with it.
    pub fault: TurnFault,
    #[expect(clippy::box_collection, reason = "keeps the error small enough to return by value")]
    pub(super) remedies: Box<Vec<Remedy>>,
}

impl TurnError {
    pub(super) fn new(place: Place, text: &str, fault: TurnFault) -> Self {
        Self { place, text: text.trim().to_owned(), fault, remedies: Box::default() }
    }

    /// Settings that may each let the turn be read, the likeliest first.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }
}

/// What is wrong with a turn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TurnFault {
    /// The guess is not a code of the board.
    #[error("{error}{}", .advice.as_deref().map(|advice| format!("; {}", printable(advice))).unwrap_or_default())]
    Guess {
        /// Why not.
        error: CodeError,
        /// What may have gone wrong, where no [`Remedy`] says it.
        advice: Option<String>,
    },
    /// The answer cannot be read.
    #[error("cannot read the answer: {0}")]
    Answer(#[from] AnswerError),
    /// The guesses ask for a board that does not exist.
    #[error(transparent)]
    Board(#[from] BoardError),
    /// The guess could end in two places.
    #[error("the guess could have {0} pegs or {1}: put `=` before the answer")]
    TwoLengths(usize, usize),
    /// A dash that could be a white peg, or just a separator between the guess and its answer.
    #[error("the first dash could be a white peg or a separator: put `=` before the answer")]
    Dash,
    /// `2B` in a game that also uses `nAnB`.
    #[error(
        "a lone B means black, but {0} uses nAnB, where B is white: write this one as nAnB too"
    )]
    LoneB(Place),
    /// A row that does not fill the columns of its header.
    #[error("a cell of the guess or of its answer is empty or missing")]
    Columns,
    /// Text that is no turn, but is too like one to be skipped.
    #[error("this is not a turn: write GUESS=ANSWER, as in 1122=1,0")]
    NotATurn,
    /// The first line of a file that has text besides comments and a header, but no turn.
    #[error("neither this line nor any other is a turn: write one a line, as in 1122=1,0")]
    NoTurns,
    /// A title or a remark with a legal code in it.
    #[error("this holds the code {}, but is not a turn: write GUESS=ANSWER, or start the line with #", quote(.0))]
    StrayCode(String),
    /// More than [`MAX_TURNS`](super::TurnReader::MAX_TURNS).
    #[error("a game has at most {MAX_TURNS} turns")]
    TooManyTurns,
    /// More than [`MAX_LINE`](super::TurnReader::MAX_LINE).
    #[error("a line has at most {MAX_LINE} characters")]
    TooLong,
    /// An unknown word or mark, in a place where it may be part of a turn.
    #[error("{} is an unknown word or mark, and may be a part of a turn: correct it, say what it means, or start a remark with #", quote(.0))]
    Word(String),
    /// A bare pair under a header that does not show which number is which.
    #[error("the header does not show which number is black: say what {} means", quote(.0))]
    Column(String),
    /// A guess with no answer, in a game where that cannot be taken to mean that it earned no pegs.
    #[error("this guess has no answer: write GUESS=ANSWER, or start the line with #")]
    NoAnswer,
    /// An answer or a number that belongs to no guess.
    #[error("an answer here has no guess of its own: write GUESS=ANSWER, as in 1122=1,0")]
    NoGuess,
    /// A line that is both a code and an answer, below a guess that has none.
    #[error("this could be a guess, or the answer to the one above: write GUESS=ANSWER")]
    GuessOrAnswer,
}

impl From<CodeError> for TurnFault {
    fn from(error: CodeError) -> Self {
        Self::Guess { error, advice: None }
    }
}
