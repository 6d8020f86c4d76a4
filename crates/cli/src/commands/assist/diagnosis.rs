//! Why no code fits, as text.

use mastermind_api::Diagnosis;
use mastermind_core::Count;

use crate::{failure::Failure, table};

/// Text shows so many repairs. JSON has them all.
const SHOWN_REPAIRS: usize = 12;

pub(crate) fn print(diagnosis: &Diagnosis) -> Result<(), Failure> {
    comment!("No code fits: {}.", diagnosis.message)?;
    if !diagnosis.alternatives.is_empty() {
        comment!("\nEverything fits under another reading. To go on with it, run again with:")?;
        let rows = diagnosis.alternatives.iter().map(|found| {
            let meaning =
                format!("{} ({})", found.remedy.description, candidates(found.candidates));
            vec![format!("  {}", found.option), meaning]
        });
        comment!("{}", table::text(rows, "<<"))?;
    }
    if !diagnosis.repairs.is_empty() {
        print_repairs(diagnosis)?;
    }
    match (diagnosis.timed_out, diagnosis.repairs.len()) {
        (true, _) => comment!(
            "\nThe search was stopped by the time limit, so there may be a smaller conflict and more ways to mend it. See --time-limit."
        ),
        (_, 0) => {
            comment!(
                "\nNo change of a single answer mends it. Check the board and the guesses too."
            )
        }
        _ => Ok(()),
    }
}

fn print_repairs(diagnosis: &Diagnosis) -> Result<(), Failure> {
    comment!("\nAny one of these corrections would mend it, the smallest first:")?;
    let rows = diagnosis.repairs.iter().take(SHOWN_REPAIRS).map(|repair| {
        vec![
            format!("  turn {}", repair.turn),
            repair.answer.in_words.clone(),
            format!("({})", candidates(repair.candidates)),
        ]
    });
    comment!("{}", table::text(rows, "<<<"))?;
    match diagnosis.repairs.len().saturating_sub(SHOWN_REPAIRS) {
        0 => Ok(()),
        more => comment!("  and {more} more, which --json lists"),
    }
}

fn candidates(count: Count) -> String {
    format!("{count} candidate{}", if count == Count::Exact(1) { "" } else { "s" })
}
