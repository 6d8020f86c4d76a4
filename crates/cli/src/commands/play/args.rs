use mastermind_game::{Difficulty, Name};

use crate::options::named;

/// Play Codebreaker
///
/// Reads one guess, `hint`, `help`, `rules`, `give up` or `exit` a line. A game is ranked and
/// recorded unless its rules, seed, secret, attempts or hints are chosen, or it is a challenge, a
/// daily puzzle or against the adversary.
#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Your name in the rankings, 3 to 20 characters [default: asked at a terminal, else anonymous]
    #[arg(long)]
    pub(super) name: Option<Name>,
    /// easy: 15 attempts and 2 hints; medium: 10 and 1; hell: 5 and 1 [default: medium, with a named game's own attempts]
    #[arg(long, ignore_case = true, value_parser = named::<Difficulty>())]
    pub(super) difficulty: Option<Difficulty>,
    /// Your own number of attempts
    #[arg(long, value_name = "N")]
    pub(super) attempts: Option<usize>,
    /// Your own number of hints, no more than there are pegs
    #[arg(long, value_name = "N")]
    pub(super) hints: Option<usize>,
    /// Play against this secret
    #[arg(long, value_name = "CODE", group = "opponent")]
    pub(super) secret: Option<String>,
    /// Play against a codemaker that fixes no secret, and gives the least helpful true answer
    #[arg(long, group = "opponent")]
    pub(super) adversary: bool,
    /// Play the game that a friend shared, as a code or a link
    #[arg(long, value_name = "CODE", group = "opponent", conflicts_with_all = RULES)]
    pub(super) challenge: Option<String>,
    /// Play today's puzzle (UTC) of the board, or of a game such as wordle, or that of a date such as 2026-12-25
    #[arg(long, value_name = "DATE", num_args = 0..=1, default_missing_value = "today", group = "opponent", conflicts_with_all = RULES)]
    pub(super) daily: Option<String>,
    /// Go on with the game that you left last
    #[arg(long, group = "opponent", conflicts_with_all = RULES, conflicts_with = "name")]
    pub(super) resume: bool,
}

/// The options that a challenge or a daily puzzle settles itself.
const RULES: [&str; 3] = ["difficulty", "attempts", "hints"];
