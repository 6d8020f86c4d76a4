//! Replaying every secret through a tree, with the plain scoring function and nothing else.

use super::Tree;
use crate::{Board, Code, Notation, Position, RulesetError, Summary, Turn};

/// The codes of the largest board on which [`verify`] tries each one.
pub const MAX_VERIFIED_CODES: u128 = 1 << 28;

/// Why a tree is not shown to win every game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum VerifyError {
    /// The tree runs out of guesses.
    #[error("the secret {} is lost: the tree has no guess {}", .notation.format(*.secret), place(.turns, .notation))]
    Lost {
        /// The first such secret in symbol order.
        secret: Code,
        /// Its game, from the root on.
        turns: Vec<Turn>,
        /// The tree's symbols.
        notation: Notation,
    },
    /// A game breaks the rules of hard mode.
    #[error("the tree may not play {guess} {place}: {cause}")]
    Illegal {
        /// The guess, in the tree's symbols.
        guess: String,
        /// The turns before it, in words.
        place: String,
        /// The demand that it does not meet.
        cause: RulesetError,
    },
    /// The tree's starting turns contradict each other.
    #[error("no code fits the tree's starting turns")]
    NoCandidates,
    /// The board has more than [`MAX_VERIFIED_CODES`].
    #[error("{0} has {size} codes, and at most {MAX_VERIFIED_CODES} are replayed", size = .0.size())]
    BoardTooLarge(Board),
}

/// Plays every candidate of the tree's position as the secret, and sums up the games.
pub fn verify(tree: &Tree) -> Result<Summary, VerifyError> {
    let position = tree.position();
    let board = position.board();
    if let Some(secret) = position.winner() {
        return position.admits(secret).then(Summary::won).ok_or(VerifyError::NoCandidates);
    }
    if position.rules().secret_list().is_none() && board.size() > MAX_VERIFIED_CODES {
        return Err(VerifyError::BoardTooLarge(board));
    }

    let mut summary = Summary::new(tree.root().map(|root| root.guess()));
    let mut turns = Vec::new();
    for secret in position.candidates() {
        turns = tree.play_into(turns, secret)?;
        summary.record(turns.len(), 1);
    }
    if summary.secrets() == 0 { Err(VerifyError::NoCandidates) } else { Ok(summary) }
}

impl Tree {
    /// The turns of the game against `secret`, from the root on.
    pub fn play(&self, secret: Code) -> Result<Vec<Turn>, VerifyError> {
        self.play_into(Vec::new(), secret)
    }

    /// The same in the room of an earlier game's `turns`, which spares millions of allocations.
    fn play_into(&self, mut turns: Vec<Turn>, secret: Code) -> Result<Vec<Turn>, VerifyError> {
        turns.clear();
        let mut next = self.root();
        let mut binding = self.position.rules().hard().then(|| self.position.clone());
        while let Some(node) = next {
            let answer = self.position.scoring().answer(secret, node.guess());
            let turn = Turn::new(node.guess(), answer);
            if let Some(position) = &mut binding {
                check_guess(position, turn.guess)?;
                position.play(turn);
            }
            turns.push(turn);
            if node.guess() == secret {
                return Ok(turns);
            }
            next = node.after(answer);
        }
        Err(VerifyError::Lost { secret, turns, notation: self.position.notation().clone() })
    }
}

fn check_guess(position: &Position, guess: Code) -> Result<(), VerifyError> {
    position.check_guess(guess).map_err(|cause| VerifyError::Illegal {
        guess: position.notation().format(guess),
        place: place(position.turns(), position.notation()),
        cause,
    })
}

fn place(turns: &[Turn], notation: &Notation) -> String {
    let typed: Vec<_> = turns.iter().map(|&turn| notation.format_turn(turn)).collect();
    if turns.is_empty() { "at all".to_owned() } else { format!("after {}", typed.join(" ")) }
}
