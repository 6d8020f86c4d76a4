//! Codebreaker, with no I/O: every front end plays through it.

mod challenge;
mod day;
mod game;
mod grid;
mod name;
mod rules;
mod saved;
mod view;

pub use challenge::{Challenge, ChallengeError};
pub use day::{Day, DayError};
pub use game::{Codebreaker, MoveError};
pub use name::{Name, NameError};
pub use rules::{Difficulty, Rules, RulesError};
pub use saved::ResumeError;
pub use view::{Mode, Move, View};
