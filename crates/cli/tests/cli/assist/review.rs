use serde_json::{Value, json};

use crate::support::Sandbox;

const GAME: &str = "1122=1,0 1344=0,1 3526=1,2 1462=1,1 3632=4,0";

fn column(review: &Value, field: &str) -> Value {
    review["turns"].as_array().unwrap().iter().map(|turn| turn[field].clone()).collect()
}

#[test]
fn every_figure_on_the_classic_board_is_exact() {
    let review = Sandbox::new().json(&format!("review {GAME}"));
    assert_eq!(column(&review, "candidates_before"), json!([1296, 256, 44, 7, 1]));
    assert_eq!(column(&review, "candidates_after"), json!([256, 44, 7, 1, 1]));
    assert_eq!(column(&review, "possible"), json!([true, true, true, false, true]));
    assert_eq!(column(&review, "ruled_out_by"), json!([null, null, null, 1, null]));
    assert_eq!(column(&review, "proved"), json!(vec![true; 5]));
    let (first, fourth) = (&review["turns"][0], &review["turns"][3]);
    assert_eq!((&first["best_total"], &first["best_guess"]), (&json!(5625), &json!("1123")));
    assert_eq!(first["total"], 5702);
    // 1462 tells all seven candidates apart, so each is won on the guess after it.
    assert_eq!(fourth["total"], 14);
}

#[test]
fn the_text_parts_skill_from_luck() {
    let run = Sandbox::new().run(&format!("review {GAME}")).exits(0);
    run.says("no, by turn 1")
        .says("Won in 5 guesses")
        .says("4.340")
        .says("lost by your choices")
        .says("Luck");
    Sandbox::new().run("review 1123=0,0").exits(0).says("Not won").says("could have been better");
}

#[test]
fn per_peg_games_are_exact_too() {
    let review = Sandbox::new().json("review --scoring per-peg 1122=1,3 1234=4,0");
    assert_eq!(
        (&review["proved"], &review["turns"][0]["candidates_after"]),
        (&json!(true), &json!(100))
    );
}

#[test]
fn a_guess_that_repeats_on_a_board_without_repeats_could_not_win() {
    let (sandbox, arguments) = (Sandbox::new(), "review --board 3x5 --no-repeats 112=1,0");
    assert_eq!(column(&sandbox.json(arguments), "possible"), json!([false]));
    sandbox.run(arguments).exits(0).says("no, it repeats");
}

#[test]
fn a_turn_after_the_win_has_total_zero() {
    let review = Sandbox::new().json("review --board 2x3 12=2,0 13=1,0");
    assert_eq!(
        (&review["turns"][1]["total"], &review["turns"][1]["best_total"]),
        (&json!(0), &json!(0))
    );
}

#[test]
fn a_large_board_has_estimates_and_no_totals() {
    let (sandbox, arguments) = (Sandbox::new(), "review --board 8x12 --effort low 11111111=1,0");
    let turn = &sandbox.json(arguments)["turns"][0];
    assert_eq!((&turn["total"], &turn["proved"]), (&json!(null), &json!(false)));
    assert!(turn["cost"].as_f64().unwrap() > 0.0);
    sandbox.run(arguments).exits(0).says("are estimates");
}

#[test]
fn a_contradictory_game_is_diagnosed() {
    let found = Sandbox::new().run("review --json 1111=0,0 1112=2,0").exits(1).json();
    assert_eq!((&found["candidates"], &found["conflict"]), (&json!(0), &json!([1, 2])));
}

#[test]
fn a_stored_game_is_reviewed_by_its_id() {
    let sandbox = Sandbox::new();
    sandbox.pipe("play --name Ann --difficulty easy", "1122\n".repeat(15)).exits(0);
    let game = &sandbox.json("stats")["games"][0];
    let review = sandbox.json(&format!("review --game {}", game["id"]));
    assert_eq!(
        column(&review, "guess"),
        json!(vec!["1122"; game["attempts_used"].as_u64().unwrap().try_into().unwrap()])
    );
    assert_eq!(review["won"], game["won"]);
    sandbox.run("review --game 99").exits(2).warns("no stored game has the ID 99");
}

#[test]
fn something_to_review_is_required() {
    Sandbox::new().run("review").exits(2).warns("--game ID");
    Sandbox::new().run("review --game 1 1122=1,0").exits(2).warns("has its own turns");
}
