//! What the optimal strategy makes of the same secrets.

use std::time::Duration;

use mastermind_core::{Code, Position, Ruleset, Summary};
use mastermind_engine::{Control, Error, Stop, exact::Search};

/// No proof is tried in a game of more guesses.
const MAX_CODES: u128 = 5040;
/// The search that a comparison is worth: about a second.
const WORK_LIMIT: u64 = 1_000_000_000;
/// On boards of unusual shape, that much work takes far longer.
const TIME_LIMIT: Duration = Duration::from_secs(3);

/// `None` where the proof is not cheap.
pub(super) fn optimal(
    rules: &Ruleset,
    secrets: impl Iterator<Item = Code>,
    control: &Control,
) -> Option<Summary> {
    if rules.max_guess_count() > MAX_CODES {
        return None;
    }
    let search =
        Search { work_limit: Some(WORK_LIMIT), ..Search::new(Position::from(rules.clone())) };
    let proof = search.prove(&control.clone().with_time_limit(TIME_LIMIT));
    if matches!(proof, Err(Error::Stopped(Stop::TimeLimit))) {
        note!("the optimal strategy is left out: its proof hit a time limit");
    }
    let tree = proof.ok()?;
    let mut summary = Summary::new(Some(tree.root()?.guess()));
    for secret in secrets {
        summary.record(tree.play(secret).ok()?.len(), 1);
    }
    Some(summary)
}
