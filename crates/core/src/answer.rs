use std::fmt;

use crate::narrow;

/// What a guess is told, under any [`Scoring`](crate::Scoring). Displayed as it would be typed:
/// `1,0`, `1`, `won` or `GY--Y`.
///
/// Among the answers of one rule, the winning one sorts last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Answer {
    /// The black pegs (right color, right place) and the white ones (right color, wrong place).
    Pair(u8, u8),
    /// The pegs that are right and in place.
    Black(u8),
    /// Black and white together, for a guess that is not the secret.
    Total(u8),
    /// The guess is the secret, which has so many pegs. Only the total rule needs this answer,
    /// because there an anagram of the secret has the full total too.
    Won(u8),
    /// A mark for each peg.
    Marks(Marks),
}

impl Answer {
    /// An answer of so many black and white pegs.
    pub const fn new(black: u8, white: u8) -> Self {
        Self::Pair(black, white)
    }

    /// The black pegs, if the answer tells them.
    pub fn black(self) -> Option<u8> {
        (!matches!(self, Self::Total(_) | Self::Won(_))).then(|| self.counts().0)
    }

    /// The white pegs, if the answer tells them.
    pub fn white(self) -> Option<u8> {
        matches!(self, Self::Pair(..) | Self::Marks(_)).then(|| self.counts().1)
    }

    /// The black and the white pegs that a codemaker would hand out for this answer: green is
    /// black, and yellow and a total are white.
    #[inline]
    pub fn counts(self) -> (u8, u8) {
        match self {
            Self::Pair(black, white) => (black, white),
            Self::Black(black) | Self::Won(black) => (black, 0),
            Self::Total(total) => (0, total),
            Self::Marks(Marks { greens, yellows, .. }) => {
                (narrow(greens.count_ones()), narrow(yellows.count_ones()))
            }
        }
    }

    /// The answer as a game shows it. A pair is a `+` for each black and then a `-` for each white,
    /// so that the order gives away no place. Any other answer is shown as it would be typed.
    pub fn marks(self) -> String {
        match self {
            Self::Pair(black, white) => "+".repeat(black.into()) + &"-".repeat(white.into()),
            _ => self.to_string(),
        }
    }

    /// Whether it ends a game on so many pegs.
    #[inline]
    pub fn is_win(self, pegs: usize) -> bool {
        matches!(self.counts(), (black, 0) if usize::from(black) == pegs)
    }

    /// Whether the two can be the same answer. A pair agrees with any answer that has its counts,
    /// since a player may have noted only the number of greens and yellows.
    #[inline]
    pub(crate) fn agrees_with(self, other: Self) -> bool {
        match (self, other) {
            (Self::Pair(..), _) | (_, Self::Pair(..)) => self.counts() == other.counts(),
            _ => self == other,
        }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::Pair(black, white) => format!("{black},{white}"),
            Self::Black(number) | Self::Total(number) => number.to_string(),
            Self::Won(_) => "won".to_owned(),
            Self::Marks(marks) => marks.iter().map(Mark::symbol).collect(),
        })
    }
}

/// What the positional rule says of one peg.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Mark {
    /// `-`: the secret has no more of this color.
    Gray,
    /// `Y`: the secret has this color elsewhere.
    Yellow,
    /// `G`: the secret has this color here.
    Green,
}

impl Mark {
    /// Every mark.
    pub const ALL: [Self; 3] = [Self::Gray, Self::Yellow, Self::Green];

    /// The character that is typed for it.
    pub const fn symbol(self) -> char {
        match self {
            Self::Gray => '-',
            Self::Yellow => 'Y',
            Self::Green => 'G',
        }
    }
}

/// A [`Mark`] for each peg of a guess.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Marks {
    // A bit for each peg.
    greens: u16,
    yellows: u16,
    pegs: u8,
}

impl Marks {
    /// These marks, if some board has so many pegs.
    #[inline]
    pub fn new(marks: &[Mark]) -> Option<Self> {
        let bits = |kind| marks.iter().rev().fold(0, |bits, &m| bits << 1 | u16::from(m == kind));
        (1..=u16::BITS as usize).contains(&marks.len()).then(|| Self {
            greens: bits(Mark::Green),
            yellows: bits(Mark::Yellow),
            pegs: narrow(marks.len()),
        })
    }

    /// The marks from left to right.
    pub fn iter(self) -> impl ExactSizeIterator<Item = Mark> + Clone {
        (0..self.pegs).map(move |peg| match (self.greens >> peg & 1, self.yellows >> peg & 1) {
            (1, _) => Mark::Green,
            (_, 1) => Mark::Yellow,
            _ => Mark::Gray,
        })
    }
}

impl fmt::Debug for Marks {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&Answer::Marks(*self), f)
    }
}
