//! What hard mode demands of the guesses on a set.
//!
//! Every candidate meets the demands, so they can be written as marks on any one of them: the pegs
//! that must stay as they are, and the pegs whose colors must be played somewhere.
//!
//! Demands only grow as a game goes on. So a part has no guess that its set lacks, and a guess that
//! tells nothing is still never best.

use mastermind_core::{Answer, Code, Turn};

use super::{
    key::{Key, Relabeling, Tag},
    space::{Id, Space},
};
use crate::kernel::ones;

/// What the turns so far demand of a guess.
#[derive(Clone, Copy, Debug)]
pub(super) struct Demands {
    candidate: Id,
    /// A bit for each of its pegs that was marked green.
    greens: u16,
    /// For a color that one answer marked n times, a bit for each of its first n pegs of that color.
    found: u16,
}

impl Demands {
    /// Those of every set outside hard mode.
    pub(super) const NONE: Self = Self { candidate: 0, greens: 0, found: 0 };

    pub(super) fn is_empty(self) -> bool {
        self.found == 0
    }

    /// The demands once `guess` has got the answer that `candidate` gives. That marks a color as
    /// often as both codes have it.
    #[inline]
    pub(super) fn after(self, space: &Space, guess: Code, candidate: Id) -> Self {
        if !space.is_hard {
            return self;
        }
        let (mut greens, mut found, own) = (self.greens, 0, space.colors(candidate));
        for (peg, &color) in own.iter().enumerate() {
            let count = |pegs: &[u8]| pegs.iter().filter(|&&other| other == color).count();
            let before = self.found(space).filter(|&other| other == color).count();
            greens |= u16::from(guess.colors()[peg] == color) << peg;
            found |= u16::from(count(&own[..peg]) < before.max(count(guess.colors()))) << peg;
        }
        Self { candidate, greens, found }
    }

    /// The demands after turns that `candidate` agrees with. An answer without marks adds none.
    pub(super) fn after_turns(self, space: &Space, turns: &[Turn], candidate: Id) -> Self {
        let marked = turns.iter().filter(|turn| matches!(turn.answer, Answer::Marks(_)));
        marked.fold(self, |demands, turn| demands.after(space, turn.guess, candidate))
    }

    /// Each peg that must stay, with its color.
    pub(super) fn greens(self, space: &Space) -> impl Iterator<Item = (usize, u8)> {
        let colors = space.colors(self.candidate);
        ones(self.greens.into()).map(|peg| (peg, colors[peg]))
    }

    /// Each color that must be played, as often as it must.
    pub(super) fn found(self, space: &Space) -> impl Iterator<Item = u8> {
        let colors = space.colors(self.candidate);
        ones(self.found.into()).map(|peg| colors[peg])
    }

    /// Adds the relabeled demands to `key`. Which candidate they are marked on makes no difference.
    pub(super) fn hash(self, space: &Space, names: &Relabeling, key: Key) -> Key {
        let name = |color: u8| u32::from(names.color(color));
        let key = self.found(space).fold(key, |key, color| key.with(Tag::Found, name(color)));
        self.greens(space).fold(key, |key, (peg, color)| {
            key.with(Tag::Green, u32::from(names.pegs[peg]) << 8 | name(color))
        })
    }
}
