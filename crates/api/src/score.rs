use mastermind_core::{Answer, RulesetError};
use serde::{Deserialize, Serialize};

use crate::{Error, Remedy, Result, Rules, read_secret};

/// Answers one guess.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    #[serde(flatten)]
    pub rules: Rules,
    pub secret: String,
    /// It may repeat a color on any board, and need not be in a list.
    pub guess: String,
}

#[derive(Clone, Debug, Serialize)]
pub struct Scored {
    pub black: Option<u8>,
    pub white: Option<u8>,
    /// `++-` or `GY--Y`. A total has none.
    pub marks: Option<String>,
    pub answer: String,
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
            Answer::Marks(_) => Some(answer.to_string()),
            _ => answer.black().map(|_| answer.counts().marks()),
        };
        Ok(Scored {
            black: answer.black(),
            white: answer.white(),
            marks,
            answer: answer.to_string(),
        })
    }
}
