//! The turns that a command is given, as arguments or in a file.

use strum::VariantArray;
use std::path::PathBuf;

use clap::Args;
use mastermind_api::{Rules, Turns};
use mastermind_core::{
    notation::{PairOrder, Transcript, TurnReader},
    quote,
};

use crate::{
    failure::Failure,
    files,
    options::{Options, one_of},
};

const MAX_FILE_BYTES: u64 = 1 << 16;
/// So many skipped lines are quoted. The rest are named by their numbers alone.
const QUOTED_LINES: usize = 5;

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
    #[arg(long, default_value = "black-white", ignore_case = true, value_parser = one_of(PairOrder::VARIANTS, PairOrder::name))]
    answers: PairOrder,
    /// The game's own words or marks, each black, white, total or none: "toro=black,vaca=white"
    #[arg(long)]
    words: Option<String>,
    /// The secret holds this color, as often as the option names it
    #[arg(long, value_name = "COLOR", value_delimiter = ',')]
    hint: Vec<String>,
}

impl TurnOptions {
    pub(crate) fn is_empty(&self) -> bool {
        self.turns.is_empty() && self.file.is_none()
    }

    /// The parts of a request that these options and those of the board make.
    pub(crate) fn request(&self, options: &Options) -> Result<(Rules, Turns), Failure> {
        let text = self.file.as_deref().map(|path| files::read_text(path, MAX_FILE_BYTES));
        let answers = Some(self.answers.name().into());
        let (turns, words, hint) = (self.turns.clone(), self.words.clone(), self.hint.clone());
        Ok((options.board.rules()?, Turns { turns, text: text.transpose()?, answers, words, hint }))
    }

    /// Reads those parts, and names the lines that are skipped.
    pub(crate) fn read(&self, rules: &Rules, turns: &Turns) -> Result<Transcript, Failure> {
        let transcript = turns.read(rules).map_err(|error| match (&self.file, error.line) {
            (Some(path), Some(_)) => Failure::from(error).at(files::name(path)),
            _ => error.into(),
        })?;
        name_skipped(transcript.skipped(), turns.text.as_deref().unwrap_or_default(), "");
        if transcript.turns().is_empty() && !self.is_empty() {
            // No guess gave a number of pegs, so the options must make a board on their own.
            rules.notation()?;
            note!("note: the file holds no turn; write one a line, as in 1122=1,0");
        }
        Ok(transcript)
    }
}

/// `place` follows the number of a line, to say whose it is.
pub(crate) fn name_skipped(skipped: &[usize], file: &str, place: &str) {
    let lines: Vec<&str> = TurnReader::lines(file).collect();
    let (quoted, rest) = skipped.split_at(skipped.len().min(QUOTED_LINES));
    for &line in quoted {
        note!("note: skipped line {line}{place}, {}", quote(lines[line - 1].trim()));
    }
    if !rest.is_empty() {
        let rest: Vec<_> = rest.iter().map(|line| format!("line {line}")).collect();
        note!("note: also skipped {}{place}", rest.join(", "));
    }
}
