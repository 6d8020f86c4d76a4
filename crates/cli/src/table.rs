//! Text in columns.

use unicode_width::UnicodeWidthStr;

use crate::failure::Failure;

/// Prints the [`text`] of these rows.
pub(crate) fn print(
    rows: impl IntoIterator<Item = Vec<String>>,
    alignment: &str,
) -> Result<(), Failure> {
    text(rows, alignment).lines().try_for_each(|line| say!("{line}"))
}

/// Lays out rows of plain cells. `alignment` has a `<` or `>` for each column; any more are `>`.
pub(crate) fn text(rows: impl IntoIterator<Item = Vec<String>>, alignment: &str) -> String {
    let rows: Vec<_> = rows.into_iter().collect();
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()
    };
    let widths: Vec<usize> = (0..).map_while(width).collect();
    let line = |row: &Vec<String>| {
        let cells = row.iter().zip(&widths).enumerate().map(|(column, (cell, width))| {
            let padding = " ".repeat(width - cell.width());
            match alignment.as_bytes().get(column) {
                Some(b'<') => format!("{cell}{padding}"),
                _ => format!("{padding}{cell}"),
            }
        });
        cells.collect::<Vec<_>>().join("  ").trim_end().to_owned()
    };
    rows.iter().map(line).collect::<Vec<_>>().join("\n")
}
