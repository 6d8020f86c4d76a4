//! What a run gives to be shown.

use mastermind_core::{Ruleset, Summary};
use mastermind_judge::{Report, Secrets};

use super::entrant::Entrant;
use crate::failure::Failure;

/// How one solver did.
pub(super) struct Verdict<'a> {
    pub(super) entrant: &'a Entrant,
    pub(super) report: Report,
    /// The gates that it did not pass, in words.
    pub(super) missed: Vec<String>,
    /// Why it could not be judged at all.
    pub(super) refusal: Option<Failure>,
}

/// All that there is to show.
pub(super) struct Results<'a> {
    pub(super) verdicts: Vec<Verdict<'a>>,
    /// The optimal strategy on the same secrets.
    pub(super) optimal: Option<Summary>,
    /// Whether a folder was named, so that even one solver is shown as a list.
    pub(super) is_class: bool,
    pub(super) secrets: Secrets,
    pub(super) rules: &'a Ruleset,
}

impl Verdict<'_> {
    pub(super) fn passed(&self) -> bool {
        self.report.failed + self.report.skipped == 0 && self.missed.is_empty()
    }
}

pub(super) fn average(summary: &Summary) -> String {
    summary.average().map_or("-".into(), |average| format!("{average:.4}"))
}

pub(super) fn ruled_out(report: &Report) -> String {
    report.ruled_out_share().map_or("-".into(), |share| format!("{:.1}%", 100.0 * share))
}
