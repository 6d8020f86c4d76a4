//! Advice or a diagnosis, whichever the turns call for.

use mastermind_api::{Advice, Assist, Control};
use mastermind_core::notation::Transcript;
use mastermind_engine::assist::Reading;

use super::{advice, diagnosis};
use crate::{
    failure::{Failure, Outcome, Status},
    output, steps,
};

/// Prints advice, or else a diagnosis and, in text, the advice under the first reading that fits.
pub(super) fn answer(request: &Assist, game: &Transcript, json: bool) -> Outcome {
    let advice = run(request, game)?;
    let status = print(&advice, json)?;
    let alternative = advice.diagnosis.as_ref().and_then(|found| found.alternatives.first());
    // Without its list, a game of words would be advised letters that spell nothing.
    if let Some(alternative) = alternative.filter(|it| !json && it.reading != Reading::Unlisted) {
        let advice = run(request, &alternative.game)?;
        comment!("\nWith {}:\n\n{}\n", alternative.option, advice::turns(&advice))?;
        print_findings(&advice)?;
    }
    Ok(status)
}

fn run(request: &Assist, game: &Transcript) -> Result<Advice, Failure> {
    let advice = request.run_on(game, &Control::new())?;
    if request.all && advice.candidates.exact() != Some(advice.examples.len() as u128) {
        note!(
            "note: at most {} candidates are listed, so these are a sample",
            Assist::MAX_EXAMPLES
        );
    }
    Ok(advice)
}

pub(crate) fn print(advice: &Advice, json: bool) -> Outcome {
    if json {
        output::json(advice)?;
    } else {
        say!(
            "{}
",
            advice::turns(advice)
        )?;
        print_findings(advice)?;
    }
    Ok(if advice.diagnosis.is_some() { Status::No } else { Status::Done })
}

fn print_findings(advice: &Advice) -> Result<(), Failure> {
    match &advice.diagnosis {
        Some(found) => diagnosis::print(found)?,
        None => advice::print(advice)?,
    }
    let Some(steps) = &advice.steps else { return Ok(()) };
    comment!(
        "
Why:"
    )?;
    steps::print(steps)
}
