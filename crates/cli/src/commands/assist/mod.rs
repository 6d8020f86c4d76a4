//! Advice on a game played elsewhere.

mod advice;
mod diagnosis;
pub(super) mod report;
mod session;

use std::io::{self, IsTerminal};

use mastermind_api::Assist;

use crate::{
    failure::{Failure, Outcome},
    options::{Options, count},
    strategy::SearchOptions,
    turns::TurnOptions,
};

/// Advise on a game played elsewhere: what can the secret be, and what is the best guess?
///
/// With no turns, asks for them one at a time. If no code fits the turns, says why.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    turns: TurnOptions,
    /// After the turns given, ask for more
    #[arg(short, long)]
    interactive: bool,
    /// How many candidates to show
    #[arg(long, value_name = "N", default_value_t = Assist::EXAMPLES, value_parser = count(0, Assist::MAX_EXAMPLES as u64))]
    examples: usize,
    /// Show every candidate
    #[arg(long, conflicts_with = "examples")]
    all: bool,
    /// How many of the best guesses to show
    #[arg(long, value_name = "N", default_value_t = Assist::TOP, value_parser = count(1, Assist::MAX_TOP as u64))]
    top: usize,
    /// Give the deductions, in steps that a person can follow
    #[arg(long)]
    explain: bool,
    #[command(flatten)]
    search: SearchOptions,
}

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    if args.interactive && options.json {
        return Err(Failure::usage("--json prints one object, so it cannot go with --interactive"));
    }
    let (rules, turns) = args.turns.request(options)?;
    let game = args.turns.read(&rules, &turns)?;
    let request = Assist {
        rules,
        turns,
        search: args.search.request(),
        attempts: args.turns.attempts,
        examples: Some(args.examples),
        all: args.all,
        top: Some(args.top),
        explain: args.explain,
        time_limit: args.turns.time_limit,
    };
    if !options.json && (args.interactive || args.turns.is_empty()) {
        return session::run(&request, game);
    }
    if args.turns.is_empty() {
        request.rules.notation()?;
        if !io::stdin().is_terminal() {
            note!("note: no turns were given; `--file -` reads them from standard input");
        }
    }
    report::answer(&request, &game, options.json)
}
