//! Lists of secrets or guesses, as people save them.

use std::collections::BTreeSet;

use unicode_segmentation::UnicodeSegmentation;

use crate::{
    Board, Code, CodeError, Notation, Ruleset, Symbols,
    code::DEFAULT_SYMBOLS,
    notation::{TurnReader, fold, plain},
    quote,
};

/// The names that a header may give to a column of words.
const HEADERS: &str =
    "word words code codes guess guesses secret secrets answer answers solution solutions";

/// Words or codes, one a line, in any case and alphabet.
///
/// Blank lines, `#` comments, a title or header, a number before a word and a count after it are
/// left out. So are repeats, once [`Ruleset`] has the codes.
///
/// ```
/// use mastermind_core::WordList;
///
/// let list = WordList::read("word,count\nCrane,12\nslate,9\n")?;
/// let notation = WordList::notation(&[&list])?;
/// assert_eq!(notation.symbols().concat(), "acelnrst");
/// assert_eq!(notation.format(list.codes(&notation)?[0]), "crane");
/// assert_eq!(list.skipped(), [1]);
/// # Ok::<(), mastermind_core::ListError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WordList {
    /// Each word with its line. There is at least one.
    words: Vec<(usize, String)>,
    skipped: Vec<usize>,
}

/// Why a list cannot be used. Lines count from 1.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ListError {
    /// A list of no word.
    #[error("the list holds no word: write one a line")]
    Empty,
    /// More than [`Ruleset::MAX_LIST`] words, or [`WordList::MAX_BYTES`].
    #[error("a list has at most {} words in {} MiB", Ruleset::MAX_LIST, WordList::MAX_BYTES >> 20)]
    TooLong,
    /// A line, with its text, that is not one word.
    #[error("line {0}, {text}: write one word a line, or start the line with #", text = quote(.1))]
    Line(usize, String),
    /// A line whose word is no code of the board, as when it has another length.
    #[error("line {0}, {text}: {2}", text = quote(.1))]
    Word(usize, String, CodeError),
    /// Letters that no board has colors for.
    #[error("a game has 2 to {max} letters, and these words have {0}: {letters}", max = Board::MAX_COLORS, letters = quote(.1))]
    Letters(usize, String),
    /// Words of more letters than a board has pegs.
    #[error("a word has at most {max} letters, and these have {0}", max = Board::MAX_PEGS)]
    Pegs(usize),
}

impl WordList {
    /// The most bytes in a list.
    pub const MAX_BYTES: usize = 16 << 20;

    /// Reads a list. Its words are checked against a board only by [`codes`](Self::codes).
    pub fn read(text: &str) -> Result<Self, ListError> {
        if text.len() > Self::MAX_BYTES {
            return Err(ListError::TooLong);
        }
        let (mut rows, mut skipped) = (Vec::new(), Vec::new());
        for (line, written) in (1..).zip(TurnReader::lines(text)) {
            let is_simple = written.bytes().all(|byte| byte.is_ascii_alphanumeric());
            let text = if is_simple { written.to_owned() } else { plain(written, |c| c == '*') };
            match text.trim_start().starts_with('#') {
                true => skipped.push(line),
                false if cells(&text).next().is_some() => rows.push((line, text)),
                false => {}
            }
            if rows.len() + skipped.len() > 2 * Ruleset::MAX_LIST {
                return Err(ListError::TooLong);
            }
        }
        let head = head(&rows);
        skipped.extend(rows.drain(..head).map(|row| row.0));
        skipped.sort_unstable();
        let read = |(line, text): (usize, String)| match word(&text) {
            Some(word) => Ok((line, word)),
            None => Err(ListError::Line(line, text)),
        };
        let words: Vec<_> = rows.into_iter().map(read).collect::<Result<_, _>>()?;
        match words.len() {
            0 => Err(ListError::Empty),
            count if count > Ruleset::MAX_LIST => Err(ListError::TooLong),
            _ => Ok(Self { words, skipped }),
        }
    }

    /// The lines that held text but no word.
    pub fn skipped(&self) -> &[usize] {
        &self.skipped
    }

    /// The board that these lists give: as many pegs as most words of the first have, and a color
    /// for each letter of any. Digits come first, as in the default symbols, and letters in order.
    pub fn notation(lists: &[&Self]) -> Result<Notation, ListError> {
        let first = lists.first().ok_or(ListError::Empty)?;
        let length = usual_length(first.words.iter().map(|(_, word)| word.as_str()));
        let words = lists.iter().flat_map(|list| &list.words);
        // `codes` will refuse a word of another length and name its line. Its letters are left out
        // here, or they could cause the vaguer error that there are too many letters.
        let words = words.filter(|(_, word)| pegs(word).count() == length);
        let letters: BTreeSet<&str> = words.flat_map(|(_, word)| pegs(word)).collect();
        let mut letters = Vec::from_iter(letters);
        letters.sort_by_key(|letter| DEFAULT_SYMBOLS[..10].find(letter).unwrap_or(usize::MAX));
        let refuse = || ListError::Letters(letters.len(), letters.concat());
        let symbols: Symbols =
            letters.join(",").parse().ok().filter(|_| letters.len() > 1).ok_or_else(refuse)?;
        let board =
            Board::new(length, symbols.colors(), true).map_err(|_| ListError::Pegs(length))?;
        Notation::with_symbols(board, symbols).map_err(|_| refuse())
    }

    /// The words as codes, in the list's order. They may repeat a color on any board.
    pub fn codes(&self, notation: &Notation) -> Result<Vec<Code>, ListError> {
        let (notation, expected) =
            (notation.for_board(notation.board().with_repeats()), notation.board().pegs());
        let code = |(line, word): &(usize, String)| {
            let found = pegs(word).count();
            let error = |error| {
                if found == expected { error } else { CodeError::Length { expected, found } }
            };
            notation
                .parse_code(word)
                .map_err(|cause| ListError::Word(*line, word.clone(), error(cause)))
        };
        self.words.iter().map(code).collect()
    }
}

/// The pieces of a line between separators, without their quotes or brackets.
fn cells(line: &str) -> impl Iterator<Item = &str> {
    let cells = line.split(|c: char| c.is_whitespace() || ",;|:=".contains(c));
    cells
        .map(|cell| cell.trim_matches(['"', '\'', '[', ']', '(', ')']))
        .filter(|cell| !cell.is_empty())
}

fn is_number(cell: &str) -> bool {
    cell.contains(char::is_numeric) && cell.trim_end_matches('%').parse::<f64>().is_ok()
}

/// The word of a line, in lower case. Pegs written apart, as in `r g b`, are joined by commas.
fn word(line: &str) -> Option<String> {
    let cells: Vec<_> = cells(line).take_while(|cell| !cell.starts_with('#')).collect();
    let is_peg = |cell: &&str| cell.graphemes(true).count() == 1;
    let is_name = |cell: &&str| {
        crate::notation::COLOR_NAMES.iter().any(|name| name.eq_ignore_ascii_case(cell))
    };
    let word = match cells[..] {
        [_, _, ..] if cells.iter().all(is_peg) || cells.iter().all(is_name) => cells.join(","),
        [number, word, ref rest @ ..]
            if (is_number(number.trim_end_matches(')')) && !is_number(word)
                || number.ends_with('.') && is_number(number))
                && rest.iter().all(|cell| is_number(cell)) =>
        {
            word.to_owned()
        }
        [word, ref rest @ ..] if rest.iter().all(|cell| is_number(cell)) => word.to_owned(),
        _ => return None,
    };
    let word = if word.split('-').all(|peg| is_peg(&peg)) { word.replace('-', ",") } else { word };
    let is_usable =
        |c: char| !c.is_ascii() && !c.is_control() || c.is_ascii_alphanumeric() || c == ',';
    Some(fold(&word)).filter(|word| word.chars().all(is_usable))
}

fn pegs(word: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    if word.contains(',') { Box::new(word.split(',')) } else { Box::new(word.graphemes(true)) }
}

/// The most common length of a word. Of lengths that are equally common, the first one met.
fn usual_length<'a>(words: impl Iterator<Item = &'a str>) -> usize {
    let mut counts: Vec<(usize, usize)> = Vec::new();
    for length in words.map(|word| pegs(word).count()) {
        match counts.iter_mut().find(|count| count.0 == length) {
            Some(count) => count.1 += 1,
            None => counts.push((length, 1)),
        }
    }
    counts.iter().rev().max_by_key(|count| count.1).map_or(0, |count| count.0)
}

/// How many of the first rows are a title, a header or the number of words.
fn head(rows: &[(usize, String)]) -> usize {
    const MOST: usize = 10;
    let sample: Vec<_> = rows.iter().take(100).map(|row| word(&row.1)).collect();
    let is_named = |word: &str| HEADERS.split(' ').any(|name| name == word);
    let length =
        usual_length(sample.iter().flatten().map(String::as_str).filter(|word| !is_named(word)));
    let is_capital = |text: &str| text.contains(char::is_uppercase);
    let is_head = |&at: &usize| {
        let ((line, text), below) = (&rows[at], &rows[at + 1..rows.len().min(100)]);
        // A line of several words, all of the usual length, is more likely a list than a title.
        let is_listed = || {
            cells(text).all(|cell| pegs(cell).count() == length)
                && !cells(text).any(|cell| is_named(&fold(cell)))
        };
        let Some(word) = &sample[at] else {
            return cells(text).count() > 1 && !is_listed()
                || !text.contains(char::is_alphanumeric);
        };
        let is_named = is_named(word);
        let stands_out = is_capital(text) && !below.iter().any(|row| is_capital(&row.1));
        if pegs(word).count() != length {
            let is_count = word.parse() == Ok(rows.len() - at - 1);
            return is_named
                || is_count
                || stands_out
                || text.trim_end().ends_with(':')
                || below[0].0 > line + 1
                    && below.get(1).is_some_and(|row| row.0 == below[0].0 + 1);
        }
        // A header such as `words` may have the usual length, and so be a word of the list. It is
        // a header only if it alone has a capital, ends in a colon, or breaks the sorted order.
        let rest = &sample[at + 1..];
        is_named
            && (stands_out
                || text.trim_end().ends_with(':')
                || rest.len() > 4 && rest.is_sorted() && sample[at] > rest[0])
    };
    (0..MOST.min(rows.len().saturating_sub(1))).take_while(is_head).count()
}
