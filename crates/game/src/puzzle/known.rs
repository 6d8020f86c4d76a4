//! What a person has noted about the secret: the colors left for each peg, and how often each
//! color can come.

use std::ops::Not;

use mastermind_core::{Board, narrow};

/// A statement about the secret.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Fact {
    /// This peg has this color.
    At(u8, u8),
    /// This peg does not have this color.
    NotAt(u8, u8),
    /// The secret holds this color at least so many times.
    AtLeast(u8, u8),
    /// The secret holds this color fewer than so many times.
    Fewer(u8, u8),
}

impl Fact {
    pub(super) fn color(self) -> u8 {
        match self {
            Self::At(_, color) | Self::NotAt(_, color) => color,
            Self::AtLeast(color, _) | Self::Fewer(color, _) => color,
        }
    }
}

impl Not for Fact {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::At(peg, color) => Self::NotAt(peg, color),
            Self::NotAt(peg, color) => Self::At(peg, color),
            Self::AtLeast(color, times) => Self::Fewer(color, times),
            Self::Fewer(color, times) => Self::AtLeast(color, times),
        }
    }
}

/// The facts found so far.
///
/// It draws only the conclusions that are too obvious to explain: a color that is out is on no peg,
/// and one that is placed is in the code. A peg with one color left is not placed until a deduction
/// says so.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Known {
    board: Board,
    /// For each peg, a bit for each color that it can be.
    left: [u64; Board::MAX_PEGS],
    /// A bit for each peg whose color is settled.
    placed: u32,
    least: [u8; Board::MAX_COLORS],
    most: [u8; Board::MAX_COLORS],
}

impl Known {
    /// What the board alone tells.
    pub(super) fn new(board: Board) -> Self {
        Self {
            board,
            left: [(1 << board.colors()) - 1; Board::MAX_PEGS],
            placed: 0,
            least: [0; Board::MAX_COLORS],
            most: [if board.repeats() { narrow(board.pegs()) } else { 1 }; Board::MAX_COLORS],
        }
    }

    pub(super) fn pegs(&self) -> std::ops::Range<u8> {
        0..narrow(self.board.pegs())
    }

    pub(super) fn colors(&self) -> std::ops::Range<u8> {
        0..narrow(self.board.colors())
    }

    /// The fewest times that the secret can hold `color`.
    pub(super) fn least(&self, color: u8) -> u8 {
        self.least[usize::from(color)]
    }

    /// The most times that the secret can hold `color`.
    pub(super) fn most(&self, color: u8) -> u8 {
        self.most[usize::from(color)]
    }

    pub(super) fn can_be(&self, peg: u8, color: u8) -> bool {
        self.left[usize::from(peg)] >> color & 1 == 1
    }

    pub(super) fn colors_left(&self, peg: u8) -> impl Iterator<Item = u8> {
        self.colors().filter(move |&color| self.can_be(peg, color))
    }

    pub(super) fn count_left(&self, peg: u8) -> u32 {
        self.left[usize::from(peg)].count_ones()
    }

    /// The pegs that have `color`, or still can.
    pub(super) fn places(&self, color: u8) -> impl Iterator<Item = u8> {
        self.pegs().filter(move |&peg| self.can_be(peg, color))
    }

    pub(super) fn is_placed(&self, peg: u8) -> bool {
        self.placed >> peg & 1 == 1
    }

    pub(super) fn is_solved(&self) -> bool {
        self.placed.count_ones() as usize == self.board.pegs()
    }

    /// The first color left for each peg: the secret, once it is solved.
    pub(super) fn code(&self) -> Vec<u8> {
        self.pegs().filter_map(|peg| self.colors_left(peg).next()).collect()
    }

    /// The colors that the secret is known to hold, as a fact for each peg that they take.
    pub(super) fn held(&self) -> impl Iterator<Item = Fact> {
        let copies = |color| (1..=self.least(color)).map(move |times| Fact::AtLeast(color, times));
        self.colors().flat_map(copies)
    }

    pub(super) fn holds(&self, fact: Fact) -> bool {
        match fact {
            Fact::At(peg, color) => self.is_placed(peg) && self.can_be(peg, color),
            Fact::NotAt(peg, color) => !self.can_be(peg, color),
            Fact::AtLeast(color, times) => self.least(color) >= times,
            Fact::Fewer(color, times) => self.most(color) < times,
        }
    }

    /// Whether neither `fact` nor its opposite is known.
    pub(super) fn is_open(&self, fact: Fact) -> bool {
        !self.holds(fact) && !self.holds(!fact)
    }

    pub(super) fn learn(&mut self, fact: Fact) {
        let color = fact.color();
        let index = usize::from(color);
        match fact {
            Fact::At(peg, _) => {
                self.left[usize::from(peg)] = 1 << color;
                self.placed |= 1 << peg;
            }
            Fact::NotAt(peg, _) => self.left[usize::from(peg)] &= !(1 << color),
            Fact::AtLeast(_, times) => self.least[index] = self.least[index].max(times),
            Fact::Fewer(_, times) => self.most[index] = self.most[index].min(times - 1),
        }
        let placed = narrow(self.places(color).filter(|&peg| self.is_placed(peg)).count());
        self.least[index] = self.least[index].max(placed);
        if placed >= self.most[index] {
            for peg in self.pegs() {
                if !self.is_placed(peg) {
                    self.left[usize::from(peg)] &= !(1 << color);
                }
            }
        }
    }

    #[must_use]
    pub(super) fn with(mut self, fact: Fact) -> Self {
        self.learn(fact);
        self
    }

    /// A measure of what is still unknown, which is 0 once the code is solved.
    pub(super) fn doubt(&self) -> u32 {
        let unplaced = self.pegs().filter(|&peg| !self.is_placed(peg));
        let unheld: u32 = narrow(self.board.pegs().saturating_sub(self.held().count()));
        unplaced.map(|peg| self.count_left(peg)).sum::<u32>() + 2 * unheld
    }

    /// Whether this knows all of `other` that an explanation must reach: the colors left for each
    /// peg, the colors in the code and, unless it is solved, each color's exact number where known.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let covers = |color| {
            let is_settled = !other.is_solved() && other.least(color) == other.most(color);
            self.least(color) >= other.least(color)
                && (!is_settled || self.most(color) <= other.most(color))
        };
        self.left == other.left && self.placed == other.placed && self.colors().all(covers)
    }
}
