//! Proofs made of jobs, held to the single search and to the audit.

use std::time::Duration;

use mastermind_core::{
    Board, Position, Random, Ruleset, Scoring, Turn,
    proof::{Audit, IMPOSSIBLE, Place, PlainSearch, Problem, Proof, Sampler},
};
use mastermind_engine::{
    Control, Error, Stop,
    exact::Search,
    jobs::{BATCH_TIME, Finding, Goal, Job, Plan, Report, Task, Worker},
};

const MEMORY: usize = 32 << 20;

/// Takes five samples, and then checks every claim.
fn check(file: &str, random: Random) -> Audit {
    let proof = Proof::read(file.as_bytes()).unwrap();
    let (problem, worker) = (proof.problem(), Worker::new(proof.problem(), MEMORY).unwrap());
    let mut sampler = Sampler {
        search: PlainSearch::new(MEMORY),
        random,
        expand: &|place, at_least| worker.expand(problem, place, at_least, &Control::new()).ok(),
        goes_on: &|| true,
    };
    let mut audit = Audit::start(&proof, &|| true).expect(file);
    let open = audit.open().clone();
    for _ in 0..open.len().min(5) {
        sampler.sample(&proof, &mut audit).expect(file);
    }
    for claim in open.values() {
        let found = claim.bound.check(&mut sampler.search, problem, &|| true).unwrap();
        audit.settle(&proof, &found).expect(file);
    }
    audit
}

fn text(plan: &mut Plan) -> String {
    plan.lines().iter().map(|line| plan.proof().problem().write_line(line)).collect()
}

/// Proves a problem as a careless cluster would. Jobs are sent as text and end in any order, some
/// run out of time or seem to take long, workers come and go, and the driver is stopped or killed.
fn prove(problem: &Problem, random: &mut Random) -> String {
    let (mut file, worker) = (problem.header(), Worker::new(problem, MEMORY).unwrap());
    let (mut plan, mut now) = (Plan::new(Proof::read(file.as_bytes()).unwrap()), Duration::ZERO);
    let (mut splits, mut restarts, slowest) = (random.below(16), 3, [1, 8, 60][random.below(3)]);
    loop {
        now += Duration::from_millis(300);
        let jobs = plan.jobs([1, 2, 5, 40][random.below(4)], now).unwrap();
        if jobs.is_empty() {
            assert_eq!(plan.left(), 0, "{file}");
            plan.conclude();
            return file + &text(&mut plan);
        }
        let job = Job::read(problem, &jobs[random.below(jobs.len())].write(problem)).unwrap();
        let mut report = worker.run(problem, &job, &Control::new()).unwrap();
        report.findings.truncate(1 + random.below(2 * report.findings.len()));
        let last = report.findings.len() - 1;
        if matches!(job.tasks[last].goal, Goal::Claim(_)) && splits > 0 && random.below(2) == 0 {
            splits -= 1;
            report.findings[last] = Finding::bound(None);
        }
        report.findings.iter_mut().for_each(|it| it.seconds = random.below(slowest + 1) as f64);
        // A job may run twice.
        for _ in 0..2 {
            plan.record(Report::read(problem, &report.write(problem)).unwrap()).unwrap();
        }
        file += &text(&mut plan);
        if restarts > 0 && random.below(20) == 0 {
            restarts -= 1;
            if random.below(2) == 0 {
                plan.conclude();
                file += &text(&mut plan);
                let stopped = check(&file, random.clone()).lower_bound.unwrap_or(IMPOSSIBLE);
                assert!(stopped >= plan.bounds().0.min(IMPOSSIBLE), "{file}");
            }
            plan = Plan::new(Proof::read(file.as_bytes()).unwrap());
        }
    }
}

/// The classic game after 1122=0,0, whose least total is 905.
fn small_position() -> Problem {
    let mut position = Position::new(Board::CLASSIC);
    let [secret, guess] = ["3456", "1122"].map(|code| position.rules().read_code(code).unwrap());
    position.play(Turn::new(guess, Scoring::Standard.answer(secret, guess)));
    Problem::new(position, None, false, None).unwrap()
}

fn is_at_or_under(place: &Place, above: &Place) -> bool {
    let next = place.turns().get(above.turns().len()).map(|turn| turn.guess).or(place.guess());
    place.turns().starts_with(above.turns()) && above.guess().is_none_or(|it| next == Some(it))
}

/// Runs the jobs of so many workers in rounds of a second, and gives the file and the most jobs
/// that ran at once. Each task seems to take `seconds`.
fn prove_in_rounds(problem: &Problem, workers: usize, seconds: f64) -> (String, usize) {
    let (mut file, worker) = (problem.header(), Worker::new(problem, MEMORY).unwrap());
    let (mut plan, mut most) = (Plan::new(Proof::read(file.as_bytes()).unwrap()), 0);
    for round in 0.. {
        // Nothing ends for a while, so that the plan splits what is under way.
        plan.jobs(workers, Duration::from_secs(round)).unwrap();
        let jobs = plan.jobs(workers, Duration::from_secs(round + 1)).unwrap();
        if jobs.is_empty() {
            break;
        }
        most = most.max(jobs.len());
        // A job that was split is too long to end before its pieces.
        let is_split = |job: &Job| {
            let mut later = jobs.iter().filter(|other| other.id > job.id);
            later.any(|other| is_at_or_under(&other.tasks[0].place, &job.tasks[0].place))
        };
        for job in jobs.iter().filter(|job| !is_split(job)) {
            let mut report = worker.run(problem, job, &Control::new()).unwrap();
            report.findings.iter_mut().for_each(|finding| finding.seconds = seconds);
            if seconds >= BATCH_TIME.as_secs_f64() && job.tasks[0].place.guess().is_some() {
                report.findings.truncate(1);
            }
            // The largest part of a batch takes too long for it.
            if let [_, .., Task { place, goal: Goal::Claim(_) }] = &job.tasks[..]
                && place.guess().is_none()
                && let Some(last) = report.findings.get_mut(job.tasks.len() - 1)
            {
                *last = Finding::bound(None);
            }
            plan.record(report).unwrap();
        }
    }
    plan.conclude();
    file += &text(&mut plan);
    (file, most)
}

#[test]
fn jobs_in_any_order_prove_what_one_search_does_and_pass_the_audit() {
    let boards =
        [(1, 4, true), (2, 5, true), (3, 4, true), (4, 3, true), (3, 5, false), (6, 2, true)];
    let (mut random, mut impossible) = (Random::from_seed(1), 0);
    for round in 0..200 {
        let (pegs, colors, repeats) = boards[round % boards.len()];
        let board = Board::new(pegs, colors, repeats).unwrap();
        let scoring = [Scoring::Standard, Scoring::PerPeg, Scoring::Positional][random.below(3)];
        let rules = Ruleset::new(board).with_scoring(scoring);
        let mut position = Position::from(rules.clone().with_hard().unwrap_or(rules));
        if random.below(3) == 0 {
            let (secret, guess) = (random.code(board), random.code(board));
            position.play(Turn::new(guess, scoring.answer(secret, guess)));
        }
        let most = (random.below(2) == 0).then(|| 2 + random.below(4));
        let consistent_only = random.below(3) == 0;
        let first = position.candidates().last().filter(|_| random.below(4) == 0);

        let search = Search { max_guesses: most, first, ..Search::new(position.clone()) };
        let expected = match (Search { consistent_only, ..search }).prove(&Control::new()) {
            Err(Error::NoStrategy(_)) => None,
            tree => Some(tree.unwrap().summary().total()),
        };
        impossible += usize::from(expected.is_none());
        let file =
            prove(&Problem::new(position, most, consistent_only, first).unwrap(), &mut random);
        let plan = Plan::new(Proof::read(file.as_bytes()).unwrap());
        assert_eq!(plan.bounds(), (expected.unwrap_or(IMPOSSIBLE), expected), "{file}");

        let all = check(&file, random.clone());
        assert_eq!(
            (all.lower_bound, all.tree.map(|tree| tree.total())),
            (expected, expected),
            "{file}"
        );
    }
    assert!((8..120).contains(&impossible), "{impossible}");
}

#[test]
fn idle_workers_get_a_share_and_only_costly_work_gets_lines() {
    let problem = Problem::new(Position::new(Board::CLASSIC), None, false, None).unwrap();
    let (alone, _) = prove_in_rounds(&problem, 1, 0.001);
    let (shared, _) = prove_in_rounds(&problem, 64, 0.001);
    let (costly, most) = prove_in_rounds(&problem, 64, 100.0);
    assert!((32..=64).contains(&most), "{most}");
    let claims = |file: &str| file.matches("at_least").count();
    assert!(!shared.contains("split") && claims(&shared) < 2 * claims(&alone), "{shared}");
    assert!(costly.contains("split") && claims(&costly) > 2 * claims(&alone), "{costly}");
    for file in [alone, shared, costly] {
        assert_eq!(check(&file, Random::from_seed(1)).lower_bound, Some(5625));
    }
}

#[test]
fn a_small_position_takes_two_jobs_and_a_finished_proof_none() {
    let problem = small_position();
    let (file, _) = prove_in_rounds(&problem, 1, 0.001);
    assert!(file.lines().count() <= 4, "{file}");
    assert_eq!(check(&file, Random::from_seed(1)).lower_bound, Some(905));
    let mut plan = Plan::new(Proof::read(file.as_bytes()).unwrap());
    assert_eq!(plan.jobs(1, Duration::ZERO), Ok(Vec::new()));
}

#[test]
fn a_job_that_is_split_goes_on_among_many_workers_and_the_first_to_end_counts() {
    let problem = small_position();
    let (worker, later) = (Worker::new(&problem, MEMORY).unwrap(), Duration::from_secs(9));
    let run = |job: &Job| worker.run(&problem, job, &Control::new()).unwrap();
    for (workers, ends_first) in [(2, None), (40, Some(true)), (40, Some(false))] {
        let mut plan = Plan::new(Proof::read(problem.header().as_bytes()).unwrap());
        let tree = plan.jobs(1, Duration::ZERO).unwrap().remove(0);
        plan.record(run(&tree)).unwrap();
        let whole = plan.jobs(1, Duration::ZERO).unwrap().remove(0);
        let jobs = plan.jobs(workers, later).unwrap();
        assert_eq!(jobs.iter().any(|job| job.id == whole.id), ends_first.is_some());
        assert!(matches!(jobs[jobs.len() - 1].tasks[0].goal, Goal::Guesses(_)));
        plan.record(run(&jobs[jobs.len() - 1])).unwrap();
        assert!(plan.jobs(workers, later).unwrap().len() > 1);

        if ends_first == Some(true) {
            plan.record(run(&whole)).unwrap();
        } else {
            while let Some(job) = plan.jobs(workers, later).unwrap().pop() {
                assert_ne!(job.id, whole.id);
                plan.record(run(&job)).unwrap();
            }
        }
        assert_eq!(plan.jobs(workers, later), Ok(Vec::new()));
        plan.conclude();
        let file = problem.header() + &text(&mut plan);
        assert_eq!(check(&file, Random::from_seed(1)).lower_bound, Some(905));
    }
}

#[test]
fn a_claim_that_runs_out_of_time_says_so_and_one_that_is_cancelled_fails() {
    let problem = Problem::new(Position::new(Board::SUPER), None, false, None).unwrap();
    let (worker, control) = (Worker::new(&problem, MEMORY).unwrap(), Control::new());
    let task = Task { place: problem.top(), goal: Goal::Claim(178_000) };
    let job = Job { id: 1, limit: Duration::ZERO, tasks: vec![task; 2] };
    let findings = worker.run(&problem, &job, &control).unwrap().findings;
    assert!(matches!(findings[..], [Finding { at_least: None, .. }]), "{findings:?}");
    control.cancel();
    assert_eq!(worker.run(&problem, &job, &control), Err(Stop::Cancelled.into()));
}

#[test]
fn a_claim_that_a_tree_refutes_stops_the_plan() {
    let board = Board::new(2, 3, true).unwrap();
    let problem = Problem::new(Position::new(board), None, false, None).unwrap();
    let file = prove(&problem, &mut Random::from_seed(1)) + r#"{"turns":[],"at_least":22}"#;
    let mut plan = Plan::new(Proof::read(file.as_bytes()).unwrap());
    assert_eq!(plan.jobs(1, Duration::ZERO), Err(Error::FalseBounds));
}
