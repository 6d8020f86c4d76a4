//! A *ceiling* for every guess on a set: a number of parts that it does not exceed.
//!
//! On a word list the usual guess makes under half the parts of the best. So ceilings that are far
//! from exact still leave only a few guesses to be scored.

use super::{columns::Columns, marks::Marks, rows::Table};
use crate::{
    exact::{
        partition::MAX_SCAN,
        pruning::{Rule, Settings},
        space::Id,
    },
    kernel::{BLOCK, Backend, dispatch, ones},
};

/// So many guesses are scored before what they show is used to sift the next.
const HANDFUL: usize = 256;

pub(super) struct Ceilings<'a> {
    guesses: &'a [Id],
    /// By guess, and 0 past the last. A ceiling stops at 255.
    parts: Vec<u8>,
    backend: Backend,
}

impl<'a> Ceilings<'a> {
    pub(super) fn new(
        table: &Table,
        set: &[Id],
        Columns { ids: guesses, blocks }: &'a Columns,
        settings: Settings,
        work: &mut u64,
    ) -> Self {
        let (marks, backend) = (Marks::new(&table.space, set), settings.backend);
        let mut parts = vec![0; blocks.len() * BLOCK];
        dispatch!(backend, |simd| marks.most_parts(simd, blocks, &mut parts));
        parts[guesses.len()..].fill(0);
        *work += (300 + 10 * set.len() + parts.len() / 8 * table.space.board.pegs()) as u64;
        // On a small set the marks allow fewer parts than an opening makes.
        if set.len() > MAX_SCAN && settings.uses(Rule::Openings) {
            let openings = table.opening_parts(backend);
            let openings = guesses.iter().map_while(|&guess| openings.get(guess as usize));
            parts.iter_mut().zip(openings).for_each(|(own, &most)| *own = most.min(*own));
        }
        Self { guesses, parts, backend }
    }

    /// Whether three guesses in four may make so many parts.
    pub(super) fn most_reach(&self, parts: u8) -> bool {
        let reaching = |block: &[u8; BLOCK]| {
            usize::from(block.iter().map(|&own| u8::from(own >= parts)).sum::<u8>())
        };
        4 * self.blocks().iter().map(reaching).sum::<usize>() > 3 * self.parts.len()
    }

    /// A ceiling that some fifty guesses reach: the median of the highest in each lane of a block.
    pub(super) fn high(&self) -> u8 {
        let mut highest = [1; BLOCK];
        for block in self.blocks() {
            highest = std::array::from_fn(|lane| highest[lane].max(block[lane]));
        }
        *highest.select_nth_unstable(BLOCK / 2).1
    }

    /// The next handful of guesses whose ceilings are from `least` to `most`. It starts at `block`,
    /// and moves that on.
    pub(super) fn sift(&self, block: &mut usize, least: u8, most: u8) -> Vec<Id> {
        let (least, mut handful) = (least.max(1), Vec::with_capacity(HANDFUL + BLOCK));
        dispatch!(self.backend, |simd| {
            while least <= most && *block < self.blocks().len() && handful.len() < HANDFUL {
                for lane in ones(simd.within(&self.blocks()[*block], least, most)) {
                    handful.push(self.guesses[*block * BLOCK + lane]);
                }
                *block += 1;
            }
        });
        handful
    }

    #[inline(always)]
    fn blocks(&self) -> &[[u8; BLOCK]] {
        self.parts.as_chunks().0
    }
}
