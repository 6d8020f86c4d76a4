//! Chooses the guesses among the codes of a line, each with the text that belongs to it.

use std::{collections::HashMap, ops::Range};

use mastermind_core::Scoring;

use crate::{
    answer::Form,
    code::{Candidate, Candidates},
    dialect::Dialect,
    source::Source,
    template::{Statement, without_remarks},
    token::{Token, Tokens},
    words::Meaning::*,
};

pub(crate) struct Guess<'a> {
    /// If it is not a code, it was mistyped.
    pub(crate) code: Candidate<'a>,
    /// What stands before it on its line, unless that is its answer.
    pub(crate) label: &'a [Token],
    /// What stands beside it where its answer would.
    pub(crate) rest: &'a [Token],
    pub(crate) answer: Option<Statement>,
    /// Whether a dash between spaces follows it. That stays in `rest` if it may be a white peg.
    pub(crate) has_dash: bool,
}

impl Guess<'_> {
    /// Whether all of the rest is its answer.
    fn is_exact(&self) -> bool {
        self.answer.as_ref().is_some_and(|it| {
            it.worded.is_none() && it.tokens.terse().len() == self.rest.terse().len()
        })
    }
}

/// One line, with the places in it that may be codes.
pub(crate) struct Scan<'a, 'b> {
    pub(crate) source: &'a Source<'a>,
    pub(crate) dialect: &'b Dialect,
    pub(crate) codes: Candidates<'a>,
    /// How often each template of a line, and each word, is in the text. What recurs is wording.
    pub(crate) repeats: &'b HashMap<String, usize>,
}

impl<'a> Scan<'a, '_> {
    /// `is_answer` says that the whole line reads as an answer.
    pub(crate) fn guesses(&self, is_answer: bool) -> Vec<Guess<'a>> {
        let dialect = self.dialect;
        if let Some(guess) = self.before_sign().filter(|it| it.is_exact() || it.rest.len() == 1) {
            return vec![guess];
        }
        let all =
            self.codes.iter().take(64).map(|row| self.cut(row).unwrap_or_else(|| self.whole(row)));
        let (codes, others): (Vec<_>, Vec<_>) = all.partition(|it| it.code.is_code(dialect));
        // A word that is made of marks, as `gyybb` is, is an answer.
        let is_word = |it: &&Guess<'a>| {
            self.source.tokens.within(it.code.span.clone()).len() < it.code.pegs.len()
                || !dialect.has_words()
        };
        let several = self.each(&Vec::from_iter(codes.iter().filter(is_word)));
        let found = match &codes[..] {
            _ if several.len() > 1 && dialect.pegs > 2 && several.iter().all(Guess::is_exact) => {
                several
            }
            _ if dialect.has_words() || dialect.pegs < 3 => self.among_words(codes),
            // What looks like a second code may be the counts of the first.
            [first, second, ..]
                if first.is_exact()
                    || first.code.is_run()
                        && !second.code.is_run()
                        && first.rest.iter().all(Token::is_numeral) =>
            {
                codes.into_iter().take(1).collect()
            }
            _ => several,
        };
        let start =
            found.first().map_or(if is_answer { 0 } else { usize::MAX }, |it| it.code.span.start);
        match others
            .into_iter()
            .take(4)
            .find(|it| it.code.span.start < start && self.is_mistyped(it))
        {
            Some(guess) if found.is_empty() || guess.is_exact() => vec![guess],
            _ => found,
        }
    }

    /// All that stands before `=`, if that is meant as a code.
    fn before_sign(&self) -> Option<Guess<'a>> {
        let (text, _) =
            self.dialect.split_turn(&self.source.text).filter(|it| !it.1.starts_with('>'))?;
        let pegs = Some(self.dialect.notation.split(text)).filter(|pegs| !pegs.is_empty())?;
        let is_code = pegs.iter().all(|peg| self.dialect.is_symbol(peg));
        let is_bare = !self.source.is_line() && !text.contains([' ', ':']);
        (is_code || is_bare).then(|| self.whole(&Candidate { span: 0..text.len(), pegs }))
    }

    /// The start of a row that goes on with its answer, or with a count and an unknown word.
    fn cut(&self, row: &Candidate<'a>) -> Option<Guess<'a>> {
        // Two numbers alone are an answer, where an answer has two.
        let row =
            Some(row).filter(|it| it.pegs.len() > 2 || !self.dialect.scoring.tells_pairs())?;
        let guess = self.whole(&row.cut(&self.source.text, self.dialect.pegs)?);
        let (rest, pegs) = (guess.rest.terse(), self.dialect.pegs);
        let is_count =
            pegs > 2 && row.pegs.len() == pegs + 1 && rest.len() > 1 && rest[0].is_numeral();
        // Three counts are not split between the row and what follows it.
        let is_split = rest.numbers().len() > (row.pegs.len() - pegs).max(2);
        let is_cut = !is_split && guess.is_exact()
            || is_count && (rest[1].is_unknown() || rest[1].is_sense() && guess.answer.is_some());
        is_cut.then_some(guess)
    }

    /// Whether text that is no code of the board stands where a guess would.
    fn is_mistyped(&self, guess: &Guess<'a>) -> bool {
        let (code, dialect) = (&guess.code, self.dialect);
        let (own, is_sized) =
            (self.source.tokens.within(code.span.clone()), code.pegs.len() == dialect.pegs);
        let is_number = |it: &Token| it.is_numeral() || it.meaning == Punctuation;
        let is_prompted =
            guess.label.unknown().is_empty() || guess.label.last().is_some_and(|it| it.is(": ? >"));
        let has_sense = guess.rest.any(|it| it.is_sense() && it.text.len() > 1);
        match guess.answer {
            _ if code.pegs.len() < 3 - usize::from(code.is_run()) => false,
            _ if own.len() == 1 && !own[0].is_unknown() && !own[0].is_numeral() => false,
            _ if guess.is_exact() => {
                is_sized && !guess.rest.means(&[Won]) || code.is_like_code(dialect)
            }
            _ if dialect.has_words() || dialect.pegs < 3 || !code.is_like_code(dialect) => false,
            Some(_) => code.pegs.len() > 2,
            None => {
                is_prompted
                    && (is_sized
                        || !code.is_run()
                        || has_sense
                        || own.iter().chain(guess.rest).all(is_number))
            }
        }
    }

    /// Each code with the text up to the next, or from the last if the answers come first.
    fn each(&self, codes: &[&Guess<'a>]) -> Vec<Guess<'a>> {
        let colors = |it: &Guess<'_>| {
            Vec::from_iter(it.code.pegs.iter().map(|peg| self.dialect.notation.color(peg)))
        };
        let is_reversed = codes.len() > 1 && self.leading(codes[0].label).is_some();
        let (mut guesses, mut start) = (Vec::<Guess<'a>>::new(), 0);
        for (at, guess @ Guess { code, .. }) in codes.iter().enumerate() {
            let next = codes
                .get(at + 1)
                .map(|it| if is_reversed { code.span.end } else { it.code.span.start });
            let end = next.unwrap_or(self.source.text.len());
            // A line may say its turn again in the names of the colors.
            let is_named = code.pegs[0].len() > codes[0].code.pegs[0].len();
            if !is_named || colors(guess) != colors(codes[0]) || guesses[0].answer.is_none() {
                guesses.push(self.guess(code, start..end));
            }
            start = end;
        }
        guesses
    }

    /// The guess of a line on which ordinary words, or small numbers, look like codes. It is the one
    /// that is most plainly beside an answer, or else one that no unknown word runs into.
    fn among_words(&self, mut codes: Vec<Guess<'a>>) -> Vec<Guess<'a>> {
        let pegs = self.dialect.pegs;
        let rank = |guess: &Guess<'a>| {
            let own = self.source.tokens.within(guess.code.span.clone());
            let is_new = own.any(|it| it.is_unknown() || it.is_numeral());
            let (rest, label) = (without_remarks(guess.rest), guess.label.terse());
            let is_apart = guess
                .label
                .last()
                .is_none_or(|it| !it.matters() && it.meaning != Tally || it.is("- ."));
            let is_data = |it: &Token| {
                it.is_mark
                    || !it.text.starts_with(char::is_alphabetic)
                    || it.text.chars().count() == pegs
                        && self.dialect.scoring == Scoring::Positional
            };
            let rank = match &guess.answer {
                _ if pegs < 3 && (label.len() > 1 || label.means(&[Unknown])) => return None,
                // In `Enter guess: xxxxx` the marks are the guess.
                _ if rest.has(":") && (rest.means(&[Label]) || own.means(&[Label])) => {
                    return None;
                }
                Some(Statement { worded: None, .. }) => 3,
                Some(_) if is_new => 2,
                _ if !is_apart || !is_new && !guess.rest.is_empty() && !rest.has("=") => {
                    return None;
                }
                _ if !rest.any(Token::matters) && !rest.has_letters() => 1,
                _ if pegs > 2 && (rest.has("=") || rest.terse().iter().take(2).any(is_data)) => 0,
                _ => return None,
            };
            let word = &self.source.text[guess.code.span.clone()];
            let (is_own, is_capital) = (
                self.repeats.get(word).is_none_or(|&count| count < 2),
                !word.contains(char::is_lowercase),
            );
            Some((rank > 1, is_new, is_own, is_capital && is_apart, rank))
        };
        // Of equals a word follows its prompt, and a small number comes before its counts.
        if pegs < 3 {
            codes.reverse();
        }
        let best = codes.into_iter().filter_map(|it| Some((rank(&it)?, it))).max_by_key(|it| it.0);
        Vec::from_iter(best.map(|it| it.1))
    }

    /// The answer that stands before a guess. Bare numbers and signs there may be a turn's number
    /// or a bullet.
    fn leading(&self, label: &[Token]) -> Option<Statement> {
        let is_numbered =
            matches!(label, [number, stop, ..] if number.is_numeral() && stop.is(". )"));
        let is_parted = label.len() > self.dialect.pegs
            && label.last().is_some_and(|it| it.is("-"))
            && label.any(|it| !it.text.is_ascii());
        let label = &label[if is_numbered { 2 } else { 0 }..label.len() - usize::from(is_parted)];
        Statement::exact(label, self.dialect).filter(|it| match it.form {
            Form::Marks => label.terse().len() == self.dialect.pegs,
            _ => label.any(|it| it.is_sense() && it.text.len() > 1) && !label.means(&[Won]),
        })
    }

    fn whole(&self, code: &Candidate<'a>) -> Guess<'a> {
        self.guess(code, 0..self.source.text.len())
    }

    /// A code with the text that lies around it in this part of the line.
    fn guess(&self, code: &Candidate<'a>, part: Range<usize>) -> Guess<'a> {
        let (Source { text, tokens, .. }, is_pair) =
            (self.source, self.dialect.scoring.tells_pairs());
        let (mut label, mut rest) =
            (tokens.within(part.start..code.span.start), tokens.within(code.span.end..part.end));
        let after =
            format!("{} ", text[code.span.end..].trim_start_matches(['"', '\'', '`', ']', ')']));
        let has_dash = after.starts_with(' ')
            && ["- ", "– ", "— "].iter().any(|it| after.trim_start().starts_with(it));
        let mut answer = Statement::find(rest, self.dialect);
        if let Some(dash) = rest.iter().position(Token::matters).filter(|_| has_dash) {
            let (others, parted) =
                (&rest[dash + 1..], Statement::find(&rest[dash + 1..], self.dialect));
            if if is_pair { others.terse().any(|it| !it.is("+ -")) } else { parted.is_some() } {
                (rest, answer) = (others, parted);
            }
        }
        let is_tally = matches!(rest, [open, count, _] if open.is("(") && count.is_numeral());
        if (is_tally || !rest.any(Token::matters))
            && let Some(before) = self.leading(label)
        {
            (label, rest, answer) = (&[], label, Some(before));
        }
        Guess { code: code.clone(), label, rest, answer, has_dash }
    }
}
