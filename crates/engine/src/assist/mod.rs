//! Help with a game whose secret is not in the computer: advice, diagnosis and review.
//!
//! ```
//! use mastermind_core::notation::{Notation, TurnReader};
//! use mastermind_engine::{Advisor, Control, assist};
//!
//! let game = TurnReader::new(Notation::default()).read("", &["1122=1,0"])?;
//! let detail = assist::Detail::new(10, 3);
//! let advice = assist::advise(&Advisor::default(), &game.position(), detail, &Control::new())?;
//! assert_eq!(advice.candidates.exact(), Some(256));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod advice;
mod diagnosis;
mod odds;
mod reading;
mod review;
#[cfg(test)]
mod tests;

pub use advice::{Advice, Detail, MAX_LISTED, advise};
pub use diagnosis::{Alternative, Diagnosis, Repair, diagnose};
pub use odds::Odds;
pub use reading::Reading;
pub use review::{Review, ReviewedTurn, review};
