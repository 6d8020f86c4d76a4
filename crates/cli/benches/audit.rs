//! Times a complete `mastermind audit` beside the search that it checks, each on one thread, and
//! the audit of a single claim on one thread and on two.

mod timing;

use serde_json::Value;

use crate::timing::{mastermind, time};

/// Each problem with its least total.
const PROBLEMS: [(&str, u64); 5] = [
    ("--board 4x7", 11228),
    ("--board 4x8", 20471),
    ("--board 4x9", 34666),
    ("--board bulls-and-cows", 26274),
    ("--game wordle --first salet", 8942),
];
/// Its proof has one claim, which only a split can share out.
const ONE_CLAIM: &str = "--board 5x8 11122=2,0";
const RUNS: usize = 3;

fn main() {
    for (options, total) in PROBLEMS {
        let folder = tempfile::tempdir().unwrap();
        let proof = folder.path().join("proof.jsonl");
        let optimal = || mastermind(&format!("optimal --threads 1 {options}"));
        let search = time(&mut optimal(), RUNS);
        time(optimal().arg("--proof").arg(&proof), 1);
        let audit = time(mastermind("audit --threads 1").arg(&proof), RUNS);
        let found: Value = serde_json::from_str(&audit.output).unwrap();
        assert!(found["lower_bound"] == total && found["complete"] == true, "{found}");
        println!(
            "{options:<28} search {:.3} s, audit {:.2} s in {:.0} MiB: {:.1} times the search",
            search.seconds,
            audit.seconds,
            audit.mebibytes,
            audit.seconds / search.seconds
        );
    }

    let folder = tempfile::tempdir().unwrap();
    let proof = folder.path().join("proof.jsonl");
    time(mastermind(&format!("optimal {ONE_CLAIM} --proof")).arg(&proof), 1);
    let [one, two] = [1, 2].map(|threads| {
        let audit = time(mastermind(&format!("audit --threads {threads}")).arg(&proof), 1);
        let found: Value = serde_json::from_str(&audit.output).unwrap();
        assert!(found["claims"] == 1 && found["complete"] == true, "{found}");
        audit.seconds
    });
    println!("{ONE_CLAIM:<28} one thread {one:.1} s, two {two:.1} s: {:.2} times", one / two);
}
