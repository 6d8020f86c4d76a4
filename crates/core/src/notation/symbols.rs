use std::{collections::BTreeSet, str::FromStr, sync::LazyLock};

use unicode_normalization::UnicodeNormalization;
use unicode_segmentation::UnicodeSegmentation;

use crate::{Board, code::default_symbol, narrow, printable, quote};

/// The names of the classic board's colors, in symbol order.
pub const COLOR_NAMES: [&str; 6] = ["Red", "Blue", "Green", "Orange", "Purple", "Yellow"];

/// The symbols of the largest board. The first six colors may also be typed by their names.
pub(super) static DEFAULT: LazyLock<Symbols> = LazyLock::new(|| {
    let mut symbols = Symbols::default_of(Board::MAX_COLORS);
    symbols.spellings.extend(COLOR_NAMES.map(|name| Case::Usual.fold(name)).into_iter().zip(0..));
    symbols
});

/// The symbol of each color, in order: `RGBYOP`, `012345` or `red,green,blue`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbols {
    pub(super) names: Vec<String>,
    /// Every way to type a color, after [`Case::fold`].
    pub(super) spellings: Vec<(String, u8)>,
    /// What stands between the pegs of a code: a comma if any symbol is longer than a character.
    pub(super) separator: &'static str,
    pub(super) case: Case,
}

/// Why a list of symbols cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SymbolsError {
    /// Too few or too many symbols for any board.
    #[error("give 2 to {max} symbols, or up to {letters} with a list, not {0}", max = Board::MAX_COLORS, letters = Board::MAX_LETTERS)]
    Count(usize),
    /// Two symbols that cannot be told apart when typed.
    #[error("the symbol {} is given twice; case does not tell symbols apart", quote(.0))]
    Duplicate(String),
    /// A symbol that is empty, too long, or holds a separator.
    #[error("{} cannot be a symbol: use 1 to {LONGEST} characters, and no space, comma or control character; `-` and `=` must stand alone", quote(.0))]
    Unusable(String),
    /// A symbol such as an accent or half a flag, which would not stay apart from its neighbor.
    #[error("{} cannot be a symbol: it merges with the one before it", quote(.0))]
    Merges(String),
    /// A number of symbols other than the board's number of colors.
    #[error("{symbols} symbols were given for a board of {colors} colors")]
    Mismatch {
        /// The symbols given.
        symbols: usize,
        /// The board's colors.
        colors: usize,
    },
}

const LONGEST: usize = 32;

impl Symbols {
    fn new(names: Vec<String>) -> Self {
        // Symbols such as `I` and `ı`, which are one letter in Turkish, are not Turkish.
        let turkish = BTreeSet::from_iter(names.iter().map(|name| Case::Turkish.fold(name)));
        let case =
            if turkish.len() == names.len() { Case::of(&names.concat()) } else { Case::Usual };
        let spellings = names.iter().map(|name| case.fold(name)).zip(0..).collect();
        let is_long = names.iter().any(|name| name.graphemes(true).count() > 1);
        Self { names, spellings, separator: if is_long { "," } else { "" }, case }
    }

    pub(super) fn default_of(colors: usize) -> Self {
        Self::new((0..narrow(colors)).map(|color| default_symbol(color).into()).collect())
    }

    /// The number of colors that these name.
    pub fn colors(&self) -> usize {
        self.names.len()
    }
}

impl FromStr for Symbols {
    type Err = SymbolsError;

    fn from_str(text: &str) -> Result<Self, SymbolsError> {
        let text = text.trim();
        let symbols: Vec<&str> = if text.contains(',') {
            text.split(',').map(str::trim).collect()
        } else if text.contains(char::is_whitespace) {
            text.split_whitespace().collect()
        } else {
            text.graphemes(true).collect()
        };
        if !(2..=Board::MAX_LETTERS).contains(&symbols.len()) {
            return Err(SymbolsError::Count(symbols.len()));
        }
        let all = Self::new(symbols.iter().map(|&symbol| symbol.into()).collect());
        for (index, (&symbol, (key, _))) in symbols.iter().zip(&all.spellings).enumerate() {
            if !(1..=LONGEST).contains(&symbol.chars().count())
                || !["-", "="].contains(&symbol)
                    && key.contains(|character| is_separator(character) || character == '=')
                || printable(symbol) != symbol
            {
                return Err(SymbolsError::Unusable(symbol.to_owned()));
            }
            if symbols.iter().any(|before| merges(before, symbol)) {
                return Err(SymbolsError::Merges(symbol.to_owned()));
            }
            if all.spellings[..index].iter().any(|earlier| earlier.0 == *key) {
                return Err(SymbolsError::Duplicate(symbol.to_owned()));
            }
        }
        Ok(all)
    }
}

/// Whether two symbols join into one character on the screen when written side by side.
fn merges(before: &str, after: &str) -> bool {
    let [before, after] = [before.graphemes(true).next_back(), after.graphemes(true).next()];
    before
        .zip(after)
        .is_some_and(|(before, after)| [before, after].concat().graphemes(true).count() != 2)
}

/// Which capital goes with which small letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Case {
    /// `I` is the capital of `i`.
    Usual,
    /// `I` is the capital of `ı`, and `İ` that of `i`.
    Turkish,
}

impl Case {
    /// The case of the language that this text is in.
    pub fn of(text: &str) -> Self {
        if text.nfc().any(|c| c == 'ı' || c == 'İ') { Self::Turkish } else { Self::Usual }
    }

    /// The form in which symbols are compared: case and full-width forms do not matter.
    pub fn fold(self, text: &str) -> String {
        if self == Self::Usual && text.is_ascii() {
            return text.to_ascii_lowercase();
        }
        let small = |letter| match (self, letter) {
            (Self::Turkish, 'I') => 'ı',
            (Self::Turkish, 'İ') => 'i',
            // Greek has two small letters for one capital sigma.
            (_, 'ς') => 'σ',
            _ => letter,
        };
        normalized(text).chars().map(small).flat_map(char::to_lowercase).collect()
    }
}

/// The text without full-width and other variant forms, as in Unicode's NFKC. Korean letters that
/// are written one by one stay so, where NFKC would join them into syllables.
pub fn normalized(text: &str) -> String {
    let (mut plain, is_jamo) = (String::new(), |c| ('\u{3131}'..='\u{318e}').contains(&c));
    for piece in text.split_inclusive(is_jamo) {
        let others = piece.trim_end_matches(is_jamo);
        plain.extend(others.nfkc().chain(piece[others.len()..].chars()));
    }
    plain
}

/// Whether a character may stand between the pegs of a code.
pub(super) fn is_separator(character: char) -> bool {
    character.is_whitespace() || ",-‐‑‒–—−，－、".contains(character)
}
