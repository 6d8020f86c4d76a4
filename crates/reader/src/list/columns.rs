//! Chooses the column that holds the words.

use std::collections::{BTreeMap, HashSet};

use mastermind_core::{notation::COLOR_NAMES, quote};
use unicode_segmentation::UnicodeSegmentation;

use super::ListError;
use crate::token::is_date;

/// The names that a header may give to a column of words.
const NAMES: &str =
    "word words code codes guess guesses secret secrets answer answers solution solutions";

const COUNTS: &str =
    "the numbers beside the words are not used: every word is as likely as any other";

/// A piece of text with its line. The pegs of a word that were written apart are joined by commas.
pub(super) type Cell = (usize, String);

/// The words of a list, and notes on what stood beside them.
pub(super) type Words = Result<(Vec<Cell>, Vec<String>), ListError>;

pub(super) struct Column {
    pub(super) name: String,
    /// There is at least one.
    pub(super) cells: Vec<Cell>,
}

impl Column {
    /// Whether nine in ten of its cells are so.
    fn is_mostly(&self, is_so: impl Fn(&str) -> bool) -> bool {
        10 * self.cells.iter().filter(|cell| is_so(&cell.1)).count() >= 9 * self.cells.len()
    }

    pub(super) fn is_numbers(&self) -> bool {
        self.is_mostly(is_number)
    }

    /// Whether it counts up or down by one.
    fn is_rank(&self) -> bool {
        let number = |cell: &Cell| cell.1.trim_end_matches(['.', ')']).parse::<i64>().ok();
        let is_next = |it: &[Cell]| {
            number(&it[0]).zip(number(&it[1])).is_some_and(|it| it.0.abs_diff(it.1) == 1)
        };
        self.cells.windows(2).all(is_next)
            && number(&self.cells[0]).is_some_and(|first| first < 2 || self.cells.len() > 1)
    }

    fn is_counts(&self) -> bool {
        self.is_numbers() && !self.is_rank() && !is_date(&self.cells[0].1)
    }
}

/// The columns that could be the words. Each test that some column passes rules out the others.
pub(super) fn possible(columns: &[Column], pegs: Option<usize>) -> Vec<usize> {
    let has_length = |it: &Column, pegs| it.is_mostly(|cell| length(cell) == pegs);
    let tests: [&dyn Fn(&Column) -> bool; 8] = [
        &|it| 2 * it.cells.iter().filter(|cell| is_word(&cell.1)).count() > it.cells.len(),
        &|it| pegs.is_none_or(|pegs| it.cells.iter().any(|cell| length(&cell.1) == pegs)),
        &|it| is_name(&it.name),
        &|it| {
            2 * HashSet::<_>::from_iter(it.cells.iter().map(|cell| &cell.1)).len() > it.cells.len()
        },
        &|it| pegs.is_some() && !it.is_numbers() || has_length(it, usual_length(&it.cells)),
        &|it| usual_length(&it.cells) > 2,
        &|it| !it.is_numbers(),
        &|it| !it.is_rank(),
    ];
    tests.iter().fold(Vec::from_iter(0..columns.len()), |left, test| {
        let passes = |&at: &usize| left.len() == 1 || test(&columns[at]);
        let passed = Vec::from_iter(left.iter().copied().filter(passes));
        if passed.is_empty() { left } else { passed }
    })
}

pub(super) fn choose(mut columns: Vec<Column>, pegs: Option<usize>) -> Words {
    let name =
        |it: &Column| if it.name.is_empty() { it.cells[0].1.clone() } else { it.name.clone() };
    match possible(&columns, pegs)[..] {
        [] => Err(ListError::Empty),
        [only] => {
            let words = columns.swap_remove(only).cells;
            let usual = usual_length(&words);
            let is_alike = |it: &&Column| {
                !it.is_numbers() && it.is_mostly(|it| is_word(it) && length(it) == usual)
            };
            let unused = columns
                .iter()
                .filter(is_alike)
                .take(5)
                .map(|it| format!("{} is not used", quote(&name(it))));
            let has_counts =
                columns.iter().any(|it| it.is_counts() && 2 * it.cells.len() >= words.len());
            Ok((words, unused.chain(has_counts.then(|| COUNTS.into())).collect()))
        }
        [one, other, ..] => Err(ListError::Columns(
            columns[other].cells[0].0,
            name(&columns[one]),
            name(&columns[other]),
        )),
    }
}

pub(super) fn is_name(cell: &str) -> bool {
    NAMES.split(' ').any(|name| name.eq_ignore_ascii_case(cell))
}

pub(super) fn is_number(cell: &str) -> bool {
    cell.contains(char::is_numeric)
        && (cell.replace(['%', ')', ' '], "").parse::<f64>().is_ok() || is_date(cell))
}

pub(super) fn is_word(cell: &str) -> bool {
    let is_usable =
        |c: char| c.is_ascii_alphanumeric() || c == ',' || !c.is_ascii() && !c.is_control();
    !cell.is_empty()
        && cell.chars().all(is_usable)
        && (!cell.contains(',') || joined(cell.split(',')).is_some())
}

/// The word that these are the pegs of, if each is one letter or the name of a color.
pub(super) fn joined<'a>(cells: impl Iterator<Item = &'a str>) -> Option<String> {
    let cells = Vec::from_iter(cells);
    let is_peg = |cell: &&str| cell.graphemes(true).count() == 1;
    let is_color = |cell: &&str| COLOR_NAMES.iter().any(|name| name.eq_ignore_ascii_case(cell));
    (cells.len() > 1 && (cells.iter().all(is_peg) || cells.iter().all(is_color)))
        .then(|| cells.join(","))
}

pub(super) fn length(word: &str) -> usize {
    letters(word).count()
}

pub(super) fn letters(word: &str) -> Box<dyn Iterator<Item = &str> + '_> {
    match word.contains(',') {
        true => Box::new(word.split(',')),
        false if word.is_ascii() => Box::new((0..word.len()).map(|at| &word[at..=at])),
        false => Box::new(word.graphemes(true)),
    }
}

/// The most common length of a word. Of lengths that are equally common, the first one met.
pub(super) fn usual_length(cells: &[Cell]) -> usize {
    let mut counts = BTreeMap::new();
    for (at, (_, word)) in cells.iter().enumerate() {
        counts.entry(length(word)).or_insert((0, std::cmp::Reverse(at))).0 += 1;
    }
    counts.into_iter().max_by_key(|it| it.1).map_or(0, |it| it.0)
}
