//! Deductions as text.

use mastermind_api::Step;

use crate::{failure::Failure, output};

/// Numbers the steps, and indents what stands under a supposition.
pub(crate) fn print(steps: &[Step]) -> Result<(), Failure> {
    let width = steps.len().to_string().len();
    for (number, step) in (1..).zip(steps) {
        let numbered = format!("{number:>width$}. ");
        for (index, line) in step.lines.iter().enumerate() {
            let indent = " ".repeat(width + 2 + 2 * line.depth);
            let layout = output::comment_layout()
                .initial_indent(if index == 0 { &numbered } else { &indent })
                .subsequent_indent(&indent);
            comment!("{}", textwrap::fill(&line.text, layout))?;
        }
    }
    Ok(())
}
