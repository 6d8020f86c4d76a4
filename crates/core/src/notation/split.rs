//! The ways in which one line splits into guesses and answers.

use std::ops::Range;

use unicode_segmentation::UnicodeSegmentation;

use super::{
    TurnFault,
    clean_line::{CleanLine, Start, is_gap},
    dialect::Dialect,
    stated_counts::Wording,
    words::{Meaning::*, Token, Tokens},
};
use crate::{Board, Code, CodeError, Scoring};

const CLOSERS: &str = "\"'`)]}";

/// A guess, with the tokens that its line has for the answer.
#[derive(Clone)]
pub(super) struct Clue {
    pub(super) colors: Vec<u8>,
    pub(super) answer: Vec<Token>,
    pub(super) dash: Dash,
    /// Whether a missing answer may be taken to mean no pegs, judging by the words around the guess.
    pub(super) may_stand_alone: bool,
}

/// What a dash right after the guess means.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Dash {
    Absent,
    /// `682 - nothing is correct`
    Separator,
    /// `1122 - +`: a white peg, unless the writer is known to use dashes as separators.
    Mark,
    /// `1122 - ++`: it could be either, so the turn is refused.
    Unclear,
}

/// One way to read a line.
pub(super) struct Split {
    pub(super) clues: Vec<Clue>,
    pub(super) pegs: usize,
    pub(super) is_answered: bool,
    /// How likely this reading is: by its start, and then by whether punctuation ends the guess.
    pub(super) merit: (Start, bool),
}

/// The likeliest reading of a line that cannot be read as a turn, for the error message.
pub(super) struct Attempt {
    pub(super) pegs: Vec<String>,
    pub(super) fault: TurnFault,
    /// Whether the line was evidently meant to be a turn.
    pub(super) is_turn_like: bool,
}

impl CleanLine<'_> {
    /// The tokens of the answer in the text `after` a guess, and what a dash between the two means.
    fn answer(&self, after: &str, pegs: usize) -> (Vec<Token>, Dash) {
        let Dialect { words, scoring, .. } = self.dialect;
        let text = after.trim_start_matches(|c| c == ' ' || CLOSERS.contains(c));
        let is_glued = |rest: &str| text == after && rest.starts_with(char::is_alphanumeric);
        let parts = |rest: &&str| rest.is_empty() || rest.starts_with(' ') || is_glued(rest);
        let Some(rest) = text.strip_prefix(['-', '–', '—']).filter(parts) else {
            return (words.tokens(after), Dash::Absent);
        };
        let rest = words.tokens(rest);
        let are_signs = text.starts_with('-') && rest.terse().iter().all(|it| it.is("+ -"));
        let dash = match scoring {
            Scoring::Positional if self.dialect.answer(&rest, pegs).is_err() => Dash::Absent,
            _ if !scoring.tells_pairs() || !are_signs && !rest.is_empty() => {
                return (rest, Dash::Separator);
            }
            _ if ["++", "+-", "-+", "--"].iter().any(|marks| text.contains(marks)) => Dash::Unclear,
            _ => Dash::Mark,
        };
        (words.tokens(after), dash)
    }

    /// Whether `code` is just the last three digits of a number. A spreadsheet may write 1122 as
    /// `"1,122"` or `1 122;`, which must not be read as turn 1 with the guess 122.
    fn ends_a_number(&self, code: &Range<usize>) -> bool {
        let before = self.text[..code.start].strip_suffix([',', ' ']);
        code.len() == 3
            && before.is_some_and(|number| number.ends_with(char::is_numeric))
            && self.text[code.end..].starts_with(['"', ';', '\t'])
    }

    fn read(
        &self,
        words: &Range<usize>,
        label: (Start, bool),
        pegs: Option<usize>,
    ) -> Result<Split, TurnFault> {
        let colors = self.dialect.notation.parse_colors(&self.pegs(words.clone()))?;
        let (found, after) = (colors.len(), &self.text[self.span(words).end..]);
        if let Some(expected) = pegs.filter(|&pegs| pegs != found) {
            return Err(CodeError::Length { expected, found }.into());
        }
        let (answer, dash) = self.answer(after, found);
        let is_answered = self.dialect.wording(&answer, found)? != Wording::Absent;
        let is_hollow = !is_answered && colors.iter().all(|&color| color == Code::BLANK);
        let is_grouped = self.ends_a_number(&self.span(words));
        if is_hollow || label.0 == Start::BareNumber && (found == 1 || is_grouped) {
            return Err(TurnFault::NotATurn);
        }
        let rest = after.trim_start_matches(|c| is_gap(c) || CLOSERS.contains(c));
        // A column separator shows where the guess ends only if more than one character follows
        // it. In `1 2 1;0` it could just as well stand between black and white.
        let is_column =
            |c| "\t;|".contains(c) && rest.len() > 1 && !self.text[self.span(words)].contains(c);
        let is_marked = rest.starts_with(['=', ':', '>', '→', '⇒', '➡'])
            || after[..after.len() - rest.len()].contains(|c| !is_gap(c) || is_column(c));
        let may_stand_alone = label.1 && answer.iter().all(|it| it.meaning == Punctuation);
        let clues = vec![Clue { colors, answer, dash, may_stand_alone }];
        Ok(Split { clues, pegs: found, is_answered, merit: (label.0, is_marked) })
    }

    /// Every way to read the line, with guesses of any length.
    pub(super) fn splits(&self) -> Vec<Split> {
        let read = |(words, label)| self.read(&words, label, None).ok();
        let mut splits: Vec<_> = self.cuts().into_iter().filter_map(read).collect();
        let codes = if splits.is_empty() { self.codes() } else { Vec::new() };
        for pegs in 2..=Board::MAX_PEGS {
            let codes: Vec<_> = codes.iter().filter(|code| code.1.len() == pegs).collect();
            splits.extend(self.series(&codes, true).or_else(|| self.series(&codes, false)));
        }
        splits
    }

    /// Reads the line as one turn for each of `codes`. Each answer follows its code if `code_leads`,
    /// and otherwise precedes it.
    fn series(&self, codes: &[&(Range<usize>, Vec<u8>)], code_leads: bool) -> Option<Split> {
        let (text, (first, pegs)) = (&self.text, codes.first().map(|it| (it.0.start, it.1.len()))?);
        let tail = self.dialect.words.tokens(&text[codes.last()?.0.end..]);
        if code_leads && (self.label(&text[..first]).is_none() || self.ends_a_number(&codes[0].0))
            || !code_leads && !tail.terse().is_empty()
        {
            return None;
        }
        let clue = |at: usize| {
            let (span, colors) = codes[at].clone();
            let after = &text[span.end..codes.get(at + 1).map_or(text.len(), |next| next.0.start)];
            let before = &text[at.checked_sub(1).map_or(0, |last| codes[last].0.end)..span.start];
            let (mut answer, dash) = match code_leads {
                true => self.answer(after, pegs),
                false => {
                    (CleanLine::new(before, self.ordinal, self.dialect).tokens(), Dash::Absent)
                }
            };
            // Drop a trailing `2.` or `2)` that is the number of the next clue.
            let end = &answer[answer.len().saturating_sub(2)..];
            let is_numbered = end.len() == 2 && end[0].number() == Some(at + 2) && end[1].is(". )");
            if is_numbered && self.dialect.wording(&answer, pegs).is_err() {
                answer.truncate(answer.len() - 2);
            }
            let is_clear = match self.dialect.wording(&answer, pegs).ok()? {
                Wording::Absent => code_leads && answer.has("= -_>") && !answer.means(&[Filler]),
                // In `1 2 3 1 black` the last digit may be a count.
                Wording::Marks => {
                    code_leads && !(text[span].contains(' ') && after.starts_with(' '))
                }
                wording => code_leads || wording > Wording::Numbers,
            };
            is_clear.then_some(Clue { colors, answer, dash, may_stand_alone: true })
        };
        let clues = (0..codes.len()).map(clue).collect::<Option<_>>()?;
        Some(Split { clues, pegs, is_answered: true, merit: (Start::Plain, true) })
    }

    /// The likeliest guess of a line that has no split of so many `pegs`, and what is wrong.
    pub(super) fn attempt(&self, pegs: Option<usize>) -> Option<Attempt> {
        let Dialect { notation, scoring, .. } = self.dialect;
        let ends_well =
            |it: &Range<usize>| self.is_peg(it.end - 1) || it.end == self.row_end(it.start);
        let attempt = |(words, label): (Range<usize>, _)| {
            let fault = self.read(&words, label, pegs).err()?;
            let (guess, after) = (self.pegs(words.clone()), &self.text[self.span(&words).end..]);
            let shape: Vec<String> = match words.len() > 1 || self.is_peg(words.start) {
                true => guess.split(',').map(String::from).collect(),
                false => guess.graphemes(true).map(String::from).collect(),
            };
            let known = shape.iter().filter(|peg| notation.color(peg).is_some()).count();
            let (length, size) = (shape.len(), pegs.unwrap_or(shape.len()));
            let answer = self.dialect.answer(&self.answer(after, size).0, size);
            let has_answer = answer.is_ok_and(|it| it.1 != Wording::Absent);
            let is_alone = after.is_empty() && scoring.tells_pairs();
            let is_code_like = length > 1 && 2 * known > length && (size == length || is_alone);
            let merit = (is_code_like && words.len() == 1, has_answer, size == length, known);
            Some((merit, Attempt { pegs: shape, fault, is_turn_like: has_answer || is_code_like }))
        };
        let cuts = self.cuts().into_iter().rev().filter(|it| it.0.len() == 1 || ends_well(&it.0));
        cuts.filter_map(attempt).max_by_key(|attempt| attempt.0).map(|best| best.1)
    }
}
