//! The games that are offered by name.

use mastermind_core::NamedGame;
use serde::Serialize;
use strum::VariantArray;
use utoipa::ToSchema;

use crate::RuleOptions;

#[derive(Serialize, ToSchema)]
pub(crate) struct DescribedGame {
    name: NamedGame,
    title: &'static str,
    description: &'static str,
    /// What asks for the game. A list that is built in is asked for by `game`.
    rules: RuleOptions,
    /// Whether its secrets are words, which the user must give as `secret_list`. The list then
    /// takes the place of the board and the symbols.
    needs_list: bool,
    /// The guesses after which the game is lost, if its own rules say so.
    attempts: Option<usize>,
}

pub(crate) fn all() -> Vec<DescribedGame> {
    let described = |&game: &NamedGame| DescribedGame {
        name: game,
        title: game.title(),
        description: game.description(),
        rules: RuleOptions {
            game: game.has_list().then_some(game),
            ..RuleOptions::without_lists(&game.without_lists())
        },
        needs_list: game.needs_list(),
        attempts: game.attempts(),
    };
    NamedGame::VARIANTS.iter().map(described).collect()
}
