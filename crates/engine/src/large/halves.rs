//! The arrangements of a multiset on half of the pegs, grouped by the black pegs that they get.

use std::{ops::Range, rc::Rc};

use hashbrown::HashMap;
use mastermind_core::narrow;

use super::{domains::Domains, meter::Meter};
use crate::{
    Stop,
    clue::{Clue, NO_COLOR},
};

/// The clues that fit in a [`Slack`].
pub(super) const MAX_CLUES: usize = 12;
/// The most memory that the tables of one half may hold, in words: 8 MiB.
const MAX_WORDS: usize = 1 << 20;
/// The words that a table costs beside its groups.
const TABLE_WORDS: usize = 16;

const WAYS_BITS: u32 = 16;
const EACH_CLUE: Slack = 0x1111_1111_1111;

/// Up to eight sorted colors, a byte each and counted from 1. The highest is in the lowest byte.
pub(super) type PackedMultiset = u64;

/// Four bits for each clue: how many more black pegs this half could get before it had too many.
pub(super) type Slack = u64;

/// A slack, and how many arrangements have it: at most 8!, which fits in the low bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Group(u64);

impl Group {
    pub(super) fn slack(self) -> Slack {
        self.0 >> WAYS_BITS
    }

    pub(super) fn ways(self) -> u64 {
        self.0 & ((1 << WAYS_BITS) - 1)
    }
}

pub(super) struct Half {
    pegs: usize,
    /// For each of the half's pegs and each color, a 1 for the clues that get a black peg from it.
    hits: Vec<Vec<Slack>>,
    /// For each of the half's pegs, a bit for each color that it can take.
    allowed: Vec<u64>,
    /// The groups of each multiset, laid on the half's first pegs, by slack.
    tables: HashMap<PackedMultiset, Rc<[Group]>>,
    words: usize,
}

impl Half {
    pub(super) fn new(pegs: Range<usize>, bounds: &Domains, clues: &[&Clue]) -> Self {
        let mut hits = vec![vec![0; bounds.board.colors()]; pegs.len()];
        let mut slack = 0;
        for (lane, clue) in clues.iter().enumerate() {
            slack |= u64::from(clue.black).min(pegs.len() as u64) << (4 * lane);
            for (hits, &color) in hits.iter_mut().zip(&clue.places[pegs.clone()]) {
                if color != NO_COLOR {
                    hits[usize::from(color)] |= 1 << (4 * lane);
                }
            }
        }
        let empty = Rc::from([Group(slack << WAYS_BITS | 1)]);
        let allowed = bounds.pegs[pegs.clone()].to_vec();
        Self { pegs: pegs.len(), hits, allowed, tables: HashMap::from([(0, empty)]), words: 0 }
    }

    /// The slack of a half with no black peg.
    pub(super) fn full_slack(&self) -> Slack {
        self.tables[&0][0].slack()
    }

    /// The arrangements of `multiset` that give no clue too many black pegs.
    pub(super) fn table(
        &mut self,
        multiset: PackedMultiset,
        meter: &mut Meter,
    ) -> Result<Rc<[Group]>, Stop> {
        if let Some(table) = self.tables.get(&multiset) {
            return Ok(Rc::clone(table));
        }
        let mut groups = Vec::new();
        for (color, rest) in without_each(multiset) {
            if self.allowed[size(rest)] >> color & 1 == 0 {
                continue;
            }
            let hit = self.hits[size(rest)][color];
            let table = self.table(rest, meter)?;
            meter.spend(30 + 8 * table.len())?;
            let fitting = table.iter().filter(|group| {
                let pairs = group.slack() | group.slack() >> 2;
                hit & !(pairs | pairs >> 1) & EACH_CLUE == 0
            });
            groups.extend(fitting.map(|group| Group(group.0 - (hit << WAYS_BITS))));
        }
        // The stable sort merges the sorted runs.
        groups.sort();
        groups.dedup_by(|next, kept| {
            let same = next.slack() == kept.slack();
            kept.0 += if same { next.ways() } else { 0 };
            same
        });
        let table = Rc::from(groups.as_slice());
        // When memory runs short, the table of a whole half is not kept, as it can be made again
        // from the smaller ones. Those must be kept, since `arrangement` reads them.
        if size(multiset) < self.pegs || self.words < MAX_WORDS / 2 {
            self.words += groups.len() + TABLE_WORDS;
            self.tables.insert(multiset, Rc::clone(&table));
        }
        if self.words > MAX_WORDS { Err(Stop::WorkLimit) } else { Ok(table) }
    }

    /// Writes arrangement number `index` of a group from the table of `multiset`.
    pub(super) fn arrangement(
        &self,
        mut multiset: PackedMultiset,
        mut slack: Slack,
        mut index: u64,
        colors: &mut [u8],
    ) {
        for (peg, place) in colors.iter_mut().enumerate().rev() {
            for (color, rest) in
                without_each(multiset).filter(|(color, _)| self.allowed[peg] >> color & 1 == 1)
            {
                let (table, before) = (&self.tables[&rest], slack + self.hits[peg][color]);
                let found = table.binary_search_by_key(&before, |group| group.slack());
                let ways = found.map_or(0, |at| table[at].ways());
                if index < ways {
                    (*place, multiset, slack) = (narrow(color), rest, before);
                    break;
                }
                index -= ways;
            }
        }
    }
}

/// `multiset` with one more peg, whose color is at least its highest.
pub(super) fn with(multiset: PackedMultiset, color: u8) -> PackedMultiset {
    multiset << 8 | u64::from(color + 1)
}

fn size(multiset: PackedMultiset) -> usize {
    (u64::BITS - multiset.leading_zeros()).div_ceil(8) as usize
}

/// Each distinct color of `multiset`, with the multiset that is left without one peg of it.
fn without_each(multiset: PackedMultiset) -> impl Iterator<Item = (usize, PackedMultiset)> {
    (0..size(multiset)).filter_map(move |place| {
        let (high, low) = (multiset >> (8 * place), multiset & ((1 << (8 * place)) - 1));
        let [color, next, ..] = high.to_le_bytes();
        (color != next).then(|| (usize::from(color - 1), (high >> 8) << (8 * place) | low))
    })
}
