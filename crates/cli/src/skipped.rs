//! The lines of a file that held text but no turn or word, and what else its reader assumed.

use mastermind_core::quote;

/// So many are quoted. The rest are named by their numbers alone.
const QUOTED_LINES: usize = 5;

/// `place` follows the number of a line, to say whose it is.
pub(crate) fn name(skipped: &[usize], notes: &[String], file: &str, place: &str) {
    let lines: Vec<&str> = mastermind_reader::lines(file).collect();
    let (quoted, rest) = skipped.split_at(skipped.len().min(QUOTED_LINES));
    for &line in quoted {
        note!("note: skipped line {line}{place}, {}", quote(lines[line - 1].trim()));
    }
    if !rest.is_empty() {
        let rest: Vec<_> = rest.iter().map(|line| format!("line {line}")).collect();
        note!("note: also skipped {}{place}", rest.join(", "));
    }
    let list = place.strip_prefix(" of ").map_or(String::new(), |name| format!("{name}: "));
    notes.iter().for_each(|text| note!("note: {list}{text}"));
}
