//! Turn files and arguments: an error names a real place, and a game reads back when written out.

#![no_main]

use mastermind_core::{Notation, Scoring, Turn, decode, notation::Transcript};
use mastermind_fuzz::{accepted, with_notation};
use mastermind_reader::{Place, TurnError, TurnReader};
use strum::VariantArray;

const NO_ARGUMENTS: &[&str] = &[];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(input) = accepted(decode(bytes)) else { return };
    let Some((notation, text)) = with_notation(&input) else { return };
    let lines: Vec<&str> = mastermind_reader::lines(text).collect();
    let scoring = Scoring::VARIANTS[text.len() % Scoring::VARIANTS.len()];
    let mut reader = TurnReader::new(notation);
    reader.scoring = Some(scoring);
    let mut inferring = reader.clone();
    (inferring.infers_pegs, inferring.infers_colors) = (true, true);
    let mut adding = reader.clone();
    adding.adds_symbols = true;
    for reader in [reader, inferring, adding] {
        check(reader.read(text, NO_ARGUMENTS), lines.len());
        check(reader.read("", &lines), lines.len());
    }
});

fn check(read: Result<Transcript, TurnError>, lines: usize) {
    if let Err(TurnError { place: Place::Line(line) | Place::Argument(line), .. }) = &read {
        assert!((1..=lines).contains(line));
    }
    let Some(transcript) = accepted(read) else { return };
    assert!(transcript.skipped.iter().all(|line| (1..=lines).contains(line)));
    assert!(transcript.turns.len() <= TurnReader::MAX_TURNS);

    // A user's own symbols may be punctuation, so the way back is in the default ones.
    let position = transcript.position();
    let write = |turn: &Turn| format!("{}={}", turn.guess, turn.answer);
    let written: Vec<String> = position.turns().iter().map(write).collect();
    let mut reader = TurnReader::new(Notation::new(position.board()));
    reader.scoring = Some(position.scoring());
    for again in [reader.read("", &written), reader.read(&written.join("\r\n"), NO_ARGUMENTS)] {
        assert_eq!(again.unwrap().position().turns(), position.turns());
    }
}
