//! `mastermind optimal`.

use std::{
    fs,
    io::{BufRead, BufReader},
    process::{Child, Stdio},
};

use serde_json::json;

use crate::support::Sandbox;

/// Starts a long search, and waits until it shows its bounds.
pub(crate) fn long_search(sandbox: &Sandbox, options: &str) -> Child {
    let mut command = sandbox.command(&format!("optimal --board 5x7 --json {options}"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.as_mut().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("total from")));
    child
}

#[test]
fn every_known_optimum_is_proved_and_its_tree_verified() {
    let sandbox = Sandbox::new();
    let rows = include_str!("../data/optima.txt").lines().filter(|line| !line.starts_with('#'));
    for (total, options) in rows.map(|row| row.split_once(' ').unwrap()) {
        let total: u64 = total.parse().unwrap();
        let found = sandbox.json(&format!("optimal {options} --out tree.json"));
        let claims = ["total", "lower_bound", "proved"].map(|field| &found[field]);
        assert_eq!(json!(claims), json!([total, total, true]), "{options}");
        assert_eq!(sandbox.json("verify tree.json")["histogram"], found["histogram"], "{options}");
    }
}

#[test]
fn the_classic_board_needs_five_guesses_at_worst() {
    let sandbox = Sandbox::new();
    let best = sandbox.json("optimal");
    assert_eq!((&best["worst"], &best["first_guess"]), (&json!(6), &json!("1123")));
    let safest = sandbox.json("optimal --objective worst");
    assert_eq!(
        json!([safest["worst"], safest["worst_lower_bound"], safest["proved"]]),
        json!([5, 5, true])
    );
    let none = sandbox.run("optimal --max-guesses 4 --json").exits(1).warns("within 4 guesses");
    assert_eq!(none.json()["error"]["kind"], "no-strategy");
}

#[test]
fn a_figure_that_is_not_proved_least_is_marked() {
    let sandbox = Sandbox::new();
    sandbox.run("optimal --board 4x4").exits(0).says("905\n").says("5 (not proved least)\n");
    let safest = sandbox.run("optimal --objective worst").exits(0);
    safest.says("(not proved least)\nAverage").says("Worst        5\n");
}

#[test]
fn one_command_gives_the_least_total_under_the_least_worst_case() {
    let sandbox = Sandbox::new();
    let fields = ["total", "lower_bound", "worst", "worst_lower_bound", "proved", "problem"];
    for kept in ["", "--checkpoint saved", "--checkpoint saved", "--proof proof.jsonl"] {
        let found = sandbox.json(&format!("optimal --least-worst {kept}"));
        let expected = json!([5626, 5626, 5, 5, true, "4x6, within 5 guesses"]);
        assert_eq!(json!(fields.map(|field| &found[field])), expected, "{kept}");
    }
    sandbox
        .run("optimal --least-worst --board 4x4")
        .exits(0)
        .says("905\n")
        .says("Worst        4\n");
    sandbox.run("optimal --least-worst --max-guesses 4").exits(1).warns("within 4 guesses");
    sandbox.run("optimal --least-worst --objective worst").exits(2).warns("--least-worst");

    let narrow = sandbox.run("optimal --least-worst --width 1 --json").exits(3).json();
    assert_eq!(json!([narrow["worst"], narrow["worst_lower_bound"]]), json!([5, 5]));
    let stopped = sandbox.run("optimal --least-worst --board 5x8 --time-limit 0.1 --json");
    assert_eq!(stopped.exits(3).json()["objective"], "worst");
}

#[test]
fn too_many_anagrams_are_a_limit_and_no_proof() {
    let kind = |guesses, status| {
        let line = format!("optimal --board 8x2 --scoring total --max-guesses {guesses} --json");
        Sandbox::new().run(&line).exits(status).json()["error"]["kind"].clone()
    };
    assert_eq!([kind(1000, 2), kind(69, 1)], ["limit", "no-strategy"]);
}

#[test]
fn a_search_starts_from_any_position() {
    let sandbox = Sandbox::new();
    let found = sandbox.json("optimal 1122=1,0 --out tree.json");
    assert_eq!(found["secrets"], 256);
    assert_eq!(sandbox.json("verify tree.json")["total"], found["total"]);

    let won = sandbox.json("optimal 1122=1,0 1344=4,0 --out won.json");
    assert_eq!(json!([won["secrets"], won["total"], won["proved"]]), json!([1, 0, true]));
    assert_eq!(sandbox.json("verify won.json")["total"], 0);
    sandbox.run("optimal 1122=4,0 1344=4,0").exits(1).warns("no code fits");
}

#[test]
fn a_board_past_the_limit_is_refused() {
    let refused = Sandbox::new().run("optimal --board 7x8 --json").exits(2).warns("1048576");
    assert_eq!(refused.json()["error"]["kind"], "limit");
}

#[test]
fn a_time_limit_gives_a_tree_and_true_bounds() {
    let sandbox = Sandbox::new();
    let run = sandbox.run("optimal --board 5x7 --time-limit 0.3 --out tree.json --json");
    let found = run.exits(3).warns("Not proved (stopped by the time limit)").json();
    assert_eq!(found["proved"], false);
    assert!(found["lower_bound"].as_u64() <= Some(86412));
    assert_eq!(sandbox.json("verify tree.json")["total"], found["total"]);
}

#[test]
fn a_stop_on_a_large_board_waits_for_no_tree() {
    let found =
        Sandbox::new().run("optimal --board 9x4 --time-limit 0.000001 --json").exits(3).json();
    assert!(found["total"].is_null() && found["lower_bound"].is_u64(), "{found}");
}

#[test]
fn what_is_unknown_is_null() {
    let run = Sandbox::new().run("optimal --board 5x8 --max-guesses 6 --time-limit 0.01 --json");
    let found = run.exits(3).json();
    assert_eq!(
        json!([found["total"], found["worst"], found["proved"]]),
        json!([null, null, false])
    );
}

#[cfg(unix)]
#[test]
fn an_interrupt_gives_the_best_tree_so_far() {
    let sandbox = Sandbox::new();
    let child = long_search(&sandbox, "--out tree.json");
    let interrupt = ["-INT", &child.id().to_string()];
    assert!(std::process::Command::new("kill").args(interrupt).status().unwrap().success());
    let run = crate::support::Run::from(child.wait_with_output().unwrap());
    let found = run.exits(3).warns("interrupted").json();
    assert_eq!(sandbox.json("verify tree.json")["total"], found["total"]);
}

#[test]
fn a_killed_search_resumes() {
    let sandbox = Sandbox::new();
    let mut child = long_search(&sandbox, "--checkpoint search");
    child.kill().unwrap();
    child.wait().unwrap();
    sandbox
        .run("optimal --board 5x7 --checkpoint search --time-limit 0.1")
        .exits(3)
        .warns("Going on");
}

#[test]
fn a_checkpoint_saves_work_and_is_never_used_for_another_problem() {
    let sandbox = Sandbox::new();
    let [first, second] = [(); 2].map(|()| sandbox.json("optimal --board 4x7 --checkpoint search"));
    assert_eq!(first["histogram"], second["histogram"]);
    assert!(second["nodes"].as_u64().unwrap() * 2 < first["nodes"].as_u64().unwrap());

    let saved = fs::read(sandbox.path("search")).unwrap();
    sandbox.run("optimal --checkpoint search").exits(2).warns("another problem").warns("board 4x7");
    assert_eq!(fs::read(sandbox.path("search")).unwrap(), saved);

    fs::write(sandbox.path("notes"), "my notes\n").unwrap();
    sandbox.run("optimal --checkpoint notes").exits(2).warns("notes: this is not a checkpoint");
    assert_eq!(fs::read_to_string(sandbox.path("notes")).unwrap(), "my notes\n");
    sandbox.run("optimal --checkpoint missing/search").exits(2).warns("cannot write");
}

#[test]
fn options_past_their_limits_are_refused() {
    let sandbox = Sandbox::new();
    for (option, limit) in
        [("threads", 1024), ("max-guesses", 1000), ("width", 1 << 20), ("memory-limit", 1 << 24)]
    {
        let past = format!("optimal --{option} {}", limit + 1);
        sandbox.run(&past).exits(2).warns(&format!("--{option}")).warns(&limit.to_string());
    }
    fs::File::create(sandbox.path("huge")).unwrap().set_len((1 << 30) + 1).unwrap();
    sandbox.run("optimal --checkpoint huge").exits(2).warns("limit of 1024 MiB");
}

#[test]
fn a_memory_limit_that_cannot_be_kept_gets_a_warning() {
    Sandbox::new().run("optimal --memory-limit 1").exits(0).says("5625").warns("may need 1");
}
