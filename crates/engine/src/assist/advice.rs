//! What is known of the secret, and what to play next.

use std::collections::HashSet;

use mastermind_core::{Code, Count, Notation, Position};

use super::odds::Odds;
use crate::{
    Advisor, Control, Error,
    advisor::{Ranking, rare},
    large,
};

/// The most candidates that are listed. Past that they are sampled.
pub const MAX_LISTED: usize = 1 << 18;
/// The codes drawn when the candidates are too many to list.
const SAMPLE: usize = 2000;

/// The state of a position that some code fits.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// How many codes fit.
    pub candidates: Count,
    /// Some of them in symbol order: the lowest, unless there are too many to list.
    pub examples: Vec<Code>,
    /// The rare secrets that fit, the familiar ones first.
    pub rare: Vec<Code>,
    /// Whether those are the candidates, since no other secret fits.
    pub candidates_are_rare: bool,
    /// How likely each color is on each peg.
    pub odds: Odds,
    /// The best guesses, or `None` if the game is won.
    pub ranking: Option<Ranking>,
    /// The answers that the best guess and the best candidate can get.
    answers: (usize, usize),
}

/// Advises on a position, with up to so many candidates and best guesses. If no code fits,
/// [`diagnose`](super::diagnose) says why.
pub fn advise(
    advisor: &Advisor,
    given: &Position,
    most_examples: usize,
    most_guesses: usize,
    control: &Control,
) -> Result<Advice, Error> {
    let position = &given.falling_back();
    let mut survey = large::survey_patiently(position, SAMPLE, control)?;
    match survey.count.exact() {
        Some(0) => return Err(Error::NoCandidates),
        Some(count) if !survey.is_complete && count <= MAX_LISTED as u128 => {
            survey = large::survey(position, MAX_LISTED, control)?;
        }
        _ => {}
    }
    let rank = || advisor.advice(given, Some(&survey), control)?.rank(most_guesses.max(1));
    let ranking = (!position.is_won()).then(rank).transpose()?;

    let answers = |guess| {
        let answers = survey.codes.iter().map(|&code| position.scoring().answer(code, guess));
        answers.collect::<HashSet<_>>().len()
    };
    let answers = (ranking.as_ref().filter(|ranking| !ranking.best[0].is_candidate))
        .map(|ranking| (answers(ranking.best[0].guess), answers(ranking.best_candidate.guess)));
    Ok(Advice {
        candidates: survey.count,
        odds: Odds::of(position, &survey, control)?,
        examples: examples(survey.codes, most_examples),
        rare: rare::likeliest_first(given),
        candidates_are_rare: position != given,
        ranking,
        answers: answers.unwrap_or_default(),
    })
}

fn examples(mut codes: Vec<Code>, count: usize) -> Vec<Code> {
    let mut seen = HashSet::new();
    codes = codes.into_iter().filter(|&code| seen.insert(code)).take(count).collect();
    codes.sort_unstable();
    codes
}

impl Advice {
    /// Why the best guess is one that cannot win, if it is.
    pub fn explanation(&self, notation: &Notation) -> Option<String> {
        let Ranking { best, best_candidate, .. } = self.ranking.as_ref()?;
        let best = best.first().filter(|best| !best.is_candidate)?;
        let (guess, rival) = (notation.format(best.guess), notation.format(best_candidate.guess));
        let merit = match self.answers {
            (own, other) if own > other => {
                format!(
                    "it can get {own} different answers, and the best candidate, {rival}, only {other}"
                )
            }
            _ => format!(
                "its answers leave easier positions than those of the best candidate, {rival}"
            ),
        };
        let about = if best.total.is_some() { "" } else { "about " };
        let gain = match best.win_chance.zip(best_candidate.win_chance) {
            Some((own, other)) if own > other => {
                // A chance is rounded down, so that none is taken for certain.
                let [own, other] = [own, other].map(|chance| (1000.0 * chance).floor() / 10.0);
                format!("wins {about}{own}% of the games in time, against {other}%")
            }
            _ => format!(
                "wins in {about}{:.3} guesses on average, against {:.3}",
                best.expected, best_candidate.expected
            ),
        };
        let is_rare = self.rare.contains(&best.guess);
        let cannot = if is_rare { "is unlikely to" } else { "cannot" };
        Some(format!(
            "{guess} {cannot} be the secret, but it tells the candidates apart better: {merit}. \
             So it {gain}."
        ))
    }
}
