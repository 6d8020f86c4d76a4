//! Answers: no count exceeds the pegs, and neither spaces around nor case change the meaning.

#![no_main]

use mastermind_core::{Answer, notation::PairOrder};
use mastermind_fuzz::accepted;
use mastermind_reader::read_answer;
use strum::VariantArray;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for pegs in [1, 4, 16] {
        let Some(written) = accepted(read_answer(text, pegs)) else { continue };
        for &order in PairOrder::VARIANTS {
            let (black, white) = written.counts(order);
            assert!(usize::from(black).max(white.unsigned_abs().into()) <= pegs);
        }
        let shouted = format!(" {}\t", text.to_ascii_uppercase());
        assert_eq!(read_answer(&shouted, pegs), Ok(written));

        let (black, white) = written.counts(PairOrder::BlackWhite);
        let answer = Answer::new(black, white.try_into().unwrap());
        assert_eq!(read_answer(&answer.to_string(), pegs), Ok(answer.into()));
    }
});
