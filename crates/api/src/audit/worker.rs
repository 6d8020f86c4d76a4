//! Checking one claim, on a thread of the audit or in another process. A job has a line of JSON for
//! each claim, and its result has the same lines with what was found.

use std::{collections::BTreeMap, sync::Mutex, time::Duration};

use mastermind_core::proof::{Bound, Check, Halt, PlainSearch, Problem, Split};
use mastermind_engine::{Stop, jobs::BATCH_TIME};
use serde::Deserialize;
use serde_json::json;
use web_time::Instant;

use super::lock;
use crate::{Control, Error, ErrorKind, Remedy, Result, fields::memory_bytes, from_json};

/// What came of a try at a claim.
#[derive(Debug)]
pub(super) enum Outcome {
    Checked(Check),
    /// The claim is on a position, and was given up after so long.
    Split(Split, Duration),
}

/// Runs the jobs of one audit. Later jobs gain from what it remembers of earlier ones.
#[derive(Debug)]
pub struct AuditWorker {
    problem: Problem,
    search: Mutex<PlainSearch>,
}

impl AuditWorker {
    /// A worker for the audit with this [header](super::Auditing::header), and a limit on its memory
    /// in MiB.
    pub fn new(header: &str, memory_limit: Option<usize>) -> Result<Self> {
        let (problem, largest) = header.split_once('\n').unwrap_or((header, ""));
        let problem = Problem::from_header(problem)?;
        let largest = largest.lines().next().map(|line| read_job(&problem, line)).transpose()?;
        let search = search_for(&problem, largest.as_ref(), memory_bytes(memory_limit)?, 0)?;
        Ok(Self { problem, search: search.into() })
    }

    /// Runs a job on this thread, and gives its result. That lacks the claims that it had not begun
    /// after [`BATCH_TIME`], since other workers may be waiting for them.
    pub fn run(&self, job: &str, control: &Control) -> Result<String> {
        let (mut search, goes_on) = (lock(&self.search), || control.check().is_ok());
        let (started, mut result) = (Instant::now(), String::new());
        for line in job.lines() {
            let asked = read_job(&self.problem, line)?;
            result += &match Outcome::of(&asked, &mut search, &self.problem, &goes_on) {
                Ok(outcome) => outcome.write(&asked, &self.problem),
                Err(Halt::TooLarge(bytes)) => return Err(too_large(bytes, 0)),
                Err(Halt::Stopped) => Err(control.check().err().unwrap_or(Stop::Cancelled))?,
            };
            if started.elapsed() >= BATCH_TIME {
                break;
            }
        }
        Ok(result)
    }
}

impl Outcome {
    /// Checks a bound, or splits it if it is on a position and takes long. The search remembers the
    /// work that was done until then.
    pub(super) fn of(
        asked: &Bound,
        search: &mut PlainSearch,
        problem: &Problem,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<Self, Halt> {
        let started = Instant::now();
        let is_long = || asked.place.guess().is_none() && started.elapsed() > BATCH_TIME;
        match asked.check(search, problem, &|| goes_on() && !is_long()) {
            Ok(bound) => Ok(Self::Checked(Check { bound, time: started.elapsed() })),
            Err(Halt::Stopped) if is_long() => {
                Ok(Self::Split(Split::new(asked, problem, goes_on)?, started.elapsed()))
            }
            Err(halt) => Err(halt),
        }
    }

    pub(super) fn write(&self, asked: &Bound, problem: &Problem) -> String {
        let mut line = asked.write(problem, "cutoff");
        let (field, value, time) = match self {
            Self::Checked(Check { bound, time }) => ("checked", json!(bound.at_least), time),
            Self::Split(Split { open, .. }, time) => {
                let top = problem.position(&problem.top());
                let open =
                    open.iter().map(|(&guess, &floor)| (top.notation().format(guess), floor));
                ("open", open.collect(), time)
            }
        };
        (line[field], line["seconds"]) = (value, json!(time.as_secs_f64()));
        format!("{line}\n")
    }

    /// Reads a line of a result, with the bound that was asked for.
    pub(super) fn read(problem: &Problem, line: &str) -> Result<(Bound, Self)> {
        #[derive(Deserialize)]
        struct Line {
            open: Option<BTreeMap<String, u64>>,
            seconds: f64,
        }
        let (asked, Line { open, seconds }) = (read_job(problem, line)?, from_json(line)?);
        let Some(open) = open else {
            return Ok((asked, Self::Checked(Check::read(problem, line)?)));
        };
        let top = problem.position(&problem.top());
        let read = |(guess, floor): (String, _)| {
            Ok((top.rules().read_code(&guess).map_err(Error::input)?, floor))
        };
        let open = open.into_iter().map(read).collect::<Result<_>>()?;
        let time = Duration::try_from_secs_f64(seconds).map_err(Error::input)?;
        Ok((asked.clone(), Self::Split(Split { bound: asked, open }, time)))
    }
}

pub(super) fn write_job(problem: &Problem, asked: &Bound) -> String {
    format!("{}\n", asked.write(problem, "cutoff"))
}

fn read_job(problem: &Problem, line: &str) -> Result<Bound> {
    Ok(Bound::read(problem, line, "cutoff")?)
}

/// A search that has begun the `largest` claim. So it keeps room for that one's tables, and a claim
/// that is past the limit is refused now, not when its turn comes hours later. The process needs
/// `overhead` bytes more.
pub(super) fn search_for(
    problem: &Problem,
    largest: Option<&Bound>,
    memory_limit: usize,
    overhead: usize,
) -> Result<PlainSearch> {
    let mut search = PlainSearch::new(memory_limit);
    match largest.map(|bound| search.total(problem, &bound.place, bound.at_least, &|| false)) {
        Some(Err(Halt::TooLarge(bytes))) => Err(too_large(bytes, overhead)),
        _ => Ok(search),
    }
}

/// The bytes that a thread wants for tables of so many, since it also remembers what it has found.
pub(super) fn with_memo(tables: usize) -> usize {
    tables.saturating_add(tables / 3)
}

pub(super) fn too_large(tables: usize, overhead: usize) -> Error {
    let [least, wanted] =
        [tables, with_memo(tables)].map(|bytes| (bytes + overhead).div_ceil(1 << 20));
    let cause = format!(
        "a claim needs at least {least} MiB, which is past the limit on memory, and is faster with more"
    );
    let remedy = Remedy::new("memory_limit", wanted, "Allow more memory");
    Error::new(ErrorKind::Limit, cause).with_remedy(remedy)
}
