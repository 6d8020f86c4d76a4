use serde_json::{Value, json};

use crate::support::Sandbox;
use crate::support::commented;

fn diagnosis(arguments: &str) -> Value {
    let found = Sandbox::new().run(&format!("--json assist {arguments}")).exits(1).json();
    assert_eq!(found["candidates"], 0);
    found
}

#[test]
fn the_conflict_and_its_repairs_count_turns_from_one() {
    let found = diagnosis("1111=0,0 3456=1,1 1112=2,0");
    assert_eq!(found["conflict"], json!([1, 3]));
    let repair = ["turn", "black", "white", "candidates"].map(|field| &found["repairs"][0][field]);
    assert_eq!(repair, [1, 1, 0, 12]);
    let run = Sandbox::new().run("assist 1111=0,0 3456=1,1 1112=2,0").exits(1);
    run.says("turns 1 and 3 cannot both be true").says("turn 1  1 black, 0 white");
}

#[test]
fn an_answer_that_the_rule_cannot_give_is_a_conflict_of_one_turn() {
    for turn in ["1234=3,1", "1234=4,4", "1234=2,1 --answers black-total"] {
        assert_eq!(diagnosis(turn)["conflict"], json!([1]), "{turn}");
    }
}

#[test]
fn each_reading_names_an_option_under_which_advice_is_given() {
    for (turns, reading, option) in [
        ("1122=1b3w", "per-peg", "--scoring per-peg"),
        ("1111=0,1 2345=2,0", "white-black", "--answers white-black"),
        ("1234=4,4", "black-total", "--answers black-total"),
        ("--board bulls-and-cows 1111=2A0B", "repeats", "--repeats"),
    ] {
        let (sandbox, found) = (Sandbox::new(), diagnosis(turns));
        assert_eq!(found["readings"][0], reading, "{turns}");
        let advice = sandbox.json(&format!("assist --effort low {turns} {option}"));
        assert_eq!(advice["candidates"], found["alternatives"][0]["candidates"]);
        let text = sandbox.run(&format!("assist --effort low {turns} {option}")).exits(0).stdout;
        let run = sandbox.run(&format!("assist --effort low {turns}")).exits(1);
        run.says(&format!("# With {option}:\n\n{}", commented(&text)));
    }
}

#[test]
fn answers_that_name_their_pegs_are_not_swapped() {
    assert_eq!(diagnosis("1111=0b1w 2345=++")["readings"], json!([]));
}

#[test]
fn a_mistaken_option_is_pointed_out() {
    let found = diagnosis("--answers white-black 1111=1,0 2345=0,2");
    assert_eq!(found["alternatives"][0]["option"], "--answers black-white");
}

#[test]
fn a_large_board_is_diagnosed_without_listing_it() {
    let found = diagnosis("--board 8x12 11111111=0,0 23456789=1,3 11111122=3,0");
    assert_eq!((&found["conflict"], &found["timed_out"]), (&json!([1, 3]), &json!(false)));
    assert_eq!(found["repairs"].as_array().unwrap().len(), 9);
}
