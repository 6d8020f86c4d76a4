//! Practice under every rule.

use std::fs;

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn each_scoring_is_played_shared_and_read_back() {
    let (sandbox, input) = (Sandbox::new(), "1322\nrules\nhelp\nhint\n5_5_\n1243\n1234\n");
    for (scoring, answers) in [
        ("standard", ["1,2", "0,0", "2,2", "4,0"]),
        ("per-peg", ["1,3", "0,0", "2,2", "4,0"]),
        ("black", ["1", "0", "2", "4"]),
        ("total", ["3", "0", "4", "won"]),
        ("positional", ["GYY-", "----", "GGYY", "GGGG"]),
    ] {
        let run = sandbox.pipe(&format!("play --secret 1234 --blanks --scoring {scoring}"), input);
        let run = run.exits(0).says("Practice").says("You won in 4 attempts!");
        let read = sandbox.pipe("--json assist --file -", &run.stdout).exits(0).json();
        let turns = read["turns"].as_array().unwrap().iter().map(|turn| &turn["answer"]);
        assert_eq!(json!(Vec::from_iter(turns)), json!(answers), "{}", run.stdout);

        let code = run.stdout.split("--challenge ").nth(1).unwrap().lines().next().unwrap();
        let shared = sandbox.pipe(&format!("play --challenge {code}"), input).stdout;
        assert!(shared.lines().skip(2).eq(run.stdout.lines().skip(2)), "{shared}");
    }
}

#[test]
fn a_word_game_takes_only_its_words_and_has_no_challenge_code() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("secrets"), "crane\nslate\ntrace\n").unwrap();
    fs::write(sandbox.path("guesses"), "rules\n").unwrap();
    let options = "--scoring positional --secret-list secrets --guess-list guesses";
    let run = sandbox.pipe(&format!("play {options} --secret crane"), "cater\nrules\n");
    run.warns("not in the list").says("rules Y--Y-");
    fs::remove_file(sandbox.path("secrets")).unwrap();
    let run =
        sandbox.pipe("play --resume", "TRACE\ncrane\n").says("trace -GGYG").says("You won in 3");
    assert!(!run.stdout.contains("--challenge"));
}

#[test]
fn other_rules_are_explained_kept_to_and_never_ranked() {
    let (sandbox, options) = (Sandbox::new(), "--board bulls-and-cows --no-leading-zero");
    let run = sandbox.pipe(&format!("play {options}"), "0487\n1_23\ngive up\n").says("not ranked");
    run.warns("starts with `0`").warns("has no blanks").says("after 0 attempts");
    assert!(!sandbox.home().exists());
    sandbox.run(&format!("rules {options} --scoring black")).says("starts with 0").says("a number");
    sandbox.run(&format!("play {options} --secret 0123")).exits(2).warns("--secret");
    sandbox.run("play --daily --blanks").exits(2).warns("--daily");
    sandbox.run("play --challenge 115XC-7GKC2 --scoring black").exits(2).warns("other rules");
}
