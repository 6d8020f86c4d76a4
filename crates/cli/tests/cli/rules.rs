//! The options of the rules, on every command that works on a board.

use std::fs;

use serde_json::{Value, json};

use crate::support::Sandbox;

/// A sandbox with the lists `words` and `more`.
fn with_lists() -> Sandbox {
    let sandbox = Sandbox::new();
    let words =
        "Word,Count\r\nCrane,9\r\ncrate,4\r\n\r\ntrace,2\r\nreact,2\r\nslate,1\r\nCRANE,1\r\n";
    fs::write(sandbox.path("words"), format!("{words}least,1\r\nstale,1\r\nplate,1\r\n")).unwrap();
    fs::write(sandbox.path("more"), "tulip\nclasp\n").unwrap();
    sandbox
}

/// Each with its number of secrets.
const RULES: [(&str, u64); 10] = [
    ("--board 3x4 --scoring per-peg", 64),
    ("--board 3x3 --scoring black", 27),
    ("--board 3x3 --scoring total", 27),
    ("--board 3x4 --scoring positional", 64),
    ("--board 3x3 --blanks", 27),
    ("--pegs 3 --symbols 0123 --no-repeats --no-leading-zero", 18),
    ("--pegs 2 --symbols 012 --no-leading-zero --blanks --scoring black", 6),
    ("--secret-list words", 8),
    ("--secret-list words --scoring total", 8),
    ("--secret-list words --guess-list more --scoring positional", 8),
];

fn typed(game: &Value) -> Vec<String> {
    let text = |value: &Value| value.as_str().unwrap().to_owned();
    let turns = game["turns"].as_array().unwrap();
    turns.iter().map(|turn| text(&turn["guess"]) + "=" + &text(&turn["answer"])).collect()
}

#[test]
fn each_rule_tells_its_own_answer() {
    let sandbox = Sandbox::new();
    for (arguments, expected, text) in [
        ("1234 1325", json!([1, 2, "1,2"]), "+-- (1 black, 2 white)"),
        ("1234 1325 --scoring black", json!([1, null, "1"]), "+ (1 black)"),
        ("1234 4321 --scoring total", json!([null, null, "4"]), "4 in common"),
        ("1234 1234 --scoring total", json!([null, null, "won"]), "won"),
        ("1234 1442 --scoring positional", json!([1, 2, "GY-Y"]), "GY-Y"),
        ("1234 1_2_ --blanks", json!([1, 1, "1,1"]), "+- (1 black, 1 white)"),
    ] {
        let scored = sandbox.json(&format!("score {arguments}"));
        assert_eq!(json!([scored["black"], scored["white"], scored["answer"]]), expected);
        assert_eq!(sandbox.run(&format!("score {arguments}")).stdout.trim_end(), text);
    }
}

#[test]
fn a_tree_holds_its_rules_and_plays_as_its_strategy_does() {
    let sandbox = with_lists();
    for (rules, secrets) in RULES {
        let tree = sandbox.json(&format!("tree {rules} --strategy entropy --out tree.json"));
        assert_eq!(tree["secrets"], secrets, "{rules}");
        let played = format!("solve --all --strategy entropy {rules}");
        for command in ["verify tree.json", "solve --all --tree tree.json", &played] {
            assert_eq!(sandbox.json(command)["histogram"], tree["histogram"], "{command} {rules}");
        }
        sandbox.run(&format!("verify tree.json {rules}")).exits(0);
    }
    sandbox.run("verify tree.json --scoring black").exits(2).warns("name other rules");
}

#[test]
fn all_that_is_printed_as_a_game_reads_back() {
    let sandbox = with_lists();
    for (rules, secrets) in RULES {
        let solve = format!("solve --seed 3 {rules}");
        let game = sandbox.json(&solve);
        let turns = typed(&game);
        let review = sandbox.json(&format!("review {rules} {}", turns.join(" ")));
        assert_eq!(review["turns"][0]["candidates_before"], secrets, "{rules}");
        assert_eq!(review["won"], true, "{rules}");
        for (command, expected) in [
            (solve, &turns[..]),
            (format!("review {rules} {}", turns.join(" ")), &turns[..]),
            (format!("assist {rules} {}", turns.join(" ")), &turns[..]),
            (format!("assist {rules} {}", turns[0]), &turns[..1]),
        ] {
            let text = sandbox.run(&command).exits(0).stdout;
            let read = sandbox.pipe(&format!("assist --json --file - {rules}"), &text);
            assert_eq!(read.status, 0, "{text}{read:#?}");
            assert_eq!(typed(&read.json()), expected, "{text}");

            // The title gives all the rules but the lists, and the text is refused without those.
            let alone = sandbox.pipe("assist --json --file -", &text);
            if rules.contains("-list") {
                alone.exits(2).warns("give the same list");
            } else {
                assert_eq!(alone.exits(0).json(), read.json(), "{text}");
            }
        }
    }
}

#[test]
fn bulls_and_cows_is_advised_without_a_leading_zero() {
    let game = "assist --all --board bulls-and-cows 1234=0,1 2567=1,0 8369=0,1";
    let has_zero = |options: &str| {
        let advice = Sandbox::new().json(&format!("{game} {options}"));
        format!("{}{}", advice["examples"], advice["guesses"]).contains("\"0")
    };
    assert_eq!([has_zero(""), has_zero("--no-leading-zero")], [true, false]);
}

#[test]
fn hints_narrow_advice_and_reviews() {
    let sandbox = Sandbox::new();
    let advice = sandbox.json("assist --hint 3 --hint green");
    assert_eq!((&advice["candidates"], &advice["hints"]), (&json!(171), &json!(["3", "3"])));
    let review = sandbox.json("review --hint 3,3 1124=0,1");
    assert_eq!(review["turns"][0]["candidates_before"], 171);
    assert_eq!(review["turns"][0]["ruled_out_by_hint"], "3");
    for command in ["assist", "review"] {
        let text = sandbox.run(&format!("{command} --hint 3,3 1124=0,1")).exits(0).stdout;
        assert_eq!(sandbox.pipe("assist --json --file -", text).json()["hints"], json!(["3", "3"]));
    }
    sandbox.run("assist --hint 7 1122=1,0").exits(2).warns("--hint: `7` is not a color");
    sandbox.run("assist --hint 1 1111=0,0").exits(1).says("given the hints").says("no --hint");
}

#[test]
fn a_list_gives_the_board_and_any_word_can_be_read() {
    let sandbox = with_lists();
    let run = sandbox.run("assist --json --secret-list words --scoring positional fuzzy=-----");
    let advice = run.exits(0).warns("skipped line 1 of words").json();
    assert_eq!((&advice["pegs"], &advice["candidates"]), (&json!(5), &json!(8)));
    sandbox.run("solve --secret-list words --first acorn").exits(2).warns("--first: ");
    sandbox.run("solve --secret-list words caret").exits(2).warns("not in the list");
    fs::write(sandbox.path("more"), "tulip\nrose\n").unwrap();
    let run = sandbox.run("tree --secret-list words --guess-list more");
    run.exits(2).warns("--guess-list: line 2, `rose`");
    sandbox.run("tree --secret-list missing").exits(2).warns("cannot read missing");
}

#[test]
fn a_hole_is_read_without_the_option_but_never_suggested() {
    let sandbox = Sandbox::new();
    let advice = sandbox.json("assist --top 100 1___=1,0");
    assert_eq!(advice["candidates"], 216);
    assert!(
        advice["guesses"]
            .as_array()
            .unwrap()
            .iter()
            .all(|it| !it["guess"].to_string().contains('_'))
    );
    sandbox.run("score 1234 1___").exits(2).warns("try --blanks");
    sandbox.run("assist --symbols ab_ --blanks ab_=1,0").exits(2).warns("--blanks: ");
}

#[test]
fn more_colors_are_offered_as_an_option_that_works() {
    let sandbox = Sandbox::new();
    for (board, option) in [("--colors 2", "--colors 3"), ("--board 2x2", "--board 2x3")] {
        let found = sandbox.run(&format!("assist --json {board} 11=0b0w 22=0b0w")).exits(1).json();
        assert_eq!(found["alternatives"][0]["option"], option);
        assert_eq!(sandbox.json(&format!("assist {option} 11=0,0 22=0,0"))["secret"], "33");
    }
}

#[test]
fn a_games_own_words_can_be_taught() {
    let (sandbox, game) = (Sandbox::new(), "1122: быков 1, коров 0\n");
    sandbox.pipe("assist --file -", game).exits(2).warns("--words");
    let run = sandbox.pipe("assist --json --file - --words быков=black,коров=white", game);
    assert_eq!(run.exits(0).json()["candidates"], 256);
}

#[test]
fn a_command_without_the_rules_refuses_them() {
    Sandbox::new().run("kata --scoring black").exits(2).warns("standard rules");
}

#[test]
fn what_the_reader_assumed_is_named() {
    let sandbox = Sandbox::new();
    fs::write(sandbox.path("words"), "ёлка 30\nелки 12\nбелка 7\n").unwrap();
    let rules = "--scoring positional --secret-list words --pegs 4 --same-letters ё=е";
    let run = sandbox.run(&format!("assist --json {rules} Ёлку=GGG-")).exits(0);
    assert_eq!(run.json()["examples"], json!(["елка", "елки"]));
    assert_eq!(run.json()["notes"].as_array().unwrap().len(), 1);
    run.warns("the numbers beside the words are not used")
        .warns("only the words of 4 letters are used: 2 of 3")
        .warns("no listed word has the letter `у`");

    let lock = "123: one digit is correct but misplaced\nThe code does not start with 0.\n";
    let run = sandbox.pipe("assist --json --file -", lock).exits(0);
    assert_eq!(run.json()["no_leading_zero"], true);
    run.warns("line 2: the secret does not start with 0");
}

#[test]
fn the_words_that_a_refusal_names_are_enough() {
    let (sandbox, game) =
        (Sandbox::new(), "Zug: 1122\nStier: 1\nKühe: 0\nZug: 1344\nStiere: 0\nKuh: 1");
    let words = "stier=MEANING,kühe=MEANING,stiere=MEANING,kuh=MEANING";
    sandbox.pipe("assist --file -", game).exits(2).warns(&format!("--words \"{words}\""));
    let words = "stier=black,kühe=white,stiere=black,kuh=white";
    let run = sandbox.pipe(&format!("assist --json --file - --words {words}"), game);
    assert_eq!(run.exits(0).json()["candidates"], 44);
}
