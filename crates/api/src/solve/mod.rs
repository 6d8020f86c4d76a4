//! A strategy at play: against one secret, or summed up over many.

mod games;
mod player;

use mastermind_core::{self as core, Code, Count, Position, Random};
use mastermind_engine::{
    self as engine,
    advisor::{self, Method},
};
use serde::{Deserialize, Serialize};

pub use self::games::SolvedGames;
use self::{
    games::Secrets,
    player::{Move, Player},
};
use crate::{Control, Error, Result, RuleOptions, Search, Strategy, Turn, fields, read_secret};

/// Has a strategy break a secret, which is random unless it is given, or many secrets.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Solve {
    #[serde(flatten)]
    pub rules: RuleOptions,
    #[serde(flatten)]
    pub strategy: Strategy,
    #[serde(flatten)]
    pub search: Search,
    pub secret: Option<String>,
    /// So many random secrets.
    pub games: Option<usize>,
    /// Every secret.
    #[serde(default)]
    pub all: bool,
    pub seed: Option<u64>,
    /// A tree to play from, in place of the rules and a strategy.
    #[serde(skip)]
    pub tree: Option<core::Tree>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Solution {
    Game(SolvedGame),
    Games(SolvedGames),
}

#[derive(Clone, Debug, Serialize)]
pub struct SolvedGame {
    pub turns: Vec<SolvedTurn>,
    pub secret: String,
    pub board: String,
    /// None if the guesses came from a tree.
    pub strategy: Option<engine::Strategy>,
    pub timed_out: bool,
    #[serde(skip)]
    pub secret_code: Code,
    /// The game so far, after any turns that a tree starts from.
    #[serde(skip)]
    pub position: Position,
}

#[derive(Clone, Debug, Serialize)]
pub struct SolvedTurn {
    #[serde(flatten)]
    pub turn: Turn,
    pub candidates_before: Count,
    pub exact: bool,
    pub method: Option<Method>,
    pub proved: bool,
    pub timed_out: bool,
}

impl Solve {
    /// The most games of one run.
    pub const MAX_GAMES: usize = games::MAX_GAMES;

    pub fn run(&self, control: &Control) -> Result<Solution> {
        self.watch(control, |_| Ok(()))
    }

    /// The same, and shows a single game to `watcher` after each of its turns.
    pub fn watch<E: From<Error>>(
        &self,
        control: &Control,
        watcher: impl FnMut(&SolvedGame) -> Result<(), E>,
    ) -> Result<Solution, E> {
        let games = fields::within("games", self.games, 1..=Self::MAX_GAMES)?;
        let player = match &self.tree {
            Some(tree) => Player::Tree(tree),
            None => {
                let rules = self.rules.ruleset()?;
                let advisor = self.strategy.advisor(&self.search, &rules)?;
                let attempts = self.rules.attempts(None, &rules)?;
                Player::Advisor(advisor.with_attempts(attempts).into(), rules.into())
            }
        };
        let random =
            |count| Secrets::random(player.start(), count as u64, Random::new(self.seed).bits());
        let secret = match (&self.secret, games, self.all) {
            (None, None, false) => random(1)?.get(0),
            (Some(text), None, false) => {
                candidate(player.start(), text).map_err(|error| error.at("the secret"))?
            }
            (None, Some(games), false) => {
                return Ok(Solution::Games(games::play(&player, &random(games)?, control)?));
            }
            (None, None, true) => {
                return Ok(Solution::Games(games::play(
                    &player,
                    &Secrets::all(player.start())?,
                    control,
                )?));
            }
            _ => return Err(Error::usage("give only one of `secret`, `games` and `all`").into()),
        };
        play(&player, secret, &control.unobserved(), watcher).map(Solution::Game)
    }
}

/// Reads a secret that agrees with the turns from which a tree starts.
fn candidate(start: &Position, text: &str) -> Result<Code> {
    let secret = read_secret(start.rules(), text)?;
    let Some(index) = start.ruled_out_by(secret) else { return Ok(secret) };
    Err(Error::input(format!("turn {} of the tree's starting position rules it out", index + 1)))
}

fn play<E: From<Error>>(
    player: &Player<'_>,
    secret: Code,
    control: &Control,
    mut watcher: impl FnMut(&SolvedGame) -> Result<(), E>,
) -> Result<SolvedGame, E> {
    let notation = player.start().notation();
    let mut game = SolvedGame {
        turns: Vec::new(),
        secret: notation.format(secret),
        board: notation.board().to_string(),
        strategy: match player {
            Player::Advisor(advisor, _) => Some(advisor.strategy()),
            Player::Tree(_) => None,
        },
        timed_out: false,
        secret_code: secret,
        position: player.start().clone(),
    };
    player.play(secret, control, |Move { turn, choice, .. }| {
        let candidates = match choice {
            Some(choice) => choice.candidates,
            None => advisor::count(&game.position, control).map_err(Error::from)?,
        };
        let timed_out = choice.is_some_and(|choice| choice.timed_out);
        game.turns.push(SolvedTurn {
            turn: Turn::new(turn, notation),
            candidates_before: candidates,
            exact: candidates.exact().is_some(),
            method: choice.map(|choice| choice.method),
            proved: choice.is_some_and(|choice| choice.proved),
            timed_out,
        });
        game.timed_out |= timed_out;
        game.position.play(turn);
        watcher(&game)
    })?;
    Ok(game)
}
