//! Word lists: each code that is read is written as a word that gives it again.

#![no_main]

use mastermind_fuzz::accepted;
use mastermind_reader::{SameLetters, WordList};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let length = Some(text.len() % 8).filter(|&length| length > 3);
    let list = WordList::read_with(text, length, SameLetters::default());
    let Some(list) = accepted(list) else { return };
    let Some(notation) = accepted(WordList::notation(&[&list])) else { return };
    for code in accepted(list.codes(&notation)).unwrap_or_default() {
        assert_eq!(notation.parse_code(&notation.format(code)), Ok(code));
    }
});
