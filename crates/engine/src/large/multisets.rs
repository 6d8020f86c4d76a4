//! Listing the multisets that give every turn its total of black and white.

use mastermind_core::{Board, narrow};

use super::{domains::Domains, meter::Meter};
use crate::{Stop, clue::Clue, multiset::Multiset};

/// The most multisets that are listed: 4.5 MiB of them.
const MAX_MULTISETS: usize = 1 << 17;

/// Every multiset within `bounds` that gives each clue its total.
pub(super) fn list(
    bounds: &Domains,
    clues: &[Clue],
    meter: &mut Meter,
) -> Result<Vec<Multiset>, Stop> {
    let mut search = MultisetLister::new(bounds, clues, meter)?;
    search.choose(0, bounds.board.pegs())?;
    Ok(search.found)
}

/// Each table holds rows of one number for each clue.
struct MultisetLister<'a, 'm> {
    board: Board,
    /// By color: the fewest and the most pegs that it and the later colors have together.
    from: Vec<(usize, usize)>,
    width: usize,
    /// By color and count: what they add to the totals.
    matches: Vec<i8>,
    /// By color and pegs left: the least and the most that the colors from there on can add.
    least: Vec<i8>,
    most: Vec<i8>,
    /// By color: what the colors from there on must add.
    needed: Vec<i8>,
    multiset: Multiset,
    found: Vec<Multiset>,
    meter: &'a mut Meter<'m>,
}

impl<'a, 'm> MultisetLister<'a, 'm> {
    fn new(bounds: &Domains, clues: &[Clue], meter: &'a mut Meter<'m>) -> Result<Self, Stop> {
        let board = bounds.board;
        let (width, colors) = (clues.len(), board.colors());
        let sum = |counts: &[u8]| counts.iter().copied().map(usize::from).sum();
        let from =
            (0..=colors).map(|color| (sum(&bounds.least[color..]), sum(&bounds.most[color..])));
        let size = (colors + 1) * (board.pegs() + 1) * width;
        meter.spend(size * board.pegs())?;
        let mut needed: Vec<_> = clues.iter().map(|clue| clue.total as i8).collect();
        needed.resize((colors + 1) * width, 0);
        let mut search = Self {
            board,
            from: from.collect(),
            width,
            matches: vec![0; size],
            least: vec![i8::MAX / 2; size],
            most: vec![i8::MIN / 2; size],
            needed,
            multiset: [0; Board::MAX_COLORS],
            found: Vec::new(),
            meter,
        };
        let end = search.row(colors, 0);
        search.least[end..end + width].fill(0);
        search.most[end..end + width].fill(0);
        for color in (0..colors).rev() {
            for pegs in 0..=board.pegs() {
                let here = search.row(color, pegs);
                for count in search.counts(color, pegs) {
                    let rest = search.row(color + 1, pegs - count);
                    for (lane, clue) in clues.iter().enumerate() {
                        let added = clue.matches(color, narrow(count)) as i8;
                        search.least[here + lane] =
                            search.least[here + lane].min(added + search.least[rest + lane]);
                        search.most[here + lane] =
                            search.most[here + lane].max(added + search.most[rest + lane]);
                    }
                }
                for (lane, clue) in clues.iter().enumerate() {
                    search.matches[here + lane] = clue.matches(color, narrow(pegs)) as i8;
                }
            }
        }
        Ok(search)
    }

    fn row(&self, color: usize, pegs: usize) -> usize {
        (color * (self.board.pegs() + 1) + pegs) * self.width
    }

    /// The counts of `color` after which the later colors can fill the rest of `pegs`.
    fn counts(&self, color: usize, pegs: usize) -> std::ops::Range<usize> {
        let ((least, most), (least_later, most_later)) = (self.from[color], self.from[color + 1]);
        let start = pegs.saturating_sub(most_later).max(least - least_later);
        start..(pegs + 1).saturating_sub(least_later).min(most - most_later + 1)
    }

    fn choose(&mut self, color: usize, pegs: usize) -> Result<(), Stop> {
        if pegs == 0 {
            self.found.push(self.multiset);
            return if self.found.len() > MAX_MULTISETS { Err(Stop::WorkLimit) } else { Ok(()) };
        }
        let width = self.width;
        for count in self.counts(color, pegs) {
            self.meter.spend(8 + width)?;
            let (here, rest) = (self.row(color, count), self.row(color + 1, pegs - count));
            let (before, after) = self.needed[color * width..][..2 * width].split_at_mut(width);
            let added = &self.matches[here..][..width];
            let (least, most) = (&self.least[rest..][..width], &self.most[rest..][..width]);
            let mut fits = true;
            for lane in 0..width {
                after[lane] = before[lane].wrapping_sub(added[lane]);
                fits &= (least[lane] <= after[lane]) & (after[lane] <= most[lane]);
            }
            if fits {
                self.multiset[color] = narrow(count);
                self.choose(color + 1, pegs - count)?;
            }
        }
        self.multiset[color] = 0;
        Ok(())
    }
}
