use mastermind_api::Score;

use crate::{
    failure::{Outcome, Status},
    options::Options,
    output,
};

/// Answer one guess
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The secret
    secret: String,
    /// The guess, which may repeat a color on any board
    guess: String,
}

pub(crate) fn run(Args { secret, guess }: Args, options: &Options) -> Outcome {
    let scored = Score { rules: options.board.rules(), secret, guess }.run()?;
    let words = &scored.answer.in_words;
    match &scored.marks {
        _ if options.json => output::json(&scored)?,
        Some(marks) if marks != words => say!("{}", format!("{marks} ({words})").trim_start())?,
        _ => say!("{words}")?,
    }
    Ok(Status::Done)
}
