use std::fmt;

use mastermind_core::{Answer, Board, Notation, Ruleset, Scoring, notation::Transcript};
use serde::Serialize;
use strum::{EnumMessage, IntoStaticStr, VariantArray};

/// One change to the rules under which turns are read. It is displayed as the documentation of its
/// variant, which is a clause that users read.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, EnumMessage, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Reading {
    /// the game scores each peg on its own
    PerPeg,
    /// the first number is white and the second black
    WhiteBlack,
    /// the second number is black and white together
    BlackTotal,
    /// a color may repeat in the secret
    Repeats,
    /// the game counts no peg twice
    Standard,
    /// the first number is black and the second white
    BlackWhite,
    /// the first number is black and white together, and the second black
    TotalBlack,
    /// the number counts only the pegs that are in place
    Black,
    /// the number counts the right colors, in any place
    Total,
    /// the secret may start with a zero
    LeadingZero,
    /// the secret is not in the list
    Unlisted,
    /// a hint is wrong
    NoHints,
    /// the game has more colors
    MoreColors,
}

impl Reading {
    /// The same turns, read this way. A reading that has no bearing on their rules changes nothing.
    pub fn apply(self, mut transcript: Transcript) -> Transcript {
        let (rules, scoring) = (transcript.rules().clone(), transcript.scoring());
        let under = |notation: Option<Notation>, keeps_leading, keeps_lists| {
            let rules = rebuild(&rules, &notation?, keeps_leading, keeps_lists)?;
            transcript.clone().with_rules(rules).ok()
        };
        let notation = || Some(transcript.notation().clone());
        match self {
            Self::PerPeg | Self::Standard if !scoring.tells_pairs() => transcript,
            Self::Black if scoring == Scoring::Total => {
                renumber(transcript, Scoring::Black, Answer::Black)
            }
            Self::Total if scoring == Scoring::Black => {
                renumber(transcript, Scoring::Total, Answer::Total)
            }
            Self::LeadingZero => under(notation(), false, true).unwrap_or(transcript),
            Self::Unlisted if rules.secret_list().is_some() => {
                under(notation(), true, false).unwrap_or(transcript)
            }
            Self::MoreColors if rules.secret_list().is_none() => {
                under(widen(transcript.notation()), true, true).unwrap_or(transcript)
            }
            Self::Black | Self::Total | Self::Unlisted | Self::MoreColors => transcript,
            Self::NoHints => transcript.with_hints(Vec::new()).expect("no hint is refused"),
            Self::PerPeg => transcript.with_scoring(Scoring::PerPeg),
            Self::Standard => transcript.with_scoring(Scoring::Standard),
            Self::BlackWhite | Self::WhiteBlack | Self::BlackTotal | Self::TotalBlack => {
                transcript.order =
                    <&str>::from(self).parse().expect("they are named as the orders");
                transcript
            }
            Self::Repeats => transcript.with_repeats(),
        }
    }
}

/// The same rules in another notation, with or without the color that cannot lead and the lists.
fn rebuild(
    rules: &Ruleset,
    notation: &Notation,
    keeps_leading: bool,
    keeps_lists: bool,
) -> Option<Ruleset> {
    let mut rebuilt = Ruleset::from(notation.clone()).with_scoring(rules.scoring());
    if rules.blanks() {
        rebuilt = rebuilt.with_blanks().ok()?;
    }
    if let Some(color) = rules.no_leading().filter(|_| keeps_leading) {
        rebuilt = rebuilt.with_no_leading(color).ok()?;
    }
    if let Some(secrets) = rules.secret_list().filter(|_| keeps_lists) {
        rebuilt = rebuilt.with_secrets(secrets.to_vec()).ok()?;
    }
    if let Some(guesses) = rules.guess_list().filter(|_| keeps_lists) {
        rebuilt = rebuilt.with_guesses(guesses.to_vec()).ok()?;
    }
    Some(rebuilt)
}

/// The notation with one more color, if a board can have that. Among a user's own symbols it gets
/// the first default symbol that they lack.
fn widen(notation: &Notation) -> Option<Notation> {
    let (board, symbols) = (notation.board(), notation.symbols());
    let wider = Notation::new(Board::new(board.pegs(), board.colors() + 1, board.repeats()).ok()?);
    if wider.symbols().starts_with(symbols) {
        return Some(wider);
    }
    wider.symbols().iter().find_map(|further| {
        let symbols = format!("{},{further}", symbols.join(",")).parse().ok()?;
        Notation::with_symbols(wider.board(), symbols).ok()
    })
}

/// Reads the single number of each answer under `scoring` instead: black as a total, or the
/// reverse.
fn renumber(mut transcript: Transcript, scoring: Scoring, answer: fn(u8) -> Answer) -> Transcript {
    for turn in &mut transcript.turns {
        if let Some(Answer::Black(number) | Answer::Total(number)) =
            turn.answer.answer(transcript.order)
        {
            turn.answer = answer(number).into();
        }
    }
    transcript.with_scoring(scoring)
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.get_documentation().expect("every reading is documented"))
    }
}
