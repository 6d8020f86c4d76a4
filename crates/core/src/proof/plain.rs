//! The plain search, which settles a claim.
//!
//! A set's total is the least over its guesses, and a guess's total is the size of the set plus the
//! totals of its parts. Each function here is given a *cutoff*. It returns the total if that is
//! below the cutoff, and else a lower bound that is not.
//!
//! It prunes in three ways: by floors (`floor.rs`), by trying one of the guesses that are alike
//! (`symmetry.rs`), and by what it remembers (`memo.rs`). All else is the order of the work, which
//! changes no result.

use std::collections::BTreeSet;

use super::{
    IMPOSSIBLE, Place, Problem,
    floor::Limits,
    lanes::{self, LANES, Number},
    memo::{Key, Known, Memo},
    symmetry::relabeled,
    table::{Bounds, Check, Scan, Table},
};
use crate::{Code, Scoring, Turn, narrow};

/// With more guesses to try, it pays to look for symmetries.
const MANY_FOR_SYMMETRY: usize = 8;
/// With more guesses to try, it pays to give a set a table of its own.
const MANY_FOR_TABLE: usize = 300;
/// A probe of a part of about this size gains the most for its cost.
const BEST_TO_PROBE: usize = 20;
/// In a set of more candidates, the larger parts take searches several guesses deep.
const HUGE: usize = 2000;

/// Why a search ended without a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// It was told to stop.
    Stopped,
    /// Its tables of answers alone need so many bytes, which is more than it may use.
    TooLarge(usize),
}

/// Settles the claims of one problem, on one thread. Later claims gain from what it remembers.
#[derive(Debug)]
pub struct PlainSearch {
    memory_limit: usize,
    memo: Memo,
    /// The last table with its turns, in the kind of number that the problem's answers need.
    narrow: Option<(Vec<Turn>, Table<u8>)>,
    wide: Option<(Vec<Turn>, Table<u32>)>,
}

impl PlainSearch {
    /// A search that keeps within about `memory_limit` bytes.
    pub fn new(memory_limit: usize) -> Self {
        Self { memory_limit, memo: Memo::new(), narrow: None, wide: None }
    }

    /// The bytes of the tables for a set of so many `secrets`, on which so many `guesses` are legal.
    pub fn table_bytes(problem: &Problem, secrets: usize, guesses: usize) -> usize {
        let entries = secrets.saturating_mul(guesses.next_multiple_of(LANES));
        // The tables of the sets below add up to a third more, and the allocator leaves gaps.
        (entries / 2)
            .saturating_mul(3 * if has_byte_answers(problem) { 1 } else { size_of::<u32>() })
    }

    /// The total of a place if that is below `cutoff`, and else a lower bound of at least `cutoff`.
    /// It asks `goes_on` many times a second.
    pub fn total(
        &mut self,
        problem: &Problem,
        place: &Place,
        cutoff: u64,
        goes_on: &dyn Fn() -> bool,
    ) -> Result<u64, Halt> {
        let check = &|| goes_on().then_some(()).ok_or(Halt::Stopped);
        let board = problem.position.board();
        // A relabeling must turn every guess into a guess, and each code must fit in a key.
        let is_whole = problem.guesses.len() as u128 == board.size()
            && problem.guesses.last().is_some_and(|last| !last.colors().contains(&Code::BLANK));
        let fits = (board.colors() as u128).pow(narrow(board.pegs())) <= u32::MAX.into();
        let relabels = is_whole && fits && !board.needs_list() && !problem.is_hard();
        let mut search = Search { problem, memo: &mut self.memo, check, relabels };
        let cutoff = cutoff.min(IMPOSSIBLE);
        match has_byte_answers(problem) {
            true => search.start(&mut self.narrow, self.memory_limit, place, cutoff),
            false => search.start(&mut self.wide, self.memory_limit, place, cutoff),
        }
    }
}

/// Whether each answer fits in a byte.
fn has_byte_answers(Problem { position, .. }: &Problem) -> bool {
    lanes::win(position.scoring(), position.board().pegs()) <= u8::MAX.into()
}

struct Search<'a> {
    problem: &'a Problem,
    memo: &'a mut Memo,
    check: Check<'a>,
    /// Whether a set has the same total as each of its relabelings.
    relabels: bool,
}

impl Search<'_> {
    fn start<N: Number>(
        &mut self,
        last: &mut Option<(Vec<Turn>, Table<N>)>,
        memory_limit: usize,
        place: &Place,
        cutoff: u64,
    ) -> Result<u64, Halt> {
        last.take_if(|(turns, _)| *turns != place.turns);
        let (_, table) = match last {
            Some(last) => last,
            None => {
                let secrets = self.problem.candidates(place);
                if secrets.is_empty() {
                    return Ok(0);
                }
                let guesses = self.problem.allowed(&place.turns, &secrets).into_owned();
                let bytes = PlainSearch::table_bytes(self.problem, secrets.len(), guesses.len());
                let spare = memory_limit.checked_sub(bytes).ok_or(Halt::TooLarge(bytes))?;
                self.memo.limit_to(spare);
                last.insert((place.turns.clone(), self.table(secrets, &guesses)?))
            }
        };
        let limits = Limits { left: self.problem.left(place), parts: table.parts() };
        let set = all(table);
        let Some(guess) = place.guess else { return self.total(table, &set, limits, cutoff) };
        match table.guesses.iter().position(|&other| other == guess) {
            Some(column) if limits.left != Some(0) => {
                self.total_after(table, &set, column, limits, cutoff)
            }
            _ => Ok(IMPOSSIBLE),
        }
    }

    /// The total of a set, whose guesses are the table's.
    fn total<N: Number>(
        &mut self,
        table: &Table<N>,
        set: &[u32],
        limits: Limits,
        cutoff: u64,
    ) -> Result<u64, Halt> {
        let floor = limits.floor(set.len());
        if set.len() <= 2 || floor >= cutoff {
            return Ok(floor);
        }
        let key = self.key(table, set, limits);
        let floor = match self.memo.get(&key) {
            Some(Known { bound, is_exact }) if is_exact || bound >= cutoff => return Ok(bound),
            known => known.map_or(floor, |known| known.bound.max(floor)),
        };
        let bound = self.try_guesses(table, set, limits, floor, cutoff)?.max(floor);
        self.memo.insert(key, Known { bound, is_exact: bound < cutoff });
        Ok(bound)
    }

    /// Only a lower bound on the total of a set, from the memo or else from one scan.
    fn probe<N: Number>(
        &mut self,
        table: &Table<N>,
        set: &[u32],
        limits: Limits,
        cutoff: u64,
    ) -> Result<u64, Halt> {
        let key = self.key(table, set, limits);
        if let Some(known) = self.memo.get(&key) {
            return Ok(known.bound);
        }
        let scan = Scan { limits, cutoff, lists: false };
        let Bounds { others, parts, .. } = table.scan(set, scan, self.check)?;
        let bound = others.max(limits.within(parts).floor(set.len()));
        self.memo.insert(key, Known { bound, is_exact: false });
        Ok(bound)
    }

    /// The total of a set, which is known not to be below `floor`.
    fn try_guesses<N: Number>(
        &mut self,
        table: &Table<N>,
        set: &[u32],
        limits: Limits,
        floor: u64,
        cutoff: u64,
    ) -> Result<u64, Halt> {
        let scan = Scan { limits, cutoff, lists: true };
        let Bounds { mut listed, others, parts } = table.scan(set, scan, self.check)?;
        let limits = limits.within(parts);
        let floor = floor.max(limits.floor(set.len()));
        if floor >= cutoff {
            return Ok(floor);
        }
        if listed.len() > MANY_FOR_SYMMETRY {
            self.drop_alike(table, set, &mut listed);
        }
        // A table of the set's own stays in the cache, and lets scans pass over more guesses.
        let (own_table, own_set);
        let (table, set) = if listed.len() > MANY_FOR_TABLE && 4 * set.len() <= table.secrets.len()
        {
            let columns;
            (own_table, columns) = table.of_set(set, self.check)?;
            own_set = all(&own_table);
            listed.iter_mut().for_each(|(_, column)| *column = columns[*column]);
            (&own_table, &own_set[..])
        } else {
            (table, set)
        };
        listed.sort_unstable();
        let mut best = others;
        for (bound, column) in listed {
            if bound >= best || best <= floor {
                break;
            }
            best = best.min(self.total_after(table, set, column, limits, best.min(cutoff))?);
        }
        Ok(best)
    }

    /// The total of a set when the guess of a column is played on it. The sum of the parts' bounds is
    /// raised in steps of growing cost, until it reaches the cutoff or every part is exact.
    fn total_after<N: Number>(
        &mut self,
        table: &Table<N>,
        set: &[u32],
        column: usize,
        limits: Limits,
        cutoff: u64,
    ) -> Result<u64, Halt> {
        let (limits, mut room) = (limits.after_guess(), Vec::new());
        let parts = table.split(set, column, &mut room).into_iter();
        let mut parts: Vec<(&[u32], u64)> =
            parts.map(|part| (part, limits.floor(part.len()))).collect();
        let mut sum = set.len() as u64 + parts.iter().map(|&(_, bound)| bound).sum::<u64>();
        parts.retain(|(part, _)| part.len() > 2);

        // Shares go by size. In a huge set they are equal, since there it costs far more to raise
        // the bound of a large part than of a small one.
        let weight = |part: &[u32]| if set.len() > HUGE { 1 } else { part.len() as u64 };
        for step in [Step::Probe, Step::Share, Step::Settle] {
            let best_size = if step == Step::Probe { BEST_TO_PROBE } else { 0 };
            parts.sort_by_key(|(part, _)| part.len().abs_diff(best_size));
            let mut unasked: u64 = parts.iter().map(|(part, _)| weight(part)).sum();
            for (part, bound) in &mut parts {
                let Some(lack @ 1..) = cutoff.checked_sub(sum) else { return Ok(sum) };
                let share = (lack * weight(part) + unasked / 2) / unasked;
                let own_table = self.narrowed(table, part, column)?;
                let own_set = own_table.as_ref().map(all);
                let (table, set) =
                    own_table.as_ref().zip(own_set.as_deref()).unwrap_or((table, part));
                let raised = match step {
                    Step::Probe => self.probe(table, set, limits, *bound + lack)?,
                    Step::Share if share == 0 => *bound,
                    Step::Share => self.total(table, set, limits, *bound + share)?,
                    Step::Settle => self.total(table, set, limits, *bound + lack)?,
                };
                sum += raised.saturating_sub(*bound);
                (*bound, unasked) = (raised.max(*bound), unasked - weight(part));
            }
        }
        Ok(sum)
    }

    /// Drops guesses that have the same total as a lower one. The lowest of those is never dropped,
    /// so it is either still listed or bounded with the others.
    fn drop_alike<N: Number>(&self, table: &Table<N>, set: &[u32], listed: &mut Vec<(u64, usize)>) {
        let (problem, codes) = (self.problem, Vec::from_iter(table.codes(set).copied()));
        let legal = || BTreeSet::from_iter(&table.guesses).into_iter().copied().collect();
        let maps = problem.maps(&codes, legal, &|| true);
        let is_lowest = |guess| maps.iter().all(|map| map.image(guess) >= guess);
        listed.retain(|&(_, column)| is_lowest(table.guesses[column]));

        // Where only the total is told, nothing but a win tells two anagrams apart, as secrets or
        // as guesses. So they are alike if both are candidates, or neither is.
        if problem.position.scoring() == Scoring::Total {
            let mut kinds = BTreeSet::new();
            listed.sort_by_key(|&(_, column)| table.guesses[column]);
            listed.retain(|&(_, column)| {
                let guess = table.guesses[column];
                let mut colors = guess.colors().to_vec();
                colors.sort_unstable();
                kinds.insert((colors, codes.binary_search(&guess).is_ok()))
            });
        }
    }

    /// Where an answer forbids guesses, its part has a table of its own, with those that are left.
    fn narrowed<N: Number>(
        &self,
        table: &Table<N>,
        part: &[u32],
        column: usize,
    ) -> Result<Option<Table<N>>, Halt> {
        let (problem, guess) = (self.problem, table.guesses[column]);
        let secrets = || Vec::from_iter(table.codes(part).copied());
        let guesses = if problem.consistent_only {
            secrets()
        } else if problem.is_hard() {
            let secret = table.secrets[part[0] as usize];
            let turn = Turn::new(guess, problem.position.scoring().answer(secret, guess));
            table.guesses.iter().copied().filter(|&next| turn.allows(next)).collect()
        } else {
            return Ok(None);
        };
        self.table(secrets(), &guesses).map(Some)
    }

    fn table<N: Number>(&self, secrets: Vec<Code>, guesses: &[Code]) -> Result<Table<N>, Halt> {
        Table::new(self.problem.position.scoring(), secrets, guesses, self.check)
    }

    /// The guesses left, the size of the set, its codes, and in hard mode the legal guesses.
    fn key<N: Number>(&self, table: &Table<N>, set: &[u32], limits: Limits) -> Key {
        let (position, codes) = (&self.problem.position, table.codes(set));
        let legal = if self.problem.is_hard() { &table.guesses[..] } else { &[] };
        let index = |code: &Code| {
            narrow::<u32, _>(self.problem.guesses.partition_point(|guess| guess < code))
        };
        let mut key = Vec::with_capacity(2 + set.len() + legal.len());
        // Each guess rules out a candidate, so more guesses than candidates are of no use.
        key.extend(
            [limits.left.unwrap_or(usize::MAX).min(set.len()), set.len()].map(narrow::<u32, _>),
        );
        match self.relabels {
            true => key.extend(relabeled(position.board(), position.scoring(), codes)),
            false => key.extend(codes.chain(legal).map(index)),
        }
        let (codes, legal) = key[2..].split_at_mut(set.len());
        codes.sort_unstable();
        legal.sort_unstable();
        key.into()
    }
}

/// What is asked of each part of a guess, to make up for what their sum lacks of the cutoff.
#[derive(Clone, Copy, PartialEq)]
enum Step {
    /// A bound from one scan.
    Probe,
    /// Its share of the lack. That is much cheaper to prove than all of it, and is often enough.
    Share,
    /// All of the lack.
    Settle,
}

/// The set of all the secrets of a table.
fn all<N>(table: &Table<N>) -> Vec<u32> {
    (0..narrow(table.secrets.len())).collect()
}
