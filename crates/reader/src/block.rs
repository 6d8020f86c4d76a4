//! A guess with the lines that follow it.

use std::collections::HashSet;

use mastermind_core::Code;

use crate::{
    TurnError, TurnFault,
    answer::{self, Form, Reply, Style},
    dialect::Dialect,
    guess::Guess,
    source::Source,
    template::{Statement, labelled_pair},
    token::{Token, Tokens},
    words::Meaning::*,
};

/// What a block is: a turn with this answer, no turn, or unreadable.
pub(crate) type Outcome = Result<Option<Reply>, TurnError>;

pub(crate) struct Block<'a> {
    pub(crate) source: &'a Source<'a>,
    pub(crate) guess: Guess<'a>,
    pub(crate) code: Result<Code, TurnFault>,
    /// The parts of its answer.
    pub(crate) parts: Vec<(&'a Source<'a>, Statement)>,
    /// All else beside and below it.
    pub(crate) prose: Vec<(&'a Source<'a>, &'a [Token])>,
}

impl<'a> Block<'a> {
    pub(crate) fn new(
        source: &'a Source<'a>,
        mut guess: Guess<'a>,
        code: Result<Code, TurnFault>,
    ) -> Self {
        let parts = Vec::from_iter(guess.answer.take().map(|part| (source, part)));
        let prose = Vec::from_iter(parts.is_empty().then_some((source, guess.rest)));
        Self { source, guess, code, parts, prose }
    }

    /// Adds a line, with the answer that it holds by itself, if any.
    pub(crate) fn add(&mut self, source: &'a Source<'a>, part: Option<Statement>) {
        let tokens = &source.tokens[..];
        let made = |tokens, form| Statement { tokens, form, worded: None };
        let goes_on = self.parts.last().is_some_and(|it| it.1.form == Form::Sentence);
        match part {
            // A question above two bare numbers may name them.
            Some(part) if part.form == Form::Numbers && self.parts.is_empty() => {
                let named =
                    self.prose.last().and_then(|it| labelled_pair(&[it.1, tokens].concat()));
                self.parts.push((source, named.map_or(part, |pair| made(pair, Form::Counts))));
            }
            Some(part) => self.parts.push((source, part)),
            None if goes_on
                && tokens.means(&[Placed, Misplaced])
                && tokens.unknown().is_empty() =>
            {
                self.parts.push((source, made(tokens.to_vec(), Form::Sentence)));
            }
            None => self.prose.push((source, tokens)),
        }
    }

    /// Whether its answer is on a line of its own.
    pub(crate) fn is_below(&self) -> bool {
        self.parts.first().is_some_and(|part| part.0.place != self.source.place)
    }

    pub(crate) fn is_secret(&self) -> bool {
        self.parts.is_empty() && self.guess.label.means(&[Secret])
    }

    pub(crate) fn unknown(&self) -> HashSet<&str> {
        let parts = self.parts.iter().map(|it| &it.0.tokens[..]).chain([self.guess.label]);
        parts.chain(self.prose.iter().map(|it| it.1)).flat_map(Tokens::unknown).collect()
    }

    /// Its label without the numbers, which is the same in every turn of a template.
    pub(crate) fn label(&self) -> String {
        let words = self.guess.label.iter().filter(|it| it.meaning != Figure && !it.is_numeral());
        words.map(|token| &*token.text).collect()
    }

    /// The answer that its parts give together, if it has any.
    pub(crate) fn reply(&self, dialect: &Dialect, style: &Style) -> Outcome {
        let read = |part: &Statement| answer::read(&part.tokens, dialect, style);
        // A line that is an answer only by its wording is prose beside one that is plainly an answer.
        let is_plain =
            |it: &Statement| it.worded.is_none() && read(it).is_ok_and(|it| it.is_complete);
        let has_plain = self.parts.iter().any(|it| is_plain(&it.1));
        let mut parts = Vec::from_iter(&self.parts);
        parts.retain(|it| !has_plain || it.1.worded.is_none());
        let Some(((source, first), others)) = parts.split_first() else { return Ok(None) };
        let joined = Vec::from_iter(parts.iter().flat_map(|it| it.1.tokens.iter().cloned()));
        let can_join = joined.means(&[Won]) || parts.iter().all(|it| it.1.form > Form::Numbers);
        if can_join && let Ok(reply) = answer::read(&joined, dialect, style) {
            return Ok(Some(reply));
        }
        // A program may print the answer back, in other words.
        let reply = read(first).map_err(|error| source.refuse(error.into()))?;
        let words = |line: &Source<'_>| line.text.replace(|c: char| !c.is_alphabetic(), "");
        let agrees = |it| read(it).is_ok_and(|it| dialect.answer(it) == dialect.answer(reply));
        let is_echo =
            |line, part| reply.is_complete && words(line) != words(source) && agrees(part);
        let Some((line, part)) = others.iter().find(|it| !is_echo(it.0, &it.1)) else {
            return Ok(Some(reply));
        };
        Err(line.refuse(part.worded.as_deref().and_then(question).unwrap_or(TurnFault::NoGuess)))
    }
}

/// The fault that asks for the meaning of the unknown words, if there are any.
pub(crate) fn question(tokens: &[Token]) -> Option<TurnFault> {
    let words = Vec::from_iter(
        tokens
            .only(|it| it.is_unknown() && !it.is_taught)
            .iter()
            .map(|it| it.text.replace('_', " ")),
    );
    let text = tokens.trimmed(|it| it.meaning != Punctuation && !it.is("- – — ? ! >"));
    // The marks of one word share its place, and so do the meanings of a taught phrase.
    let word = |parts: &[Token]| match parts[0].is_mark {
        true => String::from_iter(parts.iter().map(|it| &*it.text)),
        false => parts[0].text.replace('_', " "),
    };
    let parts = text.chunk_by(|one, next| one.span == next.span).filter(|it| !it.has(", . ; :"));
    let phrase = Vec::from_iter(parts.map(word)).join(" ").replace(" ' ", "'");
    (!words.is_empty()).then_some(TurnFault::Words { words, phrase })
}
