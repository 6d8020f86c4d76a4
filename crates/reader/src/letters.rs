//! Letters that a list of words lacks, or that the user says are one.

use std::str::FromStr;

use mastermind_core::{Notation, notation::Case, quote};
use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_segmentation::UnicodeSegmentation;

use crate::TurnFault;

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
            let is_letter =
                |it: &str| it.graphemes(true).count() == 1 && it.starts_with(char::is_alphanumeric);
            let pair = entry.split_once('=').map(|(from, to)| (from.trim(), to.trim()));
            let is_new = |&(from, to): &(&str, &str)| {
                pairs.iter().all(|pair| pair.0 != from && pair.0 != to && pair.1 != from)
            };
            let pair = pair.filter(|it| is_letter(it.0) && is_letter(it.1)).filter(is_new);
            let (from, to) = pair.ok_or_else(|| SameLettersError(entry.to_owned()))?;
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

/// Makes every letter of a guess a color. One that differs from a single listed letter by its accent
/// alone is that letter, and any other is added. Either gets a note, since it may be a typo.
pub(crate) fn admit(
    pegs: &[&str],
    notation: &mut Notation,
    notes: &mut Vec<String>,
) -> Result<(), TurnFault> {
    for &peg in pegs {
        let symbols = (0..).zip(notation.symbols());
        let alike: Vec<(u8, _)> =
            symbols.filter(|it| unaccented(it.1) == unaccented(peg)).collect();
        let is_capital = |peg: &&str| peg.starts_with(|c| ('Α'..='Ω').contains(&c));
        match (notation.color(peg), &alike[..]) {
            (_, [_, _, ..]) if pegs.iter().all(is_capital) => return Err(TurnFault::Capitals),
            (Some(_), _) => {}
            (None, &[(color, symbol)]) => {
                notes.push(format!(
                    "{} is read as {}, as the list writes it",
                    quote(peg),
                    quote(symbol)
                ));
                *notation = notation.with_spelling(peg, color);
            }
            (None, _) => {
                notes.push(format!("no listed word has the letter {}", quote(peg)));
                *notation = notation.with_symbol(peg)?;
            }
        }
    }
    Ok(())
}
