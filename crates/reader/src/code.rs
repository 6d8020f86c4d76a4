//! Finds the places in a line that have the shape of a code.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use crate::{
    dialect::Dialect,
    token::{Token, Tokens},
    words::Meaning::{self, *},
};

/// What may stand between the pegs of a code, apart from spaces. One code keeps to one of them.
const SEPARATORS: [&str; 11] = ["", "\t", ",", "-", "–", ";", "|", "][", ")(", "','", "\",\""];

/// Text that may be a code: a run such as `1122`, or a row such as `1 1 2 2` or `Red, Blue`.
#[derive(Clone, Debug)]
pub(crate) struct Candidate<'a> {
    pub(crate) span: Range<usize>,
    pub(crate) pegs: Vec<&'a str>,
}

pub(crate) type Candidates<'a> = Vec<Candidate<'a>>;

impl Candidate<'_> {
    /// Its first pegs, if it is a row that could go on with its answer, as `1 1 2 2 1 0` does.
    pub(crate) fn cut(&self, line: &str, pegs: usize) -> Option<Self> {
        let (last, _) = self.pegs.get(pegs - 1).zip(self.pegs.get(pegs))?;
        let end = last.as_ptr().addr() - line.as_ptr().addr() + last.len();
        // A dash after the last peg would be read as a white peg.
        let is_apart = !self.is_run() && !line[end..].starts_with('-');
        is_apart.then(|| Self { span: self.span.start..end, pegs: self.pegs[..pegs].to_vec() })
    }

    pub(crate) fn is_run(&self) -> bool {
        self.span.len() == self.pegs.iter().map(|peg| peg.len()).sum::<usize>()
    }

    pub(crate) fn is_code(&self, dialect: &Dialect) -> bool {
        self.pegs.len() == dialect.pegs
            && self.pegs.iter().all(|peg| dialect.is_symbol(peg))
            && self.pegs.iter().any(|peg| !dialect.is_blank(peg))
    }

    /// Whether most of its pegs are symbols or digits, as in a code that was mistyped.
    pub(crate) fn is_like_code(&self, dialect: &Dialect) -> bool {
        let is_digit = |peg: &str| peg.starts_with(char::is_numeric);
        let is_like =
            |peg: &&&str| !dialect.is_blank(peg) && dialect.is_symbol(peg) || is_digit(peg);
        2 * self.pegs.iter().filter(is_like).count() > self.pegs.len()
    }
}

/// The candidates of a line, from the left.
pub(crate) fn candidates<'a>(line: &'a str, dialect: &Dialect, tokens: &[Token]) -> Candidates<'a> {
    let (notation, pieces) = (&dialect.notation, pieces(line, tokens, dialect));
    let text = |at: usize| &line[pieces[at].clone()];
    let is_single = |at| text(at).graphemes(true).nth(1).is_none();
    let is_symbol = |at| notation.color(text(at)).is_some();
    let gap = |at: usize| match &line[pieces[at - 1].end..pieces[at].start] {
        // A dash between spaces may end a row such as `1-2-3`.
        spaced @ (" - " | " – ") => spaced.to_owned(),
        gap => gap.replace(' ', ""),
    };
    // Names such as `Red` do not share a row with digits, which would be a turn's number or a count.
    let is_unknown = |at: usize| tokens.within(pieces[at].clone()).means(&[Unknown]);
    let is_alike = |first: usize, at: usize| match (is_single(first), is_single(at)) {
        (true, true) => is_symbol(at) || text(at).is_ascii() == text(first).is_ascii(),
        _ if notation.has_own_symbols() => is_symbol(first) && is_symbol(at),
        (false, false) => is_symbol(first) && (is_symbol(at) || is_unknown(at)),
        _ => false,
    };
    let (mut found, mut first) = (Vec::new(), 0);
    while first < pieces.len() {
        let goes_on = |&at: &usize| {
            is_alike(first, at)
                && SEPARATORS.contains(&gap(at).trim_matches(' '))
                && gap(at) == gap(first + 1)
        };
        let row = first..first + 1 + (first + 1..pieces.len()).take_while(goes_on).count();
        let span = pieces[first].start..pieces[row.end - 1].end;
        let pegs = if row.len() == 1 {
            notation.split(text(first))
        } else {
            row.clone().map(text).collect()
        };
        found.push(Candidate { span, pegs });
        first = row.end;
    }
    found
}

/// The runs of characters that a code could be made of, on this board or another.
fn pieces(line: &str, tokens: &[Token], dialect: &Dialect) -> Vec<Range<usize>> {
    let (notation, has_words) = (&dialect.notation, dialect.has_words());
    let meaning = |at| -> Option<Meaning> {
        let token = tokens.get(tokens.partition_point(|token| token.span.end <= at));
        token.filter(|token| token.span.start <= at).map(|token| token.meaning)
    };
    // A dot within a code may be meant as a hole. It is not one in `1.1122`, which is a numbered line.
    let is_hole = |at: usize| {
        let (before, after) = (&line[..at], &line[at + 1..]);
        let digits = after.bytes().take_while(u8::is_ascii_digit).count();
        (digits > 0 && !before.ends_with(char::is_alphabetic) || after.starts_with('='))
            && !(digits > 3 && (1..=2).contains(&before.trim().len()))
    };
    // Letters of another script do not join a code's digits, since some scripts have no spaces.
    let class = |at, text: &str| match text.chars().next()? {
        _ if meaning(at) == Some(Figure) => None,
        c if c.is_ascii_alphanumeric() || notation.uses(c) => Some(true),
        _ if notation.color(text).is_some() => Some(true),
        '.' => is_hole(at).then_some(true),
        c if c.is_alphabetic() => Some(has_words),
        c => (!c.is_ascii() && meaning(at) == Some(Unknown)).then_some(false),
    };
    let (mut pieces, mut last) = (Vec::<Range<usize>>::new(), None);
    for (at, text) in line.grapheme_indices(true) {
        let class = class(at, text);
        match pieces.last_mut() {
            Some(piece) if class.is_some() && class == last => piece.end += text.len(),
            _ => pieces.extend(class.map(|_| at..at + text.len())),
        }
        last = class;
    }
    pieces
}
