mod dealer;
mod left;
mod round;
mod screen;
mod session;

pub(super) use dealer::Dealer;
pub(super) use left::any_left;
use strum::VariantArray;
use mastermind_game::{Challenge, Day, Difficulty, Name};
pub(super) use session::{After, Session};

use crate::{
    failure::{Failure, Kind, Outcome, Status},
    options::{Options, one_of},
};

/// Play Codebreaker
///
/// Reads one guess, `hint`, `help`, `rules`, `give up` or `exit` a line. A game is ranked and
/// recorded unless its rules, seed, secret, attempts or hints are chosen, or it is a challenge, a
/// daily puzzle or against the adversary.
#[derive(clap::Args, Default)]
pub(crate) struct Args {
    /// Your name in the rankings, 3 to 20 characters [default: asked at a terminal, else anonymous]
    #[arg(long)]
    name: Option<Name>,
    /// easy: 15 attempts and 2 hints; medium: 10 and 1; hell: 5 and 1 [default: medium]
    #[arg(long, ignore_case = true, value_parser = one_of(Difficulty::VARIANTS, Difficulty::name))]
    difficulty: Option<Difficulty>,
    /// Your own number of attempts
    #[arg(long, value_name = "N")]
    attempts: Option<usize>,
    /// Your own number of hints, no more than there are pegs
    #[arg(long, value_name = "N")]
    hints: Option<usize>,
    /// Play against this secret
    #[arg(long, value_name = "CODE", group = "opponent")]
    secret: Option<String>,
    /// Play against a codemaker that fixes no secret, and gives the least helpful true answer
    #[arg(long, group = "opponent")]
    adversary: bool,
    /// Play the game that a friend shared
    #[arg(long, value_name = "CODE", group = "opponent", conflicts_with_all = RULES)]
    challenge: Option<Challenge>,
    /// Play today's puzzle (UTC), or that of a date such as 2026-12-25
    #[arg(long, value_name = "DATE", group = "opponent", conflicts_with_all = RULES)]
    daily: Option<Option<Day>>,
    /// Go on with the game that you left last
    #[arg(long, group = "opponent", conflicts_with_all = RULES, conflicts_with = "name")]
    resume: bool,
}

/// The options that a challenge or a daily puzzle settles itself.
const RULES: [&str; 3] = ["difficulty", "attempts", "hints"];

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    options.refuse_json("play")?;
    if args.resume && options.board.is_given() {
        return Err(
            Failure::new(Kind::Usage, "the game has its own board and rules").at("--resume")
        );
    }
    let mut dealer =
        if args.resume { Dealer::resuming(options)? } else { Dealer::new(args, options)? };
    let mut session = Session::new()?;
    // A script sends guesses from its first line on, so only a person is asked anything.
    let asks = session.is_terminal() && dealer.is_ranked();
    if !asks || session.introduce(&mut dealer)? {
        session.play(&mut dealer, &[])?;
    }
    Ok(Status::Done)
}
