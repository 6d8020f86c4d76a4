//! The parts of a request that say how guesses are chosen.

use mastermind_core::Ruleset;
use mastermind_engine::{self as engine, Advisor, advisor::Effort};
use serde::Deserialize;
use utoipa::ToSchema;

use crate::{Control, Result, fields, rules::read_first};

/// What tunes `auto` in any position.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct Search {
    /// Whether only guesses that could win are played.
    #[serde(default)]
    pub consistent_only: bool,
    #[serde(default, deserialize_with = "fields::named")]
    pub effort: Option<Effort>,
    /// The longest that a move may take, in seconds.
    pub move_time: Option<f64>,
}

/// How a whole game is played.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Strategy {
    #[serde(default, deserialize_with = "fields::named")]
    pub strategy: Option<engine::Strategy>,
    /// The guess to open with.
    pub first: Option<String>,
    /// Every game must be won within so many guesses.
    pub max_guesses: Option<usize>,
}

impl Search {
    /// The advisor of a request that makes so many `searches`. Under a deadline, as a server sets
    /// one, each search gets no more than its share of the time left.
    pub(crate) fn advisor(
        &self,
        strategy: engine::Strategy,
        searches: u32,
        control: &Control,
    ) -> Result<Advisor> {
        let asked = fields::seconds("move_time", self.move_time, Advisor::DEFAULT_MOVE_TIME)?;
        Ok(Advisor::new(strategy)
            .with_consistent_only(self.consistent_only)
            .with_effort(self.effort.unwrap_or_default())
            .with_move_time(control.time_left().map_or(asked, |left| asked.min(left / searches))))
    }
}

impl Strategy {
    pub const MAX_GUESSES: usize = 1000;

    /// The advisor that plays so, by `auto` unless a strategy is named.
    pub fn advisor(&self, search: &Search, rules: &Ruleset) -> Result<Advisor> {
        let max_guesses = fields::within("max_guesses", self.max_guesses, 1..=Self::MAX_GUESSES)?;
        let first = read_first(rules, self.first.as_deref())?;
        let advisor = search.advisor(self.strategy.unwrap_or_default(), 1, &Control::new())?;
        let advisor = advisor.with_first(first).with_max_guesses(max_guesses);
        advisor.check_limit()?;
        Ok(advisor)
    }
}
