//! A header that names the columns of the rows below it.

use super::{
    PairOrder, TurnFault, stated_counts,
    words::{Meaning, Meaning::*, Token, Tokens, Words},
};

pub(super) struct Header {
    /// What each column holds. `Label` stands for the guess or one peg of it, `All` for a whole
    /// answer, and `Black`, `White` or `Total` for that count.
    columns: Vec<Meaning>,
    /// The separator between cells. A space means one or more spaces, and 0 means two or more.
    mark: u8,
    /// The first column name, after the guess's, that is not understood.
    unknown: Option<String>,
}

impl Header {
    /// Reads a line as a header. The caller has made sure that it is not a turn.
    pub(super) fn read(line: &str, words: &Words) -> Option<Self> {
        let mark = b"\t;|,".iter().copied().find(|&mark| line.trim().contains(char::from(mark)));
        let mut found = mark
            .map_or(vec![0, b' '], |mark| vec![mark])
            .into_iter()
            .filter_map(|mark| Self::parted(line, mark, words));
        let first = found.next()?;
        Some(found.find(|other| other.is_clear() && !first.is_clear()).unwrap_or(first))
    }

    fn parted(line: &str, mark: u8, words: &Words) -> Option<Self> {
        let cells = Some(cells(line, mark)).filter(|cells| cells.len() > 1)?;
        let names: Vec<_> =
            cells.iter().map(|cell| words.tokens(&cell.replace('_', " "))).collect();
        let has_strikes = names.iter().any(|name| matches!(&name[..], [only] if only.is("a s h")));
        let mut columns: Vec<_> = names.iter().map(|name| column(name, has_strikes)).collect();
        let is_count = |column: &Meaning| matches!(column, Black | White | Total | Right);
        if !columns.contains(&Label) {
            // No column is plainly the guess. Take the last with a vague name such as `attempt`, or
            // else the first column if all the others are counts.
            let vague = columns.iter().rposition(|&column| column == Digit);
            let only = (columns.len() > 2
                && names[0].numbers().is_empty()
                && !is_count(&columns[0])
                && columns[1..].iter().all(is_count))
            .then_some(0);
            vague.or(only).into_iter().for_each(|guess| columns[guess] = Label);
        }
        if columns.contains(&White) && !columns.contains(&Black) {
            columns
                .iter_mut()
                .filter(|column| **column == Right)
                .for_each(|column| *column = Black);
        }
        let guess = columns.iter().position(|&column| column == Label);
        let is_unknown =
            |&at: &usize| matches!(columns[at], Unknown | Right) && !cells[at].is_empty();
        let unknown =
            (guess.unwrap_or(0) + 1..cells.len()).find(is_unknown).map(|at| cells[at].clone());
        let is_prose = mark == b' '
            && (guess.is_none()
                || columns.iter().filter(|it| matches!(it, Unknown | Filler)).count() > 2)
            || names
                .iter()
                .any(|name| name.iter().filter(|token| token.meaning == Unknown).count() > 2)
            || cells[0].ends_with(':') && names[0].len() > 1 && !cells[1..].concat().contains(':')
            || names.iter().any(|name| !matches!(name.numbers()[..], [] | [0..=16]));
        let header = Self { columns, mark, unknown };
        (!is_prose
            && (header.is_clear()
                || cells.len() > 2
                    && header.unknown.is_some()
                    && names.concat().numbers().is_empty()))
        .then_some(header)
    }

    /// The columns of the answer, from the left, and the order that they are in.
    fn answer(&self) -> Option<(Vec<usize>, PairOrder)> {
        let find = |wanted| self.columns.iter().position(|&column| column == wanted);
        let pair = |other, orders: [PairOrder; 2]| {
            let (black, other) = find(Black).zip(find(other))?;
            Some((vec![black.min(other), black.max(other)], orders[usize::from(other < black)]))
        };
        let is_alone = self.unknown.is_none() && find(White).is_none();
        let single = find(All).or(find(Black).or(find(Total)).filter(|_| is_alone));
        (pair(White, [PairOrder::BlackWhite, PairOrder::WhiteBlack]))
            .or(pair(Total, [PairOrder::BlackTotal, PairOrder::TotalBlack]))
            .or(single.map(|column| (vec![column], PairOrder::BlackWhite)))
            .filter(|_| self.columns.contains(&Label))
    }

    /// Whether it says where the guess and its answer are.
    pub(super) fn is_clear(&self) -> bool {
        self.answer().is_some()
    }

    fn is_spaced(&self) -> bool {
        self.mark == 0 || self.mark == b' '
    }

    /// What a bare pair means in this row. If [`rewrite`](Self::rewrite) could not rearrange the
    /// row, the header applies only if its answer columns directly follow the guess.
    pub(super) fn order(&self, row: &str, rewritten: bool) -> Result<PairOrder, TurnFault> {
        let guess = self.columns.iter().rposition(|&column| column == Label);
        match self.answer() {
            Some((answer, order))
                if rewritten
                    || answer
                        .iter()
                        .zip(1..)
                        .all(|(&at, n)| Some(at) == guess.map(|guess| guess + n)) =>
            {
                Ok(order)
            }
            Some(_) => Err(TurnFault::Columns),
            None if cells(row, self.mark).len() == self.columns.len()
                || guess.is_some() && !self.is_spaced() =>
            {
                Err(TurnFault::Column(self.unknown.clone().unwrap_or_default()))
            }
            None => Ok(PairOrder::BlackWhite),
        }
    }

    /// A row as `GUESS=ANSWER`, if it has the header's columns. A row not yet filled in is empty.
    pub(super) fn rewrite(&self, row: &str) -> Option<Result<String, TurnFault>> {
        let (answer, mut cells) = (self.answer()?.0, cells(row, self.mark));
        while cells.len() > self.columns.len() && cells.pop_if(|cell| cell.is_empty()).is_some() {}
        // Programs leave out empty cells at the end of a row.
        if !self.columns.get(cells.len()..)?.iter().all(|it| matches!(it, Unknown | Filler)) {
            return None;
        }
        let is_count =
            |&at: &usize| cells[at].parse::<f64>().is_ok() || answer.len() == 1 && self.mark == 0;
        if self.is_spaced() && (cells.len() < self.columns.len() || !answer.iter().all(is_count)) {
            return None;
        }
        let pegs = cells.iter().zip(&self.columns).filter(|&(_, &column)| column == Label);
        let guess = pegs.map(|(cell, _)| ungrouped(cell)).collect::<Vec<_>>().join(" ");
        // A spreadsheet may write 1 as 1.0.
        let answer: Vec<_> = answer.iter().map(|&at| cells[at].trim_end_matches(".0")).collect();
        Some(match (guess.trim(), answer.iter().filter(|cell| cell.is_empty()).count()) {
            ("", empty) if empty == answer.len() => Ok(String::new()),
            (guess, empty) if guess.is_empty() || 0 < empty && empty < answer.len() => {
                Err(TurnFault::Columns)
            }
            (guess, _) => Ok(format!("{guess}={}", answer.join(","))),
        })
    }
}

/// Removes a thousands separator. A spreadsheet may write 1122 as `1,122`, which would otherwise be
/// read as turn 1 with the guess 122.
fn ungrouped(cell: &str) -> String {
    match cell.split_once([',', ' ']) {
        Some((high, low)) if high.len() < 3 && low.len() == 3 && low.parse::<u16>().is_ok() => {
            format!("{high}{low}")
        }
        _ => cell.to_owned(),
    }
}

fn cells(line: &str, mark: u8) -> Vec<String> {
    let filled = |cell: &str| Some(cell.trim().to_owned()).filter(|cell| !cell.is_empty());
    if mark == 0 || mark == b' ' {
        return line.split(if mark == 0 { "  " } else { " " }).filter_map(filled).collect();
    }
    let mut format = csv::ReaderBuilder::new();
    let mut reader =
        format.has_headers(false).delimiter(mark).trim(csv::Trim::All).from_reader(line.as_bytes());
    reader.deserialize().next().and_then(Result::ok).unwrap_or_default()
}

/// What a column of this name holds. Beside a column of strikes, `B` means balls, which are white.
fn column(name: &[Token], has_strikes: bool) -> Meaning {
    let has = |entries| name.iter().any(|token| token.is(entries));
    let is_sense = |meaning: &Meaning| {
        matches!(meaning, Black | White | Total | Right | Wrong | Not | Placed | Misplaced)
    };
    let senses: Vec<_> = name
        .iter()
        .filter(|token| !token.is("- + –"))
        .map(|token| token.meaning)
        .filter(is_sense)
        .collect();
    let subject = stated_counts::subject(&senses).unwrap_or(Miss);
    match name {
        [peg] | [peg, Token { meaning: Number(_), .. }] if peg.is("peg p") => Label,
        [only] | [Token { meaning: Filler, .. }, only]
            if only.is("guess guesses code combination") && !has("#") =>
        {
            Label
        }
        [only] if only.is("attempt try move row number digits pegs colors word") => Digit,
        [only] if only.is("a b") => {
            if only.is("b") && has_strikes {
                White
            } else {
                Black
            }
        }
        _ if name.iter().any(|token| token.text.starts_with(char::is_numeric)) => Unknown,
        _ if subject != Miss => subject,
        _ if has("answer feedback result reply response marks score") => All,
        _ if name.iter().any(Token::matters) => Unknown,
        _ => Filler,
    }
}
