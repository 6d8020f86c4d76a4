//! The settings under which text that was refused could be read.

use mastermind_core::{
    Board, CodeError, DEFAULT_SYMBOLS, Notation, Scoring, Symbols, notation::Case,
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
    /// A meaning for this word or mark, which only the user can give.
    Word(String),
}

/// The remedies that are worth trying. `pegs` are the symbols of all the guesses.
pub(crate) fn suggest(error: &TurnError, pegs: &[String], notation: &Notation) -> Vec<Remedy> {
    let rules = [Scoring::Black, Scoring::Total, Scoring::Positional, Scoring::Standard];
    match &error.fault {
        TurnFault::Guess(CodeError::Symbol { .. }, "") => for_symbols(pegs, notation),
        TurnFault::TwoLengths(one, other) => vec![Remedy::Pegs(*one), Remedy::Pegs(*other)],
        TurnFault::Words { words, .. } => {
            let words = words.iter().cloned().map(Remedy::Word);
            [Remedy::Scoring(Scoring::Positional)].into_iter().chain(words).collect()
        }
        TurnFault::Answer(AnswerError::Twofold(mark)) => vec![Remedy::Word(mark.clone())],
        TurnFault::Answer(AnswerError::Vague) if error.text.contains("correct, ") => {
            vec![Remedy::Word("correct".into())]
        }
        TurnFault::Answer(_) | TurnFault::NoTurns => rules.map(Remedy::Scoring).into(),
        _ => Vec::new(),
    }
}

/// Remedies for guesses that use symbols which the board lacks.
fn for_symbols(pegs: &[String], notation: &Notation) -> Vec<Remedy> {
    let mut used: Vec<String> = Vec::new();
    for peg in pegs.iter().filter(|&peg| peg != "_") {
        if used.len() <= Board::MAX_COLORS
            && !used.iter().any(|seen| Case::Usual.fold(seen) == Case::Usual.fold(peg))
        {
            used.push(peg.clone());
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
