//! Advice or a diagnosis, whichever the turns call for.

use mastermind_api::{Advice, Assist, Control};
use mastermind_core::notation::Transcript;

use super::{advice, diagnosis};
use crate::{
    failure::{Outcome, Status},
    output, steps,
};

/// Prints advice, or else a diagnosis and, in text, the advice under the first reading that fits.
pub(super) fn answer(request: &Assist, game: &Transcript, json: bool) -> Outcome {
    let advice = request.run_on(game, &Control::new())?;
    if request.all && advice.candidates.exact() != Some(advice.examples.len() as u128) {
        note!(
            "note: at most {} candidates are listed, so these are a sample",
            Assist::MAX_EXAMPLES
        );
    }
    let status = print(&advice, json)?;
    let alternative = advice.diagnosis.as_ref().and_then(|found| found.alternatives.first());
    if let Some(alternative) = alternative.filter(|_| !json) {
        say!("\nWith {}:\n", alternative.option)?;
        answer(request, &alternative.game, json)?;
    }
    Ok(status)
}

pub(crate) fn print(advice: &Advice, json: bool) -> Outcome {
    if json {
        output::json(advice)?;
    } else {
        match &advice.diagnosis {
            Some(found) => diagnosis::print(advice, found)?,
            None => advice::print(advice)?,
        }
        if let Some(steps) = &advice.steps {
            // The reader of turns skips what stands under this heading.
            say!("\nWhy:")?;
            steps::print(steps, "")?;
        }
    }
    Ok(if advice.diagnosis.is_some() { Status::No } else { Status::Done })
}
