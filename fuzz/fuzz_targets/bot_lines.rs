//! The bot protocol: the judge's lines and a bot's guesses read back when written out.

#![no_main]

use mastermind_core::{Answer, Ruleset};
use mastermind_fuzz::accepted;
use mastermind_judge::protocol::{Heard, Listener};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (mut listener, mut rules) = (Listener::default(), Ruleset::default());
    for line in text.lines() {
        if let Some(heard) = accepted(listener.hear(line)) {
            assert_eq!(listener.hear(&format!("{line} further words")).as_ref(), Ok(&heard));
            match heard {
                Heard::Game(next) => {
                    let board = next.board();
                    let repeats = if board.repeats() { "repeats" } else { "distinct" };
                    let written = format!("game {} {} {repeats}", board.pegs(), board.colors());
                    assert_eq!(Listener::default().hear(&written), Ok(Heard::Game(board.into())));
                    rules = next;
                }
                Heard::Answer(Answer::Pair(black, white)) => {
                    assert_eq!(listener.hear(&format!("{black} {white}")), Ok(heard));
                }
                Heard::Answer(answer) => assert_eq!(listener.hear(&answer.to_string()), Ok(heard)),
                Heard::Listed => {}
            }
        }
        let notation = rules.notation();
        if let Some(guess) = accepted(notation.parse_code(line)) {
            assert_eq!(notation.parse_code(&notation.format(guess)), Ok(guess));
        }
    }
});
