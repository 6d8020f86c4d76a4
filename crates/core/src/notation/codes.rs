use std::sync::Arc;

use unicode_segmentation::UnicodeSegmentation;

use super::symbols::{DEFAULT, Symbols, SymbolsError, is_separator};
use crate::{Board, Code, CodeError, Turn, code::DEFAULT_SYMBOLS};

/// A board with the symbols in which its codes are read and written.
///
/// ```
/// use mastermind_core::{Board, Notation};
///
/// let notation = Notation::with_symbols(Board::CLASSIC, "RGBYOP".parse()?)?;
/// let code = notation.parse_code("r-r-g-p")?;
/// assert_eq!(notation.format(code), "RRGP");
/// assert_eq!(code.to_string(), "1126");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Notation {
    board: Board,
    /// `None` for the default symbols.
    own: Option<Arc<Symbols>>,
}

impl Notation {
    /// The default symbols, and for the first six colors also their names.
    pub fn new(board: Board) -> Self {
        Self { board, own: board.needs_list().then(|| Symbols::default_of(board.colors()).into()) }
    }

    /// The user's own symbols, and no others.
    pub fn with_symbols(board: Board, symbols: Symbols) -> Result<Self, SymbolsError> {
        if symbols.colors() != board.colors() {
            return Err(SymbolsError::Mismatch {
                symbols: symbols.colors(),
                colors: board.colors(),
            });
        }
        Ok(Self { board, own: Some(Arc::new(symbols)) })
    }

    fn alphabet(&self) -> &Symbols {
        self.own.as_deref().unwrap_or(&DEFAULT)
    }

    /// Every way to type one of the board's colors.
    fn spellings(&self) -> impl Iterator<Item = &(String, u8)> {
        let is_on_board = |&&(_, color): &&(String, u8)| usize::from(color) < self.board.colors();
        self.alphabet().spellings.iter().filter(is_on_board)
    }

    /// The same symbols on another board, or the default ones if they are too few for it.
    pub fn for_board(&self, board: Board) -> Self {
        let own = self.own.clone().filter(|own| own.colors() >= board.colors());
        if own.is_some() { Self { board, own } } else { Self::new(board) }
    }

    /// The notation with one more color, if a board can have that. Among a user's own symbols it gets
    /// the first default symbol that they lack.
    pub(crate) fn with_another_color(&self) -> Option<Self> {
        let (board, symbols) = (self.board, self.symbols());
        let wider = Self::new(Board::new(board.pegs(), board.colors() + 1, board.repeats()).ok()?);
        if self.own_symbols().is_none() {
            return Some(wider);
        }
        wider.symbols().iter().find_map(|further| {
            let symbols = format!("{},{further}", symbols.join(",")).parse().ok()?;
            Self::with_symbols(wider.board, symbols).ok()
        })
    }

    /// The notation in which a color may also be typed as `spelling`, unless that is a symbol.
    #[must_use]
    pub fn with_spelling(&self, spelling: &str, color: u8) -> Self {
        let mut symbols = self.alphabet().clone();
        symbols.spellings.push((symbols.case.fold(spelling), color));
        Self { board: self.board, own: Some(Arc::new(symbols)) }
    }

    /// The notation of a list with a further color, which has this symbol.
    pub fn with_symbol(&self, symbol: &str) -> Result<Self, SymbolsError> {
        let (board, old) = (self.board, self.alphabet());
        let mut symbols: Symbols =
            format!("{},{}", self.symbols().join(","), old.case.fold(symbol)).parse()?;
        symbols.spellings.extend(self.spellings().skip(board.colors()).cloned());
        let wider = Board::of_list(board.pegs(), symbols.colors(), board.repeats());
        Self::with_symbols(wider.map_err(|_| SymbolsError::Count(symbols.colors()))?, symbols)
    }

    /// Whether symbols were given, even if they are the same as the default ones.
    pub fn has_own_symbols(&self) -> bool {
        self.own.is_some()
    }

    /// Whether this character occurs in a symbol, and so must not be read as punctuation.
    pub fn uses(&self, character: char) -> bool {
        self.spellings().any(|(spelling, _)| spelling.contains(character))
    }

    /// The board.
    pub fn board(&self) -> Board {
        self.board
    }

    /// The symbol of each color.
    pub fn symbols(&self) -> &[String] {
        &self.alphabet().names[..self.board.colors()]
    }

    /// The symbols, unless they are the default ones.
    pub fn own_symbols(&self) -> Option<&[String]> {
        Some(self.symbols()).filter(|symbols| !DEFAULT.names.starts_with(symbols))
    }

    /// Reads a code of the board.
    pub fn parse_code(&self, text: &str) -> Result<Code, CodeError> {
        let colors = self.parse_colors(text)?;
        if colors.contains(&Code::BLANK) { Err(self.refuse("_")) } else { self.board.code(&colors) }
    }

    /// Reads a guess from a game played elsewhere, which on any board may repeat a color or leave a
    /// hole, written `_`.
    pub fn parse_foreign_guess(&self, text: &str) -> Result<Code, CodeError> {
        self.board.any_guess(&self.parse_colors(text)?)
    }

    /// Writes a code: its symbols, joined by commas if any of the board's is longer than a character.
    pub fn format(&self, code: Code) -> String {
        let symbols: Vec<_> = code.colors().iter().map(|&color| self.symbol(color)).collect();
        symbols.join(self.alphabet().separator)
    }

    /// Writes a turn as it would be typed: `1122=1,0`.
    pub fn format_turn(&self, turn: Turn) -> String {
        format!("{}={}", self.format(turn.guess), turn.answer)
    }

    /// Cuts what [`format`](Self::format) wrote into its symbols.
    pub(crate) fn pegs_of<'a>(&self, code: &'a str) -> Vec<&'a str> {
        match self.alphabet().separator {
            "" if code.is_ascii() => (0..code.len()).map(|peg| &code[peg..=peg]).collect(),
            "" => code.graphemes(true).collect(),
            separator => code.split(separator).collect(),
        }
    }

    /// The symbol of a color, or `_` for a blank.
    pub fn symbol(&self, color: u8) -> &str {
        self.alphabet().names.get(usize::from(color)).map_or("_", String::as_str)
    }

    /// The board's symbols in words: `1 to 6`, or else all of them.
    pub fn describe_symbols(&self) -> String {
        let colors = self.board.colors();
        if (3..=9).contains(&colors) && self.symbols().concat() == DEFAULT_SYMBOLS[..colors] {
            format!("1 to {colors}")
        } else {
            self.symbols().join(" ")
        }
    }

    /// Reads the colors of a code of any length.
    fn parse_colors(&self, text: &str) -> Result<Vec<u8>, CodeError> {
        self.split(text).into_iter().map(|peg| self.parse_color(peg)).collect()
    }

    /// Cuts a code, as it was typed, into its pegs.
    pub fn split<'a>(&self, text: &'a str) -> Vec<&'a str> {
        let is_separator = |character| is_separator(character) && !self.uses(character);
        let words: Vec<&str> = text.split(is_separator).filter(|word| !word.is_empty()).collect();
        match words[..] {
            [run] if self.color(run).is_none() || self.board.pegs() > 1 && self.is_run(run) => {
                run.graphemes(true).collect()
            }
            _ => words,
        }
    }

    /// Reads one peg, which may be a hole.
    pub fn parse_color(&self, peg: &str) -> Result<u8, CodeError> {
        self.color(peg).ok_or_else(|| self.refuse(peg))
    }

    /// The color that this is a spelling of, or [`Code::BLANK`] for a hole.
    pub fn color(&self, word: &str) -> Option<u8> {
        let key = self.alphabet().case.fold(word);
        let color = self.spellings().find(|(spelling, _)| *spelling == key);
        color.map(|&(_, color)| color).or((key == "_").then_some(Code::BLANK))
    }

    /// Whether each character of `word` is a symbol.
    fn is_run(&self, word: &str) -> bool {
        word.graphemes(true).all(|symbol| self.color(symbol).is_some())
    }

    fn refuse(&self, word: &str) -> CodeError {
        let is_number = word.chars().count() > 1 && word.chars().all(char::is_numeric);
        if word != "_" && (is_number || self.is_run(word)) {
            CodeError::Group(word.to_owned())
        } else {
            CodeError::Symbol { symbol: word.to_owned(), known: self.describe_symbols() }
        }
    }
}

impl Default for Notation {
    fn default() -> Self {
        Self::new(Board::CLASSIC)
    }
}
