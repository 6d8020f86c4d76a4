use std::fmt;

use mastermind_core::{Board, Ruleset};

/// A named allowance of attempts and hints. The hardest sorts last.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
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
    /// Every difficulty, easiest first.
    pub const ALL: &[Self] = &[Self::Easy, Self::Medium, Self::Hell];

    /// The difficulty's name in options and JSON.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Medium => "medium",
            Self::Hell => "hell",
        }
    }

    /// The difficulty that has this [`name`](Self::name), in either case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|difficulty| difficulty.name().eq_ignore_ascii_case(name))
    }

    /// What it allows on a board, where there are never more hints than pegs.
    pub fn rules(self, board: Board) -> Rules {
        let (attempts, hints) = match self {
            Self::Easy => (15, 2),
            Self::Medium => (10, 1),
            Self::Hell => (5, 1),
        };
        Rules { board, attempts, hints: board.pegs().min(hints) }
    }

    /// The same allowance in a game of any rules.
    pub fn setup(self, ruleset: Ruleset) -> Setup {
        Setup { allowance: self.rules(ruleset.board()), ruleset }
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A board, with the attempts and hints that a game on it allows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    board: Board,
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

    /// One's own allowance, in place of a [`Difficulty`].
    pub fn new(board: Board, attempts: usize, hints: usize) -> Result<Self, RulesError> {
        if !(1..=Self::MAX_ATTEMPTS).contains(&attempts) {
            Err(RulesError::Attempts(attempts))
        } else if hints > board.pegs() {
            Err(RulesError::Hints { hints, pegs: board.pegs() })
        } else {
            Ok(Self { board, attempts, hints })
        }
    }

    /// The board.
    pub const fn board(self) -> Board {
        self.board
    }

    /// The guesses allowed.
    pub const fn attempts(self) -> usize {
        self.attempts
    }

    /// The hints allowed.
    pub const fn hints(self) -> usize {
        self.hints
    }
}

/// A game of any [`Ruleset`], with the attempts and hints that it allows. It is never ranked.
///
/// ```
/// use mastermind_game::Difficulty;
/// use mastermind_game::core::{Board, Random, Ruleset, Scoring};
///
/// let ruleset = Ruleset::new(Board::CLASSIC).with_scoring(Scoring::Positional).with_blanks()?;
/// let [secret, guess] = ["1234", "13_6"].map(|code| ruleset.read_code(code));
/// let setup = Difficulty::Easy.setup(ruleset);
/// let mut game = setup.with_secret(secret?, &mut Random::from_entropy())?;
/// assert_eq!(game.play(guess?)?.to_string(), "GY--");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Setup {
    ruleset: Ruleset,
    allowance: Rules,
}

impl Setup {
    /// One's own allowance, in place of a [`Difficulty`].
    pub fn new(ruleset: Ruleset, attempts: usize, hints: usize) -> Result<Self, RulesError> {
        Ok(Self { allowance: Rules::new(ruleset.board(), attempts, hints)?, ruleset })
    }

    /// What can be the secret, what can be played, and what a guess is told.
    pub fn ruleset(&self) -> &Ruleset {
        &self.ruleset
    }

    /// The board, and the attempts and hints allowed.
    pub fn rules(&self) -> Rules {
        self.allowance
    }

    /// Whether its [`rules`](Self::rules) say all there is to say.
    pub(super) fn is_standard(&self) -> bool {
        self.ruleset == self.ruleset.board().into()
    }
}

/// The standard game on the board.
impl From<Rules> for Setup {
    fn from(allowance: Rules) -> Self {
        Self { ruleset: allowance.board().into(), allowance }
    }
}
