//! The hot loops of a table's scan: the excess of each guess over all `capacities`, from a row of
//! answers for each candidate. If `strict`, any excess over the last is hopeless.

use mastermind_core::narrow;

use crate::kernel::{BLOCK, Bytes, Numbering, Simd};

/// The cost of a guess that cannot win in the guesses left. Real costs are below half of it.
pub(super) const HOPELESS: u16 = u16::MAX;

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
pub(super) fn in_lanes<S: Simd>(
    simd: S,
    numbering: Numbering,
    rows: &[&[u8]],
    capacities: &[u16],
    strict: bool,
    costs: &mut [u16],
) {
    let (size, zero, one) = (rows.len(), simd.splat(0), simd.splat(1));
    // The win has one candidate at most, which is in excess of nothing.
    let by_answer = numbering.bytes == 1 && 2 * (numbering.win as usize) < size;
    let most = if by_answer { simd.splat(u8::MAX) } else { one };
    let mut counts = vec![zero; if by_answer { numbering.win as usize } else { size }];
    let (mut answers, mut lanes) = (vec![zero; size * numbering.bytes], [0; BLOCK]);

    for (index, costs) in costs.chunks_mut(S::LANES).enumerate() {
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
                excess = excess + count.saturating_sub(simd.splat(narrow(capacity))).min(most);
            }
            excess.store(&mut lanes);
            for (cost, &excess) in costs.iter_mut().zip(&lanes) {
                add(cost, excess.into(), strict && depth + 1 == capacities.len());
            }
        }
    }
}

/// The same for a large set and many answers of one byte, where ranks would take too long. Each
/// guess has a count for every answer.
#[inline(always)]
pub(super) fn by_tally(rows: &[&[u8]], capacities: &[u16], strict: bool, costs: &mut [u16]) {
    // The counts of so many guesses stay in the nearest cache.
    const GUESSES: usize = 16;
    for (index, costs) in costs.chunks_mut(GUESSES).enumerate() {
        let mut sizes = [[0u16; 256]; GUESSES];
        for row in rows {
            for (sizes, &answer) in sizes.iter_mut().zip(&row[index * GUESSES..][..GUESSES]) {
                sizes[usize::from(answer)] = sizes[usize::from(answer)].wrapping_add(1);
            }
        }
        for (cost, sizes) in costs.iter_mut().zip(&sizes) {
            *cost = 0;
            for (depth, &capacity) in capacities.iter().enumerate() {
                let mut excess = 0u16;
                for size in sizes {
                    excess = excess.wrapping_add(size.saturating_sub(capacity));
                }
                add(cost, excess, strict && depth + 1 == capacities.len());
            }
        }
    }
}

#[inline(always)]
fn add(cost: &mut u16, excess: u16, is_hopeless: bool) {
    *cost = if is_hopeless && excess > 0 { HOPELESS } else { cost.saturating_add(excess) };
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
