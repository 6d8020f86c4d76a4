//! The candidates of boards too large to list.
//!
//! Three methods cover for each other: [`census`] counts exactly while the palettes are few,
//! [`anneal`] samples anywhere but proves nothing, and [`backtrack`] always ends with the truth.
//! All three read the position as [`constraints`]. A secret list needs none of them.

mod anneal;
mod backtrack;
mod census;
mod climb;
mod clue;
mod constraints;
mod domains;
mod halves;
mod length;
mod meter;
mod palettes;
mod pricer;
mod splitter;
#[cfg(test)]
mod tests;

use std::collections::HashSet;

use mastermind_core::{Code, Count, Position, Random};

pub(crate) use self::climb::Climber;
use self::{
    backtrack::Backtracker,
    constraints::Constraints,
    meter::{Meter, affordable},
};
use crate::{Control, Stop};

/// The work that [`survey`] and the others give to each method before they try the next.
const WORK: u64 = 400_000_000;
/// The work that [`survey_patiently`] gives to finding every candidate.
const PATIENT_WORK: u64 = 25 * WORK;
/// Annealing estimates roughly, so below this the candidates may be just one.
const FEW: f64 = 1000.0;
/// The work in which backtracking settles most positions.
const GLANCE: u64 = 2_000_000;
/// The work that one code of an annealed crowd stands for.
const CROWD_WORK: u64 = 600_000;
/// The most candidates that [`lowest`] lists in order to sort them.
const MAX_SORTED: usize = 1 << 15;

/// The codes of the largest board that is counted whatever the work and the time allowed.
const SMALL_BOARD: u128 = 1 << 16;

/// How many candidates there are, and which.
#[derive(Clone, Debug)]
pub(crate) struct Survey {
    /// Exact where that is affordable, and always if it is 0.
    pub(crate) count: Count,
    /// Every candidate in symbol order, or else an even sample.
    pub(crate) codes: Vec<Code>,
    /// Whether `codes` is every candidate.
    pub(crate) is_complete: bool,
}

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
    fn settle(self, position: &Position, size: usize, control: &Control) -> Result<Survey, Stop> {
        if self.timed_out {
            Err(Stop::TimeLimit)
        } else if self.fits {
            Ok(self.survey)
        } else {
            exhaust(position, size, control)
        }
    }
}

impl Survey {
    fn of_all(mut codes: Vec<Code>, size: usize, random: &mut Random) -> Self {
        let (count, is_complete) = (Count::Exact(codes.len() as u128), codes.len() <= size);
        codes.sort_unstable();
        if !is_complete {
            random.shuffle(&mut codes);
            codes.truncate(size);
        }
        Self { count, codes, is_complete }
    }
}

/// Some candidate, or `None` only if there is none.
pub(crate) fn any(position: &Position, control: &Control) -> Result<Option<Code>, Stop> {
    if position.rules().secret_list().is_some() {
        return Ok(position.candidates().next());
    }
    let Some(constraints) = Constraints::of(position) else { return Ok(None) };
    let search = |meter| Backtracker::new(&constraints, meter).some(1);
    if let Some(mut found) = affordable(search(Meter::new(GLANCE, control)))? {
        return Ok(found.pop());
    }
    Ok(survey(position, 1, control)?.codes.pop())
}

/// The first `count` candidates in symbol order. On the largest boards this can take very long.
pub(crate) fn lowest(
    position: &Position,
    count: usize,
    control: &Control,
) -> Result<Vec<Code>, Stop> {
    if position.rules().secret_list().is_some() {
        return Ok(position.candidates().take(count).collect());
    }
    let Some(constraints) = Constraints::of(position) else { return Ok(Vec::new()) };
    let search = |meter| Backtracker::new(&constraints, meter).lowest(count);
    if let Some(found) = affordable(search(Meter::new(10 * GLANCE, control)))? {
        return Ok(found);
    }
    match count_exactly(position, &constraints, MAX_SORTED.max(count), WORK, control)? {
        Some(all) if all.is_complete => Ok(all.codes.into_iter().take(count).collect()),
        _ => search(Meter::unlimited(control)),
    }
}

/// Counts the candidates, and lists them or samples `size` of them.
pub(crate) fn survey(position: &Position, size: usize, control: &Control) -> Result<Survey, Stop> {
    explore(position, size, WORK, control)?.settle(position, size, control)
}

/// As [`survey`], for a person who would rather wait some seconds than not know whether a solution
/// is the only one.
///
/// That takes a search of its own only where no turn tells a total, as the census then has every
/// palette to go through. What that search finds is listed whole, whatever the `size`.
pub(crate) fn survey_patiently(
    position: &Position,
    size: usize,
    control: &Control,
) -> Result<Survey, Stop> {
    let findings = explore(position, size, WORK, control)?;
    let is_few =
        matches!(findings.survey.count, Count::Estimate(count) if count < FEW || !findings.fits);
    let constraints = Constraints::of(position);
    if let Some(constraints) = constraints.filter(|all| is_few && !all.has_totals())
        && let Some(all) = backtrack_all(&constraints, MAX_SORTED, PATIENT_WORK, control)?
    {
        return Ok(Survey::of_all(all, MAX_SORTED, &mut seeded(position)));
    }
    findings.settle(position, size, control)
}

/// Whether a short search shows that no candidate has `color` on `peg`.
pub(crate) fn rules_out(
    position: &Position,
    peg: usize,
    color: u8,
    work: u64,
    control: &Control,
) -> Result<bool, Stop> {
    let Some(mut constraints) = Constraints::of(position) else { return Ok(true) };
    constraints.bounds.pegs[peg] &= 1 << color;
    if !constraints.bounds.is_sound() {
        return Ok(true);
    }
    let census = census::take(
        position,
        &constraints,
        1,
        &mut seeded(position),
        &mut Meter::new(work, control),
    );
    Ok(match affordable(census)? {
        Some(survey) => survey.codes.is_empty(),
        None => backtrack_all(&constraints, 0, work / 16, control)?.is_some(),
    })
}

/// As [`survey`], but it ends soon after a fixed amount of work or the deadline, whatever it found.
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
    // A small board is always counted: it takes no time to speak of, and may have no code left
    // that was not played.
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
    let crowd = (work / CROWD_WORK) as usize;
    let crowd = anneal::search(&constraints, crowd, size, &mut random, control)?;
    let mut seen: HashSet<_> = position.turns().iter().map(|turn| turn.guess).collect();
    let mut codes: Vec<_> = crowd
        .codes
        .into_iter()
        .filter(|&code| position.rules().is_secret(code) && seen.insert(code))
        .collect();
    let count = Count::Estimate(crowd.count.map_or(1.0, |count| count.max(codes.len() as f64)));
    let fits = crowd.count.is_some() && !codes.is_empty();
    while codes.is_empty() {
        // Every near miss was played already.
        codes.extend(Some(random.secret(position.rules())).filter(|code| !seen.contains(code)));
    }
    let survey = Survey { count, codes, is_complete: false };
    Ok(Findings { survey, fits, timed_out: crowd.hurried })
}

/// Backtracks for as long as it takes, for a position whose candidates are too rare to come upon.
pub(crate) fn exhaust(position: &Position, size: usize, control: &Control) -> Result<Survey, Stop> {
    let codes = match Constraints::of(position) {
        Some(constraints) => Backtracker::new(&constraints, Meter::unlimited(control)).some(1)?,
        None => Vec::new(),
    };
    Ok(match codes[..] {
        [] => Survey::of_all(codes, size, &mut seeded(position)),
        _ => Survey { count: Count::Estimate(1.0), codes, is_complete: false },
    })
}

/// A survey with the exact count, if `work` is enough for it.
fn count_exactly(
    position: &Position,
    constraints: &Constraints,
    size: usize,
    work: u64,
    control: &Control,
) -> Result<Option<Survey>, Stop> {
    let (board, random) = (position.board(), &mut seeded(position));
    if position.turns().is_empty() && position.hints().is_empty() {
        let rules = position.rules();
        if rules.secret_count() <= size as u128 {
            return Ok(Some(Survey::of_all(rules.secrets().collect(), size, random)));
        }
        let (count, codes) = (rules.secret_count(), (0..size).map(|_| random.secret(rules)));
        return Ok(Some(Survey {
            count: Count::Exact(count),
            codes: codes.collect(),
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

/// Draws that depend on the position alone, so that no result depends on what was asked before.
pub(crate) fn seeded(position: &Position) -> Random {
    let bytes = position.turns().iter().flat_map(|turn| {
        turn.guess.colors().iter().copied().chain([turn.answer.counts().0, turn.answer.counts().1])
    });
    // FNV-1a, because the standard hashers may change between releases.
    let mix = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3);
    Random::from_seed(bytes.fold(0xcbf2_9ce4_8422_2325, mix))
}
