//! The guesses of a board, grouped by their multiset of colors.

use std::sync::OnceLock;

use mastermind_core::{Board, Code, narrow};

use crate::kernel::MAX_LANES;

/// A byte for each of 64 multisets or guesses.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Plane(pub(super) [u8; MAX_LANES]);

pub(super) struct Multisets {
    board: Board,
    /// In the order of their lowest guesses.
    all: Vec<MultisetEntry>,
    /// For each 64 multisets, the planes that [`Self::plane`] numbers.
    planes: Vec<Plane>,
    /// By shape, each made when first needed.
    arrangements: Vec<OnceLock<Arrangements>>,
}

pub(super) struct MultisetEntry {
    pub(super) lowest: Code,
    /// Its different colors in order, repeated in each [`table_width`] bytes.
    pub(super) colors: [u8; 16],
    /// Its *shape*: a bit for each peg of `lowest` whose color differs from the next peg's.
    shape: u16,
}

/// Every order of the pegs of a multiset, lowest first. Multisets of one shape share them.
pub(super) struct Arrangements {
    pub(super) count: usize,
    /// For each 64 guesses, a plane for each peg: an index into [`MultisetEntry::colors`], which for
    /// tables of 8 entries points into the second copy on odd pegs.
    pub(super) planes: Vec<Plane>,
}

/// The entries in the table of one peg: at least the colors that a guess can have.
pub(super) const fn table_width(pegs: usize) -> usize {
    if pegs <= 8 { 8 } else { 16 }
}

impl Multisets {
    pub(super) fn new(board: Board) -> Self {
        let mut all = Vec::new();
        list(board, &mut Vec::new(), &mut all);
        let arrangements = (0..1 << (board.pegs() - 1)).map(|_| OnceLock::new()).collect();
        let mut multisets = Self { board, all, planes: Vec::new(), arrangements };

        let per_chunk = multisets.planes_per_chunk();
        let mut planes =
            vec![Plane([0; MAX_LANES]); multisets.all.len().div_ceil(MAX_LANES) * per_chunk];
        for (index, multiset) in multisets.all.iter().enumerate() {
            let (planes, lane) = (&mut planes[index / MAX_LANES * per_chunk..], index % MAX_LANES);
            for &color in multiset.lowest.colors() {
                let count = &mut planes[multisets.plane(color.into(), 0)].0[lane];
                *count += 1;
                let times = usize::from(*count);
                planes[multisets.plane(color.into(), times)].0[lane] = 1;
            }
        }
        multisets.planes = planes;
        multisets
    }

    /// The plane that is 1 where `color` comes at least so many `times`, or for 0 times the one
    /// that counts it. Plane 0 is empty.
    pub(super) fn plane(&self, color: usize, times: usize) -> usize {
        1 + color * (self.board.pegs() + 1) + times
    }

    fn planes_per_chunk(&self) -> usize {
        self.plane(self.board.colors(), 0)
    }

    /// The multisets, 64 at a time, with their planes.
    pub(super) fn chunks(&self) -> impl Iterator<Item = (&[MultisetEntry], &[Plane])> {
        self.all.chunks(MAX_LANES).zip(self.planes.chunks(self.planes_per_chunk()))
    }

    pub(super) fn arrangements(&self, multiset: &MultisetEntry) -> &Arrangements {
        self.arrangements[usize::from(multiset.shape)]
            .get_or_init(|| Arrangements::new(self.board.pegs(), multiset.shape))
    }

    /// The arrangement at `index`.
    pub(super) fn guess(&self, multiset: &MultisetEntry, index: usize) -> Code {
        let pegs = self.board.pegs();
        let planes = &self.arrangements(multiset).planes[index / MAX_LANES * pegs..][..pegs];
        let mut row = [0; Board::MAX_PEGS];
        for (color, plane) in row.iter_mut().zip(planes) {
            *color = multiset.colors[usize::from(plane.0[index % MAX_LANES])];
        }
        self.board.code(&row[..pegs]).expect("every arrangement of a code is a code")
    }
}

fn list(board: Board, row: &mut Vec<u8>, all: &mut Vec<MultisetEntry>) {
    if let Ok(lowest) = board.code(row) {
        let (mut colors, mut shape) = ([u8::MAX; 16], 0u16);
        for (peg, &color) in row.iter().enumerate() {
            colors[shape.count_ones() as usize] = color;
            shape |= u16::from(row.get(peg + 1).is_some_and(|&next| next != color)) << peg;
        }
        let width = table_width(board.pegs());
        colors.copy_within(..16 - width, width);
        return all.push(MultisetEntry { lowest, colors, shape });
    }
    let least = row.last().map_or(0, |last| last + u8::from(!board.repeats()));
    for color in least..narrow(board.colors()) {
        row.push(color);
        list(board, row, all);
        row.pop();
    }
}

impl Arrangements {
    fn new(pegs: usize, shape: u16) -> Self {
        let mut row: Vec<u8> =
            (0..pegs).map(|peg| narrow((shape & ((1 << peg) - 1)).count_ones())).collect();
        let (mut count, mut planes) = (0, Vec::new());
        loop {
            let (first, lane) = (count / MAX_LANES * pegs, count % MAX_LANES);
            planes.resize(first + pegs, Plane([0; MAX_LANES]));
            for (peg, &color) in row.iter().enumerate() {
                planes[first + peg].0[lane] = color + narrow::<u8, _>(peg * table_width(pegs) % 16);
            }
            count += 1;
            if !next_arrangement(&mut row) {
                planes.shrink_to_fit();
                return Self { count, planes };
            }
        }
    }
}

/// Steps to the next higher order of `row`, if there is one.
fn next_arrangement(row: &mut [u8]) -> bool {
    let Some(pivot) = row.windows(2).rposition(|pair| pair[0] < pair[1]) else { return false };
    row[pivot + 1..].reverse();
    let higher = row[pivot + 1..].partition_point(|&color| color <= row[pivot]);
    row.swap(pivot, pivot + 1 + higher);
    true
}
