//! The kinds of line, and how each is known.

use std::{
    collections::{BTreeSet, HashMap},
    ops::Range,
};

use mastermind_core::{Code, Scoring};

use crate::{
    TurnFault,
    answer::Form,
    code::{Candidate, Candidates, candidates},
    dialect::Dialect,
    source::Source,
    template::{Statement, drop_slots, template, without_remarks},
    token::{Token, Tokens},
    words::Meaning::*,
};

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

pub(crate) type Lines<'a> = Vec<(&'a Source<'a>, Line<'a>)>;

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

/// The kind of each line that has any text.
pub(crate) fn read<'a>(sources: &'a [Source<'a>], dialect: &Dialect) -> Lines<'a> {
    let found = |it: &'a Source<'_>| (&*it.text, candidates(&it.text, dialect, &it.tokens));
    let mut found = Vec::from_iter(sources.iter().map(found));
    drop_slots(&mut found, dialect);
    let (mut lines, mut awaits, mut repeats) = (Vec::new(), false, HashMap::new());
    for (text, codes) in &found {
        let words = codes.iter().map(|code| text[code.span.clone()].to_owned());
        let keys = BTreeSet::from_iter(words.chain([template(text)]));
        keys.into_iter().for_each(|key| *repeats.entry(key).or_insert(0) += 1);
    }
    for (source, (_, mut codes)) in sources.iter().zip(found) {
        let kept = without_remarks(&source.tokens);
        codes.retain(|code| {
            let is_bracketed = source.text[..code.span.start].ends_with('(')
                && source.text[code.span.end..].starts_with(')');
            kept.len() == source.tokens.len()
                || is_bracketed && dialect.has_words()
                || !kept.within(code.span.clone()).is_empty()
        });
        for line in (Scan { source, dialect, codes, repeats: &repeats })
            .lines(awaits && source.fault.is_none())
        {
            awaits = match &line {
                Line::Guess(guess) => guess.answer.is_none(),
                line => awaits && !matches!(line, Line::Answer(_)),
            };
            lines.push((source, line));
        }
    }
    lines
}

/// One line, with the places in it that may be codes.
struct Scan<'a, 'b> {
    source: &'a Source<'a>,
    dialect: &'b Dialect,
    codes: Candidates<'a>,
    /// How often each [`template`] of a line, and each word, is in the text. What recurs is wording.
    repeats: &'b HashMap<String, usize>,
}

impl<'a> Scan<'a, '_> {
    /// `awaits` says that the last guess has no answer yet.
    fn lines(&self, awaits: bool) -> Vec<Line<'a>> {
        let Self { source, dialect, .. } = *self;
        if let Some(line) = self.hint().or(source.is_prose.then_some(Line::Prose)) {
            return vec![line];
        }
        // A line drawn across the text is not a row of white pegs.
        let is_drawn = source.text.len() > 2 && source.text.chars().all(|c| "-_.·".contains(c));
        let answer = Statement::find(&source.tokens, dialect);
        let answer = answer.filter(|_| !is_drawn || awaits && !dialect.scoring.tells_pairs());
        let is_whole = answer.as_ref().is_some_and(|it| it.tokens.len() == source.tokens.len());
        let guesses = self.guesses(is_whole);
        let is_code = |it: &Guess<'_>| match dialect.has_words() {
            true => it.code.is_code(dialect) && self.repeats[&template(&source.text)] < 2,
            false => it.code.is_like_code(dialect),
        };
        let squares = source.tokens.only(|it| it.is("🟩 🟨 🟧 🟦 ⬛ ⬜")).len();
        let is_bare = guesses
            .iter()
            .any(|it| it.label.is_empty() && it.rest.is_empty() && it.code.is_code(dialect));
        vec![match (answer, &source.fault) {
            // `BBWW` may be a guess, where a guess alone means no pegs.
            (Some(it), _)
                if awaits && is_bare && it.form == Form::Marks && dialect.scoring.tells_pairs() =>
            {
                Line::Unreadable(TurnFault::GuessOrAnswer)
            }
            (Some(it), _) if awaits && (is_whole || !guesses.iter().any(is_code)) => {
                Line::Answer(it)
            }
            _ if !guesses.is_empty() => return guesses.into_iter().map(Line::Guess).collect(),
            (_, Some(fault)) => Line::Unreadable(fault.clone()),
            (None, _) if source.text.eq_ignore_ascii_case("undo") || squares > 2 => {
                Line::Unreadable(TurnFault::NotATurn)
            }
            _ if source.tokens.is_empty() => return Vec::new(),
            (answer, _) => answer.map_or(Line::Prose, Line::Answer),
        }]
    }

    fn hint(&self) -> Option<Line<'a>> {
        let (text, colors) = (&self.source.text, self.codes.get(1)?);
        let is_short =
            colors.pegs.len() == 1 || !colors.is_run() && colors.pegs.len() < self.dialect.pegs;
        text.get(..5).filter(|start| is_short && start.eq_ignore_ascii_case("hint:"))?;
        let color = |peg: &&str| self.dialect.notation.color(peg).filter(|&it| it != Code::BLANK);
        let hint = Line::Hint(colors.pegs.iter().map(color).collect::<Option<_>>()?);
        // More words may deny the hint, or make a count of it.
        Some(if colors.span.end == text.len() {
            hint
        } else {
            Line::Unreadable(TurnFault::NotATurn)
        })
    }

    fn guesses(&self, is_answer: bool) -> Vec<Guess<'a>> {
        let dialect = self.dialect;
        if let Some(guess) = self.before_sign().filter(|it| it.is_exact() || it.rest.len() == 1) {
            return vec![guess];
        }
        let all =
            self.codes.iter().take(64).map(|row| self.cut(row).unwrap_or_else(|| self.whole(row)));
        let (codes, others): (Vec<_>, Vec<_>) = all.partition(|it| it.code.is_code(dialect));
        let found = match &codes[..] {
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
            _ => self.each(&codes),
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
        let (text, _) = self.source.text.split_once('=').filter(|it| !it.1.starts_with('>'))?;
        let pegs = Some(self.dialect.notation.split(text)).filter(|pegs| !pegs.is_empty())?;
        let is_code = pegs.iter().all(|peg| self.dialect.is_symbol(peg));
        let is_bare = !self.source.is_line() && !text.contains([' ', ':']);
        (is_code || is_bare).then(|| self.whole(&Candidate { span: 0..text.len(), pegs }))
    }

    /// The start of a row that goes on with its answer, or with a count and an unknown word.
    fn cut(&self, row: &Candidate<'a>) -> Option<Guess<'a>> {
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
    fn each(&self, codes: &[Guess<'a>]) -> Vec<Guess<'a>> {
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
            if !is_named || colors(guess) != colors(&codes[0]) || guesses[0].answer.is_none() {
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
