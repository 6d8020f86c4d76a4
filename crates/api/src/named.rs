//! The games that are offered by name.

use mastermind_core::Scoring;
use serde::Serialize;
use utoipa::ToSchema;

use crate::RuleOptions;

const LETTERS: &str = "abcdefghijklmnopqrstuvwxyz";
const DIGITS: &str = "0123456789";

#[derive(Serialize, ToSchema)]
pub(crate) struct NamedGame {
    name: &'static str,
    title: &'static str,
    description: &'static str,
    rules: RuleOptions,
    /// Whether its secrets are words, which the user must give as `secret_list`. The list then
    /// takes the place of the board and the symbols.
    needs_list: bool,
}

pub(crate) fn all() -> Vec<NamedGame> {
    use Scoring::{Black, Positional, Standard, Total};
    let rules = |board: &str, symbols: Option<&str>, scoring: Scoring| RuleOptions {
        board: Some(board.into()),
        symbols: symbols.map(Into::into),
        scoring: Some(scoring),
        ..RuleOptions::default()
    };
    let games = [
        ("classic", "Mastermind", "Four pegs of six colors.", rules("4x6", None, Standard)),
        ("super", "Super Mastermind", "Five pegs of eight colors.", rules("5x8", None, Standard)),
        (
            "blanks",
            "Mastermind with blanks",
            "The boxed game, where a guess may leave holes.",
            RuleOptions { blanks: true, ..rules("4x6", None, Standard) },
        ),
        (
            "bulls-and-cows",
            "Bulls and Cows",
            "A number of four different digits, which does not start with 0.",
            RuleOptions { no_leading_zero: true, ..rules("4x10 no repeats", None, Standard) },
        ),
        ("lock", "Lock puzzle", "Three digits.", rules("3x10", None, Standard)),
        (
            "number-mind",
            "Number Mind",
            "Five digits. A guess is told only how many are in place.",
            rules("5x10", Some(DIGITS), Black),
        ),
        (
            "numberle",
            "Numberle",
            "Five digits, each marked as in place, elsewhere or absent.",
            rules("5x10", Some(DIGITS), Positional),
        ),
        (
            "wordle",
            "Wordle",
            "A word whose letters are each marked as in place, elsewhere or absent.",
            rules("5x26", Some(LETTERS), Positional),
        ),
        (
            "jotto",
            "Jotto",
            "A word. A guess is told only how many letters they have in common.",
            rules("5x26", Some(LETTERS), Total),
        ),
        (
            "fallout",
            "Fallout terminal",
            "One of the words on the screen. A guess is told how many letters are in place.",
            rules("7x26", Some(LETTERS), Black),
        ),
    ];
    let named = |(name, title, description, rules): (_, _, _, RuleOptions)| {
        let needs_list = rules.symbols.as_deref() == Some(LETTERS);
        NamedGame { name, title, description, rules, needs_list }
    };
    games.map(named).into()
}
