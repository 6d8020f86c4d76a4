//! Ruling out most guesses of a multiset, one group of candidates at a time.
//!
//! Each byte of a vector is a guess, and each of its bits a candidate. A table for each peg says
//! which of eight candidates have each color there, so one lookup compares that peg of every guess
//! with all eight, and adding the pegs' rows bit by bit gives the blacks.
//!
//! A group's *floor* is the least that it can cost any guess. A guess is dropped when the cost of
//! the groups scored so far, plus the floors of the others, is above the limit. The sieve may keep
//! a guess that costs more than the limit, but never drops one that does not.

use std::ops::Range;

use mastermind_core::{Board, narrow};

use super::{
    criterion::Criterion,
    multisets::{Arrangements, MultisetEntry, Plane, table_width},
};
use crate::kernel::{Bytes, Candidates, Digits, MAX_LANES, Simd, ones};

const SLOTS: usize = Board::MAX_PEGS + 1;
/// A byte can count the candidates of so many blocks of eight.
const RUN: usize = 31;
/// Up to so many candidates, few parts have over 15 codes. Costs then come from a table of 16
/// entries, which prices a larger part as one of 15: too low, so no guess is wrongly dropped.
const SMALL: usize = 96;

/// The candidates of a multiset, by their matches.
pub(super) struct Groups<const N: usize> {
    /// From 1 match up.
    groups: [Group; N],
    /// No guess of the multiset costs less.
    pub(super) floor: u64,
}

#[derive(Clone, Copy, Default)]
struct Group {
    size: u32,
    /// The most parts that it can have.
    parts: u32,
    floor: u64,
}

impl<const N: usize> Groups<N> {
    #[inline(always)]
    pub(super) fn new(
        criterion: Criterion,
        all: usize,
        parts: &[u32; SLOTS],
        size: impl Fn(usize) -> u32,
    ) -> Self {
        let (mut groups, mut floor, mut unmatched) = ([Group::default(); N], 0, narrow(all));
        for (index, group) in groups.iter_mut().enumerate() {
            let (size, parts) = (size(index + 1), parts[index + 1]);
            // Spelling out both cases makes each divisor a constant.
            let most = narrow::<u32, _>(index) + 2;
            let least = if parts == most {
                criterion.floor(size, most)
            } else {
                criterion.floor(size, most - 1)
            };
            *group = Group { size, parts: parts.min(size), floor: least };
            floor = criterion.join(floor, group.floor);
            unmatched -= size;
        }
        Self { groups, floor: criterion.join(floor, criterion.part(unmatched)) }
    }

    pub(super) fn size(&self, matches: usize) -> u32 {
        self.groups[matches - 1].size
    }

    /// For each group that can rule a guess out, a key that ends in its index. The higher the key,
    /// the more guesses it is likely to rule out.
    #[inline(always)]
    fn priorities(&self, criterion: Criterion, limit: u64) -> [u32; N] {
        let mut keys = [0; N];
        for (index, (key, group)) in (0..).zip(keys.iter_mut().zip(&self.groups)) {
            let (matters, weight) = match criterion {
                Criterion::Knuth => {
                    (criterion.part(group.size) > limit, group.size * 6 / (index + 4))
                }
                Criterion::MostParts => (group.size > 1, group.parts),
                Criterion::ExpectedSize | Criterion::Entropy => (group.size > 1, group.size),
            };
            *key = if matters { weight << 4 | index } else { 0 };
        }
        keys
    }
}

/// A vector of guesses, of which some are still in the running.
#[derive(Clone, Copy)]
struct Guesses<B> {
    /// What the groups so far cost each, in the sieve's units.
    spent: B,
    alive: u64,
    /// The index of the arrangement in its first lane.
    start: usize,
}

pub(super) struct Sieve<'a, S: Simd, const N: usize> {
    simd: S,
    candidates: &'a Candidates,
    criterion: Criterion,
    /// The pegs of each candidate, with a color that no guess has after the last.
    rows: Vec<[u8; 16]>,
    guesses: Vec<Guesses<S::Bytes>>,
    /// The cost so far of each guess of the batch, for the cases in which it does not fit a byte.
    spent: Vec<u64>,
    members: Vec<u32>,
    /// For each block of eight members, the table of each peg.
    tables: Vec<Plane>,
}

impl<'a, S: Simd, const N: usize> Sieve<'a, S, N> {
    /// The most guesses that are sifted together.
    pub(super) const BATCH: usize = 8192;
    const WIDTH: usize = table_width(N);
    /// The planes that the tables of one block take.
    const BLOCK: usize = (N * Self::WIDTH).div_ceil(MAX_LANES);

    pub(super) fn new(simd: S, candidates: &'a Candidates, criterion: Criterion) -> Self {
        let mut rows = vec![[u8::MAX - 1; 16]; candidates.len()];
        for (row, code) in rows.iter_mut().zip(&candidates.codes) {
            row.iter_mut().zip(code.colors()).take(N).for_each(|(peg, &color)| *peg = color);
        }
        let (guesses, spent, members, tables) = Default::default();
        Self { simd, candidates, criterion, rows, guesses, spent, members, tables }
    }

    /// Starts over with the first batch of these arrangements.
    #[inline(always)]
    pub(super) fn fill(&mut self, range: Range<usize>) {
        let end = range.end.min(range.start + Self::BATCH);
        self.guesses.clear();
        for start in (range.start..end).step_by(S::LANES) {
            let alive = u64::MAX >> (64 - S::LANES.min(end - start));
            self.guesses.push(Guesses { spent: self.simd.splat(0), alive, start });
        }
    }

    /// The lowest arrangement that is still in the running.
    #[inline(always)]
    pub(super) fn first(&self) -> Option<usize> {
        self.guesses.first().map(|first| first.start + first.alive.trailing_zeros() as usize)
    }

    pub(super) fn drop_first(&mut self) {
        let alive = &mut self.guesses[0].alive;
        *alive &= *alive - 1;
        if *alive == 0 {
            self.guesses.remove(0);
        }
    }

    /// Drops guesses that cost more than `limit`, which is at least the floor of `groups`.
    #[inline(always)]
    pub(super) fn sift(
        &mut self,
        multiset: &MultisetEntry,
        arrangements: &Arrangements,
        groups: &Groups<N>,
        limit: u64,
    ) {
        let (simd, criterion) = (self.simd, self.criterion);
        let mut priorities = groups.priorities(criterion, limit);
        // What the groups so far may cost together.
        let mut allowed = limit - groups.floor;
        let mut fresh = true;
        while !self.guesses.is_empty() {
            let key = priorities.into_iter().fold(0, u32::max);
            if key == 0 {
                return;
            }
            let index = key as usize % 16;
            priorities = priorities.map(|other| if other == key { 0 } else { other });
            let group = groups.groups[index];
            self.tabulate(multiset, index + 1);
            let scorer = GroupScorer::<S, N> {
                simd,
                arrangements,
                pegs: self.candidates.board.pegs(),
                tables: &self.tables,
                size: group.size,
                matches: index + 1,
            };
            let guesses = &mut self.guesses;
            match criterion {
                Criterion::MostParts => {
                    let allowed = simd.splat(allowed.min(255) as u8);
                    keep(
                        guesses,
                        #[inline(always)]
                        |guesses| {
                            let lost =
                                simd.splat(narrow(group.parts)) - scorer.parts(guesses.start);
                            guesses.spent = if fresh { lost } else { guesses.spent + lost };
                            guesses.spent.le_bits(allowed)
                        },
                    );
                }
                Criterion::Knuth if group.size < 256 => keep(
                    guesses,
                    #[inline(always)]
                    |guesses| {
                        let (unplaced, sizes) =
                            scorer.sizes(guesses.start, scorer.tables, group.size);
                        let mut largest = unplaced;
                        for size in sizes {
                            largest = largest.max(size);
                        }
                        largest.le_bits(simd.splat(narrow::<u8, _>(limit) + 1))
                    },
                ),
                Criterion::ExpectedSize | Criterion::Entropy if self.rows.len() <= SMALL => {
                    allowed += group.floor;
                    // Costs are rounded down to a unit that lets the limit fit a byte.
                    let shift = (u64::BITS - limit.leading_zeros()).saturating_sub(8);
                    let costs = std::array::from_fn(|size| {
                        (criterion.part(narrow(size)) >> shift).min(255) as u8
                    });
                    let (costs, allowed) =
                        (simd.table(&costs), simd.splat(narrow(allowed >> shift)));
                    keep(
                        guesses,
                        #[inline(always)]
                        |guesses| {
                            let (unplaced, sizes) =
                                scorer.sizes(guesses.start, scorer.tables, group.size);
                            let mut spent = costs.lookup(unplaced.min(simd.splat(15)));
                            for size in sizes {
                                spent =
                                    spent.saturating_add(costs.lookup(size.min(simd.splat(15))));
                            }
                            guesses.spent =
                                if fresh { spent } else { guesses.spent.saturating_add(spent) };
                            guesses.spent.le_bits(allowed)
                        },
                    );
                }
                _ => {
                    allowed =
                        if criterion == Criterion::Knuth { limit } else { allowed + group.floor };
                    self.spent.resize(Self::BATCH.min(arrangements.count).max(self.spent.len()), 0);
                    let spent = &mut self.spent;
                    let fresh = fresh || criterion == Criterion::Knuth;
                    keep(
                        guesses,
                        #[inline(always)]
                        |guesses| {
                            let costs = scorer.costs(guesses.start, guesses.alive, criterion);
                            let spent = &mut spent[guesses.start % Self::BATCH..];
                            let mut within = 0;
                            for lane in ones(guesses.alive) {
                                spent[lane] = costs[lane] + if fresh { 0 } else { spent[lane] };
                                within |= u64::from(spent[lane] <= allowed) << lane;
                            }
                            within
                        },
                    );
                }
            }
            fresh = false;
        }
    }

    /// Builds the tables of the group that has so many `matches`.
    #[inline(always)]
    fn tabulate(&mut self, multiset: &MultisetEntry, matches: usize) {
        let simd = self.simd;
        let pegs: [u8; 256] = const {
            let (mut pegs, mut entry) = ([0; 256], 0);
            while entry < 256 {
                pegs[entry] = (entry / Self::WIDTH).to_le_bytes()[0];
                entry += 1;
            }
            pegs
        };
        self.candidates.matching::<N>(multiset.lowest, matches, &mut self.members);
        self.tables.resize(self.members.len().div_ceil(8) * Self::BLOCK, Plane([0; MAX_LANES]));
        let colors = simd.table(&multiset.colors);
        for (index, members) in self.members.chunks(8).enumerate() {
            let block = &mut self.tables[index * Self::BLOCK..][..Self::BLOCK];
            for entry in (0..N * Self::WIDTH).step_by(S::LANES) {
                let (pegs, mut bits) = (simd.load(&pegs[entry..]), simd.splat(0));
                for &member in members {
                    let row = simd.table(&self.rows[member as usize]);
                    bits = (bits + bits).increment(row.lookup(pegs).equals(colors));
                }
                bits.store(&mut block[entry / MAX_LANES].0[entry % MAX_LANES..]);
            }
        }
    }
}

/// Keeps the lanes for which `test` sets a bit, and the vectors that still have one.
#[inline(always)]
fn keep<B: Copy>(all: &mut Vec<Guesses<B>>, mut test: impl FnMut(&mut Guesses<B>) -> u64) {
    let mut kept = 0;
    for index in 0..all.len() {
        let mut guesses = all[index];
        guesses.alive &= test(&mut guesses);
        all[kept] = guesses;
        kept += usize::from(guesses.alive != 0);
    }
    all.truncate(kept);
}

/// Scores vectors of guesses against one group.
struct GroupScorer<'a, S, const N: usize> {
    simd: S,
    arrangements: &'a Arrangements,
    pegs: usize,
    tables: &'a [Plane],
    size: u32,
    matches: usize,
}

impl<S: Simd, const N: usize> GroupScorer<'_, S, N> {
    const BLOCK: usize = Sieve::<S, N>::BLOCK;

    #[inline(always)]
    fn load(&self, start: usize) -> [S::Bytes; N] {
        let planes = &self.arrangements.planes[start / MAX_LANES * self.pegs..][..self.pegs];
        // An index from 128 up looks up nothing.
        let mut guesses = [self.simd.splat(128); N];
        for (peg, guesses) in guesses.iter_mut().enumerate() {
            if let Some(plane) = planes.get(peg) {
                *guesses = self.simd.load(&plane.0[start % MAX_LANES..]);
            }
        }
        guesses
    }

    #[inline(always)]
    fn blacks(&self, guesses: &[S::Bytes; N], block: &[Plane]) -> Digits<S::Bytes, N> {
        let mut rows = *guesses;
        for (peg, row) in rows.iter_mut().enumerate() {
            let table = peg * table_width(N) / 16;
            *row = self.simd.table(&block[table / 4].0.as_chunks().0[table % 4]).lookup(*row);
        }
        Digits::sum(rows)
    }

    /// The number of parts into which each guess splits the group.
    #[inline(always)]
    fn parts(&self, start: usize) -> S::Bytes {
        let (simd, guesses) = (self.simd, self.load(start));
        let (mut unplaced, mut seen) = (simd.splat(0), [simd.splat(0); N]);
        let mut left = self.size;
        for block in self.tables.chunks_exact(Self::BLOCK) {
            let blacks = self.blacks(&guesses, block);
            let members = simd.splat(u8::MAX.unbounded_shr(8u32.saturating_sub(left)));
            left = left.saturating_sub(8);
            unplaced = unplaced | blacks.equal(0) & members;
            for (index, seen) in seen.iter_mut().enumerate() {
                *seen = *seen | blacks.equal(index + 1);
            }
        }
        let mut parts = unplaced.min(simd.splat(1));
        for seen in seen {
            parts = parts + seen.min(simd.splat(1));
        }
        parts
    }

    /// Of the `size` candidates in `tables`, under 256, how many have no black, and 1 and up.
    #[inline(always)]
    fn sizes(&self, start: usize, tables: &[Plane], size: u32) -> (S::Bytes, [S::Bytes; N]) {
        let (simd, guesses) = (self.simd, self.load(start));
        let mut sizes = [simd.splat(0); N];
        if self.matches <= 3 {
            self.count(&guesses, tables, &mut sizes[..3]);
        } else {
            self.count(&guesses, tables, &mut sizes);
        }
        let mut unplaced = simd.splat(narrow(size));
        for size in sizes {
            unplaced = unplaced - size;
        }
        (unplaced, sizes)
    }

    #[inline(always)]
    fn count(&self, guesses: &[S::Bytes; N], tables: &[Plane], sizes: &mut [S::Bytes]) {
        for block in tables.chunks_exact(Self::BLOCK) {
            let blacks = self.blacks(guesses, block);
            for (index, size) in sizes.iter_mut().enumerate() {
                *size = *size + self.simd.count_ones(blacks.equal(index + 1));
            }
        }
    }

    /// What a group of any size costs the guesses in the lanes `alive`.
    #[inline(always)]
    fn costs(&self, start: usize, alive: u64, criterion: Criterion) -> [u64; MAX_LANES] {
        let mut wide = [[0u32; MAX_LANES]; N];
        for run in self.tables.chunks(RUN * Self::BLOCK) {
            let (_, sizes) = self.sizes(start, run, 0);
            for (wide, size) in wide.iter_mut().zip(sizes) {
                let mut bytes = [0; MAX_LANES];
                size.store(&mut bytes);
                for lane in 0..S::LANES {
                    wide[lane] += u32::from(bytes[lane]);
                }
            }
        }
        let mut costs = [0; MAX_LANES];
        for lane in ones(alive) {
            let mut unplaced = self.size;
            for sizes in &wide[..self.matches] {
                costs[lane] = criterion.join(costs[lane], criterion.part(sizes[lane]));
                unplaced -= sizes[lane];
            }
            costs[lane] = criterion.join(costs[lane], criterion.part(unplaced));
        }
        costs
    }
}
