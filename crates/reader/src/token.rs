//! Cuts a line into tokens, each with its meaning.

use std::ops::Range;

use mastermind_core::{Scoring, notation::Case};
use unicode_normalization::char::is_combining_mark;

use crate::{
    Words,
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
        matches!(self.meaning, Unknown | Secret | Invalid)
    }
}

/// Questions about a run of tokens.
pub(crate) trait Tokens: AsRef<[Token]> {
    fn any(&self, is_so: impl FnMut(&Token) -> bool) -> bool {
        self.as_ref().iter().any(is_so)
    }

    fn only(&self, is_kept: impl Fn(&Token) -> bool) -> Vec<Token> {
        self.as_ref().iter().filter(|token| is_kept(token)).cloned().collect()
    }

    /// The tokens from the first that is kept to the last.
    fn trimmed(&self, is_kept: impl Fn(&Token) -> bool) -> &[Token] {
        let all = self.as_ref();
        let ends = all.iter().position(&is_kept).zip(all.iter().rposition(&is_kept));
        ends.map_or(&[], |(first, last)| &all[first..=last])
    }

    fn has(&self, entries: &str) -> bool {
        self.any(|token| token.is(entries))
    }

    fn has_letters(&self) -> bool {
        self.any(|token| token.text.contains(char::is_alphabetic))
    }

    fn means(&self, meanings: &[Meaning]) -> bool {
        self.any(|token| meanings.contains(&token.meaning))
    }

    fn is_sentence(&self) -> bool {
        self.means(&[Right, Wrong, Placed, Misplaced])
    }

    /// The tokens that [matter](Token::matters), without labels, fillers and punctuation.
    fn terse(&self) -> Vec<Token> {
        self.only(Token::matters)
    }

    fn numbers(&self) -> Vec<usize> {
        self.as_ref().iter().filter_map(Token::number).collect()
    }

    fn unknown(&self) -> Vec<&str> {
        self.as_ref().iter().filter(|token| token.is_unknown()).map(|it| &*it.text).collect()
    }

    /// The tokens that lie within this part of their line.
    fn within(&self, span: Range<usize>) -> &[Token] {
        let all = self.as_ref();
        let rest = &all[all.partition_point(|token| token.span.start < span.start)..];
        &rest[..rest.partition_point(|token| token.span.end <= span.end)]
    }
}

impl Tokens for [Token] {}

pub(crate) fn tokens(line: &str, words: &Words, scoring: Scoring) -> Vec<Token> {
    let (atoms, mut tokens) = (atoms(line), Vec::<Token>::new());
    let mut rest = &atoms[..];
    while let [atom, ..] = rest {
        let text = |length| Vec::from_iter(rest[..length].iter().map(|it| &*it.text)).join("_");
        let token = |length: usize, text, (meaning, is_mark), is_taught| {
            let span = atom.span.start..rest[length - 1].span.end;
            Token { text, span, meaning, is_mark, is_taught }
        };
        let entry = |length| Some((length, known(&text(length), scoring)?));
        if let Some((length, meanings)) = words.phrase(rest) {
            let is_mark = matches!(meanings, [Black | White | Total | Nothing]);
            tokens.extend(
                meanings.iter().map(|&it| token(length, text(length), (it, is_mark), true)),
            );
        } else if let Some((length, entry)) = (1..=rest.len().min(3)).rev().find_map(entry) {
            tokens.push(token(length, text(length), entry, false));
        } else if let Some(marks) = marks(&atom.text, words, scoring) {
            let mark = |(it, meaning): (&str, _)| {
                token(1, it.into(), (meaning, true), words.word(it).is_some())
            };
            tokens.extend(marks.into_iter().map(mark));
        } else {
            let number = Number(atom.text.parse::<u16>().unwrap_or(u16::MAX).into());
            let is_number = atom.text.starts_with(|c: char| c.is_ascii_digit());
            tokens.push(token(
                1,
                text(1),
                (if is_number { number } else { Unknown }, false),
                false,
            ));
        }
        let end = tokens.last().map_or(line.len(), |token| token.span.end);
        rest = &rest[rest.partition_point(|atom| atom.span.start < end)..];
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
    let mut figures = Vec::from_iter((0..tokens.len()).filter_map(|at| figure(tokens, at)));
    let mut start = 0;
    for word in line.split_inclusive(char::is_whitespace) {
        let index = |place| tokens.partition_point(|token| token.span.start < place);
        let is_date = is_date(word.trim_matches(|c: char| !c.is_alphanumeric()));
        figures.extend(is_date.then(|| index(start)..index(start + word.len())));
        start += word.len();
    }
    for at in figures.into_iter().flatten() {
        // The article may still be a peg of a code.
        tokens[at].meaning = if tokens[at].is("a") { Filler } else { Figure };
    }
}

/// The tokens that the one `at` this index shows to be a figure.
fn figure(tokens: &[Token], at: usize) -> Option<Range<usize>> {
    let is = |at: usize, entries| tokens.get(at).is_some_and(|token| token.is(entries));
    let is_number = |at: usize| tokens.get(at).and_then(Token::number).is_some();
    let is_small =
        |at: usize| is_number(at) && tokens[at].is_numeral() && tokens[at].text.len() < 3;
    let (after, before) = (|entries| at + 1 + usize::from(is(at + 1, entries)), at.wrapping_sub(1));
    let number = after("# ( [");
    let end = number + if is(number + 1, "of /") && is_number(number + 2) { 3 } else { 1 };
    let is_closed = is(end, ": . | ( code is was") || is(end, ") ]") && !is(end + 1, "( [");
    let is_last = end + usize::from(is(end, "-")) == tokens.len();
    match tokens[at].meaning {
        // `Clue 2:`, `Guess 2 of 10`, `#2`, and the `2.` that follows a sentence.
        Label | Nothing if is_small(number) && (is_closed || is_last) => Some(at..end),
        _ if is(at, "#") && is_small(at + 1) => Some(at..at + 2),
        _ if is(at, ".") && is_small(at + 1) && is(at + 2, ". )") && !is_number(before) => {
            Some(at + 1..at + 2)
        }
        // `4-digit`, `attempts left: 3` and `3 attempts left`.
        Number(2..) if is(after("-"), "digit") && !tokens[at..].is_sentence() => {
            Some(at..after("-"))
        }
        Tally if is(at, "left remaining") && is_number(after(": =")) => Some(at..after(": =") + 1),
        // Fallout draws a square for each attempt that is left.
        Tally if is(at, "left remaining") && is(after(":"), "■") => Some(0..tokens.len()),
        Tally if !is(at + 1, "left remaining") => {
            let count = tokens[..at]
                .iter()
                .rposition(|it| it.meaning != Tally && !it.is("attempt (_s_)"))?;
            is_number(count).then_some(count..at)
        }
        // The article is not the `A` of `1A2B`.
        Black if is(at, "a") && !is_number(before) && !is_number(after(": =")) => Some(at..at + 1),
        _ => None,
    }
}

/// Whether a word is a date or a time: `2024-05-31`, `31.05.2024` or `18:30`.
pub(crate) fn is_date(word: &str) -> bool {
    let lengths: Vec<usize> = word.split(['-', '/', '.', ':']).map(str::len).collect();
    let is_time = word.contains(':') && matches!(lengths[..], [1 | 2, 2] | [1 | 2, 2, 2]);
    word.chars().all(|c| c.is_ascii_digit() || "-/.:".contains(c))
        && (is_time || matches!(lengths[..], [4, 2, 2] | [1 | 2, 1 | 2, 4]))
}
