//! Hands out the games of a run to its workers, and gives up on a solver that is plainly broken.

use std::sync::{Condvar, Mutex, MutexGuard};

use crate::FaultKind;

/// If so many games at the start all end in misbehavior, the rest are skipped.
pub(crate) const TRIAL_GAMES: usize = 10;

pub(crate) struct Schedule {
    games: usize,
    /// After so many games in which a guess never came, the rest are skipped.
    most_timeouts: usize,
    state: Mutex<State>,
    changed: Condvar,
}

#[derive(Default)]
struct State {
    next: usize,
    misbehaved: usize,
    timeouts: usize,
    has_behaved: bool,
    is_closed: bool,
}

impl Schedule {
    pub(crate) fn new(games: usize, most_timeouts: usize) -> Self {
        Self { games, most_timeouts, state: Mutex::default(), changed: Condvar::new() }
    }

    /// The next game to play. A game after the first [`TRIAL_GAMES`] waits until it is known
    /// whether the judge gives up, so that the games played do not depend on the number of workers.
    pub(crate) fn next(&self) -> Option<usize> {
        let waits =
            |state: &mut State| state.next == TRIAL_GAMES && !state.has_behaved && !state.is_closed;
        let mut state = self.changed.wait_while(self.lock(), waits).expect(POISONED);
        (!state.is_closed && state.next < self.games).then(|| {
            state.next += 1;
            state.next - 1
        })
    }

    /// Notes how a game ended.
    pub(crate) fn finish(&self, fault: Option<FaultKind>) {
        let (mut state, misbehaved) = (self.lock(), fault.is_some_and(FaultKind::is_misbehavior));
        state.timeouts += usize::from(fault.is_some_and(FaultKind::is_silence));
        state.is_closed |= state.timeouts >= self.most_timeouts;
        if !state.has_behaved {
            state.has_behaved = !misbehaved;
            state.misbehaved += usize::from(misbehaved);
            state.is_closed |= state.misbehaved == TRIAL_GAMES;
            self.changed.notify_all();
        }
    }

    /// Hands out no more games.
    pub(crate) fn close(&self) {
        self.lock().is_closed = true;
        self.changed.notify_all();
    }

    pub(crate) fn gave_up(&self) -> bool {
        self.lock().misbehaved == TRIAL_GAMES && self.games > TRIAL_GAMES
    }

    pub(crate) fn ran_out_of_patience(&self) -> bool {
        self.lock().timeouts >= self.most_timeouts
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().expect(POISONED)
    }
}

const POISONED: &str = "nothing panics while it holds the schedule";

#[cfg(test)]
mod tests {
    use super::*;

    fn games_played(fault: FaultKind, behaves: impl Fn(usize) -> bool) -> usize {
        let schedule = Schedule::new(50, 12);
        let play = |game| schedule.finish((!behaves(game)).then_some(fault));
        std::iter::from_fn(|| schedule.next()).map(play).count()
    }

    #[test]
    fn one_sound_game_among_the_first_ten_is_enough() {
        assert_eq!(games_played(FaultKind::Crash, |game| game == 0), 50);
        assert_eq!(games_played(FaultKind::Crash, |game| game == 9), 50);
        assert_eq!(games_played(FaultKind::Crash, |game| game >= 10), 10);
    }

    #[test]
    fn a_solver_that_hangs_in_every_other_game_is_not_waited_for_to_the_end() {
        assert_eq!(games_played(FaultKind::Timeout, |game| game % 2 == 0), 24);
    }
}
