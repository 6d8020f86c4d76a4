//! Lists of sums and equations, in which `+ - * / =` are letters and so part nothing.

use super::columns::Cell;
use crate::text::{lines, uncommented};

/// Whether `text` is digits joined by operators.
pub(super) fn is_sum(text: &str) -> bool {
    let is_operator = |c| "+-*/=".contains(c);
    text.ends_with(|c: char| c.is_ascii_digit())
        && text.contains(is_operator)
        && text.chars().all(|c| c.is_ascii_digit() || is_operator(c))
}

/// The entries of a list that is mostly sums. The lines above the first sum are `skipped`.
pub(super) fn read(text: &str, skipped: &mut Vec<usize>) -> Option<Vec<Cell>> {
    // Codes such as `1-2-3-4`, dates and counts such as `1234=5` hold neither of these signs.
    text.split(['+', '*']).skip(1).find(|after| after.starts_with(|c: char| c.is_ascii_digit()))?;
    let is_gap = |c: char| c.is_whitespace() || ",;\"'[]\u{feff}".contains(c);
    let entries = (1..).zip(lines(text)).flat_map(|(number, line)| {
        let entries = uncommented(line, |_| false).split(is_gap).filter(|it| !it.is_empty());
        entries.map(move |entry| (number, entry.to_owned()))
    });
    let mut entries = Vec::from_iter(entries);
    if 2 * entries.iter().filter(|it| is_sum(&it.1)).count() <= entries.len() {
        return None;
    }
    let first = entries.iter().position(|it| is_sum(&it.1))?;
    *skipped = Vec::from_iter(entries.drain(..first).map(|it| it.0));
    skipped.dedup();
    Some(entries)
}
