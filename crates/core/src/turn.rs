use crate::{Answer, Code, Scoring};

/// A guess with its answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Turn {
    /// The code played.
    pub guess: Code,
    /// What it was told.
    pub answer: Answer,
}

impl Turn {
    /// The turn in which `guess` got `answer`.
    pub const fn new(guess: Code, answer: Answer) -> Self {
        Self { guess, answer }
    }

    /// Whether `secret` would have given this answer.
    #[inline]
    pub fn fits(&self, scoring: Scoring, secret: Code) -> bool {
        scoring.answer(secret, self.guess).agrees_with(self.answer)
    }
}
