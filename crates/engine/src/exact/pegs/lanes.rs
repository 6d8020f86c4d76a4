//! The hot loop of the exact search: lower bounds for a vector of guesses.
//!
//! Guesses lie across the lanes, and each lane's byte holds eight candidates as bits. A table
//! lookup finds the candidates that agree with a guess in one slot, and a sum over the slots sorts
//! them by answer.
//!
//! Take a guess that makes p parts of n candidates, and let w be 1 if it is one of them and else 0.
//! It wins w at once, and at most p within two guesses, so the total is at least 3n - w - p. Two
//! more guesses win at most a part's *capacity*, which is `Limits::parts` or less by `nearness`.
//! Each candidate over that, the part's *excess*, takes a fourth guess and adds 1 to the bound.
//!
//! The whole excess is n less the sum of min(size, capacity). A capacity fits a byte, so it does no
//! harm that the count of a large part stops at 255.

// Loops over constant ranges unroll; the iterators that would replace them do not.
#![allow(clippy::needless_range_loop)]

use mastermind_core::narrow;

use super::{
    slots::{Planes, Slots},
    unroll::for_each_answer,
};
use crate::kernel::{Bytes, Digits, Simd};

/// What a scan looks for. To fit a byte, a bound is held as a *cost*: how much it is above the
/// bound of a guess that gets every answer.
#[derive(Clone, Copy)]
pub(super) struct Query {
    /// Guesses that cost more are of no interest.
    pub(super) most: u8,
    /// Whether to find one guess of least cost, in place of all.
    pub(super) cheapest: bool,
    /// 1 to count the win twice, as the bound does; 0 to count only parts.
    pub(super) win: u8,
    /// Whether only three guesses are left, so that a guess with any excess is ruled out.
    pub(super) strict: bool,
}

/// The size above which a part has an excess.
pub(super) struct Capacities {
    /// What they were worked out for: `Limits::parts` and `Limits::by_answer`.
    pub(super) limits: (u32, bool),
    /// By matches and blacks.
    pub(super) of_answer: [[u8; 17]; 17],
    /// By matches, and by how many answers with those matches are added up. It stops at 255.
    pub(super) of_matches: [[u8; 16]; 17],
    /// An upper bound on the sum of all capacities.
    pub(super) sum: usize,
    /// Whether every entry of `of_matches` is exact, so that a count that stops at 255 does no
    /// harm.
    pub(super) fit_bytes: bool,
}

/// The w + p of a guess that gets every answer.
#[expect(clippy::cast_possible_truncation, reason = "it is 154 on the most pegs")]
pub(super) const fn perfect(width: usize) -> u8 {
    ((width + 1) * (width + 2) / 2 + 1) as u8
}

/// The arithmetic on one vector of guesses. Unless `COUNT`, a part's size is only zero or not.
pub(super) struct Lanes<'t, S, const W: usize, const COUNT: bool> {
    pub(super) simd: S,
    pub(super) tables: &'t [u8],
    pub(super) colors: usize,
    pub(super) tokens: usize,
    pub(super) query: Query,
    pub(super) capacities: &'t Capacities,
    /// The number of candidates, but at most the sum of the capacities. The caller adds the rest.
    pub(super) size: usize,
}

impl Capacities {
    pub(super) fn new(slots: &Slots, limits: (u32, bool)) -> Self {
        let (pegs, (parts, by_answer)) = (slots.board.pegs(), limits);
        let (mut of_answer, mut of_matches) = ([[0; 17]; 17], [[0; 16]; 17]);
        let (mut sum, mut fit_bytes) = (0, true);
        // Spare slots always score black, so no candidate has an answer that is left at 0.
        let (spare, mut limits_by_answer) = (slots.width - pegs, slots.parts_by_answer.iter());
        for matches in 0..=pegs {
            let row = &mut of_answer[spare + matches][spare..=spare + matches];
            for (capacity, &most) in row.iter_mut().zip(&mut limits_by_answer) {
                *capacity = narrow(if by_answer { parts.min(most) } else { parts });
            }
            let most = row.iter().copied().fold(0, u8::max);
            // A table has only 16 entries, so the last stands for 15 or more answers: up to 17.
            let together =
                |answers| most.saturating_mul(if answers == 15 { 17 } else { narrow(answers) });
            of_matches[spare + matches] = std::array::from_fn(together);
            let together = usize::from(most) * if matches < 14 { matches + 1 } else { 17 };
            (sum, fit_bytes) = (sum + together, fit_bytes && together <= 255);
        }
        Self { limits, of_answer, of_matches, sum, fit_bytes }
    }
}

impl<S: Simd, const W: usize, const COUNT: bool> Lanes<'_, S, W, COUNT> {
    /// The costs of the guesses from `first` on. For each:
    ///
    /// ```text
    /// for each candidate: size[answer(candidate, guess)] += 1
    /// parts  = the answers whose size is not 0, with the win counted twice
    /// excess = n - the sum of min(size, capacity)
    /// cost   = perfect - parts + excess
    /// ```
    #[inline(always)]
    pub(super) fn guess_costs(&self, planes: &Planes, first: usize) -> S::Bytes {
        let (simd, zero, one) = (self.simd, self.simd.splat(0), self.simd.splat(1));
        let (colors, tokens) = (self.load(planes, 0, first), self.load(planes, W, first));
        let entries = self.entries(&tokens);
        let mut sizes = [[zero; 17]; 17];
        for tables in self.tables.chunks_exact((W + 2) * 64) {
            let all = simd.splat(tables[63]);
            let mut placed = [zero; W];
            for slot in 0..W {
                placed[slot] = simd.gather(&tables[slot * 64..], self.colors, colors[slot]);
            }
            let (blacks, matches) = (Digits::sum(placed), self.matches(tables, tokens, &entries));
            for_each_answer!(W, |sum, black| {
                let part = if sum == 0 {
                    all & matches.equal(0)
                } else {
                    blacks.equal(black) & matches.equal(sum)
                };
                let size = &mut sizes[sum][black];
                *size =
                    if COUNT { size.saturating_add(simd.count_ones(part)) } else { *size | part };
            });
        }
        let (mut parts, mut excess) = (sizes[W][W].min(simd.splat(self.query.win)), self.all());
        for_each_answer!(W, |sum, black| {
            parts = parts + sizes[sum][black].min(one);
            if COUNT {
                let capacity = simd.splat(self.capacities.of_answer[sum][black]);
                excess = self.subtract(excess, sizes[sum][black].min(capacity));
            }
        });
        self.cost(parts, excess)
    }

    /// For the multisets from `first` on, a cost that none of their guesses is below. For each:
    ///
    /// ```text
    /// for each candidate: size[blacks + whites] += 1
    /// parts  = the sum of min(size, the answers that have so many blacks and whites)
    /// excess = n - the sum of min(size, capacity * those answers)
    /// ```
    #[inline(always)]
    pub(super) fn multiset_costs(&self, planes: &Planes, first: usize) -> S::Bytes {
        let (simd, zero) = (self.simd, self.simd.splat(0));
        let tokens = self.load(planes, 0, first);
        let entries = self.entries(&tokens);
        let mut sizes = [zero; 17];
        for tables in self.tables.chunks_exact((W + 2) * 64) {
            let (all, matches) = (simd.splat(tables[63]), self.matches(tables, tokens, &entries));
            for sum in 0..W + 1 {
                let part = if sum == 0 { all & matches.equal(0) } else { matches.equal(sum) };
                sizes[sum] = sizes[sum].saturating_add(simd.count_ones(part));
            }
        }
        let (mut parts, mut excess) = (sizes[W].min(simd.splat(self.query.win)), self.all());
        for sum in 0..W + 1 {
            let answers = simd.load(planes.lanes(W + sum, first));
            parts = parts + sizes[sum].min(answers);
            if COUNT {
                let capacities = simd.table(&self.capacities.of_matches[sum]);
                let capacity = capacities.lookup(answers.min(simd.splat(15)));
                excess = self.subtract(excess, sizes[sum].min(capacity));
            }
        }
        self.cost(parts, excess)
    }

    #[inline(always)]
    fn load(&self, planes: &Planes, from: usize, first: usize) -> [S::Bytes; W] {
        let mut slots = [self.simd.splat(0); W];
        for (slot, lanes) in slots.iter_mut().enumerate() {
            *lanes = self.simd.load(planes.lanes(from + slot, first));
        }
        slots
    }

    /// How much of the table each slot reads. Most tokens are low, and a short table is the fastest.
    #[inline(always)]
    fn entries(&self, tokens: &[S::Bytes; W]) -> [usize; W] {
        let mut entries = [self.tokens; W];
        for slot in 0..W {
            if self.simd.splat(16).le_bits(tokens[slot]) == 0 {
                entries[slot] = 16;
            }
        }
        entries
    }

    #[inline(always)]
    fn matches(
        &self,
        tables: &[u8],
        mut tokens: [S::Bytes; W],
        entries: &[usize; W],
    ) -> Digits<S::Bytes, W> {
        for slot in 0..W {
            tokens[slot] = self.simd.gather(&tables[W * 64..], entries[slot], tokens[slot]);
        }
        Digits::sum(tokens)
    }

    #[inline(always)]
    fn all(&self) -> [S::Bytes; 2] {
        let [low, high, ..] = self.size.to_le_bytes();
        [self.simd.splat(low), self.simd.splat(high)]
    }

    /// Subtracts from a number of two bytes, the low one first.
    #[inline(always)]
    fn subtract(&self, [low, high]: [S::Bytes; 2], bytes: S::Bytes) -> [S::Bytes; 2] {
        [low - bytes, high - bytes.saturating_sub(low).min(self.simd.splat(1))]
    }

    #[inline(always)]
    fn cost(&self, parts: S::Bytes, [low, high]: [S::Bytes; 2]) -> S::Bytes {
        let (simd, zero) = (self.simd, self.simd.splat(0));
        let excess = Bytes::select(high.equals(zero), low, simd.splat(u8::MAX));
        let missing = simd.splat(perfect(W)) - parts;
        match (COUNT, self.query.strict) {
            (false, _) => missing,
            (true, false) => missing.saturating_add(excess),
            (true, true) => Bytes::select(excess.equals(zero), missing, simd.splat(u8::MAX)),
        }
    }
}
