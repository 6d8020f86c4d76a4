//! Wordle's hard mode: what the marks of a turn demand of every later guess.

use crate::{Answer, Code, Mark, Turn};

/// A demand of hard mode that a guess does not meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Demand {
    /// This peg, counted from 0, was green with this color.
    Green(usize, u8),
    /// One answer marked this color green or yellow so many times.
    AtLeast(usize, u8),
}

impl Turn {
    /// Whether hard mode lets `guess` follow this turn: each green stays in its place, and a color
    /// that was marked green or yellow n times is played at least n times. A gray color may be
    /// played again, and a yellow one may stay where it was.
    pub fn allows(&self, guess: Code) -> bool {
        self.unmet_by(guess).is_none()
    }

    /// The first demand that `guess` does not meet. An answer without marks demands nothing.
    pub(crate) fn unmet_by(&self, guess: Code) -> Option<Demand> {
        let Answer::Marks(marks) = self.answer else { return None };
        let pegs = self.guess.colors().iter().copied().zip(marks.iter());
        let moved = pegs.clone().enumerate().find_map(|(peg, (color, mark))| {
            (mark == Mark::Green && guess.colors()[peg] != color)
                .then_some(Demand::Green(peg, color))
        });
        let found = pegs.filter(|&(_, mark)| mark != Mark::Gray).map(|(color, _)| color);
        moved.or_else(|| {
            found.clone().find_map(|color| {
                let least = found.clone().filter(|&other| other == color).count();
                let played = guess.colors().iter().filter(|&&own| own == color).count();
                (played < least).then_some(Demand::AtLeast(least, color))
            })
        })
    }
}
