//! The rules that a text states, in a title or in a sentence.

use std::ops::RangeInclusive;

use mastermind_core::Title;

use crate::{
    token::{Token, Tokens},
    words::Meaning::*,
};

const NEGATIONS: &str =
    "no none never without cannot non false off out forbidden prohibited banned";
const REPEATS: &str = "repeat repeats repeated repeating repetition repetitions duplicate duplicates duplicated twice";
const DISTINCT: &str = "unique distinct distincts different";
const LEADING: &str = "leading start starts starting begin begins beginning first";

/// The title in a line, which names a game or starts at a board such as `4x8`.
pub(crate) fn title(line: &str, tokens: &[Token]) -> Option<Title> {
    if let Some(title) = Title::read_named(line) {
        return Some(title);
    }
    let is_board = |it: &&[Token]| it[0].is_numeral() && it[1].text == "x" && it[2].is_numeral();
    let start = tokens.windows(3).find(is_board)?.iter().map(|it| &*it.text).collect::<String>();
    Title::read(&line[line.find(&start)?..])
}

/// Whether some clause of a line is so, given whether it is negated. A question states nothing.
fn says(line: &[Token], is_so: impl Fn(&[Token], bool) -> bool) -> bool {
    let negations =
        |clause: &[Token]| clause.only(|it| it.is(NEGATIONS) || it.meaning == Not).len();
    let clauses = line.split_inclusive(|token| token.is(", . ; ( ) ! ? but"));
    let is_open = |it: &[Token]| it.has("or whether if") || it.has("?") && !it.means(&[Label]);
    clauses.filter(|it| !is_open(it)).any(|it| is_so(it, negations(it) % 2 == 1))
}

/// Whether a line says that no color repeats in a code of so many pegs.
pub(crate) fn forbids_repeats(line: &[Token], pegs: usize) -> bool {
    says(line, |clause, is_negated| {
        let is_of_pegs = clause.means(&[Digit]) || clause.has("color colors colour colours");
        let is_short = clause.len() < 7 && !clause.means(&[Label, Tally]);
        // "Six different colors" are those of the board.
        let is_distinct = |it: &[Token]| {
            it[1].is(DISTINCT)
                && match it[0].number() {
                    Some(count) => count == pegs,
                    None => {
                        it[0].is("all are be")
                            || it[0].is("is") && clause.has("each every")
                            || it.get(2).is_some_and(|it| it.is("digit digits numbers"))
                    }
                }
        };
        match is_negated {
            true => clause.has(REPEATS) && (is_of_pegs || is_short),
            false if clause.has("once") => {
                is_of_pegs && clause.has("only most") && !clause.means(&[Label])
            }
            false => {
                is_of_pegs
                    && !clause.has("may can might")
                    && (2..=clause.len()).any(|end| is_distinct(&clause[end - 2..]))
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
        (is_range
            && low < 2
            && (5..10).contains(&high)
            && (it[0].meaning == Digit || it[0].is("from between ( : of")))
        .then_some(low..=high)
    };
    line.windows(4).find_map(range).filter(|_| line.means(&[Digit]))
}

pub(crate) fn is_rule(line: &[Token], pegs: usize) -> bool {
    forbids_repeats(line, pegs) || forbids_leading_zero(line) || digits(line).is_some()
}

/// Whether a line is a lock puzzle's clue: a sentence about digits.
pub(crate) fn is_clue(line: &[Token]) -> bool {
    line.is_sentence() && line.means(&[Digit]) && !line.numbers().is_empty()
}

/// Whether a line may give bare pairs another order than black and white. `Cows and Bulls` is a name.
pub(crate) fn names_order(line: &[Token]) -> bool {
    let names = line.only(|it| matches!(it.meaning, Black | White | Total) && it.text.len() > 2);
    let is_ratio = line
        .windows(3)
        .any(|it| it[0].meaning == Digit && it[1].is("/") && it[2].meaning == Placed);
    is_ratio
        || line.len() > 3
            && names.len() == 2
            && (names[0].meaning, names[1].meaning) != (Black, White)
}
