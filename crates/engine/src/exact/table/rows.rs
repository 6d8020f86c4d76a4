//! The rows of the table. Each is made when it is first needed, and kept while there is memory.

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use mastermind_core::Scoring;
use quick_cache::{Weighter, sync::Cache};

use super::columns::Columns;
use crate::{
    exact::{
        demands::Demands,
        key::{Key, Relabeling},
        space::{Id, Space},
    },
    kernel::{BLOCK, Backend, Blocks, Numbering, Role},
};

pub(in crate::exact) struct Table {
    pub(super) space: Arc<Space>,
    pub(super) numbering: Numbering,
    pub(super) all: Arc<Columns>,
    /// In hard mode, the legal columns under the demands that were met lately.
    legal: Option<Cache<Key, Arc<Columns>, ByBytes>>,
    /// Each has padding before it, so that its vectors start on cache lines.
    rows: Vec<OnceLock<Vec<u8>>>,
    /// Every set is a subset of these.
    candidates: Vec<Id>,
    /// The parts that each guess makes of them, once they are counted.
    opening_parts: OnceLock<Vec<u8>>,
    /// The rows that may yet be kept.
    room: AtomicUsize,
}

#[derive(Clone)]
struct ByBytes;

impl Weighter<Key, Arc<Columns>> for ByBytes {
    fn weight(&self, _: &Key, columns: &Arc<Columns>) -> u64 {
        columns.bytes() as u64
    }
}

impl Table {
    /// A table that keeps at most so many `bytes` of rows and columns.
    pub(in crate::exact) fn new(space: Arc<Space>, candidates: &[Id], bytes: usize) -> Self {
        let numbering = Numbering::new(space.board, space.scoring);
        let all = Arc::new(Columns::new(&space, space.ids().collect()));
        let bytes = if space.is_hard { bytes / 2 } else { bytes };
        let legal = space.is_hard.then(|| Cache::with_weighter(1 << 12, bytes as u64, ByBytes));
        let room = AtomicUsize::new(bytes / (all.blocks.len() * numbering.block_bytes() + BLOCK));
        let rows = space.ids().map(|_| OnceLock::new()).collect();
        let (candidates, opening_parts) = (candidates.to_vec(), OnceLock::new());
        Self { space, numbering, all, legal, rows, candidates, opening_parts, room }
    }

    /// The guesses that meet the `demands`.
    pub(super) fn columns(&self, demands: Demands, backend: Backend) -> Arc<Columns> {
        let Some(legal) = self.legal.as_ref().filter(|_| !demands.is_empty()) else {
            return self.all.clone();
        };
        let key = demands.hash(&self.space, &Relabeling::identity(), Key::default());
        legal.get(&key).unwrap_or_else(|| {
            let columns = Arc::new(self.all.meeting(&self.space, demands, backend));
            legal.insert(key, columns.clone());
            columns
        })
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
        let guesses = &self.all.blocks;
        let bytes = guesses.len() * self.numbering.block_bytes();
        let row = row.get_or_init(|| {
            let mut row = Vec::<u8>::with_capacity(bytes + BLOCK);
            row.resize(row.as_ptr().addr().wrapping_neg() % BLOCK, 0);
            let secret = Role::Secret(self.space.code(secret));
            self.numbering.score(backend, secret, guesses, 0..guesses.len(), &mut row);
            row
        });
        Some(&row[row.len() - bytes..])
    }
}
