//! Deductions as text.

use mastermind_api::Step;

use crate::{failure::Failure, output};

/// Numbers the steps, and indents what stands under a supposition. Each line starts with `margin`.
pub(crate) fn print(steps: &[Step], margin: &str) -> Result<(), Failure> {
    let width = steps.len().to_string().len();
    for (number, step) in (1..).zip(steps) {
        let numbered = format!("{margin}{number:>width$}. ");
        for (index, line) in step.lines.iter().enumerate() {
            let indent = format!("{margin}{}", " ".repeat(width + 2 + 2 * line.depth));
            let layout = output::layout()
                .initial_indent(if index == 0 { &numbered } else { &indent })
                .subsequent_indent(&indent);
            say!("{}", textwrap::fill(&line.text, layout))?;
        }
    }
    Ok(())
}
