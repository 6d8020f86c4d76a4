//! The rules that a text states, in a title or in a sentence.

use std::ops::RangeInclusive;

use mastermind_core::Title;

use crate::{
    token::{Token, Tokens},
    words::Meaning::*,
};

const NEGATIONS: &str = "no none never without cannot non";
const REPEATS: &str = "repeat repeats repeated repeating repetition repetitions duplicate duplicates duplicated twice";
const DISTINCT: &str = "unique distinct distincts different";
const LEADING: &str = "leading start starts starting begin begins beginning first";

/// The title in a line, which starts at a board such as `4x8`.
pub(crate) fn title(line: &str, tokens: &[Token]) -> Option<Title> {
    let is_board = |it: &&[Token]| it[0].is_numeral() && it[1].text == "x" && it[2].is_numeral();
    let start = tokens.windows(3).find(is_board)?.iter().map(|it| &*it.text).collect::<String>();
    Title::read(&line[line.find(&start)?..])
}

/// Whether some clause of a line is so, given whether it is negated.
fn says(line: &[Token], is_so: impl Fn(&[Token], bool) -> bool) -> bool {
    let mut clauses = line.split(|token| token.is(", . ; ( ) ! ? but"));
    clauses.any(|clause| is_so(clause, clause.has(NEGATIONS) || clause.means(&[Not])))
}

/// Whether a line says that no color repeats in a code of so many pegs.
pub(crate) fn forbids_repeats(line: &[Token], pegs: usize) -> bool {
    says(line, |clause, is_negated| {
        let is_of_pegs = clause.means(&[Digit]) || clause.has("color colors colour colours");
        let is_short = clause.len() < 6 && !clause.means(&[Label, Tally]);
        // "Six different colors" are those of the board.
        let is_distinct = |it: &[Token]| match it[0].number() {
            Some(count) => it[1].is(DISTINCT) && count == pegs,
            None => it[1].is(DISTINCT) && (clause.means(&[Digit]) || it[0].is("all are be")),
        };
        match is_negated {
            true => clause.has(REPEATS) && (is_of_pegs || is_short) && !clause.has("or whether if"),
            false => {
                is_of_pegs && !clause.has("may can might") && clause.windows(2).any(is_distinct)
            }
        }
    })
}

pub(crate) fn forbids_leading_zero(line: &[Token]) -> bool {
    says(line, |it, is_negated| is_negated && it.has(LEADING) && it.has("0 zero zeros zeroes"))
}

/// The digits that a line allows, as in `digits from 1 to 9`.
pub(crate) fn digits(line: &[Token]) -> Option<RangeInclusive<usize>> {
    let range = |it: &[Token]| {
        let is_range = it[2].is("to - – through") || it[0].is("between") && it[2].is("and");
        let (low, high) = it[1].number().zip(it[3].number())?;
        (is_range && low < 2 && (5..10).contains(&high) && !it[0].is("-")).then_some(low..=high)
    };
    line.windows(4).find_map(range).filter(|_| line.means(&[Digit]) && line.means(&[Unknown]))
}

/// Whether a line is a lock puzzle's clue: a sentence about digits.
pub(crate) fn is_clue(line: &[Token]) -> bool {
    line.is_sentence() && line.means(&[Digit]) && !line.numbers().is_empty()
}
