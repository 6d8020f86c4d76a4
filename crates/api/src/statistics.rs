//! Finished ranked games, and the figures of their players.

use mastermind_game::{
    Codebreaker,
    store::{self, Player, Record},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Board, Error, ErrorKind, Game, Result, fields};

/// Asks for the ranking and the players of each board.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct Stats {
    /// The one board to show.
    pub board: Option<String>,
    /// How many wins and players to list for a board, by default 50.
    pub top: Option<usize>,
    /// Whether to add every game and every player, as `games` and `players`.
    #[serde(default)]
    pub all: bool,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Statistics {
    /// Most played first.
    pub boards: Vec<Standings>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub games: Option<Vec<Record>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<Vec<Player>>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Standings {
    pub board: Board,
    /// The best: hardest difficulty first, then by attempts used, then by hints used.
    pub wins: Vec<Record>,
    pub wins_total: usize,
    /// Those with the most wins.
    pub players: Vec<Player>,
    pub players_total: usize,
}

impl Stats {
    pub fn run(&self, mut records: Vec<Record>) -> Result<Statistics> {
        let (board, top) = (fields::optional("board", &self.board)?, self.top.unwrap_or(50));
        records.retain(|record| {
            board.is_none_or(|board: mastermind_core::Board| record.board == board)
        });
        let standings = store::Standings::of(&records);
        let best = |standings: &store::Standings| Standings {
            board: standings.board.into(),
            wins: standings.wins.iter().take(top).cloned().collect(),
            wins_total: standings.wins.len(),
            players: standings.players.iter().take(top).cloned().collect(),
            players_total: standings.players.len(),
        };
        Ok(Statistics {
            boards: standings.iter().map(best).collect(),
            games: self.all.then_some(records),
            players: self.all.then(|| standings.into_iter().flat_map(|it| it.players).collect()),
        })
    }
}

/// A finished ranked game. Its `id` is its number in the statistics.
#[derive(Serialize, ToSchema)]
pub struct StoredGame {
    #[serde(flatten)]
    game: Game,
    finished_at: String,
}

impl StoredGame {
    /// `found` is what is stored under `id`, and its result is among `records`.
    pub(crate) fn of(id: i64, found: Option<Codebreaker>, records: Vec<Record>) -> Result<Self> {
        let missing = || Error::new(ErrorKind::NotFound, format!("no stored game has the ID {id}"));
        let record = records.into_iter().find(|record| record.id == id);
        let (game, Record { finished_at, .. }) = found.zip(record).ok_or_else(missing)?;
        Ok(Self { game: Game::new(id.to_string(), &game, None), finished_at })
    }
}
