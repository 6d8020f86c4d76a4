//! Splitting sets under any rules, by a table of answers: a row for each secret, and a column for
//! each guess.
//!
//! `score` works out a row, and `scan` bounds the columns of a set's rows. A row is made when it is
//! first needed, and kept while there is memory for it.

mod scan;
mod score;

use std::sync::{
    Arc, OnceLock,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use self::{
    scan::TableScanner,
    score::{Blocks, Numbering, Role},
};
use super::{
    bound::Limits,
    partition::{Layout, Partition, Partitioner, Scanner, Settings, SizesVisitor},
    space::{Id, Space},
};
use crate::{Stop, kernel::Backend};

pub(super) struct Table {
    space: Arc<Space>,
    numbering: Numbering,
    guesses: Blocks,
    rows: Vec<OnceLock<Vec<u8>>>,
    /// The rows that may yet be kept.
    room: AtomicUsize,
}

impl Table {
    /// A table that keeps at most so many `bytes` of rows.
    pub(super) fn new(space: Arc<Space>, bytes: usize) -> Self {
        let numbering = Numbering::new(space.board, space.scoring);
        let guesses = Blocks::new(space.board, space.codes.iter());
        let room = AtomicUsize::new(bytes / (guesses.len() * numbering.block_bytes()));
        let rows = space.ids().map(|_| OnceLock::new()).collect();
        Self { space, numbering, guesses, rows, room }
    }

    /// The answers of every guess to a secret, unless there is no room to keep them.
    fn row(&self, secret: Id, backend: Backend) -> Option<&[u8]> {
        let row = &self.rows[secret as usize];
        if row.get().is_none() {
            self.room.fetch_update(Relaxed, Relaxed, |room| room.checked_sub(1)).ok()?;
        }
        Some(row.get_or_init(|| {
            let (mut row, secret) = (Vec::new(), Role::Secret(self.space.code(secret)));
            self.numbering.score(backend, secret, self.guesses.all(), &mut row);
            row
        }))
    }
}

impl Partitioner for Table {
    fn answers(&self) -> u32 {
        self.numbering.answers().min(self.space.codes.len() as u32 + 1)
    }

    fn parts_by_answer(&self) -> &[u32] {
        &[]
    }

    fn is_worth_keeping(&self, size: usize, _: Limits) -> bool {
        size > 3
    }

    fn most_wins(&self, _: &[Id], _: usize, _: Backend) -> Option<usize> {
        None
    }

    fn lay_out(&self, set: &[Id], backend: Backend) -> Box<dyn Layout + '_> {
        let codes = set.iter().map(|&id| &self.space.codes[id as usize]);
        let secrets = Blocks::new(self.space.board, codes);
        Box::new(TableLayout { table: self, backend, secrets, size: set.len() })
    }

    fn scanner(&self, settings: Settings) -> Box<dyn Scanner + '_> {
        Box::new(TableScanner::new(self, settings))
    }
}

/// A column is scored afresh, which is faster than reading one byte of each row.
struct TableLayout<'a> {
    table: &'a Table,
    backend: Backend,
    secrets: Blocks,
    size: usize,
}

impl TableLayout<'_> {
    /// Gives each candidate the number of its part, and returns how many numbers there are.
    fn number(&self, guess: Id, bytes: &mut Vec<u8>, numbers: &mut Vec<u32>) -> usize {
        let Table { space, numbering, .. } = self.table;
        bytes.clear();
        numbering.score(self.backend, Role::Guess(space.code(guess)), self.secrets.all(), bytes);
        numbering.read(bytes, self.size, numbers);
        if numbering.bytes == 1 {
            return numbering.win as usize + 1;
        }
        // Of so many answers, only those that occur get a number.
        let mut answers = [&numbers[..], &[numbering.win]].concat();
        answers.sort_unstable();
        answers.dedup();
        numbers.iter_mut().for_each(|own| *own = answers.partition_point(|a| a < own) as u32);
        answers.len()
    }

    fn work(&self, parts: usize) -> u64 {
        (60 + 2 * self.size * self.table.numbering.bytes.pow(3) + parts) as u64
    }
}

impl Layout for TableLayout<'_> {
    fn split(&self, guess: Id, partition: &mut Partition) -> u64 {
        let mut numbers = Vec::new();
        let parts = self.number(guess, &mut Vec::new(), &mut numbers);
        partition.fill(parts, numbers.iter().map(|&number| number as usize));
        2 * self.work(parts)
    }

    fn count(&self, guesses: &[Id], visit: &mut SizesVisitor<'_>) -> Result<(), Stop> {
        let (mut bytes, mut numbers, mut sizes) = (Vec::new(), Vec::new(), Vec::new());
        guesses.iter().try_for_each(|&guess| {
            sizes.clear();
            sizes.resize(self.number(guess, &mut bytes, &mut numbers), 0);
            numbers.iter().for_each(|&number| sizes[number as usize] += 1);
            visit(guess, &sizes, self.work(sizes.len()))
        })
    }
}
