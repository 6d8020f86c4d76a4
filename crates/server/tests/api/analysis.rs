//! The assistant, the review and the explorer.

use serde_json::{Value, json};

use crate::support::Site;

#[test]
fn advice_on_the_classic_board_is_proved() {
    let advice = Site::new().post("advice", json!({"turns": ["1122=1,0"]})).ok();
    assert_eq!((&advice["candidates"], &advice["proved"]), (&json!(256), &json!(true)));
    assert_eq!(advice["guesses"][0]["guess"], "1334");
    assert_eq!(advice["odds"][0][1], 0.0);
}

#[test]
fn a_guess_that_cannot_win_is_explained_in_the_users_symbols() {
    let site = Site::new();
    let mut position = json!({"turns": ["aabb=3,0", "aabc=3,0"], "symbols": "abcdef"});
    let advice = site.post("advice", position.clone()).ok();
    assert_eq!(advice["guesses"][0]["possible"], false);
    assert!(advice["explanation"].as_str().unwrap().contains("best candidate, aab"), "{advice}");
    position["consistent_only"] = json!(true);
    assert_eq!(site.post("advice", position).ok()["guesses"][0]["possible"], true);
}

#[test]
fn a_reading_comes_with_the_request_that_follows_it() {
    let site = Site::new();
    let turns = json!(["1122=3,1"]);
    let diagnosis = site.post("advice", json!({"turns": turns})).ok();
    assert_eq!((&diagnosis["candidates"], &diagnosis["conflict"]), (&json!(0), &json!([1])));
    let (reading, mut position) = (&diagnosis["alternatives"][0], json!({"turns": turns}));
    position[reading["remedy"]["field"].as_str().unwrap()] = reading["remedy"]["value"].clone();
    assert_eq!(site.post("advice", position).ok()["candidates"], reading["candidates"]);
}

#[test]
fn a_review_adds_up() {
    let site = Site::new();
    let review = site.post("review", json!({"turns": ["1111=1,0", "1234=4,0"]})).ok();
    assert_eq!(review["turns"][0]["best_total"], 5625);
    let [par, cost, luck] = ["par", "cost", "luck"].map(|field| review[field].as_f64().unwrap());
    assert!(cost > 0.0 && (par + cost - luck - 2.0).abs() < 1e-9, "{review}");
    site.post("review", json!({"turns": ["1111=0,1"]})).refused(422, "no-candidates", "no code");
}

#[test]
fn a_nodes_branches_share_its_secrets() {
    let site = Site::new();
    let root = site.get("tree?strategy=knuth").ok();
    assert_eq!(root["summary"]["histogram"], json!([1, 6, 62, 533, 694]));
    let node = site.get("tree?strategy=knuth&path=1,0").ok();
    let sizes = node["branches"].as_array().unwrap().iter().map(|branch| &branch["secrets"]);
    assert_eq!(sizes.filter_map(Value::as_u64).sum::<u64>(), 256);
    assert_eq!((&node["guess"], &node["summary"]["secrets"]), (&json!("1344"), &json!(256)));
    site.get("tree?strategy=knuth&path=3,1").refused(404, "not-found", "1122=`3,1`");
    site.get("tree?strategy=best").refused(400, "usage", "first, knuth");
}
