//! The settings under which text that was refused could be read.

use std::collections::HashSet;

use mastermind_core::{
    Board, CodeError, DEFAULT_SYMBOLS, Notation, Scoring, Symbols,
    notation::{Case, PairOrder},
};
use unicode_segmentation::UnicodeSegmentation;

use crate::{AnswerError, TurnError, TurnFault};

/// A setting that may let refused text be read. It is offered as an option or a button.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Remedy {
    /// So many pegs.
    Pegs(usize),
    /// So many colors.
    Colors(usize),
    /// These symbols, as [`Symbols`] reads them.
    Symbols(String),
    /// This rule for the answers.
    Scoring(Scoring),
    /// This order of bare pairs.
    Order(PairOrder),
    /// A meaning for this word or mark, which only the user can give.
    Word(String),
}

/// What is worth trying for the first error. `pegs` are the symbols of all the guesses.
pub(crate) fn suggest(errors: &[TurnError], pegs: &[String], notation: &Notation) -> Vec<Remedy> {
    let words = |error: &TurnError| match &error.fault {
        TurnFault::Words { words, .. } => words.clone(),
        TurnFault::Answer(AnswerError::Twofold(mark)) => vec![mark.clone()],
        TurnFault::Answer(AnswerError::Vague) if error.text.contains("correct, ") => {
            vec!["correct".into()]
        }
        _ => Vec::new(),
    };
    let rules = [Scoring::Black, Scoring::Total, Scoring::Positional, Scoring::Standard];
    match errors.first().map(|error| (&error.fault, words(error).is_empty())) {
        Some((TurnFault::Guess(CodeError::Symbol { .. }, ""), _)) => for_symbols(pegs, notation),
        Some((&TurnFault::TwoLengths(one, other), _)) => [one, other].map(Remedy::Pegs).into(),
        Some((TurnFault::Answer(_) | TurnFault::NoTurns, true)) => {
            rules.map(Remedy::Scoring).into()
        }
        Some((TurnFault::Order, _)) => {
            [PairOrder::WhiteBlack, PairOrder::TotalBlack, PairOrder::BlackTotal]
                .map(Remedy::Order)
                .into()
        }
        Some((_, false)) => {
            let mut seen = HashSet::new();
            let words = errors.iter().flat_map(words).filter(|word| seen.insert(word.clone()));
            let words = words.take(40).map(Remedy::Word);
            [Remedy::Scoring(Scoring::Positional)].into_iter().chain(words).collect()
        }
        _ => Vec::new(),
    }
}

/// Remedies for guesses that use symbols which the board lacks.
fn for_symbols(pegs: &[String], notation: &Notation) -> Vec<Remedy> {
    let mut seen = HashSet::from(["_".to_owned()]);
    let used = pegs.iter().filter(|peg| seen.insert(Case::Usual.fold(peg)));
    let used = Vec::from_iter(used.take(Board::MAX_COLORS + 1).cloned());
    if notation.has_own_symbols() {
        let new = used.into_iter().filter(|peg| notation.color(peg).is_none());
        return own_symbols(notation.symbols().iter().cloned().chain(new).collect());
    }
    let color = |peg: &String| DEFAULT_SYMBOLS.find(&peg.to_uppercase()).filter(|_| peg.len() == 1);
    let colors: Option<Vec<usize>> = used.iter().map(color).collect();
    let Some(colors) = colors.filter(|colors| colors.iter().any(|&color| color < 10)) else {
        return own_symbols(used);
    };
    let count = |below| colors.iter().filter(|&&it| it < below).max().map_or(0, |it| it + 1);
    let (needed, own) = (count(usize::MAX), notation.board().colors());
    let from_zero = Remedy::Symbols(format!("0{}", &DEFAULT_SYMBOLS[..own - 1]));
    match needed {
        10 if count(9) < own => vec![Remedy::Colors(10), from_zero],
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
