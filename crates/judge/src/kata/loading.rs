//! When to run a solution's file afresh.
//!
//! A fresh load for every game is always fair: no global is left over. But it reruns slow test
//! code, rebuilds tables and empties caches. So a slow solution stays loaded, until it loses a game
//! that it then wins from a fresh load.

use std::time::Duration;

/// A game from a fresh load that takes longer than this is slow.
const SLOW: Duration = Duration::from_millis(30);
/// So many slow games in a row keep the file loaded. Fewer could be due to a busy machine.
const SLOW_GAMES: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Loading {
    /// Afresh, after so many slow games in a row.
    Fresh(u32),
    Kept,
    AlwaysFresh,
}

impl Loading {
    /// The policy after a game from a fresh load.
    pub(super) fn after(self, took: Duration) -> Self {
        match self {
            Self::Fresh(_) if took <= SLOW => Self::Fresh(0),
            Self::Fresh(slow) if slow + 1 < SLOW_GAMES => Self::Fresh(slow + 1),
            Self::Fresh(_) => Self::Kept,
            settled => settled,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_streak_of_slow_games_keeps_the_file_loaded() {
        let after = |start: Loading, times: &[u64]| {
            times.iter().map(|&time| Duration::from_millis(time)).fold(start, Loading::after)
        };
        assert_eq!(after(Loading::Fresh(0), &[99, 99, 99, 1, 99]), Loading::Fresh(1));
        assert_eq!(after(Loading::Fresh(0), &[99, 99, 99, 99, 1]), Loading::Kept);
        assert_eq!(after(Loading::AlwaysFresh, &[99; 9]), Loading::AlwaysFresh);
    }
}
