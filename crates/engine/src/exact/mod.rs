//! Proved optimal play, by branch and bound.
//!
//! Describe a problem with a [`Search`]. Then either [`prove`](Search::prove) it, or
//! [`start`](Search::start) a [`Run`] to get bounds and checkpoints as well.

// `docs/optimal.md` works a small search by hand, and has a glossary. Then read in this order.
//
// What a proof rests on:
// 1. `bound`: what a bound is, and the bound that follows from a set's size.
// 2. `branch`: the recursion. `sum` adds up the parts of one guess.
// 3. `shortlist`: which guesses it tries. `orbits` drops those that a symmetry makes needless,
//    and `demands` says which are legal in hard mode.
// 4. `memo` and `key`: what it remembers, and under which name. `black` has the names for the rule
//    that tells only black pegs. `space` says which relabelings the rules allow.
// 5. `partition`: what it asks of the rules. `pegs` answers for black and white pegs on most of
//    a board, and `table` for any rules. `anagrams` adds what holds when only the total is told.
// 6. `losses`: what is added where a game may be lost.
// 7. `pruning`: the list of shortcuts, each of which the tests turn off.
//
// What runs it: `solver` holds what threads share, `parallel` shares out guesses, `work` counts,
// and `tree` turns values into a tree. `search`, `run`, `passes` and `checkpoint` make the public
// search of these, and `prover` answers single questions for advice and for proof files.

mod anagrams;
mod black;
mod bound;
mod branch;
mod checkpoint;
mod demands;
mod key;
mod losses;
mod memo;
mod orbits;
mod parallel;
mod partition;
mod passes;
mod pegs;
mod prover;
mod pruning;
mod run;
mod search;
mod shortlist;
mod solver;
mod space;
mod sum;
mod table;
#[cfg(test)]
mod tests;
mod tree;
mod work;

pub use checkpoint::CheckpointError;
pub(crate) use prover::{Prover, Subproblem, Tally};
pub use run::Run;
pub use search::{LowerBounds, Objective, Outcome, Search};
pub use space::MAX_CODES;
