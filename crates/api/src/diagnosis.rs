//! Whether a code fits the turns, and why none does.

use std::time::Duration;

use mastermind_core::{Answer, Count, Notation, Scoring, notation::Transcript};
use mastermind_engine::assist::{self, Reading};
use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use crate::{Control, Error, Kind, Remedy, Result, Rules, RulesRead, Step, Turn, fields, turns};

/// What was read, and what was found.
#[derive(Clone, Debug, Serialize)]
pub struct Report<T> {
    #[serde(flatten)]
    pub rules: RulesRead,
    #[serde(flatten)]
    pub verdict: Verdict<T>,
    /// The deductions, if they were asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<Step>>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Verdict<T> {
    Fits(T),
    Conflict(Diagnosis),
}

/// What is wrong with turns that no code fits.
#[derive(Clone, Debug, Serialize)]
pub struct Diagnosis {
    pub turns: Vec<Turn>,
    pub hints: Vec<String>,
    /// Always 0, and `exact`, so that a script can read these as it does in advice.
    pub candidates: u64,
    pub exact: bool,
    /// Turns that cannot all be true, none of which can be dropped.
    pub conflict: Vec<usize>,
    /// The conflict in words.
    pub message: String,
    /// Smallest change first.
    pub repairs: Vec<Repair>,
    /// The names of the `alternatives` that are not the usual rules.
    pub readings: Vec<&'static str>,
    pub alternatives: Vec<Alternative>,
    /// Whether the time limit cut the search short, so that these lists may lack entries.
    pub timed_out: bool,
}

/// A change of one answer that makes the position possible.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Repair {
    pub turn: usize,
    pub black: Option<u8>,
    pub white: Option<u8>,
    /// As it would be typed.
    pub answer: String,
    /// Black and white as a bare pair, in the order that the request's `answers` names. It is empty
    /// under a rule whose answers are no pairs.
    pub pair: Vec<u8>,
    #[schema(value_type = f64)]
    pub candidates: Count,
}

/// Another way to read the same turns, under which some code fits.
#[derive(Clone, Debug, Serialize)]
pub struct Alternative {
    pub reading: &'static str,
    pub option: String,
    pub candidates: Count,
    pub remedy: Remedy,
    /// The turns, read that way.
    #[serde(skip)]
    pub game: Transcript,
}

impl<T> Report<T> {
    /// Diagnoses `game`, and if a code fits it, reports what `find` gives. Codes are written in
    /// `notation`, and remedies are changes to `rules`.
    pub(crate) fn of(
        game: &Transcript,
        notation: &Notation,
        rules: &Rules,
        time_limit: Option<f64>,
        control: &Control,
        find: impl FnOnce() -> Result<T>,
    ) -> Result<Self> {
        let limit = fields::seconds("time_limit", time_limit, Diagnosis::TIME_LIMIT)?;
        let found = assist::diagnose(game, &control.clone().with_time_limit(limit));
        let found = found.map_err(|stop| {
            let message = format!("{stop} before any code was found to fit or all were ruled out");
            Error::new(Kind::Stopped, message).in_field("time_limit")
        })?;
        let verdict = match found {
            Some(diagnosis) => Verdict::Conflict(Diagnosis::new(&diagnosis, game, notation, rules)),
            None => Verdict::Fits(find()?),
        };
        Ok(Self { rules: game.rules().into(), verdict, steps: None })
    }
}

impl Diagnosis {
    pub const TIME_LIMIT: Duration = Duration::from_secs(20);

    fn new(
        diagnosis: &assist::Diagnosis,
        game: &Transcript,
        notation: &Notation,
        rules: &Rules,
    ) -> Self {
        let repair = |&assist::Repair { turn, any_answer: answer, candidates, .. }: &_| Repair {
            turn: turn + 1,
            black: answer.black(),
            white: answer.white(),
            answer: answer.to_string(),
            pair: match answer {
                Answer::Pair(pegs) => {
                    turns::pair((pegs.black, pegs.white.into()), game.order()).into()
                }
                _ => Vec::new(),
            },
            candidates,
        };
        let alternative = |found: &assist::Alternative| {
            let (reading, candidates, game) =
                (found.reading, found.candidates, found.apply(game.clone()));
            let mut remedy = Remedy::of(reading, &game);
            if reading == Reading::MoreColors && rules.symbols.is_some() {
                (remedy.field, remedy.value) =
                    ("symbols", game.notation().symbols().join(",").into());
            }
            rules.restate(&mut remedy);
            Alternative {
                reading: reading.name(),
                option: remedy.option(),
                candidates,
                remedy,
                game,
            }
        };
        let readings = (diagnosis.alternatives.iter().map(|alternative| alternative.reading))
            .filter(|reading| !matches!(reading, Reading::Standard | Reading::BlackWhite));
        let conflict: Vec<_> = diagnosis.conflict.iter().map(|turn| turn + 1).collect();
        Self {
            turns: Turn::as_read(game, notation),
            candidates: 0,
            exact: true,
            message: in_words(&conflict, game),
            hints: turns::hints(&game.position(), notation),
            conflict,
            repairs: diagnosis.repairs.iter().map(repair).collect(),
            readings: readings.map(Reading::name).collect(),
            alternatives: diagnosis.alternatives.iter().map(alternative).collect(),
            timed_out: diagnosis.stopped.is_some(),
        }
    }
}

fn in_words(conflict: &[usize], game: &Transcript) -> String {
    let sentence = match &conflict.iter().map(usize::to_string).collect::<Vec<_>>()[..] {
        [] => return "no secret holds all the colors of the hints".to_owned(),
        [only] => format!("no secret gives the answer of turn {only}"),
        [one, other] => format!("turns {one} and {other} cannot both be true"),
        [most @ .., last] => format!("turns {} and {last} cannot all be true", most.join(", ")),
    };
    sentence + if game.position().hints().is_empty() { "" } else { ", given the hints" }
}

impl Remedy {
    /// The change to a request that asks for `reading`. `game` is the game as it is then read.
    pub fn of(reading: Reading, game: &Transcript) -> Self {
        let (field, value): (_, Value) = match reading {
            Reading::Repeats => ("repeats", true.into()),
            Reading::MoreColors => ("colors", game.notation().board().colors().into()),
            Reading::LeadingZero => ("no_leading_zero", false.into()),
            Reading::Unlisted => ("secret_list", Value::Null),
            Reading::NoHints => ("hint", Value::Array(Vec::new())),
            _ if Scoring::named(reading.name()).is_some() => ("scoring", reading.name().into()),
            _ => ("answers", reading.name().into()),
        };
        Self::new(field, value, reading)
    }
}
