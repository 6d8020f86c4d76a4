//! Guesses that a set's own symmetries make alike.
//!
//! A relabeling that keeps the rules and maps a set onto itself maps the parts of any guess onto
//! those of its image, so the two have the same total. Each symmetry used is checked against the
//! set's key, which in hard mode covers its demands; one that is missed only costs time. A color
//! that no candidate has is never demanded, so such colors are alike in hard mode too.

use mastermind_core::{Board, Code, Symmetries, narrow};

use super::{
    demands::Demands,
    key::{COLORS, ColorCounts, Key, Relabeling, Signatures, slot},
    space::{Id, Space},
};

/// The most orders of pegs that are tried on one set. Any further symmetries are missed.
const MAX_TRIALS: usize = 2000;

/// Drops the guesses that a symmetry of `set` turns into lower ones, and returns the work done.
pub(super) fn keep_lowest<T: Copy>(
    space: &Space,
    set: &[Id],
    demands: Demands,
    guesses: &mut Vec<T>,
    id: impl Fn(&T) -> Id + Copy,
) -> u64 {
    if !space.is_symmetric() {
        return 0;
    }
    let orbits = Orbits::new(space, set, demands);
    let (pegs, symmetries) = (space.board.pegs() as u64, orbits.generators.len() as u64);
    let mut work = (set.len() as u64 * (symmetries + 1) + 20 * pegs) * pegs;
    for symmetry in orbits.swaps.iter().chain(&orbits.generators) {
        work += guesses.len() as u64 * pegs;
        drop_lowered(space, symmetry, guesses, id);
    }
    // A guess that is left may still become a lower one by a generator followed by several swaps.
    if !orbits.swaps.is_empty() {
        work += guesses.len() as u64 * pegs * (symmetries + 1) * 2;
        guesses.retain(|guess| orbits.is_lowest(id(guess)));
    }
    work
}

/// Drops the guesses that `symmetry` turns into lower ones.
fn drop_lowered<T: Copy>(
    space: &Space,
    symmetry: &Relabeling,
    guesses: &mut Vec<T>,
    id: impl Fn(&T) -> Id,
) {
    // Read a code as a number, with the blank as the highest digit. Then its image less the code is
    // a sum with a term for each peg and its color, and the image is lower if the sum is negative.
    let (pegs, colors) = (space.board.pegs(), space.board.colors());
    let (mut weights, blank) = ([1; Board::MAX_PEGS], narrow::<i32, _>(colors));
    (1..pegs).rev().for_each(|peg| weights[peg - 1] = weights[peg] * (blank + 1));
    // Most symmetries leave most pegs alone, and those add nothing.
    let keeps_colors = (0..colors).all(|color| usize::from(symmetry.colors[color]) == color);
    let changed = (0..pegs).filter(|&peg| !keeps_colors || usize::from(symmetry.pegs[peg]) != peg);
    let rises_of = |peg: usize| {
        let (from, to) = (weights[peg], weights[usize::from(symmetry.pegs[peg])]);
        let mut rises = [0; COLORS];
        for ((color, rise), &image) in (0..blank).zip(&mut rises).zip(&symmetry.colors) {
            *rise = to * i32::from(image) - from * color;
        }
        rises[slot(Code::BLANK)] = (to - from) * blank;
        (peg, rises)
    };
    let rises: Vec<_> = changed.map(rises_of).collect();
    // Which guesses stay is hard to predict, so this has no branch.
    let mut kept = 0;
    for index in 0..guesses.len() {
        let guess = guesses[index];
        let code = space.colors(id(&guess));
        let rise: i32 = rises.iter().map(|(peg, rises)| rises[slot(code[*peg])]).sum();
        guesses[kept] = guess;
        kept += usize::from(rise >= 0);
    }
    guesses.truncate(kept);
}

struct Orbits<'a> {
    space: &'a Space,
    /// For each color, the lowest with which it can be swapped.
    classes: [u8; COLORS],
    /// For each color, the next with which it can be swapped. Where colors may merge, a color that
    /// no candidate has is its own successor, since one such color can stand for them all.
    successors: [u8; COLORS],
    /// Symmetries that swap two colors.
    swaps: Vec<Relabeling>,
    /// Symmetries that move pegs.
    generators: Vec<Relabeling>,
}

impl<'a> Orbits<'a> {
    fn new(space: &'a Space, set: &[Id], demands: Demands) -> Self {
        let counts = ColorCounts::of(space, set);
        let mut finder = Finder { space, set, demands, counts, key: None, trials: 0 };
        let (pegs, colors) = (space.board.pegs(), space.board.colors());

        let identity = Relabeling::identity();
        let (mut classes, mut successors) = (identity.colors, identity.colors);
        let mut swaps = Vec::new();
        for color in 0..colors {
            if let Some(earlier) = (0..color).rev().find(|&earlier| finder.swaps(earlier, color)) {
                classes[color] = classes[earlier];
                swaps.push(Relabeling::swap(earlier, color));
                if !(finder.is_unused(color) && space.merges_colors) {
                    successors[earlier] = narrow(color);
                }
            }
        }

        // For each peg and each later place, look for a symmetry that moves the peg there and keeps
        // the earlier pegs in place. Together these generate every symmetry that moves pegs.
        let (mut generators, mut signatures) = (Vec::new(), Signatures::EMPTY);
        for peg in 0..pegs {
            for image in peg + 1..pegs {
                generators.extend(finder.extend(identity, peg, image, signatures, signatures));
            }
            signatures.fold(finder.counts.peg(peg));
        }
        Self { space, classes, successors, swaps, generators }
    }

    /// Whether no single symmetry makes a lower code of `guess`. That holds for the lowest code of
    /// each orbit, and for few others.
    fn is_lowest(&self, guess: Id) -> bool {
        let code = self.space.colors(guess);
        let stays = |image: &[u8]| !self.can_lower(image, code);
        stays(code)
            && self.generators.iter().all(|generator| stays(&generator.image(code)[..code.len()]))
    }

    /// Whether swapping colors can turn `image` into a code below `code`. The lowest result comes
    /// from giving each color, as it first appears, the lowest of its class that is still free.
    #[inline]
    fn can_lower(&self, image: &[u8], code: &[u8]) -> bool {
        let (mut next, mut names) = (self.classes, [u8::MAX; COLORS]);
        for (&color, &own) in image.iter().zip(code) {
            let name = &mut names[slot(color)];
            if *name == u8::MAX {
                let next = &mut next[slot(self.classes[slot(color)])];
                (*name, *next) = (*next, self.successors[slot(*next)]);
            }
            if *name != own {
                return *name < own;
            }
        }
        false
    }
}

struct Finder<'a> {
    space: &'a Space,
    set: &'a [Id],
    demands: Demands,
    counts: ColorCounts,
    key: Option<Key>,
    trials: usize,
}

impl Finder<'_> {
    fn is_unused(&self, color: usize) -> bool {
        (0..self.counts.pegs).all(|peg| self.counts.peg(peg)[color] == 0)
    }

    fn swaps(&mut self, a: usize, b: usize) -> bool {
        may_become(self.space.symmetries.colors, a, b)
            && (0..self.counts.pegs).all(|peg| self.counts.peg(peg)[a] == self.counts.peg(peg)[b])
            && (self.is_unused(a) || self.preserves(&Relabeling::swap(a, b)))
    }

    fn preserves(&mut self, relabeling: &Relabeling) -> bool {
        let Self { space, set, demands, .. } = *self;
        let key = *self.key.get_or_insert_with(|| Relabeling::identity().key(space, set, demands));
        relabeling.key(space, set, demands) == key
    }

    /// Looks for a symmetry that places the pegs before `peg` as `partial` does, and sends `peg` to
    /// the place that `partial` has at `choice`. `from` holds the signatures of the colors on the
    /// pegs placed so far, and `to` those on their images.
    fn extend(
        &mut self,
        mut partial: Relabeling,
        peg: usize,
        choice: usize,
        mut from: Signatures,
        mut to: Signatures,
    ) -> Option<Relabeling> {
        let (Symmetries { pegs: free_pegs, colors: free_colors, .. }, place) =
            (self.space.symmetries, partial.pegs[choice].into());
        let (own, image) = (self.counts.peg(peg), self.counts.peg(place));
        if self.trials == MAX_TRIALS
            || !may_become(free_pegs.into(), peg, place)
            || from.digest(own) != to.digest(image)
        {
            return None;
        }
        self.trials += 1;
        partial.pegs.swap(peg, choice);
        from.fold(own);
        to.fold(image);
        let ColorCounts { pegs, colors, .. } = self.counts;
        if peg + 1 < pegs {
            return (peg + 1..pegs)
                .find_map(|choice| self.extend(partial, peg + 1, choice, from, to));
        }
        let mut taken = 0u64;
        for color in 0..colors {
            let alike = |&other: &usize| {
                taken >> other & 1 == 0
                    && to.0[other] == from.0[color]
                    && may_become(free_colors, color, other)
            };
            let other = (0..colors).find(alike)?;
            taken |= 1 << other;
            partial.colors[color] = narrow(other);
        }
        self.preserves(&partial).then_some(partial)
    }
}

/// Whether one peg or color may be relabeled as another, if those in `free` may be exchanged.
fn may_become(free: u64, from: usize, to: usize) -> bool {
    from == to || free >> from & free >> to & 1 == 1
}
