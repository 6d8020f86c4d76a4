//! The keys under which the memo stores sets of codes.
//!
//! Renaming colors and reordering pegs, as far as the rules' [`Symmetries`] go, changes no set's
//! total. A set is therefore relabeled before it is hashed, in a way that tends to bring equivalent
//! sets to the same form. Any such relabeling is sound: a poor one only misses a match.

use mastermind_core::{Board, Code, Symmetries, mix, narrow};

use super::{
    demands::Demands,
    space::{Id, Space},
};
use crate::kernel::ones;

/// The colors of a guess in a game with symmetries: those of the largest board, and the blank,
/// which is never relabeled.
pub(super) const COLORS: usize = Board::MAX_COLORS + 1;

/// The place of a color among those.
#[inline(always)]
pub(super) fn slot(color: u8) -> usize {
    usize::from(color).min(COLORS - 1)
}

/// No board that is small enough to search has more pegs times colors.
pub(super) const CELLS: usize = 132;

/// The sum of the hashes of a set's codes and tags. Checkpoints store keys, so the hash is fixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Key(pub(super) u64, pub(super) u32);

/// What a number in a key stands for: a code of the set, or a condition under which a bound holds.
#[derive(Clone, Copy)]
pub(super) enum Tag {
    Code = 0,
    GuessesLeft = 1,
    Guess = 2,
    Width = 3,
    /// The codes of a list were relabeled. A checkpoint may also hold keys that name them by their
    /// places in the list, and the two kinds must not be taken for each other.
    Relabeled = 4,
    Green = 5,
    Found = 6,
    Penalty = 7,
}

impl Key {
    /// The key of no codes.
    pub(super) fn empty(space: &Space) -> Self {
        let is_marked = space.is_listed && space.is_symmetric();
        if is_marked { Self::default().with(Tag::Relabeled, 0) } else { Self::default() }
    }

    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "any 32 bits of a hash will do")]
    pub(super) fn with(self, tag: Tag, value: u32) -> Self {
        let hash = mix((tag as u64) << 32 | u64::from(value));
        Self(self.0.wrapping_add(hash), self.1.wrapping_add(mix(hash) as u32))
    }
}

/// How many codes of a set have each color on each peg.
pub(super) struct ColorCounts {
    pub(super) pegs: usize,
    pub(super) colors: usize,
    /// By peg and then color.
    counts: [u32; CELLS],
}

impl ColorCounts {
    pub(super) fn of(space: &Space, set: &[Id]) -> Self {
        let (pegs, colors) = (space.board.pegs(), space.board.colors());
        let mut counts = [0; CELLS];
        for &id in set {
            for (peg, &color) in space.colors(id).iter().enumerate() {
                counts[peg * colors + usize::from(color)] += 1;
            }
        }
        Self { pegs, colors, counts }
    }

    pub(super) fn peg(&self, peg: usize) -> &[u32] {
        &self.counts[peg * self.colors..][..self.colors]
    }
}

/// For each color, a hash of its counts on the pegs folded in so far. A symmetry can map a color
/// only to one with the same signature.
#[derive(Clone, Copy)]
pub(super) struct Signatures(pub(super) [u32; Board::MAX_COLORS]);

impl Signatures {
    pub(super) const EMPTY: Self = Self([0; Board::MAX_COLORS]);

    #[inline]
    pub(super) fn fold(&mut self, peg: &[u32]) {
        self.0
            .iter_mut()
            .zip(peg)
            .for_each(|(signature, &count)| *signature = combine(*signature, count));
    }

    /// A hash of the signatures with `peg` folded in, whatever the order of the colors.
    #[inline]
    pub(super) fn digest(&self, peg: &[u32]) -> u32 {
        self.0
            .iter()
            .zip(peg)
            .fold(0, |sum, (&signature, &count)| sum.wrapping_add(combine(signature, count)))
    }
}

/// A quick hash of two numbers. Its constants are arbitrary, but keys depend on them.
#[inline]
pub(super) fn combine(signature: u32, count: u32) -> u32 {
    let product = (signature ^ count).wrapping_add(0x9e37).wrapping_mul(0x85eb_ca6b);
    product ^ product >> 15
}

/// A new place for each peg, and a new number for each color.
#[derive(Clone, Copy, Debug)]
pub(super) struct Relabeling {
    pub(super) pegs: [u8; Board::MAX_PEGS],
    pub(super) colors: [u8; COLORS],
}

impl Relabeling {
    pub(super) fn identity() -> Self {
        Self {
            pegs: std::array::from_fn(|peg| narrow(peg)),
            colors: std::array::from_fn(
                |slot| if slot < COLORS - 1 { narrow(slot) } else { Code::BLANK },
            ),
        }
    }

    /// Exchanges two colors.
    pub(super) fn swap(a: usize, b: usize) -> Self {
        let mut swap = Self::identity();
        swap.colors.swap(a, b);
        swap
    }

    pub(super) fn swap_pegs(a: usize, b: usize) -> Self {
        let mut swap = Self::identity();
        swap.pegs.swap(a, b);
        swap
    }

    /// What a color becomes. The further letters of a list stay as they are.
    #[inline]
    pub(super) fn color(&self, color: u8) -> u8 {
        self.colors[..Board::MAX_COLORS].get(usize::from(color)).copied().unwrap_or(color)
    }

    /// What a code becomes, padded.
    #[inline]
    pub(super) fn image(&self, code: &[u8]) -> [u8; Board::MAX_PEGS] {
        let mut image = [0; Board::MAX_PEGS];
        for (&color, &place) in code.iter().zip(&self.pegs) {
            image[usize::from(place)] = self.colors[slot(color)];
        }
        image
    }

    /// Orders the pegs and colors that the rules let move, by their counts in a set alone. Pegs are
    /// placed one at a time, so that a tie between symmetric pegs is broken once and all later
    /// choices follow from it.
    pub(super) fn standard(space: &Space, set: &[Id]) -> Self {
        if !space.is_symmetric() {
            return Self::identity();
        }
        let (counts, mut signatures) = (ColorCounts::of(space, set), Signatures::EMPTY);
        for peg in 0..counts.pegs {
            let digest = Signatures::EMPTY.digest(counts.peg(peg));
            for (signature, &count) in signatures.0.iter_mut().zip(counts.peg(peg)) {
                *signature = signature.wrapping_add(combine(digest, count));
            }
        }
        let Symmetries { pegs, colors, .. } = space.symmetries;
        let (mut relabeling, mut waiting) = (Self::identity(), u64::from(pegs));
        for place in ones(pegs.into()) {
            let peg =
                ones(waiting).min_by_key(|&peg| signatures.digest(counts.peg(peg))).unwrap_or(0);
            waiting &= !(1 << peg);
            relabeling.pegs[peg] = narrow(place);
            signatures.fold(counts.peg(peg));
        }
        let mut order = [0; Board::MAX_COLORS];
        let order = &mut order[..colors.count_ones() as usize];
        for (entry, color) in order.iter_mut().zip(ones(colors)) {
            *entry = signatures.0[color] << 6 | narrow::<u32, _>(color);
        }
        order.sort_unstable();
        for (entry, number) in order.iter().zip(ones(colors)) {
            relabeling.colors[*entry as usize % 64] = narrow(number);
        }
        relabeling
    }

    /// The key of the relabeled codes, each under `tag`, added to `key`.
    pub(super) fn hash(&self, space: &Space, key: Key, tag: Tag, ids: &[Id]) -> Key {
        if !space.is_symmetric() {
            return ids.iter().fold(key, |key, &id| key.with(tag, id));
        }
        // A code is a number in this base, with a blank as the last digit. Even 9x9 without repeats
        // stays below 2^32.
        let base = narrow::<u32, _>(space.board.colors()) + u32::from(space.has_blanks);
        let digits = self.colors.map(|color| u32::from(color).min(base - 1));
        let mut weights = [0; Board::MAX_PEGS];
        for (weight, &place) in weights.iter_mut().zip(&self.pegs[..space.board.pegs()]) {
            *weight = base.pow(place.into());
        }
        ids.iter().fold(key, |key, &id| {
            let digits = space.colors(id).iter().map(|&color| digits[slot(color)]);
            key.with(tag, digits.zip(&weights).map(|(digit, weight)| digit * weight).sum())
        })
    }

    /// The key of a relabeled set, and of the demands that say which guesses it has.
    pub(super) fn key(&self, space: &Space, set: &[Id], demands: Demands) -> Key {
        let key = self.hash(space, Key::empty(space), Tag::Code, set);
        if demands.is_empty() { key } else { demands.hash(space, self, key) }
    }
}
