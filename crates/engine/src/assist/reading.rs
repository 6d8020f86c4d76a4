use std::fmt;

use mastermind_core::{
    Answer, Board, Notation, Ruleset, Scoring,
    notation::{PairOrder, Transcript},
};
use serde::Serialize;
use strum::{IntoStaticStr, VariantArray};

/// One change to the rules under which turns are read. Displayed as a sentence about the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, IntoStaticStr, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Reading {
    /// Each peg is scored on its own.
    PerPeg,
    /// White comes first in a bare pair.
    WhiteBlack,
    /// The second of a bare pair is the total.
    BlackTotal,
    /// The secret may repeat a color.
    Repeats,
    /// No peg counts twice, after all.
    Standard,
    /// Black comes first and white second, after all.
    BlackWhite,
    /// The first of a bare pair is the total, and the second black.
    TotalBlack,
    /// The one number of an answer is black, and not the total.
    Black,
    /// The one number of an answer is the total, and not black.
    Total,
    /// The secret may start with any color.
    LeadingZero,
    /// The secret is a code that the list lacks.
    Unlisted,
    /// The hints are left out.
    NoHints,
    /// The board has a further color. [`Alternative::colors`](super::Alternative::colors) says how
    /// many it takes.
    MoreColors,
}

impl Reading {
    /// The same turns, read this way. A reading that has no bearing on their rules changes nothing.
    pub fn apply(self, transcript: Transcript) -> Transcript {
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
            Self::TotalBlack => transcript.with_order(PairOrder::TotalBlack),
            Self::PerPeg => transcript.with_scoring(Scoring::PerPeg),
            Self::Standard => transcript.with_scoring(Scoring::Standard),
            Self::WhiteBlack => transcript.with_order(PairOrder::WhiteBlack),
            Self::BlackTotal => transcript.with_order(PairOrder::BlackTotal),
            Self::BlackWhite => transcript.with_order(PairOrder::BlackWhite),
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

/// Gives the one number of each answer to another rule.
fn renumber(transcript: Transcript, scoring: Scoring, answer: fn(u8) -> Answer) -> Transcript {
    let mut turns = transcript.turns().to_vec();
    for turn in &mut turns {
        if let Some(Answer::Black(number) | Answer::Total(number)) =
            turn.answer.answer(transcript.order())
        {
            turn.answer = answer(number).into();
        }
    }
    transcript.with_turns(turns).with_scoring(scoring)
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::PerPeg => "the game scores each peg on its own",
            Self::Standard => "the game counts no peg twice",
            Self::WhiteBlack => "the first number is white and the second black",
            Self::BlackTotal => "the second number is black and white together",
            Self::BlackWhite => "the first number is black and the second white",
            Self::Repeats => "a color may repeat in the secret",
            Self::TotalBlack => {
                "the first number is black and white together, and the second black"
            }
            Self::Black => "the number counts only the pegs that are in place",
            Self::Total => "the number counts the right colors, in any place",
            Self::LeadingZero => "the secret may start with a zero",
            Self::Unlisted => "the secret is not in the list",
            Self::NoHints => "a hint is wrong",
            Self::MoreColors => "the game has more colors",
        })
    }
}
