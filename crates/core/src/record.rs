//! Rules, positions and answers as files and protocols hold them.

use std::{mem, ops::Not};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error as _};

use crate::{
    Answer, Board, Code, Mark, Marks, Notation, Position, Ruleset, RulesetError, Scoring, Turn,
    quote,
};

impl Scoring {
    /// Reads an answer on so many pegs as [`Answer`] displays it, and no looser form.
    pub fn read_answer(self, text: &str, pegs: usize) -> Result<Answer, RulesetError> {
        let answer = self.parse_answer(text, pegs).filter(|&answer| self.has_form(answer, pegs));
        let answer = answer.ok_or_else(|| RulesetError::Answer(text.to_owned(), self))?;
        let (black, white) = answer.counts();
        if usize::from(black) + usize::from(white) > pegs {
            return Err(RulesetError::AnswerTooLarge(text.to_owned()));
        }
        Ok(answer)
    }

    fn parse_answer(self, text: &str, pegs: usize) -> Option<Answer> {
        let number = |text: &str| text.trim().parse().ok();
        let mark = |symbol| Mark::ALL.into_iter().find(|mark| mark.symbol() == symbol);
        Some(match self {
            Self::Standard | Self::PerPeg => {
                let (black, white) = text.split_once(',')?;
                Answer::new(number(black)?, number(white)?)
            }
            Self::Black => Answer::Black(number(text)?),
            Self::Total if text == "won" => self.win(pegs),
            Self::Total => Answer::Total(number(text)?),
            Self::Positional => {
                Answer::Marks(Marks::new(&text.chars().map(mark).collect::<Option<Vec<_>>>()?)?)
            }
        })
    }
}

/// A string, as the answer would be typed.
impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Rules, or with `turns` a position.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "rules: an object with pegs, colors and repeats")]
struct Record {
    pegs: usize,
    colors: usize,
    repeats: bool,
    scoring: Option<String>,
    #[serde(default)]
    blanks: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    symbols: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    no_leading: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    secrets: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    guesses: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "Not::not")]
    rare_secrets: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    hard: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    turns: Option<Vec<TurnRecord>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hints: Vec<HintRecord>,
}

impl Record {
    fn of(rules: &Ruleset) -> Self {
        let spell =
            |list: &[Code]| list.iter().map(|&code| rules.notation().format(code)).collect();
        Self {
            pegs: rules.board().pegs(),
            colors: rules.board().colors(),
            repeats: rules.board().repeats(),
            scoring: Some(rules.scoring().to_string()),
            blanks: rules.blanks(),
            symbols: rules.notation().own_symbols().map(<[_]>::to_vec),
            no_leading: rules.no_leading().map(|color| rules.notation().symbol(color).to_owned()),
            secrets: rules.secret_list().map(spell),
            guesses: rules.guess_list().map(spell),
            rare_secrets: rules.rare_secrets(),
            hard: rules.hard(),
            turns: None,
            hints: Vec::new(),
        }
    }

    fn rules(self) -> Result<Ruleset, Box<dyn std::error::Error>> {
        let new = if self.secrets.is_some() { Board::of_list } else { Board::new };
        let board = new(self.pegs, self.colors, self.repeats)?;
        let mut rules = match self.symbols {
            Some(symbols) => Notation::with_symbols(board, symbols.join(",").parse()?)?.into(),
            None => Ruleset::new(board),
        };
        if let Some(name) = self.scoring {
            let unknown = |_| format!("{} is not a scoring", quote(&name));
            rules = rules.with_scoring(name.parse().map_err(unknown)?);
        }
        if self.blanks {
            rules = rules.with_blanks()?;
        }
        if self.hard {
            rules = rules.with_hard()?;
        }
        if let Some(symbol) = self.no_leading {
            let color = read_color(&rules, &symbol)?;
            rules = rules.with_no_leading(color)?;
        }
        let read = |rules: &Ruleset, list: Vec<String>| -> Result<Vec<Code>, String> {
            let code = |text| rules.read_code(text).map_err(|e| format!("{}: {e}", quote(text)));
            list.iter().map(String::as_str).map(code).collect()
        };
        if let Some(list) = self.secrets {
            let codes = read(&rules, list)?;
            rules = rules.with_secrets(codes)?;
        }
        if let Some(list) = self.guesses {
            let codes = read(&rules, list)?;
            rules = rules.with_guesses(codes)?;
        }
        Ok(rules.with_rare_secrets(self.rare_secrets))
    }

    fn position(mut self) -> Result<Position, Box<dyn std::error::Error>> {
        let (turns, hints) = (self.turns.take().unwrap_or_default(), mem::take(&mut self.hints));
        let mut position = Position::from(self.rules()?);
        for (number, record) in (1..).zip(turns) {
            let turn = record.turn(position.rules());
            (turn.and_then(|turn| position.try_play(turn).map_err(|error| error.to_string())))
                .map_err(|error| format!("turn {number}: {error}"))?;
        }
        for HintRecord { color, after } in hints {
            position.insert_hint(read_color(position.rules(), &color)?, after);
        }
        Ok(position)
    }
}

fn read_color(rules: &Ruleset, symbol: &str) -> Result<u8, String> {
    rules.color(symbol).ok_or_else(|| format!("{} is not a symbol of the board", quote(symbol)))
}

/// One object: `pegs`, `colors`, `repeats`, `scoring` and `blanks`, and where they apply `symbols`,
/// `no_leading`, `secrets`, `guesses`, `rare_secrets` and `hard`.
impl Serialize for Ruleset {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Record::of(self).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Ruleset {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record::deserialize(deserializer)?.rules().map_err(D::Error::custom)
    }
}

/// A turn as every file holds it. The answer may be given as it is typed, as its black and white
/// pegs, or as both.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "a turn: an object with a guess and its answer")]
pub(crate) struct TurnRecord {
    guess: String,
    black: Option<u8>,
    white: Option<u8>,
    answer: Option<String>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a hint: an object with color and after")]
struct HintRecord {
    color: String,
    #[serde(default)]
    after: usize,
}

impl TurnRecord {
    pub(crate) fn of(Turn { guess, answer }: Turn, rules: &Ruleset) -> Self {
        let (black, white) = (answer.black(), answer.white());
        Self {
            guess: rules.notation().format(guess),
            black,
            white,
            answer: Some(answer.to_string()),
        }
    }

    pub(crate) fn turn(&self, rules: &Ruleset) -> Result<Turn, String> {
        let text = match *self {
            Self { answer: Some(ref answer), .. } => answer.clone(),
            Self { black: Some(black), white: Some(white), .. } => format!("{black},{white}"),
            _ => return Err("a turn has no \"answer\"".to_owned()),
        };
        // Under any rule a position may hold a turn that gives only the counts.
        let read = |scoring: Scoring| scoring.read_answer(&text, rules.board().pegs());
        let answer = read(rules.scoring()).or_else(|error| read(Scoring::Standard).or(Err(error)));
        let answer = answer.map_err(|error| error.to_string())?;
        let differs = |given: Option<u8>, told| given.is_some() && given != told;
        if differs(self.black, answer.black()) || differs(self.white, answer.white()) {
            return Err(format!("\"black\" and \"white\" do not agree with the answer {answer}"));
        }
        Ok(Turn::new(read_guess(rules, &self.guess)?, answer))
    }
}

pub(crate) fn read_guess(rules: &Ruleset, text: &str) -> Result<Code, String> {
    rules.read_code(text).map_err(|error| format!("guess {}: {error}", quote(text)))
}

/// The object of its [`Ruleset`], with `turns` and, if there are any, `hints`.
impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rules = self.rules();
        let turns = self.turns().iter().map(|&turn| TurnRecord::of(turn, rules));
        let hints = self.hints().iter().map(|hint| HintRecord {
            color: rules.notation().symbol(hint.color).to_owned(),
            after: hint.after,
        });
        let record =
            Record { turns: Some(turns.collect()), hints: hints.collect(), ..Record::of(rules) };
        record.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Position {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Record::deserialize(deserializer)?.position().map_err(D::Error::custom)
    }
}

/// As it is displayed.
impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
