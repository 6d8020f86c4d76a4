use mastermind_core::{Board, Code, Random, Scoring, notation::COLOR_NAMES};

use super::Reply;
use crate::Codemaker;

/// The tries that a game allows.
pub const MAX_TRIES: usize = 60;

/// Anything that answers guesses as the kata's game does.
///
/// ```
/// use mastermind_game::kata::{Game, Peg, Reply, mastermind};
///
/// struct AllGreen;
///
/// impl Game for AllGreen {
///     type Error = std::convert::Infallible;
///
///     fn check(&mut self, guess: &[&str]) -> Result<Reply, Self::Error> {
///         Ok(match guess.iter().filter(|&&name| name == "Green").count() {
///             4 => Reply::Won,
///             greens => Reply::Pegs(vec![Peg::Black; greens]),
///         })
///     }
/// }
///
/// assert_eq!(mastermind(&mut AllGreen), Ok(["Green"; 4]));
/// ```
pub trait Game {
    /// Why the game refuses a guess.
    type Error;

    /// Answers a list of names of colors.
    fn check(&mut self, guess: &[&str]) -> Result<Reply, Self::Error>;
}

/// The kata's three errors, in its own words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum KataError {
    /// A list of other than four names.
    #[error("Error: you must pass 4 colours!")]
    Length,
    /// A name that is not one of the six, capitalized.
    #[error("Error: you have given an invalid colour!")]
    Color,
    /// The try after the last one allowed.
    #[error("Error: you have had more than 60 tries!")]
    TooManyTries,
}

/// The code that four names spell.
pub fn code(names: &[impl AsRef<str>]) -> Result<Code, KataError> {
    if names.len() != Board::CLASSIC.pegs() {
        return Err(KataError::Length);
    }
    let color = |name: &str| (0..).zip(COLOR_NAMES).find(|&(_, known)| known == name);
    let colors: Option<Vec<u8>> = names.iter().map(|name| Some(color(name.as_ref())?.0)).collect();
    colors.and_then(|colors| Board::CLASSIC.code(&colors).ok()).ok_or(KataError::Color)
}

/// The names that spell a code.
///
/// # Panics
/// If the code is not one of the classic board.
pub fn names(code: Code) -> [&'static str; 4] {
    let colors: [u8; 4] = code.colors().try_into().expect("the kata's codes have four pegs");
    colors.map(|color| COLOR_NAMES[usize::from(color)])
}

/// The kata's game. It ends at its first win or its first error.
#[derive(Clone, Debug)]
pub struct KataGame {
    codemaker: Codemaker,
    random: Random,
    checks: Vec<(Code, Reply)>,
    error: Option<KataError>,
}

impl KataGame {
    /// A game against a secret or an [`Adversary`](crate::Adversary). `random` shuffles the replies.
    ///
    /// # Panics
    /// If the codemaker is not one of the classic board.
    pub fn new(codemaker: impl Into<Codemaker>, random: Random) -> Self {
        let codemaker = codemaker.into();
        let is_classic = |code: &Code| Board::CLASSIC.code(code.colors()).is_ok();
        let fits = match &codemaker {
            Codemaker::Secret(secret) => is_classic(secret),
            Codemaker::Adversary(adversary) => adversary.candidates().iter().all(is_classic),
        };
        assert!(fits, "the kata is played on the classic board");
        Self { codemaker, random, checks: Vec::new(), error: None }
    }

    /// Answers a guess. After an error, every check gets that error again. After a win, checks are
    /// still answered, but they neither count nor can fail the game.
    pub fn check(&mut self, guess: &[impl AsRef<str>]) -> Result<Reply, KataError> {
        if self.is_won() {
            return code(guess).map(|guess| self.reply(guess));
        }
        let spent = (self.checks.len() == MAX_TRIES).then_some(KataError::TooManyTries);
        let guess = self.error.or(spent).map_or_else(|| code(guess), Err);
        let guess = guess.inspect_err(|&error| self.error = Some(error))?;
        let reply = self.reply(guess);
        self.checks.push((guess, reply.clone()));
        Ok(reply)
    }

    /// Each guess that counted, with its reply.
    pub fn checks(&self) -> &[(Code, Reply)] {
        &self.checks
    }

    /// Whether a check was answered with `WON!`.
    pub fn is_won(&self) -> bool {
        matches!(self.checks.last(), Some((_, Reply::Won)))
    }

    fn reply(&mut self, guess: Code) -> Reply {
        Reply::shuffled(self.codemaker.answer(Scoring::Standard, guess), &mut self.random)
    }
}

impl Game for KataGame {
    type Error = KataError;

    fn check(&mut self, guess: &[&str]) -> Result<Reply, KataError> {
        Self::check(self, guess)
    }
}
