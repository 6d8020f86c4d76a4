use std::{fmt, str::FromStr};

use crate::{Code, CodeError, code, narrow, quote};

/// A number of pegs, a number of colors, and whether a color may repeat.
///
/// ```
/// use mastermind_core::Board;
///
/// let board: Board = "5x8".parse()?;
/// assert_eq!(board, Board::SUPER);
/// assert_eq!(board.size(), 32768);
/// # Ok::<(), mastermind_core::BoardError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Board {
    pegs: u8,
    colors: u8,
    repeats: bool,
}

/// Why there is no such board.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BoardError {
    /// Too few or too many pegs.
    #[error("a board has 1 to {max} pegs, not {0}", max = Board::MAX_PEGS)]
    Pegs(usize),
    /// Too few or too many colors.
    #[error("a board has 2 to {max} colors, not {0}", max = Board::MAX_COLORS)]
    Colors(usize),
    /// Too few or too many letters in a list.
    #[error("a list has 2 to {max} different letters, not {0}", max = Board::MAX_LETTERS)]
    Letters(usize),
    /// The pegs cannot all be different.
    #[error("without repeats, {pegs} pegs need at least {pegs} colors, not {colors}")]
    TooFewColors {
        /// The pegs asked for.
        pegs: usize,
        /// The colors asked for.
        colors: usize,
    },
    /// The text names no board.
    #[error("{} is not a board: use classic, super, bulls-and-cows, or pegs x colors as in 5x8", quote(.0))]
    Unknown(String),
}

impl Board {
    /// The most pegs that a board can have.
    pub const MAX_PEGS: usize = code::MAX_PEGS;
    /// The most colors of a board whose every code can be the secret.
    pub const MAX_COLORS: usize = code::DEFAULT_SYMBOLS.len();
    /// The most colors of a board whose secrets are listed.
    pub const MAX_LETTERS: usize = 250;

    /// 4x6.
    pub const CLASSIC: Self = Self { pegs: 4, colors: 6, repeats: true };
    /// 5x8.
    pub const SUPER: Self = Self { pegs: 5, colors: 8, repeats: true };
    /// 4x10 without repeats.
    pub const BULLS_AND_COWS: Self = Self { pegs: 4, colors: 10, repeats: false };

    /// The board of these dimensions, if it is legal.
    pub fn new(pegs: usize, colors: usize, repeats: bool) -> Result<Self, BoardError> {
        match Self::of_list(pegs, colors, repeats) {
            Err(BoardError::Letters(_)) => Err(BoardError::Colors(colors)),
            board => board?.without_list(),
        }
    }

    /// The board of a list, which may have more colors. Rules on a board that
    /// [needs a list](Self::needs_list) must get their secrets before they are played or searched.
    pub fn of_list(pegs: usize, colors: usize, repeats: bool) -> Result<Self, BoardError> {
        if !(1..=Self::MAX_PEGS).contains(&pegs) {
            Err(BoardError::Pegs(pegs))
        } else if !(2..=Self::MAX_LETTERS).contains(&colors) {
            Err(BoardError::Letters(colors))
        } else if !repeats && colors < pegs {
            Err(BoardError::TooFewColors { pegs, colors })
        } else {
            Ok(Self { pegs: narrow(pegs), colors: narrow(colors), repeats })
        }
    }

    /// Whether it has more than [`MAX_COLORS`](Self::MAX_COLORS), as only a list may.
    pub const fn needs_list(self) -> bool {
        self.colors() > Self::MAX_COLORS
    }

    /// The same board, unless it needs a list.
    pub fn without_list(self) -> Result<Self, BoardError> {
        if self.needs_list() { Err(BoardError::Colors(self.colors())) } else { Ok(self) }
    }

    /// Reads a board as [`FromStr`] does, but with the colors [of a list](Self::of_list).
    pub fn read_of_list(text: &str) -> Result<Self, BoardError> {
        Self::read(text, Self::of_list)
    }

    fn read(
        text: &str,
        new: fn(usize, usize, bool) -> Result<Self, BoardError>,
    ) -> Result<Self, BoardError> {
        let name = text.trim().to_lowercase();
        match name.as_str() {
            "classic" => return Ok(Self::CLASSIC),
            "super" => return Ok(Self::SUPER),
            "bulls-and-cows" => return Ok(Self::BULLS_AND_COWS),
            _ => {}
        }
        let distinct = name.strip_suffix("no repeats");
        let (pegs, colors) = distinct
            .unwrap_or(&name)
            .split_once(['x', '×'])
            .and_then(|(pegs, colors)| pegs.trim().parse().ok().zip(colors.trim().parse().ok()))
            .ok_or_else(|| BoardError::Unknown(text.to_owned()))?;
        new(pegs, colors, distinct.is_none())
    }

    /// The number of pegs in a code.
    pub const fn pegs(self) -> usize {
        self.pegs as usize
    }

    /// The number of colors.
    pub const fn colors(self) -> usize {
        self.colors as usize
    }

    /// Whether a code may hold a color more than once.
    pub const fn repeats(self) -> bool {
        self.repeats
    }

    /// The same pegs and colors, with repeats allowed.
    pub const fn with_repeats(self) -> Self {
        Self { repeats: true, ..self }
    }

    /// The number of codes.
    pub fn size(self) -> u128 {
        (0..self.pegs()).map(|peg| self.choices(peg) as u128).product()
    }

    /// The code with these colors, counted from 0, if it is legal on this board.
    pub fn code(self, colors: &[u8]) -> Result<Code, CodeError> {
        self.check(colors, false)
    }

    /// A guess that some game on these pegs and colors allows: it may repeat a color, and hold
    /// [`Code::BLANK`].
    pub fn any_guess(self, colors: &[u8]) -> Result<Code, CodeError> {
        self.with_repeats().check(colors, true)
    }

    /// The code with these colors, if it is legal but for any `blanks`.
    #[inline]
    pub(crate) fn check(self, colors: &[u8], blanks: bool) -> Result<Code, CodeError> {
        if colors.len() != self.pegs() {
            return Err(CodeError::Length { expected: self.pegs(), found: colors.len() });
        }
        for (peg, &color) in colors.iter().enumerate() {
            if blanks && color == Code::BLANK {
                continue;
            } else if color >= self.colors {
                return Err(CodeError::Color { peg: peg + 1, colors: self.colors() });
            } else if !self.repeats && colors[..peg].contains(&color) {
                return Err(CodeError::Repeat { peg: peg + 1 });
            }
        }
        Ok(Code::new(colors))
    }

    /// The code at this place in symbol order, or `None` from [`size`](Self::size) on.
    pub fn code_at(self, mut index: u128) -> Option<Code> {
        let mut colors = [0; Self::MAX_PEGS];
        let colors = &mut colors[..self.pegs()];
        for (peg, color) in colors.iter_mut().enumerate().rev() {
            let choices = self.choices(peg) as u128;
            *color = narrow(index % choices);
            index /= choices;
        }
        if !self.repeats {
            // So far each peg holds its rank among the colors that earlier pegs left free. Stepping
            // over the colors that those pegs took turns the rank into a color.
            for peg in (0..colors.len()).rev() {
                for later in peg + 1..colors.len() {
                    colors[later] += u8::from(colors[later] >= colors[peg]);
                }
            }
        }
        (index == 0).then(|| Code::new(colors))
    }

    /// Every code, lazily, in symbol order.
    pub fn codes(self) -> impl Iterator<Item = Code> + Clone {
        (0..).map_while(move |index| self.code_at(index))
    }

    /// How many colors a peg can take once the pegs before it are set.
    fn choices(self, peg: usize) -> usize {
        if self.repeats { self.colors() } else { self.colors() - peg }
    }
}

impl Default for Board {
    fn default() -> Self {
        Self::CLASSIC
    }
}

/// `4x6`, or `4x10 no repeats`.
impl fmt::Display for Board {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rule = if self.repeats { "" } else { " no repeats" };
        f.pad(&format!("{}x{}{rule}", self.pegs, self.colors))
    }
}

/// Reads a preset's name, or whatever [`Display`](fmt::Display) writes.
impl FromStr for Board {
    type Err = BoardError;

    fn from_str(text: &str) -> Result<Self, BoardError> {
        Self::read(text, Self::new)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn codes_are_legal_distinct_and_in_symbol_order() {
        for (name, size) in
            [("1x2", 2), ("3x4", 64), ("4x4 no repeats", 24), ("3x7 no repeats", 210)]
        {
            let board: Board = name.parse().unwrap();
            let codes: Vec<_> = board.codes().collect();
            assert_eq!((codes.len(), board.size()), (size, size as u128));
            assert!(codes.is_sorted_by(|a, b| a < b));
            assert!(codes.iter().all(|&code| board.code(code.colors()) == Ok(code)));
            assert_eq!(board.to_string(), name);
        }
    }

    #[test]
    fn the_largest_board_ends_at_its_last_symbol() {
        let board = Board::new(16, 36, true).unwrap();
        assert_eq!(board.code_at(board.size() - 1).unwrap().to_string(), "Z".repeat(16));
        assert_eq!(board.code_at(board.size()), None);
    }

    #[test]
    fn illegal_boards_name_their_fault() {
        assert_eq!("0x6".parse::<Board>(), Err(BoardError::Pegs(0)));
        assert_eq!("17x6".parse::<Board>(), Err(BoardError::Pegs(17)));
        assert_eq!("4x1".parse::<Board>(), Err(BoardError::Colors(1)));
        assert_eq!("4x37".parse::<Board>(), Err(BoardError::Colors(37)));
        assert_eq!(Board::new(5, 4, false), Err(BoardError::TooFewColors { pegs: 5, colors: 4 }));
        assert_eq!("big".parse::<Board>(), Err(BoardError::Unknown("big".into())));
    }
}
