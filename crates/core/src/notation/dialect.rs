//! The symbols, the words and the scoring with which a text is read.

use super::{
    AnswerError, Notation, Words, WrittenAnswer,
    stated_counts::{self, Style, Wording},
    symbols::is_separator,
    words::{Token, Tokens},
};
use crate::Scoring;

#[derive(Clone, Debug)]
pub(super) struct Dialect {
    pub(super) notation: Notation,
    pub(super) words: Words,
    pub(super) scoring: Scoring,
}

impl Dialect {
    /// Reads these tokens as an answer, without help from the game's other answers.
    pub(super) fn answer(
        &self,
        tokens: &[Token],
        pegs: usize,
    ) -> Result<(WrittenAnswer, Wording), AnswerError> {
        stated_counts::read(tokens, pegs, self.scoring, &Style::of(&[tokens], pegs))
    }

    /// How these tokens word an answer. An ambiguous answer is no error here, since the game's other
    /// answers may yet settle its meaning.
    pub(super) fn wording(&self, tokens: &[Token], pegs: usize) -> Result<Wording, AnswerError> {
        match self.answer(tokens, pegs) {
            Err(_) if tokens.terse().is_empty() && !tokens.has(".") => Ok(Wording::Absent),
            Err(AnswerError::Vague) => Ok(Wording::Sentence),
            Err(AnswerError::Twofold(_)) => Ok(Wording::Marks),
            answer => Ok(answer?.1),
        }
    }

    /// Whether a character is in a symbol or is a mark that the user taught, and so is not punctuation.
    pub(super) fn uses(&self, c: char) -> bool {
        self.notation.uses(c) || self.words.find(&c.to_string()).is_some_and(|it| it.is_taught)
    }

    /// Whether a character could be in a code, on this board or another.
    pub(super) fn is_in_code(&self, c: char) -> bool {
        let is_picture = || !is_separator(c) && self.words.find(&c.to_string()).is_none();
        c.is_alphanumeric()
            || c == '_'
            || self.notation.uses(c)
            || !c.is_ascii() && !"•\u{fe0f}".contains(c) && is_picture()
    }
}
