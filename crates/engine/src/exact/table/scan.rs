//! Bounding every guess on a small set at once, from the set's rows of the table.
//!
//! A guess's total is the sum, over d from 0, of the candidates not won within d guesses. That is
//! all n at d = 0, and all but the guess itself at d = 1. For a larger d, each part adds at least
//! its *excess*: its candidates beyond the [capacity](Limits::capacities) of d - 1 guesses.

use mastermind_core::narrow;

use super::rows::Table;
use crate::{
    exact::{
        bound::{Limits, Total},
        partition::{Bounded, MAX_SCAN, Scanner},
        pruning::{Rule, Settings},
        space::Id,
    },
    kernel::{BLOCK, Blocks, Bytes, Numbering, Role, Simd, dispatch},
};

/// Blocks of guesses that are scanned together. Rows that are not kept take this much room each.
const BATCH: usize = 64;
/// The cost of a guess that cannot win in the guesses left. Real costs are below 255² / 2.
const HOPELESS: u16 = u16::MAX;

pub(super) struct TableScanner<'a> {
    table: &'a Table,
    settings: Settings,
    set: Vec<Id>,
    /// For each guess scanned, its bound less that of a perfect guess, 2n - 1.
    costs: Vec<u16>,
    /// The rows that the table does not keep, for one batch.
    rows: Vec<u8>,
}

impl Scanner for TableScanner<'_> {
    fn load(&mut self, set: &[Id], _: &mut u64) {
        assert!(set.len() <= MAX_SCAN);
        set.clone_into(&mut self.set);
    }

    fn most_parts(&mut self, work: &mut u64) -> u32 {
        // Over a capacity of 1, the excess is the candidates less the parts.
        self.scan(self.settings.consistent_only, &[1], false, work);
        narrow::<u32, _>(self.set.len()) - u32::from(self.costs.iter().copied().min().unwrap_or(0))
    }

    fn least(&mut self, limits: Limits, cutoff: Total, work: &mut u64) -> Option<Bounded> {
        // A guess that is no candidate totals at least 2n, so if a candidate does as well, it is
        // best.
        let twice = 2 * self.set.len() as Total;
        let (consistent_only, closed_forms) =
            (self.settings.consistent_only, self.settings.uses(Rule::ClosedForms));
        let mut least = |only_candidates| {
            self.bound(only_candidates, limits, work);
            let cost = self.costs.iter().copied().min()?;
            let index = self.costs.iter().position(|&other| other == cost)?;
            self.bounded(only_candidates, index, cutoff)
        };
        let candidate = least(true);
        let is_settled = cutoff <= twice || candidate.is_some_and(|found| found.lower <= twice);
        if consistent_only || is_settled && closed_forms {
            return candidate;
        }
        candidate.into_iter().chain(least(false)).min_by_key(|guess| guess.lower)
    }

    fn below(&mut self, limits: Limits, cutoff: Total, work: &mut u64) -> Vec<Bounded> {
        let must_win =
            self.settings.uses(Rule::ClosedForms) && cutoff <= 2 * self.set.len() as Total;
        let only_candidates = self.settings.consistent_only || must_win;
        self.bound(only_candidates, limits, work);
        *work += self.costs.len() as u64;
        (0..self.costs.len())
            .filter_map(|index| self.bounded(only_candidates, index, cutoff))
            .collect()
    }
}

impl<'a> TableScanner<'a> {
    pub(super) fn new(table: &'a Table, settings: Settings) -> Self {
        Self { table, settings, set: Vec::new(), costs: Vec::new(), rows: Vec::new() }
    }

    /// The guess at `index` of `costs`, if its bound is below `cutoff`.
    #[inline]
    fn bounded(&self, only_candidates: bool, index: usize, cutoff: Total) -> Option<Bounded> {
        let (cost, perfect) = (self.costs[index], 2 * self.set.len() as Total - 1);
        let lower = perfect + Total::from(cost);
        let guess = || if only_candidates { self.set[index] } else { narrow(index) };
        (lower < cutoff && cost != HOPELESS).then(|| Bounded { lower, guess: guess() })
    }

    /// Fills `costs`.
    fn bound(&mut self, only_candidates: bool, limits: Limits, work: &mut u64) {
        let size = self.set.len() as Total;
        // A part has one guess less than the set, and must fit the capacity of those.
        let depth = limits.guesses_left.map_or(usize::MAX, |left| left.saturating_sub(1) as usize);
        let capacities = limits.capacities().skip(1).take_while(|&capacity| capacity < size);
        let capacities: Vec<_> = capacities.take(depth).map(|capacity| narrow(capacity)).collect();
        self.scan(only_candidates, &capacities, capacities.len() == depth, work);
        if !only_candidates {
            self.costs.iter_mut().for_each(|cost| *cost = cost.saturating_add(1));
            for &id in &self.set {
                let cost = &mut self.costs[id as usize];
                *cost -= u16::from(*cost != HOPELESS);
            }
        }
    }

    /// Fills `costs` with each guess's excess over all `capacities`. If `strict`, any excess over
    /// the last is hopeless.
    fn scan(&mut self, only_candidates: bool, capacities: &[u8], strict: bool, work: &mut u64) {
        let Self { table, settings: Settings { backend, .. }, set, costs, rows } = self;
        let (Table { space, numbering, .. }, backend) = (*table, *backend);
        let codes = set.iter().map(|&id| &space.codes[id as usize]);
        let own = only_candidates.then(|| Blocks::new(space.board, codes));
        let guesses = own.as_ref().unwrap_or(&table.guesses);
        let kept = |id| if only_candidates { None } else { table.row(id, backend) };
        let kept: Vec<_> = set.iter().copied().map(kept).collect();

        costs.resize(guesses.len() * BLOCK, 0);
        for (batch, costs) in costs.chunks_mut(BATCH * BLOCK).enumerate() {
            let blocks = batch * BATCH..batch * BATCH + costs.len() / BLOCK;
            let bytes =
                blocks.start * numbering.block_bytes()..blocks.end * numbering.block_bytes();
            rows.clear();
            for (&id, _) in set.iter().zip(&kept).filter(|(_, row)| row.is_none()) {
                let secret = Role::Secret(space.code(id));
                numbering.score(backend, secret, guesses, blocks.clone(), rows);
            }
            let kept = kept.iter().flatten().map(|row| &row[bytes.clone()]);
            let rows = &kept.chain(rows.chunks_exact(bytes.len())).collect::<Vec<_>>();
            dispatch!(backend, |simd| excess(simd, *numbering, rows, capacities, strict, costs));
        }
        costs.truncate(if only_candidates { set.len() } else { space.codes.len() });
        let comparisons = set.len() * (set.len() / 2).min(numbering.win as usize) * numbering.bytes;
        let scoring = if only_candidates { 30 * set.len() } else { 0 };
        *work += (150 + guesses.len() * (10 + 2 * set.len() + comparisons / 4 + scoring)) as u64;
    }
}

/// For each guess, one to a lane:
///
/// ```text
/// for each candidate: size[answer(candidate, guess)] += 1
/// cost = the sum, over answers and capacities, of max(0, size - capacity)
/// ```
///
/// With few answers, the candidates of each answer are counted. With many, each candidate gets its
/// rank among those with the same answer, and is in excess if that is above the capacity.
#[inline(always)]
fn excess<S: Simd>(
    simd: S,
    numbering: Numbering,
    rows: &[&[u8]],
    capacities: &[u8],
    strict: bool,
    costs: &mut [u16],
) {
    let (size, zero, one) = (rows.len(), simd.splat(0), simd.splat(1));
    // The win has one candidate at most, which is in excess of nothing.
    let by_answer = numbering.bytes == 1 && 2 * (numbering.win as usize) < size;
    let most = if by_answer { simd.splat(u8::MAX) } else { one };
    let mut counts = vec![zero; if by_answer { numbering.win as usize } else { size }];
    let (mut answers, mut lanes) = (vec![zero; size * numbering.bytes], [0; BLOCK]);

    for (index, costs) in costs.chunks_exact_mut(S::LANES).enumerate() {
        let first = index * S::LANES;
        let start = first / BLOCK * numbering.block_bytes() + first % BLOCK;
        for (byte, answers) in answers.chunks_exact_mut(size).enumerate() {
            for (answer, row) in answers.iter_mut().zip(rows) {
                *answer = simd.load(&row[start + byte * BLOCK..]);
            }
        }
        let is_ranked = !by_answer && numbering.bytes == 1;
        let done = if is_ranked { rank_by_fours(one, &answers, &mut counts) } else { 0 };
        for (index, count) in counts.iter_mut().enumerate().skip(done) {
            *count = if by_answer {
                count_equal(zero, &answers, simd.splat(narrow(index)))
            } else if is_ranked {
                count_equal(zero, &answers[..index], answers[index]) + one
            } else {
                let mut rank = one;
                for earlier in 0..index {
                    let mut difference = zero;
                    for answers in answers.chunks_exact(size) {
                        difference = difference | (answers[earlier] ^ answers[index]);
                    }
                    rank = rank.increment(difference.equals(zero));
                }
                rank
            };
        }
        costs.fill(0);
        for (depth, &capacity) in capacities.iter().enumerate() {
            let mut excess = zero;
            for count in &counts {
                excess = excess + count.saturating_sub(simd.splat(capacity)).min(most);
            }
            excess.store(&mut lanes);
            let weight = if strict && depth + 1 == capacities.len() { HOPELESS } else { 1 };
            for (cost, &excess) in costs.iter_mut().zip(&lanes) {
                let added = if excess == 0 { 0 } else { weight.max(excess.into()) };
                *cost = cost.saturating_add(added);
            }
        }
    }
}

/// In each lane, the rank of each answer among those equal to it, from 1. Four are ranked in one
/// pass over the earlier ones, so up to three are left out. Returns how many were ranked.
#[inline(always)]
fn rank_by_fours<B: Bytes>(one: B, answers: &[B], ranks: &mut [B]) -> usize {
    let fours = answers.as_chunks::<4>().0;
    for (index, (four, ranks)) in fours.iter().zip(ranks.as_chunks_mut::<4>().0).enumerate() {
        let mut sums = [one; 4];
        for earlier in &fours[..index] {
            for other in earlier {
                for (sum, &answer) in sums.iter_mut().zip(four) {
                    *sum = sum.increment(other.equals(answer));
                }
            }
        }
        for (earlier, later) in [(0, 1), (0, 2), (1, 2), (0, 3), (1, 3), (2, 3)] {
            sums[later] = sums[later].increment(four[earlier].equals(four[later]));
        }
        *ranks = sums;
    }
    4 * fours.len()
}

/// In each lane, how many of `answers` equal `answer`.
#[inline(always)]
fn count_equal<B: Bytes>(zero: B, answers: &[B], answer: B) -> B {
    // Four sums, so that none waits for the one before.
    let (mut sums, (fours, rest)) = ([zero; 4], answers.as_chunks::<4>());
    for four in fours {
        for (sum, other) in sums.iter_mut().zip(four) {
            *sum = sum.increment(other.equals(answer));
        }
    }
    for other in rest {
        sums[0] = sums[0].increment(other.equals(answer));
    }
    sums[0] + sums[1] + sums[2] + sums[3]
}
