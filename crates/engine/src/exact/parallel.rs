//! Sharing out the guesses of one set among threads.

use std::sync::atomic::{AtomicU64, AtomicUsize, Ordering::Relaxed};

use mastermind_core::narrow;
use rayon::prelude::*;

use super::{
    bound::Total,
    branch::{Node, Worker},
    partition::{Bounded, MAX_SCAN},
    space::Id,
};
use crate::Stop;

/// A set of up to so many candidates is solved sooner than another thread wakes.
const MAX_UNSHARED: usize = 50;

/// The best guess so far on one set. Its value is in the high half and its number in the low, so
/// that one atomic minimum keeps the two together.
pub(super) struct Best {
    packed: AtomicU64,
    /// No guess has a lower value.
    lower: Total,
}

impl Best {
    pub(super) fn new(lower: Total, cutoff: Total) -> Self {
        Self { packed: AtomicU64::new(cutoff << 32 | u64::from(Id::MAX)), lower }
    }

    /// The value to beat, unless no guess can.
    pub(super) fn cutoff(&self) -> Option<Total> {
        Some(self.packed.load(Relaxed) >> 32).filter(|&cutoff| cutoff > self.lower)
    }

    pub(super) fn offer(&self, value: Total, guess: Id) {
        self.packed.fetch_min(value << 32 | u64::from(guess), Relaxed);
    }

    pub(super) fn found(self) -> Option<Bounded> {
        let packed = self.packed.into_inner();
        let guess = narrow(packed & u64::from(Id::MAX));
        (guess != Id::MAX).then_some(Bounded { lower: packed >> 32, guess })
    }
}

impl Worker<'_> {
    /// Does what [`try_each`](Self::try_each) does, on several threads where that pays.
    ///
    /// Each idle thread takes the next guess in order. The sets below are shared out again, so a
    /// thread that finds no guess left helps with another's.
    pub(super) fn share_out(
        &mut self,
        node: &Node<'_>,
        guesses: &[Bounded],
        best: &Best,
    ) -> Result<(), Stop> {
        // A large set got no likely guess, so its first is tried alone to lower the cutoff.
        let alone = usize::from(node.set.len() > MAX_SCAN);
        let pays = node.set.len() > MAX_UNSHARED && guesses.len() > alone + 1;
        if !(self.counters.pass.is_parallel && pays) {
            return self.try_each(node, guesses, best);
        }
        self.try_each(node, &guesses[..alone], best)?;
        let (next, new_worker) = (AtomicUsize::new(alone), self.cloner());
        (0..rayon::current_num_threads()).into_par_iter().try_for_each(|_| {
            let mut taken =
                std::iter::from_fn(|| guesses.get(next.fetch_add(1, Relaxed))).peekable();
            if taken.peek().is_some() { new_worker().try_each(node, taken, best) } else { Ok(()) }
        })
    }
}
