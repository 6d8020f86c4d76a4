//! The games that the options ask for.

use mastermind_api::{Mode, RuleOptions, Start, play_again};
use mastermind_core::{Random, Ruleset};
use mastermind_game::{Codebreaker, Difficulty, Name, NamedGame};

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
            challenge: args.challenge.as_deref().map(code_in),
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

    /// Whether the rules name a game whose list is built in, which needs no name or difficulty.
    pub(crate) fn has_words(&self) -> bool {
        self.ruleset.built_in_list().is_some()
    }

    /// A game on a built-in list: `game`, or else that of the options, or else Wordle.
    pub(crate) fn deal_word(
        &mut self,
        mode: Mode,
        game: Option<NamedGame>,
    ) -> Result<Codebreaker, Failure> {
        let game = game.or(self.ruleset.built_in_list()).unwrap_or(NamedGame::Wordle);
        let hard = self.ruleset.hard() && game.ruleset().with_hard().is_ok();
        let rules = RuleOptions { game: Some(game), hard, ..RuleOptions::default() };
        Ok(Start { mode, rules, ..Start::default() }.deal(self.seeded.as_mut())?)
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

/// The challenge code in what a friend sent: the code itself, or a link to it from any host.
fn code_in(text: &str) -> String {
    let linked = text.split(['?', '&']).skip(1).find_map(|part| part.strip_prefix("challenge="));
    let is_in_code = |it: &char| it.is_ascii_alphanumeric() || *it == '-';
    linked.map_or_else(|| text.to_owned(), |rest| rest.chars().take_while(is_in_code).collect())
}
