//! The rules in one line, as it is written and as it is read back.

use std::fmt;

use super::Ruleset;
use crate::{Board, Scoring, Symbols};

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
    /// A list gives its own symbols, so they are then left out.
    pub fn title(&self) -> String {
        match self.notation.own_symbols().filter(|_| self.secrets.is_none()) {
            Some(symbols) => format!("Board {self}, symbols {}", symbols.join(" ")),
            None => format!("Board {self}"),
        }
    }
}

/// What a [title](Ruleset::title) says of the rules.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Title {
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
    /// Reads a title from its board on. Words that name no rule are passed over.
    pub fn read(text: &str) -> Option<Self> {
        let (text, symbols) = text.split_once(", symbols ").unwrap_or((text, ""));
        let after = |words| text.split_once(words)?.1.split([' ', ',']).next();
        let before = |words| text.split_once(words)?.0.rsplit(' ').next();
        let size = text.split([' ', ',', '.', ':', ')']).next()?;
        let repeats = if text.contains("no repeats") { " no repeats" } else { "" };
        Some(Self {
            board: format!("{size}{repeats}").parse().ok()?,
            scoring: before(" scoring").and_then(|name| name.parse().ok()).unwrap_or_default(),
            blanks: text.contains("blanks allowed"),
            no_leading: after("no leading ").map(|it| if it == "zero" { "0" } else { it }.into()),
            listed_secrets: text.contains("listed secrets"),
            listed_guesses: text.contains("listed guesses"),
            rare_secrets: text.contains("rare secrets"),
            hard: text.contains("hard mode"),
            symbols: symbols.parse().ok(),
        })
    }
}
