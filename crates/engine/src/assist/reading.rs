use std::fmt;

use mastermind_core::{Answer, Scoring, notation::Transcript};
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
    /// the secret is in the guess list
    RareSecrets,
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
        let rules = match self {
            Self::PerPeg if scoring.tells_pairs() => rules.with_scoring(Scoring::PerPeg),
            Self::Standard if scoring.tells_pairs() => rules.with_scoring(Scoring::Standard),
            Self::Black if scoring == Scoring::Total => {
                renumber(&mut transcript, Answer::Black);
                rules.with_scoring(Scoring::Black)
            }
            Self::Total if scoring == Scoring::Black => {
                renumber(&mut transcript, Answer::Total);
                rules.with_scoring(Scoring::Total)
            }
            Self::BlackWhite | Self::WhiteBlack | Self::BlackTotal | Self::TotalBlack => {
                transcript.order =
                    <&str>::from(self).parse().expect("they are named as the orders");
                rules
            }
            Self::Repeats => rules.with_repeats(),
            Self::LeadingZero => rules.with_any_leading(),
            Self::RareSecrets if rules.guess_list().is_some() => rules.with_rare_secrets(true),
            // A built-in list holds every secret of its game, so there an answer must be wrong.
            Self::Unlisted if rules.secret_list().is_some() && rules.built_in_list().is_none() => {
                rules.without_lists()
            }
            Self::MoreColors if rules.secret_list().is_none() => rules.with_another_color(),
            Self::NoHints => return transcript.with_hints(Vec::new()).expect("none is refused"),
            _ => rules,
        };
        transcript.with_rules(rules).expect("no reading changes the pegs or takes a color away")
    }
}

/// Makes another `answer` of the single number of each turn: a total of black pegs, or the reverse.
fn renumber(transcript: &mut Transcript, answer: fn(u8) -> Answer) {
    for turn in &mut transcript.turns {
        if let Some(Answer::Black(number) | Answer::Total(number)) =
            turn.answer.answer(transcript.order)
        {
            turn.answer = answer(number).into();
        }
    }
}

impl fmt::Display for Reading {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.get_documentation().expect("every reading is documented"))
    }
}
