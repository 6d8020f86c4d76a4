//! The turns that a command is given, as arguments or in a file.

use std::path::PathBuf;

use clap::Args;
use mastermind_api::{RuleOptions, Turns};
use mastermind_core::notation::{PairOrder, Transcript};
use mastermind_game::Rules;

use crate::{
    failure::Failure,
    files,
    options::{Options, count, named, seconds},
    skipped,
};

const MAX_FILE_BYTES: u64 = 1 << 16;

/// The turns of a game played elsewhere, and how to read them.
#[derive(Args, Clone, Debug)]
pub(crate) struct TurnOptions {
    /// A guess with its answer: 1122=1,0 or 1122=1b0w or 1122=+ or 1122=1A0B
    #[arg(value_name = "TURN")]
    turns: Vec<String>,
    /// Read turns from this file, one a line, before any TURN (- is standard input)
    #[arg(long)]
    file: Option<PathBuf>,
    /// What a bare pair of numbers means
    #[arg(long, default_value = "black-white", ignore_case = true, value_parser = named::<PairOrder>())]
    answers: PairOrder,
    /// The game's own words or marks: "toro=black,vaca=white". Each means black, white, total, none,
    /// ignore, won, invalid, a number, or an answer such as 1b2w
    #[arg(long, allow_hyphen_values = true)]
    words: Option<String>,
    /// The secret holds this color, as often as the option names it
    #[arg(long, value_name = "COLOR", value_delimiter = ',')]
    hint: Vec<String>,
    /// The game is lost after so many guesses [default: those of --game]
    #[arg(long, value_name = "N", value_parser = count(1, Rules::MAX_ATTEMPTS as u64))]
    pub(crate) attempts: Option<usize>,
    /// The longest to spend on whether a code fits, and on why none does
    #[arg(long, value_name = "SECONDS", default_value = "20", value_parser = seconds)]
    pub(crate) time_limit: Option<f64>,
}

impl TurnOptions {
    pub(crate) fn is_empty(&self) -> bool {
        self.turns.is_empty() && self.file.is_none()
    }

    /// Whether the user said anything of the turns.
    pub(crate) fn is_given(&self) -> bool {
        let is_read_otherwise = self.words.is_some() || self.answers != PairOrder::default();
        !self.is_empty() || !self.hint.is_empty() || is_read_otherwise
    }

    /// The parts of a request that these options and those of the board make.
    pub(crate) fn request(&self, options: &Options) -> Result<(RuleOptions, Turns), Failure> {
        let text = self.file.as_deref().map(|path| files::read_text(path, MAX_FILE_BYTES));
        let turns = Turns {
            turns: self.turns.clone(),
            text: text.transpose()?,
            answers: Some(self.answers),
            words: self.words.clone(),
            hint: self.hint.clone(),
            hints: Vec::new(),
        };
        Ok((options.board.rules(), turns))
    }

    /// Reads those parts, and names the lines that are skipped.
    pub(crate) fn read(&self, rules: &RuleOptions, turns: &Turns) -> Result<Transcript, Failure> {
        let transcript = turns.read(rules).map_err(|error| match (&self.file, error.line) {
            (Some(path), Some(_)) => Failure::from(error).at(files::name(path)),
            _ => error.into(),
        })?;
        skipped::name(
            &transcript.skipped,
            &transcript.notes,
            turns.text.as_deref().unwrap_or_default(),
            None,
        );
        if transcript.turns.is_empty() && !self.is_empty() {
            // No guess gave a number of pegs, so the options must make a board on their own.
            rules.notation()?;
            note!("note: the file holds no turn; write one a line, as in 1122=1,0");
        }
        Ok(transcript)
    }
}
