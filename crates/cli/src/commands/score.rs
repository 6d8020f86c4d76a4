use mastermind_api::Score;

use crate::{failure::Outcome, options::Options};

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
    options.show(&scored, |scored| match &scored.marks {
        Some(marks) if marks != words => say!("{}", format!("{marks} ({words})").trim_start()),
        _ => say!("{words}"),
    })
}
