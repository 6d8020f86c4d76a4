//! Claims that are split. Whether one is depends on the clock, so these tests split them by hand.

use std::{fs, path::Path, time::Duration};

use mastermind_core::{
    Board, Position,
    proof::{Bound, Problem, Record, Split},
};
use mastermind_engine::Stop;

use super::{Audit, AuditWorker, Audited, Auditing, worker::Outcome};
use crate::{Control, ErrorKind, Result};

/// The least total of 3x5, which only openings like 123 reach. Counting rules out 111, but not 112.
const TOTAL: u64 = 451;

fn problem() -> Problem {
    Problem::new(Position::new(Board::new(3, 5, true).unwrap()), None, false, None).unwrap()
}

/// The audit of a proof with a claim of `at_least` on the whole game, and some `more` lines.
fn open(at_least: u64, more: &str, record: &Path) -> Auditing {
    let file = format!("{}{{\"turns\":[],\"at_least\":{at_least}}}\n{more}", problem().header());
    let request = Audit { record: Some(record.to_owned()), ..Audit::default() };
    request.open(file.as_bytes(), "proof", &Control::new()).unwrap()
}

/// The same, in which that claim was just split.
fn split(at_least: u64, more: &str, record: &Path) -> Auditing {
    let (problem, auditing) = (problem(), open(at_least, more, record));
    let asked = Bound::read(&problem, &auditing.jobs(1, true)[0], "cutoff").unwrap();
    assert_eq!(asked.place, problem.top());
    let outcome = Outcome::Split(Split::new(&asked, &problem, &|| true).unwrap(), Duration::ZERO);
    auditing.record(&outcome.write(&asked, &problem)).unwrap();
    auditing
}

/// Runs up to so many bounds, each in a job of its own that seems to take `seconds`, and counts them.
fn run_jobs(auditing: &Auditing, most: usize, seconds: u64) -> Result<usize> {
    let worker = AuditWorker::new(&auditing.header(), Some(64))?;
    for done in 0..most {
        let Some(job) = auditing.jobs(100, false).pop() else { return Ok(done) };
        let mut result: serde_json::Value = worker.run(&job, &Control::new())?.parse().unwrap();
        result["seconds"] = seconds.into();
        // A result may come twice.
        (0..2).try_for_each(|_| auditing.record(&result.to_string()))?;
    }
    Ok(most)
}

fn run_threads(auditing: &Auditing) -> Result<Audited> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(3).build().unwrap();
    pool.install(|| auditing.run(256 << 20, &Control::new()))
}

fn checks(record: &Path) -> Vec<String> {
    fs::read_to_string(record).unwrap().lines().skip(1).map(str::to_owned).collect()
}

#[test]
fn a_split_claim_is_settled_by_its_last_guess_and_takes_one_line() {
    let folder = tempfile::tempdir().unwrap();
    let [of_jobs, of_threads] = ["jobs", "threads"].map(|name| folder.path().join(name));
    let auditing = split(TOTAL, "", &of_jobs);
    assert_eq!(run_jobs(&auditing, 1, 1).unwrap(), 1);
    assert!(checks(&of_jobs).is_empty());
    assert_eq!(run_jobs(&auditing, 100, 1).unwrap(), 1);
    assert_eq!(checks(&of_jobs), [r#"{"turns":[],"checked":451,"seconds":2.0}"#]);
    for audited in [auditing.finish(None, 1), run_threads(&split(TOTAL, "", &of_threads))] {
        let Audited { complete, recorded, .. } = audited.unwrap();
        assert_eq!((complete, recorded), (true, 0));
    }
    assert_eq!(checks(&of_threads).len(), 1);
}

#[test]
fn a_split_claim_goes_on_from_the_guesses_that_a_stop_or_a_long_time_has_recorded() {
    for (seconds, kept) in [(1, 0), (60, 1)] {
        let folder = tempfile::tempdir().unwrap();
        let record = folder.path().join("record");
        let first = split(TOTAL, "", &record);
        run_jobs(&first, 1, seconds).unwrap();
        assert_eq!(checks(&record).len(), kept);
        let stopped = first.finish(Some(Stop::Cancelled), 1).unwrap();
        assert_eq!((stopped.stopped, stopped.complete, checks(&record).len()), (true, false, 1));

        let second = open(TOTAL, "", &record);
        let begun = second.finish(None, 1).unwrap();
        assert!(begun.guesses_checked == 1 && begun.seconds_left.is_some(), "{begun:?}");
        assert!(begun.sentences().join(" ").contains("that are begun: 1 of 2."));
        assert_eq!(run_jobs(&second, 100, seconds).unwrap(), 1);
        let finished = second.finish(None, 1).unwrap();
        assert_eq!((finished.complete, finished.recorded), (true, 1));
        let verdict = finished.sentences().join(" ");
        assert!(
            verdict.contains("from guesses in the record: 1.") && verdict.contains("on 1 check")
        );
    }
}

#[test]
fn joined_records_that_have_every_guess_settle_the_claim() {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("record");
    let line = |guess| format!(r#"{{"turns":[],"guess":"{guess}","checked":{TOTAL},"seconds":1}}"#);
    let [one, other] = [112, 123].map(|guess| Record::header(&problem()) + &line(guess) + "\n");
    fs::write(&record, one + &other).unwrap();
    let audited = open(TOTAL, "", &record).finish(None, 1).unwrap();
    assert_eq!((audited.complete, audited.recorded), (true, 1));
    assert!(!open(TOTAL + 1, "", &record).finish(None, 1).unwrap().complete);
}

#[test]
fn the_claims_that_a_job_did_not_come_to_are_handed_out_again() {
    let folder = tempfile::tempdir().unwrap();
    let line = |guess| format!("{{\"turns\":[],\"guess\":\"{guess}\",\"at_least\":{TOTAL}}}\n");
    let more = [112, 121, 211, 123, 132].map(line).concat();
    let auditing = open(TOTAL, &more, &folder.path().join("record"));
    let (worker, mut sizes) = (AuditWorker::new(&auditing.header(), Some(64)).unwrap(), Vec::new());
    while let Some(job) = auditing.jobs(1, false).pop() {
        sizes.push(job.lines().count());
        let result = worker.run(job.lines().next().unwrap(), &Control::new()).unwrap();
        let mut result: serde_json::Value = result.parse().unwrap();
        result["seconds"] = 1e-6.into();
        auditing.record(&result.to_string()).unwrap();
    }
    assert_eq!(sizes, [1, 5, 4, 3, 2, 1]);
    assert!(auditing.finish(None, 1).unwrap().complete);
}

#[test]
fn a_split_claim_is_refuted_by_one_guess_whatever_else_is_claimed_or_recorded_of_that() {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("record");
    let weaker = format!("{{\"turns\":[],\"guess\":\"123\",\"at_least\":{}}}\n", TOTAL - 1);
    let honest = split(TOTAL, &weaker, &record);
    assert_eq!(run_jobs(&honest, 100, 60).unwrap(), 3);
    assert!(honest.finish(None, 1).unwrap().complete);

    for more in ["", &weaker] {
        let by_jobs = run_jobs(&split(TOTAL + 1, more, &record), 100, 1).unwrap_err();
        let by_threads = run_threads(&split(TOTAL + 1, more, &record)).unwrap_err();
        for error in [by_jobs, by_threads] {
            assert_eq!(error.kind, ErrorKind::FalseClaim);
            assert!(error.message.contains("line 2 claims 452"), "{error}");
            assert!(error.message.ends_with("a tree totals 451"), "{error}");
        }
    }
}
