//! From the symbols of a guess to its colors, where a list may lack some or the user says that two are one.

use std::str::FromStr;

use mastermind_core::{Board, Code, CodeError, Notation, notation::Case, quote};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

use crate::{TurnFault, dialect::Dialect};

const HOLE: &str = "; write a hole as `_`, and a whole number without `.0`";
const ZERO: &str = "; if it began with 0, a spreadsheet may have dropped that";

/// Letters that count as others, read from `ך=כ,ם=מ`. Each on the left is read as the one on its right.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SameLetters(Vec<(String, String)>);

/// An entry of [`SameLetters`] that cannot be used.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{} is not LETTER=LETTER: name each letter on the left once, and none on both sides, as in ё=е", quote(.0))]
pub struct SameLettersError(String);

impl FromStr for SameLetters {
    type Err = SameLettersError;

    fn from_str(text: &str) -> Result<Self, SameLettersError> {
        let mut pairs: Vec<(String, String)> = Vec::new();
        for entry in Case::of(text).fold(text).split(',').filter(|entry| !entry.trim().is_empty()) {
            let (from, to) =
                entry.split_once('=').map_or(("", ""), |it| (it.0.trim(), it.1.trim()));
            let is_named = pairs.iter().any(|it| it.0 == from || it.0 == to || it.1 == from);
            if is_named || [from, to].iter().any(|letter| letter.graphemes(true).count() != 1) {
                return Err(SameLettersError(entry.to_owned()));
            }
            pairs.push((from.into(), to.into()));
        }
        Ok(Self(pairs))
    }
}

impl SameLetters {
    pub(crate) fn get<'a>(&'a self, letter: &'a str) -> &'a str {
        self.0.iter().find(|pair| pair.0 == letter).map_or(letter, |pair| &pair.1)
    }

    /// The notation in which each letter may be typed for the one that it counts as.
    pub fn apply(&self, notation: Notation) -> Notation {
        self.0.iter().fold(notation, |notation, (from, to)| match notation.color(to) {
            Some(color) => notation.with_spelling(from, color),
            None => notation,
        })
    }
}

fn unaccented(letter: &str) -> String {
    Case::Usual.fold(letter).nfd().filter(|&c| !is_combining_mark(c)).collect()
}

/// The code that these pegs are. Where a guess may add letters, one that differs from a single
/// listed letter by its accent is that letter, and any other is new. Either may be a typo, so it gets a note.
pub(crate) fn code(
    pegs: &[&str],
    dialect: &Dialect,
    notation: &mut Notation,
    notes: &mut Vec<String>,
) -> Result<Code, TurnFault> {
    let (expected, found) = (dialect.pegs, pegs.len());
    Board::of_list(expected, notation.board().colors(), notation.board().repeats())?;
    let is_capital = |peg: &&str| peg.starts_with(|c| ('Α'..='Ω').contains(&c));
    let adds = dialect.adds_symbols && found == expected;
    for &peg in pegs.iter().filter(|peg| adds && dialect.is_symbol(peg)) {
        let is_alike = |it: &(u8, &String)| unaccented(it.1) == unaccented(peg);
        let alike = Vec::from_iter((0..).zip(notation.symbols()).filter(is_alike));
        let (note, wider) = match (notation.color(peg), &alike[..]) {
            (_, [_, _, ..]) if pegs.iter().all(is_capital) => return Err(TurnFault::Capitals),
            (Some(_), _) => continue,
            (_, &[(color, own)]) => {
                (format!("is read as {}", quote(own)), notation.with_spelling(peg, color))
            }
            _ => ("is allowed all the same".into(), notation.with_symbol(peg)?),
        };
        notes.push(format!("no listed word has the letter {}, which {note}", quote(peg)));
        *notation = wider;
    }
    let length = CodeError::Length { expected, found };
    match pegs.iter().map(|peg| notation.parse_color(peg)).collect::<Result<Vec<_>, _>>() {
        Err(error) if pegs.contains(&".") => Err(TurnFault::Guess(error, HOLE)),
        Ok(_) if found < expected && notation.uses('0') => Err(TurnFault::Guess(length, ZERO)),
        Err(_) if found != expected && dialect.adds_symbols => Err(length.into()),
        colors => Ok(notation.board().any_guess(&colors?)?),
    }
}
