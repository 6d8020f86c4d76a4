use std::path::PathBuf;

use crate::{
    failure::{Outcome, Status},
    files,
    options::Options,
    output, summary,
    tree_files::{self, OutOptions},
};

/// Replay every secret through a tree file
///
/// Uses the plain scoring function and nothing of the solvers. Exits 1 if a secret is lost.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The tree file, or `-` for standard input
    file: PathBuf,
    #[command(flatten)]
    out: OutOptions,
}

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    args.out.check(options)?;
    let tree = tree_files::read(&args.file, options)?;
    let summary =
        mastermind_api::verify(&tree).map_err(|error| error.at(files::name(&args.file)))?;
    args.out.write(&tree)?;
    if options.json {
        output::json(&summary)?;
    } else if !args.out.is_stdout() {
        say!("The tree wins every game on {}.\n", tree.position().rules())?;
        summary::print(&summary)?;
    }
    Ok(Status::Done)
}
