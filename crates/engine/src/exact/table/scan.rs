//! Bounding every guess on a set at once, from the set's rows of the table.
//!
//! A guess's total is the sum, over d from 0, of the candidates not won within d guesses. That is
//! all n at d = 0, and all but the guess itself at d = 1. For a larger d, each part adds at least
//! its *excess*: its candidates beyond the [capacity](Limits::capacities) of d - 1 guesses.

use mastermind_core::narrow;

use super::{
    ceilings::Ceilings,
    columns::Columns,
    excess::{self, HOPELESS},
    rows::Table,
};
use crate::{
    exact::{
        bound::{Limits, Total},
        demands::Demands,
        partition::{Bounded, MAX_SCAN, Scanner},
        pruning::{Rule, Settings},
        space::Id,
    },
    kernel::{BLOCK, Role, dispatch},
};

/// Blocks of guesses that are scanned together. Rows that are not kept take this much room each.
const BATCH: usize = 64;
/// The largest set that is scanned by tally. The rows of a batch then take 4 MiB.
const MAX_TALLIED: usize = 1024;
/// Up to so many candidates, ranks are quicker than a tally.
const MAX_RANKED: usize = 160;

pub(super) struct TableScanner<'a> {
    table: &'a Table,
    settings: Settings,
    set: Vec<Id>,
    demands: Demands,
    /// For each guess scanned, its excess. With a miss added, that is its *cost*: its bound less that
    /// of a perfect guess, 2n - 1.
    costs: Vec<u16>,
    /// The rows that the table does not keep, for one batch.
    rows: Vec<u8>,
}

/// What a scan adds up.
struct Measure {
    capacities: Vec<u16>,
    /// Whether any excess over the last capacity is hopeless.
    strict: bool,
    /// What it costs a guess that it is no candidate.
    miss: u16,
}

impl Scanner for TableScanner<'_> {
    fn reach(&self) -> usize {
        // With symmetries, it is quicker to count one guess of each orbit of a large set.
        if self.can_tally() && !self.table.space.is_symmetric() { MAX_TALLIED } else { MAX_SCAN }
    }

    fn load(&mut self, set: &[Id], demands: Demands, _: &mut u64) {
        assert!(set.len() <= self.reach());
        set.clone_into(&mut self.set);
        self.demands = demands;
    }

    fn most_parts(&mut self, work: &mut u64) -> u32 {
        // Over a capacity of 1, the excess is the candidates less the parts.
        let measure = Measure { capacities: vec![1], strict: false, miss: 0 };
        let least = self.cheapest(&measure, HOPELESS, work).map_or(0, |(cost, _)| cost);
        narrow::<u32, _>(self.set.len()) - u32::from(least)
    }

    fn least(&mut self, limits: Limits, cutoff: Total, work: &mut u64) -> Option<Bounded> {
        let found = self.cheapest(&self.measure(limits), self.cost_of(cutoff), work);
        found.map(|found| self.bounded(found))
    }

    fn below(&mut self, limits: Limits, cutoff: Total, work: &mut u64) -> Vec<Bounded> {
        let (measure, limit) = (self.measure(limits), self.cost_of(cutoff));
        let mut found = Vec::new();
        if self.table.has_ceilings() || !self.may_miss(&measure, limit) {
            let mut keep = |cost, guess| {
                found.push((cost, guess));
                limit
            };
            self.candidates(&measure, limit, work, &mut keep);
            self.others(&measure, limit, work, &mut keep);
        } else {
            // The candidates' columns are among the table's.
            self.scan(&self.table.all, &measure, work);
            let mut costs = Vec::from_iter(self.costs.iter().map(|cost| cost.saturating_add(1)));
            self.set.iter().for_each(|&id| costs[id as usize] = self.costs[id as usize]);
            found.extend(costs.into_iter().zip(0..).filter(|&(cost, _)| cost < limit));
        }
        found.into_iter().map(|found| self.bounded(found)).collect()
    }
}

/// Takes a guess that costs less than the limit, with its cost, and gives the limit from then on.
type Visit<'a> = dyn FnMut(u16, Id) -> u16 + 'a;

impl<'a> TableScanner<'a> {
    pub(super) fn new(table: &'a Table, settings: Settings) -> Self {
        Self {
            table,
            settings,
            set: Vec::new(),
            demands: Demands::NONE,
            costs: Vec::new(),
            rows: Vec::new(),
        }
    }

    fn can_tally(&self) -> bool {
        self.table.has_ceilings() && self.table.numbering.bytes == 1
    }

    fn measure(&self, limits: Limits) -> Measure {
        let size = self.set.len() as Total;
        // A part has one guess less than the set, and must fit the capacity of those.
        let depth = limits.guesses_left.map_or(usize::MAX, |left| left.saturating_sub(1) as usize);
        let capacities = limits.capacities().skip(1).take_while(|&capacity| capacity < size);
        let capacities: Vec<_> = capacities.take(depth).map(|capacity| narrow(capacity)).collect();
        Measure { strict: capacities.len() == depth, capacities, miss: 1 }
    }

    fn cost_of(&self, total: Total) -> u16 {
        narrow((total + 1).saturating_sub(2 * self.set.len() as Total).min(HOPELESS.into()))
    }

    fn bounded(&self, (cost, guess): (u16, Id)) -> Bounded {
        Bounded { lower: 2 * self.set.len() as Total - 1 + Total::from(cost), guess }
    }

    /// A guess of the least cost, if that is below `limit`. A candidate wins a tie.
    fn cheapest(&mut self, measure: &Measure, limit: u16, work: &mut u64) -> Option<(u16, Id)> {
        let mut best = None;
        let mut keep = |cost, guess| best.insert((cost, guess)).0;
        let limit = self.candidates(measure, limit, work, &mut keep);
        self.others(measure, limit, work, &mut keep);
        best
    }

    /// Whether a guess that is no candidate is allowed, and may cost less than `limit`.
    fn may_miss(&self, measure: &Measure, limit: u16) -> bool {
        let is_settled = limit <= measure.miss && self.settings.uses(Rule::ClosedForms);
        !self.settings.consistent_only && !is_settled
    }

    /// Visits the candidates that cost less than `limit`, and returns the limit after them.
    fn candidates(
        &mut self,
        measure: &Measure,
        mut limit: u16,
        work: &mut u64,
        visit: &mut Visit<'_>,
    ) -> u16 {
        self.scan(&Columns::new(&self.table.space, self.set.clone()), measure, work);
        for (&cost, &guess) in self.costs.iter().zip(&self.set) {
            if cost < limit {
                limit = visit(cost, guess);
            }
        }
        limit
    }

    /// Visits the other guesses that cost less than `limit`, if they are allowed.
    fn others(&mut self, measure: &Measure, mut limit: u16, work: &mut u64, visit: &mut Visit<'_>) {
        if !self.may_miss(measure, limit) {
            return;
        }
        // A guess of p parts has an excess of n - p over the capacity of 1.
        let size = self.set.len() + usize::from(measure.miss);
        let least_parts = |limit: u16| narrow((size + 1).saturating_sub(limit.into()).min(255));
        let is_sifted = self.table.has_ceilings() && self.settings.uses(Rule::Marks);
        let legal = self.table.columns(self.demands, self.settings.backend);
        let ceilings =
            is_sifted.then(|| Ceilings::new(self.table, &self.set, &legal, self.settings, work));
        // If few guesses are ruled out, to read the table is quicker than to score the others anew.
        let Some(ceilings) = ceilings.filter(|all| !all.most_reach(least_parts(limit))) else {
            self.scan(&legal, measure, work);
            self.visit_costs(&legal.ids, measure, limit, visit);
            return;
        };
        // The guesses with the highest ceilings go first, since one of them is nearly the best.
        let high = ceilings.high();
        for (least, most) in [(high, u8::MAX), (0, high - 1)] {
            let mut block = 0;
            while let handful = ceilings.sift(&mut block, least.max(least_parts(limit)), most)
                && !handful.is_empty()
            {
                let handful = Columns::new(&self.table.space, handful);
                self.scan(&handful, measure, work);
                limit = self.visit_costs(&handful.ids, measure, limit, visit);
            }
        }
    }

    /// Visits the guesses just scanned that are no candidates, and returns the limit after them.
    fn visit_costs(
        &self,
        guesses: &[Id],
        measure: &Measure,
        mut limit: u16,
        visit: &mut Visit<'_>,
    ) -> u16 {
        for (&cost, &guess) in self.costs.iter().zip(guesses) {
            let cost = cost.saturating_add(measure.miss);
            if cost < limit && self.set.binary_search(&guess).is_err() {
                limit = visit(cost, guess);
            }
        }
        limit
    }

    /// Fills `costs` with the excess of some `columns`. Unless those are all, they are scored anew.
    fn scan(&mut self, columns: &Columns, measure: &Measure, work: &mut u64) {
        let is_tallied = self.can_tally() && self.set.len() > MAX_RANKED;
        let Self { table, settings: Settings { backend, .. }, set, costs, rows, .. } = self;
        let (Table { space, numbering, .. }, backend) = (*table, *backend);
        let (guesses, is_all) = (&columns.blocks, std::ptr::eq(columns, &*table.all));
        let (mut kept, mut unkept) = (Vec::new(), Vec::with_capacity(set.len()));
        for &id in &*set {
            match is_all.then(|| table.row(id, backend)).flatten() {
                Some(row) => kept.push(row),
                None => unkept.push(id),
            }
        }

        costs.resize(guesses.len() * BLOCK, 0);
        for (batch, costs) in costs.chunks_mut(BATCH * BLOCK).enumerate() {
            let blocks = batch * BATCH..batch * BATCH + costs.len() / BLOCK;
            let bytes =
                blocks.start * numbering.block_bytes()..blocks.end * numbering.block_bytes();
            rows.resize(rows.len().max(unkept.len() * bytes.len()), 0);
            for (&id, row) in unkept.iter().zip(rows.chunks_exact_mut(bytes.len())) {
                let secret = Role::Secret(space.code(id));
                numbering.score_into(backend, secret, guesses, blocks.start, row);
            }
            let scored = rows.chunks_exact(bytes.len()).take(unkept.len());
            let rows = &Vec::from_iter(kept.iter().map(|row| &row[bytes.clone()]).chain(scored));
            let Measure { ref capacities, strict, .. } = *measure;
            let count = costs.len().min(guesses.codes - blocks.start * BLOCK);
            let costs = &mut costs[..count];
            dispatch!(backend, |simd| match is_tallied {
                true => excess::by_tally(rows, capacities, strict, costs),
                false => excess::in_lanes(simd, *numbering, rows, capacities, strict, costs),
            });
        }
        costs.truncate(guesses.codes);
        let others = (set.len() / 2).min(numbering.win as usize).min(MAX_RANKED);
        let comparisons = set.len() * others * numbering.bytes;
        let scoring = if is_all { 0 } else { 30 * set.len() };
        *work += (150 + guesses.len() * (10 + 2 * set.len() + comparisons / 4 + scoring)) as u64;
    }
}
