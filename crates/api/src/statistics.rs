//! Finished ranked games, and the figures of their players.

use mastermind_game::{
    Codebreaker, Difficulty,
    store::{self, Record},
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{
    Board, Error, ErrorKind, Game, Result,
    fields::{self, schema},
};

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
    pub games: Option<Vec<GameResult>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub players: Option<Vec<Player>>,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Standings {
    pub board: Board,
    /// The best: hardest difficulty first, then by attempts used, then by hints used.
    pub wins: Vec<GameResult>,
    pub wins_total: usize,
    /// Those with the most wins.
    pub players: Vec<Player>,
    pub players_total: usize,
}

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct GameResult {
    pub id: i64,
    pub finished_at: String,
    pub board: String,
    pub name: String,
    #[schema(value_type = schema::Difficulty)]
    pub difficulty: Difficulty,
    pub won: bool,
    pub attempts_total: usize,
    pub attempts_used: usize,
    pub hints_total: usize,
    pub hints_used: usize,
}

/// One player's figures on one board.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Player {
    pub board: String,
    pub name: String,
    pub games: usize,
    pub wins: usize,
    /// From 0 to 1.
    pub win_rate: f64,
    /// Wins since the last loss.
    pub streak: usize,
    pub best_streak: usize,
    /// At index `i`, the games won on guess `i + 1`.
    pub histogram: Vec<u64>,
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
            wins: standings.wins.iter().take(top).map(Into::into).collect(),
            wins_total: standings.wins.len(),
            players: players(standings).take(top).collect(),
            players_total: standings.players.len(),
        };
        Ok(Statistics {
            boards: standings.iter().map(best).collect(),
            games: self.all.then(|| records.iter().map(Into::into).collect()),
            players: self.all.then(|| standings.iter().flat_map(players).collect()),
        })
    }
}

impl From<&Record> for GameResult {
    fn from(record: &Record) -> Self {
        Self {
            id: record.id,
            finished_at: record.finished_at.clone(),
            board: record.board.to_string(),
            name: record.name.to_string(),
            difficulty: record.difficulty,
            won: record.won,
            attempts_total: record.attempts_total,
            attempts_used: record.attempts_used,
            hints_total: record.hints_total,
            hints_used: record.hints_used,
        }
    }
}

fn players(standings: &store::Standings) -> impl Iterator<Item = Player> {
    standings.players.iter().map(|player| Player {
        board: standings.board.to_string(),
        name: player.name.to_string(),
        games: player.games,
        wins: player.wins,
        win_rate: player.win_rate(),
        streak: player.streak,
        best_streak: player.best_streak,
        histogram: player.histogram.clone(),
    })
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
