//! The one definition of a game's rules: which codes can be the secret, which can be played, what a
//! guess is told, and which symmetries that leaves.

mod error;
mod hard;
mod list;
#[cfg(test)]
mod tests;
mod title;

use std::hash::{Hash, Hasher};

pub(crate) use self::hard::Demand;
use self::list::List;
pub use self::{error::RulesetError, title::Title};
use crate::{Answer, Board, Code, CodeError, Notation, Scoring, narrow};

/// The rules of a game. A clone shares the lists.
///
/// The options can be given in any order. The symbols in which codes are written travel with the
/// rules, so that a file can show words; rules that differ only in them are equal.
///
/// ```
/// use mastermind_core::{Board, Ruleset};
///
/// let rules = Ruleset::new(Board::BULLS_AND_COWS).with_no_leading_zero()?;
/// assert_eq!(rules.secret_count(), 4536);
/// assert!(!rules.is_guess(rules.notation().parse_code("0487")?));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Ruleset {
    notation: Notation,
    scoring: Scoring,
    blanks: bool,
    no_leading: Option<u8>,
    secrets: Option<List>,
    guesses: Option<List>,
    hard: bool,
    rare_secrets: bool,
}

/// The relabelings that turn a game into itself: any exchange of these pegs, together with any
/// exchange of these colors.
///
/// Each turns every secret into a secret and every guess into a guess, and a relabeled guess splits
/// the relabeled secrets into the same groups. The answers stay the same too, except under
/// positional scoring, where moving the pegs moves the marks. There a relabeling that leaves every
/// guess played unchanged may still change the candidates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetries {
    /// A bit for each peg that may change places with another such peg.
    pub pegs: u16,
    /// A bit for each color that may change places with another such color.
    pub colors: u64,
}

impl Ruleset {
    /// The most codes in a list.
    pub const MAX_LIST: usize = 200_000;

    /// Every code of the board is a secret and a guess, under the standard rule.
    pub fn new(board: Board) -> Self {
        Notation::new(board).into()
    }

    /// The same codes, scored by another rule. Hard mode stays only with positional scoring.
    #[must_use]
    pub fn with_scoring(self, scoring: Scoring) -> Self {
        Self { scoring, hard: self.hard && scoring == Scoring::Positional, ..self }
    }

    /// The same rules, where a code of the board may repeat a color.
    #[must_use]
    pub fn with_repeats(self) -> Self {
        Self { notation: self.notation.for_board(self.board().with_repeats()), ..self }
    }

    /// The same rules with one more color, if a board can have that.
    #[must_use]
    pub fn with_another_color(self) -> Self {
        Self { notation: self.notation.with_another_color().unwrap_or(self.notation), ..self }
    }

    /// The same rules, where a code of the board may start with any color.
    #[must_use]
    pub fn with_any_leading(self) -> Self {
        Self { no_leading: None, ..self }
    }

    /// The same rules on the whole board, if that can do without a list.
    #[must_use]
    pub fn without_lists(self) -> Self {
        if self.board().needs_list() {
            return self;
        }
        Self { secrets: None, guesses: None, rare_secrets: false, ..self }
    }

    /// The same rules in other symbols, if those are for the same board.
    pub fn with_notation(self, notation: Notation) -> Result<Self, RulesetError> {
        if notation.board() != self.board() {
            return Err(RulesetError::OtherBoard(notation.board(), self.board()));
        }
        let rules = Self { notation, ..self };
        if rules.blanks { rules.with_blanks() } else { Ok(rules) }
    }

    /// Lets a guess leave out any of its pegs. Refused where `_` is a symbol.
    pub fn with_blanks(self) -> Result<Self, RulesetError> {
        if self.color("_").is_some() {
            return Err(RulesetError::BlankIsSymbol);
        }
        Ok(Self { blanks: true, ..self })
    }

    /// Wordle's hard mode, in which a guess must be one that every turn so far
    /// [allows](crate::Turn::allows). Refused unless the scoring is positional already.
    pub fn with_hard(self) -> Result<Self, RulesetError> {
        if self.scoring != Scoring::Positional {
            return Err(RulesetError::HardWithoutMarks(self.scoring));
        }
        Ok(Self { hard: true, ..self })
    }

    /// The same rules, where any guess may follow any turn.
    #[must_use]
    pub fn without_hard(self) -> Self {
        Self { hard: false, ..self }
    }

    /// Lets a code of the guess list be the secret too, though [rarely](Self::rare_secrets).
    #[must_use]
    pub fn with_rare_secrets(self, rare_secrets: bool) -> Self {
        Self { rare_secrets, ..self }
    }

    /// The same rules, with one more code as a rare secret.
    pub fn with_rare_secret(self, code: Code) -> Result<Self, RulesetError> {
        let guesses = [self.guess_list().unwrap_or_default(), &[code]].concat();
        Ok(self.with_guesses(guesses)?.with_rare_secrets(true))
    }

    /// No secret and no guess starts with the symbol `0`. If there is none, nothing changes.
    pub fn with_no_leading_zero(self) -> Result<Self, RulesetError> {
        match self.color("0") {
            Some(zero) => self.with_no_leading(zero),
            None => Ok(self),
        }
    }

    /// No secret and no guess starts with this color. The lists lose the codes that do.
    pub fn with_no_leading(self, color: u8) -> Result<Self, RulesetError> {
        self.check_color(color)?;
        let (secrets, guesses) = (self.secrets.clone(), self.guesses.clone());
        let mut rules = Self { no_leading: Some(color), ..self };
        if let Some(secrets) = secrets {
            rules = rules.with_secrets(secrets.codes().to_vec())?;
        }
        match guesses {
            Some(guesses) => rules.with_guesses(guesses.codes().to_vec()),
            None => Ok(rules),
        }
    }

    /// The secrets are these codes, and the guesses are these and those of the guess list.
    ///
    /// A code is left out if it has a forbidden first color, or a repeat that the board forbids.
    pub fn with_secrets(self, codes: Vec<Code>) -> Result<Self, RulesetError> {
        let list = self.list(codes, |code| self.board().code(code.colors()).is_ok())?;
        Ok(Self { secrets: Some(list.ok_or(RulesetError::NoSecrets)?), ..self })
    }

    /// These codes may be played too, even if they repeat a color where no secret does.
    pub fn with_guesses(self, codes: Vec<Code>) -> Result<Self, RulesetError> {
        Ok(Self { guesses: self.list(codes, |_| true)?, ..self })
    }

    fn list(
        &self,
        mut codes: Vec<Code>,
        keeps: impl Fn(&Code) -> bool,
    ) -> Result<Option<List>, RulesetError> {
        for code in &codes {
            self.board().with_repeats().code(code.colors())?;
        }
        codes.retain(|code| self.starts_well(*code) && keeps(code));
        codes.sort_unstable();
        codes.dedup();
        if codes.len() > Self::MAX_LIST {
            return Err(RulesetError::ListTooLong(codes.len(), Self::MAX_LIST));
        }
        Ok((!codes.is_empty()).then(|| List::new(codes)))
    }

    /// The pegs and colors.
    pub fn board(&self) -> Board {
        self.notation.board()
    }

    /// What a guess is told.
    pub fn scoring(&self) -> Scoring {
        self.scoring
    }

    /// Whether a guess may leave holes.
    pub fn blanks(&self) -> bool {
        self.blanks
    }

    /// Whether the game is in [hard mode](Self::with_hard).
    pub fn hard(&self) -> bool {
        self.hard
    }

    /// Whether the guess list holds rare secrets. They are not among the [secrets](Self::secrets),
    /// and count only once none of those fits.
    pub fn rare_secrets(&self) -> bool {
        self.rare_secrets
    }

    /// The game whose secrets are the rare ones, with the same guesses. `None` if there are none.
    pub fn of_rare_secrets(&self) -> Option<Self> {
        let (secrets, guesses) = self.secrets.as_ref().zip(self.guess_list())?;
        let rare = guesses.iter().filter(|&&code| self.rare_secrets && !secrets.holds(code));
        let rules = Self { guesses: Some(secrets.clone()), rare_secrets: false, ..self.clone() };
        rules.with_secrets(rare.copied().collect()).ok()
    }

    /// The color that no code starts with.
    pub fn no_leading(&self) -> Option<u8> {
        self.no_leading
    }

    /// The secrets in symbol order, if a list gives them.
    pub fn secret_list(&self) -> Option<&[Code]> {
        self.secrets.as_ref().map(List::codes)
    }

    /// The further guesses in symbol order, if there are any.
    pub fn guess_list(&self) -> Option<&[Code]> {
        self.guesses.as_ref().map(List::codes)
    }

    /// The answer that ends a game.
    pub fn win(&self) -> Answer {
        self.scoring.win(self.board().pegs())
    }

    /// Whether the secrets and the guesses are just the board's codes, and answers are black and
    /// white. This is the game that the fastest methods serve.
    pub fn is_plain(&self) -> bool {
        let Self { scoring, blanks, no_leading, secrets, guesses, .. } = self;
        let has_list = secrets.is_some() || guesses.is_some();
        scoring.tells_pairs() && !blanks && no_leading.is_none() && !has_list
    }

    /// Whether this is the standard game: the whole board, under the standard rule.
    pub fn is_standard(&self) -> bool {
        self.is_plain() && self.scoring == Scoring::Standard
    }

    /// The number of secrets.
    pub fn secret_count(&self) -> u128 {
        let colors = self.board().colors() as u128;
        match (self.secret_list(), self.no_leading) {
            (Some(list), _) => list.len() as u128,
            (None, Some(_)) => self.board().size() / colors * (colors - 1),
            (None, None) => self.board().size(),
        }
    }

    /// Every secret, lazily, in symbol order.
    pub fn secrets(&self) -> impl Iterator<Item = Code> + Clone {
        self.codes().filter(|&code| self.starts_well(code))
    }

    /// The secret list, or else the whole board.
    fn codes(&self) -> impl Iterator<Item = Code> + Clone {
        let board = self.secrets.is_none().then(|| self.board().codes());
        self.secret_list().unwrap_or_default().iter().copied().chain(board.into_iter().flatten())
    }

    /// An upper bound on the number of [`guesses`](Self::guesses), worked out without listing them.
    pub fn max_guess_count(&self) -> u128 {
        let (pegs, colors) = (narrow::<u32, _>(self.board().pegs()), self.board().colors() as u128);
        let whole = self.secret_count() + self.guess_list().map_or(0, <[_]>::len) as u128;
        if !self.blanks {
            return whole;
        }
        let unfiltered = if self.secrets.is_some() { whole } else { whole + self.board().size() };
        (unfiltered << pegs).min((colors + 1).pow(pegs))
    }

    /// Every guess, in symbol order. All are held in memory, so ask
    /// [`max_guess_count`](Self::max_guess_count) first.
    pub fn guesses(&self) -> impl ExactSizeIterator<Item = Code> + Clone + use<> {
        let tidy = |codes: &mut Vec<Code>| {
            codes.sort();
            codes.dedup();
        };
        let further = self.guess_list().unwrap_or_default().iter().copied();
        let mut codes: Vec<_> = self.codes().chain(further).collect();
        tidy(&mut codes);
        for peg in (0..self.board().pegs()).filter(|_| self.blanks) {
            let holed: Vec<_> = codes.iter().map(|code| code.with_blank(peg)).collect();
            codes.extend(holed);
            tidy(&mut codes);
        }
        codes.retain(|&code| self.starts_well(code));
        codes.into_iter()
    }

    /// Says why `code` cannot be the secret, if it cannot.
    pub fn check_secret(&self, code: Code) -> Result<(), RulesetError> {
        if code.has_blank() {
            return Err(RulesetError::BlankInSecret);
        }
        self.board().code(code.colors())?;
        self.check_start(code)?;
        match &self.secrets {
            Some(list) if !list.holds(code) => Err(RulesetError::NotListed),
            _ => Ok(()),
        }
    }

    /// The same, where a rare secret will do.
    pub fn check_any_secret(&self, code: Code) -> Result<(), RulesetError> {
        let is_rare = || self.guesses.as_ref().is_some_and(|list| list.holds(code));
        match self.check_secret(code) {
            Err(RulesetError::NotListed) if self.rare_secrets && is_rare() => Ok(()),
            result => result,
        }
    }

    /// Says why `code` cannot open a game, if it cannot. In hard mode the turns forbid more:
    /// see [`Position::check_guess`](crate::Position::check_guess).
    pub fn check_guess(&self, code: Code) -> Result<(), RulesetError> {
        let colors = code.colors();
        self.board().any_guess(colors)?;
        if code.has_blank() && !self.blanks {
            return Err(RulesetError::NoBlanks);
        }
        self.check_start(code)?;
        if self.secrets.iter().chain(&self.guesses).any(|list| list.holds(code)) {
            return Ok(());
        }
        if self.secrets.is_some() {
            return Err(RulesetError::NotListed);
        }
        Ok(self.board().check(colors, true).map(drop)?)
    }

    /// Whether `code` can be the secret.
    pub fn is_secret(&self, code: Code) -> bool {
        self.check_secret(code).is_ok()
    }

    /// Whether `code` can be played.
    pub fn is_guess(&self, code: Code) -> bool {
        self.check_guess(code).is_ok()
    }

    fn starts_well(&self, code: Code) -> bool {
        self.no_leading != Some(code.colors()[0])
    }

    fn check_start(&self, code: Code) -> Result<(), RulesetError> {
        match self.no_leading.filter(|_| !self.starts_well(code)) {
            Some(color) => Err(RulesetError::Leading(self.notation.symbol(color).to_owned())),
            None => Ok(()),
        }
    }

    pub(crate) fn check_color(&self, color: u8) -> Result<(), RulesetError> {
        let colors = self.board().colors();
        if usize::from(color) < colors { Ok(()) } else { Err(RulesetError::Color(colors)) }
    }

    /// The relabelings that are known to keep these rules. A list is taken to have none.
    pub fn symmetries(&self) -> Symmetries {
        let Self { notation, no_leading, secrets, guesses, .. } = self;
        let board = notation.board();
        if secrets.is_some() || guesses.is_some() {
            return Symmetries { pegs: 0, colors: 0 };
        }
        let (pegs, colors) = (u16::MAX >> (16 - board.pegs()), (1 << board.colors()) - 1);
        match no_leading {
            Some(color) => Symmetries { pegs: pegs & !1, colors: colors & !(1 << color) },
            None => Symmetries { pegs, colors },
        }
    }

    /// The board, with the symbols in which the game's codes are read and shown.
    pub fn notation(&self) -> &Notation {
        &self.notation
    }

    /// The color of a symbol.
    pub(crate) fn color(&self, symbol: &str) -> Option<u8> {
        self.notation.symbols().iter().position(|own| own.eq_ignore_ascii_case(symbol)).map(narrow)
    }

    /// Reads a code just as [`Notation::format`] writes it. Files and protocols use this and not the
    /// looser readers of [`Notation`], since what is stored must mean the same in every release.
    /// The code may be [any guess](Board::any_guess).
    pub fn read_code(&self, text: &str) -> Result<Code, CodeError> {
        // An unknown symbol becomes a color that no board has, so that the error names its peg.
        let unknown = |symbol| if symbol == "_" { Code::BLANK } else { u8::MAX };
        let pegs = self.notation.pegs_of(text).into_iter();
        let colors: Vec<u8> = pegs.map(|peg| self.color(peg).unwrap_or(unknown(peg))).collect();
        self.board().any_guess(&colors)
    }

    /// What is compared and hashed: everything but the symbols, which do not change the game.
    fn identity(&self) -> impl Eq + Hash {
        let Self { notation, scoring, blanks, no_leading, secrets, guesses, hard, rare_secrets } =
            self;
        (notation.board(), scoring, blanks, no_leading, secrets, guesses, hard, rare_secrets)
    }
}

impl From<Board> for Ruleset {
    fn from(board: Board) -> Self {
        Self::new(board)
    }
}

/// The standard game on the notation's board, in its symbols.
impl From<Notation> for Ruleset {
    fn from(notation: Notation) -> Self {
        Self { notation, ..Self::default() }
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for Ruleset {}

impl Hash for Ruleset {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.identity().hash(state);
    }
}
