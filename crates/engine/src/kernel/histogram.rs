use mastermind_core::{Answer, Board, Scoring};

const MAX_SLOTS: usize = slot(Board::MAX_PEGS + 1, 0);

/// How many candidates give each answer to one guess.
#[derive(Clone, Debug)]
pub struct Histogram {
    pegs: usize,
    pub(super) sizes: [u32; MAX_SLOTS],
}

/// Where an answer of so many `matches`, black and white together, is counted.
pub(super) const fn slot(matches: usize, black: usize) -> usize {
    matches * (matches + 1) / 2 + black
}

impl Histogram {
    pub(crate) fn new(board: Board) -> Self {
        Self { pegs: board.pegs(), sizes: [0; MAX_SLOTS] }
    }

    /// The candidates whose answer has the [counts](Answer::counts) of `answer`.
    pub fn count(&self, answer: Answer) -> u32 {
        self.sizes().get(Self::index(answer)).copied().unwrap_or(0)
    }

    /// Where that count is among the [`sizes`](Self::sizes).
    pub(crate) fn index(answer: Answer) -> usize {
        let (black, white) = answer.counts();
        slot(usize::from(black) + usize::from(white), black.into())
    }

    /// Adds up the counts of the pairs of black and white that `scoring` does not tell apart.
    pub(super) fn merge(&mut self, scoring: Scoring) {
        for matches in 0..=self.pegs {
            for black in 0..=matches {
                let merged = match scoring {
                    Scoring::Black => slot(black, black),
                    Scoring::Total if black < self.pegs => slot(matches, 0),
                    _ => continue,
                };
                self.sizes[merged] += std::mem::take(&mut self.sizes[slot(matches, black)]);
            }
        }
    }

    /// The counts alone, zeros among them, and the winning one last.
    pub(crate) fn sizes(&self) -> &[u32] {
        &self.sizes[..slot(self.pegs + 1, 0)]
    }
}
