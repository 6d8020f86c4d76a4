use std::fmt;

use serde::Serialize;

/// Why a solver lost a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What sort of thing went wrong.
    pub kind: FaultKind,
    /// The message alone. It may hold the solver's own text.
    pub message: String,
    /// The class of the exception, if the solution raised one.
    pub exception: Option<String>,
    /// Where in the solution's file, counted from 1.
    pub line: Option<u32>,
}

/// The ways to lose a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    /// The kata's error for a list of other than four colors.
    WrongLength,
    /// The kata's error for an unknown color.
    InvalidColor,
    /// Every try was used.
    OutOfTries,
    /// The solution returned without having won.
    Returned,
    /// The solution raised an exception or panicked, or its interpreter found a syntax error.
    Exception,
    /// The file defines no `mastermind`.
    NoFunction,
    /// No guess came in time.
    Timeout,
    /// The process ended.
    Crash,
    /// Output without end.
    Flood,
    /// A line that is no guess.
    IllegalLine,
    /// The bot does not read its answers.
    NotReading,
    /// The compiler refused the solution.
    CompileError,
}

impl FaultKind {
    /// Whether the solver is broken, as against having played and lost.
    pub(crate) fn is_misbehavior(self) -> bool {
        !matches!(self, Self::WrongLength | Self::InvalidColor | Self::OutOfTries | Self::Returned)
    }

    /// Whether the judge waited for a guess that never came.
    pub(crate) fn is_silence(self) -> bool {
        matches!(self, Self::Timeout | Self::Flood)
    }
}

impl Fault {
    pub(crate) fn new(kind: FaultKind, message: impl fmt::Display) -> Self {
        Self { kind, message: message.to_string(), exception: None, line: None }
    }
}

/// The message, after the class of the exception if there is one.
impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.exception {
            Some(class) if *class != self.message => write!(f, "{class}: {}", self.message),
            _ => f.write_str(&self.message),
        }
    }
}

/// What ends a game before its win.
#[derive(Debug)]
pub(crate) enum Halt {
    Lost(Fault),
    /// The caller stopped the run, so the game does not count.
    Stopped,
    Failed(crate::Error),
}

impl From<Fault> for Halt {
    fn from(fault: Fault) -> Self {
        Self::Lost(fault)
    }
}

impl From<crate::Error> for Halt {
    fn from(error: crate::Error) -> Self {
        Self::Failed(error)
    }
}
