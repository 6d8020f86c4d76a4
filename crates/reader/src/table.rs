//! A header that names the columns of the rows below it.

use mastermind_core::notation::PairOrder;

use self::Column::*;
use crate::{
    TurnFault,
    code::candidates,
    dialect::Dialect,
    text::{cells, separator},
    token::{Token, Tokens},
    words::Meaning::{self, Filler, Not, Secret, Wrong},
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
    separator: u8,
}

impl Header {
    /// The header that a line is, if the lines `below` it are its rows.
    pub(crate) fn read(line: &str, below: &[String], dialect: &Dialect) -> Option<Self> {
        let is_filled =
            |it: &&String| it.contains(char::is_alphanumeric) && !it.starts_with("Hint:");
        let has_rows = |it: &Self| match below.iter().take(20).find(is_filled) {
            Some(row) if it.is_spaced() => it.rewrite(row, dialect).is_some(),
            Some(row) => cells(row, it.separator).len() > 1,
            None => !line.contains(' '),
        };
        let marks = if separator(line) == b' ' { &[0, b' '] } else { &[separator(line)][..] };
        marks.iter().find_map(|&mark| Self::parted(line, mark, dialect)).filter(has_rows)
    }

    fn parted(line: &str, separator: u8, dialect: &Dialect) -> Option<Self> {
        let is_spaced = b"\0 ".contains(&separator);
        let names = cells(line.strip_prefix("# ").filter(|_| is_spaced).unwrap_or(line), separator);
        let names = Vec::from_iter(names.iter().map(|name| name.replace('_', " ")));
        let words = Vec::from_iter(names.iter().take(40).map(|name| dialect.tokens(name)));
        let mut columns = Vec::from_iter(words.iter().map(|name| column(name)));
        let all = |kind| Vec::from_iter((0..columns.len()).filter(|&at| columns[at] == kind));
        let (counts, has_answer, others) =
            (all(Count), columns.contains(&Answer), all(Other).len());
        let named = all(Guess).pop().or(all(Vague).pop());
        // With no name for the guess, it is in the last column before the counts.
        let guess = named.or(counts.first().map_or(Some(0), |first| first.checked_sub(1)))?;
        let unknown = Vec::from_iter(all(Unknown).into_iter().filter(|&at| at > guess));
        *columns.get_mut(guess).filter(|_| words.len() > 1)? = Guess;
        if counts.len() <= usize::from(dialect.scoring.tells_pairs()) && !has_answer {
            unknown.iter().for_each(|&at| columns[at] = Count);
        }
        // A program may print its secret where the name of the guess would be.
        let has_secret = !is_spaced && words.concat().means(&[Secret]);
        let is_header = match counts.len() {
            2.. => named.is_some() || has_secret || !words[guess].any(|it| !it.is_unknown()),
            _ if line.starts_with('#') || named.is_none() && (is_spaced || words.len() != 3) => {
                false
            }
            found => {
                has_answer || found == 1 || unknown.len() > 1 && (!is_spaced || words.len() == 3)
            }
        };
        let is_prose = |(name, &it): (&Vec<Token>, _)| {
            name.unknown().len() > 2
                || name.has(": ? !")
                || (it != Guess || named.is_none() && !has_secret) && name.any(Token::is_numeral)
        };
        let is_sentence = separator == b' ' && (others > 1 || unknown.len() > 2);
        let is_code =
            |pegs: &[&str]| pegs.len() > 2 && pegs.iter().all(|peg| dialect.is_symbol(peg));
        let has_code =
            || candidates(line, dialect, &dialect.tokens(line)).iter().any(|it| is_code(&it.pegs));
        let is_header = is_header && !is_sentence && !words.iter().zip(&columns).any(is_prose);
        let columns = columns.into_iter().zip(names).collect();
        (is_header && (has_secret || dialect.has_words() || !has_code()))
            .then_some(Self { columns, separator })
    }

    fn is_spaced(&self) -> bool {
        b"\0 ".contains(&self.separator)
    }

    /// A row as `GUESS = 1 black, 2 white`, in the header's own words, if it is one of this table.
    pub(crate) fn rewrite(
        &self,
        row: &str,
        dialect: &Dialect,
    ) -> Option<Result<String, TurnFault>> {
        let mut cells =
            Some(cells(row, self.separator)).filter(|it| it.len() > 1 || self.is_spaced())?;
        if self.is_spaced() && cells.len() != self.columns.len() {
            // The pegs of a guess may be parted by spaces too.
            cells = crate::text::cells(row, b' ');
            let guess = self.columns.iter().position(|it| it.0 == Guess)?;
            let pegs = guess..=guess + cells.len().checked_sub(self.columns.len())?;
            cells.splice(pegs.clone(), [cells[pegs].join(" ")]);
        }
        // Programs leave out empty cells at the end of a row.
        cells.resize(cells.len().max(self.columns.len()), String::new());
        let of = |kind| self.columns.iter().zip(&cells).filter(move |it| it.0.0 == kind);
        let guess = Vec::from_iter(of(Guess).map(|it| ungrouped(it.1))).join(" ");
        let (counts, filled) =
            (of(Count).count(), of(Count).filter(|it| it.1.parse::<f64>().is_ok()).count());
        // Numbers under names that we don't know are bare, if the user or their sum says which is which.
        let is_known = of(Count).any(|it| !dialect.tokens(&it.0.1).means(&[Meaning::Unknown]));
        let is_bare =
            counts == 1 || !is_known && (counts > 2 || dialect.order != PairOrder::default());
        // A spreadsheet may write 1 as 1.0.
        let count = |((_, name), cell): (&(_, String), &String)| {
            format!("{} {}", cell.trim_end_matches(".0"), if is_bare { "" } else { name })
        };
        let answer =
            of(Answer).next().map(|it| it.1).filter(|_| counts < 2 && self.separator != b' ');
        Some(match (guess.trim(), answer) {
            _ if !row.contains(char::is_alphanumeric) => return None,
            ("", _) if filled == 0 && answer.is_none_or(|it| it.is_empty()) => Ok(String::new()),
            (_, Some(answer)) => Ok(format!("{guess} = {answer}")),
            _ if filled == 0 || self.is_spaced() && filled < counts => return None,
            (guess, _) if guess.is_empty() || filled < counts => Err(TurnFault::Columns),
            _ => Ok(format!("{guess} = {}", Vec::from_iter(of(Count).map(count)).join(", "))),
        })
    }
}

/// Removes a thousands separator, since a spreadsheet may write 1122 as `1,122`.
fn ungrouped(cell: &str) -> String {
    let is_grouped =
        |it: &(&str, &str)| it.0.len() < 3 && it.1.len() == 3 && it.1.parse::<u16>().is_ok();
    cell.split_once([',', ' ']).filter(is_grouped).map_or(cell.into(), |it| [it.0, it.1].concat())
}

fn column(name: &[Token]) -> Column {
    let is_count =
        |it: &Token| it.is_sense() && !matches!(it.meaning, Not | Wrong) && !it.is("+ - –");
    let is_guess = name.has("guess guesses code combination") && !name.has("#");
    match name {
        [peg, ..] if peg.is("peg p") && name.len() - name.numbers().len() == 1 => Guess,
        [_] | [Token { meaning: Filler, .. }, _] if is_guess && !name.any(Token::matters) => Guess,
        [only] if only.is("attempt try move row number digits pegs colors word") => Vague,
        _ if name.any(is_count) && name.unknown().is_empty()
            || name.len() == 1 && name.has("a") =>
        {
            Count
        }
        _ if name.has("answer feedback result reply response marks score") => Answer,
        _ if name.any(Token::matters) => Unknown,
        _ => Other,
    }
}
