use std::cmp::Reverse;

use mastermind_core::Board;

use crate::{Codebreaker, Difficulty, Mode, Name};

/// The result of a ranked game.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub struct Record {
    /// Counts from 1, in the order in which games ended.
    pub id: i64,
    /// When it ended, as in `2026-12-25T06:00:00Z`.
    pub finished_at: String,
    /// The board.
    #[cfg_attr(feature = "schema", schema(value_type = String))]
    pub board: Board,
    /// The player.
    pub name: Name,
    /// The difficulty.
    pub difficulty: Difficulty,
    /// Whether the secret was guessed.
    pub won: bool,
    /// The guesses allowed.
    pub attempts_total: usize,
    /// The guesses made.
    pub attempts_used: usize,
    /// The hints allowed.
    pub hints_total: usize,
    /// The hints taken.
    pub hints_used: usize,
}

impl Record {
    /// The result of `game`, if it is ranked and over.
    pub fn of(id: i64, finished_at: String, game: &Codebreaker) -> Option<Self> {
        let view = game.view();
        let Mode::Ranked { name, difficulty } = view.mode() else { return None };
        view.is_over().then(|| Self {
            id,
            finished_at,
            board: view.ruleset().board(),
            name: name.clone(),
            difficulty: *difficulty,
            won: view.is_won(),
            attempts_total: view.rules().attempts(),
            attempts_used: view.attempts_used(),
            hints_total: view.rules().hints(),
            hints_used: view.hints_used(),
        })
    }

    /// Sorts the best first: wins, hardest first, by attempts used, by hints used, then by age.
    pub fn rank(&self) -> impl Ord + use<> {
        (!self.won, Reverse(self.difficulty), self.attempts_used, self.hints_used, self.id)
    }
}
