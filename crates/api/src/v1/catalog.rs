//! What a client needs to know before it asks for anything else.

use strum::VariantArray;
use mastermind_core::{self as core, Ruleset, Symbols, notation::PairOrder, score};
use mastermind_game::Difficulty;
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{
    codes,
    explorer::STRATEGIES,
    named::{self, NamedGame, SCORINGS},
};
use crate::{Result, Rules, Turn, fields, rules::own_symbols};

#[derive(Serialize, ToSchema)]
pub struct Catalog {
    /// The boards that have names.
    presets: Vec<Preset>,
    /// The board with the fewest pegs and colors.
    smallest: Board,
    /// The board with the most.
    largest: Board,
    /// Easiest first.
    difficulties: Vec<Level>,
    /// The strategies whose trees can be explored.
    strategies: Vec<Described>,
    example: Example,
    /// Games by name, with the rules that ask for each.
    games: Vec<NamedGame>,
    /// The values of `scoring`, with what a guess is told.
    scorings: Vec<Described>,
    /// The values of `answers`.
    answers: Vec<&'static str>,
}

#[derive(Serialize, ToSchema)]
struct Preset {
    name: &'static str,
    board: Board,
}

/// A difficulty, with what it allows on the classic board.
#[derive(Serialize, ToSchema)]
struct Level {
    name: &'static str,
    attempts: usize,
    hints: usize,
}

#[derive(Serialize, ToSchema)]
struct Described {
    name: &'static str,
    description: &'static str,
}

/// A game that shows how guesses are answered.
#[derive(Serialize, ToSchema)]
struct Example {
    board: Board,
    secret: String,
    turns: Vec<Turn>,
}

impl Default for Catalog {
    fn default() -> Self {
        let board = |name: &str| name.parse::<core::Board>().expect("a board").into();
        let level = |difficulty: &Difficulty| {
            let rules = difficulty.rules(core::Board::CLASSIC);
            Level { name: difficulty.name(), attempts: rules.attempts(), hints: rules.hints() }
        };
        let presets = ["classic", "super", "bulls-and-cows"];
        let strategies = STRATEGIES
            .map(|(strategy, description)| Described { name: strategy.name(), description });
        Self {
            presets: presets.map(|name| Preset { name, board: board(name) }).into(),
            smallest: board("1x2"),
            largest: board(&format!("{}x{}", core::Board::MAX_PEGS, core::Board::MAX_COLORS)),
            difficulties: Difficulty::VARIANTS.iter().map(level).collect(),
            strategies: strategies.into(),
            example: example(),
            games: named::all(),
            scorings: SCORINGS
                .map(|(rule, description)| Described { name: rule.name(), description })
                .into(),
            answers: PairOrder::VARIANTS.iter().map(|order| order.name()).collect(),
        }
    }
}

fn example() -> Example {
    let notation = core::Notation::default();
    let code = |text| notation.parse_code(text).expect("a classic code");
    let secret = code("2631");
    let turn = |guess| Turn::new(core::Turn::new(guess, score(secret, guess)), &notation);
    Example {
        board: notation.board().into(),
        secret: secret.to_string(),
        turns: ["1122", "2344", "3516", "2613", "2631"].map(code).map(turn).into(),
    }
}

#[derive(Serialize, ToSchema)]
pub struct Board {
    /// As requests take it: `4x6`, or `4x10 no repeats`.
    name: String,
    pegs: usize,
    colors: usize,
    /// Whether a color may repeat in a code.
    repeats: bool,
    /// The symbol of each color, in which codes are written.
    symbols: Vec<String>,
}

impl From<core::Board> for Board {
    fn from(board: core::Board) -> Self {
        Self::from(&Ruleset::new(board))
    }
}

impl From<&Ruleset> for Board {
    fn from(rules: &Ruleset) -> Self {
        let board = rules.board();
        Self {
            name: board.to_string(),
            pegs: board.pegs(),
            colors: board.colors(),
            repeats: board.repeats(),
            symbols: codes(rules).symbols().to_vec(),
        }
    }
}

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct NotationQuery {
    /// `classic` (the default), `super`, `bulls-and-cows`, `5x8` or `4x10 no repeats`.
    board: Option<String>,
    /// A user's own colors, as in `RGBYOP` or `red,green,blue`. They set the number of colors.
    symbols: Option<String>,
}

#[derive(Serialize, ToSchema)]
pub struct Notation {
    board: Board,
    /// The symbol of each color, if the user or a list gave any.
    symbols: Option<Vec<String>>,
    /// The codes of the secret list that the other rules allow.
    secrets: Option<usize>,
    /// The same for the guess list.
    guesses: Option<usize>,
    /// The lines of the secret list, and of the guess list, that held text but no word.
    skipped: [Vec<usize>; 2],
}

impl NotationQuery {
    pub fn run(self) -> Result<Notation> {
        Notation::of(Rules { board: self.board, symbols: self.symbols, ..Rules::default() })
    }
}

impl Notation {
    /// Here symbols set the number of colors, whatever the board's.
    pub fn of(mut given: Rules) -> Result<Self> {
        let own: Option<Symbols> = fields::optional("symbols", &given.symbols)?;
        given.colors = own.as_ref().map(Symbols::colors).or(given.colors);
        let rules = given.ruleset()?;
        Ok(Self {
            board: Board::from(&rules),
            symbols: own.map(|_| rules.notation().symbols().to_vec()).or(own_symbols(&rules)),
            secrets: rules.secret_list().map(<[_]>::len),
            guesses: rules.guess_list().map(<[_]>::len),
            skipped: given
                .lists()?
                .map(|list| list.map_or(Vec::new(), |list| list.skipped().to_vec())),
        })
    }
}

#[derive(Serialize, ToSchema)]
pub struct Status {
    /// The release of mastermind.
    version: &'static str,
    /// Games that are not over.
    open_games: usize,
    /// Searches at work.
    searches: usize,
}

impl Status {
    pub fn new(open_games: usize, searches: usize) -> Self {
        Self { version: env!("CARGO_PKG_VERSION"), open_games, searches }
    }
}
