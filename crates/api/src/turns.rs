//! The turns of a game played elsewhere: reading them, and giving them back.

use mastermind_core::{
    self as core, Board, Code, Hint, NamedGame, Notation, Position, RulesetError, narrow,
    notation::{PairOrder, Transcript, WrittenTurn},
    quote,
};
use mastermind_reader::{Place, TurnError, TurnFault, TurnReader, lines};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Error, ErrorKind, Remedy, Result, RuleOptions, fields, read_secret};

/// Turns as people write them down, and how to read them.
#[derive(Clone, Debug, Default, Deserialize, ToSchema)]
pub struct Turns {
    /// Each as `GUESS=ANSWER`, in any notation.
    #[serde(default)]
    #[schema(example = json!(["1122=1,0"]))]
    pub turns: Vec<String>,
    /// What a file holds: turns that come before those of `turns`.
    pub text: Option<String>,
    /// What a bare pair of numbers means, by default `black-white`.
    #[serde(default, deserialize_with = "fields::named")]
    pub answers: Option<PairOrder>,
    /// A game's own words, phrases or marks, as in `toro=black,vaca=white,dos=2,nada=0b0w`.
    pub words: Option<String>,
    /// Colors that the secret is known to hold, each as often as it is named.
    #[serde(default)]
    pub hint: Vec<String>,
    /// The hints that were taken in the game, which a review counts from the turn of each.
    #[serde(default)]
    pub hints: Vec<GivenHint>,
}

/// A symbol that was given before the first turn, or one with the turns played by then.
#[derive(Clone, Debug, Deserialize, ToSchema)]
#[serde(untagged, expecting = "a hint is a symbol, or has `color` and `after`")]
pub enum GivenHint {
    AtStart(String),
    Later { color: String, after: usize },
}

impl Turns {
    pub fn read(&self, rules: &RuleOptions) -> Result<Transcript> {
        let read = self.reader(rules)?.read(self.text.as_deref().unwrap_or_default(), &self.turns);
        self.complete(
            read.map_err(|error| self.offer_wordle(rules.restate(error.into()), rules))?,
            rules,
        )
    }

    /// Words with marks, given with no rules at all, are most likely a game of Wordle.
    fn offer_wordle(&self, mut error: Error, rules: &RuleOptions) -> Error {
        let wordle = RuleOptions { game: Some(NamedGame::Wordle), ..RuleOptions::default() };
        if *rules == RuleOptions::default() && self.read(&wordle).is_ok() {
            error.remedies.insert(0, Remedy::new("game", "wordle", "Read it as Wordle"));
        }
        error
    }

    /// The game in which each turn, and each line of the text, is a guess that `secret` answers.
    pub(crate) fn answer(&self, rules: &RuleOptions, secret: &str) -> Result<Transcript> {
        let mut game = Position::from(rules.ruleset()?);
        let read = || {
            let code = game.notation().parse_foreign_guess(secret)?;
            read_secret(admitting((&game).into(), code)?.rules(), secret)
        };
        let secret = read().map_err(|error| error.in_field("secret"))?;
        let lines = (1..).map(Place::Line).zip(lines(self.text.as_deref().unwrap_or_default()));
        let arguments = (1..).map(Place::Argument).zip(self.turns.iter().map(String::as_str));
        for (place, text) in lines.filter(|line| !line.1.trim().is_empty()).chain(arguments) {
            let refuse = |error: Error| error.at(format!("{place}, {}", quote(text)));
            if game.turns().len() == TurnReader::MAX_TURNS {
                return Err(refuse(Error::new(ErrorKind::Limit, TurnFault::TooManyTurns)));
            }
            let guess = game.notation().parse_foreign_guess(text).map_err(|error| {
                refuse(Error::input(format!("with a secret, each turn is a guess alone: {error}")))
            })?;
            game.play(core::Turn::new(guess, game.scoring().answer(secret, guess)));
        }
        admitting(self.complete((&game).into(), rules)?, secret)
    }

    /// The game that was read, with the hints and the rules that were given apart from its text.
    pub(crate) fn complete(&self, read: Transcript, rules: &RuleOptions) -> Result<Transcript> {
        let hints = [read.hints(), &self.given_hints(read.notation())?].concat();
        let rules = rules.added_to(read.rules().clone())?;
        let mut game = read.with_rules(rules)?.with_hints(hints)?;
        if let Some(winner) = game.position().winner() {
            game = admitting(game, winner)?;
        }
        Ok(game)
    }

    fn given_hints(&self, notation: &Notation) -> Result<Vec<Hint>> {
        let known = self.hint.iter().map(|symbol| ("hint", symbol, 0));
        let taken = self.hints.iter().map(|hint| match hint {
            GivenHint::AtStart(color) => ("hints", color, 0),
            GivenHint::Later { color, after } => ("hints", color, *after),
        });
        let read = |(index, (field, symbol, after)): (usize, (_, &String, _))| {
            if index >= Board::MAX_PEGS {
                let message = format!("a game has at most {} hints", Board::MAX_PEGS);
                return Err(Error::new(ErrorKind::Limit, message).in_field(field));
            }
            let color = read_color(notation, symbol).map_err(|error| error.in_field(field))?;
            Ok(Hint { color, after })
        };
        known.chain(taken).enumerate().map(read).collect()
    }

    /// A reader that takes from the text whatever the rules leave open about the board.
    pub fn reader(&self, rules: &RuleOptions) -> Result<TurnReader> {
        let has_board = rules.has_board();
        let infers_pegs = !has_board && rules.pegs.is_none();
        // Without repeats, a few colors may be too few for the default pegs but not for the guesses.
        let notation = rules.notation().or_else(|error| match infers_pegs {
            true => RuleOptions { pegs: Some(2), ..rules.clone() }.notation(),
            false => Err(error),
        });
        let mut reader = self.reader_on(notation?, rules)?;
        reader.infers_pegs = infers_pegs;
        reader.infers_colors = !has_board && rules.colors.is_none() && rules.symbols.is_none();
        Ok(reader)
    }

    /// A reader for a board that is settled, but for letters that a list of words does not use.
    pub fn reader_on(&self, notation: Notation, rules: &RuleOptions) -> Result<TurnReader> {
        let is_of_game = rules.game.is_some_and(|game| {
            !game.needs_list() && game.ruleset().notation().symbols() == notation.symbols()
        });
        let mut reader = TurnReader::new(notation);
        reader.words = fields::optional("words", &self.words)?.unwrap_or_default();
        reader.scoring = rules.given_scoring();
        reader.has_lists = rules.has_lists();
        reader.keeps_repeats = rules.repeats == Some(true) || reader.has_lists[0];
        reader.order = self.answers.unwrap_or_default();
        reader.adds_symbols = rules.secret_list.is_some()
            && rules.board.is_none()
            && rules.symbols.is_none()
            && !is_of_game;
        Ok(reader)
    }

    /// The position of `turns`, in which every guess must be one that the rules let a player make.
    pub fn position(&self, rules: &RuleOptions) -> Result<Position> {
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
        Ok(position)
    }
}

/// The game, with its known `secret` as a rare one if the lists lack it. Rare secrets are there
/// because the real game's list is not known, so that may hold any word.
fn admitting(mut game: Transcript, secret: Code) -> Result<Transcript> {
    let rules = game.rules().clone();
    if !rules.rare_secrets() || rules.check_any_secret(secret) != Err(RulesetError::NotListed) {
        return Ok(game);
    }
    let word = quote(&rules.notation().format(secret)).to_string();
    game.notes.push(format!("{word} is not in the list, and is taken as a rare secret"));
    Ok(game.with_rules(rules.with_rare_secret(secret)?)?)
}

/// Reads one color, in any spelling that a code may use.
fn read_color(notation: &Notation, symbol: &str) -> Result<u8> {
    let code = notation.parse_foreign_guess(&vec![symbol; notation.board().pegs()].join(","));
    code.ok().filter(|code| !code.has_blank()).map(|code| code.colors()[0]).ok_or_else(|| {
        let (symbol, known) = (quote(symbol), notation.describe_symbols());
        Error::input(format!("{symbol} is not a color of this board: use one of {known}"))
    })
}

/// The symbols that a position's hints gave, oldest first.
pub(crate) fn hints(position: &Position) -> Vec<String> {
    position.hints().iter().map(|hint| position.notation().symbol(hint.color).to_owned()).collect()
}

/// Black and white as two bare numbers in this order.
pub(crate) fn pair((black, white): (u8, i16), order: PairOrder) -> [u8; 2] {
    let [white, total] = [white, white + i16::from(black)].map(|count| narrow(count.max(0)));
    match order {
        PairOrder::WhiteBlack => [white, black],
        PairOrder::BlackTotal => [black, total],
        PairOrder::TotalBlack => [total, black],
        PairOrder::BlackWhite => [black, white],
    }
}

/// An answer as it would be typed where bare pairs have this order.
pub(crate) fn typed(turn: &WrittenTurn, read_as: PairOrder, order: PairOrder) -> String {
    let counts = turn.answer.counts(read_as);
    match (turn.answer.answer(read_as), pair(counts, order)) {
        (None, _) if !matches!(order, PairOrder::BlackTotal | PairOrder::TotalBlack) => {
            format!("{} black, {} total", counts.0, pair(counts, PairOrder::BlackTotal)[1])
        }
        (None | Some(core::Answer::Pair(..)), [first, second]) => format!("{first},{second}"),
        (Some(answer), _) => answer.to_string(),
    }
}

impl From<TurnError> for Error {
    fn from(error: TurnError) -> Self {
        let is_limit = matches!(error.fault, TurnFault::TooLong | TurnFault::TooManyTurns);
        Self {
            line: if let Place::Line(line) = error.place { Some(line) } else { None },
            remedies: error.remedies().iter().map(Into::into).collect(),
            ..Self::new(if is_limit { ErrorKind::Limit } else { ErrorKind::Input }, &error)
        }
    }
}

/// What a guess is told.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Answer {
    /// Null where the rule does not tell it.
    pub black: Option<u8>,
    /// Null where the rule does not tell it.
    pub white: Option<u8>,
    /// As it would be typed: `1,0`, `1`, `won` or `GY--Y`.
    #[serde(rename = "answer")]
    pub typed: String,
    /// As people say it: `1 black, 2 white`, `1 black`, `2 in common`, `won` or `GY--Y`.
    #[serde(skip)]
    pub in_words: String,
}

impl From<core::Answer> for Answer {
    fn from(answer: core::Answer) -> Self {
        let in_words = match answer {
            core::Answer::Pair(black, white) => format!("{black} black, {white} white"),
            core::Answer::Black(black) => format!("{black} black"),
            core::Answer::Total(total) => format!("{total} in common"),
            core::Answer::Won(_) | core::Answer::Marks(_) => answer.to_string(),
        };
        Self { black: answer.black(), white: answer.white(), typed: answer.to_string(), in_words }
    }
}

/// A guess with its answer.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct Turn {
    pub guess: String,
    #[serde(skip)]
    pub code: Code,
    #[serde(flatten)]
    pub answer: Answer,
}

impl Turn {
    pub fn new(core::Turn { guess, answer }: core::Turn, notation: &Notation) -> Self {
        Self { guess: notation.format(guess), code: guess, answer: answer.into() }
    }

    pub(crate) fn all(position: &Position) -> Vec<Self> {
        position.turns().iter().map(|&turn| Self::new(turn, position.notation())).collect()
    }

    /// Like [`all`](Self::all), but a total that is less than its blacks is shown as it was given.
    pub(crate) fn as_read(game: &Transcript) -> Vec<Self> {
        let mut turns = Self::all(&game.position());
        for (Turn { answer, .. }, written) in turns.iter_mut().zip(&game.turns) {
            if written.answer.answer(game.order).is_none() {
                let typed = typed(written, game.order, PairOrder::BlackWhite);
                *answer = Answer { white: None, in_words: typed.clone(), typed, ..*answer };
            }
        }
        turns
    }
}
