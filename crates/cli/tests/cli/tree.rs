//! `tree` and `verify`.

use std::fs::{self, File};

use mastermind_core::tree::MAX_FILE_BYTES;
use serde_json::json;

use crate::support::{Run, Sandbox};

const FIXTURE: &str = include_str!("../fixtures/tree-v1.json");

#[test]
fn the_summary_is_that_of_the_contract() {
    let summary = Sandbox::new().json("tree --strategy knuth");
    assert_eq!([&summary["secrets"], &summary["total"], &summary["worst"]], [1296, 5801, 5]);
    assert_eq!(summary["first_guess"], "1122");
    assert_eq!(summary["histogram"], json!([1, 6, 62, 533, 694]));
}

#[test]
fn strategies_are_compared_in_one_run() {
    let sandbox = Sandbox::new();
    let all =
        "tree --strategy first,knuth,most-parts,expected-size,entropy --strategy optimal,auto";
    let table = sandbox.json(all);
    let totals: Vec<_> =
        table["strategies"].as_array().unwrap().iter().map(|row| &row["total"]).collect();
    assert_eq!(totals, [7471, 5801, 5668, 5696, 5722, 5625, 5625]);
    sandbox.run("tree --strategy first,knuth").exits(0).says("knuth     1122    5801");
    sandbox.run("tree --strategy first,knuth --out tree.json").exits(2).warns("one strategy");
}

#[test]
fn larger_boards_give_the_published_totals() {
    let sandbox = Sandbox::new();
    for (arguments, total) in [
        ("--board 5x8 --strategy knuth --first 11223", 183_775),
        ("--board 5x8 --strategy most-parts --first 11223", 181_834),
        ("--board 6x6 --strategy knuth --first 111234", 248_146),
        ("--board 6x6 --strategy most-parts --first 112233", 244_179),
    ] {
        assert_eq!(sandbox.json(&format!("tree {arguments}"))["total"], total);
    }
}

#[test]
fn the_file_is_the_same_on_every_kernel_and_thread_count() {
    let sandbox = Sandbox::new();
    let file = |kernel, threads| {
        let arguments = format!("tree --board 5x6 --strategy entropy --out - --threads {threads}");
        Run::of(sandbox.command(&arguments).env("MASTERMIND_SIMD", kernel), "").exits(0).stdout
    };
    let plain = file("scalar", 1);
    assert!(plain == file("avx2", 2) && plain == file("", 5));
    Run::of(sandbox.command("--version").env("MASTERMIND_SIMD", "scalar"), "").says("scalar");
}

#[test]
fn a_written_tree_verifies_with_the_same_summary() {
    let sandbox = Sandbox::new();
    for (options, symbols) in [
        ("--first 1111", ""),
        ("--board bulls-and-cows --strategy most-parts --consistent-only", ""),
        ("--board 1x36 --strategy first", ""),
        ("--pegs 3", "--symbols red,green,blue"),
    ] {
        let mut built = sandbox.json(&format!("tree {options} {symbols} --out tree.json"));
        assert_eq!(built, sandbox.json(&format!("tree {options} {symbols}")));
        built.as_object_mut().unwrap().remove("strategy");
        assert_eq!(sandbox.json(&format!("verify tree.json {symbols}")), built);
        assert_eq!(sandbox.json("verify tree.json"), built);
    }
    sandbox.run("verify tree.json --board 4x6").exits(2).warns("the tree is for 3x3");
}

#[test]
fn the_version_1_fixture_opens_however_it_was_saved() {
    let sandbox = Sandbox::new();
    let windows = format!("\u{feff}{}", FIXTURE.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [FIXTURE.as_bytes(), windows.as_bytes(), &utf16] {
        assert_eq!(
            sandbox.pipe("verify - --json", bytes).exits(0).json()["histogram"],
            json!([1, 3])
        );
    }
    let [old, new] = [FIXTURE, &sandbox.pipe("verify - --out -", FIXTURE).exits(0).stdout]
        .map(|file| serde_json::from_str::<serde_json::Value>(file).unwrap());
    assert_eq!((&new["version"], &new["root"]), (&json!(3), &old["root"]));
    assert_eq!(new["turns"], json!([{"guess": "11", "black": 1, "white": 0, "answer": "1,0"}]));
}

#[test]
fn a_lost_secret_exits_1_and_a_bad_file_2() {
    let sandbox = Sandbox::new();
    let lost =
        sandbox.pipe("verify - --json --symbols abc", FIXTURE.replace("\"21\"", "\"22\"")).exits(1);
    assert_eq!(lost.json()["error"]["kind"], "lost-secret");
    lost.warns("the secret ba is lost: the tree has no guess after ab=0,2 bb=1,0");

    sandbox.pipe("verify -", &FIXTURE[..150]).exits(2).warns("truncated");
    sandbox
        .pipe("verify -", FIXTURE.replace("\"version\":1", "\"version\":4"))
        .exits(2)
        .warns("newer");
    sandbox.pipe("verify -", "[".repeat(100_000)).exits(2).warns("standard input");
    sandbox.run("verify missing.json").exits(2).warns("cannot read missing.json");
    File::create(sandbox.path("huge.json")).unwrap().set_len(MAX_FILE_BYTES + 1).unwrap();
    sandbox.run("verify huge.json").exits(2).warns("1024 MiB");
}

#[test]
fn the_extension_chooses_a_listing_or_a_drawing() {
    let sandbox = Sandbox::new();
    sandbox.run("tree --board 2x2 --out tree.txt").exits(0);
    let listing = fs::read_to_string(sandbox.path("tree.txt")).unwrap();
    assert!(listing.ends_with("11\n|  0,0  22\n|  1,0  12\n|  |  0,2  21\n"), "{listing}");

    sandbox.run(r#"tree --pegs 2 --symbols "\ --out tree.dot"#).exits(0);
    let graph = fs::read_to_string(sandbox.path("tree.dot")).unwrap();
    assert!(
        graph.contains(r#"2 [label="\"\\"];"#) && graph.contains(r#"2 -> 3 [label="0,2"];"#),
        "{graph}"
    );
}

#[test]
fn what_cannot_be_done_is_refused_before_the_work() {
    let sandbox = Sandbox::new();
    sandbox.run("tree --board 8x9").exits(2).warns("solve --games");
    sandbox.run("tree --board 16x36 --strategy auto").exits(2).warns("solve --games");
    sandbox.run("tree --board 8x8 --out missing/tree.json").exits(2).warns("cannot write");
    sandbox.run("tree --board 8x8 --out .").exits(2).warns("cannot write");
    sandbox.run("tree --board 8x8 --out - --json").exits(2).warns("--json");
    sandbox.run("tree --no-repeats --first 1122").exits(2).warns("--first");
}

#[cfg(target_os = "linux")]
#[test]
fn pipes_and_devices_are_written_in_place() {
    let sandbox = Sandbox::new();
    sandbox.run("tree --out /dev/full").exits(2).warns("No space left");
    let expected = sandbox.run("tree --out /dev/stdout").exits(0).says("mastermind-tree").stdout;

    let fifo = sandbox.path("fifo");
    assert!(std::process::Command::new("mkfifo").arg(&fifo).status().unwrap().success());
    let reader = std::thread::spawn(move || fs::read_to_string(fifo).unwrap());
    sandbox.run("tree --out fifo").exits(0);
    assert!(reader.join().unwrap() == expected);
}
