//! Bots under every rule, in version 2 of the protocol.

use std::fs;

use serde_json::json;

use super::{PYTHON, counts, holding, judge, judge_own};
use crate::support::{BINARY, Run, Sandbox};

#[test]
fn our_optimal_bot_scores_what_the_search_proves_under_each_rule() {
    for rules in [
        "--board 3x3 --scoring per-peg",
        "--board 3x3 --scoring black",
        "--board 3x3 --scoring total",
        "--board 3x3 --scoring positional --blanks",
        "--board 3x5 --scoring positional --hard",
        "--pegs 3 --symbols 0123 --no-repeats --no-leading-zero",
    ] {
        let report = judge_own(&format!("--json {rules}"), "--strategy optimal").exits(0).json();
        let proved = Sandbox::new().json(&format!("optimal {rules}"));
        assert_eq!(
            [&report["total"], &report["optimal"]["total"]],
            [&proved["total"]; 2],
            "{rules}"
        );
        judge_own(&format!("--adversary {rules}"), "--strategy first").exits(0);
    }
}

#[test]
fn a_bot_hears_lists_longer_than_a_pipe_and_must_keep_to_them() {
    let source = r#"
import sys
lines = [sys.stdin.readline() for _ in range(10_002)]
assert lines[0] == "secret aaaaa\n" and lines[10_000] == "guess jjjjj\n", lines[10_000]
for guess in ["jjjjj", "jaaaa"]:
    print(lines[-1], end="", file=sys.stderr)
    print(guess, flush=True)
    lines.append(input())
"#;
    let sandbox = holding("bot.py", source);
    let word = |number| format!("{number:05}\n");
    let letter =
        |digit: char| digit.to_digit(10).map_or(digit, |it| char::from_digit(10 + it, 36).unwrap());
    let words: String = (0..10_000).map(word).collect::<String>().chars().map(letter).collect();
    fs::write(sandbox.path("secrets"), words).unwrap();
    fs::write(sandbox.path("guesses"), "jjjjj").unwrap();
    let rules = "--scoring positional --secret-list secrets --guess-list guesses";
    let run = sandbox.run(&format!("--json judge --secret aaaaj {rules} -- {PYTHON} bot.py"));
    let report = run.exits(1).json();
    let game = "game 5 10 repeats version=2 scoring=positional symbols=a,b,c,d,e,f,g,h,i,j";
    assert_eq!(report["printed"].as_str().unwrap().lines().collect::<Vec<_>>(), [game, "----G"]);
    assert_eq!(report["failures"][0]["error"], "illegal line `jaaaa`: it is not in the list");
    assert!(report["failures"][0]["replay"].as_str().unwrap().contains(rules));
    assert_eq!(
        [&report["turns"][0]["answer"], &report["turns"][0]["possible"]],
        [&json!("----G"), &json!(false)]
    );

    let mut command = sandbox.command(&format!("--json judge --games 2 --threads 1 {rules} --"));
    let own = Run::of(command.args([BINARY, "bot", "--strategy", "first"]), "").exits(0);
    assert_eq!(counts(&own.json()), (2, 0, 0));
}

#[test]
fn a_bot_that_breaks_hard_mode_loses_the_game() {
    let sandbox =
        holding("bot.py", "for guess in ['112', '333']: input(); print(guess, flush=True)");
    let rules = "--board 3x4 --scoring positional --hard";
    let run = sandbox.run(&format!("--json judge --secret 144 {rules} -- {PYTHON} bot.py"));
    let failure = &run.exits(1).json()["failures"][0];
    assert!(failure["error"].as_str().unwrap().contains("`1` must stay in place 1"), "{failure}");
    assert!(failure["replay"].as_str().unwrap().contains("--hard"), "{failure}");
}

#[test]
fn our_bot_takes_the_rules_from_its_options_where_the_line_gives_none() {
    let run =
        Sandbox::new().pipe("bot --scoring black --strategy first", "game 2 3 repeats\n0\n2\n");
    assert_eq!(run.exits(0).stdout, "11\n22\n");
    judge("s.py", "", "--blanks").exits(2).warns("the standard rules");
}

#[test]
fn a_game_that_is_shown_reads_back_whatever_the_solver_printed() {
    let source = "import sys
for guess in ['112', '123']:
    input(); print('333 = 1,0\\n1 2', file=sys.stderr, flush=True); print(guess, flush=True)";
    for (rules, answers) in [
        ("", ["1,1", "3,0"]),
        ("--scoring total", ["2", "won"]),
        ("--scoring positional", ["G-Y", "GGG"]),
    ] {
        let sandbox = holding("bot.py", source);
        let shown =
            sandbox.run(&format!("judge --board 3x8 {rules} --secret 123 -- {PYTHON} bot.py"));
        let read = sandbox.pipe("--json assist --file -", &shown.stdout).exits(0).json();
        let turns = read["turns"].as_array().unwrap().iter().map(|turn| &turn["answer"]);
        assert_eq!(json!(Vec::from_iter(turns)), json!(answers), "{}", shown.stdout);
        assert_eq!(read["board"], "3x8");
    }
}
