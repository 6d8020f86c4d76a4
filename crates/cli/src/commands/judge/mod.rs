mod baseline;
mod entrant;
mod folder;
mod json;
mod ranking;
mod refusal;
mod text;

use std::{ffi::OsString, path::PathBuf, time::Duration};

use mastermind_core::{Ruleset, Summary};
use mastermind_judge::{Error, Judge, Orphans, Report, Secrets};

use self::{entrant::Entrant, refusal::refusal};
use crate::{
    failure::{Failure, Outcome, Status},
    options::{Options, count, duration},
    output, progress,
};

/// Test a kata solution or a bot on every secret
///
/// A solution is a .py, .js, .rb or .rs file that defines mastermind(game), as in the kata.
/// A bot is any command that speaks the bot protocol. Several, or a folder of solutions, are ranked
/// on the same secrets.
///
/// This is no sandbox: a solver runs with all your rights.
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("solvers").required(true).multiple(true))]
pub(crate) struct Args {
    /// A kata solution, or a folder of them
    #[arg(value_name = "SOLUTION", group = "solvers")]
    solutions: Vec<PathBuf>,
    /// A bot, with its arguments
    #[arg(last = true, value_name = "COMMAND", group = "solvers")]
    command: Vec<OsString>,
    /// Another bot, its command in one argument; may be given many times
    #[arg(long = "bot", value_name = "COMMAND", group = "solvers")]
    bots: Vec<String>,
    /// Play so many random secrets, and not every one
    #[arg(long, value_name = "N", value_parser = count(1, Judge::MAX_GAMES as u64))]
    games: Option<usize>,
    /// Play this secret alone, and show the game
    #[arg(long, value_name = "CODE", conflicts_with_all = ["games", "adversary"])]
    secret: Option<String>,
    /// Fix no secret, and give the least helpful true answer
    #[arg(long)]
    adversary: bool,
    /// The time for each guess [default: 5]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    move_timeout: Option<Duration>,
    /// The time that a process has to start, on top of its first guess [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    start_timeout: Option<Duration>,
    /// The time for each solver's whole run [default: none, but a minute of timeouts ends it]
    #[arg(long, value_name = "SECONDS", value_parser = duration)]
    time_limit: Option<Duration>,
    /// The guesses that a bot has in a game [default: 60, or pegs times colors if that is more]
    #[arg(long, value_name = "N", value_parser = count(1, Judge::MAX_TRIES as u64))]
    tries: Option<usize>,
    /// Fail if any game takes more guesses than this
    #[arg(long, value_name = "N", value_parser = count(1, Judge::MAX_TRIES as u64))]
    max_guesses: Option<usize>,
    /// Fail if the average is above this
    #[arg(long, value_name = "GUESSES", value_parser = average)]
    max_average: Option<f64>,
    /// Run solutions on this program, in place of python3, node, ruby or rustc
    #[arg(long, value_name = "PROGRAM", requires = "solutions")]
    interpreter: Option<OsString>,
    /// Load even a slow solution afresh for every game
    #[arg(long, requires = "solutions")]
    fresh: bool,
    /// Print one row of CSV for each solver
    #[arg(long)]
    csv: bool,
    /// Show the report of each solution in a folder, before the table
    #[arg(long, conflicts_with = "csv")]
    details: bool,
}

/// How one solver did.
struct Verdict<'a> {
    entrant: &'a Entrant,
    report: Report,
    /// The gates that it did not pass, in words.
    missed: Vec<String>,
    /// Why it could not be judged at all.
    refusal: Option<Failure>,
}

/// All that there is to show.
struct Results<'a> {
    verdicts: Vec<Verdict<'a>>,
    /// The optimal strategy on the same secrets.
    optimal: Option<Summary>,
    /// Whether a folder was named, so that even one solver is shown as a list.
    is_class: bool,
    secrets: Secrets,
    rules: &'a Ruleset,
}

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    if args.csv {
        options.refuse_json("judge --csv")?;
    }
    let rules = options.ruleset()?;
    let secrets = args.secrets(&rules)?;
    let entrants = Entrant::all(&args, options, &rules)?;
    let judge = args.judge(&rules, secrets, options).map_err(refusal)?;
    let is_class = args.solutions.iter().any(|path| path.is_dir());
    let has_rows = is_class || args.csv || entrants.len() > 1;

    let control = progress::bar("secrets");
    progress::cancel_on_interrupt(&control)?;
    let mut verdicts = Vec::new();
    for entrant in &entrants {
        let _orphans = Orphans::adopt();
        let (report, refusal) = match entrant.run(&judge, &control) {
            Ok(report) => (report, None),
            Err(refusal) if !has_rows => return Err(refusal),
            Err(refusal) => {
                (Report { skipped: judge.games() as u64, ..Report::default() }, Some(refusal))
            }
        };
        verdicts.push(Verdict {
            entrant,
            missed: args.missed_gates(&report.summary),
            report,
            refusal,
        });
    }
    let is_stopped = control.check().is_err();
    // Dropping the observer clears the bar.
    let control = { control }.unobserved();

    let has_wins = verdicts.iter().any(|verdict| verdict.report.summary.secrets() > 0);
    let wanted = has_wins && !args.csv && matches!(secrets, Secrets::All | Secrets::Random(_));
    let optimal = wanted.then(|| baseline::optimal(&rules, judge.secrets(), &control));
    let results =
        Results { verdicts, optimal: optimal.flatten(), is_class, secrets, rules: &rules };

    let status = if is_stopped {
        note!("interrupted: the games not finished are counted as skipped");
        Status::Stopped
    } else if results.verdicts.iter().any(|verdict| verdict.refusal.is_some()) {
        Status::BadInput
    } else if results.verdicts.iter().all(Verdict::passed) {
        Status::Done
    } else {
        Status::No
    };
    let shown = if options.json {
        output::json(&json::of(&results))
    } else if args.csv {
        ranking::print_csv(&results)
    } else {
        text::print(&results, args.details || !is_class)
    };
    for refusal in results.verdicts.into_iter().filter_map(|verdict| verdict.refusal) {
        refusal.report(false);
    }
    // A gate stays shut even if the reader of the report has left.
    match shown.map_err(|failure| failure.report(false)) {
        Ok(()) | Err(Status::Done) => Ok(status),
        Err(unwritten) => Ok(unwritten),
    }
}

impl Args {
    fn judge(&self, rules: &Ruleset, secrets: Secrets, options: &Options) -> Result<Judge, Error> {
        let mut judge = Judge::new(rules.clone(), secrets, options.seed)?;
        let terms = &mut judge.terms;
        terms.move_timeout = self.move_timeout.unwrap_or(terms.move_timeout);
        terms.start_timeout = self.start_timeout.unwrap_or(terms.start_timeout);
        terms.tries = self.tries.unwrap_or(terms.tries);
        (terms.time_limit, terms.always_fresh) = (self.time_limit, self.fresh);
        terms.threads = rayon::current_num_threads();
        Ok(judge)
    }

    fn secrets(&self, rules: &Ruleset) -> Result<Secrets, Failure> {
        Ok(match (&self.secret, self.games) {
            (Some(secret), _) => {
                let secret = mastermind_api::read_secret(rules, secret);
                Secrets::One(secret.map_err(|error| Failure::from(error).at("--secret"))?)
            }
            (None, games) if self.adversary => Secrets::Adversary(games.unwrap_or(1)),
            (None, Some(games)) => Secrets::Random(games),
            (None, None) => Secrets::All,
        })
    }

    fn missed_gates(&self, summary: &Summary) -> Vec<String> {
        let (worst, average) = (summary.worst(), summary.average().unwrap_or(0.0));
        let guesses = self.max_guesses.filter(|&most| worst > most);
        let guesses = guesses.map(|most| format!("worst {worst} is above --max-guesses {most}"));
        let mean = self.max_average.filter(|&most| average > most);
        let mean = mean.map(|most| format!("average {average:.6} is above --max-average {most}"));
        guesses.into_iter().chain(mean).collect()
    }
}

impl Verdict<'_> {
    fn passed(&self) -> bool {
        self.report.failed + self.report.skipped == 0 && self.missed.is_empty()
    }
}

fn average(text: &str) -> Result<f64, &'static str> {
    let average = text.parse().ok().filter(|average: &f64| average.is_finite() && *average > 0.0);
    average.ok_or("give a number of guesses above 0, such as 4.5")
}
