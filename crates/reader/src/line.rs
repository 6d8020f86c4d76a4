//! The kinds of line, and how each is known.

use std::collections::{BTreeSet, HashMap};

use mastermind_core::Code;

use crate::{
    TurnFault,
    answer::Form,
    code::candidates,
    dialect::Dialect,
    guess::{Guess, Scan},
    source::Source,
    template::{Statement, drop_slots, template, without_remarks},
    token::Tokens,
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
}
