use mastermind_core::{Answer, Code, Scoring};

use crate::Adversary;

/// Whoever answers the guesses.
#[derive(Clone, Debug)]
pub enum Codemaker {
    /// One that has chosen its secret.
    Secret(Code),
    /// One that puts the choice off as long as it can.
    Adversary(Adversary),
}

impl Codemaker {
    /// Answers a guess of the board by this rule.
    pub fn answer(&mut self, scoring: Scoring, guess: Code) -> Answer {
        match self {
            Self::Secret(secret) => scoring.answer(*secret, guess),
            Self::Adversary(adversary) => adversary.answer(scoring, guess),
        }
    }

    /// The secret. An adversary names the lowest code that fits its answers so far.
    pub fn secret(&self) -> Code {
        match self {
            Self::Secret(secret) => *secret,
            Self::Adversary(adversary) => adversary.candidates()[0],
        }
    }
}

impl From<Code> for Codemaker {
    fn from(secret: Code) -> Self {
        Self::Secret(secret)
    }
}

impl From<Adversary> for Codemaker {
    fn from(adversary: Adversary) -> Self {
        Self::Adversary(adversary)
    }
}
