//! The lines of a file that held text but no turn or word, and what else its reader assumed.

use mastermind_core::quote;

/// So many are quoted. The rest are named by their numbers alone.
const QUOTED_LINES: usize = 5;

/// `list` is the name of the file, if that is a list and not the turns.
pub(crate) fn name(skipped: &[usize], notes: &[String], file: &str, list: Option<&str>) {
    let place = list.map_or(String::new(), |name| format!(" of {name}"));
    let lines: Vec<&str> = mastermind_reader::lines(file).collect();
    let (quoted, rest) = skipped.split_at(skipped.len().min(QUOTED_LINES));
    for &line in quoted {
        note!("note: skipped line {line}{place}, {}", quote(lines[line - 1].trim()));
    }
    if !rest.is_empty() {
        let rest: Vec<_> = rest.iter().map(|line| format!("line {line}")).collect();
        note!("note: also skipped {}{place}", rest.join(", "));
    }
    let list = list.map_or(String::new(), |name| format!("{name}: "));
    notes.iter().for_each(|text| note!("note: {list}{text}"));
}
