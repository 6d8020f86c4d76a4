//! Other rules than the standard ones, and hints.

use mastermind_core::narrow;
use serde_json::{Value, json};

use crate::support::Site;

const WORDS: &str = "crane\ncrate\ntrace\nreact\nslate\n";

fn with(rules: &Value, more: Value) -> Value {
    let fields = |value: &Value| value.as_object().unwrap().clone();
    fields(rules).into_iter().chain(fields(&more)).collect()
}

#[test]
fn every_named_game_can_be_advised_played_and_reviewed() {
    let site = Site::new();
    for named in site.get("catalog").ok()["games"].as_array().unwrap() {
        let mut rules = named["rules"].clone();
        if named["needs_list"] == true {
            rules = json!({"scoring": rules["scoring"], "secret_list": WORDS});
        }
        let route = site.start(with(&rules, json!({"mode": "practice", "attempts": 1})));
        let opening = site.post("advice", with(&rules, json!({"top": 1, "effort": "low"}))).ok();
        let guess = opening["suggestion"].as_str().unwrap();
        let game = site.guess(&route, 1, guess).ok();
        let turn = format!("{guess}={}", game["turns"][0]["answer"].as_str().unwrap());
        let won = format!("{}={}", game["secret"].as_str().unwrap(), win(&game));
        let advice = site.post("advice", with(&game["rules"], json!({"turns": [turn, won]}))).ok();
        assert_eq!((&advice["won"], &advice["secret"]), (&json!(true), &game["secret"]), "{named}");
        if named["needs_list"] == true {
            let review = site.post("review", with(&game["rules"], json!({"turns": [turn]}))).ok();
            assert_eq!(review["turns"][0]["candidates_before"], 5);
        }
    }
}

fn win(game: &Value) -> String {
    let pegs = game["board"]["pegs"].as_u64().map(narrow::<usize, _>).unwrap();
    match game["rules"]["scoring"].as_str().unwrap() {
        "black" => pegs.to_string(),
        "total" => "won".into(),
        "positional" => "G".repeat(pegs),
        _ => format!("{pegs},0"),
    }
}

#[test]
fn the_leading_zero_is_the_users_own() {
    let position = json!({"board": "1x3", "symbols": "012", "no_leading_zero": true});
    assert_eq!(Site::new().post("advice", position).ok()["examples"], json!(["1", "2"]));
}

#[test]
fn a_tree_is_walked_by_the_answers_of_its_rule() {
    let (site, tree) = (Site::new(), json!({"secret_list": WORDS, "scoring": "total"}));
    let root = site.post("tree", with(&tree, json!({"strategy": "first"}))).ok();
    let branches = root["branches"].as_array().unwrap();
    let parts = branches.iter().map(|it| json!([it["answer"], it["black"], it["secrets"]]));
    assert_eq!(Value::from_iter(parts), json!([["2", null, 1], ["4", null, 3], ["won", null, 1]]));
    let node = site.post("tree", with(&tree, json!({"strategy": "first", "path": "2"}))).ok();
    assert_eq!(node["guess"], "slate");
}

#[test]
fn hints_count_from_when_they_were_given() {
    let site = Site::new();
    let route = site.start(json!({"mode": "challenge", "challenge": "116ET-P4KZ4"}));
    for hint in [1, 2] {
        site.post(&format!("{route}/hints"), json!({"hint": hint})).ok();
    }
    assert_eq!(site.get(&format!("{route}/check?guess=1123")).ok()["ruled_out_by_hint"], "3");
    let game = site.guess(&route, 1, "3312").ok();
    assert_eq!((&game["hints"], &game["hints_after"]), (&json!(["3", "3"]), &json!([0, 0])));
    let turns = [format!("3312={}", game["turns"][0]["answer"].as_str().unwrap())];
    let counts = |hints: Value| {
        let turn = &site.post("review", json!({"turns": turns, "hints": hints})).ok()["turns"][0];
        json!([turn["candidates_before"], turn["candidates_after"]])
    };
    assert_eq!(counts(game["hints"].clone()), json!([171, 44]));
    assert_eq!(counts(json!([{"color": "3", "after": 1}])), json!([1296, 84]));
}

#[test]
fn a_game_of_any_length_can_be_reviewed() {
    let (site, mut turns) = (Site::new(), vec!["11=0,0"; 1000]);
    let review = |turns: &[&str]| site.post("review", json!({"board": "2x2", "turns": turns}));
    assert_eq!(review(&turns).ok()["turns"].as_array().unwrap().len(), 1000);
    turns[449] = "111=0,0";
    review(&turns).refused(400, "input", "turn 450");
    review(&["11=0,0"; 1001]).refused(422, "limit", "at most 1000 turns");
}

#[test]
fn a_list_may_be_longer_than_any_other_request() {
    let site = Site::new();
    let list: String = (10_000..60_000).map(|code| format!("{code}\n")).collect();
    assert_eq!(site.post("notation", json!({"secret_list": list})).ok()["secrets"], 50_000);
    site.post("notation", json!({"symbols": list})).refused(413, "limit", "64 KiB");
}

#[test]
fn a_paste_says_what_it_read_and_asks_about_a_word() {
    let (site, text) = (Site::new(), "My game\n1122: быков 1, коров 0");
    let error = &site.post("transcript", json!({"text": text})).json()["error"];
    assert_eq!((&error["line"], &error["remedies"][0]["field"]), (&json!(2), &json!("words")));
    let notes = json!({"text": text, "words": "быков=black,коров=white", "answers": "white-black"});
    let read = site.post("transcript", notes).ok();
    let parts = ["turns", "written", "skipped"].map(|field| &read[field]);
    assert_eq!(json!(parts), json!([["1122=1,0"], ["1122=0,1"], [1]]));
    let lock = json!({"text": "682: one number is correct and well placed"});
    assert_eq!(site.post("transcript", lock).ok()["board"]["name"], "3x10");
}
