use mastermind_core::{Answer, Board};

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

    /// The candidates that give `answer`.
    pub fn count(&self, answer: Answer) -> u32 {
        let (black, white) = (usize::from(answer.counts().0), usize::from(answer.counts().1));
        self.sizes().get(slot(black + white, black)).copied().unwrap_or(0)
    }

    /// Each answer that some candidate gives, the winning one included, with its count.
    pub fn parts(&self) -> impl Iterator<Item = (Answer, u32)> {
        let pegs = self.pegs as u8;
        (0..=pegs)
            .flat_map(move |black| (0..=pegs - black).map(move |white| Answer::new(black, white)))
            .map(|answer| (answer, self.count(answer)))
            .filter(|&(_, count)| count > 0)
    }

    /// Moves the candidates of each answer to the one that it is `told` as, which is told as itself.
    pub(super) fn merge(&mut self, told: impl Fn((u8, u8)) -> (u8, u8)) {
        for matches in 0..=self.pegs {
            for black in 0..=matches {
                let size = std::mem::take(&mut self.sizes[slot(matches, black)]);
                let to = told((black as u8, (matches - black) as u8));
                self.sizes[slot(usize::from(to.0 + to.1), to.0.into())] += size;
            }
        }
    }

    /// The counts alone, zeros among them, and the winning one last.
    pub(crate) fn sizes(&self) -> &[u32] {
        &self.sizes[..slot(self.pegs + 1, 0)]
    }

    /// Whether the guess is one of the candidates.
    pub(crate) fn wins(&self) -> bool {
        self.sizes[slot(self.pegs, self.pegs)] > 0
    }
}
