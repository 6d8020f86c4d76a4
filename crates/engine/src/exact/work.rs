//! Counting work, so that a search can be watched, and stopped at a repeatable point.
//!
//! A unit of work is roughly a nanosecond, but is counted, not timed. The amounts that the search
//! charges are fitted to profiles, and decide only where a limit on work stops it.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::{Control, Progress, Stop};

/// Work between two looks at the clock: enough that looking costs nothing.
const POLL: u64 = 100_000;
/// Work between two reports: about twenty a second.
const REPORT: u64 = 50_000_000;

/// What all threads have done.
#[derive(Debug, Default)]
pub(super) struct Counters {
    work: AtomicU64,
    nodes: AtomicU64,
}

impl Counters {
    pub(super) fn work(&self) -> u64 {
        self.work.load(Relaxed)
    }

    pub(super) fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }
}

/// The limits and the reporting of one pass of a search.
#[derive(Clone, Copy)]
pub(super) struct Pass<'a> {
    pub(super) control: &'a Control,
    /// The work of all threads at which the pass stops.
    pub(super) until: u64,
    /// The lower and upper bound to report, if any.
    pub(super) bounds: Option<(u64, Option<u64>)>,
    /// Whether the pass may use other threads.
    pub(super) is_parallel: bool,
}

/// What one thread has done since it last added to the [`Counters`].
pub(super) struct ThreadCounters<'a> {
    all: &'a Counters,
    pub(super) pass: Pass<'a>,
    pub(super) work: u64,
    pub(super) nodes: u64,
}

impl<'a> ThreadCounters<'a> {
    pub(super) fn new(all: &'a Counters, pass: Pass<'a>) -> Self {
        Self { all, pass, work: 0, nodes: 0 }
    }

    /// Adds work, and now and then asks whether the pass must stop.
    #[inline]
    pub(super) fn spend(&mut self, work: u64) -> Result<(), Stop> {
        self.work += work;
        if self.work < POLL { Ok(()) } else { self.poll() }
    }

    #[cold]
    fn poll(&mut self) -> Result<(), Stop> {
        let (before, after) = self.flush();
        let Pass { control, until, bounds, .. } = self.pass;
        if let Some((lower, upper)) = bounds.filter(|_| before / REPORT < after / REPORT) {
            control.report(Progress::Bounds { lower, upper, nodes: self.all.nodes() });
        }
        control.check()?;
        if after < until { Ok(()) } else { Err(Stop::WorkLimit) }
    }

    /// Returns the work of all threads before and after.
    fn flush(&mut self) -> (u64, u64) {
        self.all.nodes.fetch_add(std::mem::take(&mut self.nodes), Relaxed);
        let before = self.all.work.fetch_add(self.work, Relaxed);
        (before, before + std::mem::take(&mut self.work))
    }
}

impl Drop for ThreadCounters<'_> {
    fn drop(&mut self) {
        self.flush();
    }
}
