//! The symbols, the words and the rule with which a text is read.

use mastermind_core::{Answer, Code, Notation, Scoring, notation::PairOrder};

use crate::{
    Words,
    answer::Reply,
    token::{Token, tokens},
};

#[derive(Clone, Debug, Default)]
pub(crate) struct Dialect {
    pub(crate) notation: Notation,
    pub(crate) words: Words,
    pub(crate) scoring: Scoring,
    pub(crate) order: PairOrder,
    /// The pegs of a guess. No board need have so many, since each length in the text is tried.
    pub(crate) pegs: usize,
    /// Whether a guess may have letters that the notation lacks.
    pub(crate) adds_symbols: bool,
}

impl Dialect {
    pub(crate) fn tokens(&self, line: &str) -> Vec<Token> {
        tokens(line, &self.words, self.scoring)
    }

    pub(crate) fn answer(&self, reply: Reply) -> Option<Answer> {
        reply.written.answer(self.order)
    }

    /// What stands before and after the `=` of a turn. Where a guess has one too, it is the last.
    pub(crate) fn split_turn<'a>(&self, text: &'a str) -> Option<(&'a str, &'a str)> {
        if self.notation.uses('=') { text.rsplit_once('=') } else { text.split_once('=') }
    }

    /// Whether a character is in a symbol or is a mark that the user taught, and so is not punctuation.
    pub(crate) fn uses(&self, c: char) -> bool {
        self.notation.uses(c) || self.words.word(c.encode_utf8(&mut [0; 4])).is_some()
    }

    /// Whether the codes are words, so that ordinary words look like codes.
    pub(crate) fn has_words(&self) -> bool {
        let symbols = self.notation.symbols();
        let letters = symbols.iter().filter(|it| it.contains(char::is_alphabetic)).count();
        letters > 10 || letters > 0 && self.adds_symbols
    }

    pub(crate) fn is_blank(&self, peg: &str) -> bool {
        self.notation.color(peg) == Some(Code::BLANK)
    }

    pub(crate) fn is_symbol(&self, peg: &str) -> bool {
        let is_like = |symbol: &String| {
            symbol.starts_with(char::is_alphabetic) == peg.starts_with(char::is_alphabetic)
        };
        self.notation.color(peg).is_some()
            || self.adds_symbols
                && peg.starts_with(char::is_alphanumeric)
                && peg.chars().skip(1).all(|c| !c.is_alphanumeric())
                && self.notation.symbols().iter().any(is_like)
    }
}
