//! Lists in lines of text: a word a line, several on a line, or the rows of a table.

use std::collections::BTreeMap;

use super::{
    ListError,
    columns::{
        Cell, Column, choose, is_name, is_number, is_word, joined, pegs, possible, usual_length,
    },
};
use crate::text::{cells, separator};

/// The most lines that may be a title or a header, and the rows by which those are judged.
const HEAD: usize = 10;
const SAMPLE: usize = 100;

struct Row {
    line: usize,
    cells: Vec<String>,
    is_spaced: bool,
    ends_in_colon: bool,
}

/// The words, and whether counts stand beside them. The lines of a title or a header are `skipped`.
pub(super) fn read(
    lines: Vec<Cell>,
    length: Option<usize>,
    skipped: &mut Vec<usize>,
) -> Result<(Vec<Cell>, bool), ListError> {
    let mut rows =
        Vec::from_iter(lines.into_iter().map(Row::new).filter(|row| row.filled().count() > 0));
    let head = (0..HEAD.min(rows.len().saturating_sub(1)))
        .take_while(|&at| is_head(&rows[at..], length))
        .count();
    let head = Vec::from_iter(rows.drain(..head));
    skipped.extend(head.iter().map(|row| row.line));
    let header = head.iter().rfind(|it| {
        it.cells.len() > 1 && it.cells.len() == rows[0].cells.len() && it.filled().any(is_word)
    });

    // Without a header the numbers and the other cells are counted apart, so that a word is in the
    // same column whether or not its line is numbered.
    let mut columns = BTreeMap::<(bool, usize), Column>::new();
    let mut alone = Vec::new();
    for Row { line, cells, .. } in &rows {
        let mut counts = [0; 2];
        for (at, cell) in cells.iter().enumerate().filter(|it| !it.1.is_empty()) {
            let kind = is_number(cell);
            counts[usize::from(kind)] += 1;
            let key = if header.is_some() {
                (false, at)
            } else {
                (kind, counts[usize::from(kind)].min(SAMPLE))
            };
            if cells.len() == 1 {
                alone.push((*line, cell.clone()));
                continue;
            }
            let name = || header.and_then(|it| it.cells.get(at)).cloned().unwrap_or_default();
            let column =
                columns.entry(key).or_insert_with(|| Column { name: name(), cells: Vec::new() });
            column.cells.push((*line, cell.clone()));
        }
    }
    let columns = Vec::from_iter(columns.into_values());
    let possible = possible(&columns, length);
    let Some(&first) = possible.first() else { return Ok((alone, false)) };
    let (are_numbers, width) =
        (columns[first].is_numbers(), rows.iter().map(|row| row.cells.len()).max());
    let is_pairs = rows.len() > 1
        && width == Some(2)
        && (are_numbers || !rows[0].is_spaced)
        && alone.is_empty();
    let is_alike =
        |&at: &usize| usual_length(&columns[at].cells) == usual_length(&columns[first].cells);
    let is_wide = rows.len() == 1 && !are_numbers
        || width > Some(8) && columns.iter().all(|it| it.is_numbers() == are_numbers);
    let is_table = header.is_some()
        || !are_numbers && columns.iter().any(Column::is_numbers) && !rows[0].is_spaced;
    if !is_table
        && (is_wide
            || possible.len() > 1
                && (possible.iter().all(is_alike) || length.is_some() && rows[0].is_spaced)
                && !is_pairs)
    {
        let words =
            rows.iter().flat_map(|row| row.filled().map(|cell| (row.line, cell.to_owned())));
        return Ok((words.filter(|cell| are_numbers || !is_number(&cell.1)).collect(), false));
    }
    let (mut words, has_counts) = choose(columns, length)?;
    words.extend(alone);
    words.sort_by_key(|cell| cell.0);
    // A row with nothing in that column may have its word in another.
    let is_lost =
        |row: &&Row| header.is_none() && words.binary_search_by_key(&row.line, |it| it.0).is_err();
    match rows.iter().find(is_lost) {
        Some(row) => Err(ListError::Line(row.line, row.cells.join(" "))),
        None => Ok((words, has_counts)),
    }
}

impl Row {
    fn new((line, text): Cell) -> Self {
        if !text.contains(|c: char| !c.is_alphanumeric()) {
            return Self { line, cells: vec![text], is_spaced: true, ends_in_colon: false };
        }
        let mut rest = ["- ", "+ ", "• "]
            .iter()
            .find_map(|it| text.trim_start().strip_prefix(it))
            .unwrap_or(&text);
        // A label such as `Shortlist:` is not a word, but a word may be followed by its count.
        if let Some((label, after)) = rest.split_once([':', '='])
            && !after.trim().is_empty()
        {
            let is_count = is_number(after.trim().trim_end_matches(','))
                && pegs(after.trim()).count() < pegs(label.trim()).count() + 3;
            if !is_count
                && !label.contains([',', ';', '\t', '|'])
                && !after.trim().contains(' ')
                    | after.contains(',')
                    | (label.len() != after.split_whitespace().next().map_or(0, str::len))
                && line <= HEAD
                && !is_number(label)
            {
                rest = after;
            }
        }
        if let Some((word, _)) =
            rest.split_once(" (").filter(|it| is_word(it.0) && it.1.ends_with(')'))
        {
            rest = word;
        }
        let mark = separator(rest);
        let spaced = if mark == b' ' { rest.replace([':', '='], " ") } else { rest.to_owned() };
        let word = |cell: &String| {
            let cell = cell.trim_matches(['"', '\'', '`', '[', ']', '(', ')', '{', '}', ' ']);
            // Hunspell writes a word's affixes after a slash.
            let cell = cell
                .split_once('/')
                .filter(|it| it.0.ends_with(char::is_alphabetic))
                .map_or(cell, |it| it.0);
            joined(&Vec::from_iter(cell.split([' ', '-']))).unwrap_or(cell.to_owned())
        };
        let mut cells = Vec::from_iter(cells(&spaced, mark).iter().map(word));
        let filled = Vec::from_iter(cells.iter().filter(|cell| !cell.is_empty()));
        if let Some(code) = joined(&filled) {
            cells = vec![code];
        }
        Self { line, cells, is_spaced: mark == b' ', ends_in_colon: text.trim_end().ends_with(':') }
    }

    fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

/// Whether the first of these rows is a title, a header or the number of words.
fn is_head(rows: &[Row], length: Option<usize>) -> bool {
    let (row, below) = (&rows[0], &rows[1..rows.len().min(SAMPLE)]);
    let cells = rows
        .iter()
        .take(SAMPLE)
        .skip(usize::from(row.cells.len() > 1))
        .flat_map(Row::filled)
        .filter(|cell| is_word(cell) && !is_name(cell));
    let (numbers, words): (Vec<Cell>, _) =
        cells.map(|cell| (0, cell.to_owned())).partition(|it| is_number(&it.1));
    let usual = length.unwrap_or(usual_length(
        if words.len() < below.len() / 2 + 1 && !numbers.is_empty() { &numbers } else { &words },
    ));
    let is_like = |cell: &str| is_word(cell) && pegs(cell).count() == usual && !is_name(cell);
    let is_capital = |row: &Row| row.filled().any(|cell| cell.contains(char::is_uppercase));
    let stands_out = row.ends_in_colon || is_capital(row) && !below.iter().any(is_capital);
    match Vec::from_iter(row.filled())[..] {
        _ if !row.filled().any(|cell| cell.contains(char::is_alphanumeric) || !cell.is_ascii()) => {
            true
        }
        // A header such as `words` may have the usual length, and so be a word of the list. It is
        // a header only if it stands out, or breaks the sorted order.
        [only] if row.cells.len() == 1 && pegs(only).count() == usual && is_word(only) => {
            let is_count = is_number(only)
                && numbers.len() == 1
                && words.iter().all(|it| pegs(&it.1).all(|peg| peg.len() < 3 && !is_number(peg)));
            is_count
                || is_name(only)
                    && (stands_out || words.len() > 4 && words.is_sorted() && *only > *words[0].1)
        }
        [only] if row.cells.len() == 1 => {
            let is_apart = below[0].line > row.line + 1
                && below.get(1).is_some_and(|it| it.line == below[0].line + 1);
            is_name(only)
                || stands_out
                || is_apart
                || is_number(only) && (numbers.len() == 1 || only.parse() == Ok(rows.len() - 1))
        }
        ref cells => {
            let has_numbers = |row: &Row| row.filled().any(is_number);
            let is_named = cells.iter().any(|cell| is_name(cell))
                && !cells.iter().all(|it| pegs(it).count() == usual && row.is_spaced);
            let is_above_numbers = !has_numbers(row) && below.iter().rev().take(3).all(has_numbers);
            let is_title = row.is_spaced
                && below.iter().rev().take(3).all(|it| it.cells.len() == 1)
                && cells.iter().any(|it| !is_like(it) && !is_number(it));
            is_named && cells.len() < 9
                || is_above_numbers
                || row.ends_in_colon
                || !is_like(cells[0])
                    && (is_title || !cells.iter().any(|it| is_like(it)) && length.is_none())
        }
    }
}
