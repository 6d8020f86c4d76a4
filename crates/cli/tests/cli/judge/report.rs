//! The report, the gates, comparisons and the adversary.

use std::fs;

use serde_json::json;

use super::{PYTHON, counts, example, holding, judge, judge_own};
use crate::support::Run;

#[test]
fn the_histogram_stands_beside_the_optimal_one() {
    let run = judge_own("", "--strategy knuth").exits(0).says("Won        1296 of 1296");
    let run = run.says("Total      5801 (optimal: 5625)").says("4.4761 (optimal: 4.3403)");
    run.says("Worst      5").says("Guesses  Solver").says("Optimal");

    let report = judge_own("--json", "--strategy first").json();
    assert_eq!((&report["total"], &report["optimal"]["total"]), (&json!(7471), &json!(5625)));
    assert_eq!(report["hardest"].as_array().unwrap().len(), 5);
    assert_eq!(report["hardest"][0]["guesses"], 9);
    assert_eq!(judge_own("--json --games 7", "").json()["optimal"]["secrets"], 7);
    assert_eq!(judge_own("--json --games 2 --board super", "").json()["optimal"], json!(null));
}

#[test]
fn a_transcript_shows_prints_replies_and_guesses_that_were_ruled_out() {
    let source = "def mastermind(game):
    for guess in ['Red ' * 4, 'Green ' * 4, 'Blue Red Red Red']:
        game.check(guess.split())
        print('tried', guess)";
    let run = judge("s.py", source, "--secret 2111").exits(0);
    assert_eq!(
        run.stdout.lines().map(str::trim_end).collect::<Vec<_>>(),
        [
            "  1  1111  3,0  [Red, Red, Red, Red] -> [Black, Black, Black]",
            "     # tried Red Red Red Red",
            "  2  3333  0,0  [Green, Green, Green, Green] -> []  # ruled out by turn 1",
            "     # tried Green Green Green Green",
            "  3  2111  4,0  [Blue, Red, Red, Red] -> WON!",
            "     # tried Blue Red Red Red",
            "",
            "# Won on guess 3",
        ]
    );
    let report = judge("s.py", source, "--json --secret 2111").json();
    assert_eq!(report["ruled_out_share"], 1.0 / 3.0);
    assert_eq!(
        report["turns"][1],
        json!({"guess": "3333", "black": 0, "white": 0, "answer": "0,0", "possible": false})
    );
}

#[test]
fn each_kind_of_failure_has_a_command_that_replays_it() {
    let source = "def mastermind(game):
    reds = len(game.check(['Red'] * 4))
    if reds == 0: game.check(['Red'])
    if reds == 1: game.check(['Pink'] * 4)
    if reds == 2: 1 / 0";
    let sandbox = holding("my file.py", source);
    let run = Run::of(sandbox.command("judge --seed 1").arg("my file.py"), "").exits(1);
    let groups: Vec<_> = run.stdout.split("\nLost ").skip(1).collect();
    let expected = [
        "625 games: Error: you must pass 4 colours!",
        "500 games: Error: you have given an invalid colour!",
        "150 games: ZeroDivisionError: division by zero",
        "20 games: mastermind returned without having won",
    ];
    assert_eq!(groups.len(), expected.len());
    for (group, heading) in groups.into_iter().zip(expected) {
        assert!(group.starts_with(heading), "{group}");
        let replay = group.split_once("replay   mastermind ").unwrap().1.lines().next().unwrap();
        let replayed = Run::of(sandbox.command("").args(shlex::split(replay).unwrap()), "");
        replayed.exits(1).says(heading.split_once(": ").unwrap().1);
    }
}

#[test]
fn a_bots_replay_keeps_the_options_that_matter() {
    let options = "--json --pegs 2 --symbols RGB --no-repeats --tries 1 --move-timeout 9";
    let failure = judge_own(options, "").exits(1).json()["failures"][0].take();
    let words = shlex::split(failure["replay"].as_str().unwrap()).unwrap();
    let replayed = Run::of(holding("s.py", "").command("--json").args(&words[1..]), "");
    assert_eq!(replayed.exits(1).json()["failures"], json!([failure]));
}

#[test]
fn the_gates_set_the_exit_status() {
    let knuth = |options| judge_own(options, "--strategy knuth");
    knuth("--max-guesses 5 --max-average 4.48").exits(0);
    knuth("--max-guesses 4").exits(1).says("worst 5 is above --max-guesses 4");
    let report = knuth("--json --max-average 4.47").exits(1).json();
    assert_eq!((counts(&report), &report["passed"]), ((1296, 0, 0), &json!(false)));
}

#[test]
fn several_solvers_meet_the_same_secrets() {
    let sandbox = holding("solution.py", &example("solution.py"));
    fs::write(sandbox.path("bot.py"), example("bot.py")).unwrap();
    fs::write(sandbox.path("empty.rb"), "").unwrap();
    let run = |options: &str| {
        let mut command =
            sandbox.command(&format!("judge solution.py empty.rb --games 15 {options}"));
        Run::of(command.args(["--bot", &format!("{PYTHON} 'bot.py'")]), "").exits(1)
    };
    let report = run("--json").json();
    let [solution, empty, bot] = &report["solvers"].as_array().unwrap()[..] else { panic!() };
    assert_eq!((counts(solution), counts(empty)), ((15, 0, 0), (0, 10, 5)));
    assert_eq!((&solution["hardest"], &solution["total"]), (&bot["hardest"], &bot["total"]));
    run("").says("== empty.rb").says("Won  Failed  Average  Worst");
}

#[test]
fn the_adversary_drives_a_solver_into_its_largest_parts_unranked() {
    let report = judge_own("--json --adversary", "--strategy knuth").exits(0).json();
    assert_eq!((counts(&report), &report["worst"]), ((1, 0, 0), &json!(5)));
    assert_eq!((&report["optimal"], &report["hardest"]), (&json!(null), &json!([])));

    let run = judge("s.py", &example("solution.py"), "--adversary").exits(0);
    run.says("1  1111  0,0").says("not ranked");
    let lazy = "def mastermind(game): game.check(['Red'] * 4)";
    let report = judge("s.py", lazy, "--json --adversary --games 3").exits(1).json();
    assert_eq!((counts(&report), &report["failures"][0]["secret"]), ((0, 3, 0), &json!(null)));
}
