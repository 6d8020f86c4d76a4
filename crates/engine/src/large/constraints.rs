//! All that a position says of the secret, under any rules but a list.
//!
//! Black and white pegs, or either sum alone, are [`Clue`]s. Marks, hints and a color that cannot
//! lead each speak of single pegs or single colors, so they narrow the [`Domains`] from the start.

use std::collections::HashSet;

use mastermind_core::{Answer, Code, Mark, Marks, Position, Scoring, Turn};

use super::domains::Domains;
use crate::{
    clue::{Clue, NO_COLOR},
    multiset::multiset,
    parts::can_tell,
};

pub(super) struct Constraints {
    /// The clues in the order of the turns, without duplicates.
    pub(super) clues: Vec<Clue>,
    pub(super) bounds: Domains,
    /// Guesses that got the full total and did not win. They may meet every other constraint.
    anagrams: HashSet<Code>,
}

impl Constraints {
    /// `None` if an answer is one that no code gives.
    pub(super) fn of(position: &Position) -> Option<Self> {
        let bounds = Domains::new(position.board());
        let mut all = Self { clues: Vec::new(), bounds, anagrams: HashSet::new() };
        if let Some(color) = position.rules().no_leading() {
            all.bounds.pegs[0] &= !(1 << color);
        }
        for hint in position.hints() {
            let least = &mut all.bounds.least[usize::from(hint.color)];
            *least = least.saturating_add(1);
        }
        for &turn in position.turns() {
            all.add(turn, position.scoring())?;
        }
        let mut seen = HashSet::new();
        all.clues.retain(|clue| seen.insert(clue.clone()));
        all.bounds.is_nonempty().then_some(all)
    }

    fn add(&mut self, Turn { guess, answer }: Turn, scoring: Scoring) -> Option<()> {
        let (pegs, (black, white)) = (guess.colors().len(), answer.counts());
        let sum = black.checked_add(white).filter(|&sum| usize::from(sum) <= pegs)?;
        let (black, total) = match answer {
            Answer::Marks(marks) => return self.mark(guess, marks),
            Answer::Black(black) => (Some(black), None),
            Answer::Total(total) => {
                self.anagrams.extend((usize::from(total) == pegs).then_some(guess));
                (None, Some(total))
            }
            Answer::Pair(..) if !can_tell(scoring, answer) => return None,
            Answer::Pair(..) | Answer::Won(_) => (Some(black), Some(sum)),
        };
        self.clues.push(Clue::new(guess, black, total, scoring == Scoring::PerPeg));
        Some(())
    }

    /// Narrows the bounds by one turn's marks. A green fixes its peg, and any other mark rules its
    /// color out there. The secret has a color at least as often as it is green or yellow, and
    /// exactly that often if it is also gray.
    fn mark(&mut self, guess: Code, marks: Marks) -> Option<()> {
        let (mut found, mut gray) = (multiset(&[]), 0u64);
        for (peg, (&color, mark)) in guess.colors().iter().zip(marks.iter()).enumerate() {
            let bit = 1 << color.min(NO_COLOR);
            self.bounds.pegs[peg] &= if mark == Mark::Green { bit } else { !bit };
            match mark {
                Mark::Gray => gray |= bit,
                // A blank matches nothing, and yellows are handed out from the left.
                _ if color == Code::BLANK => return None,
                Mark::Yellow if gray & bit != 0 => return None,
                Mark::Yellow | Mark::Green => found[usize::from(color)] += 1,
            }
        }
        for (color, &count) in found.iter().enumerate() {
            self.bounds.least[color] = self.bounds.least[color].max(count);
            if gray >> color & 1 == 1 {
                self.bounds.most[color] = self.bounds.most[color].min(count);
            }
        }
        Some(())
    }

    /// Whether any clue says something of the multiset.
    pub(super) fn has_totals(&self) -> bool {
        self.clues.iter().any(|clue| clue.total > 0 || !clue.colors.is_empty())
    }

    /// Whether `code` was played and did not win, though its answer does not show that.
    pub(super) fn excludes(&self, code: Code) -> bool {
        self.anagrams.contains(&code)
    }

    /// How many codes meet the clues and the bounds, and are [excluded](Self::excludes).
    pub(super) fn excluded(&self) -> usize {
        let fits = |code: &&Code| {
            let mut only = self.bounds;
            only.pegs
                .iter_mut()
                .zip(code.colors())
                .for_each(|(peg, &color)| *peg &= 1 << color.min(NO_COLOR));
            only.is_nonempty() && only.deduce(&self.clues, None, &mut 0).is_ok()
        };
        self.anagrams.iter().filter(fits).count()
    }
}
