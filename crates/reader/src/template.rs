//! Tells a game's own wording from its data.
//!
//! A program prints every turn from one template. What is the same in every turn is wording,
//! whatever it says. What varies is data, and must be identified by a label or by the rule.

use std::{
    collections::{HashMap, HashSet},
    ops::Range,
};

use mastermind_core::Scoring;

use crate::{
    AnswerError,
    answer::{self, Form, Style},
    code::Candidate,
    dialect::Dialect,
    token::{Token, Tokens},
    words::Meaning::*,
};

/// The tokens of an answer, or of a part of one, taken out of the text around them.
#[derive(Clone, Debug)]
pub(crate) struct Statement {
    pub(crate) tokens: Vec<Token>,
    pub(crate) form: Form,
    /// The whole text, if it is an answer only where its unknown words are wording.
    pub(crate) worded: Option<Vec<Token>>,
}

impl Statement {
    /// The answer that these tokens are, with no word left over. One that is ambiguous counts,
    /// since the game's other answers may yet settle it.
    pub(crate) fn exact(tokens: &[Token], dialect: &Dialect) -> Option<Self> {
        let Dialect { pegs, scoring, .. } = *dialect;
        let is_bullet =
            tokens.means(&[Label, Figure]) && matches!(&tokens.terse()[..], [dash] if dash.is("-"));
        if is_bullet || tokens.iter().any(Token::is_unknown) || !tokens.iter().any(Token::matters) {
            return None;
        }
        let form = match answer::read(tokens, pegs, scoring, &Style::of(&[tokens], pegs)) {
            Ok(reply) => reply.form,
            Err(AnswerError::Vague) => Form::Sentence,
            Err(AnswerError::Twofold(_)) => Form::Marks,
            Err(_) => return None,
        };
        Some(Self { tokens: tokens.to_vec(), form, worded: None })
    }

    /// The answer that these tokens hold.
    pub(crate) fn find(tokens: &[Token], dialect: &Dialect) -> Option<Self> {
        let rest = without_remarks(tokens);
        let worded = |it| Self { worded: Some(tokens.to_vec()), ..it };
        Self::exact(tokens, dialect)
            .or_else(|| Self::exact(&labelled_pair(&rest)?, dialect))
            .or_else(|| Self::exact(&rest, dialect).map(worded))
            .or_else(|| Self::after_label(&rest, dialect).map(worded))
            .or_else(|| {
                Self::after_label(rest.split_first().filter(|it| it.0.is("."))?.1, dialect)
                    .map(worded)
            })
    }

    /// Under a rule with one form of answer, that form identifies it among any words. Black and
    /// white must be set off by a colon, since an unknown word beside them may be a count.
    fn after_label(tokens: &[Token], dialect: &Dialect) -> Option<Self> {
        let tells_pairs = dialect.scoring.tells_pairs();
        let end = match tells_pairs {
            true => tokens.iter().position(|token| {
                token.is(": ? = > -_> =_> →") && token.span.start > tokens[0].span.start
            })?,
            false => tokens.len(),
        };
        let (label, rest) = tokens.split_at(end);
        let is_kept = |token: &&Token| !token.is_unknown() && !token.is("? >");
        let rest = rest.iter().skip(1);
        let found = Self::exact(
            &Vec::from_iter(label.iter().filter(is_kept).chain(rest).cloned()),
            dialect,
        )?;
        let is_clear = match (dialect.scoring, found.form) {
            (Scoring::Positional, _) => true,
            _ if found.tokens.means(&[Won]) => false,
            _ if !tells_pairs => found.tokens.iter().any(Token::is_numeral),
            // Two unknown words before two numbers may name them, in either order.
            (_, Form::Numbers) => label.unknown().count() < 2 && found.tokens.numbers().len() > 1,
            _ => true,
        };
        (is_clear && (!tells_pairs || label.numbers().is_empty())).then_some(found)
    }
}

/// `1 bull, 2 cows`, `bulls 1 cows 2` or `bulls, cows? 1 2`, if the tokens hold just one of them.
/// Both counts are then identified by their labels, whatever words stand around them.
fn labelled_pair(tokens: &[Token]) -> Option<Vec<Token>> {
    let is_name = |token: &Token| matches!(token.meaning, Black | White) && !token.is("+ - – —");
    let mut terse = tokens.terse();
    terse.retain(|token| !token.is("- – —"));
    // In answer to such a question, `12` is 1 and 2.
    if let [.., one, other, pair] = &terse[..]
        && let (true, &[high, low]) =
            (is_name(one) && is_name(other) && pair.is_numeral(), pair.text.as_bytes())
    {
        let digit = |byte: u8| Token { meaning: Number((byte - b'0').into()), ..pair.clone() };
        terse.splice(terse.len() - 1.., [digit(high), digit(low)]);
    }
    let mut pairs = terse.windows(4).filter_map(|window| {
        let (names, counts): (Vec<_>, Vec<_>) = window.iter().partition(|token| is_name(token));
        let is_pair = names.len() == 2
            && counts.iter().all(|count| count.is_numeral())
            && (is_name(&window[0]) != is_name(&window[3]))
            && (is_name(&window[0]) || is_name(&window[1]));
        is_pair.then(|| [counts[0], names[0], counts[1], names[1]].map(Token::clone).to_vec())
    });
    let names = terse.iter().filter(|token| is_name(token) && token.text.len() > 1).count();
    pairs.next().filter(|_| pairs.next().is_none() && names <= 2 && !terse.means(&[Not]))
}

/// The parts of a line in parentheses that have an unknown word, and nothing of an answer but numbers.
pub(crate) fn remarks(tokens: &[Token]) -> Vec<Range<usize>> {
    let remark = |part: &[Token]| {
        let remark = &part[part.iter().rposition(|token| token.is("("))?..];
        let (first, last) = (remark.first()?, remark.last().filter(|token| token.is(")"))?);
        let is_remark =
            remark.means(&[Unknown]) && !remark.iter().any(|it| it.is_sense() || it.is_mark);
        is_remark.then_some(first.span.start..last.span.end)
    };
    tokens.split_inclusive(|token| token.is(")")).filter_map(remark).collect()
}

pub(crate) fn without_remarks(tokens: &[Token]) -> Vec<Token> {
    let remarks = remarks(tokens);
    let is_kept = |token: &&Token| !remarks.iter().any(|span| span.contains(&token.span.start));
    tokens.iter().filter(is_kept).cloned().collect()
}

/// Lines up the lines that differ only in their numbers. Where they have several codes, a slot is
/// not the guess if it never changes, as a year does not, or is not a code on every line.
pub(crate) fn drop_slots(lines: &mut [(&str, Vec<Candidate<'_>>)], dialect: &Dialect) {
    let mut templates = HashMap::<_, Vec<&mut Vec<Candidate<'_>>>>::new();
    for (text, candidates) in lines {
        let words = text.split(|c: char| c.is_ascii_digit() || c.is_whitespace());
        let template = Vec::from_iter(words.filter(|word| !word.is_empty()));
        if text.contains(char::is_alphabetic) && !dialect.has_words() {
            templates.entry((template, candidates.len())).or_default().push(candidates);
        }
    }
    for ((_, slots), mut lines) in templates.into_iter().filter(|it| it.1.len() > 1) {
        let is_guess = |&slot: &usize| {
            lines.iter().all(|line| line[slot].is_code(dialect))
                && lines.iter().any(|line| line[slot].pegs != lines[0][slot].pegs)
        };
        let guesses = Vec::from_iter((0..slots).filter(is_guess));
        for line in lines.iter_mut().filter(|_| guesses.len() == 1) {
            **line = vec![line[guesses[0]].clone()];
        }
    }
}

/// The unknown words that every turn has.
pub(crate) fn wording<'a>(turns: impl Iterator<Item = HashSet<&'a str>>) -> HashSet<&'a str> {
    turns.reduce(|common, turn| &common & &turn).unwrap_or_default()
}
