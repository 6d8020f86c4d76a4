//! The games of the Gymnasium environment.

use mastermind_api::{self as api, from_json, to_json};
use pyo3::prelude::*;

use crate::call::{Reply, Run};

/// Games run side by side in processes or threads of the user's, so each takes one core.
const ALONE: Run = Run { threads: Some(1), progress: None };

/// Deals and grades games of one set of rules.
#[pyclass(frozen, module = "mastermind_engine._native")]
pub(crate) struct Referee(api::Referee);

#[pymethods]
impl Referee {
    #[new]
    fn new(py: Python<'_>, request: &str) -> Reply<Self> {
        ALONE.search(py, |_| from_json::<api::Environment>(request)?.start()).map(Self)
    }

    fn rules(&self) -> String {
        to_json(&self.0.rules)
    }

    fn attempts(&self) -> Option<usize> {
        self.0.attempts()
    }

    fn describe(&self) -> String {
        self.0.describe()
    }

    fn answer_length(&self) -> usize {
        self.0.answer_length()
    }

    fn deal(&self, seed: u64, secret: Option<&str>) -> Reply<Episode> {
        Ok(Episode(self.0.deal(seed, secret)?))
    }
}

#[derive(FromPyObject)]
enum Guess {
    Text(String),
    Colors(Vec<i64>),
}

/// One game.
#[pyclass(module = "mastermind_engine._native")]
pub(crate) struct Episode(api::Episode);

#[pymethods]
impl Episode {
    fn secret(&self) -> String {
        self.0.secret()
    }

    fn candidates(&self, py: Python<'_>) -> Reply<f64> {
        Ok(ALONE.search(py, |control| self.0.candidates(control))?.approximate())
    }

    /// Gives the outcome and, if `counted` and the guess is legal, the candidates left. One search
    /// does both, since each search starts a thread.
    fn play(
        &mut self,
        py: Python<'_>,
        guess: Guess,
        graded: bool,
        counted: bool,
    ) -> Reply<(String, Option<f64>)> {
        let guess = match guess {
            Guess::Text(text) => self.0.read(&text),
            Guess::Colors(colors) => self.0.read_colors(&colors),
        };
        let counted = counted && guess.is_ok();
        let play = |control: &api::Control| {
            let outcome = to_json(&self.0.play(guess, graded, control)?);
            let left = counted.then(|| self.0.candidates(control)).transpose()?;
            Ok((outcome, left.map(|count| count.approximate())))
        };
        if graded || counted { ALONE.search(py, play) } else { Ok(play(&api::Control::new())?) }
    }
}
