//! The record of an audit: the claims that the plain search has proved again.

use std::{collections::BTreeMap, time::Duration};

use serde_json::{Value, json};

use super::{
    Bound, Place, Problem, ReadError,
    file::{Format, parse_line, read_file},
};
use crate::record::read_guess;

const RECORD: Format = Format { name: "mastermind-audit", version: 1, noun: "record" };

/// What the plain search found for one claim.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    /// What it proved.
    pub bound: Bound,
    /// How long it took.
    pub time: Duration,
}

/// What the lines of a record say. It names no proof, and so serves any of the same problem.
#[derive(Debug)]
pub struct Record {
    problem: Problem,
    checks: BTreeMap<Place, Vec<Check>>,
}

impl Record {
    /// The first line of a record of `problem`, with its line end.
    pub fn header(problem: &Problem) -> String {
        problem.header_as(RECORD)
    }

    /// Reads a record, or several for one problem that were joined.
    pub fn read(bytes: &[u8], goes_on: &dyn Fn() -> bool) -> Result<Self, ReadError> {
        let read = |problem: &_, text: &_| Check::read(problem, text).map_err(|e| e.to_string());
        let (problem, lines) = read_file(bytes, RECORD, goes_on, read)?;
        let mut checks = BTreeMap::<_, Vec<_>>::new();
        for (_, check) in lines {
            checks.entry(check.bound.place.clone()).or_default().push(check);
        }
        Ok(Self { problem, checks })
    }

    /// What the checks are about, in the symbols in which more lines must be written.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// A check that proved `bound`, or more.
    pub fn check_of(&self, bound: &Bound) -> Option<&Check> {
        self.checks.get(&bound.place)?.iter().find(|check| check.bound.implies(bound))
    }

    /// Whether a check of a bound on a position was begun: one of its guesses is proved as far.
    pub fn has_begun(&self, bound: &Bound) -> bool {
        let checks = self.checks.range(&bound.place..).flat_map(|(_, checks)| checks);
        let mut found =
            checks.map(|it| &it.bound).take_while(|it| it.place.position() == bound.place);
        found.any(|Bound { place, at_least, .. }| {
            *at_least >= bound.at_least && place.guess.is_some_and(|it| !bound.except.contains(&it))
        })
    }
}

impl Check {
    /// A line of a record, with its line end. Its bound is not named as in a proof file, so that no
    /// claim can pass for a check.
    pub fn write(&self, problem: &Problem) -> String {
        let mut line = self.bound.write(problem, "checked");
        line["seconds"] = ((self.time.as_secs_f64() * 1e4).round() / 1e4).into();
        format!("{line}\n")
    }

    /// Reads what [`write`](Self::write) wrote.
    pub fn read(problem: &Problem, text: &str) -> Result<Self, ReadError> {
        let json = parse_line(text).map_err(ReadError::Job)?;
        let bound = Bound::of(problem, &json, "checked")?;
        let time = json["seconds"].as_f64().and_then(|time| Duration::try_from_secs_f64(time).ok());
        Ok(Self { bound, time: time.ok_or_else(|| must_be("seconds", "a number from 0"))? })
    }
}

impl Bound {
    /// A JSON object, in which `field` holds the number.
    pub fn write(&self, problem: &Problem, field: &str) -> Value {
        let mut json = problem.write_place(&self.place);
        for turn in json["turns"].as_array_mut().into_iter().flatten() {
            *turn = json!({ "guess": turn["guess"], "answer": turn["answer"] });
        }
        if !self.except.is_empty() {
            let notation = problem.position.notation();
            json["except"] = self.except.iter().map(|&guess| notation.format(guess)).collect();
        }
        json[field] = self.at_least.into();
        json
    }

    /// Reads what [`write`](Self::write) wrote. The object may have gained other fields.
    pub fn read(problem: &Problem, text: &str, field: &str) -> Result<Self, ReadError> {
        Self::of(problem, &parse_line(text).map_err(ReadError::Job)?, field)
    }

    fn of(problem: &Problem, json: &Value, field: &str) -> Result<Self, ReadError> {
        let place = problem.read_place(json)?;
        let at_least = json[field].as_u64().ok_or_else(|| must_be(field, "a whole number"))?;
        let except: Option<Vec<String>> = serde_json::from_value(json["except"].clone())
            .map_err(|_| must_be("except", "a list of guesses"))?;
        let except = except.iter().flatten().map(|text| read_guess(problem.position.rules(), text));
        let except = except.collect::<Result<_, _>>().map_err(ReadError::Job)?;
        Ok(Self { place, at_least, except })
    }
}

fn must_be(field: &str, what: &str) -> ReadError {
    ReadError::Job(format!("\"{field}\" must be {what}"))
}
