use mastermind_core::{self as core, RulesetError};
use serde::{Deserialize, Serialize};

use crate::{Answer, Error, Remedy, Result, RuleOptions, read_secret};

/// Answers one guess.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    #[serde(flatten)]
    pub rules: RuleOptions,
    pub secret: String,
    /// It may repeat a color on any board, and need not be in a list.
    pub guess: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Scored {
    #[serde(flatten)]
    pub answer: Answer,
    /// `++-` or `GY--Y`. A total has none.
    pub marks: Option<String>,
}

impl Score {
    pub fn run(&self) -> Result<Scored> {
        let rules = self.rules.ruleset()?;
        let secret = read_secret(&rules, &self.secret).map_err(|error| error.at("the secret"))?;
        let guess = rules.notation().parse_foreign_guess(&self.guess);
        let guess = guess.map_err(|error| Error::from(error).at("the guess"))?;
        if guess.has_blank() && !rules.blanks() {
            let allow = Remedy::new("blanks", true, "Allow blanks");
            return Err(Error::from(RulesetError::NoBlanks).at("the guess").with_remedy(allow));
        }
        let answer = rules.scoring().answer(secret, guess);
        let marks = match answer {
            core::Answer::Black(black) => Some(core::Answer::new(black, 0).marks()),
            _ => answer.black().map(|_| answer.marks()),
        };
        Ok(Scored { answer: answer.into(), marks })
    }
}
