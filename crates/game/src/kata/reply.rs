use std::fmt;

use mastermind_core::{Answer, Board, Random, Scoring};
use serde::{Serialize, Serializer};

/// One peg of a reply.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Peg {
    /// Right color, right place.
    Black,
    /// Right color, wrong place.
    White,
}

/// What `check` returns. In JSON it is `"WON!"` or a list such as `["White", "Black"]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// The guess was the secret.
    Won,
    /// The pegs that the guess earned, in no order.
    Pegs(Vec<Peg>),
}

impl Reply {
    /// The reply as a count of blacks and whites.
    pub fn answer(&self) -> Answer {
        let Self::Pegs(pegs) = self else { return Scoring::Standard.win(Board::CLASSIC.pegs()) };
        let count = |kind| pegs.iter().filter(|&&peg| peg == kind).count().try_into();
        Answer::new(count(Peg::Black).unwrap_or(u8::MAX), count(Peg::White).unwrap_or(u8::MAX))
    }

    pub(super) fn shuffled(answer: Answer, random: &mut Random) -> Self {
        if answer.is_win(Board::CLASSIC.pegs()) {
            return Self::Won;
        }
        let (black, white) = answer.counts();
        let mut pegs = [vec![Peg::Black; black.into()], vec![Peg::White; white.into()]].concat();
        random.shuffle(&mut pegs);
        Self::Pegs(pegs)
    }
}

/// `WON!`, or `[White, Black]`.
impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won => f.pad("WON!"),
            Self::Pegs(pegs) => f.pad(&format!("{pegs:?}")),
        }
    }
}

impl Serialize for Reply {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Won => serializer.collect_str(self),
            Self::Pegs(pegs) => pegs.serialize(serializer),
        }
    }
}
