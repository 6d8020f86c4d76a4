//! The rules that a text states, in a title or in a sentence.

use std::ops::RangeInclusive;

use mastermind_core::{Board, Title};

use crate::{
    line::Source,
    token::{Token, Tokens},
    words::Meaning::*,
};

const NEGATIONS: &str =
    "no none not never without cannot non can_'_t don_'_t doesn_'_t isn_'_t aren_'_t";
const REPEATS: &str = "repeat repeats repeated repeating repetition repetitions duplicate duplicates duplicated twice";
const DISTINCT: &str = "unique distinct distincts different";
const LEADING: &str = "leading start starts starting begin begins beginning first";

/// The title in a line, which starts at a board such as `4x8`.
pub(crate) fn title(source: &Source<'_>) -> Option<Title> {
    let is_board = |it: &&[Token]| it[0].is_numeral() && it[1].is("x") && it[2].is_numeral();
    let start = source.tokens.windows(3).find(is_board)?[0].span.start;
    // The symbols may include the sign of a comment.
    let whole = source.written.trim_start_matches('\u{feff}').strip_prefix("Board ");
    let is_word = !source.text[..start].ends_with(char::is_alphanumeric);
    whole.and_then(Title::read).or_else(|| Title::read(&source.text[start..])).filter(|_| is_word)
}

fn clauses(line: &[Token]) -> impl Iterator<Item = &[Token]> {
    line.split(|token| token.is(", . ; ( ) ! ? but"))
}

/// Whether a line says that no color repeats in a code of so many pegs.
pub(crate) fn forbids_repeats(line: &[Token], pegs: usize) -> bool {
    let is_of_pegs =
        |clause: &[Token]| clause.means(&[Digit]) || clause.has("color colors colour colours");
    let says_distinct = |clause: &[Token], at: usize| {
        let before = at.checked_sub(1).map(|at| &clause[at]);
        // "Six different colors" are those of the board, and "a different place" is an answer.
        clause[at].is(DISTINCT)
            && !clause.means(&[Placed])
            && match before.and_then(Token::number) {
                Some(count) => count == pegs,
                None => clause.means(&[Digit]) || before.is_some_and(|it| it.is("all are be")),
            }
    };
    clauses(line).any(|clause| match clause.has(NEGATIONS) {
        true => {
            clause.has(REPEATS)
                && (is_of_pegs(clause) || !clause.means(&[Label, Tally]) && clause.len() < 6)
                && !clause.has("may_or necessarily or whether if")
        }
        false => {
            is_of_pegs(clause)
                && !clause.has("may can might")
                && (0..clause.len()).any(|at| says_distinct(clause, at))
        }
    })
}

pub(crate) fn forbids_leading_zero(line: &[Token]) -> bool {
    clauses(line).any(|clause| {
        clause.has(NEGATIONS)
            && clause.has(LEADING)
            && clause.has("0 zero zeros zeroes")
            && !clause.means(&[Right])
    })
}

/// The digits that a line allows, as in `digits from 1 to 9`.
pub(crate) fn digits(line: &[Token]) -> Option<RangeInclusive<usize>> {
    let range = |at: usize| {
        let [low, word, high] = line.get(at..at + 3)? else { return None };
        let is_between = word.is("and") && line[..at].last().is_some_and(|it| it.is("between"));
        let is_counted =
            line.get(at + 3).is_some_and(|it| it.is("- ,") && word.is("-") || it.meaning == Digit);
        let is_range = (word.is("to - – through") || is_between) && !is_counted && low.is("0 1");
        let high = high.number().filter(|high| (5..10.min(Board::MAX_COLORS)).contains(high))?;
        is_range.then_some(low.number()?..=high)
    };
    (0..line.len()).find_map(range).filter(|_| line.means(&[Digit]) && line.means(&[Unknown]))
}

/// Whether a line is a lock puzzle's clue: a sentence about digits.
pub(crate) fn is_clue(line: &[Token]) -> bool {
    line.is_sentence() && line.means(&[Digit]) && !line.numbers().is_empty()
}
