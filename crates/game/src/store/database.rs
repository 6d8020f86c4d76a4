use std::{
    mem,
    panic::{self, AssertUnwindSafe},
    path::PathBuf,
};

use rusqlite::Connection;

use super::{
    Fault, StoreError,
    log::{self, Copier},
};

/// An open database. Any number of processes may have the same one open.
///
/// ```
/// use mastermind_game::core::Board;
/// use mastermind_game::store::Standings;
/// use mastermind_game::{Codebreaker, Difficulty, Store};
///
/// let mut game = Codebreaker::ranked(Board::CLASSIC, Difficulty::Hell, "Ann".parse()?);
/// while !game.view().is_over() {
///     game.guess(Board::CLASSIC.code(&[0, 0, 1, 1])?)?;
/// }
/// let mut store = Store::in_memory()?;
/// let id = store.record(&game)?.unwrap();
/// assert_eq!(store.game(id)?.unwrap().view(), game.view());
/// assert_eq!(Standings::of(&store.games()?)[0].players[0].games, 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Store {
    /// Declared first, so that it is dropped, and its thread stopped, before the connection closes.
    copier: Copier,
    pub(super) connection: Connection,
    pub(super) path: PathBuf,
    /// Whether writes belong to the transaction of [`together`](Self::together).
    is_together: bool,
    /// Whether the log may hold a result that the file lacks.
    is_behind: bool,
}

/// What a write survives.
#[derive(Clone, Copy)]
pub(super) enum Survives {
    Kill,
    /// Costs a flush to the disk and a copy into the file, so a server's single moves do without it.
    PowerCut,
}

impl Store {
    /// If a killed process left changes in the log, they are copied into the file at once.
    pub(super) fn new(connection: Connection, path: PathBuf) -> Self {
        let (copier, is_behind) = (Copier::default(), log::is_pending(&path));
        let mut store = Self { copier, connection, path, is_together: false, is_behind };
        store.catch_up();
        store
    }

    fn catch_up(&mut self) {
        if !self.is_together && mem::take(&mut self.is_behind) {
            self.copier.copy(&self.connection, &self.path);
        }
    }

    pub(super) fn read<T>(
        &self,
        query: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        query(&self.connection).map_err(|fault| StoreError::Database(self.path.clone(), fault))
    }

    /// Makes all the writes of `changes` with one flush to the disk, which is how a busy server
    /// keeps up. None of them is stored unless this returns `Ok`.
    pub fn together<T>(&mut self, changes: impl FnOnce(&mut Self) -> T) -> Result<T, StoreError> {
        self.read(|connection| begin(connection, Survives::PowerCut))?;
        self.is_together = true;
        let result = panic::catch_unwind(AssertUnwindSafe(|| changes(self)));
        self.is_together = false;
        let committed = self.read(|connection| end(connection, result.is_ok()));
        self.catch_up();
        let result = result.unwrap_or_else(|panic| panic::resume_unwind(panic));
        committed.map(|()| result)
    }

    /// Makes a change whole or not at all, waiting for other writers first.
    pub(super) fn write<T>(
        &mut self,
        survives: Survives,
        change: impl FnOnce(&Connection) -> Result<T, Fault>,
    ) -> Result<T, StoreError> {
        let connection = &mut self.connection;
        let written = if !self.is_together {
            begin(connection, survives).and_then(|()| {
                let result = change(connection);
                end(connection, result.is_ok()).and(result)
            })
        } else if connection.is_autocommit() {
            // SQLite has rolled the group's transaction back, as it may on a full disk. The group is
            // reported as failed, so this write must not be stored on its own.
            Err(Fault::Unavailable("an earlier write of this group failed".into()))
        } else {
            connection.savepoint().map_err(Fault::from).and_then(|savepoint| {
                let result = change(&savepoint)?;
                savepoint.commit()?;
                Ok(result)
            })
        };
        self.is_behind |= written.is_ok() && matches!(survives, Survives::PowerCut);
        self.catch_up();
        written.map_err(|fault| StoreError::Database(self.path.clone(), fault))
    }
}

fn begin(connection: &Connection, survives: Survives) -> Result<(), Fault> {
    let level = match survives {
        Survives::Kill => "NORMAL",
        Survives::PowerCut => "FULL",
    };
    connection.pragma_update(None, "synchronous", level)?;
    Ok(connection.execute_batch("BEGIN IMMEDIATE")?)
}

/// Commits the transaction if `keep`, and leaves none open whatever happens.
fn end(connection: &Connection, keep: bool) -> Result<(), Fault> {
    let committed = if keep { connection.execute_batch("COMMIT") } else { Ok(()) };
    if !connection.is_autocommit() {
        connection.execute_batch("ROLLBACK")?;
    }
    Ok(committed?)
}

#[cfg(test)]
mod tests {
    use mastermind_core::Board;

    use super::*;
    use crate::Codebreaker;

    #[test]
    fn writes_made_together_appear_together_and_fail_apart() {
        let folder = tempfile::tempdir().unwrap();
        let [mut store, other] = [(), ()].map(|()| Store::open(&folder).unwrap());
        let game = Codebreaker::daily(Board::CLASSIC, "2026-12-25".parse().unwrap());
        let changes = |store: &mut Store| {
            let key = store.keep(&game).unwrap();
            assert_eq!(store.advance(key, &game), Err(StoreError::Stale));
            store.keep(&game).unwrap();
            assert_eq!(other.running(), Ok(0));
        };
        store.together(changes).unwrap();
        assert_eq!(other.running(), Ok(2));
    }

    #[test]
    fn nothing_is_stored_once_a_group_is_given_up() {
        let mut store = Store::in_memory().unwrap();
        let game = Codebreaker::daily(Board::CLASSIC, "2026-12-25".parse().unwrap());
        let group = store.together(|store| {
            store.keep(&game).unwrap();
            store.connection.execute_batch("ROLLBACK").unwrap();
            store.keep(&game).unwrap_err();
        });
        assert!(group.is_err());
        assert_eq!(store.running(), Ok(0));
    }
}
