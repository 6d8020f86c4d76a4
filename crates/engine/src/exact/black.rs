//! Keys under the rule that tells only the black pegs.
//!
//! An answer then never compares one peg with another. So where every code is a legal guess, the
//! colors of each peg may be renamed on their own, and that changes no set's total: 11 and 22 take
//! as many guesses as 12 and 21. As in `key`, any such relabeling is sound, and a poor one only
//! misses a match.

use mastermind_core::{Board, Scoring, narrow};

use super::{
    key::{CELLS, Key, Tag, combine},
    space::{Id, Space},
};

/// Whether the rule is that one, and any color may stand on any peg of a guess.
pub(super) fn applies(space: &Space) -> bool {
    let symbols = space.board.colors() + usize::from(space.has_blanks);
    space.scoring == Scoring::Black
        && space.is_symmetric()
        && symbols.checked_pow(narrow(space.board.pegs())) == Some(space.codes.len())
}

/// The key of a set, with its pegs and each peg's colors in the order of their signatures.
pub(super) fn key(space: &Space, set: &[Id]) -> Key {
    let (pegs, colors) = (space.board.pegs(), space.board.colors());
    let signatures = &mut [1; CELLS][..pegs * colors];
    for _ in 0..2 {
        refine(space, set, signatures);
    }
    // Of colors with the same signature one is singled out, and the others' then follow from it.
    while let Some(tied) = lowest_tie(signatures) {
        signatures[tied] = combine(signatures[tied], 1) | 1;
        refine(space, set, signatures);
    }

    let base = narrow::<u32, _>(colors) + u32::from(space.has_blanks);
    let mut highest = [0; Board::MAX_PEGS];
    for (highest, peg) in highest.iter_mut().zip(signatures.chunks_exact(colors)) {
        *highest = peg.iter().copied().fold(0, u32::max);
    }
    let mut terms = [0; CELLS];
    for (peg, own) in signatures.chunks_exact(colors).enumerate() {
        let weight = base.pow(rank(&highest[..pegs], peg));
        (0..colors).for_each(|color| terms[peg * colors + color] = rank(own, color) * weight);
    }
    let number = |&id: &Id| cells(space, id).map(|cell| terms[cell]).sum();
    set.iter().map(number).fold(Key::empty(space), |key, number| key.with(Tag::Code, number))
}

/// For each peg of a code, where its color is among all the pegs' colors.
#[inline(always)]
fn cells(space: &Space, id: Id) -> impl Iterator<Item = usize> {
    let colors = space.board.colors();
    space.colors(id).iter().enumerate().map(move |(peg, &color)| peg * colors + usize::from(color))
}

/// Mixes into the signature of each color on each peg those that it shares a candidate or the peg
/// with. It is 0 if no candidate has the color there.
fn refine(space: &Space, set: &[Id], signatures: &mut [u32]) {
    let mut sums = [0u64; CELLS];
    for &id in set {
        let sum = cells(space, id).fold(0u32, |sum, cell| sum.wrapping_add(signatures[cell]));
        let hash = u64::from(combine(sum, 0) | 1);
        cells(space, id).for_each(|cell| sums[cell] += hash);
    }
    let colors = space.board.colors();
    for (signatures, sums) in signatures.chunks_exact_mut(colors).zip(sums.chunks_exact(colors)) {
        for (signature, &sum) in signatures.iter_mut().zip(sums) {
            *signature = combine(*signature, (sum & 0xffff_ffff) as u32);
        }
        let peg = signatures.iter().fold(0, |sum: u32, &own| sum.wrapping_add(own));
        for (signature, &sum) in signatures.iter_mut().zip(sums) {
            *signature = if sum == 0 { 0 } else { combine(*signature, peg) | 1 };
        }
    }
}

/// The first place of the lowest signature that occurs twice, 0 aside.
fn lowest_tie(signatures: &[u32]) -> Option<usize> {
    let is_tied = |own| own != 0 && signatures.iter().filter(|&&other| other == own).count() > 1;
    (0..signatures.len()).filter(|&cell| is_tied(signatures[cell])).min_by_key(|&c| signatures[c])
}

/// The place of one of `values` in a stable sort.
fn rank(values: &[u32], index: usize) -> u32 {
    let before =
        values.iter().zip(0..).filter(|&(&other, at)| (other, at) < (values[index], index));
    narrow(before.count())
}

#[cfg(test)]
mod tests {
    use mastermind_core::{Random, Ruleset};

    use super::*;

    #[test]
    fn most_sets_have_the_key_of_their_relabelings_and_none_has_anothers() {
        let space = Space::new(&Ruleset::default().with_scoring(Scoring::Black));
        let (mut random, mut keys) = (Random::from_seed(1), std::collections::BTreeSet::new());
        let mut matched = 0;
        for _ in 0..100 {
            let (mut pegs, mut colors) = ([0, 1, 2, 3], [[0, 1, 2, 3, 4, 5]; 4]);
            random.shuffle(&mut pegs);
            colors.iter_mut().for_each(|colors| random.shuffle(colors));
            let relabel = |&id: &Id| {
                let image = pegs.map(|peg| colors[peg][usize::from(space.colors(id)[peg])]);
                space.id(space.board.code(&image).unwrap())
            };
            let set = Vec::from_iter(space.ids().filter(|_| random.below(60) == 0));
            let image = Vec::from_iter(set.iter().map(relabel));
            matched += usize::from(key(&space, &set) == key(&space, &image));
            keys.insert(key(&space, &set));
        }
        assert!(keys.len() == 100 && matched >= 90, "{matched}");
    }
}
