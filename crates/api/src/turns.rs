//! The turns of a game played elsewhere: reading them, and giving them back.

use strum::VariantArray;
use mastermind_core::{
    Answer, Turn, Board, Notation, Position, RulesetError,
    notation::{PairOrder, Place, Transcript, TurnError, TurnFault, TurnReader, WrittenTurn},
    quote,
};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Error, Kind, Result, Rules, fields};

/// Turns as people write them down, and how to read them.
#[derive(Clone, Debug, Default, Deserialize)]
pub struct Turns {
    /// Each as `GUESS=ANSWER`, in any notation.
    #[serde(default)]
    pub turns: Vec<String>,
    /// What a file holds: turns that come before those of `turns`.
    pub text: Option<String>,
    /// What a bare pair of numbers means.
    pub answers: Option<String>,
    /// A game's own words or marks, as in `toro=black,vaca=white`.
    pub words: Option<String>,
    /// Colors that the secret is known to hold, each as often as it is named.
    #[serde(default)]
    pub hint: Vec<String>,
}

impl Turns {
    pub fn read(&self, rules: &Rules) -> Result<Transcript> {
        self.read_with(&self.reader(rules)?, rules).map_err(|mut error| {
            error.remedies.iter_mut().for_each(|remedy| rules.restate(remedy));
            error
        })
    }

    pub(crate) fn read_with(&self, reader: &TurnReader, rules: &Rules) -> Result<Transcript> {
        let read = reader.read(self.text.as_deref().unwrap_or_default(), &self.turns)?;
        let hints = few_hints(&self.hint).map_err(|error| error.in_field("hint"))?;
        let hints = hints.iter().map(|symbol| read_color(read.notation(), symbol));
        let hints = hints.collect::<Result<Vec<_>>>().map_err(|error| error.in_field("hint"))?;
        let mut rules = rules.ruleset_in(read.notation(), read.scoring())?;
        // The reader takes the board and the scoring from a title, which may name this rule too.
        let names_it =
            |line: &str| line.starts_with("Board ") && line.contains(", no leading zero");
        if self.text.iter().flat_map(|text| TurnReader::lines(text)).any(names_it) {
            rules = rules.with_no_leading_zero()?;
        }
        Ok(read.with_rules(rules)?.with_hints(hints)?)
    }

    /// A reader that takes from the text whatever the rules leave open about the board.
    pub fn reader(&self, rules: &Rules) -> Result<TurnReader> {
        let has_board = rules.board.is_some() || rules.secret_list.is_some();
        let has_colors = rules.colors.is_some() || rules.symbols.is_some();
        let mut reader = if has_board || rules.pegs.is_some() {
            self.reader_on(rules.notation()?, rules)?
        } else {
            // Without repeats, a few colors may be too few for the default pegs but not for the guesses.
            let fewest_pegs = || Rules { pegs: Some(2), ..rules.clone() }.notation();
            self.reader_on(rules.notation().or_else(|_| fewest_pegs())?, rules)?.inferring_pegs()
        };
        if !has_board && !has_colors {
            reader = reader.inferring_colors();
        }
        Ok(reader)
    }

    /// A reader for a board that is settled, but for letters that a list of words does not use.
    pub fn reader_on(&self, notation: Notation, rules: &Rules) -> Result<TurnReader> {
        let order = self.answers.as_deref();
        let reader = TurnReader::new(notation)
            .with_scoring(rules.scoring()?)
            .with_order(fields::one_of("answers", order, PairOrder::VARIANTS, PairOrder::name)?)
            .with_words(fields::optional("words", &self.words)?.unwrap_or_default());
        let has_letters = rules.secret_list.is_some() && rules.board.is_none();
        Ok(if has_letters && rules.symbols.is_none() { reader.adding_symbols() } else { reader })
    }

    /// The position of `turns`, in which every guess must be one that the rules let a player make.
    pub fn position(&self, rules: &Rules) -> Result<(Notation, Position)> {
        if self.turns.is_empty() {
            rules.notation()?;
        }
        let position = self.read(rules)?.position();
        for (number, (turn, text)) in (1..).zip(position.turns().iter().zip(&self.turns)) {
            match position.rules().check_guess(turn.guess) {
                // That rule binds the secret and our own guesses, and no other player's.
                Ok(()) | Err(RulesetError::Leading(_)) => {}
                Err(error) => {
                    let place = format!("{}, {}", Place::Argument(number), quote(text));
                    return Err(Error::from(error).at(place));
                }
            }
        }
        Ok((position.rules().notation(), position))
    }
}

pub(crate) fn few_hints<T>(hints: &[T]) -> Result<&[T]> {
    let message = || format!("a game has at most {} hints", Board::MAX_PEGS);
    if hints.len() > Board::MAX_PEGS { Err(Error::new(Kind::Limit, message())) } else { Ok(hints) }
}

/// Reads one color, in any spelling that a code may use.
pub(crate) fn read_color(notation: &Notation, symbol: &str) -> Result<u8> {
    let code = notation.parse_foreign_guess(&vec![symbol; notation.board().pegs()].join(","));
    code.ok().filter(|code| !code.has_blank()).map(|code| code.colors()[0]).ok_or_else(|| {
        let (symbol, known) = (quote(symbol), notation.describe_symbols());
        Error::input(format!("{symbol} is not a color of this board: use one of {known}"))
    })
}

/// The symbol of a color.
pub(crate) fn symbol(notation: &Notation, color: u8) -> String {
    notation.symbols()[usize::from(color)].clone()
}

/// The symbols that a position's hints gave, oldest first.
pub(crate) fn hints(position: &Position, notation: &Notation) -> Vec<String> {
    position.hints().iter().map(|hint| symbol(notation, hint.color)).collect()
}

/// Black and white as two bare numbers in this order.
pub(crate) fn pair((black, white): (u8, i16), order: PairOrder) -> [u8; 2] {
    let [white, total] = [white, white + i16::from(black)].map(|count| count.max(0) as u8);
    match order {
        PairOrder::WhiteBlack => [white, black],
        PairOrder::BlackTotal => [black, total],
        PairOrder::TotalBlack => [total, black],
        _ => [black, white],
    }
}

/// An answer as it would be typed where bare pairs have this order.
pub(crate) fn typed(turn: &WrittenTurn, read_as: PairOrder, order: PairOrder) -> String {
    let counts = turn.answer.counts(read_as);
    match (turn.answer.answer(read_as), pair(counts, order)) {
        (None, _) if !matches!(order, PairOrder::BlackTotal | PairOrder::TotalBlack) => {
            format!("{} black, {} total", counts.0, pair(counts, PairOrder::BlackTotal)[1])
        }
        (None | Some(Answer::Pair(..)), [first, second]) => format!("{first},{second}"),
        (Some(answer), _) => answer.to_string(),
    }
}

impl From<TurnError> for Error {
    fn from(error: TurnError) -> Self {
        let is_limit = matches!(error.fault, TurnFault::TooLong | TurnFault::TooManyTurns);
        Self {
            line: if let Place::Line(line) = error.place { Some(line) } else { None },
            remedies: error.remedies().iter().map(Into::into).collect(),
            ..Self::new(if is_limit { Kind::Limit } else { Kind::Input }, &error)
        }
    }
}

/// A guess with its answer.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Turn {
    pub guess: String,
    /// Null where the rule does not tell it.
    pub black: Option<u8>,
    /// Null where the rule does not tell it.
    pub white: Option<u8>,
    /// As it would be typed: `1,0`, `1`, `won` or `GY--Y`.
    pub answer: String,
}

impl Turn {
    pub fn new(turn: impl Into<Turn>, notation: &Notation) -> Self {
        let Turn { guess, answer } = turn.into();
        let (black, white) = (answer.black(), answer.white());
        Self { guess: notation.format(guess), black, white, answer: answer.to_string() }
    }

    pub fn all(position: &Position, notation: &Notation) -> Vec<Self> {
        position.turns().iter().map(|&turn| Self::new(turn, notation)).collect()
    }

    /// Like [`all`](Self::all), but a total that is less than its blacks is shown as it was given.
    pub(crate) fn as_read(game: &Transcript, notation: &Notation) -> Vec<Self> {
        let mut turns = Self::all(&game.position(), notation);
        for (turn, written) in turns.iter_mut().zip(game.turns()) {
            if written.answer.answer(game.order()).is_none() {
                turn.white = None;
                turn.answer = typed(written, game.order(), PairOrder::BlackWhite);
            }
        }
        turns
    }
}
