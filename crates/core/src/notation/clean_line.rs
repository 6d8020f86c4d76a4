//! Finds where in a line a guess can be.
//!
//! A guess is one word, such as `1122`, or a *row*, such as `1-1-2-2` or `red red blue blue`: like
//! words with one separator between them. Only a *label*, such as `Turn 3:`, may precede it.

use std::ops::Range;

use super::{
    dialect::Dialect,
    symbols::is_separator,
    words::{Meaning::*, Token, Tokens},
};
use crate::Board;

/// What precedes the guess. If a line can be read in two ways, the later variant is preferred.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Start {
    /// `1 1,2-2=1,0`: the separators vary, so the guess is taken to be all that precedes the `=`.
    Uneven,
    /// `3 1122`
    BareNumber,
    /// `1122` or `Guess: 1122`
    Plain,
    /// `3. 1122` or `Turn 3 1122`
    Numbered,
}

/// A line without its formatting and comment, cut into words.
pub(super) struct CleanLine<'a> {
    pub(super) text: String,
    words: Vec<Range<usize>>,
    /// The number that the line would have as a turn. A command-line argument has none.
    pub(super) ordinal: Option<usize>,
    pub(super) dialect: &'a Dialect,
}

impl<'a> CleanLine<'a> {
    pub(super) fn new(text: &str, ordinal: Option<usize>, dialect: &'a Dialect) -> Self {
        let mut text = text.to_owned();
        // In `1.1122` the dot ends the turn's number, so a space is put after it. In `1.4=` and `31.4`
        // it may stand for a hole, and is left alone.
        let numbered = ordinal.and_then(|turn| text.strip_prefix(&format!("{turn}.")));
        if numbered.is_some_and(|rest| rest.split('=').next().is_some_and(|it| it.trim().len() > 2))
        {
            text = text.replacen('.', ". ", 1);
        }
        let mut words: Vec<Range<usize>> = Vec::new();
        for (at, c) in text.char_indices() {
            let is_hole = || text[at..].trim_start_matches(['.', ' ']).starts_with('=');
            let last = words.last_mut().filter(|last| text[last.end..at].chars().all(|c| c == '.'));
            match (dialect.is_in_code(c) || c == '.' && is_hole(), last) {
                (true, Some(last)) => last.end = at + c.len_utf8(),
                (true, None) => words.push(at..at + c.len_utf8()),
                (false, _) => {}
            }
        }
        Self { text, words, ordinal, dialect }
    }

    fn word(&self, at: usize) -> &str {
        &self.text[self.words[at].clone()]
    }

    /// The text between a word and the one before, without spaces, if it could separate two pegs.
    fn gap(&self, at: usize) -> Option<String> {
        let gap = &self.text[self.words[at.checked_sub(1)?].end..self.words.get(at)?.start];
        let brackets: String = gap.chars().filter(|&c| !is_gap(c)).collect();
        ["", "][", ")(", "\"\"", "''", "``"].contains(&&*brackets).then(|| gap.replace(' ', ""))
    }

    pub(super) fn is_peg(&self, at: usize) -> bool {
        self.dialect.notation.color(self.word(at)).is_some()
    }

    /// The end of the row that starts at `first`. Digits and names do not mix in a row.
    pub(super) fn row_end(&self, first: usize) -> usize {
        let is_own = |at| self.dialect.notation.has_own_symbols() && self.is_peg(at);
        let is_short = |at| self.word(at).chars().count() == 1 || is_own(at);
        let is_name = |at| !self.word(at).contains(char::is_numeric);
        let is_alike = |at| is_short(first) && is_short(at) || is_name(first) && is_name(at);
        let gap = self.gap(first + 1);
        let goes_on = |&at: &usize| gap.is_some() && self.gap(at) == gap && is_alike(at);
        first + 1 + (first + 1..).take(Board::MAX_PEGS).take_while(goes_on).count()
    }

    pub(super) fn pegs(&self, words: Range<usize>) -> String {
        words.map(|at| self.word(at)).collect::<Vec<_>>().join(",")
    }

    pub(super) fn span(&self, words: &Range<usize>) -> Range<usize> {
        self.words[words.start].start..self.words[words.end - 1].end
    }

    /// The place and the colors of each word or whole row that spells a code, of any length.
    pub(super) fn codes(&self) -> Vec<(Range<usize>, Vec<u8>)> {
        let (mut codes, mut first) = (Vec::new(), 0);
        while first < self.words.len() {
            let pegs = (first..self.row_end(first)).take_while(|&at| self.is_peg(at)).count();
            let row = first..first + pegs.max(1);
            let colors = self.dialect.notation.parse_colors(&self.pegs(row.clone()));
            codes.extend(colors.map(|colors| (self.span(&row), colors)));
            first = row.end;
        }
        codes
    }

    /// Reads `text` as the label before a guess, or gives `None` if it could be part of an answer.
    /// The flag says whether a guess after this label counts as a turn even with no answer.
    pub(super) fn label(&self, text: &str) -> Option<(Start, bool)> {
        let bullet = ["- ", "– ", "• "].iter().find_map(|bullet| text.strip_prefix(bullet));
        let tokens = self.dialect.words.tokens(bullet.unwrap_or(text));
        // The digits after the dot in `.314=`, or after the `=` in `=1,0` and `7=5,6`, start no guess.
        let is_answer =
            |(guess, _): (&str, _)| text.trim() == "=" || guess.ends_with(char::is_numeric);
        let is_glued =
            text.ends_with(['.', '-', '?', '#']) || text.split_once('=').is_some_and(is_answer);
        if is_glued || tokens.first().is_some_and(|it| it.is("-")) {
            return None;
        }
        let mut counters = tokens.terse();
        counters.retain(|it| it.meaning != Nothing && !it.is("- – —"));
        let (is_labelled, is_explicit) = (tokens.means(&[Label, Nothing]), tokens.has("# . )"));
        let is_next = |n: usize| self.ordinal.is_some_and(|turn| turn == n || turn == n + 1);
        // A turn's number starts the line, or follows the word that names it.
        let before = &tokens[..tokens.iter().position(|it| it.number().is_some()).unwrap_or(0)];
        let is_word = |it: &Token| {
            it.is("#")
                || matches!(it.meaning, Label | Nothing) && !it.text.starts_with(char::is_numeric)
        };
        if !before.last().is_none_or(is_word) && before.iter().any(|it| it.meaning != Punctuation) {
            return None;
        }
        let start = match &counters[..] {
            [] if is_labelled && text.contains(char::is_numeric) => Start::Numbered,
            [] => Start::Plain,
            [it] if it.text.len() == 1 && it.number().is_none() && is_explicit => Start::Plain,
            [it] => match it.text.parse::<u16>().map(usize::from).ok()? {
                number if is_labelled && number < 100 || is_explicit && is_next(number) => {
                    Start::Numbered
                }
                number if is_next(number) => Start::BareNumber,
                number => {
                    let is_number = number < 100 && (is_explicit || self.ordinal.is_some());
                    return is_number.then_some((Start::BareNumber, false));
                }
            },
            _ => return None,
        };
        Some((start, is_labelled || start == Start::Numbered || !tokens.means(&[Filler, Digit])))
    }

    /// The tokens of a line that has no guess, without its bullet or number.
    pub(super) fn tokens(&self) -> Vec<Token> {
        let first = (0..self.words.len().min(2)).find(|&at| self.word(at).chars().count() > 2);
        let label = &self.text[..first.map_or(0, |at| self.words[at].start)];
        let is_label = self.label(label).is_some_and(|it| it.0 >= Start::Plain)
            && !label.contains(char::is_alphabetic);
        self.dialect.words.tokens(&self.text[if is_label { label.len() } else { 0 }..])
    }

    /// Each run of words that might be the line's first guess, with its [`label`](Self::label).
    /// The board need not have its symbols.
    pub(super) fn cuts(&self) -> Vec<(Range<usize>, (Start, bool))> {
        let mut cuts = Vec::new();
        for first in 0..self.words.len().min(Board::MAX_PEGS) {
            let before = &self.text[..self.words[first].start];
            let Some(label) = self.label(before) else { continue };
            let (end, is_named) = (self.row_end(first), self.word(first).len() > 1);
            // A guess may start inside a row only if a word shows that the row's first number is the
            // turn's, as in `Turn 3 1 1 2 2`.
            let is_digit = |at| self.word(at).starts_with(char::is_numeric);
            let is_like = |last| self.is_peg(last) || is_digit(last) && is_digit(first);
            let is_inside = first > 0 && self.row_end(first - 1) > first + 1 && is_like(first - 1);
            let is_number =
                |turn: usize| before.trim_end_matches(is_gap).strip_suffix(&turn.to_string());
            let named = self.ordinal.and_then(is_number).map(str::trim_end);
            if is_inside
                && !named.is_some_and(|it| it.ends_with(|c: char| c == '#' || c.is_alphabetic()))
            {
                continue;
            }
            // A guess cannot end in the middle of a row that is joined by dashes or made of names.
            let has_names = is_named && !self.dialect.notation.has_own_symbols();
            let is_dashed = |at: usize| {
                self.text[self.words[at - 1].end..].starts_with('-')
                    && at > first + 1
                    && self.gap(at).is_some()
            };
            let ends = |&at: &usize| !(is_dashed(at) || has_names && at < end && self.is_peg(at));
            cuts.extend((first + 1..=end).filter(ends).map(|at| (first..at, label)));
        }
        let equals = self.text.find('=').unwrap_or(0);
        let end = self.words.iter().take_while(|word| word.end <= equals).count();
        let is_whole =
            end > 1 && self.words[0].start == 0 && (1..end).all(|at| self.gap(at).is_some());
        cuts.extend(is_whole.then_some((0..end, (Start::Uneven, true))));
        cuts
    }
}

pub(super) fn is_gap(character: char) -> bool {
    is_separator(character) || ";|".contains(character)
}
