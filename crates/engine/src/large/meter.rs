use crate::{Control, Stop};

/// The work between two looks at the clock.
const BETWEEN_CHECKS: u64 = 100_000;

/// Counts work, in units of about a nanosecond, so that a search stops at the same place each run.
pub(super) struct Meter<'a> {
    pub(super) left: u64,
    unchecked: u64,
    control: &'a Control,
}

impl<'a> Meter<'a> {
    pub(super) fn new(work: u64, control: &'a Control) -> Self {
        Self { left: work, unchecked: BETWEEN_CHECKS, control }
    }

    pub(super) fn unlimited(control: &'a Control) -> Self {
        Self::new(u64::MAX, control)
    }

    /// A meter of its own, for one part in `parts` of the work that is left.
    pub(super) fn share(&self, parts: u64) -> Self {
        Self::new(self.left / parts, self.control)
    }

    #[inline]
    pub(super) fn spend(&mut self, work: usize) -> Result<(), Stop> {
        self.left = self.left.checked_sub(work as u64).ok_or(Stop::WorkLimit)?;
        self.unchecked += work as u64;
        if self.unchecked >= BETWEEN_CHECKS {
            self.unchecked = 0;
            self.control.check()?;
        }
        Ok(())
    }
}

/// The result of a method that was affordable, or `None` so that the next one gets its turn.
pub(super) fn affordable<T>(result: Result<T, Stop>) -> Result<Option<T>, Stop> {
    match result {
        Err(Stop::WorkLimit) => Ok(None),
        result => result.map(Some),
    }
}
