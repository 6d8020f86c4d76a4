//! Samples candidates where they cannot be counted, by moving a population of codes toward them.
//!
//! A code's error is how far its answers are from the real ones, so a candidate has none. Each
//! round lowers the error that is allowed, replaces the codes above it by copies of the others, and
//! sends every code on a random walk within it. The population stays about evenly spread over the
//! codes allowed, so the product of the shares that survive estimates the share of candidates.

use mastermind_core::{Board, Code, Random, narrow};

use super::{constraints::Constraints, domains::Domains};
use crate::{Control, Stop, clue::Clue, multiset::multiset};

/// The size of the population once the time is up, so that the search ends soon.
const HURRIED_POPULATION: usize = 16;
/// One code in so many survives a round.
const THINNING: usize = 3;
/// The rounds in a row without progress after which the search gives up.
const PATIENCE: usize = 4;
/// A walk takes a step for each peg and clue. The bounds, if there are any, count as so many clues.
const BOUNDS_STEPS: usize = 12;

const LANES: usize = 16;
type Lanes = [i16; LANES];

/// Where a search ended.
pub(super) struct Population {
    pub(super) codes: Vec<Code>,
    /// The estimated number of candidates, if the codes are candidates and not just near misses.
    pub(super) count: Option<f64>,
    /// Whether the time ran out, so that few codes were used.
    pub(super) hurried: bool,
}

/// Searches with `population` codes, and multiplies them to `size` if they reach the candidates.
pub(super) fn search(
    constraints: &Constraints,
    population: usize,
    size: usize,
    random: &mut Random,
    control: &Control,
) -> Result<Population, Stop> {
    let (board, mut walk) = (constraints.bounds.board, Walk::new(constraints, control));
    let mut codes: Vec<_> =
        (0..population).map(|_| random.code(board)).map(|code| (0, code)).collect();
    codes.iter_mut().for_each(|(error, code)| *error = walk.start(*code));
    let (mut count, mut allowed, mut stalls) = (board.size() as f64, i64::MAX, 0);
    while allowed > 0 && stalls < PATIENCE {
        codes.sort_by_key(|&(error, _)| error);
        let before = codes.len();
        if codes[0].0 < allowed {
            (allowed, stalls) = (codes[before / THINNING].0.min(allowed - 1), 0);
            codes.retain(|&(error, _)| error <= allowed);
            count *= codes.len() as f64 / before as f64;
        } else {
            stalls += 1;
        }
        random.shuffle(&mut codes);
        codes =
            walk.spread(&codes, if allowed == 0 { size } else { population }, allowed, random)?;
    }
    Ok(Population {
        codes: codes.into_iter().map(|(_, code)| code).collect(),
        count: (allowed == 0).then_some(count),
        hurried: walk.hurried,
    })
}

/// The tables with which a random walk updates a code's error. Each row has two sums for each clue,
/// its black pegs and its total. If there are bounds, two more sums must be 0: the pegs whose color
/// is not allowed, and how far the counts of the colors are outside their ranges.
struct Walk<'a> {
    board: Board,
    control: &'a Control,
    hurried: bool,
    steps: usize,
    width: usize,
    /// By peg and color: what they add to the sums.
    places: Vec<Lanes>,
    /// By color and count: what one more peg of that color adds.
    counts: Vec<Lanes>,
    /// The sums of the real answers, negated.
    wanted: Vec<Lanes>,
    /// The current code's sums less the real ones.
    gaps: Vec<Lanes>,
}

impl<'a> Walk<'a> {
    fn new(Constraints { clues, bounds, .. }: &Constraints, control: &'a Control) -> Self {
        let board = bounds.board;
        let (pegs, colors) = (board.pegs(), board.colors());
        let is_bounded = *bounds != Domains::new(board);
        let width = (2 * (clues.len() + usize::from(is_bounded))).div_ceil(LANES);
        let row = |sums: &dyn Fn(&Clue) -> [i16; 2], outside: [i16; 2]| {
            let mut row = vec![[0; LANES]; width];
            let sums = clues.iter().map(sums).chain(is_bounded.then_some(outside)).flatten();
            row.as_flattened_mut().iter_mut().zip(sums).for_each(|(lane, sum)| *lane = sum);
            row
        };
        let place = |index: usize| {
            let (peg, color) = (index / colors, narrow(index % colors));
            let is_outside = bounds.pegs[peg] >> color & 1 == 0;
            row(&|clue| [clue.hits(peg, color).into(), 0], [is_outside.into(), 0])
        };
        let count = |index: usize| {
            let (color, count) = (index / pegs, narrow(index % pegs));
            let further =
                i16::from(count >= bounds.most[color]) - i16::from(count < bounds.least[color]);
            row(&|clue| [0, clue.added(color, count).into()], [0, further])
        };
        let lacking = bounds.least.iter().map(|&count| i16::from(count)).sum();
        Self {
            board,
            control,
            hurried: false,
            steps: pegs * (2 + clues.len().min(24) + usize::from(is_bounded) * BOUNDS_STEPS),
            width,
            places: (0..pegs * colors).flat_map(place).collect(),
            counts: (0..colors * pegs).flat_map(count).collect(),
            wanted: row(&|clue| [-i16::from(clue.black), -i16::from(clue.total)], [0, lacking]),
            gaps: Vec::new(),
        }
    }

    /// Walks from each of `codes` in turn until there are `size`, or a few if the time is up.
    fn spread(
        &mut self,
        codes: &[(i64, Code)],
        size: usize,
        allowed: i64,
        random: &mut Random,
    ) -> Result<Vec<(i64, Code)>, Stop> {
        let mut spread = Vec::new();
        for &(_, code) in codes.iter().cycle().take(size.max(1)) {
            match self.control.check() {
                Err(Stop::TimeLimit) => self.hurried = true,
                result => result?,
            }
            if self.hurried && spread.len() >= HURRIED_POPULATION {
                break;
            }
            spread.push(self.wander(code, allowed, random));
        }
        Ok(spread)
    }

    fn place(&self, peg: usize, color: u8) -> &[Lanes] {
        &self.places[(peg * self.board.colors() + usize::from(color)) * self.width..][..self.width]
    }

    fn count(&self, color: u8, count: u8) -> &[Lanes] {
        let row = usize::from(color) * self.board.pegs() + usize::from(count);
        &self.counts[row * self.width..][..self.width]
    }

    /// Makes `code` the current one, and gives its error.
    fn start(&mut self, code: Code) -> i64 {
        let mut gaps = std::mem::take(&mut self.gaps);
        gaps.clone_from(&self.wanted);
        let mut counts = [0; Board::MAX_COLORS];
        for (peg, &color) in code.colors().iter().enumerate() {
            let count = &mut counts[usize::from(color)];
            let rows = self.place(peg, color).iter().zip(self.count(color, *count));
            for (gaps, (place, count)) in gaps.iter_mut().zip(rows) {
                *gaps = add(add(*gaps, *place), *count);
            }
            *count += 1;
        }
        self.gaps = gaps;
        self.gaps.iter().map(|&gaps| squares(gaps)).sum()
    }

    /// Swaps and recolors pegs at random, keeping each step that stays within `allowed`. A step is
    /// as likely as its reverse, so no code is favored.
    fn wander(&mut self, code: Code, allowed: i64, random: &mut Random) -> (i64, Code) {
        let mut error = self.start(code);
        let (mut gaps, mut tried) = (self.gaps.clone(), self.gaps.clone());
        let (mut pegs, mut counts) = (code.colors().to_vec(), multiset(code.colors()));
        for _ in 0..self.steps {
            let bits = random.bits();
            let below =
                |bound: usize, shift: u32| ((bits >> shift & 0xffff) as usize * bound) >> 16;
            let (peg, color) = (below(pegs.len(), 0), narrow(below(self.board.colors(), 16)));
            let other = if bits >> 63 == 0 {
                Some(below(pegs.len(), 32))
            } else if self.board.repeats() {
                None
            } else {
                pegs.iter().position(|&used| used == color)
            };
            let (old, new) = (pegs[peg], other.map_or(color, |other| pegs[other]));
            if old == new {
                continue;
            }
            let (gained, lost) = match other {
                Some(other) => (self.place(other, old), self.place(other, new)),
                None => (
                    self.count(new, counts[usize::from(new)]),
                    self.count(old, counts[usize::from(old)] - 1),
                ),
            };
            let (set, cleared) = (self.place(peg, new), self.place(peg, old));
            let mut next = 0;
            for at in 0..self.width {
                let change = subtract(add(set[at], gained[at]), add(cleared[at], lost[at]));
                tried[at] = add(gaps[at], change);
                next += squares(tried[at]);
            }
            if next <= allowed {
                error = next;
                std::mem::swap(&mut gaps, &mut tried);
                pegs[peg] = new;
                match other {
                    Some(other) => pegs[other] = old,
                    None => {
                        counts[usize::from(old)] -= 1;
                        counts[usize::from(new)] += 1;
                    }
                }
            }
        }
        (error, self.board.code(&pegs).expect("each step keeps the code legal"))
    }
}

// Nothing here can overflow; wrapping arithmetic lets the loops become vector code in every profile.

#[inline]
fn add(a: Lanes, b: Lanes) -> Lanes {
    std::array::from_fn(|lane| a[lane].wrapping_add(b[lane]))
}

#[inline]
fn subtract(a: Lanes, b: Lanes) -> Lanes {
    std::array::from_fn(|lane| a[lane].wrapping_sub(b[lane]))
}

#[inline]
fn squares(gaps: Lanes) -> i64 {
    gaps.iter().fold(0i16, |sum, &gap| sum.wrapping_add(gap.wrapping_mul(gap))).into()
}
