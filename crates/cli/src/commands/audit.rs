use std::path::PathBuf;

use mastermind_api::{Audit, MAX_MEMORY_MIB};
use mastermind_core::{printable, proof::MAX_FILE_BYTES};

use crate::{
    failure::Outcome,
    files,
    options::{Options, count},
    progress,
};

/// Check a proof file that `optimal --proof` wrote
///
/// Checks that its claims cover every guess and add up, and then the claims themselves, with the
/// plain scoring function and no trust in the solvers. A small proof is checked completely, and any
/// other by 100 samples. Exits 1 on a gap or a false claim.
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The proof file, or `-` for standard input
    file: PathBuf,
    /// Prove every claim again, by a plain search
    #[arg(long, conflicts_with = "samples")]
    all: bool,
    /// Follow so many random claims down to a set that the plain search can settle
    #[arg(long, value_name = "N")]
    samples: Option<u64>,
    /// Keep the search that helps with the samples under so much memory [default: 2048]
    #[arg(long, value_name = "MIB", value_parser = count(1, MAX_MEMORY_MIB as u64))]
    memory_limit: Option<usize>,
}

pub(crate) fn run(Args { file, all, samples, memory_limit }: Args, options: &Options) -> Outcome {
    let request =
        Audit { rules: options.board.rules(), all, samples, seed: options.seed, memory_limit };
    let audited = request.run(&files::read(&file, MAX_FILE_BYTES)?, &progress::bar("checks"));
    let audited = audited.map_err(|error| error.at(files::name(&file)))?;
    options.show(&audited, |audited| {
        audited.sentences().iter().try_for_each(|sentence| say!("{}", printable(sentence)))
    })
}
