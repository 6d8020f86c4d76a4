//! Starting a game, and a game as its player may see it.

use strum::VariantArray;
use mastermind_core::{self as core, Random, Ruleset};
use mastermind_game::{Codebreaker, Day, Difficulty, Mode, RulesError, Setup};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::{Board, codes};
use crate::{Error, Kind, Result, Rules, Turn, fields, rules::own_symbols, turns};

/// The game to start, with no other field than those of its mode. A board is `classic` (the
/// default), `super`, `bulls-and-cows`, `5x8` or `4x10 no repeats`.
#[derive(Deserialize, ToSchema)]
#[serde(tag = "mode", rename_all = "kebab-case", deny_unknown_fields)]
pub enum Start {
    /// A game that counts in the statistics. On a server with a seed it is practice.
    Ranked {
        board: Option<String>,
        /// The player: 3 to 20 characters.
        name: String,
        /// `easy`, `medium` (the default) or `hell`.
        difficulty: Option<String>,
    },
    /// Today's puzzle, which is the same for everyone.
    Daily { board: Option<String> },
    /// A game with one's own rules and limits, by default those of `medium`.
    Practice {
        #[serde(flatten)]
        rules: Rules,
        #[schema(minimum = 1, maximum = 1000)]
        attempts: Option<usize>,
        /// No more than there are pegs.
        #[schema(maximum = 16)]
        hints: Option<usize>,
    },
    /// The game of a challenge code.
    Challenge { challenge: String },
}

impl Start {
    /// Secrets come from `seeded` if there is one, and then no game is ranked.
    pub fn deal(self, seeded: Option<&mut Random>) -> Result<Codebreaker> {
        let read =
            |name| fields::optional::<core::Board>("board", &name).map(Option::unwrap_or_default);
        let setup = match self {
            Self::Ranked { board, name, difficulty } => {
                let (board, name) = (read(board)?, fields::parse("name", &name)?);
                let level = self::difficulty(difficulty.as_deref())?;
                if seeded.is_none() {
                    return Ok(Codebreaker::ranked(board, level, name));
                }
                level.setup(Ruleset::new(board))
            }
            Self::Practice { rules, attempts, hints } => {
                setup(rules.ruleset()?, Difficulty::default(), attempts, hints)?
            }
            Self::Daily { board } => return Ok(Codebreaker::daily(read(board)?, Day::today())),
            Self::Challenge { challenge } => {
                return Ok(Codebreaker::from_challenge(fields::parse("challenge", &challenge)?));
            }
        };
        Ok(setup.practice(seeded.unwrap_or(&mut Random::from_entropy())))
    }
}

/// The difficulty of this name, or else `medium`.
pub fn difficulty(name: Option<&str>) -> Result<Difficulty> {
    fields::one_of("difficulty", name, Difficulty::VARIANTS, Difficulty::name)
}

/// A difficulty's attempts and hints, with what the player chose in their place.
pub fn setup(
    rules: Ruleset,
    difficulty: Difficulty,
    attempts: Option<usize>,
    hints: Option<usize>,
) -> Result<Setup> {
    let usual = difficulty.rules(rules.board());
    let (attempts, hints) = (attempts.unwrap_or(usual.attempts()), hints.unwrap_or(usual.hints()));
    Setup::new(rules, attempts, hints).map_err(|error| {
        let field = if matches!(error, RulesError::Hints { .. }) { "hints" } else { "attempts" };
        Error::usage(error).in_field(field)
    })
}

#[derive(Serialize, ToSchema)]
pub struct Game {
    /// 128 random bits. Whoever has them can play the game.
    id: String,
    /// `ranked`, `daily`, `practice` or `challenge`.
    mode: &'static str,
    /// The player of a ranked game.
    name: Option<String>,
    /// The difficulty of a ranked game.
    difficulty: Option<&'static str>,
    /// The date of a daily puzzle, in UTC.
    day: Option<String>,
    board: Board,
    /// The rules as a request takes them. Any lists are left out until the game is over.
    rules: Rules,
    /// The symbol of each color, if the player or a list gave any.
    symbols: Option<Vec<String>>,
    state: State,
    turns: Vec<Turn>,
    attempts_total: usize,
    attempts_left: usize,
    /// The symbols that hints have revealed.
    hints: Vec<String>,
    /// For each hint, the turns that had been played when it was given.
    hints_after: Vec<usize>,
    hints_total: usize,
    hints_left: usize,
    /// Null until the game is over.
    secret: Option<String>,
    /// The code that gives a friend the same game. In a ranked game, null until it is over. A
    /// game with a list has none.
    challenge: Option<String>,
    /// Why the game is neither recorded nor safe from a restart, if it is not.
    warning: Option<String>,
}

#[derive(Serialize, ToSchema)]
#[serde(rename_all = "kebab-case")]
enum State {
    Running,
    Won,
    Lost,
}

impl Game {
    /// The game kept under `id`. `unsaved` is the reason why it is only in memory, if it is.
    pub fn new(id: String, game: &Codebreaker, unsaved: Option<String>) -> Self {
        let (view, rules) = (game.view(), game.view().rules());
        let (name, difficulty, day) = match view.mode() {
            Mode::Ranked { name, difficulty } => {
                (Some(name.to_string()), Some(difficulty.name()), None)
            }
            Mode::Daily(day) => (None, None, Some(day.to_string())),
            _ => (None, None, None),
        };
        let (position, ruleset) = (view.position(), view.position().rules());
        let notation = codes(ruleset);
        Self {
            id,
            mode: view.mode().name(),
            name,
            difficulty,
            day,
            board: ruleset.into(),
            rules: if view.is_over() { ruleset.into() } else { Rules::without_lists(ruleset) },
            symbols: own_symbols(ruleset),
            state: match (view.is_over(), view.is_won()) {
                (false, _) => State::Running,
                (true, true) => State::Won,
                (true, false) => State::Lost,
            },
            turns: Turn::all(position, &notation),
            attempts_total: rules.attempts(),
            attempts_left: view.attempts_left(),
            hints: turns::hints(position, &notation),
            hints_after: position.hints().iter().map(|hint| hint.after).collect(),
            hints_total: rules.hints(),
            hints_left: view.hints_left(),
            secret: game.secret().map(|secret| notation.format(secret)),
            challenge: game.challenge().map(|challenge| challenge.to_string()),
            warning: unsaved.map(|reason| format!("this game will not be stored: {reason}")),
        }
    }

    /// The error for an ID under which no game is kept.
    pub fn unknown() -> Error {
        Error::new(Kind::NotFound, "that game is unknown here, or has expired")
    }
}
