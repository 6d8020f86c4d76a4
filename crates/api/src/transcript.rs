//! Turns as people write them down, given back one by one.

use mastermind_core::{
    Scoring,
    notation::{PairOrder, WrittenTurn},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Board, Result, RuleOptions, Turns,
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
}

#[derive(Serialize, ToSchema)]
pub struct Transcript {
    board: Board,
    /// The symbol of each color, if the user or a list gave any.
    symbols: Option<Vec<String>>,
    /// The rule under which the answers were read, which the text may have named.
    scoring: Scoring,
    /// Each as `GUESS=ANSWER` in the board's symbols, with black before white.
    turns: Vec<String>,
    /// The same, with bare pairs in the order that the request's `answers` names.
    written: Vec<String>,
    /// The symbols of the hints that the text holds.
    hints: Vec<String>,
    /// The lines that held text but no turn.
    skipped: Vec<usize>,
}

impl Transcribe {
    pub fn run(&self) -> Result<Transcript> {
        let Self { rules, turns } = self;
        let mut reader = turns.reader(rules)?;
        reader.infers_pegs = rules.pegs.is_none() && rules.secret_list.is_none();
        let read = turns.read_with(&reader, rules)?;
        let notation = read.notation();
        let write = |order| {
            let write = |turn: &WrittenTurn| {
                format!("{}={}", notation.format(turn.guess), typed(turn, read.order, order))
            };
            read.turns.iter().map(write).collect()
        };
        Ok(Transcript {
            board: notation.into(),
            symbols: notation.own_symbols().map(<[_]>::to_vec),
            scoring: read.scoring(),
            turns: write(PairOrder::BlackWhite),
            written: write(read.order),
            hints: turns::hints(&read.position()),
            skipped: read.skipped.clone(),
        })
    }
}
