//! What the recursion asks of a game's rules: how guesses split sets.

use super::{
    bound::{Limits, Total},
    demands::Demands,
    pruning::Settings,
    space::Id,
};
use crate::{Stop, kernel::Backend};

/// The largest set whose counts fit a byte. Every scanner takes it, and a larger set is *large*.
pub(super) const MAX_SCAN: usize = 255;

/// The rules of a game, in a form that splits sets fast. All threads share it.
pub(super) trait Partitioner: Send + Sync {
    /// The number of answers that the rules can give, the win included.
    fn answers(&self) -> u32;
    /// For each part of a [`Partition`], the most parts that any guess makes of it, if that is known.
    fn parts_by_answer(&self) -> &[u32] {
        &[]
    }
    /// Whether the memo finds a set of this size sooner than a scan bounds it again.
    fn is_worth_keeping(&self, size: usize, limits: Limits) -> bool;
    /// Whether a scan takes far longer than a look in the memo, and the longer the higher its cutoff.
    fn has_costly_scans(&self) -> bool {
        false
    }
    /// The size of the parts whose bound a probe raises soonest. The bound by size is weakest for a
    /// size near `limits.parts`, as it then assumes a guess that gets every answer once.
    fn best_to_probe(&self, limits: Limits) -> u32 {
        limits.parts
    }
    /// An upper bound on the candidates that any tree wins with its first guess, plus those that it
    /// wins within two. On a set of n it is n + 1 only if some tree reaches that. `None` unless it
    /// is much quicker than a scan. The caller has no use for a bound below `enough`.
    fn most_wins(&self, _set: &[Id], _enough: usize, _backend: Backend) -> Option<usize> {
        None
    }
    /// The guesses that meet the `demands`, in ascending order.
    fn guesses(&self, demands: Demands, backend: Backend) -> Vec<Id>;
    fn lay_out(&self, set: &[Id], backend: Backend) -> Box<dyn Layout + '_>;
    fn scanner(&self, settings: Settings) -> Box<dyn Scanner + '_>;
}

/// A set of any size, laid out to be split by one guess at a time.
pub(super) trait Layout: Sync {
    /// Fills in `partition`, and returns the work done.
    fn split(&self, guess: Id, partition: &mut Partition) -> u64;
    /// Tells `visit` the [sizes](Partition::sizes) of the parts of each guess in turn.
    fn count(&self, guesses: &[Id], visit: &mut SizesVisitor<'_>) -> Result<(), Stop>;
}

/// Takes a guess, the sizes of its parts, and the work of counting them.
pub(super) type SizesVisitor<'a> = dyn FnMut(Id, &[u32], u64) -> Result<(), Stop> + 'a;

/// Bounds every allowed guess on a set at once, by the sizes of its parts.
///
/// A scanner may leave out a guess if one that it keeps splits the set alike. Each method adds to
/// `work`.
pub(super) trait Scanner {
    /// The largest set that it takes. That is at least [`MAX_SCAN`].
    fn reach(&self) -> usize {
        MAX_SCAN
    }
    /// Makes `set` the one that is scanned, with the guesses that meet the `demands`.
    fn load(&mut self, set: &[Id], demands: Demands, work: &mut u64);
    /// The most parts that any guess makes.
    fn most_parts(&mut self, work: &mut u64) -> u32;
    /// A guess with the least bound, if that is below `cutoff`.
    fn least(&mut self, limits: Limits, cutoff: Total, work: &mut u64) -> Option<Bounded>;
    /// The guesses whose bound is below `cutoff`.
    fn below(&mut self, limits: Limits, cutoff: Total, work: &mut u64) -> Vec<Bounded>;
}

/// A guess, with a lower bound on its total.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Bounded {
    pub(super) lower: Total,
    pub(super) guess: Id,
}

/// The parts that a guess makes of a set.
#[derive(Default)]
pub(super) struct Partition {
    /// The size of each part. Some may be empty, and the last is the win.
    pub(super) sizes: Vec<u32>,
    /// For each 64 candidates, `stride` words: one for each part, with a bit for each member.
    pub(super) members: Vec<u64>,
    pub(super) stride: usize,
}

impl Partition {
    /// Makes `parts` parts, the win among them, from the number of each candidate's part.
    pub(super) fn fill(&mut self, parts: usize, numbers: impl ExactSizeIterator<Item = usize>) {
        self.stride = parts;
        self.sizes.clear();
        self.sizes.resize(parts, 0);
        self.members.clear();
        self.members.resize(numbers.len().div_ceil(64) * parts, 0);
        for (place, part) in numbers.enumerate() {
            self.sizes[part] += 1;
            self.members[place / 64 * parts + part] |= 1 << (place % 64);
        }
    }

    /// The number and size of each part that is neither empty nor the win.
    pub(super) fn parts(&self) -> impl Iterator<Item = (usize, usize)> {
        let sizes = self.sizes[..self.sizes.len() - 1].iter().map(|&size| size as usize);
        sizes.enumerate().filter(|&(_, size)| size > 0)
    }

    /// Appends the candidates of one part of `set` to `ids`.
    pub(super) fn collect(&self, set: &[Id], part: usize, ids: &mut Vec<Id>) {
        let (mut word, mut members) = (0, self.members[part]);
        ids.extend((0..self.sizes[part]).map(|_| {
            while members == 0 {
                word += 1;
                members = self.members[word * self.stride + part];
            }
            let place = word * 64 + members.trailing_zeros() as usize;
            members &= members - 1;
            set[place]
        }));
    }
}
