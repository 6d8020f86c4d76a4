//! Turning values into a tree.

use mastermind_core::{Code, tree::Node};
use rayon::prelude::*;

use super::{
    bound::{IMPOSSIBLE, Limits},
    branch::{Root, Worker},
    partition::MAX_SCAN,
    space::{Id, Space},
};
use crate::{Control, Stop};

/// The tree that achieves the value of a root that can be won.
pub(super) fn grow(worker: &mut Worker<'_>, root: Root<'_>) -> Result<Node, Stop> {
    build(worker, root, |worker, set, limits| {
        let value = worker.solve(set, limits, IMPOSSIBLE)?;
        // No guess achieves the value only if a checkpoint was false. The tree's total then reveals
        // that.
        let best = worker.best_guess(set, limits, value, value + 1, true)?;
        Ok(best.map_or(set[0], |best| best.guess))
    })
}

/// A good tree that looks only one guess ahead, for a root with no limit on guesses.
pub(super) fn greedy(worker: &mut Worker<'_>, root: Root<'_>) -> Result<Node, Stop> {
    build(worker, root, |worker, set, limits| {
        if let Some(guess) = worker.shortlist(set).likely_guess(limits, IMPOSSIBLE) {
            return Ok(guess);
        }
        let node = worker.node(set, limits);
        let counted = worker.shortlist(set).count(&*node.layout, limits, false)?;
        Ok(counted.into_iter().min().map_or(set[0], |best| best.guess))
    })
}

/// The tree that plays what `choose` gives for each set of more than two.
fn build(
    worker: &mut Worker<'_>,
    Root { set, limits, first }: Root<'_>,
    choose: fn(&mut Worker<'_>, &[Id], Limits) -> Result<Id, Stop>,
) -> Result<Node, Stop> {
    let space = &worker.solver.space;
    let guess = match first {
        Some(first) => first,
        None if set.len() > 2 => space.code(choose(worker, set, limits)?),
        None => set.iter().map(|&id| space.code(id)).min().expect("no set is empty"),
    };

    worker.counters.spend(40 * set.len() as u64)?;
    let branch = |worker: &mut Worker<'_>, (answer, part): (_, Vec<Id>)| {
        let limits = limits.after_guess().narrowed(space, guess, &part);
        let root = Root { set: &part, limits, first: None };
        Ok((answer, build(worker, root, choose)?))
    };
    let parts = space.parts(set, guess);
    let branches: Result<_, Stop> = if worker.counters.pass.is_parallel && set.len() > MAX_SCAN {
        parts.into_par_iter().map_init(worker.cloner(), branch).collect()
    } else {
        parts.into_iter().map(|part| branch(worker, part)).collect()
    };
    Ok(Node::new(guess, branches?))
}

/// A tree that takes no search: `guess`, and from then on a candidate from the middle of each part.
pub(super) fn any_tree(
    space: &Space,
    set: &[Id],
    guess: Code,
    control: &Control,
) -> Result<Node, Stop> {
    // Most sets are tiny, and a look at the clock would cost more than they do.
    if set.len() > 64 {
        control.check()?;
    }
    let branch = |(answer, part): (_, Vec<Id>)| {
        Ok((answer, any_tree(space, &part, space.code(part[part.len() / 2]), control)?))
    };
    let branches = space.parts(set, guess).into_iter().map(branch);
    Ok(Node::new(guess, branches.collect::<Result<_, Stop>>()?))
}
