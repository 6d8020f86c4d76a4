//! Tells a game's own wording from its data.
//!
//! A program prints every turn from one template. What is the same in every turn is wording,
//! whatever it says. What varies is data, and must be identified by a label or by the rule.

use std::collections::HashMap;

use mastermind_core::Scoring;

use crate::{
    AnswerError,
    answer::{Form, read_alone},
    code::Candidates,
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
        let terse = Some(tokens).filter(|it| !it.any(Token::is_unknown))?.terse();
        let is_bullet = terse.len() == 1 && terse.has("-") && tokens.means(&[Label, Figure]);
        let form = match read_alone(tokens, dialect) {
            _ if terse.is_empty() || is_bullet => return None,
            Err(AnswerError::Vague) => Form::Sentence,
            Err(AnswerError::Twofold(_)) => Form::Marks,
            reply => reply.ok()?.form,
        };
        Some(Self { tokens: tokens.to_vec(), form, worded: None })
    }

    /// The answer that these tokens hold.
    pub(crate) fn find(tokens: &[Token], dialect: &Dialect) -> Option<Self> {
        let rest = without_remarks(tokens);
        let worded = || {
            // A full stop after the guess is no mark.
            let sentence = rest.split_first().filter(|it| it.0.is(".")).map(|it| it.1);
            let found = Self::exact(&rest, dialect).or_else(|| Self::after_label(&rest, dialect));
            let found = found.or_else(|| Self::after_label(sentence?, dialect))?;
            Some(Self { worded: Some(tokens.to_vec()), ..found })
        };
        let labelled = || Self::exact(&labelled_pair(&rest)?, dialect);
        Self::exact(tokens, dialect).or_else(labelled).or_else(worded)
    }

    /// Under a rule with one form of answer, that form identifies it among any words. Black and
    /// white must be set off by a colon, since an unknown word beside them may be a count.
    fn after_label(tokens: &[Token], dialect: &Dialect) -> Option<Self> {
        let is_pair = dialect.scoring.tells_pairs();
        let colon = tokens.iter().skip(1).position(|token| token.is(": ? = > -_> =_> →"));
        let (label, rest) = tokens.split_at(if is_pair { colon? + 2 } else { tokens.len() });
        let known = label.only(|token| !token.is_unknown() && !token.is("? >"));
        let found = Self::exact(&[&known, rest].concat(), dialect)?;
        let is_clear = match found.form {
            _ if dialect.scoring == Scoring::Positional => true,
            _ if !is_pair => found.tokens.any(Token::is_numeral),
            _ if found.tokens.means(&[Won]) || !label.numbers().is_empty() => false,
            // Two unknown words before two numbers may name them, in either order.
            Form::Numbers => label.unknown().len() < 2 && rest.numbers().len() > 1,
            _ => true,
        };
        is_clear.then_some(found)
    }
}

/// `1 bull, 2 cows`, `bulls 1 cows 2` or `bulls, cows? 1 2`, if the tokens hold just one of them.
/// Both counts are then identified by their labels, whatever words stand around them.
pub(crate) fn labelled_pair(tokens: &[Token]) -> Option<Vec<Token>> {
    let is_name = |token: &Token| matches!(token.meaning, Black | White) && !token.is("+");
    let mut terse = tokens.only(|token| token.matters() && !token.is("- – —"));
    // In answer to such a question, `12` is 1 and 2.
    if let [.., one, other, pair] = &terse[..]
        && is_name(one)
        && is_name(other)
        && pair.is_numeral()
        && pair.text.len() == 2
    {
        let digit = |byte: u8| Token { meaning: Number((byte - b'0').into()), ..pair.clone() };
        let digits = Vec::from_iter(pair.text.bytes().map(digit));
        terse.splice(terse.len() - 1.., digits);
    }
    let mut pairs = terse.windows(4).filter_map(|it| {
        let (names, counts) = (it.only(is_name), it.only(Token::is_numeral));
        let is_paired = is_name(&it[0]) != is_name(&it[3]) && it[..2].any(is_name);
        // A stop between a count and its name shows that they belong to different clauses.
        let is_split = |two: &[Token]| {
            tokens.any(|it| {
                it.is(". , ;") && (two[0].span.end..two[1].span.start).contains(&it.span.start)
            })
        };
        let is_whole = it[..2].iter().all(is_name) || !it.chunks(2).any(is_split);
        let is_pair = is_paired && is_whole && names.len() == 2 && counts.len() == 2;
        is_pair.then(|| counts.into_iter().zip(names).flat_map(<[_; 2]>::from).collect())
    });
    let names = terse.only(|token| is_name(token) && token.text.len() > 1).len();
    let is_all = names <= 2 && (terse.numbers().len() == 2 || !terse.unknown().is_empty());
    pairs.next().filter(|_| pairs.next().is_none() && is_all && !terse.means(&[Not]))
}

/// The tokens without what stands in parentheses with an unknown word, and no word of an answer.
pub(crate) fn without_remarks(tokens: &[Token]) -> Vec<Token> {
    let kept = |part: &[Token]| {
        let start = part.iter().rposition(|token| token.is("(")).filter(|_| part.has(")"));
        let is_remark =
            |it: &[Token]| it.means(&[Unknown]) && !it.any(|it| it.is_sense() || it.is_mark);
        part[..start.filter(|&at| is_remark(&part[at..])).unwrap_or(part.len())].to_vec()
    };
    tokens.split_inclusive(|token| token.is(")")).flat_map(kept).collect()
}

/// A line without its numbers and spaces.
pub(crate) fn template(line: &str) -> String {
    line.replace(|c: char| c.is_ascii_digit() || c.is_whitespace(), "")
}

/// Lines up the lines that differ only in their numbers. Where they have several codes, a slot is
/// not the guess if it never changes, as a year does not, or is not a code on every line.
pub(crate) fn drop_slots(lines: &mut [(&str, Candidates<'_>)], dialect: &Dialect) {
    let mut templates = HashMap::<_, Vec<&mut Candidates<'_>>>::new();
    for (text, codes) in lines.iter_mut().filter(|it| it.0.contains(char::is_alphabetic)) {
        templates.entry((template(text), codes.len())).or_default().push(codes);
    }
    for ((_, slots), mut lines) in templates.into_iter().filter(|_| !dialect.has_words()) {
        let varies = |slot: usize| lines.iter().any(|line| line[slot].pegs != lines[0][slot].pegs);
        let is_guess =
            |&slot: &usize| varies(slot) && lines.iter().all(|it| it[slot].is_code(dialect));
        if let [slot] = Vec::from_iter((0..slots).filter(is_guess))[..] {
            lines.iter_mut().for_each(|line| **line = vec![line[slot].clone()]);
        }
    }
}
