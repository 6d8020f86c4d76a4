use crate::Code;

/// How a strategy did over a set of secrets.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Summary {
    /// The guess with which every game opened.
    pub first_guess: Option<Code>,
    histogram: Vec<u64>,
}

impl Summary {
    /// No games yet, for a strategy that opens with `first_guess`, if it has one opening.
    pub fn new(first_guess: Option<Code>) -> Self {
        Self { first_guess, histogram: Vec::new() }
    }

    /// A position that is won already: one secret, and no guess needed.
    pub fn won() -> Self {
        Self { first_guess: None, histogram: vec![1] }
    }

    /// Counts `secrets` more secrets, each won with so many guesses.
    pub fn record(&mut self, guesses: usize, secrets: u64) {
        if secrets > 0 {
            self.histogram.resize(self.histogram.len().max(guesses + 1), 0);
            self.histogram[guesses] += secrets;
        }
    }

    /// Counts the games of another summary too.
    pub fn add(&mut self, other: &Self) {
        (0..).zip(&other.histogram).for_each(|(guesses, &secrets)| self.record(guesses, secrets));
    }

    /// At index `i`, the secrets won on guess `i + 1`.
    pub fn histogram(&self) -> &[u64] {
        self.histogram.get(1..).unwrap_or_default()
    }

    /// The number of secrets.
    pub fn secrets(&self) -> u64 {
        self.histogram.iter().sum()
    }

    /// The sum of the guesses needed.
    pub fn total(&self) -> u64 {
        self.rows().map(|(guesses, secrets)| guesses * secrets).sum()
    }

    /// The most guesses that a secret needed.
    pub fn worst(&self) -> usize {
        self.histogram().len()
    }

    /// Guesses for each secret, if there is a secret.
    pub fn average(&self) -> Option<f64> {
        (self.secrets() > 0).then(|| self.total() as f64 / self.secrets() as f64)
    }

    /// The standard error of the average, taking the secrets as a random sample of two or more.
    pub fn standard_error(&self) -> Option<f64> {
        let (average, secrets) = (self.average()?, self.secrets() as f64);
        let square = |(guesses, count)| count as f64 * (guesses as f64 - average).powi(2);
        let squares: f64 = self.rows().map(square).sum();
        (secrets > 1.0).then(|| (squares / (secrets - 1.0) / secrets).sqrt())
    }

    /// Each number of guesses from 0 on, with the secrets that took so many.
    fn rows(&self) -> impl Iterator<Item = (u64, u64)> {
        (0..).zip(self.histogram.iter().copied())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn figures_follow_from_the_histogram() {
        let mut summary = Summary::new(None);
        summary.record(1, 1);
        summary.record(3, 3);
        summary.record(9, 0);
        assert_eq!(summary.histogram(), [1, 0, 3]);
        assert_eq!((summary.secrets(), summary.total(), summary.worst()), (4, 10, 3));
        assert_eq!((summary.average(), summary.standard_error()), (Some(2.5), Some(0.5)));
    }

    #[test]
    fn a_won_position_has_one_secret_and_no_guess() {
        let summary = Summary::won();
        assert_eq!((summary.secrets(), summary.total(), summary.worst()), (1, 0, 0));
    }
}
