//! Dealing a game.

use mastermind_core::{NamedGame, Random, Ruleset};
use mastermind_game::{self as game, Challenge, Codebreaker, Difficulty, Rules, RulesError, View};
use serde::{Deserialize, Serialize};
use strum::Display;
use utoipa::ToSchema;

use crate::{Error, Result, RuleOptions, fields, read_secret};

/// Where a game's secret comes from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, Serialize, Display, ToSchema)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Mode {
    /// The standard game, which counts in the statistics. Where secrets have a seed it is practice.
    Ranked,
    /// The puzzle of a day, which is the same for everyone: the standard game, or one with a built-in list.
    Daily,
    /// A game with one's own rules, attempts and hints.
    #[default]
    Practice,
    /// The game of a challenge code.
    Challenge,
    /// A game with no fixed secret, in which each answer is the least helpful true one.
    Adversary,
}

/// The game to start. A field that its mode has no use for is refused.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct Start {
    pub mode: Mode,
    #[serde(flatten)]
    pub rules: RuleOptions,
    /// The player of a ranked game: 3 to 20 characters.
    pub name: Option<String>,
    /// By default `medium`, with the attempts of a named game that has its own.
    #[serde(default, deserialize_with = "fields::named")]
    pub difficulty: Option<Difficulty>,
    /// In place of the game's or the difficulty's.
    #[schema(minimum = 1, maximum = 1000)]
    pub attempts: Option<usize>,
    /// In place of the difficulty's, and no more than there are pegs.
    #[schema(maximum = 16)]
    pub hints: Option<usize>,
    /// The secret of a practice game.
    pub secret: Option<String>,
    /// Makes a practice game repeatable.
    pub seed: Option<u64>,
    /// The code that a friend shared.
    pub challenge: Option<String>,
    /// The date of a daily puzzle, by default `today` in UTC.
    pub day: Option<String>,
}

impl Start {
    /// The mode that the other fields call for. A game is ranked unless they choose something of it.
    pub fn implied_mode(&self) -> Result<Mode> {
        let is_chosen = self.secret.is_some() || self.attempts.or(self.hints).is_some();
        Ok(match self {
            Self { challenge: Some(_), .. } => Mode::Challenge,
            Self { day: Some(_), .. } => Mode::Daily,
            _ if is_chosen || self.seed.is_some() => Mode::Practice,
            _ if self.rules.ruleset()?.is_standard() => Mode::Ranked,
            _ => Mode::Practice,
        })
    }

    /// `seeded` is for a host whose games are all to be repeatable. None of them is then ranked.
    pub fn deal(&self, seeded: Option<&mut Random>) -> Result<Codebreaker> {
        self.refuse_unused_fields()?;
        let mut own = Random::new(self.seed);
        let is_seeded = seeded.is_some();
        let random = seeded.filter(|_| self.seed.is_none()).unwrap_or(&mut own);
        let (game, shown_as) = match self.mode {
            Mode::Practice => {
                let rules = self.game_rules()?;
                let Some(secret) = &self.secret else {
                    return Ok(Codebreaker::practice(rules, random));
                };
                let secret =
                    read_secret(rules.ruleset(), secret).map_err(|e| e.in_field("secret"))?;
                return Ok(Codebreaker::with_secret(rules, secret, random)?);
            }
            Mode::Adversary => {
                let game = Codebreaker::against_adversary(self.game_rules()?);
                return game.map_err(|error| Error::from(error).in_field("mode"));
            }
            Mode::Ranked => {
                let name = fields::parse("name", self.name.as_deref().unwrap_or_default())?;
                let (rules, difficulty) =
                    (self.standard_rules()?, self.difficulty.unwrap_or_default());
                match is_seeded {
                    true => return Ok(Codebreaker::practice(difficulty.rules(rules), random)),
                    false => (Codebreaker::ranked(rules.board(), difficulty, name), rules),
                }
            }
            Mode::Daily => {
                let (rules, day) = (self.daily_rules()?, self.day.as_deref().unwrap_or("today"));
                return Ok(Codebreaker::daily(rules, fields::day(day)?));
            }
            Mode::Challenge => {
                let code = self.challenge.as_deref().unwrap_or_default();
                let challenge: Challenge = fields::parse("challenge", code)?;
                let rules = self.rules.agree_with(challenge.rules().ruleset(), "the challenge")?;
                (Codebreaker::from_challenge(challenge), rules)
            }
        };
        Ok(game.with_notation(shown_as.notation().clone())?)
    }

    fn refuse_unused_fields(&self) -> Result<()> {
        use Mode::{Adversary, Challenge, Daily, Practice, Ranked};
        let fields: [(_, _, &[Mode]); 8] = [
            ("name", self.name.is_some(), &[Ranked]),
            ("difficulty", self.difficulty.is_some(), &[Ranked, Practice, Adversary]),
            ("attempts", self.attempts.is_some(), &[Practice, Adversary]),
            ("hints", self.hints.is_some(), &[Practice, Adversary]),
            ("secret", self.secret.is_some(), &[Practice]),
            ("seed", self.seed.is_some(), &[Practice]),
            ("challenge", self.challenge.is_some(), &[Challenge]),
            ("day", self.day.is_some(), &[Daily]),
        ];
        let unused =
            fields.iter().find(|(_, is_given, modes)| *is_given && !modes.contains(&self.mode));
        unused.map_or(Ok(()), |(field, ..)| {
            Err(Error::usage(format!("the mode {} does not take this", self.mode)).in_field(field))
        })
    }

    fn standard_rules(&self) -> Result<Ruleset> {
        let rules = self.rules.ruleset()?;
        if rules.is_standard() {
            return Ok(rules);
        }
        Err(Error::usage("a ranked game is the standard game, on any board").in_field("mode"))
    }

    fn daily_rules(&self) -> Result<Ruleset> {
        let rules = self.rules.ruleset()?;
        if rules.is_standard() || rules.built_in_list().is_some() {
            return Ok(rules);
        }
        let refusal = "a daily game is the standard game on any board, or one with a built-in list";
        Err(Error::usage(refusal).in_field(if self.day.is_some() { "day" } else { "mode" }))
    }

    /// The attempts and hints of the named game or the difficulty, with what the player chose in
    /// their place.
    fn game_rules(&self) -> Result<Rules> {
        let usual = self.difficulty.unwrap_or_default().rules(self.rules.ruleset()?);
        let own =
            self.rules.game.filter(|_| self.difficulty.is_none()).and_then(NamedGame::attempts);
        let attempts = self.attempts.or(own).unwrap_or(usual.attempts());
        let rules =
            Rules::new(usual.ruleset().clone(), attempts, self.hints.unwrap_or(usual.hints()));
        rules.map_err(|error| match error {
            RulesError::Attempts(_) => Error::usage(error).in_field("attempts"),
            RulesError::Hints { .. } => Error::usage(error).in_field("hints"),
        })
    }
}

/// Another game like the one of `last`, at the same `difficulty` unless another is given. A secret
/// that was chosen, shared or the day's is followed by a random one.
pub fn play_again(
    last: &View,
    difficulty: Option<Difficulty>,
    random: &mut Random,
) -> Result<Codebreaker> {
    let ruleset = last.ruleset();
    let rules = difficulty.map_or_else(|| last.rules().clone(), |new| new.rules(ruleset.clone()));
    Ok(match last.mode() {
        game::Mode::Ranked { name, difficulty: same } => {
            Codebreaker::ranked(ruleset.board(), difficulty.unwrap_or(*same), name.clone())
                .with_notation(ruleset.notation().clone())?
        }
        game::Mode::Adversary => Codebreaker::against_adversary(rules)?,
        game::Mode::Practice | game::Mode::Challenge | game::Mode::Daily(_) => {
            Codebreaker::practice(rules, random)
        }
    })
}
