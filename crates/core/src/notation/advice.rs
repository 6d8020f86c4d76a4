//! Finds the rules that a text states, and the settings that might make a refused text readable.

use strum::VariantArray;
use unicode_segmentation::UnicodeSegmentation;

use super::{
    AnswerError, Notation, Remedy, Symbols, TurnError, TurnFault,
    clean::plain,
    dialect::Dialect,
    pairing::Entry,
    symbols::fold,
    words::{Meaning, Tokens},
};
use crate::{Board, CodeError, Scoring, code::DEFAULT_SYMBOLS};

/// The rules in a title that this program printed, such as `Board 4x8, per-peg scoring`.
pub(super) fn stated_rules(line: &str) -> Option<(Board, Option<Scoring>)> {
    let breaking = || line.strip_prefix("Breaking ")?.split_once(" on ");
    let title = || line.strip_prefix("Ranked game for ")?.rsplit_once(": ");
    let rest = line.strip_prefix("Board ").or(line
        .split_once("not ranked: ")
        .or_else(breaking)
        .or_else(title)
        .map(|it| it.1))?;
    let board = rest.split(',').next()?.split(" with ").next()?.parse().ok()?;
    Some((
        board,
        Scoring::VARIANTS.iter().copied().find(|rule| rest.contains(&format!(" {rule} scoring"))),
    ))
}

/// Adds to an error the remedies that are worth trying.
pub(super) fn advise(
    mut error: TurnError,
    entries: &[Entry<'_>],
    dialect: &Dialect,
    pegs: Option<usize>,
) -> TurnError {
    let (notation, tokens) =
        (&dialect.notation, dialect.words.tokens(&plain(&error.text, |_| false)));
    let word = |word: &str| Remedy::Word(word.to_owned());
    let right = tokens.iter().find(|it| it.meaning == Meaning::Right && tokens.numbers().len() > 2);
    let mut remedies: Vec<_> = match &mut error.fault {
        TurnFault::Guess { error: CodeError::Symbol { symbol, .. }, advice } if symbol == "." => {
            *advice = Some("write a hole as `_`, and a whole number without `.0`".to_owned());
            Vec::new()
        }
        TurnFault::Guess { error: CodeError::Symbol { .. }, .. } => {
            let guess = |entry: &Entry<'_>| match entry
                .splits
                .iter()
                .find(|it| Some(it.pegs) == pegs && it.pegs > 2)
            {
                Some(split) => {
                    split.clues[0].colors.iter().map(|&it| notation.symbol(it).to_owned()).collect()
                }
                None => entry
                    .line
                    .attempt(pegs)
                    .filter(|it| it.is_turn_like || entry.place == error.place)
                    .map_or(Vec::new(), |it| it.pegs),
            };
            for_symbols(entries.iter().take(1000).flat_map(guess), notation)
        }
        TurnFault::Guess { error: CodeError::Length { expected, found }, advice } => {
            let lost_zero = *found < *expected && notation.uses('0');
            *advice = lost_zero
                .then(|| "if it began with 0, a spreadsheet may have dropped that".to_owned());
            Vec::new()
        }
        TurnFault::TwoLengths(one, other) => vec![Remedy::Pegs(*one), Remedy::Pegs(*other)],
        TurnFault::Column(name) => vec![word(name)],
        TurnFault::Word(first) => {
            let words = tokens.unknown().skip_while(|other| other != first).map(word);
            [Remedy::Scoring(Scoring::Positional)].into_iter().chain(words).take(5).collect()
        }
        TurnFault::Answer(AnswerError::Twofold(mark)) => vec![word(mark)],
        TurnFault::Answer(AnswerError::Vague) if right.is_some() => {
            Vec::from_iter(right.map(|it| word(&it.text)))
        }
        TurnFault::Answer(_) => {
            [Scoring::Black, Scoring::Total, Scoring::Positional, Scoring::Standard]
                .map(Remedy::Scoring)
                .into()
        }
        _ => Vec::new(),
    };
    remedies.dedup();
    *error.remedies = remedies;
    error
}

/// Remedies for guesses that use symbols which the board lacks. `pegs` are all their symbols.
fn for_symbols(pegs: impl Iterator<Item = String>, notation: &Notation) -> Vec<Remedy> {
    let mut used: Vec<String> = Vec::new();
    for peg in pegs.filter(|peg| peg != "_") {
        if used.len() <= Board::MAX_COLORS && !used.iter().any(|seen| fold(seen) == fold(&peg)) {
            used.push(peg);
        }
    }
    if notation.has_own_symbols() {
        let new = used.into_iter().filter(|peg| notation.color(peg).is_none());
        return own_symbols(notation.symbols().iter().cloned().chain(new).collect());
    }
    let color = |peg: &String| DEFAULT_SYMBOLS.find(&peg.to_uppercase()).filter(|_| peg.len() == 1);
    let colors: Option<Vec<usize>> = used.iter().map(color).collect();
    let Some(colors) = colors.filter(|colors| colors.iter().any(|&color| color < 10)) else {
        return own_symbols(used);
    };
    let needed = colors.iter().max().map_or(0, |color| color + 1);
    let highest_digit =
        colors.iter().filter(|&&color| color < 9).max().map_or(0, |color| color + 1);
    let board_colors = notation.board().colors();
    match needed {
        10 if highest_digit < board_colors => {
            let from_zero = format!("0{}", &DEFAULT_SYMBOLS[..board_colors - 1]);
            vec![Remedy::Colors(10), Remedy::Symbols(from_zero)]
        }
        ..10 => vec![Remedy::Colors(needed), Remedy::Colors(10)],
        _ => vec![Remedy::Colors(needed)],
    }
}

fn own_symbols(symbols: Vec<String>) -> Vec<Remedy> {
    let is_long = symbols.iter().any(|symbol| symbol.graphemes(true).count() > 1);
    let list = symbols.join(if is_long { "," } else { "" });
    // A user may paste the remedy into a shell, so offer none that holds ASCII punctuation.
    let is_plain = list.chars().all(|c| !c.is_ascii() || c.is_ascii_alphanumeric() || c == ',');
    Vec::from_iter((is_plain && list.parse::<Symbols>().is_ok()).then_some(Remedy::Symbols(list)))
}
