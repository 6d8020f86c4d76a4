//! The rules of a game, as every request gives them and as replies repeat them.

use mastermind_core::{
    Board, Code, CodeError, NamedGame, Notation, Position, Ruleset, RulesetError, Scoring, Symbols,
    narrow,
};
use mastermind_game::Rules;
use mastermind_reader::{ListError, SameLetters, WordList};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::{Error, ErrorKind, Remedy, Result, fields};

/// The rules of a game. With no field given they are those of the classic game.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize, ToSchema)]
#[schema(as = Rules)]
pub struct RuleOptions {
    /// A game by its name. It stands for its rules and lists, and any field given beside it wins.
    #[serde(default, deserialize_with = "fields::named")]
    pub game: Option<NamedGame>,
    /// `classic` (the default), `super`, `bulls-and-cows`, `5x8` or `4x10 no repeats`.
    pub board: Option<String>,
    /// In place of the board's.
    pub pegs: Option<usize>,
    /// In place of the board's.
    pub colors: Option<usize>,
    /// Whether a color may repeat, in place of what the board says.
    pub repeats: Option<bool>,
    /// The user's own colors, as in `RGBYOP` or `red,green,blue`.
    pub symbols: Option<String>,
    /// What a guess is told, by default under the `standard` rule.
    #[serde(default, deserialize_with = "fields::named")]
    pub scoring: Option<Scoring>,
    /// Whether a guess may leave holes, written `_`.
    #[serde(default)]
    pub blanks: bool,
    /// Whether no secret and no suggested guess starts with the symbol `0`.
    #[serde(default)]
    pub no_leading_zero: bool,
    /// The secrets as text: words, a table, JSON or a program's array. They give the symbols, and
    /// the pegs unless `pegs` picks the words of one length.
    pub secret_list: Option<String>,
    /// Further guesses that are allowed, in the same form.
    pub guess_list: Option<String>,
    /// Whether a word of the guess list may be the secret too, once none of the secret list fits.
    pub rare_secrets: Option<bool>,
    /// Wordle's hard mode: each green stays in its place, and each letter found is played again.
    #[serde(default)]
    pub hard: bool,
    /// Letters that count as others, in lists and in guesses, as in `ё=е` or `ך=כ,ם=מ`.
    pub same_letters: Option<String>,
}

impl RuleOptions {
    pub fn ruleset(&self) -> Result<Ruleset> {
        let scoring = self.given_scoring().unwrap_or_default();
        self.added_to(Ruleset::from(self.notation()?).with_scoring(scoring))
    }

    /// The rules of the named game, or else of the classic one, before the other fields change them.
    fn base(&self) -> Ruleset {
        self.game.map(NamedGame::ruleset).unwrap_or_default()
    }

    /// The scoring, if its own field or the game settles it.
    pub fn given_scoring(&self) -> Option<Scoring> {
        self.scoring.or(self.game.map(|game| game.ruleset().scoring()))
    }

    /// The attempts of a game under these `rules`: those `given`, or else the named game's own.
    pub(crate) fn attempts(&self, given: Option<usize>, rules: &Ruleset) -> Result<Option<usize>> {
        let given = fields::within("attempts", given, 1..=Rules::MAX_ATTEMPTS)?;
        Ok(given.or_else(|| self.game.or(rules.built_in_list())?.attempts()))
    }

    /// Whether the number of pegs is settled by a board, a game or a list.
    pub(crate) fn has_board(&self) -> bool {
        self.board.is_some() || self.game.is_some() || self.secret_list.is_some()
    }

    /// Whether there is a list of secrets, and one of guesses, given or built in.
    pub(crate) fn has_lists(&self) -> [bool; 2] {
        let base = self.base();
        [
            self.secret_list.is_some() || base.secret_list().is_some(),
            self.guess_list.is_some() || base.guess_list().is_some(),
        ]
    }

    /// The board, with the symbols in which its codes are written.
    pub fn notation(&self) -> Result<Notation> {
        let symbols: Option<Symbols> = fields::optional("symbols", &self.symbols)?;
        // The rules of a game in play give a list's letters, and not the list.
        let may_be_list = self.secret_list.is_some() || symbols.is_some();
        let of_list = self.board.as_deref().and_then(|name| Board::read_of_list(name).ok());
        let named = match of_list.filter(|_| may_be_list) {
            None => fields::optional("board", &self.board)?,
            board => board,
        };
        let base = self.base().notation().clone();
        let mut preset = named.unwrap_or(base.board());
        let [secrets, guesses] = self.lists()?;
        let lists = Vec::from_iter(secrets.iter().chain(&guesses));
        // A game keeps its own symbols as long as they can write the lists.
        let fits_game = self.game.is_some() && lists.iter().all(|it| it.codes(&base).is_ok());
        if secrets.is_some() && named.is_none() && !fits_game {
            let listed = WordList::notation(&lists).map_err(in_list("secret_list"))?;
            preset = listed.board();
            if symbols.is_none() && self.colors.is_none() {
                let repeats = self.repeats.unwrap_or(true);
                return Ok(listed.for_board(Board::of_list(
                    preset.pegs(),
                    preset.colors(),
                    repeats,
                )?));
            }
        }
        let colors =
            self.colors.or(named.map(Board::colors)).or(symbols.as_ref().map(Symbols::colors));
        let new = if may_be_list { Board::of_list } else { Board::new };
        let board = new(
            self.pegs.unwrap_or(preset.pegs()),
            colors.unwrap_or(preset.colors()),
            self.repeats.unwrap_or(preset.repeats()),
        )?;
        Ok(self.same_letters()?.apply(match symbols {
            Some(symbols) => Notation::with_symbols(board, symbols)?,
            None => base.for_board(board),
        }))
    }

    fn same_letters(&self) -> Result<SameLetters> {
        Ok(fields::optional("same_letters", &self.same_letters)?.unwrap_or_default())
    }

    /// Adds the blanks, the leading zero and the lists to rules that a game's text may have settled.
    pub fn added_to(&self, rules: Ruleset) -> Result<Ruleset> {
        let rules = self.applied_to(rules)?;
        if rules.secret_list().is_none() {
            rules.board().without_list()?;
        }
        Ok(rules)
    }

    /// The same, though a board that needs a list may still lack it.
    fn applied_to(&self, mut rules: Ruleset) -> Result<Ruleset> {
        let refuse = |field| move |error| Error::from(error).in_field(field);
        let (notation, base) = (rules.notation().clone(), self.base());
        if self.blanks || base.blanks() {
            rules = rules.with_blanks().map_err(|error| Error::usage(error).in_field("blanks"))?;
        }
        if self.hard {
            rules = rules.with_hard().map_err(|error| Error::usage(error).in_field("hard"))?;
        }
        if self.no_leading_zero || base.no_leading().is_some() {
            rules = rules.with_no_leading_zero()?;
        }
        let [secrets, guesses] = self.lists()?;
        let secrets = secrets.map(|list| list.codes(&notation)).transpose();
        let secrets = secrets.map_err(in_list("secret_list"))?;
        if let Some(game) = self.game {
            rules = with_lists_of(game, rules, secrets.as_deref())?;
        }
        if let Some(codes) = secrets {
            rules = rules.with_secrets(codes).map_err(refuse("secret_list"))?;
        }
        if let Some(list) = guesses {
            let codes = list.codes(&notation).map_err(in_list("guess_list"))?;
            rules = rules.with_guesses(codes).map_err(refuse("guess_list"))?;
        }
        let rare_secrets = self.rare_secrets.unwrap_or(base.rare_secrets() || rules.rare_secrets());
        Ok(rules.with_rare_secrets(rare_secrets))
    }

    /// The rules that `source` has settled, in the symbols that these options give. Any other
    /// option may agree with those rules, but not differ.
    pub fn agree_with(&self, settled: &Ruleset, source: &str) -> Result<Ruleset> {
        let refuse = |other| {
            Err(Error::usage(format!("{source} is for {settled}, and the options name {other}")))
        };
        let own = Self::without_lists(settled);
        let own = if self.game.is_some() { Self::default() } else { own };
        let mut given = Self { board: self.board.clone().or(own.board), ..self.clone() };
        if settled.board().needs_list() && self.board.is_none() {
            given.symbols = given.symbols.or(own.symbols.clone());
        }
        if given.notation()?.board() != settled.board() {
            return refuse("another board");
        }
        (given.symbols, given.scoring) =
            (given.symbols.or(own.symbols), given.scoring.or(own.scoring));
        let scoring = given.given_scoring().unwrap_or_default();
        let given = given.applied_to(Ruleset::from(given.notation()?).with_scoring(scoring))?;
        let differs = |given: Option<&[Code]>, settled| given.is_some() && given != settled;
        if given.scoring() != settled.scoring()
            || given.blanks() && !settled.blanks()
            || given.hard() && !settled.hard()
            || given.no_leading().is_some() && given.no_leading() != settled.no_leading()
            || differs(given.secret_list(), settled.secret_list())
            || differs(given.guess_list(), settled.guess_list())
        {
            return refuse("other rules");
        }
        Ok(settled.clone().with_notation(given.notation().clone())?)
    }

    /// The secret list and the guess list, as far as they are given.
    pub fn lists(&self) -> Result<[Option<WordList>; 2]> {
        let same = self.same_letters()?;
        let read = |field, text: &Option<String>| {
            let list =
                text.as_deref().map(|text| WordList::read_with(text, self.pegs, same.clone()));
            list.transpose().map_err(in_list(field))
        };
        Ok([read("secret_list", &self.secret_list)?, read("guess_list", &self.guess_list)?])
    }

    /// The error, with its remedies as these options take them.
    pub(crate) fn restate(&self, mut error: Error) -> Error {
        error.remedies.iter_mut().for_each(|remedy| self.resize(remedy));
        error
    }

    /// A named board has its own pegs and colors, so a remedy for either names another board.
    pub(crate) fn resize(&self, remedy: &mut Remedy) {
        let (Some(_), Ok(notation), Some(count)) =
            (&self.board, self.notation(), remedy.value.as_u64())
        else {
            return;
        };
        let (board, count) = (notation.board(), narrow(count));
        let resized = match remedy.field {
            "pegs" => Board::new(count, board.colors(), board.repeats()),
            "colors" => Board::new(board.pegs(), count, board.repeats()),
            _ => return,
        };
        if let Ok(board) = resized {
            (remedy.field, remedy.value) = ("board", board.to_string().into());
        }
    }

    pub(crate) fn without_lists(rules: &Ruleset) -> Self {
        Self {
            board: Some(rules.board().to_string()),
            symbols: rules.notation().own_symbols().map(|symbols| symbols.join(",")),
            scoring: Some(rules.scoring()),
            blanks: rules.blanks(),
            no_leading_zero: rules.no_leading().is_some(),
            hard: rules.hard(),
            ..Self::default()
        }
    }
}

/// Adds the built-in lists of a game. Beside the user's own `secrets` they are further guesses, but
/// only if most of those are in them: a list in another language has no use for English words.
fn with_lists_of(game: NamedGame, rules: Ruleset, secrets: Option<&[Code]>) -> Result<Ruleset> {
    let (own, pegs) = (game.ruleset(), game.board().pegs());
    let refuse = |reason| Err(Error::usage(reason).in_field("secret_list"));
    let fits = rules.board().with_repeats() == own.board();
    match (own.secret_list(), secrets) {
        (None, None) if game.needs_list() => {
            refuse(format!("{game} needs the words on the screen as a list"))
        }
        (Some(_), None) if !fits => refuse(format!(
            "the list of {game} has {pegs} pegs and its own symbols, so another board needs your own list"
        )),
        (Some(listed), None) => {
            let guesses = own.guess_list().unwrap_or_default().to_vec();
            Ok(rules.with_secrets(listed.to_vec())?.with_guesses(guesses)?)
        }
        (Some(_), Some(secrets))
            if fits
                && rules.notation().symbols() == own.notation().symbols()
                && 2 * secrets.iter().filter(|&&code| own.is_guess(code)).count()
                    > secrets.len() =>
        {
            Ok(rules.with_guesses(own.guesses().collect())?)
        }
        _ => Ok(rules),
    }
}

/// The request that gives these rules again.
impl From<&Ruleset> for RuleOptions {
    fn from(rules: &Ruleset) -> Self {
        if let game @ Some(_) = rules.built_in_list() {
            return Self { game, ..Self::without_lists(rules) };
        }
        let text = |codes: &[Code]| {
            codes.iter().map(|&code| rules.notation().format(code) + "\n").collect()
        };
        let (secret_list, guess_list) =
            (rules.secret_list().map(text), rules.guess_list().map(text));
        let rare_secrets = rules.rare_secrets().then_some(true);
        Self { secret_list, guess_list, rare_secrets, ..Self::without_lists(rules) }
    }
}

fn in_list(field: &'static str) -> impl Fn(ListError) -> Error {
    move |error| {
        let kind = if error == ListError::TooLong { ErrorKind::Limit } else { ErrorKind::Input };
        let refusal = Error::new(kind, &error).in_field(field);
        match error {
            ListError::Word(_, _, CodeError::Length { expected, .. }) => {
                let offer = format!("Use only the words of {expected} letters");
                refusal.with_remedy(Remedy::new("pegs", expected, offer))
            }
            _ => refusal,
        }
    }
}

/// Reads a code that can be the secret.
pub fn read_secret(rules: &Ruleset, text: &str) -> Result<Code> {
    let secret = rules.notation().parse_foreign_guess(text)?;
    rules.check_any_secret(secret)?;
    Ok(secret)
}

/// Reads a code that may be played.
pub fn read_guess(rules: &Ruleset, text: &str) -> Result<Code> {
    let guess = rules.notation().parse_foreign_guess(text)?;
    rules.check_guess(guess)?;
    Ok(guess)
}

/// Reads a code that may be played next, where hard mode may forbid more.
pub(crate) fn read_next_guess(position: &Position, text: &str) -> Result<Code> {
    let guess = position.notation().parse_foreign_guess(text)?;
    position.check_guess(guess)?;
    Ok(guess)
}

/// Reads the guess to open with, if the request names one.
pub(crate) fn read_first(rules: &Ruleset, text: Option<&str>) -> Result<Option<Code>> {
    text.map(|text| read_guess(rules, text).map_err(|error| error.in_field("first"))).transpose()
}

impl From<RulesetError> for Error {
    fn from(error: RulesetError) -> Self {
        let is_limit = matches!(error, RulesetError::ListTooLong(..));
        Self::new(if is_limit { ErrorKind::Limit } else { ErrorKind::Input }, error)
    }
}

/// The rules as they were understood, so that a misreading shows.
#[derive(Clone, Debug, Serialize, ToSchema)]
pub struct RulesRead {
    /// The named game that has just these rules, in hard mode or not.
    pub game: Option<NamedGame>,
    pub board: String,
    pub pegs: usize,
    pub colors: usize,
    pub repeats: bool,
    pub symbols: Vec<String>,
    pub scoring: Scoring,
    pub blanks: bool,
    pub no_leading_zero: bool,
    /// The codes of the secret list that the other rules allow.
    pub listed_secrets: Option<usize>,
    pub listed_guesses: Option<usize>,
    pub rare_secrets: bool,
    pub hard: bool,
    #[serde(skip)]
    pub ruleset: Ruleset,
}

impl From<&Ruleset> for RulesRead {
    fn from(rules: &Ruleset) -> Self {
        let board = rules.board();
        Self {
            game: NamedGame::of(rules),
            board: board.to_string(),
            pegs: board.pegs(),
            colors: board.colors(),
            repeats: board.repeats(),
            symbols: rules.notation().symbols().to_vec(),
            scoring: rules.scoring(),
            blanks: rules.blanks(),
            no_leading_zero: rules.no_leading().is_some(),
            listed_secrets: rules.secret_list().map(<[_]>::len),
            listed_guesses: rules.guess_list().map(<[_]>::len),
            rare_secrets: rules.rare_secrets(),
            hard: rules.hard(),
            ruleset: rules.clone(),
        }
    }
}
