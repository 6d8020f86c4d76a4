//! The kinds of line, and how each is known.

use mastermind_core::Code;

use crate::{
    Place, TurnError, TurnFault,
    answer::Form,
    code::{Candidate, candidates},
    dialect::Dialect,
    template::{Statement, drop_slots, remarks, without_remarks},
    token::{Token, Tokens},
    words::Meaning::*,
};

/// A line or an argument, without its formatting and its comment.
pub(crate) struct Source<'a> {
    pub(crate) place: Place,
    pub(crate) written: &'a str,
    pub(crate) text: String,
    pub(crate) tokens: Vec<Token>,
    /// Whether it is a row of a table, and so must be a turn.
    pub(crate) is_row: bool,
    /// Why it cannot be read, if that is known before its tokens are.
    pub(crate) fault: Option<TurnFault>,
}

pub(crate) enum Line<'a> {
    /// A guess, with or without its answer. A line with several guesses gives one of these for each.
    Guess(Guess<'a>),
    /// An answer, or a part of one.
    Answer(Statement),
    /// `Hint: 3`: colors that the secret holds.
    Hint(Vec<u8>),
    /// Text with no code and no answer.
    Prose,
    Unreadable(TurnFault),
}

pub(crate) struct Guess<'a> {
    /// Its symbols. If they are not a code, it was mistyped.
    pub(crate) pegs: Vec<&'a str>,
    /// What stands before it on its line, unless that is its answer.
    pub(crate) label: &'a [Token],
    /// What stands beside it where its answer would.
    pub(crate) rest: &'a [Token],
    pub(crate) answer: Option<Statement>,
    /// Whether a dash between spaces follows it, which is a separator or a white peg.
    pub(crate) has_dash: bool,
}

/// The kind of each line that has any text.
pub(crate) fn read<'a>(
    sources: &'a [Source<'a>],
    dialect: &Dialect,
) -> Vec<(&'a Source<'a>, Line<'a>)> {
    let found = |it: &'a Source<'_>| (&*it.text, candidates(&it.text, &it.tokens, dialect));
    let mut candidates = Vec::from_iter(sources.iter().map(found));
    drop_slots(&mut candidates, dialect);
    let (mut lines, mut awaits) = (Vec::new(), false);
    for (source, (_, candidates)) in sources.iter().zip(candidates) {
        for line in source.read(candidates, awaits && source.is_line(), dialect) {
            awaits = match &line {
                Line::Guess(guess) => guess.answer.is_none(),
                Line::Answer(_) => false,
                _ => awaits,
            };
            lines.push((source, line));
        }
    }
    lines
}

impl<'a> Source<'a> {
    pub(crate) fn refuse(&self, fault: TurnFault) -> TurnError {
        TurnError::new(self.place, self.written, fault)
    }

    pub(crate) fn is_line(&self) -> bool {
        matches!(self.place, Place::Line(_))
    }

    /// `awaits` says that the last guess has no answer yet.
    fn read(
        &'a self,
        mut candidates: Vec<Candidate<'a>>,
        awaits: bool,
        dialect: &Dialect,
    ) -> Vec<Line<'a>> {
        let remarks = remarks(&self.tokens);
        candidates.retain(|it| !remarks.iter().any(|remark| remark.contains(&it.span.start)));
        if let Some(fault) = self.fault.clone() {
            return vec![Line::Unreadable(fault)];
        } else if self.text.starts_with("Board ") && crate::rules::title(self).is_some() {
            return vec![Line::Prose];
        } else if let Some(hint) = self.hint(&candidates, dialect) {
            return vec![hint];
        }
        let answer = Statement::find(&self.tokens, dialect);
        let guesses = self.guesses(&candidates, dialect);
        let line = match answer {
            // `BBWW` may be a guess, where a guess alone means no pegs.
            Some(Statement { form: Form::Marks, .. })
                if awaits
                    && dialect.scoring.tells_pairs()
                    && guesses
                        .first()
                        .is_some_and(|it| it.rest.is_empty() && it.label.is_empty())
                    && candidates.iter().any(|it| it.is_code(dialect)) =>
            {
                Line::Unreadable(TurnFault::GuessOrAnswer)
            }
            Some(answer) if awaits && self.is_answer(&answer, &guesses, dialect) => {
                Line::Answer(answer)
            }
            _ if !guesses.is_empty() => return guesses.into_iter().map(Line::Guess).collect(),
            _ if !self.is_line() || self.is_row => Line::Unreadable(TurnFault::NotATurn),
            Some(answer) if !self.is_rule() => Line::Answer(answer),
            _ if self.tokens.is_empty() => return Vec::new(),
            _ => Line::Prose,
        };
        vec![line]
    }

    /// Whether a line that reads both as an answer and as guesses is the answer that is awaited.
    fn is_answer(&self, answer: &Statement, guesses: &[Guess<'_>], dialect: &Dialect) -> bool {
        let is_whole = answer.worded.is_none() && answer.tokens.len() == self.tokens.len();
        let is_code = |guess: &Guess<'_>| {
            let symbols = guess.pegs.iter().filter(|peg| dialect.is_symbol(peg)).count();
            2 * symbols > guess.pegs.len() || guess.pegs[0].starts_with(char::is_numeric)
        };
        let is_set_off = || guesses.iter().all(|it| it.rest.first().is_none_or(|it| it.is(": ?")));
        is_whole
            || !guesses.iter().any(is_code)
            || dialect.has_words()
                && is_set_off()
                && guesses.iter().all(|it| it.pegs.len() != dialect.pegs)
    }

    /// Whether it is a line drawn across the text, such as `-----`.
    pub(crate) fn is_rule(&self) -> bool {
        self.text.len() > 2 && self.text.chars().all(|c| "-_. ".contains(c))
    }

    fn hint(&self, candidates: &[Candidate<'_>], dialect: &Dialect) -> Option<Line<'a>> {
        let [_, colors, ..] = candidates else { return None };
        let is_hint = self.text.get(..5).is_some_and(|start| start.eq_ignore_ascii_case("hint:"));
        let color = |peg: &&str| dialect.notation.color(peg).filter(|&it| it != Code::BLANK);
        let is_short =
            colors.pegs.len() == 1 || !colors.is_run() && colors.pegs.len() < dialect.pegs;
        let read =
            colors.pegs.iter().map(color).collect::<Option<_>>().filter(|_| is_hint && is_short)?;
        // More words may deny the hint, or make a count of it.
        Some(match colors.span.end == self.text.len() {
            true => Line::Hint(read),
            false => Line::Unreadable(TurnFault::NotATurn),
        })
    }

    fn guesses(&'a self, candidates: &[Candidate<'a>], dialect: &Dialect) -> Vec<Guess<'a>> {
        let (pegs, end) = (dialect.pegs, self.text.len());
        let whole = |code: &Candidate<'a>| self.guess(code, 0, end, dialect);
        let is_exact = |it: &Guess<'_>| Statement::exact(it.rest, dialect).is_some();
        if let Some(guess) = self.before_sign(dialect).map(|code| whole(&code))
            && (is_exact(&guess) || guess.rest.len() == 1)
        {
            return vec![guess];
        }
        // A row may go on with its answer, but three counts are not split between it and what follows.
        let cut = |row: &Candidate<'a>| {
            let is_split =
                |rest: &[Token]| rest.numbers().len() > 2 && !whole(row).rest.numbers().is_empty();
            row.cut(pegs).filter(|code| {
                let Guess { rest, answer, .. } = whole(code);
                let is_count = row.pegs.len() == pegs + 1
                    && rest.first().is_some_and(Token::is_numeral)
                    && rest.get(1).is_some_and(Token::is_unknown);
                row.pegs.len() > 2
                    && (answer.is_some_and(|it| {
                        it.worded.is_none()
                            && rest.first().is_some_and(|it| !it.is_unknown())
                            && it.tokens.terse().first().map(|it| it.span.start)
                                == rest.terse().first().map(|it| it.span.start)
                    }) && !is_split(rest)
                        || is_count && pegs > 2)
            })
        };
        let sized = Vec::from_iter(candidates.iter().map(|it| cut(it).unwrap_or(it.clone())));
        let codes = Vec::from_iter(sized.iter().filter(|it| it.is_code(dialect)));
        let found = match dialect.has_words() || pegs < 3 {
            true => Vec::from_iter(self.among_words(&codes, dialect)),
            false
                if codes.len() > 1
                    && (is_exact(&whole(codes[0]))
                        || codes[0].is_run()
                            && !codes[1].is_run()
                            && whole(codes[0]).rest.iter().all(Token::is_numeral)) =>
            {
                vec![whole(codes[0])]
            }
            false => self.each(&codes, dialect),
        };
        let is_mistyped = |code: &&Candidate<'a>| {
            let (guess, is_like) = (whole(code), code.is_like_code(dialect));
            let is_sized = code.pegs.len() == pegs;
            let own = self.tokens.within(code.span.clone());
            let is_word = own.len() == 1 && !own[0].is_unknown() && !own[0].is_numeral();
            let is_long = code.pegs.len() > if code.is_run() { 1 } else { 2 };
            let is_number = |it: &Token| it.is_numeral() || it.meaning == Punctuation;
            let is_prompted = guess.label.unknown().count() == 0
                || guess.label.last().is_some_and(|it| it.is(": ? >"));
            !is_word
                && is_long
                && !code.is_code(dialect)
                && match guess.answer {
                    Some(_) if is_exact(&guess) => is_sized || is_like,
                    _ if dialect.has_words() || pegs < 3 || !is_like => false,
                    Some(_) => code.pegs.len() > 2,
                    None => {
                        is_prompted
                            && (is_sized
                                || !code.is_run()
                                || guess.rest.iter().any(|it| it.is_sense() && it.text.len() > 1)
                                || own.iter().chain(guess.rest).all(is_number))
                    }
                }
        };
        let start = codes.first().filter(|_| !found.is_empty()).map_or(end, |code| code.span.start);
        let is_answer = found.is_empty() && Statement::exact(&self.tokens, dialect).is_some();
        match sized
            .iter()
            .take(4)
            .filter(|it| it.span.start < start && !is_answer)
            .find(is_mistyped)
            .map(whole)
        {
            Some(guess) if found.is_empty() || is_exact(&guess) => vec![guess],
            _ => found,
        }
    }

    /// All that stands before `=`, if that is meant as a code.
    fn before_sign(&'a self, dialect: &Dialect) -> Option<Candidate<'a>> {
        let (text, _) = self.text.split_once('=').filter(|it| !it.1.starts_with('>'))?;
        let code = Candidate::new(0..text.len(), dialect.notation.split(text));
        let is_code = code.pegs.iter().all(|peg| dialect.is_symbol(peg));
        let is_bare = !self.is_line() && !text.contains([' ', ':']);
        ((is_code || is_bare) && !code.pegs.is_empty()).then_some(code)
    }

    /// Each code with the text up to the next, or from the last if the answers come first.
    fn each(&'a self, codes: &[&Candidate<'a>], dialect: &Dialect) -> Vec<Guess<'a>> {
        let mut guesses: Vec<Guess<'a>> = Vec::new();
        let colors = |code: &Candidate<'a>| {
            code.pegs.clone().into_iter().map(|peg| dialect.notation.color(peg))
        };
        for (at, code) in codes.iter().enumerate() {
            let is_reversed = guesses.last().is_some_and(|it| {
                it.rest.first().is_some_and(|it| it.span.start < codes[at - 1].span.start)
            });
            let start = if at == 0 {
                0
            } else if is_reversed {
                codes[at - 1].span.end
            } else {
                code.span.start
            };
            let end = codes.get(at + 1).map_or(self.text.len(), |next| next.span.start);
            // A line may say its turn again in the names of the colors.
            if at > 0
                && code.pegs[0].len() > codes[0].pegs[0].len()
                && guesses[0].answer.is_some()
                && colors(code).eq(colors(codes[0]))
            {
                continue;
            }
            let leads = self.answer_before(code, start, dialect).is_some() && at + 1 < codes.len();
            guesses.push(self.guess(code, start, if leads { code.span.end } else { end }, dialect));
        }
        guesses
    }

    /// The guess of a line on which ordinary words, or small numbers, look like codes: the last one
    /// that is beside an answer, or else one that no unknown word runs into.
    fn among_words(&'a self, codes: &[&Candidate<'a>], dialect: &Dialect) -> Option<Guess<'a>> {
        let rank = |code: &Candidate<'a>| {
            let guess = self.guess(code, 0, self.text.len(), dialect);
            let own = self.tokens.within(code.span.clone());
            let is_known = !own.iter().any(|it| it.is_unknown() || it.is_numeral());
            let (rest, before) = (without_remarks(guess.rest).terse(), guess.label.last());
            let is_apart =
                before.is_none_or(|it| !it.matters() && it.meaning != Tally || it.is("-"));
            let is_data = |it: &Token| {
                it.is_mark || it.number().is_some() || it.text.chars().count() == dialect.pegs
            };
            let rank = match &guess.answer {
                _ if dialect.pegs < 3
                    && (guess.label.terse().len() > 1 || guess.label.means(&[Unknown])) =>
                {
                    return None;
                }
                Some(Statement { worded: None, .. }) => 3,
                Some(_) if !is_known => 2,
                _ if !is_apart || is_known && !guess.rest.is_empty() && !guess.rest.has("=") => {
                    return None;
                }
                _ if rest.is_empty()
                    && !without_remarks(guess.rest)
                        .iter()
                        .any(|it| it.text.starts_with(char::is_alphabetic)) =>
                {
                    1
                }
                _ if dialect.pegs > 2
                    && (guess.rest.has("=") || rest.iter().take(2).any(is_data)) =>
                {
                    0
                }
                _ => return None,
            };
            Some((rank, !is_known, guess))
        };
        let ranked = codes.iter().take(32).filter_map(|code| rank(code));
        match dialect.pegs < 3 {
            true => ranked.min_by_key(|it| 3 - it.0).map(|it| it.2),
            false => ranked.max_by_key(|it| (it.0, it.1)).map(|it| it.2),
        }
    }

    /// An answer that stands before its guess. Bare numbers and signs there may be a turn's number
    /// or a bullet.
    fn answer_before(
        &self,
        code: &Candidate<'_>,
        start: usize,
        dialect: &Dialect,
    ) -> Option<Statement> {
        let mut before = self.tokens.within(start..code.span.start);
        if let [number, stop, rest @ ..] = before
            && number.is_numeral()
            && stop.is(". )")
        {
            before = rest;
        }
        let is_clear = |it: &Statement| {
            it.form > Form::Numbers
                && !it.tokens.means(&[Won])
                && before.iter().any(|it| it.is_sense() && it.text.len() > 1)
                || it.form == Form::Marks && before.terse().len() == dialect.pegs
        };
        Statement::exact(before, dialect).filter(is_clear)
    }

    /// A code with the text around it, from `start` to `end`.
    fn guess(
        &'a self,
        code: &Candidate<'a>,
        start: usize,
        end: usize,
        dialect: &Dialect,
    ) -> Guess<'a> {
        let label = self.tokens.within(start..code.span.start);
        let mut rest = self.tokens.within(code.span.end..end);
        let after = self.text[code.span.end..].trim_start_matches(['"', '\'', '`', ']', ')']);
        let has_dash = ["-", "–", "—"].iter().any(|dash| {
            after.starts_with(' ')
                && after
                    .trim_start()
                    .strip_prefix(dash)
                    .is_some_and(|it| it.is_empty() || it.starts_with(' '))
        });
        let mut answer = Statement::find(rest, dialect);
        if let Some(dash) = rest.iter().position(Token::matters).filter(|_| has_dash) {
            let others = &rest[dash + 1..];
            let are_signs =
                dialect.scoring.tells_pairs() && others.terse().iter().all(|it| it.is("+ -"));
            let parted = Statement::find(others, dialect);
            if !are_signs
                && (parted.is_some() || dialect.scoring != mastermind_core::Scoring::Positional)
            {
                (rest, answer) = (others, parted);
            }
        }
        match self.answer_before(code, start, dialect) {
            Some(before) if !rest.iter().any(Token::matters) => Guess {
                pegs: code.pegs.clone(),
                label: &[],
                rest: label,
                answer: Some(before),
                has_dash,
            },
            _ => Guess { pegs: code.pegs.clone(), label, rest, answer, has_dash },
        }
    }
}
