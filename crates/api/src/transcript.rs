//! Turns as people write them down, given back one by one.

use mastermind_core::{
    NamedGame, Scoring,
    notation::{PairOrder, WrittenTurn},
};
use mastermind_reader::{TurnError, TurnFault};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Board, Error, Result, RuleOptions, Turns,
    turns::{self, typed},
};

/// Text to read. Unless `pegs` or a list is given, the guesses settle the number of pegs, whatever
/// the board's.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Transcribe {
    #[serde(flatten)]
    rules: RuleOptions,
    #[serde(flatten)]
    turns: Turns,
    /// Whether to give the turns that can be read, and the other lines in `unread`, where the
    /// text would else be refused.
    #[serde(default)]
    partial: bool,
}

#[derive(Serialize, ToSchema)]
pub struct Transcript {
    /// The game whose built-in list this is played on, which the text may have named.
    game: Option<NamedGame>,
    hard: bool,
    board: Board,
    /// The symbol of each color, if the user or a list gave any.
    symbols: Option<Vec<String>>,
    /// The rule under which the answers were read, which the text may have named.
    scoring: Scoring,
    /// Whether a guess may leave holes, and whether the secret cannot start with 0. The text may
    /// have said either.
    blanks: bool,
    no_leading_zero: bool,
    /// Each as `GUESS=ANSWER` in the board's symbols, with black before white.
    turns: Vec<String>,
    /// The same, with bare pairs in the order that the request's `answers` names.
    written: Vec<String>,
    /// The symbols of the hints that the text holds.
    hints: Vec<String>,
    /// The lines that held text but no turn.
    skipped: Vec<usize>,
    /// What was assumed in reading it, in sentences.
    notes: Vec<String>,
    /// The lines that could not be read. Unless there are none, `turns` is not the whole game.
    unread: Vec<Unread>,
}

#[derive(Serialize, ToSchema)]
struct Unread {
    /// What was written.
    text: String,
    /// Why it cannot be read, without its place.
    cause: String,
    /// If it has unknown words, the text beside the guess, as `words` would take it whole.
    phrase: Option<String>,
    error: Error,
}

impl Unread {
    fn new(error: TurnError, rules: &RuleOptions) -> Self {
        let phrase = match &error.fault {
            TurnFault::Words { phrase, .. } => Some(phrase.clone()),
            _ => None,
        };
        let (text, cause) = (error.text.clone(), error.fault.to_string());
        Self { text, cause, phrase, error: rules.restate(error.into()) }
    }
}

impl Transcribe {
    pub fn run(&self) -> Result<Transcript> {
        let Self { rules, turns, partial } = self;
        let mut reader = turns.reader(rules)?;
        reader.infers_pegs = rules.pegs.is_none() && !rules.has_lists()[0];
        let text = turns.text.as_deref().unwrap_or_default();
        let (read, errors) = reader.read_all(text, &turns.turns);
        let unread = Vec::from_iter(errors.into_iter().map(|error| Unread::new(error, rules)));
        if let (Some(first), false) = (unread.first(), partial) {
            return Err(first.error.clone());
        }
        let read = turns.complete(read, rules)?;
        let notation = read.notation();
        let write = |order| {
            let write = |turn: &WrittenTurn| {
                format!("{}={}", notation.format(turn.guess), typed(turn, read.order, order))
            };
            read.turns.iter().map(write).collect()
        };
        Ok(Transcript {
            game: read.rules().built_in_list(),
            hard: read.rules().hard(),
            board: notation.into(),
            symbols: notation.own_symbols().map(<[_]>::to_vec),
            scoring: read.scoring(),
            blanks: read.rules().blanks(),
            no_leading_zero: read.rules().no_leading().is_some(),
            turns: write(PairOrder::BlackWhite),
            written: write(read.order),
            hints: turns::hints(&read.position()),
            skipped: read.skipped.clone(),
            notes: read.notes.clone(),
            unread,
        })
    }
}
