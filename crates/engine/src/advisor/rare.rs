//! Choosing among equally good guesses for the sake of the rare secrets. That costs the candidates
//! nothing, and saves games when the secret is rare.

use std::collections::HashMap;

use mastermind_core::{Code, Position};

/// How many times as likely a familiar word is taken to be as an obscure one.
const FAMILIAR: u64 = 10;

/// The rare secrets that fit, with the familiar ones first.
pub(crate) fn likeliest_first(position: &Position) -> Vec<Code> {
    let mut rare = Vec::from_iter(position.rare_candidates());
    rare.sort_by_key(|&code| !position.rules().is_familiar(code));
    rare
}

/// For a position with rare secrets, a measure of how long those take after a guess.
pub(super) fn delay(position: &Position) -> impl Fn(Code) -> u64 {
    let weight = |code| (code, if position.rules().is_familiar(code) { FAMILIAR } else { 1 });
    let candidates = position.candidates().map(|code| (code, 0));
    let all = Vec::from_iter(candidates.chain(likeliest_first(position).into_iter().map(weight)));
    move |guess| {
        // The codes of a part are taken to be tried one after the other, in this order.
        let mut tried = HashMap::new();
        let delay = |&(code, weight): &(Code, u64)| {
            let before = tried.entry(position.scoring().answer(code, guess)).or_insert(0);
            *before += u64::from(code != guess);
            weight * *before
        };
        all.iter().map(delay).sum()
    }
}
