//! Cuts a line into tokens, each with its meaning.

use std::ops::Range;

use mastermind_core::{Scoring, notation::Case};
use unicode_normalization::char::is_combining_mark;

use crate::{
    TurnFault, Words,
    words::{Meaning, Meaning::*, known},
};

/// A run of digits, a run of letters, or one other character, in small letters.
pub(crate) struct Atom {
    pub(crate) text: String,
    span: Range<usize>,
}

pub(crate) fn atoms(line: &str) -> Vec<Atom> {
    let is_letter = |c: char| c.is_alphabetic() || is_combining_mark(c) && c != '\u{fe0f}';
    let class = |c: char| (c.is_ascii_digit(), is_letter(c));
    let (mut atoms, mut start) = (Vec::new(), 0);
    while let Some(first) = line[start..].chars().next() {
        let end = match class(first) {
            (false, false) => start + first.len_utf8(),
            run => line[start..].find(|c| class(c) != run).map_or(line.len(), |end| start + end),
        };
        if !first.is_whitespace() && first != '\u{fe0f}' {
            atoms.push(Atom { text: Case::Usual.fold(&line[start..end]), span: start..end });
        }
        start = end;
    }
    atoms
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub(crate) text: String,
    /// Where it stands in its line. The marks of a word such as `bww` all have the word's place.
    pub(crate) span: Range<usize>,
    pub(crate) meaning: Meaning,
    pub(crate) is_mark: bool,
    pub(crate) is_taught: bool,
}

impl Token {
    /// Whether it is one of these space-separated entries, and the user has not given it a new meaning.
    pub(crate) fn is(&self, entries: &str) -> bool {
        !self.is_taught && entries.split(' ').any(|entry| entry == self.text)
    }

    pub(crate) fn number(&self) -> Option<usize> {
        if let Number(number) = self.meaning { Some(number) } else { None }
    }

    pub(crate) fn is_numeral(&self) -> bool {
        self.number().is_some() && self.text.starts_with(|c: char| c.is_ascii_digit())
    }

    /// Whether it can say something about an answer.
    pub(crate) fn matters(&self) -> bool {
        !matches!(self.meaning, Label | Tally | Figure | Filler | Digit | Punctuation)
    }

    /// Whether it says what a number of an answer counts.
    pub(crate) fn is_sense(&self) -> bool {
        matches!(self.meaning, Black | White | Total | Right | Wrong | Not | Placed | Misplaced)
    }

    pub(crate) fn is_unknown(&self) -> bool {
        matches!(self.meaning, Unknown | Secret)
    }
}

/// Questions about a run of tokens.
pub(crate) trait Tokens {
    fn has(&self, entries: &str) -> bool;
    fn means(&self, meanings: &[Meaning]) -> bool;
    /// The tokens that [matter](Token::matters), without labels, fillers and punctuation.
    fn terse(&self) -> Vec<Token>;
    fn numbers(&self) -> Vec<usize>;
    fn unknown(&self) -> impl Iterator<Item = &str>;
    /// The tokens that lie within this part of their line.
    fn within(&self, span: Range<usize>) -> &[Token];
    /// The fault that asks for the meaning of the unknown words, if there are any.
    fn question(&self) -> Option<TurnFault>;

    fn is_sentence(&self) -> bool {
        self.means(&[Right, Wrong, Placed, Misplaced])
    }
}

impl Tokens for [Token] {
    fn has(&self, entries: &str) -> bool {
        self.iter().any(|token| token.is(entries))
    }

    fn means(&self, meanings: &[Meaning]) -> bool {
        self.iter().any(|token| meanings.contains(&token.meaning))
    }

    fn terse(&self) -> Vec<Token> {
        self.iter().filter(|token| token.matters()).cloned().collect()
    }

    fn numbers(&self) -> Vec<usize> {
        self.iter().filter_map(Token::number).collect()
    }

    fn unknown(&self) -> impl Iterator<Item = &str> {
        self.iter().filter(|token| token.is_unknown()).map(|token| token.text.as_str())
    }

    fn within(&self, span: Range<usize>) -> &[Token] {
        let rest = &self[self.partition_point(|token| token.span.start < span.start)..];
        &rest[..rest.partition_point(|token| token.span.end <= span.end)]
    }

    fn question(&self) -> Option<TurnFault> {
        let words = Vec::from_iter(self.unknown().map(|word| word.replace('_', " ")));
        let is_word = |it: &Token| it.meaning != Punctuation && !it.is("- – — ? ! >");
        let text = &self[self.iter().position(is_word)?..=self.iter().rposition(is_word)?];
        // The marks of one word share its place, and so do the meanings of a taught phrase.
        let word = |parts: &[Token]| match parts[0].is_mark {
            true => String::from_iter(parts.iter().map(|it| &*it.text)),
            false => parts[0].text.replace('_', " "),
        };
        let parts = text.chunk_by(|one, next| one.span == next.span).filter(|it| !it.has(", . ; :"));
        let phrase = Vec::from_iter(parts.map(word)).join(" ").replace(" ' ", "'");
        (!words.is_empty()).then_some(TurnFault::Words { words, phrase })
    }
}

pub(crate) fn tokens(line: &str, words: &Words, scoring: Scoring) -> Vec<Token> {
    let (atoms, mut tokens) = (atoms(line), Vec::new());
    let mut rest = &atoms[..];
    while let [atom, ..] = rest {
        let text = |length| Vec::from_iter(rest[..length].iter().map(|it| &*it.text)).join("_");
        let token = |length: usize, text, (meaning, is_mark), is_taught| {
            let span = atom.span.start..rest[length - 1].span.end;
            Token { text, span, meaning, is_mark, is_taught }
        };
        let mut lengths = (1..=rest.len().min(3)).rev();
        let mut length = 1;
        if let Some((taken, meanings)) = words.phrase(rest) {
            let is_mark = matches!(meanings, [Black | White | Total | Nothing]);
            tokens
                .extend(meanings.iter().map(|&it| token(taken, text(taken), (it, is_mark), true)));
            length = taken;
        } else if let Some((taken, entry)) =
            lengths.find_map(|length| Some((length, known(&text(length), scoring)?)))
        {
            tokens.push(token(taken, text(taken), entry, false));
            length = taken;
        } else if let Some(marks) = marks(&atom.text, words, scoring) {
            let mark = |(text, meaning): (&str, _)| {
                token(1, text.to_owned(), (meaning, true), words.word(text).is_some())
            };
            tokens.extend(marks.into_iter().map(mark));
        } else {
            let number = atom.text.parse::<u16>().map_or(usize::from(u16::MAX), usize::from);
            let is_number = atom.text.starts_with(|c: char| c.is_ascii_digit());
            let meaning = if is_number { Number(number) } else { Unknown };
            tokens.push(token(1, text(1), (meaning, false), false));
        }
        rest = &rest[length..];
    }
    mark_figures(line, &mut tokens);
    tokens
}

/// The marks of which a word such as `bww` is made, if it is nothing else.
fn marks<'a>(mut word: &'a str, words: &Words, rule: Scoring) -> Option<Vec<(&'a str, Meaning)>> {
    let meaning = |text| match words.word(text) {
        Some(meaning) => Some(meaning).filter(|it| matches!(it, Black | White | Nothing)),
        None => known(text, rule).filter(|entry| entry.1).map(|entry| entry.0),
    };
    let mut marks = Vec::new();
    while !word.is_empty() {
        let mut starts = (1..=word.len().min(32)).rev().filter_map(|end| word.get(..end));
        let mark = starts.find_map(|start| Some((start, meaning(start)?)))?;
        word = &word[mark.0.len()..];
        marks.push(mark);
    }
    Some(marks)
}

/// Finds the numbers that are neither codes nor counts.
fn mark_figures(line: &str, tokens: &mut [Token]) {
    let mut figures = Vec::new();
    for at in 0..tokens.len() {
        let is = |at: usize, entries| tokens.get(at).is_some_and(|token| token.is(entries));
        let is_number = |at: usize| tokens.get(at).and_then(Token::number).is_some();
        let is_small =
            |at: usize| is_number(at) && tokens[at].is_numeral() && tokens[at].text.len() < 3;
        let (before, meaning) = (at.wrapping_sub(1), tokens[at].meaning);
        // `Clue #2:` and `Guess 2 of 10`.
        let first = at + 1 + usize::from(is(at + 1, "# ( ["));
        let end = first + if is(first + 1, "of /") && is_number(first + 2) { 3 } else { 1 };
        let is_over = is(end, ": . | ( code is was")
            || is(end, ") ]") && !is(end + 1, "( [")
            || end == tokens.len()
            || is(end, "-") && end + 1 == tokens.len();
        if is_small(first) && (matches!(meaning, Label | Nothing) && is_over || is(at, "#")) {
            figures.push(at..if is(at, "#") { first + 1 } else { end });
        } else if is(at, ".") && is_small(at + 1) && is(at + 2, ". )") && !is_number(before) {
            figures.push(at + 1..at + 2);
        } else if is_small(at)
            && !is(at, "0 1")
            && is(at + 1 + usize::from(is(at + 1, "-")), "digit")
            && !tokens[at..].is_sentence()
        {
            figures.push(at..at + 1 + usize::from(is(at + 1, "-")));
        } else if meaning == Tally && !is(at + 1, "left remaining") {
            let after = at + 1 + usize::from(is(at + 1, ": ="));
            let number = match is(at, "left remaining") && is_number(after) {
                true => after,
                false => tokens[..at].iter().rposition(|it| it.meaning != Tally).unwrap_or(at),
            };
            figures.extend(is_number(number).then_some(number..number + 1));
        } else if is(at, "a") && !is_number(before) && !is(at + 1, ": =") && !is_number(at + 1) {
            // The article, and not the `A` of `1A2B`.
            tokens[at].meaning = Filler;
        }
    }
    let mut start = 0;
    for word in line.split_inclusive(char::is_whitespace) {
        if is_date(word.trim_matches(|c: char| !c.is_alphanumeric())) {
            let index = |place| tokens.partition_point(|token| token.span.start < place);
            figures.push(index(start)..index(start + word.len()));
        }
        start += word.len();
    }
    figures.into_iter().flatten().for_each(|at| tokens[at].meaning = Figure);
}

/// Whether a word is a date or a time: `2024-05-31`, `31.05.2024` or `18:30`.
pub(crate) fn is_date(word: &str) -> bool {
    let lengths: Vec<usize> = word.split(['-', '/', '.', ':']).map(str::len).collect();
    let is_time = word.contains(':') && matches!(lengths[..], [1 | 2, 2] | [1 | 2, 2, 2]);
    word.chars().all(|c| c.is_ascii_digit() || "-/.:".contains(c))
        && (is_time || matches!(lengths[..], [4, 2, 2] | [1 | 2, 1 | 2, 4]))
}
