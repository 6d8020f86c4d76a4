//! Counts the candidates exactly without visiting them, by meeting in the middle.
//!
//! The totals depend only on a code's multiset. So take each multiset that agrees with them, and
//! each *deal*: a way to divide it between the left and the right half of the pegs. The candidates
//! are the pairs of a left and a right arrangement whose black pegs add up to those of each turn.

use mastermind_core::{Board, Code, Count, Position, Random};

use super::{
    constraints::Constraints,
    domains::Domains,
    halves::{self, Half, MAX_CLUES, PackedMultiset, Slack},
    meter::Meter,
    multisets,
    survey::Survey,
};
use crate::{Stop, clue::Clue, multiset::Multiset};

/// The work of looking up both tables of a deal.
const DEAL_WORK: usize = 25;
/// The most codes that are checked one by one against the clues that the tables have no room for.
const MAX_CHECKED: usize = 1 << 16;

/// The exact count, with every candidate or an even sample of `size`, for a position not yet won.
pub(super) fn take(
    position: &Position,
    constraints: &Constraints,
    size: usize,
    random: &mut Random,
    meter: &mut Meter,
) -> Result<Survey, Stop> {
    let board = position.board();
    // Listing gets an eighth of the work: multisets that take longer are too many to deal anyway.
    let multisets = multisets::list(&constraints.bounds, &constraints.clues, &mut meter.share(8))?;
    if !can_deal(board, &multisets, meter) {
        return Err(Stop::WorkLimit);
    }
    let clues: Vec<_> = constraints.clues.iter().filter(|clue| !clue.places.is_empty()).collect();
    let (unchecked, clues) = clues.split_at(clues.len().saturating_sub(MAX_CLUES));
    // The tables also count the excluded codes, so as many extra codes are drawn.
    let excluded = constraints.excluded();
    let drawn = if unchecked.is_empty() { size.saturating_add(excluded) } else { MAX_CHECKED };
    let mut census = Census::new(&constraints.bounds, clues, drawn);
    for multiset in &multisets {
        let pegs = (0..).zip(multiset).flat_map(|(color, &n)| std::iter::repeat_n(color, n.into()));
        census.deal(&pegs.collect::<Vec<_>>(), board.pegs() / 2, [0, 0], random, meter)?;
    }

    let (count, mut picks) = (census.picker.seen, std::mem::take(&mut census.picker.picks));
    if unchecked.is_empty() && count > drawn as u64 {
        random.shuffle(&mut picks);
        let codes = picks.iter().map(|pick| census.code(pick));
        let codes = codes.filter(|&code| !constraints.excludes(code)).take(size).collect();
        let count = Count::Exact((count - excluded as u64).into());
        Ok(Survey { count, codes, is_complete: false })
    } else if picks.len() as u64 == count {
        let codes = picks.iter().map(|pick| census.code(pick));
        let codes =
            codes.filter(|&code| unchecked.is_empty() && excluded == 0 || position.admits(code));
        Ok(Survey::of_all(codes.collect(), size, random))
    } else {
        Err(Stop::WorkLimit)
    }
}

/// Whether the work that is left covers the deals, so that a hopeless count fails at once.
fn can_deal(board: Board, multisets: &[Multiset], meter: &Meter) -> bool {
    let half = board.pegs() / 2;
    let deals = |multiset: &Multiset| {
        let mut ways = [0u64; Board::MAX_PEGS / 2 + 1];
        ways[0] = 1;
        for &count in multiset.iter().filter(|&&count| count > 0) {
            for pegs in (1..=half).rev() {
                ways[pegs] = ways[pegs.saturating_sub(count.into())..=pegs].iter().sum();
            }
        }
        ways[half]
    };
    multisets.iter().map(deals).sum::<u64>() * DEAL_WORK as u64 <= meter.left
}

struct Census {
    board: Board,
    halves: [Half; 2],
    /// What the two slacks of a candidate add up to.
    slack: Slack,
    picker: Picker,
}

/// A candidate, as the group and the number of each half's arrangement.
#[derive(Clone, Copy)]
struct Pick([(PackedMultiset, Slack, u64); 2]);

impl Census {
    fn new(bounds: &Domains, clues: &[&Clue], size: usize) -> Self {
        let board = bounds.board;
        let (middle, pegs) = (board.pegs() / 2, board.pegs());
        let halves = [0..middle, middle..pegs].map(|pegs| Half::new(pegs, bounds, clues));
        // A clue's two slacks overflow their four bits only as 8 + 8, which leaves 0 there. The sum
        // wanted is then 16 less the black pegs, which is not 0 unless the game is won. So an
        // overflow never makes a wrong pair match.
        let black: u64 = (0..).zip(clues).map(|(i, clue)| u64::from(clue.black) << (4 * i)).sum();
        let slack = halves[0].full_slack() + halves[1].full_slack() - black;
        Self { board, halves, slack, picker: Picker::new(size) }
    }

    /// Deals the sorted `pegs` to the halves in each distinct way that gives `wanted` to the left.
    fn deal(
        &mut self,
        pegs: &[u8],
        wanted: usize,
        multisets: [PackedMultiset; 2],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let add = |multiset, pegs: &[u8]| pegs.iter().copied().fold(multiset, halves::with);
        if wanted == 0 || wanted == pegs.len() {
            let (left, right) = pegs.split_at(wanted);
            return self.join([add(multisets[0], left), add(multisets[1], right)], random, meter);
        }
        let (run, rest) = pegs.split_at(pegs.iter().take_while(|&&peg| peg == pegs[0]).count());
        for taken in wanted.saturating_sub(rest.len())..=wanted.min(run.len()) {
            let multisets = [add(multisets[0], &run[..taken]), add(multisets[1], &run[taken..])];
            self.deal(rest, wanted - taken, multisets, random, meter)?;
        }
        Ok(())
    }

    fn join(
        &mut self,
        multisets: [PackedMultiset; 2],
        random: &mut Random,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        meter.spend(DEAL_WORK)?;
        let left = self.halves[0].table(multisets[0], meter)?;
        if left.is_empty() {
            return Ok(());
        }
        let right = self.halves[1].table(multisets[1], meter)?;
        meter.spend(2 * (left.len() + right.len()))?;
        let (mut up, mut down) = (0, right.len());
        while up < left.len() && down > 0 {
            let (left, right) = (left[up], right[down - 1]);
            let sum = left.slack() + right.slack();
            if sum == self.slack {
                self.picker.offer(left.ways() * right.ways(), random, |index| {
                    Pick([
                        (multisets[0], left.slack(), index / right.ways()),
                        (multisets[1], right.slack(), index % right.ways()),
                    ])
                });
            }
            up += usize::from(sum <= self.slack);
            down -= usize::from(sum >= self.slack);
        }
        Ok(())
    }

    fn code(&self, &Pick(pick): &Pick) -> Code {
        let mut colors = [0; Board::MAX_PEGS];
        let colors = &mut colors[..self.board.pegs()];
        let (left, right) = colors.split_at_mut(self.board.pegs() / 2);
        for ((half, colors), (multiset, slack, index)) in
            self.halves.iter().zip([left, right]).zip(pick)
        {
            half.arrangement(multiset, slack, index, colors);
        }
        self.board.code(colors).expect("a multiset of the board makes codes of the board")
    }
}

/// Samples a stream of unknown length evenly, by drawing one candidate from each equal stretch.
/// With twice as many as it needs, it drops one of each pair and doubles the stretches.
struct Picker {
    size: usize,
    picks: Vec<Pick>,
    stretch: u64,
    seen: u64,
    /// The place in the stream of the next pick.
    next: u64,
}

impl Picker {
    fn new(size: usize) -> Self {
        Self { size: size.max(1), picks: Vec::new(), stretch: 1, seen: 0, next: 0 }
    }

    /// Adds `count` candidates, of which `pick` makes any one.
    #[inline]
    fn offer(&mut self, count: u64, random: &mut Random, pick: impl Fn(u64) -> Pick) {
        while self.next < self.seen + count {
            self.picks.push(pick(self.next - self.seen));
            if self.picks.len() / 2 == self.size {
                self.picks = self.picks.chunks(2).map(|pair| pair[random.below(2)]).collect();
                self.stretch *= 2;
            }
            self.next = self.picks.len() as u64 * self.stretch + random.bits() % self.stretch;
        }
        self.seen += count;
    }
}
