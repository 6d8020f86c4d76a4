//! A board and its symbols, for a client that draws codes or lets a user set up a game.

use mastermind_core::{self as core, Symbols};
use mastermind_reader::WordList;
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Result, RuleOptions, fields};

#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Board {
    /// As requests take it: `4x6`, or `4x10 no repeats`.
    pub name: String,
    pegs: usize,
    colors: usize,
    /// Whether a color may repeat in a code.
    repeats: bool,
    /// The symbol of each color, in which codes are written. If any is longer than a character,
    /// commas part the pegs.
    symbols: Vec<String>,
}

impl From<core::Board> for Board {
    fn from(board: core::Board) -> Self {
        Self::from(&core::Notation::new(board))
    }
}

impl From<&core::Notation> for Board {
    fn from(notation: &core::Notation) -> Self {
        let board = notation.board();
        Self {
            name: board.to_string(),
            pegs: board.pegs(),
            colors: board.colors(),
            repeats: board.repeats(),
            symbols: notation.symbols().to_vec(),
        }
    }
}

/// Rules to read. Here symbols set the number of colors, whatever the board's.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadRules {
    #[serde(flatten)]
    pub rules: RuleOptions,
}

/// Those of the rules that fit in an address.
#[derive(Deserialize, ToSchema)]
pub(crate) struct NotationQuery {
    /// `classic` (the default), `super`, `bulls-and-cows`, `5x8` or `4x10 no repeats`.
    board: Option<String>,
    /// A user's own colors, as in `RGBYOP` or `red,green,blue`. They set the number of colors.
    symbols: Option<String>,
}

impl From<NotationQuery> for ReadRules {
    fn from(NotationQuery { board, symbols }: NotationQuery) -> Self {
        Self { rules: RuleOptions { board, symbols, ..RuleOptions::default() } }
    }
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
    /// What else was left out of each, in sentences.
    notes: [Vec<String>; 2],
}

impl ReadRules {
    pub fn run(self) -> Result<Notation> {
        let mut given = self.rules;
        let own: Option<Symbols> = fields::optional("symbols", &given.symbols)?;
        given.colors = own.as_ref().map(Symbols::colors).or(given.colors);
        let rules = given.ruleset()?;
        let (notation, lists) = (rules.notation(), given.lists()?);
        Ok(Notation {
            board: notation.into(),
            symbols: own.map(|_| notation.symbols()).or(notation.own_symbols()).map(<[_]>::to_vec),
            secrets: rules.secret_list().map(<[_]>::len),
            guesses: rules.guess_list().map(<[_]>::len),
            skipped: lists
                .each_ref()
                .map(|it| it.iter().flat_map(WordList::skipped).copied().collect()),
            notes: lists
                .each_ref()
                .map(|it| it.iter().flat_map(WordList::notes).cloned().collect()),
        })
    }
}
