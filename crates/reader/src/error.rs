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
    /// Settings that may each let the turn be read, the likeliest first.
    pub fn remedies(&self) -> &[Remedy] {
        &self.remedies
    }
}

/// What is wrong with a turn.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "each message says it")]
pub enum TurnFault {
    /// The guess is not a code of the board. The text, if any, says what may have gone wrong.
    #[error("{0}{1}")]
    Guess(CodeError, &'static str),
    #[error(transparent)]
    Letters(#[from] SymbolsError),
    #[error(
        "capitals do not show its accents, which the list tells apart: write it in small letters"
    )]
    Capitals,
    #[error("cannot read the answer: {0}")]
    Answer(#[from] AnswerError),
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("the guess could have {0} pegs or {1}: put `=` before the answer")]
    TwoLengths(usize, usize),
    #[error("the first dash could be a white peg or a separator: put `=` before the answer")]
    Dash,
    #[error("a cell of the guess or of its answer is empty or missing")]
    Columns,
    #[error("this is not a turn: write GUESS=ANSWER, as in 1122=1,0")]
    NotATurn,
    #[error("these squares need their guess: write it on the same line, as in crane=⬛🟨⬛⬛🟩")]
    BareSquares,
    #[error("neither this line nor any other is a turn: write one a line, as in 1122=1,0")]
    NoTurns,
    #[error("this game was played with a list of {0}: give the same list")]
    NoList(&'static str),
    #[error(
        "this may say what the two numbers of an answer count: give their order, or start the line with #"
    )]
    Order,
    #[error("this belongs to a second game: give one game at a time")]
    SecondGame,
    #[error("a game has at most {MAX_TURNS} turns")]
    TooManyTurns,
    #[error("a line has at most {MAX_LINE} characters")]
    TooLong,
    /// There is at least one word. The phrase is the text that holds them, as it would be taught whole.
    #[error("{} is an unknown word or mark, and may be a part of a turn: correct it, say what it means, or start a remark with #", quote(&words[0]))]
    Words { words: Vec<String>, phrase: String },
    #[error("this guess has no answer: write GUESS=ANSWER, or start the line with #")]
    NoAnswer,
    #[error("an answer here has no guess of its own: write GUESS=ANSWER, as in 1122=1,0")]
    NoGuess,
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
#[expect(missing_docs, reason = "each message says it")]
pub enum AnswerError {
    #[error("one number does not say how many are black and how many white: write both, as in 1,2")]
    SingleNumber,
    #[error("it counts {found} pegs, and a code has {pegs}")]
    TooMany { found: usize, pegs: usize },
    #[error("three numbers count black, white and missed pegs, so they must add up to {0}")]
    Misses(usize),
    #[error("a long dash may stand for one white or for two: write `-` for each")]
    LongDash,
    #[error(
        "it does not say how many are well placed and how many misplaced: write both, as in 1,2"
    )]
    Vague,
    #[error("write black and white as in 1,2 or 1b2w or +-- or 1A2B")]
    Unknown,
    #[error("{} could mean two things here", quote(.0))]
    Twofold(String),
    #[error("the total is less than the black pegs, which it includes")]
    BelowBlack,
    #[error(
        "a lone B means black, but another turn uses nAnB, where B is white: write this one as nAnB too"
    )]
    LoneB,
    #[error("this game answers with one number, as in 1122=1")]
    OneNumber,
    #[error("write G, Y or - for each of the {0} pegs")]
    Places(usize),
}
