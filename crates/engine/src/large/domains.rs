//! What a secret can still be, narrowed by deduction.

use mastermind_core::{Board, Code, narrow};

use crate::{clue::Clue, kernel::ones, multiset::Multiset};

/// The colors that each peg can take, and how often each color can occur.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Domains {
    pub(super) board: Board,
    /// A bit for each color.
    pub(super) pegs: [u64; Board::MAX_PEGS],
    pub(super) least: Multiset,
    pub(super) most: Multiset,
}

/// The black sums of all clues, added up. It follows from them, but it shows a dead end much
/// sooner: when the open pegs cannot be black in enough clues at once.
pub(super) struct AllBlacks {
    /// By peg and color, the number of clues in which that would be a black peg.
    pub(super) hits: Vec<Vec<usize>>,
    pub(super) black: usize,
}

impl AllBlacks {
    pub(super) fn new(board: Board, clues: &[Clue]) -> Self {
        let hits = |peg, color| clues.iter().filter(|clue| clue.hits(peg, color)).count();
        let by_color = |peg| (0..narrow(board.colors())).map(|color| hits(peg, color)).collect();
        Self {
            hits: (0..board.pegs()).map(by_color).collect(),
            black: clues.iter().map(|clue| usize::from(clue.black)).sum(),
        }
    }
}

/// The constraint that cannot hold. A number is the index of a clue.
pub(super) enum Conflict {
    Black(usize),
    Total(usize),
    /// No single clue is to blame.
    Other,
}

impl Domains {
    pub(super) fn new(board: Board) -> Self {
        let (mut pegs, mut most) = ([0; Board::MAX_PEGS], [0; Board::MAX_COLORS]);
        pegs[..board.pegs()].fill((1 << board.colors()) - 1);
        most[..board.colors()].fill(if board.repeats() { narrow(board.pegs()) } else { 1 });
        Self { board, pegs, least: [0; Board::MAX_COLORS], most }
    }

    /// Whether each peg has a color left and each color a count. The other methods rely on that.
    pub(super) fn is_nonempty(&self) -> bool {
        self.pegs[..self.board.pegs()].iter().all(|&peg| peg != 0)
            && self.least.iter().zip(&self.most).all(|(least, most)| least <= most)
            && self.least.iter().map(|&count| usize::from(count)).sum::<usize>()
                <= self.board.pegs()
    }

    /// Whether nothing is known of how often the colors occur.
    fn allows_any_multiset(&self) -> bool {
        let mut counts = self.least.iter().zip(&self.most).take(self.board.colors());
        counts.all(|(&least, &most)| least == 0 && usize::from(most) == self.board.pegs())
    }

    /// The code, once every peg has one color.
    pub(super) fn code(&self) -> Option<Code> {
        let pegs = &self.pegs[..self.board.pegs()];
        if !pegs.iter().all(|peg| peg.is_power_of_two()) {
            return None;
        }
        let colors: Vec<_> = pegs.iter().map(|peg| narrow(peg.trailing_zeros())).collect();
        self.board.code(&colors).ok()
    }

    /// Deduces all that it can, and counts its `passes`. It never drops a candidate, and it accepts
    /// a single code only if that is one. `all` is given if no clue has a total.
    pub(super) fn deduce(
        &mut self,
        clues: &[Clue],
        all: Option<&AllBlacks>,
        passes: &mut usize,
    ) -> Result<(), Conflict> {
        // If nothing limits the counts of the colors, updating them would be a waste of time.
        let counts = all.is_none() || !self.allows_any_multiset();
        loop {
            *passes += 1;
            let before = *self;
            if counts {
                self.match_multiset().ok_or(Conflict::Other)?;
            }
            for (index, clue) in clues.iter().enumerate() {
                self.match_black(clue).ok_or(Conflict::Black(index))?;
                if all.is_none() {
                    self.match_total(clue).ok_or(Conflict::Total(index))?;
                }
            }
            all.map_or(Some(()), |all| self.match_all_blacks(all)).ok_or(Conflict::Other)?;
            if *self == before {
                return Ok(());
            }
        }
    }

    /// Even with its best color on each peg, a code has only `spare` more black pegs than all clues
    /// need. So a color is ruled out on a peg if it gets more than `spare` fewer than the best one.
    fn match_all_blacks(&mut self, all: &AllBlacks) -> Option<()> {
        let mut best = [0; Board::MAX_PEGS];
        for ((best, &peg), hits) in best.iter_mut().zip(&self.pegs).zip(&all.hits) {
            *best = ones(peg).map(|color| hits[color]).max()?;
        }
        let spare = best.iter().sum::<usize>().checked_sub(all.black)?;
        for ((&best, peg), hits) in best.iter().zip(&mut self.pegs).zip(&all.hits) {
            if best > spare {
                ones(*peg).for_each(|color| *peg ^= u64::from(hits[color] + spare < best) << color);
            }
        }
        Some(())
    }

    /// The least and the most black pegs that `clue` can still get.
    pub(super) fn black_range(&self, clue: &Clue) -> (u8, u8) {
        self.pegs.iter().zip(&clue.places).fold((0, 0), |(least, most), (&peg, &color)| {
            (least + u8::from(peg == 1 << color), most + (peg >> color & 1) as u8)
        })
    }

    /// The least and the most black and white pegs together that `clue` can still get.
    pub(super) fn total_range(&self, clue: &Clue) -> (u8, u8) {
        clue.colors.iter().map(|&color| usize::from(color)).fold((0, 0), |(least, most), color| {
            (
                least + clue.matches(color, self.least[color]),
                most + clue.matches(color, self.most[color]),
            )
        })
    }

    fn match_black(&mut self, clue: &Clue) -> Option<()> {
        let (least, most) = self.black_range(clue);
        if least < most && (clue.black == least || clue.black == most) {
            for (peg, &color) in self.pegs.iter_mut().zip(&clue.places) {
                let bit = 1 << color;
                if *peg & bit != 0 && *peg != bit {
                    *peg = if clue.black == most { bit } else { *peg ^ bit };
                }
            }
        }
        (least..=most).contains(&clue.black).then_some(())
    }

    fn match_total(&mut self, clue: &Clue) -> Option<()> {
        let (least, most) = self.total_range(clue);
        let (needed, spare) = (clue.total.checked_sub(least)?, most.checked_sub(clue.total)?);
        if needed > 0 && clue.counts_pegs_once() {
            let placed: usize = self.least.iter().map(|&count| usize::from(count)).sum();
            if self.board.pegs().checked_sub(placed + usize::from(needed))? == 0 {
                // Every peg that is left must add to this total.
                for color in 0..self.board.colors() {
                    let useful = clue.matches(color, self.most[color]);
                    self.most[color] = useful.max(self.least[color]);
                }
            }
        }
        for color in clue.colors.iter().map(|&color| usize::from(color)) {
            let low = clue.matches(color, self.least[color]);
            let high = clue.matches(color, self.most[color]);
            while clue.matches(color, self.most[color]) > low + needed {
                self.most[color] -= 1;
            }
            while clue.matches(color, self.least[color]) + spare < high {
                self.least[color] += 1;
            }
            if self.least[color] > self.most[color] {
                return None;
            }
        }
        Some(())
    }

    /// Makes the pegs and the counts agree.
    fn match_multiset(&mut self) -> Option<()> {
        let (pegs, colors) = (self.board.pegs(), self.board.colors());
        let (mut fixed, mut possible) = ([0; 64], [0; 64]);
        for &peg in &self.pegs[..pegs] {
            if peg == 0 {
                return None;
            }
            fixed[peg.trailing_zeros() as usize] += u8::from(peg.is_power_of_two());
            ones(peg).for_each(|color| possible[color] += 1);
        }
        let (mut placed, mut room) = (0, 0);
        for color in 0..colors {
            self.least[color] = self.least[color].max(fixed[color]);
            self.most[color] = self.most[color].min(possible[color]);
            placed += usize::from(self.least[color]);
            room += usize::from(self.most[color]);
        }
        let free: u8 = narrow(pegs.checked_sub(placed)?);
        let spare = narrow(room.checked_sub(pegs)?.min(pegs));
        let (mut full, mut forced) = (0, 0);
        for color in 0..colors {
            let (least, most) = (self.least[color], self.most[color]);
            if least > most {
                return None;
            }
            self.most[color] = most.min(least + free);
            self.least[color] = least.max(most.saturating_sub(spare));
            full |= u64::from(self.most[color] == fixed[color]) << color;
            forced |= u64::from(self.least[color] == possible[color]) << color;
        }
        for peg in self.pegs[..pegs].iter_mut().filter(|peg| !peg.is_power_of_two()) {
            *peg = match *peg & forced {
                0 => *peg & !full,
                color if color.is_power_of_two() => color,
                _ => return None,
            };
        }
        Some(())
    }
}
