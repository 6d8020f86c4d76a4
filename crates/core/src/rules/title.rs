//! The rules in one line, as it is written and as it is read back.

use std::fmt;

use super::Ruleset;
use crate::{Board, NamedGame, Scoring, Symbols};

/// The board, and all that sets the game apart from the standard one on that board, as in
/// `4x10 no repeats, black scoring, no leading zero`.
impl fmt::Display for Ruleset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let no_leading = self.no_leading.map(|color| match self.notation.symbol(color) {
            "0" => "no leading zero".to_owned(),
            symbol => format!("no leading {symbol}"),
        });
        let parts = [
            Some(self.board().to_string()),
            (self.scoring != Scoring::Standard).then(|| format!("{} scoring", self.scoring)),
            self.blanks.then(|| "blanks allowed".into()),
            no_leading,
            self.secrets.as_ref().map(|_| "listed secrets".into()),
            self.guesses.as_ref().map(|_| "listed guesses".into()),
            self.rare_secrets.then(|| "rare secrets".into()),
            self.hard.then(|| "hard mode".into()),
        ];
        f.write_str(&Vec::from_iter(parts.into_iter().flatten()).join(", "))
    }
}

impl Ruleset {
    /// The line that heads a printed game, as in `Board 4x6, blanks allowed, symbols R G B Y O P`.
    /// A list gives its own symbols, so they are then left out. A game whose list is built in is just
    /// named, as in `Game wordle, hard mode`.
    pub fn title(&self) -> String {
        if let Some(game) = self.built_in_list() {
            return format!("Game {game}{}", if self.hard { ", hard mode" } else { "" });
        }
        match self.notation.own_symbols().filter(|_| self.secrets.is_none()) {
            Some(symbols) => format!("Board {self}, symbols {}", symbols.join(" ")),
            None => format!("Board {self}"),
        }
    }

    /// The named game that this is, if it has a list. Its name then stands for the list.
    pub fn built_in_list(&self) -> Option<NamedGame> {
        NamedGame::of(self).filter(|game| game.has_list())
    }
}

/// What a [title](Ruleset::title) says of the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Title {
    /// The game whose list is built in, if the title names one.
    pub game: Option<NamedGame>,
    /// The pegs and colors.
    pub board: Board,
    /// What a guess is told.
    pub scoring: Scoring,
    /// Whether a guess may leave holes.
    pub blanks: bool,
    /// The symbol that no secret starts with.
    pub no_leading: Option<String>,
    /// Whether the secrets are those of a list.
    pub listed_secrets: bool,
    /// Whether a list gives further guesses.
    pub listed_guesses: bool,
    /// Whether those guesses can be the secret too.
    pub rare_secrets: bool,
    /// Whether the game is in hard mode.
    pub hard: bool,
    /// The symbols, unless they are the default ones or a list's.
    pub symbols: Option<Symbols>,
}

impl Title {
    /// Reads a title such as `Game wordle, hard mode`.
    pub fn read_named(text: &str) -> Option<Self> {
        let name = text.trim().strip_prefix("Game ")?;
        let (name, hard) = name.strip_suffix(", hard mode").map_or((name, false), |it| (it, true));
        let rules = name.parse::<NamedGame>().ok()?.ruleset();
        Some(Self {
            game: Some(rules.built_in_list()?),
            board: rules.board(),
            scoring: rules.scoring,
            hard,
            symbols: rules.notation.symbols().concat().parse().ok(),
            ..Self::default()
        })
    }

    /// Reads a title from its board on. Words that name no rule are passed over.
    pub fn read(text: &str) -> Option<Self> {
        let (text, symbols) = text.split_once(", symbols ").unwrap_or((text, ""));
        let after = |words| text.split_once(words)?.1.split([' ', ',']).next();
        let before = |words| text.split_once(words)?.0.rsplit(' ').next();
        let size = text.split([' ', ',', '.', ':', ')']).next()?;
        let repeats = if text.contains("no repeats") { " no repeats" } else { "" };
        let board = Board::read_of_list(&format!("{size}{repeats}")).ok()?;
        let listed_secrets = text.contains("listed secrets");
        Some(Self {
            game: None,
            board: if listed_secrets { board } else { board.without_list().ok()? },
            scoring: before(" scoring").and_then(|name| name.parse().ok()).unwrap_or_default(),
            blanks: text.contains("blanks allowed"),
            no_leading: after("no leading ").map(|it| if it == "zero" { "0" } else { it }.into()),
            listed_secrets,
            listed_guesses: text.contains("listed guesses"),
            rare_secrets: text.contains("rare secrets"),
            hard: text.contains("hard mode"),
            symbols: symbols.parse().ok(),
        })
    }
}
