//! The games that the options ask for.

use mastermind_api::{Mode, Start, play_again};
use mastermind_core::{Random, Ruleset};
use mastermind_game::{Codebreaker, Difficulty, Name};

use super::args::Args;
use crate::{failure::Failure, options::Options};

const NO_NAME: &str = "anonymous";

pub(crate) struct Dealer {
    pub(crate) ruleset: Ruleset,
    pub(super) name: Option<Name>,
    pub(super) difficulty: Option<Difficulty>,
    /// The request, but for the name and the difficulty, which the player may still be asked for.
    start: Start,
    /// With `--seed`, where all the secrets of the run come from.
    seeded: Option<Random>,
}

impl Dealer {
    pub(crate) fn new(args: Args, options: &Options) -> Result<Self, Failure> {
        let mut start = Start {
            rules: options.board.rules(),
            attempts: args.attempts,
            hints: args.hints,
            secret: args.secret,
            challenge: args.challenge,
            day: args.daily,
            ..Start::default()
        };
        start.mode = if args.adversary { Mode::Adversary } else { start.implied_mode()? };
        // A challenge settles the board, so the options need not make one on their own.
        let ruleset =
            if start.challenge.is_some() { Ruleset::default() } else { options.ruleset()? };
        let seeded = options.seed.map(Random::from_seed);
        Ok(Self { ruleset, name: args.name, difficulty: args.difficulty, start, seeded })
    }

    pub(super) fn is_ranked(&self) -> bool {
        self.start.mode == Mode::Ranked && self.seeded.is_none()
    }

    pub(crate) fn deal(&mut self) -> Result<Codebreaker, Failure> {
        let name = self.name.as_ref().map_or(NO_NAME, Name::as_str).to_owned();
        let name = (self.start.mode == Mode::Ranked).then_some(name);
        let start = Start { name, difficulty: self.difficulty, ..self.start.clone() };
        Ok(start.deal(self.seeded.as_mut())?)
    }

    pub(super) fn deal_again(
        &mut self,
        last: &Codebreaker,
        difficulty: Option<Difficulty>,
    ) -> Result<Codebreaker, Failure> {
        let mut unseeded = Random::from_entropy();
        Ok(play_again(last.view(), difficulty, self.seeded.as_mut().unwrap_or(&mut unseeded))?)
    }
}
