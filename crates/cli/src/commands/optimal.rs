use strum::VariantArray;
use std::{
    fs::{self, OpenOptions},
    io::Write,
    path::{Path, PathBuf},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use mastermind_api::{Control, Error, Optimal, Optimum, Proving, Searching, Strategy, Turns};
use mastermind_core::proof;
use mastermind_engine::exact::{MAX_CODES, Objective, Search};
use serde_json::json;

use crate::{
    failure::{Failure, Kind, Outcome, Status},
    files,
    options::{Options, count, one_of, seconds},
    output, progress, summary,
    tree_files::OutOptions,
};

const SAVE_EVERY: Duration = Duration::from_secs(20);
const MAX_CHECKPOINT_BYTES: u64 = 1 << 30;

/// Find the best strategy and prove it
#[derive(clap::Args)]
pub(crate) struct Args {
    /// The turns played so far, each a guess with its answer: 1122=1,0
    #[arg(value_name = "TURN")]
    turns: Vec<String>,
    /// What to make least: the total of guesses, or the worst case
    #[arg(long, default_value = "average", ignore_case = true, value_parser = one_of(Objective::VARIANTS, Objective::name))]
    objective: Objective,
    /// Win every game within so many guesses, from the position on
    #[arg(long, value_name = "N", value_parser = count(0, Strategy::MAX_GUESSES as u64))]
    max_guesses: Option<usize>,
    /// Play only guesses that could win
    #[arg(long)]
    consistent_only: bool,
    /// Open with this guess
    #[arg(long, value_name = "CODE")]
    first: Option<String>,
    /// Seek a good tree and no proof: try only the N most promising guesses on large sets
    #[arg(long, value_name = "N", value_parser = count(1, MAX_CODES as u64))]
    width: Option<usize>,
    /// Stop after so long, with the best tree so far
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    time_limit: Option<Duration>,
    /// Stay under so much memory, by forgetting
    #[arg(long, value_name = "MIB", default_value_t = Search::DEFAULT_MEMORY_LIMIT >> 20, value_parser = count(1, Optimal::MAX_MEMORY_MIB as u64))]
    memory_limit: usize,
    /// Save the search in this file as it runs, and go on from it if it exists
    #[arg(long, value_name = "FILE")]
    checkpoint: Option<PathBuf>,
    /// Add each claim to this file as it is proved, for `audit`, and go on from those already there
    #[arg(long, value_name = "FILE", conflicts_with_all = ["checkpoint", "width"])]
    proof: Option<PathBuf>,
    #[command(flatten)]
    out: OutOptions,
}

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    let (started, request) = (Instant::now(), args.request(options)?);
    let memory_needed = request.memory_needed()?;
    args.out.check(options)?;
    for (option, path) in [("--checkpoint", &args.checkpoint), ("--proof", &args.proof)] {
        path.as_deref().map_or(Ok(()), |path| check_kept(path, option, &args.out))?;
    }
    let control =
        progress::bounds(if args.objective == Objective::Worst { "worst" } else { "total" });
    progress::cancel_on_interrupt(&control)?;
    let warn_of_memory = || {
        if let Some(needed) = memory_needed {
            note!("warning: this board may need {needed} MiB, whatever --memory-limit says");
        }
    };
    let optimum = if let Some(path) = &args.proof {
        let proving = open_proof(&request, path)?;
        warn_of_memory();
        run_proof(proving, path, &control)?
    } else {
        let search = request.start().map_err(|error| Failure::from(error).with_other_command())?;
        warn_of_memory();
        match &args.checkpoint {
            Some(path) => run_saving(resume(search, path)?, path, &control)?,
            None => search.run(&control)?,
        }
    };
    drop(control);

    // The figures are shown even if the tree then cannot be written: they may have taken hours.
    let written =
        optimum.tree.as_ref().map_or(Ok(()), |tree| args.out.write(tree, &optimum.notation));
    let status = if optimum.proved { Status::Done } else { Status::Stopped };
    if args.out.is_stdout() || options.json && !optimum.proved {
        note!("{}", optimum.verdict);
    }
    if options.json {
        let mut reply = json!(optimum);
        let Err(failure) = written else { return output::json(&reply).map(|()| status) };
        reply["error"] = json!({ "kind": Kind::Io, "message": failure.to_string() });
        output::json(&reply)?;
        return Ok(failure.report(false));
    } else if !args.out.is_stdout() {
        if let Some(summary) = &optimum.summary {
            summary::show(summary)?;
            say!()?;
        }
        say!("{}", optimum.verdict)?;
        say!("Searched {} positions in {:.2} s.", optimum.nodes, started.elapsed().as_secs_f64())?;
    }
    written.map(|()| status)
}

impl Args {
    fn request(&self, options: &Options) -> Result<Optimal, Failure> {
        Ok(Optimal {
            rules: options.board.rules()?,
            turns: Turns { turns: self.turns.clone(), ..Turns::default() },
            objective: Some(self.objective.name().to_owned()),
            max_guesses: self.max_guesses,
            consistent_only: self.consistent_only,
            first: self.first.clone(),
            width: self.width,
            time_limit: self.time_limit.map(|limit| limit.as_secs_f64()),
            memory_limit: Some(self.memory_limit),
        })
    }
}

/// Refuses a file in which work could not be kept.
fn check_kept(path: &Path, option: &str, out: &OutOptions) -> Result<(), Failure> {
    let reason = if files::is_stdout(path) || fs::metadata(path).is_ok_and(|found| !found.is_file())
    {
        format!("{option} must name a plain file")
    } else if out.replaces(path) {
        format!("--out would overwrite the file of {option}: name another")
    } else {
        return Ok(());
    };
    Err(Failure::new(Kind::Usage, reason).at(path.display()))
}

/// Reads the proof, if there is one, and leaves the file ready for more lines.
fn open_proof(request: &Optimal, path: &Path) -> Result<Proving, Failure> {
    let found = if path.exists() { files::read(path, proof::MAX_FILE_BYTES)? } else { Vec::new() };
    let (proving, text) = Proving::open(request, &found).map_err(|error| match error.kind {
        Kind::Input if error.field.is_none() => error.at(path.display()).into(),
        _ => Failure::from(error).with_other_command(),
    })?;
    if text.as_bytes() != found {
        files::write(path, |out| out.write_all(text.as_bytes()))?;
    }
    if !found.is_empty() {
        note!("Going on from the proof.");
    }
    Ok(proving)
}

fn run_proof(mut proving: Proving, path: &Path, control: &Control) -> Result<Optimum, Error> {
    // Opened anew for each result, so that a proof that is complete may be read-only.
    proving.run(control, |text| {
        if text.is_empty() {
            return Ok(());
        }
        let file = OpenOptions::new().append(true).open(path);
        let written = file.and_then(|mut file| file.write_all(text.as_bytes()));
        written.map_err(|error| {
            Error::new(Kind::Io, format!("cannot write {}: {error}", path.display()))
        })
    })
}

/// Loads the checkpoint, if there is one, and saves at once to be sure that saving works.
fn resume(mut search: Searching, path: &Path) -> Result<Searching, Failure> {
    if fs::metadata(path).is_ok_and(|found| found.len() > 0) {
        let resumed = search.resume(files::open(path, MAX_CHECKPOINT_BYTES)?);
        search = resumed.map_err(|error| error.at(path.display()))?;
        note!("Going on from the checkpoint.");
    }
    files::write(path, |out| search.save(out)).map(|()| search)
}

/// Runs the search, and saves it now and then and at the end. A save that fails stops nothing.
fn run_saving(search: Searching, path: &Path, control: &Control) -> Result<Optimum, Error> {
    let (search, (running, ended)) = (&search, mpsc::channel::<()>());
    thread::scope(|scope| {
        scope.spawn(move || {
            let mut last = false;
            while !last {
                last = ended.recv_timeout(SAVE_EVERY) != Err(RecvTimeoutError::Timeout);
                if let Err(failure) = files::write(path, |out| search.save(out)) {
                    failure.warn();
                }
            }
        });
        let _running = running;
        search.run(control)
    })
}
