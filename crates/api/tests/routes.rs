//! Whole games through the table of routes. These also run on wasm32, as the static site does.

use std::time::Duration;

use mastermind_api::{
    Control,
    routes::{self, Handler},
};
use mastermind_core::{Board, Notation, Random};
use serde_json::{Value, json};

fn ask(route: &str, request: &Value) -> Value {
    let (handler, call) = routes::find("POST", route, request.to_string()).unwrap();
    let Handler::Search(search) = handler else { panic!("{route} is no search") };
    let control = Control::new().with_time_limit(Duration::from_secs(3600));
    serde_json::from_str(&search(&call, &control).unwrap()).unwrap()
}

/// Random rows of five letters, one a line.
fn words(count: usize) -> String {
    let (board, letters) = (Board::new(5, 26, true).unwrap(), "abcdefghijklmnopqrstuvwxyz");
    let notation = Notation::with_symbols(board, letters.parse().unwrap()).unwrap();
    let mut random = Random::from_seed(1);
    (0..count).map(|_| notation.format(random.code(board)) + "\n").collect()
}

#[test]
fn a_game_on_thousands_of_words_is_advised_to_its_end_and_reviewed() {
    let list = words(2500);
    let secret = list.lines().nth(1234).unwrap();
    for scoring in ["positional", "black"] {
        let rules = json!({"secret_list": list, "scoring": scoring});
        let with = |fields: Value| {
            let fields = rules.as_object().unwrap().iter().chain(fields.as_object().unwrap());
            Value::from_iter(fields.map(|(name, value)| (name, value.clone())))
        };
        let mut turns = Vec::new();
        let position = |turns: &[String]| with(json!({"turns": turns, "effort": "low"}));
        while let Some(guess) = ask("advice", &position(&turns))["suggestion"].as_str() {
            let score = with(json!({"secret": secret, "guess": guess})).to_string();
            let scored = mastermind_api::from_json::<mastermind_api::Score>(&score).unwrap().run();
            turns.push(format!("{guess}={}", scored.unwrap().answer.typed));
            assert!(turns.len() < 30, "{turns:?}");
        }
        let review = ask("review", &position(&turns));
        assert_eq!(review["turns"][turns.len() - 1]["guess"], secret);
        let [par, cost, luck] = ["par", "cost", "luck"].map(|name| review[name].as_f64().unwrap());
        assert!((par + cost - luck - turns.len() as f64).abs() < 1e-9, "{review}");
    }
}

#[test]
fn a_word_that_cannot_be_played_is_named_in_its_own_letters() {
    let request = json!({"secret_list": "crane\ncrate\nslate", "guess_list": "tarse",
        "scoring": "positional", "consistent_only": true, "first": "tarse"});
    let optimal: mastermind_api::Optimal = mastermind_api::from_json(&request.to_string()).unwrap();
    let error = optimal.run(&Control::new(), drop).unwrap_err();
    assert!(error.message.starts_with("tarse cannot be played"), "{error}");
}
