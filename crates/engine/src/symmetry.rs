//! Guesses that are alike in a position, of which only the lowest needs to be tried.
//!
//! Take a map that moves pegs and renames colors. If it leaves every guess played as it was, and no
//! answer names a peg, it maps the candidates onto themselves. So does a map that only exchanges
//! colors that no candidate has. Under either, a guess and its image split the candidates alike, and
//! both or neither are candidates. The guesses that such maps turn into each other are an *orbit*. A
//! guess is dropped only once a lower image of it is found, so the lowest of each orbit always stays.

use mastermind_core::{Board, Code, narrow};

use crate::kernel::{Candidates, ones};

type Row = [u8; Board::MAX_PEGS];
type Renaming = [u8; Board::MAX_COLORS];

/// More maps than this cost more to try than they save. Leaving some out only keeps more guesses.
const MAX_MAPS: usize = 120;
const UNSET: u8 = u8::MAX;

/// The colors that are interchangeable, as bits.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SpareColors {
    /// In no candidate.
    pub(crate) absent: u64,
    /// In some candidate, but not yet played.
    pub(crate) unplayed: u64,
}

impl SpareColors {
    pub(crate) fn new(played: &[Code], candidates: &Candidates) -> Self {
        let absent = candidates.absent_colors();
        let all = (1 << candidates.board.colors()) - 1;
        let played = played.iter().flat_map(Code::colors);
        Self { absent, unplayed: played.fold(all & !absent, |rest, color| rest & !(1 << color)) }
    }

    /// The lowest color that can take the place of `color` where that first occurs in a guess,
    /// if the earlier pegs have `used` these colors.
    fn lowest_alike(self, color: u8, used: u64, repeats: bool) -> u8 {
        let choices = if self.absent >> color & 1 == 1 {
            if repeats { self.absent } else { self.absent & !used }
        } else if self.unplayed >> color & 1 == 1 {
            self.unplayed & !used
        } else {
            return color;
        };
        narrow(choices.trailing_zeros())
    }
}

/// The symmetries of a position.
#[derive(Debug)]
pub(crate) struct Symmetry {
    board: Board,
    spare: SpareColors,
    /// The *classes* of pegs, as bits. In every guess played, the pegs of a class had the same
    /// color.
    classes: Vec<u64>,
    /// For each peg, the one before it in its class, or else itself.
    previous: [usize; Board::MAX_PEGS],
    /// Where each peg goes and what each color becomes, in maps that move whole classes.
    maps: Vec<(Row, Renaming)>,
}

impl Symmetry {
    /// The symmetries once these guesses are `played`. `candidates` are all that are left.
    pub(crate) fn after(played: &[Code], candidates: &Candidates) -> Self {
        let board = candidates.board;
        let (mut classes, mut previous) = (Vec::<u64>::new(), std::array::from_fn(|peg| peg));
        for (peg, before) in previous.iter_mut().enumerate().take(board.pegs()) {
            let last = |class: u64| class.ilog2() as usize;
            let alike =
                |other| played.iter().all(|guess| guess.colors()[other] == guess.colors()[peg]);
            match classes.iter_mut().find(|class| alike(last(**class))) {
                Some(class) => (*before, *class) = (last(*class), *class | 1 << peg),
                None => classes.push(1 << peg),
            }
        }
        let spare = SpareColors::new(played, candidates);
        let mut symmetry = Self { board, spare, classes, previous, maps: Vec::new() };
        // Maps that move few classes come first: they drop the most guesses for their number.
        for moves in 2..=symmetry.classes.len() {
            symmetry.find_maps(played, &mut Vec::new(), [UNSET; Board::MAX_COLORS], moves);
        }
        symmetry
    }

    /// Finds the maps that send the first classes to `targets`, and move exactly `moves` of the
    /// others.
    fn find_maps(
        &mut self,
        played: &[Code],
        targets: &mut Vec<u64>,
        renaming: Renaming,
        moves: usize,
    ) {
        if self.maps.len() == MAX_MAPS || targets.len() + moves > self.classes.len() {
            return;
        }
        let Some(&class) = self.classes.get(targets.len()) else {
            let mut pegs = Row::default();
            for (&class, &target) in self.classes.iter().zip(&*targets) {
                ones(class).zip(ones(target)).for_each(|(from, to)| pegs[from] = narrow(to));
            }
            return self.maps.push((pegs, renaming));
        };
        for index in 0..self.classes.len() {
            let target = self.classes[index];
            let Some(moves) = moves.checked_sub(usize::from(target != class)) else { continue };
            let mut renaming = renaming;
            let rename = |guess: &Code| {
                let color = |pegs: u64| guess.colors()[pegs.trailing_zeros() as usize];
                let (from, to) = (usize::from(color(class)), color(target));
                if renaming[from] == UNSET && !renaming.contains(&to) {
                    renaming[from] = to;
                }
                renaming[from] == to
            };
            if target.count_ones() == class.count_ones()
                && !targets.contains(&target)
                && played.iter().all(rename)
            {
                targets.push(target);
                self.find_maps(played, targets, renaming, moves);
                targets.pop();
            }
        }
    }

    /// About how many guesses moving the pegs makes alike.
    pub(crate) fn peg_order(&self) -> u64 {
        let arrangements = self.classes.iter().flat_map(|class| 1..=u64::from(class.count_ones()));
        arrangements.product::<u64>() * (self.maps.len() as u64 + 1)
    }

    /// The lowest guess of every orbit, in symbol order. A few others may stay among them.
    pub(crate) fn representatives(&self) -> Vec<Code> {
        let mut found = Vec::new();
        self.extend(&mut Row::default(), 0, 0, &mut found);
        found
    }

    fn extend(&self, row: &mut Row, peg: usize, used: u64, found: &mut Vec<Code>) {
        if peg == self.board.pegs() {
            if !self.has_lower_image(row) {
                found.extend(self.board.code(&row[..peg]));
            }
            return;
        }
        for color in 0..narrow(self.board.colors()) {
            row[peg] = color;
            if self.may_be_lowest(row, peg, used) {
                self.extend(row, peg + 1, used | 1 << color, found);
            }
        }
    }

    /// Whether a code of the board is one of the [`representatives`](Self::representatives).
    pub(crate) fn represents(&self, guess: Code) -> bool {
        let (mut row, mut used) = (Row::default(), 0);
        for (peg, &color) in guess.colors().iter().enumerate() {
            row[peg] = color;
            if !self.may_be_lowest(&row, peg, used) {
                return false;
            }
            used |= 1 << color;
        }
        !self.has_lower_image(&row)
    }

    /// Whether a row that is the lowest of its orbit can have this color on `peg`: it is legal, not
    /// below the previous peg of its class, and if it is new and spare, the lowest that would do.
    fn may_be_lowest(&self, row: &Row, peg: usize, used: u64) -> bool {
        let (color, repeats) = (row[peg], self.board.repeats());
        let is_new = used >> color & 1 == 0;
        row[self.previous[peg]] <= color
            && if is_new { self.spare.lowest_alike(color, used, repeats) == color } else { repeats }
    }

    fn has_lower_image(&self, row: &Row) -> bool {
        let colors = &row[..self.board.pegs()];
        let is_lower = |mut image: Row| {
            self.sort_classes(&mut image);
            self.rename_spare_colors(&mut image);
            image < *row
        };
        let moved = |(pegs, renaming): &(Row, Renaming)| {
            let mut image = Row::default();
            for (&to, &color) in pegs.iter().zip(colors) {
                let renamed = renaming[usize::from(color)];
                image[usize::from(to)] = if renamed == UNSET { color } else { renamed };
            }
            image
        };
        let exchanged = |(low, high): (usize, usize)| {
            let (mut image, low, high): (_, u8, u8) = (*row, narrow(low), narrow(high));
            for color in &mut image[..colors.len()] {
                *color ^= if *color == low || *color == high { low ^ high } else { 0 };
            }
            image
        };
        // The unplayed colors already come in order, so exchanging two can lower the row only if a
        // class of several pegs is then sorted again.
        let used = colors.iter().fold(0, |used, color| used | 1 << color);
        let unplayed =
            if self.classes.len() < colors.len() { self.spare.unplayed & used } else { 0 };
        self.maps.iter().map(moved).any(is_lower)
            || ones(unplayed).zip(ones(unplayed).skip(1)).map(exchanged).any(is_lower)
    }

    fn sort_classes(&self, row: &mut Row) {
        for mut peg in 1..self.board.pegs() {
            while row[self.previous[peg]] > row[peg] {
                row.swap(self.previous[peg], peg);
                peg = self.previous[peg];
            }
        }
    }

    fn rename_spare_colors(&self, row: &mut Row) {
        let (mut renaming, mut used) = ([UNSET; Board::MAX_COLORS], 0);
        for color in &mut row[..self.board.pegs()] {
            let renamed = &mut renaming[usize::from(*color)];
            if *renamed == UNSET {
                *renamed = self.spare.lowest_alike(*color, used, self.board.repeats());
                used |= 1u64 << *renamed;
            }
            *color = *renamed;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::position;

    fn representatives(board: &str, turns: &str) -> Vec<Code> {
        let position = position(board, turns);
        let (board, played) =
            (position.board(), Vec::from_iter(position.turns().iter().map(|turn| turn.guess)));
        let set = Candidates::new(board, position.scoring(), position.candidates().collect());
        let symmetry = Symmetry::after(&played, &set);
        let found = symmetry.representatives();
        assert!(board.codes().filter(|&code| symmetry.represents(code)).eq(found.iter().copied()));
        found
    }

    #[test]
    fn the_openings_are_the_partitions_of_the_pegs() {
        let openings = representatives("4x6", "");
        assert_eq!(format!("{openings:?}"), "[1111, 1112, 1122, 1123, 1234]");
        assert_eq!(representatives("bulls-and-cows", "").len(), 1);
    }

    #[test]
    fn bulls_and_cows_has_twenty_second_guesses() {
        assert_eq!(representatives("bulls-and-cows", "1234=1,1").len(), 20);
    }
}
