//! The whole tree of a one-step strategy. A plain game has its own way to grow it, in which the
//! parts share stacks, so that a node allocates little.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering},
};

use mastermind_core::{Answer, Board, Code, Position, Scoring, Summary, Tree, tree::Node};
use rayon::prelude::*;

use super::choose::{Chooser, played};
use crate::{
    Error, Progress, Stop,
    grow::{self, opening},
    kernel::{Backend, Candidates},
    listing::list,
};

/// A position with so many candidates shares its parts among threads, and reports their progress.
const SHARED: usize = 200;

/// The whole tree from `position` on. If no turn has been played, it opens with `first`.
pub(crate) fn tree(
    chooser: &Chooser<'_>,
    position: &Position,
    first: Option<Code>,
) -> Result<Tree, Error> {
    if position.is_plain() {
        let (root, _) = grow_plain(chooser, position, first, true, Backend::chosen())?;
        return Ok(Tree::new(position.clone(), root));
    }
    let choose = |position: &Position, codes: &[Code]| {
        let first = opening(position, first, chooser.consistent_only)?;
        Ok(first.map_or_else(|| chooser.best(position, codes), Ok)?)
    };
    grow::tree(position, &choose, chooser.control)
}

/// The figures of that tree. Under the plain rules its nodes take no memory.
pub(crate) fn summary(
    chooser: &Chooser<'_>,
    position: &Position,
    first: Option<Code>,
) -> Result<Summary, Error> {
    if position.is_plain() {
        return Ok(grow_plain(chooser, position, first, false, Backend::chosen())?.1);
    }
    Ok(tree(chooser, position, first)?.summary())
}

/// The root, unless the position is won, and the figures. Unless `keeps_nodes`, each subtree is
/// dropped once it is counted, and the root has no branches.
pub(super) fn grow_plain(
    chooser: &Chooser<'_>,
    position: &Position,
    first: Option<Code>,
    keeps_nodes: bool,
    backend: Backend,
) -> Result<(Option<Node>, Summary), Error> {
    let (board, scoring) = (position.board(), position.scoring());
    let codes = list(position, chooser.control)?;
    if position.is_won() {
        return Ok((None, Summary::won()));
    }
    let first = opening(position, first, chooser.consistent_only)?;

    let (done, all) = (AtomicU64::new(0), codes.len() as u64);
    let grower = Grower { chooser, keeps_nodes, board, scoring, backend, done, all };
    let candidates = Candidates::on(backend, board, scoring, codes);
    let played = played(position);
    let guess = first.map_or_else(|| chooser.best_plain(&played, &candidates, true), Ok)?;
    let mut path = Path { played, summary: Summary::new(Some(guess)), ..Path::default() };
    Ok((Some(grower.play(guess, candidates, &mut path)?), path.summary))
}

struct Grower<'a> {
    chooser: &'a Chooser<'a>,
    keeps_nodes: bool,
    board: Board,
    scoring: Scoring,
    backend: Backend,
    done: AtomicU64,
    all: u64,
}

/// Where a thread is in the tree, and what it has found so far.
#[derive(Default)]
struct Path {
    played: Vec<Code>,
    /// How many of those are guesses of the tree, and not turns of the position where it starts.
    depth: usize,
    summary: Summary,
    /// The parts of each guess played, as ranges of `codes`.
    parts: Vec<(Answer, Range<usize>)>,
    codes: Vec<Code>,
}

impl Grower<'_> {
    fn play(&self, guess: Code, candidates: Candidates, path: &mut Path) -> Result<Node, Stop> {
        let (size, first_code, first_part) = (candidates.len(), path.codes.len(), path.parts.len());
        candidates.split_onto(guess, &mut path.codes, &mut path.parts);
        drop(candidates);
        let wins = path.parts.pop_if(|(answer, _)| answer.is_win(self.board.pegs())).is_some();
        path.played.push(guess);
        path.depth += 1;
        path.summary.record(path.depth, wins.into());

        let parts = first_part..path.parts.len();
        let mut next = Vec::with_capacity(if self.keeps_nodes { parts.len() } else { 0 });
        if size < SHARED {
            for part in parts {
                let (answer, codes) = path.parts[part].clone();
                let subtree = self.solve(codes, path)?;
                next.extend(self.keeps_nodes.then_some((answer, subtree)));
            }
        } else {
            self.chooser.control.check()?;
            let parts = &path.parts[parts];
            let unreported =
                parts.iter().map(|(_, codes)| codes.len()).filter(|&size| size < SHARED);
            let unreported = unreported.sum::<usize>() + usize::from(wins);
            let solve = |(answer, codes): &(Answer, Range<usize>)| {
                let mut own =
                    Path { played: path.played.clone(), depth: path.depth, ..Path::default() };
                let subtree = self.solve_all(path.codes[codes.clone()].to_vec(), &mut own)?;
                Ok((*answer, subtree, own.summary))
            };
            let solved: Vec<Result<_, Stop>> =
                parts.par_iter().with_max_len(1).map(solve).collect();
            for result in solved {
                let (answer, subtree, summary) = result?;
                path.summary.add(&summary);
                next.extend(self.keeps_nodes.then_some((answer, subtree)));
            }
            let done =
                self.done.fetch_add(unreported as u64, Ordering::Relaxed) + unreported as u64;
            self.chooser.control.report(Progress::Count { done, all: self.all });
        }
        path.played.pop();
        path.depth -= 1;
        path.codes.truncate(first_code);
        path.parts.truncate(first_part);
        Ok(Node::new(guess, next))
    }

    /// The subtree of a part on the path's stack.
    fn solve(&self, codes: Range<usize>, path: &mut Path) -> Result<Node, Stop> {
        let (lowest, mut next) = (path.codes[codes.start], Vec::new());
        // Every criterion plays the lowest of one or two candidates: it splits them into single codes.
        match path.codes[codes] {
            [_] => {}
            [_, other] => {
                path.summary.record(path.depth + 2, 1);
                if self.keeps_nodes {
                    next = vec![(self.scoring.answer(other, lowest), Node::new(other, Vec::new()))];
                }
            }
            ref codes => return self.solve_all(codes.to_vec(), path),
        }
        path.summary.record(path.depth + 1, 1);
        Ok(Node::new(lowest, next))
    }

    fn solve_all(&self, codes: Vec<Code>, path: &mut Path) -> Result<Node, Stop> {
        let candidates = Candidates::on(self.backend, self.board, self.scoring, codes);
        self.play(self.chooser.best_plain(&path.played, &candidates, false)?, candidates, path)
    }
}
