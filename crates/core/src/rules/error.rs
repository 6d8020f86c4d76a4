use crate::{Board, CodeError, Scoring, quote};

/// Why rules cannot be made, or what goes against them.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesetError {
    /// A code that is not of the board.
    #[error(transparent)]
    Code(#[from] CodeError),
    /// A color past the last of so many.
    #[error("that is not one of the board's {0} colors")]
    Color(usize),
    /// Symbols for the first board, in a game on the second.
    #[error("the symbols are for {0}, and the game is on {1}")]
    OtherBoard(Board, Board),
    /// Blanks were asked for, but `_`, which writes them, is the symbol of a color.
    #[error("`_` is a symbol of this board, so it cannot stand for a blank")]
    BlankIsSymbol,
    /// A guess with a hole, in a game that allows none.
    #[error("this game has no blanks: fill every peg")]
    NoBlanks,
    /// A secret with a hole.
    #[error("a secret has no blanks")]
    BlankInSecret,
    /// A code that starts with this symbol, which the rules forbid.
    #[error("no code of this game starts with {}", quote(.0))]
    Leading(String),
    /// A code that the lists lack.
    #[error("it is not in the list")]
    NotListed,
    /// Hard mode under this scoring, which gives no marks.
    #[error("hard mode needs positional scoring, and this game has {0} scoring")]
    HardWithoutMarks(Scoring),
    /// In hard mode, a guess without this symbol on this peg, counted from 1.
    #[error("hard mode keeps each green: {} must stay in place {}", quote(.1), .0)]
    GreenMoved(usize, String),
    /// In hard mode, a guess that does not hold this symbol so many times.
    #[error("hard mode keeps each letter found: the guess must hold {}{}", quote(.1), times(*.0))]
    LetterMissing(usize, String),
    /// A secret list that is empty, or whose every code breaks another rule.
    #[error("the secret list holds no code that the rules allow")]
    NoSecrets,
    /// A list of so many codes, and the most that one may have.
    #[error("a list holds at most {1} codes, not {0}")]
    ListTooLong(usize, usize),
    /// Text that is no answer of this rule.
    #[error("{} is not an answer under {} scoring: write {}", quote(.0), .1, form(*.1))]
    Answer(String, Scoring),
    /// An answer that counts more pegs than there are.
    #[error("{} has more pegs than the board", quote(.0))]
    AnswerTooLarge(String),
}

fn times(count: usize) -> String {
    if count == 1 { String::new() } else { format!(" {count} times") }
}

fn form(scoring: Scoring) -> &'static str {
    match scoring {
        Scoring::Standard | Scoring::PerPeg => "black,white",
        Scoring::Black => "one number",
        Scoring::Total => "one number, or won",
        Scoring::Positional => "G, Y or - for each peg",
    }
}
