//! Word lists with more letters than a board has colors.

use std::fs;

use mastermind_core::Random;

use crate::support::{BINARY, Run, Sandbox};

/// Czech, Korean letter by letter, and 240 ideographs.
fn alphabets() -> [Vec<char>; 3] {
    let czech = "aábcčdďeéěfghiíjklmnňoópqrřsštťuúůvwxyýzž".chars().collect();
    [czech, ('ㄱ'..='ㅣ').collect(), ('山'..).take(240).collect()]
}

/// A sandbox with the list `words`, which has every letter, and two of its words.
fn with_words(letters: &[char]) -> (Sandbox, String, String) {
    let (sandbox, mut random) = (Sandbox::new(), Random::from_seed(1));
    let mut common = || letters[letters.len() - 1 - random.below(12)];
    let words = letters.iter().map(|&own| String::from_iter([own, common(), common(), common()]));
    let words = Vec::from_iter(words);
    fs::write(sandbox.path("words"), words.join("\n")).unwrap();
    (sandbox, words[36].clone(), words[letters.len() - 1].clone())
}

#[test]
fn every_command_takes_a_list_of_any_alphabet() {
    for (letters, other) in alphabets().into_iter().zip(["black", "total", "standard"]) {
        let (sandbox, guess, secret) = with_words(&letters);
        for rules in ["positional --hard", other] {
            let rules = format!("--secret-list words --scoring {rules}");
            let run = |command: &str| sandbox.json(&format!("{command} {rules}"));
            let answer = run(&format!("score {secret} {guess}"))["answer"].clone();
            let turn = format!("{guess}={}", answer.as_str().unwrap());
            assert_eq!(run(&format!("assist {turn}"))["board"], format!("4x{}", letters.len()));
            run(&format!("review {turn}"));
            assert_eq!(run(&format!("solve {secret}"))["secret"], secret);
            let tree = run("tree --out tree.json");
            assert_eq!(tree["secrets"], letters.len());
            assert_eq!(sandbox.json("verify tree.json")["total"], tree["total"]);
        }
        let rules = "--secret-list words --scoring positional --hard";
        let best = sandbox.json(&format!("optimal {rules} --first {guess} --proof proof"));
        assert_eq!(sandbox.json("audit proof")["lower_bound"], best["total"]);

        let played = sandbox
            .pipe(&format!("play {rules} --secret {secret}"), format!("{guess}\n{secret}\n"));
        let played = played.exits(0).says(&secret).stdout;
        sandbox.pipe(&format!("review {rules} --file -"), played).exits(0);
        let mut judge = sandbox.command(&format!("judge --games 2 {rules} --"));
        Run::of(judge.args([BINARY, "bot"]), "").exits(0);
        // No word fits, and the whole board is too large to be offered in place of the list.
        let lost = sandbox.run(&format!("assist {rules} {guess}=GGG- {secret}=GGG-"));
        lost.exits(1);
    }
}

#[test]
fn a_board_without_a_secret_list_keeps_its_limit() {
    let [czech, ..] = alphabets();
    let (sandbox, ..) = with_words(&czech);
    let symbols = format!("--symbols {}", String::from_iter(czech));
    for rules in
        ["--board 4x41", "--colors 41", &symbols, &format!("{symbols} --pegs 4 --guess-list words")]
    {
        for command in ["assist", "play", "tree", "optimal", "solve"] {
            sandbox.run(&format!("{command} {rules}")).exits(2).warns("2 to 36 colors, not 41");
        }
    }
    let (sandbox, ..) = with_words(&Vec::from_iter(('山'..).take(251)));
    sandbox.run("assist --secret-list words").exits(2).warns("2 to 250 letters");
}
