use std::fs;

use serde_json::json;

use super::LOCK;
use crate::support::Sandbox;

#[test]
fn the_same_game_gives_the_same_result_however_it_is_saved() {
    let sandbox = Sandbox::new();
    let expected = sandbox.json(&format!("assist --colors 10 {LOCK}"));
    let table = "Guess;Black;White\r\n682;1;0\r\n614;0;1\r\n206;0;2\r\n738;0;0\r\n780;0;1\r\n";
    let marked = format!("\u{feff}{table}");
    let files: [Vec<u8>; 5] = [
        include_bytes!("lock.txt").into(),
        table.into(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        marked.into(),
    ];
    for bytes in files {
        fs::write(sandbox.path("game"), &bytes).unwrap();
        assert_eq!(sandbox.json("assist --colors 10 --file game"), expected);
        let piped = sandbox.pipe("assist --colors 10 --json --file -", &bytes);
        assert_eq!(piped.exits(0).warns("skipped line 1, `").json(), expected);
    }
}

#[test]
fn arguments_follow_the_file() {
    let advice = Sandbox::new().pipe("assist --json --file - 1344=0,1", "1122 1 0").exits(0).json();
    assert_eq!((&advice["turns"][1]["guess"], &advice["candidates"]), (&json!("1344"), &json!(44)));
}

#[test]
fn every_skipped_line_is_named_and_its_text_stays_text() {
    let file = "a \x1b[2J title\n".repeat(7) + "1122 1 0";
    let run = Sandbox::new().pipe("assist --file -", file).exits(0);
    assert!(
        !run.warns("line 5, `a \\u{1b}[2J title`").warns("line 6, line 7").stderr.contains('\x1b')
    );
}

#[test]
fn unreadable_input_names_its_place_and_cause() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("game"), "1122 1 0\n1344 2\n").unwrap();
    let run = sandbox.run("assist --json --file game").exits(2);
    let run = run.warns("game: line 2, `1344 2`: cannot read the answer: one number");
    assert_eq!(run.json()["error"]["kind"], "input");
    sandbox.run("assist --file missing").exits(2).warns("cannot read missing");
    sandbox.run(&format!("assist {LOCK}")).exits(2).warns("try --colors 10");
    sandbox.run("assist 1122 1 0").exits(2).warns("GUESS=ANSWER");
}

#[test]
fn the_guesses_give_the_pegs_unless_an_option_does() {
    let sandbox = Sandbox::new();
    assert_eq!(sandbox.json("assist 123=1,1")["board"], "3x6");
    assert_eq!(sandbox.json("assist --colors 3 --no-repeats 123=1,2")["board"], "3x3 no repeats");
    sandbox.run("assist --json --colors 3 --no-repeats").exits(2).warns("4 pegs need");
    sandbox.run("assist --board classic 123=1,1").exits(2).warns("4 pegs, not 3");
    sandbox.run("assist --pegs 4 123=1,1").exits(2).warns("4 pegs, not 3");
}

#[test]
fn input_past_a_limit_is_refused() {
    for file in ["\n".repeat((1 << 16) + 1), "1122 1 0\n".repeat(1001), "1".repeat(1001)] {
        let run = Sandbox::new().pipe("assist --json --file -", file).exits(2);
        assert_eq!(run.json()["error"]["kind"], "limit");
    }
}
