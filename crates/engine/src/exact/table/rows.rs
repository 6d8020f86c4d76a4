//! The rows of the table. Each is made when it is first needed, and kept while there is memory.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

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
    /// The rows that may yet be kept.
    room: AtomicUsize,
}

impl Table {
    /// A table that keeps at most so many `bytes` of rows.
    pub(in crate::exact) fn new(space: Arc<Space>, bytes: usize) -> Self {
        let numbering = Numbering::new(space.board, space.scoring);
        let guesses = Blocks::new(space.board, space.codes.iter());
        let room = AtomicUsize::new(bytes / (guesses.len() * numbering.block_bytes() + BLOCK));
        let rows = space.ids().map(|_| OnceLock::new()).collect();
        Self { space, numbering, guesses, rows, room }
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
