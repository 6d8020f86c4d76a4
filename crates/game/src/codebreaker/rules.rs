use mastermind_core::{Code, NamedGame, Ruleset, RulesetError};
use serde::Serialize;
use strum::{Display, EnumString, VariantArray};

/// A named number of attempts and hints. The hardest sorts last.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Display,
    EnumString,
    VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Difficulty {
    /// 15 attempts and 2 hints.
    Easy,
    /// 10 attempts and 1 hint.
    #[default]
    Medium,
    /// 5 attempts and 1 hint.
    Hell,
}

impl Difficulty {
    /// What it allows on a board or under a [`Ruleset`]. There are never more hints than pegs.
    pub fn rules(self, ruleset: impl Into<Ruleset>) -> Rules {
        let (attempts, hints) = match self {
            Self::Easy => (15, 2),
            Self::Medium => (10, 1),
            Self::Hell => (5, 1),
        };
        let ruleset = ruleset.into();
        Rules {
            attempts,
            hints: ruleset.board().pegs().min(hints),
            game: ruleset.built_in_list(),
            ruleset,
        }
    }
}

/// The rules of a game of Codebreaker: a [`Ruleset`], with the attempts and hints allowed.
///
/// ```
/// use mastermind_game::core::{Board, Random, Ruleset, Scoring};
/// use mastermind_game::{Codebreaker, Rules};
///
/// let ruleset = Ruleset::new(Board::CLASSIC).with_scoring(Scoring::Positional).with_blanks()?;
/// let [secret, guess] = ["1234", "13_6"].map(|code| ruleset.read_code(code));
/// let rules = Rules::new(ruleset, 6, 0)?;
/// let mut game = Codebreaker::with_secret(rules, secret?, &mut Random::from_entropy())?;
/// assert_eq!(game.guess(guess?)?.to_string(), "GY--");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    pub(super) ruleset: Ruleset,
    game: Option<NamedGame>,
    attempts: usize,
    hints: usize,
}

/// Why no game has such rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RulesError {
    /// Too few or too many attempts.
    #[error("a game has 1 to {max} attempts, not {0}", max = Rules::MAX_ATTEMPTS)]
    Attempts(usize),
    /// More hints than pegs.
    #[error("a game has no more hints than pegs: at most {pegs} here, not {hints}")]
    Hints {
        /// The hints asked for.
        hints: usize,
        /// The board's pegs.
        pegs: usize,
    },
}

impl Rules {
    /// The most attempts that a game can have.
    pub const MAX_ATTEMPTS: usize = 1000;

    /// One's own attempts and hints, in place of those of a [`Difficulty`].
    pub fn new(
        ruleset: impl Into<Ruleset>,
        attempts: usize,
        hints: usize,
    ) -> Result<Self, RulesError> {
        let ruleset = ruleset.into();
        let pegs = ruleset.board().pegs();
        if !(1..=Self::MAX_ATTEMPTS).contains(&attempts) {
            Err(RulesError::Attempts(attempts))
        } else if hints > pegs {
            Err(RulesError::Hints { hints, pegs })
        } else {
            Ok(Self { game: ruleset.built_in_list(), ruleset, attempts, hints })
        }
    }

    /// The rules of a player who chooses nothing: those of [`Difficulty::Medium`], with the attempts
    /// of the [`game`](Self::game) if it has its own.
    pub fn usual(ruleset: impl Into<Ruleset>) -> Self {
        let medium = Difficulty::Medium.rules(ruleset);
        let attempts = medium.game.and_then(NamedGame::attempts).unwrap_or(medium.attempts);
        Self { attempts, ..medium }
    }

    /// The same rules for a stored game with this secret. A built-in list may have lost it since,
    /// and then takes it back as a rare one, so that the game can still be won.
    pub(super) fn admitting(mut self, secret: Code) -> Result<Self, RulesetError> {
        match self.ruleset.check_any_secret(secret) {
            Err(RulesetError::NotListed) if self.game.is_some() => {
                self.ruleset = self.ruleset.with_rare_secret(secret)?;
                Ok(self)
            }
            result => result.map(|()| self),
        }
    }

    /// The named game whose built-in list this is played on.
    pub fn game(&self) -> Option<NamedGame> {
        self.game
    }

    /// What can be the secret, what can be played, and what a guess is told.
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// The guesses allowed.
    pub fn attempts(&self) -> usize {
        self.attempts
    }

    /// The hints allowed.
    pub fn hints(&self) -> usize {
        self.hints
    }
}
