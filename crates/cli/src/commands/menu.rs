//! What `mastermind` does with no command.

use mastermind_api::Mode;
use mastermind_core::quote;

use super::{
    play::{self, After, Dealer, Session, Slot},
    rules, stats,
};
use crate::{
    failure::{Failure, Outcome, Status},
    options::Options,
};

const COMMANDS: [&str; 9] =
    ["start", "resume", "rules", "stats", "daily", "wordle", "jotto", "nerdle", "primel"];

pub(crate) fn run(options: &Options) -> Outcome {
    options.refuse_json("the menu")?;
    let mut dealer = Dealer::new(play::Args::default(), options)?;
    let mut session = Session::new()?;
    say!("Welcome to Codebreaker!\n\n{}\n", choices())?;

    let mut next = session.command()?;
    while let Some(command) = next {
        next = match obey(&command, &mut session, &mut dealer, options)? {
            After::Left => None,
            After::Command(command) => Some(command),
            After::Declined => {
                let resume = if play::any_left() { "resume, " } else { "" };
                say!("\nType start, {resume}wordle, daily, rules, stats or exit.")?;
                session.command()?
            }
        };
    }
    say!("Goodbye!")?;
    Ok(Status::Done)
}

fn choices() -> String {
    let resume =
        if play::any_left() { "\n  resume  go on with the game that you left" } else { "" };
    format!(
        "  start   play a game{resume}
  wordle  play Wordle; jotto, nerdle and primel are its kin
  daily   play the word of the day
  rules   read how to play
  stats   see the rankings
  exit    leave"
    )
}

fn obey(
    command: &str,
    session: &mut Session,
    dealer: &mut Dealer,
    options: &Options,
) -> Result<After, Failure> {
    match command {
        "start" if dealer.has_words() || session.reintroduce(dealer)? => {
            return session.play(dealer.deal()?, Slot::default(), dealer, &COMMANDS);
        }
        "start" => return Ok(After::Left),
        "daily" | "wordle" | "jotto" | "nerdle" | "primel" => {
            let mode = if command == "daily" { Mode::Daily } else { Mode::Practice };
            let (slot, game) = Slot::or_left_daily(dealer.deal_word(mode, command.parse().ok())?);
            return session.play(game, slot, dealer, &COMMANDS);
        }
        "resume" => match Slot::latest() {
            Ok((slot, game)) => return session.play(game, slot, dealer, &COMMANDS),
            Err(failure) => _ = failure.report(false),
        },
        "rules" => say!("{}", rules::text(&dealer.ruleset))?,
        "stats" => match stats::load(options, stats::DEFAULT_TOP) {
            Ok(statistics) => stats::print(&statistics)?,
            Err(failure) => _ = failure.report(false),
        },
        "" | "help" | "?" => say!("{}", choices())?,
        _ => say!("{} is not a command of this menu:\n\n{}", quote(command), choices())?,
    }
    Ok(After::Declined)
}
