//! A summary as text and as a chart.

use mastermind_api::Summary;
use mastermind_core::narrow;

use crate::failure::Failure;

const BAR_WIDTH: u64 = 40;

pub(crate) fn print(summary: &Summary) -> Result<(), Failure> {
    print_marked(summary, "", "")
}

/// With a remark after the total and the average, and one after the worst case.
pub(crate) fn print_marked(summary: &Summary, total: &str, worst: &str) -> Result<(), Failure> {
    say!("Secrets      {}", summary.secrets)?;
    if let Some(guess) = &summary.first_guess {
        say!("First guess  {guess}")?;
    }
    say!("Total        {}{total}", summary.total)?;
    say!("Average      {:.4}{total}", summary.average.unwrap_or(0.0))?;
    say!("Worst        {}{worst}", summary.worst)?;
    say!()?;
    print_histogram(&summary.histogram)
}

/// One row for each number of guesses.
pub(crate) fn print_histogram(histogram: &[u64]) -> Result<(), Failure> {
    let tallest = histogram.iter().copied().max().unwrap_or(0);
    let width = tallest.to_string().len();
    for (guesses, &count) in (1..).zip(histogram) {
        say!("{}", format!("{guesses:>3}  {count:>width$} {}", bar(count, tallest)).trim_end())?;
    }
    Ok(())
}

/// A bar in proportion to `count`, visible whenever that is not 0.
pub(crate) fn bar(count: u64, tallest: u64) -> String {
    "█".repeat(narrow((count * BAR_WIDTH).div_ceil(tallest.max(1))))
}
