//! `mastermind solve`.

use std::fs;

use serde_json::{Value, json};

use crate::support::Sandbox;

/// Keeps a busy machine from cutting a move short.
const PATIENT: &str = "--move-time 600";

fn column(game: &Value, field: &str) -> Value {
    game["turns"].as_array().unwrap().iter().map(|turn| turn[field].clone()).collect()
}

#[test]
fn shows_knuths_own_example_turn_by_turn() {
    let sandbox = Sandbox::new();
    let game = sandbox.json("solve 3632 --strategy knuth");
    assert_eq!(column(&game, "guess"), json!(["1122", "1344", "3526", "1462", "3632"]));
    assert_eq!(column(&game, "black"), json!([1, 0, 1, 1, 4]));
    assert_eq!(column(&game, "white"), json!([0, 1, 2, 1, 0]));
    assert_eq!(column(&game, "candidates_before"), json!([1296, 256, 44, 7, 1]));
    let run = sandbox.run("solve 3 6 3 2 --strategy knuth").exits(0);
    run.says("   2           256  1344   0,1     one-step").says("Won in 5 guesses.");
}

#[test]
fn auto_is_the_default_and_is_proved_on_the_classic_board() {
    let game = Sandbox::new().json(&format!("solve 6543 {PATIENT}"));
    assert_eq!((&game["strategy"], &game["turns"][0]["guess"]), (&json!("auto"), &json!("1123")));
    assert!(column(&game, "proved").as_array().unwrap().iter().all(|proved| proved == true));
}

#[test]
fn plays_every_secret() {
    let sandbox = Sandbox::new();
    let knuth = sandbox.json("solve --all --strategy knuth");
    assert_eq!(knuth["histogram"], json!([1, 6, 62, 533, 694]));
    let limited = sandbox.json("solve --all --strategy optimal --max-guesses 5");
    assert_eq!((&limited["total"], &limited["worst"]), (&json!(5626), &json!(5)));
    sandbox.run("solve --strategy optimal --max-guesses 4").exits(1).warns("within 4 guesses");
}

#[test]
fn a_seed_gives_the_same_games_on_any_number_of_threads() {
    let sandbox = Sandbox::new();
    let games =
        |more| sandbox.json(&format!("solve --board 6x9 --games 30 --effort low {PATIENT} {more}"));
    let summary = games("--seed 1 --threads 1");
    assert_eq!(summary, games("--seed 1 --threads 3"));
    assert_ne!(summary, games("--seed 2"));
    assert_eq!(summary["secrets"], 30);
    assert!((0.05..0.25).contains(&summary["standard_error"].as_f64().unwrap()));
    sandbox.run("solve --games 5").exits(0).says("standard error").warns("A game took");
}

#[test]
fn speaks_the_users_symbols() {
    let game =
        Sandbox::new().json("solve red,blue --pegs 2 --symbols red,green,blue --first green,green");
    let guesses = column(&game, "guess");
    assert_eq!((&guesses[0], &game["secret"]), (&json!("green,green"), &json!("red,blue")));
}

#[test]
fn says_when_a_count_is_an_estimate_and_when_time_cut_a_move_short() {
    let run = Sandbox::new().run("solve --board 16x36 --seed 1 --move-time 0.000001").exits(0);
    run.says("about ").says("cut short").says("Won in").warns("another run may differ");
}

#[test]
fn plays_from_a_tree_file() {
    let sandbox = Sandbox::new();
    sandbox.run("tree --board 3x5 --strategy entropy --out tree.json").exits(0);
    let (filed, chosen) = ("solve --tree tree.json", "solve --board 3x5 --strategy entropy");
    assert_eq!(sandbox.json(&format!("{filed} --all")), sandbox.json(&format!("{chosen} --all")));
    let [filed, chosen] = [filed, chosen].map(|command| sandbox.json(&format!("{command} 525")));
    for field in ["guess", "candidates_before"] {
        assert_eq!(column(&filed, field), column(&chosen, field));
    }
    sandbox.run("solve --tree tree.json --board 4x6").exits(2).warns("3x5");
    sandbox.run("solve --tree tree.json --strategy knuth").exits(2).warns("cannot be used with");
}

#[test]
fn a_tree_may_start_later_and_may_lose() {
    let sandbox = Sandbox::new();
    let tree = json!({
        "format": "mastermind-tree", "version": 1, "pegs": 2, "colors": 2, "repeats": true,
        "turns": [{"guess": "11", "black": 1, "white": 0}], "root": {"guess": "12"},
    });
    fs::write(sandbox.path("tree.json"), tree.to_string()).unwrap();
    assert_eq!(column(&sandbox.json("solve 12 --tree tree.json"), "guess"), json!(["12"]));
    sandbox.run("solve 22 --tree tree.json").exits(2).warns("turn 1");
    sandbox
        .run("solve 21 --tree tree.json")
        .exits(1)
        .warns("21 is lost: the tree has no guess after 12=0,2");
    sandbox.run("solve --all --tree tree.json").exits(1).warns("21 is lost");
}

#[test]
fn refuses_bad_input_and_what_is_past_a_limit() {
    let sandbox = Sandbox::new();
    for (arguments, cause) in [
        ("1237", "the secret: "),
        ("1123 --no-repeats", "repeats a color"),
        ("--first 12", "--first: "),
        ("1234 --games 2", "cannot be used with"),
        ("--games 0", "--games"),
        ("--games 16777217", "--games"),
        ("--all --board 8x12", "at most 16777216"),
        ("--max-guesses 1001", "--max-guesses"),
        ("--max-guesses 5 --strategy knuth", "optimal or auto"),
        ("--move-time 0", "above 0"),
        ("--effort huge", "low, normal, high"),
        ("--board 8x12 --strategy knuth", "--strategy auto"),
        ("--board 8x12 --strategy optimal --games 3", "--strategy auto"),
    ] {
        let run = sandbox.run(&format!("solve --json {arguments}")).exits(2).warns(cause);
        assert!(run.json()["error"]["message"].is_string());
    }
}
