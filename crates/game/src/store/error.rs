use std::path::PathBuf;

/// Why the store cannot be used. The file is left as it was.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum StoreError {
    /// The platform names no data folder.
    #[error("there is no home folder to store games in: set MASTERMIND_HOME")]
    NoFolder,
    /// The file is damaged, or is not ours.
    #[error("the database {} is damaged ({cause}); it was left untouched: move it away, with any -wal file beside it, to start a new one", .path.display())]
    Damaged {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A later release wrote the file.
    #[error("the database {} has version {version}, from a newer mastermind; it was left untouched: upgrade to use it", .path.display())]
    Newer {
        /// The file.
        path: PathBuf,
        /// Its version.
        version: usize,
    },
    /// The system refused: a folder that is read-only, a full disk, a lock that is never released.
    #[error("cannot use the database {}: {cause}", .path.display())]
    Unavailable {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: String,
    },
    /// A file in the folder `left` holds no game that can go on.
    #[error("{} is not a game that can be resumed: {cause}", .path.display())]
    LeftGame {
        /// The file.
        path: PathBuf,
        /// What is wrong with it.
        cause: String,
    },
    /// A kept game has expired, or has moved on since it was resumed.
    #[error("the game has expired or was played on elsewhere")]
    Stale,
}
