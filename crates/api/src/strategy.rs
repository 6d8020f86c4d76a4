//! The parts of a request that say how guesses are chosen.

use strum::VariantArray;
use mastermind_core::Ruleset;
use mastermind_engine::{self as engine, Advisor, advisor::Effort};
use serde::Deserialize;

use crate::{Error, Result, fields, rules::read_first};

/// What tunes `auto` in any position.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Search {
    /// Whether only guesses that could win are played.
    #[serde(default)]
    pub consistent_only: bool,
    pub effort: Option<String>,
    /// The longest that a move may take, in seconds.
    pub move_time: Option<f64>,
}

/// How a whole game is played.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Strategy {
    pub strategy: Option<String>,
    /// The guess to open with.
    pub first: Option<String>,
    /// Every game must be won within so many guesses.
    pub max_guesses: Option<usize>,
}

impl Search {
    pub(crate) fn advisor(&self, strategy: engine::Strategy) -> Result<Advisor> {
        let effort = fields::one_of("effort", self.effort.as_deref(), Effort::VARIANTS, Effort::name)?;
        let move_time = fields::seconds("move_time", self.move_time, Advisor::DEFAULT_MOVE_TIME)?;
        Ok(Advisor::new(strategy)
            .with_consistent_only(self.consistent_only)
            .with_effort(effort)
            .with_move_time(move_time))
    }
}

impl Strategy {
    pub const MAX_GUESSES: usize = 1000;

    /// The advisor that plays so, by `auto` unless a strategy is named.
    pub fn advisor(&self, search: &Search, rules: impl Into<Ruleset>) -> Result<Advisor> {
        use engine::Strategy as Named;
        let named = fields::one_of("strategy", self.strategy.as_deref(), Named::ALL, Named::name)?;
        let max_guesses = fields::within("max_guesses", self.max_guesses, 1..=Self::MAX_GUESSES)?;
        if max_guesses.is_some() && !matches!(named, Named::Optimal | Named::Auto) {
            let message = format!("this needs the strategy optimal or auto, not {named}");
            return Err(Error::usage(message).in_field("max_guesses"));
        }
        let first = read_first(&rules.into(), self.first.as_deref())?;
        Ok(search.advisor(named)?.with_first(first).with_max_guesses(max_guesses))
    }
}
