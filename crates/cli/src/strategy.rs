//! The options that say how guesses are chosen.

use clap::Args;
use mastermind_api as api;
use mastermind_core::Ruleset;
use mastermind_engine::{Advisor, Strategy, advisor::Effort};

use crate::{
    failure::Failure,
    options::{count, named, seconds},
};

/// The largest `--max-guesses`.
pub(crate) const MAX_GUESSES: u64 = api::Strategy::MAX_GUESSES as u64;

/// `--strategy` and all that tunes it.
///
/// The default is `auto`. A command sets another with
/// `#[command(mut_arg("strategy", |option| option.default_value("knuth")))]`.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Strategy")]
pub(crate) struct StrategyOptions {
    /// How to choose guesses
    #[arg(long, default_value = "auto", ignore_case = true, value_parser = named::<Strategy>())]
    pub(crate) strategy: Strategy,
    #[command(flatten)]
    pub(crate) tuning: TuningOptions,
}

/// What tunes a strategy, for a command that names its strategies in its own way.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Strategy")]
pub(crate) struct TuningOptions {
    /// Open with this guess
    #[arg(long, value_name = "CODE")]
    pub(crate) first: Option<String>,
    /// Win every game within so many guesses (optimal and auto, by exact search)
    #[arg(long, value_name = "N", value_parser = count(1, MAX_GUESSES))]
    pub(crate) max_guesses: Option<usize>,
    #[command(flatten)]
    pub(crate) search: SearchOptions,
}

/// What tunes `auto` in any position.
#[derive(Args, Clone, Debug)]
#[command(next_help_heading = "Strategy")]
pub(crate) struct SearchOptions {
    /// Play only guesses that could win
    #[arg(long)]
    pub(crate) consistent_only: bool,
    /// How much work auto spends on a move
    #[arg(long, default_value = "normal", ignore_case = true, value_parser = named::<Effort>())]
    effort: Effort,
    /// The longest that auto may take over a move
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = seconds)]
    move_time: f64,
}

impl StrategyOptions {
    pub(crate) fn advisor(&self, rules: &Ruleset) -> Result<Advisor, Failure> {
        Ok(self.tuning.request(self.strategy).advisor(&self.tuning.search.request(), rules)?)
    }
}

impl TuningOptions {
    pub(crate) fn request(&self, strategy: Strategy) -> api::Strategy {
        let (first, max_guesses) = (self.first.clone(), self.max_guesses);
        api::Strategy { strategy: Some(strategy), first, max_guesses }
    }
}

impl SearchOptions {
    pub(crate) fn request(&self) -> api::Search {
        api::Search {
            consistent_only: self.consistent_only,
            effort: Some(self.effort),
            move_time: Some(self.move_time),
        }
    }
}
