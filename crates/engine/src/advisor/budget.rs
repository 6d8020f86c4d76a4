//! The work that `auto` spends on a move, in units of about a nanosecond.

use mastermind_core::{Board, Count, Ruleset};
use serde::Serialize;
use strum::{Display, EnumString, VariantArray};

use crate::exact;

const MILLISECOND: u64 = 1_000_000;
/// The codes of the largest board whose positions recur so often that each is worth more search.
const SMALL_BOARD: u128 = 1 << 13;

/// How much work [`Strategy::Auto`](crate::Strategy::Auto) spends on a move.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Effort {
    /// An eighth of normal.
    Low,
    /// Enough for the averages that the manual states.
    #[default]
    Normal,
    /// Eight times normal.
    High,
}

impl Effort {
    /// What this effort makes of the normal amount of `work`.
    const fn scale(self, work: u64) -> u64 {
        match self {
            Self::Low => work / 8,
            Self::Normal => work,
            Self::High => work * 8,
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Budget {
    /// For each method of counting or sampling the candidates.
    pub(super) survey: u64,
    /// For trying guesses.
    pub(super) climb: u64,
    /// Whether to spend the move time on finding a candidate, if sampling found none.
    pub(super) needs_candidate: bool,
    exact: u64,
    narrow: u64,
}

impl Budget {
    /// For a move of a game, of which there may be thousands.
    pub(super) fn to_play(board: Board, effort: Effort) -> Self {
        // A climb takes about as many rounds as there are pegs, and each tries every color on every
        // peg.
        let climb = (board.pegs().pow(2) * board.colors()) as u64;
        let exact = if board.size() <= SMALL_BOARD { 100 } else { 20 };
        Self {
            survey: effort.scale(200 * MILLISECOND),
            climb: effort.scale((climb * 25_000).min(30 * MILLISECOND)),
            needs_candidate: false,
            exact: effort.scale(exact * MILLISECOND),
            narrow: 0,
        }
    }

    /// For a person, who waits for one answer and gains from a proof.
    pub(super) fn to_advise(board: Board, effort: Effort) -> Self {
        let exact = effort.scale(400 * MILLISECOND);
        Self { needs_candidate: true, exact, narrow: 2 * exact, ..Self::to_play(board, effort) }
    }

    /// The work for an exact search, if it is likely to be enough. On the classic board with black
    /// and white answers every search is short, so there is no limit.
    pub(super) fn exact(
        self,
        rules: &Ruleset,
        candidates: Count,
        attempts: Option<usize>,
    ) -> Option<u64> {
        if rules.board().with_repeats() == Board::CLASSIC && rules.scoring().tells_pairs() {
            return Some(u64::MAX);
        }
        // The search of a guess grows with the square of the candidates, unless the game ends before
        // a third guess.
        let candidates = candidates.approximate();
        let each = if matches!(attempts, Some(..=2)) { 1.0 } else { 0.03 * candidates };
        affordable(self.exact, rules, each * candidates)
    }

    /// The work for a narrow search, if it is likely to be enough. That scores each guess against
    /// each candidate a few times.
    pub(super) fn narrow(self, rules: &Ruleset, candidates: Count) -> Option<u64> {
        affordable(self.narrow, rules, 10.0 * candidates.approximate())
    }
}

/// `work`, if that is enough to list each legal guess and to spend so much on `each`.
fn affordable(work: u64, rules: &Ruleset, each: f64) -> Option<u64> {
    let guesses = rules.max_guess_count();
    let fits = guesses as f64 * (200.0 + each) <= work as f64;
    (fits && guesses <= exact::MAX_CODES).then_some(work)
}
