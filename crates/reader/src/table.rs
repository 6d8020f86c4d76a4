//! A header that names the columns of the rows below it.

use mastermind_core::notation::PairOrder;

use crate::{
    TurnFault,
    code::candidates,
    dialect::Dialect,
    text::{cells, separator},
    token::{Token, Tokens, tokens},
    words::Meaning::*,
};

#[derive(Clone, Copy, PartialEq)]
enum Column {
    /// The guess, or one peg of it.
    Guess,
    /// A name such as `attempt`, which holds the guess unless another column does.
    Vague,
    Count,
    Answer,
    Unknown,
    Other,
}

#[derive(PartialEq)]
pub(crate) struct Header {
    columns: Vec<(Column, String)>,
    /// As [`cells`] takes it, or `None` for two or more spaces.
    separator: Option<u8>,
}

impl Header {
    pub(crate) fn read(line: &str, dialect: &Dialect) -> Option<Self> {
        match separator(line) {
            b' ' => Self::parted(line, None, dialect)
                .or_else(|| Self::parted(line, Some(b' '), dialect)),
            mark => Self::parted(line, Some(mark), dialect),
        }
    }

    fn parted(line: &str, separator: Option<u8>, dialect: &Dialect) -> Option<Self> {
        let mut header = Self { columns: Vec::new(), separator };
        let uncommented = line.strip_prefix("# ").filter(|_| header.is_spaced()).unwrap_or(line);
        let names =
            Vec::from_iter(header.cells(uncommented).iter().map(|name| name.replace('_', " ")));
        let words =
            Vec::from_iter(names.iter().map(|it| tokens(it, &dialect.words, dialect.scoring)));
        let mut columns = Vec::from_iter(words.iter().map(|name| column(name)));
        let all = |columns: &[Column], kind| {
            Vec::from_iter((0..columns.len()).filter(|&at| columns[at] == kind))
        };
        let (counts, has_answer) =
            (all(&columns, Column::Count), columns.contains(&Column::Answer));
        if names.len() < 2 {
            return None;
        }
        let has_name = columns.contains(&Column::Guess) || columns.contains(&Column::Vague);
        if !columns.contains(&Column::Guess) {
            // With no name for the guess, it is in the last column before the counts.
            let before = counts.first().map_or(Some(0), |first| first.checked_sub(1));
            let guess = all(&columns, Column::Vague).pop().or(before)?;
            *columns.get_mut(guess)? = Column::Guess;
        }
        let guess = all(&columns, Column::Guess).pop()?;
        let unknown =
            Vec::from_iter(all(&columns, Column::Unknown).into_iter().filter(|&at| at > guess));
        let needed = if dialect.scoring.tells_pairs() { 2 } else { 1 };
        if counts.len() < needed && !has_answer {
            unknown.iter().for_each(|&at| columns[at] = Column::Count);
        }
        // A program may print its secret where the name of the guess would be.
        let has_secret = words.concat().means(&[Secret]) && !header.is_spaced();
        let is_name = |name: &[Token]| name.unknown().count() < 3 && !name.has(": ? !");
        let is_named = has_name
            || match counts.len() {
                0 | 1 => !header.is_spaced() && names.len() == 3,
                _ => has_secret || words[guess].iter().all(Token::is_unknown),
            };
        let is_sentence = separator == Some(b' ')
            && (all(&columns, Column::Other).len() > 1 || unknown.len() > 2);
        let has_code = !dialect.has_words()
            && !has_secret
            && candidates(line, &tokens(line, &dialect.words, dialect.scoring), dialect)
                .iter()
                .any(|it| it.pegs.len() > 2 && it.pegs.iter().all(|peg| dialect.is_symbol(peg)));
        let is_clear = counts.len() > 1
            || !line.starts_with('#')
                && (has_answer
                    || !counts.is_empty()
                    || unknown.len() >= 2
                        && (!header.is_spaced() || guess == 0 && names.len() == 3));
        let has_numbers = (0..names.len())
            .any(|at| columns[at] != Column::Guess && words[at].iter().any(Token::is_numeral));
        header.columns = columns.into_iter().zip(names).collect();
        let is_header = is_clear && is_named && words.iter().all(|name| is_name(name));
        (is_header && !is_sentence && !has_code && !has_numbers).then_some(header)
    }

    fn is_spaced(&self) -> bool {
        self.separator.is_none_or(|mark| mark == b' ')
    }

    fn cells(&self, line: &str) -> Vec<String> {
        let wide = || {
            line.split("  ").map(str::trim).filter(|it| !it.is_empty()).map(String::from).collect()
        };
        self.separator.map_or_else(wide, |mark| cells(line, mark))
    }

    /// Whether the line below could be a row of the table, whole or not. A table may have none yet.
    pub(crate) fn is_row(&self, line: Option<&String>, dialect: &Dialect) -> bool {
        let is_cut = |line: &String| !self.is_spaced() && self.cells(line).len() > 1;
        line.map_or(
            self.columns.iter().all(|it| it.0 != Column::Unknown && !it.1.contains(' '))
                && !self.is_spaced(),
            |line| self.rewrite(line, dialect).is_some() || is_cut(line),
        )
    }

    /// A row as `GUESS = 1 black, 2 white`, in the header's own words, if it is one of this table.
    pub(crate) fn rewrite(
        &self,
        row: &str,
        dialect: &Dialect,
    ) -> Option<Result<String, TurnFault>> {
        let mut cells = self.cells(row);
        if self.is_spaced() && cells.len() != self.columns.len() {
            cells = crate::text::cells(row, b' ');
            // The pegs of a guess may be parted by spaces too.
            let guess = self.columns.iter().position(|it| it.0 == Column::Guess)?;
            let pegs = guess..=guess + cells.len().checked_sub(self.columns.len())?;
            let joined = cells[pegs.clone()].join(" ");
            cells.splice(pegs, [joined]);
        }
        if cells.len() < 2 || !row.contains(char::is_alphanumeric) {
            return None;
        }
        // Programs leave out empty cells at the end of a row.
        cells.resize(cells.len().max(self.columns.len()), String::new());
        let of = |kind| {
            Vec::from_iter(
                self.columns
                    .iter()
                    .zip(&cells)
                    .filter(|it| it.0.0 == kind)
                    .map(|it| (&*it.0.1, &**it.1)),
            )
        };
        let guess = Vec::from_iter(of(Column::Guess).iter().map(|it| ungrouped(it.1))).join(" ");
        let (counts, answer) = (of(Column::Count), of(Column::Answer));
        let is_number = |cell: &str| cell.parse::<f64>().is_ok();
        let (filled, is_blank) =
            (counts.iter().filter(|it| is_number(it.1)).count(), guess.trim().is_empty());
        let is_known = |name| !tokens(name, &dialect.words, dialect.scoring).means(&[Unknown]);
        // Numbers under names that we don't know are bare, if the user or their sum says which is which.
        let is_bare = !counts.iter().any(|it| is_known(it.0))
            && (counts.len() != 2 || dialect.order != PairOrder::default())
            || counts.len() == 1;
        let count = |&(name, cell): &(&str, &str)| {
            // A spreadsheet may write 1 as 1.0.
            format!("{} {}", cell.trim_end_matches(".0"), if is_bare { "" } else { name })
        };
        Some(match answer[..] {
            [(_, answer), ..] if counts.len() < 2 && !is_blank && !self.is_spaced() => {
                Ok(format!("{guess} = {answer}"))
            }
            _ if is_blank && filled == 0 && answer.iter().all(|it| it.1.is_empty()) => {
                Ok(String::new())
            }
            [(_, answer), ..] if counts.len() < 2 && !is_blank && self.separator.is_none() => {
                Ok(format!("{guess} = {answer}"))
            }
            _ if filled == 0 || self.is_spaced() && filled < counts.len() => return None,
            _ if is_blank || filled < counts.len() => Err(TurnFault::Columns),
            _ => Ok(format!("{guess} = {}", Vec::from_iter(counts.iter().map(count)).join(", "))),
        })
    }
}

/// Removes a thousands separator, since a spreadsheet may write 1122 as `1,122`.
fn ungrouped(cell: &str) -> String {
    match cell.split_once([',', ' ']) {
        Some((high, low)) if high.len() < 3 && low.len() == 3 && low.parse::<u16>().is_ok() => {
            format!("{high}{low}")
        }
        _ => cell.to_owned(),
    }
}

fn column(name: &[Token]) -> Column {
    match name {
        [peg, ..] if peg.is("peg p") && name.len() - name.numbers().len() == 1 => Column::Guess,
        [only] | [Token { meaning: Filler, .. }, only]
            if only.is("guess guesses code combination") && !name.has("#") =>
        {
            Column::Guess
        }
        [only] if only.is("attempt try move row number digits pegs colors word") => Column::Vague,
        [only] if only.is("a") => Column::Count,
        _ if name
            .iter()
            .any(|it| it.is_sense() && !matches!(it.meaning, Not | Wrong) && !it.is("+ - –"))
            && !name.means(&[Unknown]) =>
        {
            Column::Count
        }
        _ if name.has("answer feedback result reply response marks score") => Column::Answer,
        _ if name.iter().any(Token::matters) => Column::Unknown,
        _ => Column::Other,
    }
}
