//! The candidates of boards too large to list.
//!
//! There are three methods. [`census`] counts exactly while few multisets fit, [`anneal`] samples
//! on any board but proves nothing, and [`backtrack`] is complete but may take very long. All three
//! read the position as [`constraints`]. A secret list is simply filtered.

mod anneal;
mod backtrack;
mod census;
mod climb;
mod constraints;
mod domains;
mod halves;
mod length;
mod meter;
mod multisets;
mod splitter;
mod survey;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use mastermind_core::{Code, Count, Position, narrow};

use self::{
    backtrack::Backtracker,
    constraints::Constraints,
    meter::{Meter, affordable},
    survey::seeded,
};
pub(crate) use self::{climb::Climber, length::Outlook, survey::Survey};
use crate::{Control, Stop};

/// The work that [`survey()`] and the others give to each method before they try the next.
const WORK: u64 = 400_000_000;
/// The work that [`survey_patiently`] gives to finding every candidate.
const PATIENT_WORK: u64 = 25 * WORK;
/// Annealing's estimates are rough, so one below this may stand for a single candidate.
const FEW: f64 = 1000.0;
/// The work in which backtracking settles most positions.
const QUICK_WORK: u64 = 2_000_000;
/// About the work that annealing spends on each code of its population.
const POPULATION_WORK: u64 = 600_000;
/// The most candidates that [`lowest`] lists in order to sort them.
const MAX_SORTED: usize = 1 << 15;

/// The codes of the largest board that is counted whatever the work and the time allowed.
const SMALL_BOARD: u128 = 1 << 16;

/// What a fixed amount of work found out.
pub(crate) struct Findings {
    /// If no candidate was found, its codes are those that came nearest.
    pub(crate) survey: Survey,
    /// Whether the survey's codes are candidates.
    pub(crate) fits: bool,
    /// Whether the deadline passed, so that the survey is rough and not repeatable.
    pub(crate) timed_out: bool,
}

impl Findings {
    /// A survey of true candidates, however long that takes.
    fn settle(self, position: &Position, control: &Control) -> Result<Survey, Stop> {
        if self.timed_out {
            Err(Stop::TimeLimit)
        } else if self.fits {
            Ok(self.survey)
        } else {
            exhaust(position, control)
        }
    }
}

/// Whether some code fits the position, if only a rare one.
pub(crate) fn is_possible(position: &Position, control: &Control) -> Result<bool, Stop> {
    if position.rules().secret_list().is_some() {
        return Ok(position.candidates().chain(position.rare_candidates()).next().is_some());
    }
    let Some(constraints) = Constraints::of(position) else { return Ok(false) };
    match affordable(Backtracker::new(&constraints, Meter::new(QUICK_WORK, control)).some(1))? {
        Some(found) => Ok(!found.is_empty()),
        None => Ok(!survey(position, 1, control)?.codes.is_empty()),
    }
}

/// The first candidate in symbol order. On the largest boards this can take very long.
pub(crate) fn lowest(position: &Position, control: &Control) -> Result<Option<Code>, Stop> {
    if position.rules().secret_list().is_some() {
        return Ok(position.candidates().next());
    }
    let Some(constraints) = Constraints::of(position) else { return Ok(None) };
    let search = |meter| Backtracker::new(&constraints, meter).lowest(constraints.bounds, 0, None);
    if let Some(found) = affordable(search(Meter::new(10 * QUICK_WORK, control)))? {
        return Ok(found);
    }
    match count_exactly(position, &constraints, MAX_SORTED, WORK, control)? {
        Some(all) if all.is_complete => Ok(all.codes.first().copied()),
        _ => search(Meter::unlimited(control)),
    }
}

/// Counts the candidates, and lists them or samples `size` of them.
pub(crate) fn survey(position: &Position, size: usize, control: &Control) -> Result<Survey, Stop> {
    explore(position, size, WORK, control)?.settle(position, control)
}

/// As [`survey()`], for a person who would rather wait some seconds than not know whether a solution
/// is the only one.
///
/// That needs more backtracking only where no turn tells a total, since the census then has too
/// many multisets to go through. What it finds is listed whole, whatever the `size`.
pub(crate) fn survey_patiently(
    position: &Position,
    size: usize,
    control: &Control,
) -> Result<Survey, Stop> {
    let findings = explore(position, size, WORK, control)?;
    let is_few =
        matches!(findings.survey.count, Count::Estimate(count) if count < FEW || !findings.fits);
    if is_few
        && let Some(constraints) = Constraints::of(position).filter(|all| !all.has_totals())
        && let Some(all) = backtrack_all(&constraints, MAX_SORTED, PATIENT_WORK, control)?
    {
        return Ok(Survey::of_all(all, MAX_SORTED, &mut seeded(position)));
    }
    findings.settle(position, control)
}

/// Whether a short search shows that no candidate has `color` on `peg`.
pub(crate) fn rules_out(
    position: &Position,
    peg: usize,
    color: u8,
    work: u64,
    control: &Control,
) -> Result<bool, Stop> {
    if position.board().needs_list() {
        return Ok(false);
    }
    let Some(mut constraints) = Constraints::of(position) else { return Ok(true) };
    constraints.bounds.pegs[peg] &= 1 << color;
    if !constraints.bounds.is_nonempty() {
        return Ok(true);
    }
    let (random, meter) = (&mut seeded(position), &mut Meter::new(work, control));
    Ok(match affordable(census::take(position, &constraints, 1, random, meter))? {
        Some(survey) => survey.codes.is_empty(),
        None => backtrack_all(&constraints, 0, work / 16, control)?.is_some(),
    })
}

/// As [`survey()`], but it ends soon after a fixed amount of work or the deadline, whatever it found.
pub(crate) fn explore(
    position: &Position,
    size: usize,
    work: u64,
    control: &Control,
) -> Result<Findings, Stop> {
    let settled = |survey| Ok(Findings { survey, fits: true, timed_out: false });
    let mut random = seeded(position);
    if position.rules().secret_list().is_some() {
        return settled(Survey::of_all(position.candidates().collect(), size, &mut random));
    }
    let Some(constraints) = Constraints::of(position) else {
        return settled(Survey::of_all(Vec::new(), size, &mut random));
    };
    // A small board is always counted. That is quick, and the loop below could run for ever on one
    // whose every code has been played.
    let unhurried = Control::new();
    let counted = if position.board().size() <= SMALL_BOARD {
        count_exactly(position, &constraints, size, u64::MAX, &unhurried)
    } else {
        count_exactly(position, &constraints, size, work, control)
    };
    match counted {
        Ok(Some(survey)) => return settled(survey),
        Ok(None) | Err(Stop::TimeLimit) => {}
        Err(stop) => return Err(stop),
    }
    let population =
        anneal::search(&constraints, narrow(work / POPULATION_WORK), size, &mut random, control)?;
    let mut seen: HashSet<_> = position.turns().iter().map(|turn| turn.guess).collect();
    let mut codes = population.codes;
    codes.retain(|&code| position.rules().is_secret(code) && seen.insert(code));
    let count =
        Count::Estimate(population.count.map_or(1.0, |count| count.max(codes.len() as f64)));
    let fits = population.count.is_some() && !codes.is_empty();
    while codes.is_empty() {
        // Every near miss was played already.
        codes.extend(Some(random.secret(position.rules())).filter(|code| !seen.contains(code)));
    }
    let survey = Survey { count, codes, is_complete: false };
    Ok(Findings { survey, fits, timed_out: population.hurried })
}

/// Backtracks until it finds a candidate or shows that there is none, for when sampling found none.
pub(crate) fn exhaust(position: &Position, control: &Control) -> Result<Survey, Stop> {
    let codes = match Constraints::of(position) {
        Some(constraints) => Backtracker::new(&constraints, Meter::unlimited(control)).some(1)?,
        None => Vec::new(),
    };
    let count = if codes.is_empty() { Count::Exact(0) } else { Count::Estimate(1.0) };
    Ok(Survey { count, is_complete: codes.is_empty(), codes })
}

/// A survey with the exact count, if `work` is enough for it.
fn count_exactly(
    position: &Position,
    constraints: &Constraints,
    size: usize,
    work: u64,
    control: &Control,
) -> Result<Option<Survey>, Stop> {
    let random = &mut seeded(position);
    if position.turns().is_empty() && position.hints().is_empty() {
        let rules = position.rules();
        if rules.secret_count() <= size as u128 {
            return Ok(Some(Survey::of_all(rules.secrets().collect(), size, random)));
        }
        let codes = (0..size).map(|_| random.secret(rules)).collect();
        return Ok(Some(Survey {
            count: Count::Exact(rules.secret_count()),
            codes,
            is_complete: false,
        }));
    }
    if let Some(secret) = position.winner() {
        let codes = position.admits(secret).then_some(secret);
        return Ok(Some(Survey::of_all(codes.into_iter().collect(), size, random)));
    }
    let census = census::take(position, constraints, size, random, &mut Meter::new(work, control));
    if let Some(survey) = affordable(census)? {
        return Ok(Some(survey));
    }
    let all = backtrack_all(constraints, size.max(MAX_SORTED), work / 16, control)?;
    Ok(all.map(|all| Survey::of_all(all, size, random)))
}

/// Every candidate, if there are no more than `most` and `work` is enough to find them.
fn backtrack_all(
    constraints: &Constraints,
    most: usize,
    work: u64,
    control: &Control,
) -> Result<Option<Vec<Code>>, Stop> {
    let found = Backtracker::new(constraints, Meter::new(work, control)).some(most + 1);
    Ok(affordable(found)?.filter(|found| found.len() <= most))
}
