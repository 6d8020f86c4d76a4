use std::path::PathBuf;

/// Why the store cannot be used. The file is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// The platform names no data folder.
    #[error("there is no home folder to store games in: set MASTERMIND_HOME")]
    NoFolder,
    /// Something is wrong with the database at this path.
    #[error("the database {} {}", .0.display(), .1)]
    Database(PathBuf, Fault),
    /// This file of the folder `left` holds no game that can go on, for this reason.
    #[error("{} is not a game that can be resumed: {}", .0.display(), .1)]
    LeftGame(PathBuf, String),
    /// A kept game has expired, or has moved on since it was resumed.
    #[error("the game has expired or was played on elsewhere")]
    Stale,
}

/// What is wrong with a database.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Fault {
    /// The file is damaged, or is not ours.
    #[error(
        "is damaged ({0}); it was left untouched: move it away, with any -wal file beside it, to start a new one"
    )]
    Damaged(String),
    /// A later release wrote it, in this version.
    #[error("has version {0}, from a newer mastermind; it was left untouched: upgrade to use it")]
    Newer(usize),
    /// The system refused: a folder that is read-only, a full disk, a lock that is never released.
    #[error("cannot be used: {0}")]
    Unavailable(String),
}
