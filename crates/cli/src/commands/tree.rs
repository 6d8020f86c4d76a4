use clap::ArgAction;
use mastermind_api::{Built, Tree};
use mastermind_engine::Strategy;
use serde_json::json;

use crate::{
    failure::{Failure, Outcome, Status},
    options::{Options, named},
    output, progress,
    strategy::TuningOptions,
    summary, table,
    tree_files::OutOptions,
};

/// Play every secret by a strategy, and build its whole tree
#[derive(clap::Args)]
pub(crate) struct Args {
    /// How to choose guesses. Name several, with commas between, to compare them
    #[arg(
        long = "strategy",
        value_name = "STRATEGY",
        default_value = "knuth",
        action = ArgAction::Append,
        value_delimiter = ',',
        ignore_case = true,
        value_parser = named::<Strategy>()
    )]
    strategies: Vec<Strategy>,
    #[command(flatten)]
    out: OutOptions,
    #[command(flatten)]
    tuning: TuningOptions,
}

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    let (rules, keep) = (options.board.rules(), args.out.is_given());
    let ruleset = rules.ruleset()?;
    let request = |&strategy| {
        let (strategy, search) = (args.tuning.request(strategy), args.tuning.search.request());
        let request = Tree { rules: rules.clone(), strategy, search, keep };
        request.advisor(&ruleset).map(|_| request)
    };
    let requests: Vec<_> = args.strategies.iter().map(request).collect::<Result<_, _>>()?;
    if requests.len() > 1 && keep {
        return Err(Failure::usage("--out writes one tree: name one strategy"));
    }
    args.out.check(options)?;

    let results = requests.iter().map(|request| request.run(&progress::bar("secrets")));
    let results = results.collect::<Result<Vec<_>, _>>();
    let results = results.map_err(|error| Failure::from(error).with_other_command())?;
    if let Some(tree) = &results[0].tree {
        args.out.write(tree)?;
    }
    match &results[..] {
        [result] if options.json => output::json(result)?,
        _ if options.json => output::json(&json!({ "strategies": results }))?,
        _ if args.out.is_stdout() => {}
        [Built { strategy, summary, .. }] => {
            say!("{strategy} on {ruleset}\n")?;
            summary::print(summary)?;
        }
        _ => {
            say!("{} secrets on {ruleset}\n", results[0].summary.secrets)?;
            compare(&results)?;
        }
    }
    Ok(Status::Done)
}

/// A row for each strategy, which ends with the secrets won on each guess.
fn compare(results: &[Built]) -> Result<(), Failure> {
    let longest = results.iter().map(|built| built.summary.worst).max().unwrap_or(0);
    let heading = ["Strategy", "First", "Total", "Average", "Worst"].map(String::from);
    let heading = heading.into_iter().chain((1..=longest).map(|guesses| format!("in {guesses}")));
    let row = |Built { strategy, summary, .. }: &Built| {
        let figures = [
            strategy.to_string(),
            summary.first_guess.clone().unwrap_or_default(),
            summary.total.to_string(),
            format!("{:.4}", summary.average.unwrap_or(0.0)),
            summary.worst.to_string(),
        ];
        figures.into_iter().chain(summary.histogram.iter().map(u64::to_string)).collect()
    };
    table::print([heading.collect()].into_iter().chain(results.iter().map(row)), "<<")
}
