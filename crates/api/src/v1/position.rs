//! The turns of a game played elsewhere. Advice and reviews start from these and never from a
//! game's ID, so no secret is within their reach.

use std::time::Duration;

use mastermind_core::{
    self as core, Count,
    notation::{self, PairOrder, Place, TurnReader},
};
use mastermind_engine::Advisor;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Board, codes};
use crate::{
    Alternative, Assist, Control, Error, Explanation, Kind, Remedy, Repair, Report, Result,
    Reviewed, Rules, Search, Turns, Verdict,
    rules::own_symbols,
    turns::{self, read_color, typed},
};

const EXAMPLES: usize = 120;
const GUESSES: usize = 4;

/// Rules and turns, and no other field. Codes are a secret list's words, and else in the default
/// symbols: `symbols` is then for the sentences of the reply, and says which color is `0`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Position {
    #[serde(flatten)]
    rules: Rules,
    /// Each as `GUESS=ANSWER`, in any notation that the command line takes.
    #[serde(default)]
    #[schema(example = json!(["1122=1,0"]))]
    turns: Vec<String>,
    /// What a bare pair means: `black-white` (the default), `white-black`, `black-total` or
    /// `total-black`.
    answers: Option<String>,
    /// Colors that the secret is known to hold, each as often as it is named.
    #[serde(default)]
    hints: Vec<GivenHint>,
    /// Whether only guesses that could win are considered.
    #[serde(default)]
    consistent_only: bool,
}

/// A symbol that was known from the start, or one with the turns played when it was given.
#[derive(Deserialize, ToSchema)]
#[serde(untagged, expecting = "a hint is a symbol, or has `color` and `after`")]
enum GivenHint {
    Known(String),
    Taken { color: String, after: usize },
}

#[derive(Serialize, ToSchema)]
pub struct Advice {
    #[serde(flatten)]
    findings: crate::Advice,
    /// What is wrong, if no code fits.
    diagnosis: Option<Diagnosis>,
}

#[derive(Serialize, ToSchema)]
struct Diagnosis {
    /// Turns that cannot all be true, none of which can be dropped.
    conflict: Vec<usize>,
    /// The conflict in words.
    message: String,
    /// Smallest change first.
    repairs: Vec<Repair>,
    /// Each other way to read the same turns under which some code fits.
    readings: Vec<Reading>,
    /// Whether the time limit cut the search short, so that these lists may lack entries.
    timed_out: bool,
}

/// Another reading, with the `board`, `scoring` and `answers` that ask for it.
#[derive(Serialize, ToSchema)]
struct Reading {
    name: &'static str,
    description: String,
    #[schema(value_type = f64)]
    candidates: Count,
    board: String,
    scoring: &'static str,
    answers: &'static str,
    /// The one field that it changes.
    remedy: Remedy,
}

impl Position {
    /// `time_limit` is the time that `control` allows, of which choosing a guess gets a share.
    pub fn advice(self, time_limit: Duration, control: &Control) -> Result<Advice> {
        let (game, notation) = self.read_with_hints()?;
        let request = Assist {
            search: self.search(time_limit / 2),
            examples: Some(EXAMPLES),
            top: Some(GUESSES),
            ..Assist::default()
        };
        let advise = || request.advise(&game, &notation, control);
        Ok(
            match Report::of(&game, &notation, &request.rules, Some(f64::MAX), control, advise)?
                .verdict
            {
                Verdict::Fits(findings) => Advice { findings, diagnosis: None },
                Verdict::Conflict(diagnosis) => diagnosis.into(),
            },
        )
    }

    pub fn explanation(self) -> Result<Explanation> {
        let (game, notation) = self.read_with_hints()?;
        Explanation::of(&game, &notation)
    }

    /// `time_limit` is the time that `control` allows, of which each search gets a share.
    pub fn review(self, time_limit: Duration, control: &Control) -> Result<Reviewed> {
        let read = self.read(mastermind_game::Rules::MAX_ATTEMPTS)?.position();
        let notation = codes(read.rules());
        let (mut game, hints, all) = (read.before(0), self.hints(&notation)?, read.turns().len());
        for played in 0..=all {
            for &(color, _) in hints.iter().filter(|&&(_, after)| after.min(all) == played) {
                game.hint(color)?;
            }
            read.turns().get(played).into_iter().for_each(|&turn| game.play(turn));
        }
        // Each position takes two searches, and a third share of the time is left to spare.
        let search = self.search(time_limit / (3 * (all + hints.len().min(all) + 1) as u32));
        let mut review = Reviewed::of(&game, &notation, &search, control)?;
        // Unlike the terminal, this API has no best total after a win, or beside an estimate.
        for turn in &mut review.turns {
            turn.best_total = turn.best_total.filter(|_| turn.proved && turn.best_guess.is_some());
        }
        Ok(review)
    }

    /// The game with all its hints known from the start, and the notation of its codes.
    fn read_with_hints(&self) -> Result<(notation::Transcript, core::Notation)> {
        let game = self.read(TurnReader::MAX_TURNS)?;
        let notation = codes(game.rules());
        let game = game.with_hints(self.hints(&notation)?.into_iter().map(|(color, _)| color))?;
        Ok((game, notation))
    }

    /// Reads at most so many turns. Here the guesses never settle the board.
    fn read(&self, most: usize) -> Result<notation::Transcript> {
        if self.turns.len() > most {
            return Err(Error::input(format!("a game has at most {most} turns")).in_field("turns"));
        }
        let (given, own) = (&self.rules, self.rules.notation()?);
        let written = match given.secret_list {
            Some(_) => own.clone(),
            None => core::Notation::new(own.board()),
        };
        let style = Turns { answers: self.answers.clone(), ..Turns::default() };
        let mut game = style.reader_on(written, given)?.read("", &[""; 0])?;
        // A game that was played here may be longer than the reader takes at once.
        for part in self.turns.chunks(TurnReader::MAX_TURNS) {
            let read = style.reader_on(game.notation().clone(), given)?.read("", part);
            let read = read.map_err(|mut error| {
                if let Place::Argument(turn) = &mut error.place {
                    *turn += game.turns().len();
                }
                as_input(error.into())
            })?;
            let turns = [game.turns(), read.turns()].concat();
            game = read.with_turns(turns);
        }
        let notation = if given.secret_list.is_some() { game.notation() } else { &own };
        let rules = given.ruleset_in(notation, game.scoring())?;
        Ok(game.with_rules(rules)?)
    }

    /// The color of each hint, with the turns before it.
    fn hints(&self, notation: &core::Notation) -> Result<Vec<(u8, usize)>> {
        let read = |hint: &GivenHint| match hint {
            GivenHint::Known(color) => Ok((read_color(notation, color)?, 0)),
            GivenHint::Taken { color, after } => Ok((read_color(notation, color)?, *after)),
        };
        let hints: Result<_> =
            turns::few_hints(&self.hints).and_then(|few| few.iter().map(read).collect());
        hints.map_err(|error| error.in_field("hints"))
    }

    fn search(&self, share: Duration) -> Search {
        let move_time = share.clamp(Duration::from_nanos(1), Advisor::DEFAULT_MOVE_TIME);
        let move_time = Some(move_time.as_secs_f64());
        Search { consistent_only: self.consistent_only, move_time, effort: None }
    }
}

/// Unlike the terminal, this API counts turns past a limit as bad input.
fn as_input(error: Error) -> Error {
    Error { kind: Kind::Input, ..error }
}

impl From<crate::Diagnosis> for Advice {
    fn from(diagnosis: crate::Diagnosis) -> Self {
        let crate::Diagnosis { turns, hints, conflict, message, repairs, timed_out, .. } =
            diagnosis;
        let reading = |Alternative { reading, candidates, remedy, game, .. }| Reading {
            name: reading,
            description: remedy.description.clone(),
            candidates,
            board: game.notation().board().to_string(),
            scoring: game.scoring().name(),
            answers: game.order().name(),
            remedy: if remedy.field == "hint" {
                Remedy { field: "hints", ..remedy }
            } else {
                remedy
            },
        };
        let readings = diagnosis.alternatives.into_iter().map(reading).collect();
        let findings = crate::Advice {
            turns,
            hints,
            secret: None,
            candidates: Count::Exact(0),
            exact: true,
            examples: Vec::new(),
            won: false,
            suggestion: None,
            proved: false,
            method: None,
            timed_out,
            guesses: Vec::new(),
            best_candidate: None,
            explanation: None,
            colors_left: Vec::new(),
            odds: Vec::new(),
            odds_exact: true,
        };
        let diagnosis = Some(Diagnosis { conflict, message, repairs, readings, timed_out });
        Self { findings, diagnosis }
    }
}

/// Rules and text, and no other field. The board's number of pegs gives way to that of the
/// guesses, and the text is written in `symbols`.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Notes {
    #[serde(flatten)]
    rules: Rules,
    /// Turns as people write them down.
    text: String,
    /// What a bare pair means in the text.
    answers: Option<String>,
    /// The game's own words or marks, as in `toro=black,vaca=white`.
    words: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Transcript {
    board: Board,
    /// The symbol of each color, if the user or a list gave any.
    symbols: Option<Vec<String>>,
    /// The rule under which the answers were read, which the text may have named.
    scoring: &'static str,
    /// Each as `GUESS=ANSWER` in the board's symbols, with black before white.
    turns: Vec<String>,
    /// The same, with bare pairs in the order that the request's `answers` names.
    written: Vec<String>,
    /// The symbols of the hints that the text holds.
    hints: Vec<String>,
    /// The lines that held text but no turn.
    skipped: Vec<usize>,
}

impl Notes {
    pub fn run(self) -> Result<Transcript> {
        let Self { rules, text, answers, words } = self;
        let turns = Turns { text: Some(text), answers, words, ..Turns::default() };
        let mut reader = turns.reader(&rules)?;
        if rules.pegs.is_none() && rules.secret_list.is_none() {
            reader = reader.inferring_pegs();
        }
        let read = turns.read_with(&reader, &rules).map_err(as_input)?;
        let notation = codes(read.rules());
        let write = |order| {
            let write = |turn: &notation::WrittenTurn| {
                format!("{}={}", notation.format(turn.guess), typed(turn, read.order(), order))
            };
            read.turns().iter().map(write).collect()
        };
        Ok(Transcript {
            board: read.rules().into(),
            symbols: own_symbols(read.rules()),
            scoring: read.scoring().name(),
            turns: write(PairOrder::BlackWhite),
            written: write(read.order()),
            hints: turns::hints(&read.position(), &notation),
            skipped: read.skipped().to_vec(),
        })
    }
}
