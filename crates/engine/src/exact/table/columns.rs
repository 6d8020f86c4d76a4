//! The columns of the table that hard mode leaves to a set.

use mastermind_core::narrow;

use crate::{
    exact::{
        demands::Demands,
        space::{Id, Space},
    },
    kernel::{BLOCK, Backend, Blocks, Bytes, Simd, dispatch, ones},
};

/// Guesses in ascending order, laid out to be scored together.
pub(super) struct Columns {
    pub(super) ids: Vec<Id>,
    pub(super) blocks: Blocks,
}

impl Columns {
    pub(super) fn new(space: &Space, ids: Vec<Id>) -> Self {
        let blocks = Blocks::new(space.board, ids.iter().map(|&id| &space.codes[id as usize]));
        Self { ids, blocks }
    }

    /// Those that meet the `demands`.
    pub(super) fn meeting(&self, space: &Space, demands: Demands, backend: Backend) -> Self {
        let (greens, found) = (demands.greens(space), Vec::from_iter(demands.found(space)));
        let times = |color| narrow(found.iter().filter(|&&own| own == color).count());
        let found = Vec::from_iter(found.iter().map(|&color| (color, times(color))));
        let (greens, mut ids) = (Vec::from_iter(greens), Vec::new());
        dispatch!(backend, |simd| self.select(simd, space.board.pegs(), &greens, &found, &mut ids));
        Self::new(space, ids)
    }

    /// Lists the guesses that have a color on each of some pegs, and some colors so many times.
    #[inline(always)]
    fn select<S: Simd>(
        &self,
        simd: S,
        pegs: usize,
        greens: &[(usize, u8)],
        found: &[(u8, u8)],
        ids: &mut Vec<Id>,
    ) {
        let zero = simd.splat(0);
        for (index, own) in self.ids.chunks(S::LANES).enumerate() {
            let first = index * S::LANES;
            let (block, mut unmet) =
                (&self.blocks.block(first / BLOCK, pegs)[first % BLOCK..], zero);
            for &(peg, color) in greens {
                unmet = unmet | (simd.load(&block[peg * BLOCK..]) ^ simd.splat(color));
            }
            for &(color, times) in found {
                let mut held = zero;
                for peg in 0..pegs {
                    held =
                        held.increment(simd.load(&block[peg * BLOCK..]).equals(simd.splat(color)));
                }
                unmet = unmet | simd.splat(times).saturating_sub(held);
            }
            ids.extend(ones(unmet.eq_bits(zero)).filter_map(|lane| own.get(lane)));
        }
    }

    /// About the memory that they take.
    pub(super) fn bytes(&self) -> usize {
        200 + self.ids.capacity() * size_of::<Id>() + self.blocks.bytes()
    }
}
