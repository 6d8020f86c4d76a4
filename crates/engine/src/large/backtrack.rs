//! A complete search: deduce what follows, then branch on what the hardest clues depend on.

use mastermind_core::{Board, Code};

use super::{
    constraints::Constraints,
    domains::{AllBlacks, Conflict, Domains},
    meter::Meter,
};
use crate::{Stop, kernel::ones};

/// After so many conflicts the search starts over, guided by which clues have failed most. Each run
/// gets twice as many as the last, so all together cost at most twice the one that finishes.
const FIRST_RUN: u64 = 64;

pub(super) struct Backtracker<'a> {
    constraints: &'a Constraints,
    all_blacks: Option<AllBlacks>,
    meter: Meter<'a>,
    /// For each clue, how often its black sum and its total failed.
    failures: Vec<[u64; 2]>,
    conflicts: u64,
}

impl<'a> Backtracker<'a> {
    pub(super) fn new(constraints: &'a Constraints, meter: Meter<'a>) -> Self {
        let (board, clues) = (constraints.bounds.board, &constraints.clues);
        let all_blacks = (!constraints.has_totals()).then(|| AllBlacks::new(board, clues));
        Self { constraints, all_blacks, meter, failures: vec![[1; 2]; clues.len()], conflicts: 0 }
    }

    /// The first `count` candidates that the search meets, in no particular order.
    pub(super) fn some(&mut self, count: usize) -> Result<Vec<Code>, Stop> {
        self.within(self.constraints.bounds, count)
    }

    /// The lowest candidate within `domains`, whose pegs before `peg` are set. It sets the others
    /// in turn, but only once it knows a `witness`: some candidate within `domains`.
    pub(super) fn lowest(
        &mut self,
        mut domains: Domains,
        peg: usize,
        witness: Option<Code>,
    ) -> Result<Option<Code>, Stop> {
        if !self.deduce(&mut domains)? {
            return Ok(None);
        }
        if let Some(code) = domains.code() {
            return Ok((!self.constraints.excludes(code)).then_some(code));
        }
        let witness = if witness.is_some() { witness } else { self.within(domains, 1)?.pop() };
        let Some(witness) = witness else { return Ok(None) };
        for color in ones(domains.pegs[peg]) {
            domains.pegs[peg] = 1 << color;
            let witness = (usize::from(witness.colors()[peg]) == color).then_some(witness);
            if let Some(code) = self.lowest(domains, peg + 1, witness)? {
                return Ok(Some(code));
            }
        }
        Ok(None)
    }

    fn within(&mut self, domains: Domains, count: usize) -> Result<Vec<Code>, Stop> {
        let mut patience = FIRST_RUN;
        loop {
            let (mut open, mut found) = (vec![domains], Vec::new());
            let restart = self.conflicts + patience;
            while self.conflicts < restart {
                let Some(mut next) = open.pop().filter(|_| found.len() < count) else {
                    return Ok(found);
                };
                if self.deduce(&mut next)? {
                    match next.code() {
                        Some(code) if self.constraints.excludes(code) => {}
                        Some(code) => found.push(code),
                        None => open.extend(self.split(next)),
                    }
                }
            }
            patience *= 2;
        }
    }

    /// Narrows `domains` by deduction, and tells whether a code may still fit.
    fn deduce(&mut self, domains: &mut Domains) -> Result<bool, Stop> {
        let (board, clues) = (domains.board, &self.constraints.clues);
        let mut passes = 0;
        let outcome = domains.deduce(clues, self.all_blacks.as_ref(), &mut passes);
        self.meter.spend((passes + 1) * board.pegs() * (board.colors() / 2 + 3 * clues.len()))?;
        match outcome {
            Ok(()) => return Ok(true),
            Err(Conflict::Black(clue)) => self.failures[clue][0] += 1,
            Err(Conflict::Total(clue)) => self.failures[clue][1] += 1,
            Err(Conflict::Other) => {}
        }
        self.conflicts += 1;
        Ok(false)
    }

    /// Two halves of `domains`; the last is tried first.
    fn split(&self, domains: Domains) -> [Domains; 2] {
        // A sum weighs more the more often it failed, and the nearer it is to deciding something.
        let weight = |failures: u64, sum: u8, (least, most): (u8, u8)| {
            failures * 840 / u64::from((sum - least).min(most - sum) + 1).pow(2)
        };
        let mut places = [[0; Board::MAX_COLORS]; Board::MAX_PEGS];
        let mut counts = [0; Board::MAX_COLORS];
        let (mut best_place, mut best_count) = ((0, 0, 0), (0, 0));
        for (clue, failures) in self.constraints.clues.iter().zip(&self.failures) {
            let black = weight(failures[0], clue.black, domains.black_range(clue));
            for (peg, &color) in clue.places.iter().enumerate() {
                let (set, color) = (domains.pegs[peg], usize::from(color));
                if set >> color & 1 == 1 && !set.is_power_of_two() {
                    places[peg][color] += black;
                    best_place = best_place.max((places[peg][color], peg, color));
                }
            }
            let total = weight(failures[1], clue.total, domains.total_range(clue));
            for color in clue.colors.iter().map(|&color| usize::from(color)) {
                let (least, most) = (domains.least[color], domains.most[color]);
                if clue.matches(color, least) < clue.matches(color, most) {
                    counts[color] += total;
                    best_count = best_count.max((counts[color], color));
                }
            }
        }

        let (mut no, mut yes) = (domains, domains);
        if best_count.0 > best_place.0 {
            let color = best_count.1;
            no.most[color] = domains.least[color];
            yes.least[color] += 1;
        } else {
            let (peg, color) = match best_place {
                (0, ..) => self.narrowest(&domains),
                (_, peg, color) => (peg, color),
            };
            no.pegs[peg] ^= 1 << color;
            yes.pegs[peg] = 1 << color;
        }
        [no, yes]
    }

    /// The open peg with the fewest colors, and the lowest of them.
    fn narrowest(&self, domains: &Domains) -> (usize, usize) {
        let open = (0..domains.board.pegs()).filter(|&peg| !domains.pegs[peg].is_power_of_two());
        let peg = open.min_by_key(|&peg| domains.pegs[peg].count_ones()).expect("a peg is open");
        (peg, domains.pegs[peg].trailing_zeros() as usize)
    }
}
