//! The rows of the table. Each is made when it is first needed, and kept while there is memory.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use mastermind_core::Scoring;

use crate::{
    exact::space::{Id, Space},
    kernel::{BLOCK, Backend, Blocks, Numbering, Role},
};

pub(in crate::exact) struct Table {
    pub(super) space: Arc<Space>,
    pub(super) numbering: Numbering,
    pub(super) guesses: Blocks,
    /// Each has padding before it, so that its vectors start on cache lines.
    rows: Vec<OnceLock<Vec<u8>>>,
    /// Every set is a subset of these.
    candidates: Vec<Id>,
    /// The parts that each guess makes of them, once they are counted.
    opening_parts: OnceLock<Vec<u8>>,
    /// The rows that may yet be kept.
    room: AtomicUsize,
}

impl Table {
    /// A table that keeps at most so many `bytes` of rows.
    pub(in crate::exact) fn new(space: Arc<Space>, candidates: &[Id], bytes: usize) -> Self {
        let numbering = Numbering::new(space.board, space.scoring);
        let guesses = Blocks::new(space.board, space.codes.iter());
        let room = AtomicUsize::new(bytes / (guesses.len() * numbering.block_bytes() + BLOCK));
        let rows = space.ids().map(|_| OnceLock::new()).collect();
        let (candidates, opening_parts) = (candidates.to_vec(), OnceLock::new());
        Self { space, numbering, guesses, rows, candidates, opening_parts, room }
    }

    /// Whether each peg gets a mark of its own, so that [`Marks`](super::marks::Marks) bound parts.
    pub(super) fn has_ceilings(&self) -> bool {
        self.space.scoring == Scoring::Positional
    }

    /// The parts that each guess makes of all candidates, if answers are of one byte. It makes no
    /// more of any set, since leaving candidates out makes no new part. It is empty if counting
    /// would take long, as that cannot be interrupted.
    pub(super) fn opening_parts(&self, backend: Backend) -> &[u8] {
        if self.candidates.len().saturating_mul(self.space.codes.len()) > 1 << 27 {
            return &[];
        }
        self.opening_parts.get_or_init(|| {
            let codes = self.candidates.iter().map(|&id| &self.space.codes[id as usize]);
            let (secrets, mut answers) = (Blocks::new(self.space.board, codes), Vec::new());
            let parts = |&guess| {
                answers.clear();
                self.numbering.score(
                    backend,
                    Role::Guess(guess),
                    &secrets,
                    0..secrets.len(),
                    &mut answers,
                );
                let mut seen = [0u8; 256];
                answers[..secrets.codes].iter().for_each(|&answer| seen[usize::from(answer)] = 1);
                seen.iter().sum::<u8>()
            };
            self.space.codes.iter().map(parts).collect()
        })
    }

    /// The answers of every guess to a secret, unless there is no room to keep them.
    pub(super) fn row(&self, secret: Id, backend: Backend) -> Option<&[u8]> {
        let row = &self.rows[secret as usize];
        if row.get().is_none() {
            self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(1)).ok()?;
        }
        let bytes = self.guesses.len() * self.numbering.block_bytes();
        let row = row.get_or_init(|| {
            let mut row = Vec::<u8>::with_capacity(bytes + BLOCK);
            row.resize(row.as_ptr().addr().wrapping_neg() % BLOCK, 0);
            let secret = Role::Secret(self.space.code(secret));
            self.numbering.score(backend, secret, &self.guesses, 0..self.guesses.len(), &mut row);
            row
        });
        Some(&row[row.len() - bytes..])
    }
}
