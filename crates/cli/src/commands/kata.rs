use mastermind_core::{Board, Code, Notation, Random, Summary};
use mastermind_engine::Advisor;
use mastermind_game::kata::{self, KataGame, Reply, SolveError, mastermind_with};
use rayon::prelude::*;
use serde_json::{Value, json};

use crate::{
    failure::{ErrorKind, Failure, Outcome},
    options::Options,
    strategy::StrategyOptions,
    summary,
};

/// Solve the Mastermind kata through its `check` alone
#[derive(clap::Args)]
#[command(mut_arg("strategy", |option| option.default_value("optimal")))]
pub(crate) struct Args {
    /// Four of Red, Blue, Green, Orange, Purple and Yellow, with commas [default: random]
    #[arg(long, value_name = "NAMES")]
    secret: Option<String>,
    /// Solve all 1296 secrets, and sum up
    #[arg(long, conflicts_with = "secret")]
    all: bool,
    #[command(flatten)]
    strategy: StrategyOptions,
}

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    let rules = options.standard_ruleset()?;
    if *rules.notation() != Notation::default() {
        let message = "the kata has its own board and names; `mastermind solve` takes any";
        return Err(Failure::usage(message));
    }
    let advisor = args.strategy.advisor(&rules)?;
    if args.all {
        let summary = mastermind_api::Summary::new(&solve_all(&advisor)?, rules.notation());
        return options.show(&summary, summary::print);
    }
    let mut random = Random::new(options.seed);
    let secret = args.secret.as_deref().map(read_secret).transpose()?;
    let secret = secret.unwrap_or_else(|| random.code(Board::CLASSIC));
    let game = solve(secret, random, &advisor)?;
    let check =
        |(guess, reply): &(Code, Reply)| json!({ "guess": kata::names(*guess), "reply": reply });
    let checks = Value::from_iter(game.checks().iter().map(check));
    options.show(&json!({ "result": Reply::Won, "checks": checks }), |_| print_checks(&game))
}

/// Refuses a list in the kata's own words.
fn read_secret(text: &str) -> Result<Code, Failure> {
    let names = text.split([',', ' ']).filter(|name| !name.is_empty());
    kata::code(&Vec::from_iter(names)).map_err(|error| Failure::input(error).without_label())
}

fn solve(secret: Code, random: Random, advisor: &Advisor) -> Result<KataGame, Failure> {
    let mut game = KataGame::new(secret, random);
    match mastermind_with(&mut game, advisor) {
        Ok(_) => Ok(game),
        Err(SolveError::Engine(error)) => Err(error.into()),
        Err(error) => Err(Failure::new(ErrorKind::LostSecret, error)),
    }
}

fn solve_all(advisor: &Advisor) -> Result<Summary, Failure> {
    let secrets: Vec<Code> = Board::CLASSIC.codes().collect();
    // The order of a reply's pegs cannot change a guess, so any shuffle will do.
    let play = |&secret| solve(secret, Random::from_seed(0), advisor);
    // One game goes ahead, so that the threads do not all work out the opening.
    let mut summary = Summary::new(play(&secrets[0])?.checks().first().map(|&(guess, _)| guess));
    for game in secrets.par_iter().map(play).collect::<Result<Vec<_>, _>>()? {
        summary.record(game.checks().len(), 1);
    }
    Ok(summary)
}

fn print_checks(game: &KataGame) -> Result<(), Failure> {
    for (number, (guess, reply)) in (1..).zip(game.checks()) {
        say!(
            "{number:>2}  {} {reply}",
            kata::names(*guess).map(|name| format!("{name:<7}")).concat()
        )?;
    }
    Ok(())
}
