//! Codes that have the same colors in another order. Under the total rule they can only be tried one
//! by one, so their number sets the length of a game.

use std::collections::HashMap;

use mastermind_core::{Code, Ruleset, Scoring};

use crate::{
    Error,
    multiset::{multiset, sorted_colors},
};

/// The most anagrams that a game or a tree goes through: all 720 orders of six pegs, not of seven.
const MAX_ANAGRAMS: u64 = 1000;

/// The number of different orders of a multiset that has so many of each color.
fn orders(counts: impl Iterator<Item = usize> + Clone) -> u64 {
    let factorial = |count: usize| (1..=count as u64).product::<u64>();
    factorial(counts.clone().sum()) / counts.map(factorial).product::<u64>()
}

/// The codes of its board that are anagrams of `code`, itself included.
pub(crate) fn on_board(code: Code) -> u64 {
    orders(multiset(code.colors()).into_iter().map(usize::from))
}

/// The size of each group of anagrams among `codes`.
pub(crate) fn groups(codes: &[Code]) -> impl Iterator<Item = u64> {
    let mut groups = HashMap::new();
    codes.iter().for_each(|code| *groups.entry(sorted_colors(code)).or_default() += 1);
    groups.into_values()
}

/// Whether `codes`, of which there is at least one, are anagrams that no answer tells apart.
pub(crate) fn are_inseparable(rules: &Ruleset, codes: &[Code]) -> bool {
    rules.scoring() == Scoring::Total
        && codes.iter().all(|code| sorted_colors(code) == sorted_colors(&codes[0]))
}

/// Refuses to play on from a position if the game could take too many guesses.
pub(crate) fn check(
    rules: &Ruleset,
    candidates: impl FnOnce() -> Result<f64, Error>,
) -> Result<(), Error> {
    if rules.scoring() != Scoring::Total {
        return Ok(());
    }
    let (pegs, colors) = (rules.board().pegs(), rules.board().colors());
    let anagrams = match rules.secret_list() {
        Some(list) if list.len() as u64 <= MAX_ANAGRAMS => return Ok(()),
        Some(list) => groups(list).max().unwrap_or(1),
        // Colors spread evenly have the most orders.
        None => orders((0..colors).map(|color| (pegs + color) / colors)),
    };
    if anagrams > MAX_ANAGRAMS && candidates()? > MAX_ANAGRAMS as f64 {
        return Err(Error::TooManyAnagrams { anagrams, limit: MAX_ANAGRAMS });
    }
    Ok(())
}
