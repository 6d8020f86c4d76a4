//! Bounding every guess on a set at once.
//!
//! A candidate's matches (black and white together) depend only on the guess's multiset. At best, a
//! guess spreads the candidates with equal matches evenly over the answers with those matches. That
//! gives one bound for all guesses of a multiset, which dismisses most multisets whole. The guesses
//! of the others are bounded one to a lane.

use std::ops::Range;

use mastermind_core::narrow;

use super::{
    lanes::{Capacities, Lanes, Query, perfect},
    slots::{Planes, Slots},
    unroll::with_width,
};
use crate::{
    exact::{
        bound::{Limits, Total},
        demands::Demands,
        partition::{Bounded, MAX_SCAN, Scanner},
        pruning::{Rule, Settings},
        space::Id,
    },
    kernel::{Bytes, MAX_LANES, Simd, dispatch, ones},
};

/// Guesses are taken in blocks of the same size on every back end, so all do the same search.
const BLOCK: usize = MAX_LANES;

pub(super) struct PegScanner<'a> {
    slots: &'a Slots,
    settings: Settings,
    size: usize,
    /// For each eight candidates: a table for each slot, by color; then two, by token. Entry 63 of
    /// the first has a bit for each of the candidates.
    tables: Vec<u8>,
    /// The candidates as guesses, if no others are allowed.
    own: (Vec<Id>, Planes),
    /// A bit for each multiset that is worth trying.
    wanted: Vec<u64>,
    multiset_costs: Vec<u8>,
    found: Vec<(u8, Id)>,
    capacities: Capacities,
}

impl Scanner for PegScanner<'_> {
    fn reach(&self) -> usize {
        // Beyond this, parts need a fourth guess, which a scan does not count.
        1500
    }

    fn load(&mut self, set: &[Id], _: Demands, work: &mut u64) {
        let slots = self.slots;
        self.size = set.len();
        let bytes = set.len().div_ceil(8) * (slots.width + 2) * 64 + 64;
        self.tables.resize(bytes.max(self.tables.len()), 0);
        *work += 40 + 3 * set.len() as u64;
        let used = with_width!(slots.width, W => self.fill_tables::<W>(set));
        if self.settings.consistent_only {
            set.clone_into(&mut self.own.0);
            self.own.1.fill(2 * slots.width, set.iter().map(|&id| slots.of(id)));
        } else {
            self.want_multisets(used);
        }
    }

    fn most_parts(&mut self, work: &mut u64) -> u32 {
        let query = Query { most: u8::MAX, cheapest: true, win: 0, strict: false };
        *work += self.run(query, false);
        self.found.last().map_or(0, |&(cost, _)| u32::from(perfect(self.slots.width) - cost))
    }

    fn least(&mut self, limits: Limits, cutoff: Total, work: &mut u64) -> Option<Bounded> {
        self.bound(limits, cutoff, true, work).next_back()
    }

    fn below(&mut self, limits: Limits, cutoff: Total, work: &mut u64) -> Vec<Bounded> {
        self.bound(limits, cutoff, false, work).collect()
    }
}

impl<'a> PegScanner<'a> {
    pub(super) fn new(slots: &'a Slots, settings: Settings) -> Self {
        Self {
            slots,
            settings,
            size: 0,
            tables: Vec::new(),
            own: Default::default(),
            wanted: Vec::new(),
            multiset_costs: vec![0; slots.multisets.holding[0].len() * BLOCK],
            found: Vec::new(),
            capacities: Capacities::new(slots, (slots.answers, false)),
        }
    }

    fn bound(
        &mut self,
        limits: Limits,
        cutoff: Total,
        cheapest: bool,
        work: &mut u64,
    ) -> impl DoubleEndedIterator<Item = Bounded> {
        let (size, parts) = (self.size, limits.parts as usize);
        let strict = limits.guesses_left == Some(3);
        // It is quicker to tell empty parts from others than to count them. That ignores the
        // excess, which only weakens the bound, and good guesses on a small set have none anyway.
        let counts = size > 3 * parts || strict && size > parts;
        if counts && self.capacities.limits != (limits.parts, limits.by_answer) {
            self.capacities = Capacities::new(self.slots, (limits.parts, limits.by_answer));
        }
        // Candidates beyond all capacities together are in excess for every guess, so costs omit
        // them.
        let surplus = if counts { size.saturating_sub(self.capacities.sum) } else { 0 };
        let (full, perfect) =
            ((3 * size + surplus) as Total, Total::from(perfect(self.slots.width)));
        self.found.clear();
        if let Some(most) = (cutoff + perfect).checked_sub(full + 1) {
            *work +=
                self.run(Query { most: most.min(255) as u8, cheapest, win: 1, strict }, counts);
        }
        let bounded =
            move |&(cost, guess)| Bounded { lower: full + Total::from(cost) - perfect, guess };
        self.found.iter().map(bounded)
    }

    /// Fills `found`, and returns the work done.
    fn run(&mut self, query: Query, counts: bool) -> u64 {
        self.found.clear();
        let backend = self.settings.backend;
        with_width!(self.slots.width, W => match counts {
            true => dispatch!(backend, |simd| scan::<_, W, true>(simd, self, query)),
            false => dispatch!(backend, |simd| scan::<_, W, false>(simd, self, query)),
        })
    }

    /// Returns a bit for each color that a candidate has.
    fn fill_tables<const W: usize>(&mut self, set: &[Id]) -> u64 {
        let (tables, mut used) = (self.table_bytes(), 0);
        for (tables, eight) in self.tables[tables].chunks_exact_mut((W + 2) * 64).zip(set.chunks(8))
        {
            tables.fill(0);
            for (place, &id) in eight.iter().enumerate() {
                let slots = &self.slots.of(id)[..2 * W];
                for slot in 0..W {
                    tables[slot * 64 + usize::from(slots[slot] % 64)] |= 1 << place;
                    tables[W * 64 + usize::from(slots[W + slot] % 128)] |= 1 << place;
                }
                used |= self.slots.used_colors[id as usize];
            }
            tables[63] = u8::MAX >> (8 - eight.len());
        }
        used
    }

    /// Where the tables of the set are. They start on a cache line.
    fn table_bytes(&self) -> Range<usize> {
        let start = self.tables.as_ptr().addr().wrapping_neg() % 64;
        start..start + self.size.div_ceil(8) * (self.slots.width + 2) * 64
    }

    /// Marks the multisets that are worth trying. Colors that no candidate has never score, so
    /// those that the symmetries exchange are alike, and a multiset must use the lowest of them.
    fn want_multisets(&mut self, used: u64) {
        let Slots { free_colors, merges_colors, multisets, .. } = self.slots;
        let count = multisets.starts.len() - 1;
        self.wanted.clear();
        self.wanted.resize(count.div_ceil(BLOCK), u64::MAX);
        self.wanted[(count - 1) / BLOCK] >>= count.next_multiple_of(BLOCK) - count;
        if !self.settings.uses(Rule::UnusedColors) {
            return;
        }
        let mut unused = ones(!used & free_colors);
        let Some(mut lower) = unused.next() else { return };
        for color in unused {
            let holders = multisets.holding[color].iter().zip(&multisets.holding[lower]);
            for (wanted, (holds, holds_lower)) in self.wanted.iter_mut().zip(holders) {
                *wanted &= if *merges_colors { !holds } else { !holds | holds_lower };
            }
            lower = color;
        }
    }
}

/// Fills the scanner's `found`, and returns the work done.
///
/// ```text
/// for each multiset: bound its cost
/// for each level of cost, from the least up to `most`:      (one pass, unless `cheapest`)
///     for each wanted multiset whose bound is at that level:
///         for each block of its guesses not yet seen:
///             keep those that cost at most `most`
///             if `cheapest`: stop at one that costs only the level; else want a cheaper one
/// ```
#[inline(always)]
fn scan<S: Simd, const W: usize, const COUNT: bool>(
    simd: S,
    scanner: &mut PegScanner<'_>,
    query: Query,
) -> u64 {
    let (slots, settings, mut work) = (scanner.slots, scanner.settings, 0);
    let (colors, tokens) = (slots.board.colors().min(63), slots.tokens);
    let tables = &scanner.tables[scanner.table_bytes()];
    let (capacities, size) = (&scanner.capacities, scanner.size.min(scanner.capacities.sum));
    let lanes = Lanes::<S, W, COUNT> { simd, tables, colors, tokens, query, capacities, size };
    let groups = scanner.size.div_ceil(8) as u64;

    let whole = [0, narrow(scanner.size)];
    let (planes, starts, wanted) = match settings.consistent_only {
        true => (&scanner.own.1, &whole[..], &[1][..]),
        false => (&slots.guesses, &slots.multisets.starts[..], &scanner.wanted[..]),
    };
    let multiset_costs = &mut scanner.multiset_costs;
    let mut level = 0;
    let counts_fit = !COUNT || scanner.size <= MAX_SCAN || capacities.fit_bytes;
    if !(settings.uses(Rule::Multisets) && counts_fit) || settings.consistent_only {
        multiset_costs.fill(0);
    } else {
        let mut least = simd.splat(u8::MAX);
        for (index, costs) in multiset_costs.chunks_exact_mut(S::LANES).enumerate() {
            let cost = lanes.multiset_costs(&slots.multisets.planes, index * S::LANES);
            cost.store(costs);
            least = least.min(cost);
        }
        let mut spread = [u8::MAX; BLOCK];
        least.store(&mut spread);
        level = spread.into_iter().fold(u8::MAX, Ord::min);
        work += wanted.len() as u64 * (groups + 1) * W as u64;
    }

    // To find the cheapest guess, multisets are tried in order of cost, a level at a time.
    let (mut most, count) = (query.most, starts[starts.len() - 1] as usize);
    let mut costs = [0; BLOCK];
    while level <= most {
        let top = if query.cheapest { level } else { most };
        let mut covered = 0;
        for (block, &wanted) in wanted.iter().enumerate() {
            let block_costs = &multiset_costs[block * BLOCK..];
            for multiset in ones(wanted & simd.within(block_costs, level, top)) {
                let multiset = block * BLOCK + multiset;
                let mut first = covered.max(starts[multiset] as usize);
                while first < starts[multiset + 1] as usize {
                    let mut hits = 0;
                    for lane in (0..BLOCK).step_by(S::LANES) {
                        let cost = lanes.guess_costs(planes, first + lane);
                        cost.store(&mut costs[lane..]);
                        hits |= cost.le_bits(simd.splat(most)) << lane;
                    }
                    work += (groups + 1) * if W > 8 { 600 } else { (W * W / 2) as u64 };
                    for lane in ones(hits & u64::MAX >> BLOCK.saturating_sub(count - first)) {
                        let (cost, index) = (costs[lane], first + lane);
                        if cost > most {
                            continue;
                        }
                        let own = settings.consistent_only;
                        let guess = if own { scanner.own.0[index] } else { narrow(index) };
                        scanner.found.push((cost, guess));
                        if query.cheapest && cost <= level {
                            return work;
                        } else if query.cheapest {
                            most = cost - 1;
                        }
                    }
                    first += BLOCK;
                    covered = first;
                }
            }
        }
        let Some(next) = top.checked_add(1) else { break };
        level = next;
    }
    work
}
