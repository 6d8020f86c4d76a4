//! Why a turn cannot be read.

use mastermind_core::{BoardError, CodeError, notation::SymbolsError, quote};

use crate::Remedy;

pub(crate) const MAX_TURNS: usize = 1000;
pub(crate) const MAX_LINE: usize = 1000;

/// Where a turn was written. Both kinds count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
pub enum Place {
    /// A line of a file.
    #[error("line {0}")]
    Line(usize),
    /// One of the turns given apart from any file.
    #[error("turn {0}")]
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
    pub(crate) remedies: Box<Vec<Remedy>>,
}

impl TurnError {
    pub(crate) fn new(place: Place, text: &str, fault: TurnFault) -> Self {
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
    /// The guess is not a code of the board. The text, if any, says what may have gone wrong.
    #[error("{0}{1}")]
    Guess(CodeError, &'static str),
    /// The guesses have more letters than a board has colors.
    #[error(transparent)]
    Letters(#[from] SymbolsError),
    /// A word in Greek capitals, which do not show accents, where the list tells accents apart.
    #[error(
        "capitals do not show its accents, which the list tells apart: write it in small letters"
    )]
    Capitals,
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
    /// A row that does not fill the columns of its header.
    #[error("a cell of the guess or of its answer is empty or missing")]
    Columns,
    /// Text that is no turn, but is too like one to be skipped.
    #[error("this is not a turn: write GUESS=ANSWER, as in 1122=1,0")]
    NotATurn,
    /// The first line of a file that has text besides comments and a header, but no turn.
    #[error("neither this line nor any other is a turn: write one a line, as in 1122=1,0")]
    NoTurns,
    /// A title that names a list, where none is given.
    #[error("this game was played with a list of {0}: give the same list")]
    NoList(&'static str),
    /// A second title, or a line that names a second secret.
    #[error("this belongs to a second game: give one game at a time")]
    SecondGame,
    /// More than [`MAX_TURNS`](crate::TurnReader::MAX_TURNS).
    #[error("a game has at most {MAX_TURNS} turns")]
    TooManyTurns,
    /// More than [`MAX_LINE`](crate::TurnReader::MAX_LINE).
    #[error("a line has at most {MAX_LINE} characters")]
    TooLong,
    /// Unknown words or marks, in a place where they may be part of a turn.
    #[error("{} is an unknown word or mark, and may be a part of a turn: correct it, say what it means, or start a remark with #", quote(&words[0]))]
    Words {
        /// There is at least one.
        words: Vec<String>,
        /// The text that holds them, without its code, as it would be taught whole.
        phrase: String,
    },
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
        Self::Guess(error, "")
    }
}

/// Why some text is not an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerError {
    /// One number other than 0.
    #[error("one number does not say how many are black and how many white: write both, as in 1,2")]
    SingleNumber,
    /// A number past the board's number of pegs.
    #[error("it counts {found} pegs, and a code has {pegs}")]
    TooMany {
        /// The number given.
        found: usize,
        /// The board's pegs.
        pegs: usize,
    },
    /// Three numbers that do not account for every peg.
    #[error("three numbers count black, white and missed pegs, so they must add up to {0}")]
    Misses(usize),
    /// A long dash, which an editor may have made of one `-` or of two.
    #[error("a long dash may stand for one white or for two: write `-` for each")]
    LongDash,
    /// A sentence that does not determine both black and white.
    #[error(
        "it does not say how many are well placed and how many misplaced: write both, as in 1,2"
    )]
    Vague,
    /// None of the known forms.
    #[error("write black and white as in 1,2 or 1b2w or +-- or 1A2B")]
    Unknown,
    /// A word or a mark that has two meanings, neither of which the game rules out.
    #[error("{} could mean two things here", quote(.0))]
    Twofold(String),
    /// A total that is less than the blacks in it.
    #[error("the total is less than the black pegs, which it includes")]
    BelowBlack,
    /// `2B` in a game that also uses `nAnB`.
    #[error(
        "a lone B means black, but another turn uses nAnB, where B is white: write this one as nAnB too"
    )]
    LoneB,
    /// The scoring answers with one number, and the text is something else.
    #[error("this game answers with one number, as in 1122=1")]
    OneNumber,
    /// The scoring gives a mark to each of so many pegs, and the text is something else.
    #[error("write G, Y or - for each of the {0} pegs")]
    Places(usize),
}
