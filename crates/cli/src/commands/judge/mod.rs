mod args;
mod baseline;
mod entrant;
mod folder;
mod json;
mod ranking;
mod refusal;
mod results;
mod text;

use mastermind_judge::{Orphans, Report, Secrets};

pub(crate) use self::args::Args;
use self::{
    entrant::Entrant,
    refusal::refusal,
    results::{Results, Verdict},
};
use crate::{
    failure::{Outcome, Status},
    options::Options,
    output, progress,
};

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
