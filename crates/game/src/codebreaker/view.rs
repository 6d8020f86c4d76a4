use mastermind_core::{Position, Ruleset, Turn};

use super::{Day, Difficulty, Name, Rules, Setup};

/// Where a game came from, which decides whether it is ranked.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A secret that nobody can know, at a named difficulty.
    Ranked {
        /// The player.
        name: Name,
        /// The difficulty.
        difficulty: Difficulty,
    },
    /// The player chose the seed, the secret or the rules.
    Practice,
    /// A game from a challenge code.
    Challenge,
    /// The puzzle of a day.
    Daily(Day),
    /// A game against the [`Adversary`](crate::Adversary).
    Adversary,
}

impl Mode {
    /// The mode's name in JSON.
    pub const fn name(&self) -> &'static str {
        match self {
            Self::Ranked { .. } => "ranked",
            Self::Practice => "practice",
            Self::Challenge => "challenge",
            Self::Daily(_) => "daily",
            Self::Adversary => "adversary",
        }
    }

    /// Whether the game is recorded when it ends.
    pub const fn is_ranked(&self) -> bool {
        matches!(self, Self::Ranked { .. })
    }
}

/// Something that the player did, with what it revealed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Move {
    /// A guess and the counts of its answer. [`Position::turns`] has each answer whole.
    Guess(Turn),
    /// A hint, and the color that it gave, counted from 0.
    Hint(u8),
    /// The player gave up, which ends the game as a loss.
    GiveUp,
}

/// All that the player knows of a game. It holds no secret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct View {
    mode: Mode,
    pub(super) setup: Setup,
    moves: Vec<Move>,
    position: Position,
}

impl View {
    pub(super) fn new(mode: Mode, setup: Setup) -> Self {
        Self { mode, moves: Vec::new(), position: setup.ruleset().clone().into(), setup }
    }

    pub(super) fn push_turn(&mut self, turn: Turn) {
        self.moves.push(Move::Guess(turn.counts()));
        self.position.play(turn);
    }

    pub(super) fn push_hint(&mut self, color: u8) {
        self.moves.push(Move::Hint(color));
        self.position.hint(color).expect("a hint is a color of the secret");
    }

    pub(super) fn give_up(&mut self) {
        self.moves.push(Move::GiveUp);
    }

    /// Where the game came from.
    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    /// The board, and the attempts and hints allowed.
    pub fn rules(&self) -> Rules {
        self.setup.rules()
    }

    /// What can be the secret, what can be played, and what a guess is told.
    pub fn ruleset(&self) -> &Ruleset {
        self.setup.ruleset()
    }

    /// The guesses and hints, oldest first.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The turns played and the hints given.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The colors that hints gave, oldest first.
    pub fn hints(&self) -> Vec<u8> {
        self.position.hints().iter().map(|hint| hint.color).collect()
    }

    /// The guesses made.
    pub fn attempts_used(&self) -> usize {
        self.position.turns().len()
    }

    /// The guesses still allowed.
    pub fn attempts_left(&self) -> usize {
        self.rules().attempts() - self.attempts_used()
    }

    /// The hints taken.
    pub fn hints_used(&self) -> usize {
        self.position.hints().len()
    }

    /// The hints still allowed.
    pub fn hints_left(&self) -> usize {
        self.rules().hints() - self.hints_used()
    }

    /// Whether the secret was guessed.
    pub fn is_won(&self) -> bool {
        self.position.is_won()
    }

    /// Whether the player gave up.
    pub fn is_given_up(&self) -> bool {
        self.moves.last() == Some(&Move::GiveUp)
    }

    /// Whether the game is won or given up, or its attempts are spent.
    pub fn is_over(&self) -> bool {
        self.is_won() || self.is_given_up() || self.attempts_left() == 0
    }
}
