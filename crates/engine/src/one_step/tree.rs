//! Playing every secret of a plain position, on stacks that spare each node its allocations.

use std::{
    ops::Range,
    sync::atomic::{AtomicU64, Ordering},
};

use mastermind_core::{Answer, Board, Code, Position, Scoring, Summary, tree::Node};
use rayon::prelude::*;

use super::{OneStep, choose::Chooser, list, opening};
use crate::{
    Control, Error, Progress, Stop,
    kernel::{Backend, Candidates},
};

/// A position with so many candidates shares its parts among threads, and reports their progress.
const SHARED: usize = 200;

/// What is kept of a subtree: its nodes, or nothing.
pub(super) trait Growth: Send + Sized {
    type Branches;

    fn branches(capacity: usize) -> Self::Branches;
    fn add(branches: &mut Self::Branches, answer: Answer, subtree: Self);
    fn new(guess: Code, branches: Self::Branches) -> Self;
}

impl Growth for Node {
    type Branches = Vec<(Answer, Self)>;

    fn branches(capacity: usize) -> Self::Branches {
        Vec::with_capacity(capacity)
    }

    fn add(branches: &mut Self::Branches, answer: Answer, subtree: Self) {
        branches.push((answer, subtree));
    }

    fn new(guess: Code, branches: Self::Branches) -> Self {
        Self::new(guess, branches)
    }
}

impl Growth for () {
    type Branches = ();

    fn branches(_: usize) {}
    fn add((): &mut (), _: Answer, (): ()) {}
    fn new(_: Code, (): ()) {}
}

/// The root, unless the position is won, and the figures.
pub(super) fn grow<G: Growth>(
    strategy: &OneStep,
    position: &Position,
    backend: Backend,
    control: &Control,
) -> Result<(Option<G>, Summary), Error> {
    let (board, codes) = (position.board(), list(position, control)?);
    if codes.is_empty() {
        return Err(Error::NoCandidates);
    }
    if position.is_won() {
        return Ok((None, Summary::won()));
    }
    let first = opening(strategy.first, strategy.consistent_only, position)?;

    let grower = Grower {
        chooser: strategy
            .criterion
            .map(|criterion| Chooser::new(criterion, strategy.consistent_only, control)),
        board,
        scoring: position.scoring(),
        backend,
        control,
        done: AtomicU64::new(0),
        all: codes.len() as u64,
    };
    let candidates = Candidates::on(backend, board, position.scoring(), codes);
    let mut path = Path::new(position.turns().iter().map(|turn| turn.guess).collect());
    let guess = first.map_or_else(|| grower.choose(&candidates, &path, true), Ok)?;
    let root = grower.play(guess, candidates, &mut path)?;

    let mut summary = Summary::new(Some(guess));
    (1..)
        .zip(&path.wins[position.turns().len()..])
        .for_each(|(guesses, &wins)| summary.record(guesses, wins));
    Ok((Some(root), summary))
}

struct Grower<'a> {
    /// None to play the lowest candidate.
    chooser: Option<Chooser<'a>>,
    board: Board,
    scoring: Scoring,
    backend: Backend,
    control: &'a Control,
    done: AtomicU64,
    all: u64,
}

/// Where a thread is in the tree, and what it has found so far.
struct Path {
    played: Vec<Code>,
    /// The secrets won after each number of other guesses.
    wins: Vec<u64>,
    /// The parts of each guess played, as ranges of `codes`.
    parts: Vec<(Answer, Range<usize>)>,
    codes: Vec<Code>,
}

impl Path {
    fn new(played: Vec<Code>) -> Self {
        Self { played, wins: Vec::new(), parts: Vec::new(), codes: Vec::new() }
    }

    fn record(&mut self, earlier: usize, secrets: u64) {
        if self.wins.len() <= earlier {
            self.wins.resize(earlier + 1, 0);
        }
        self.wins[earlier] += secrets;
    }
}

impl Grower<'_> {
    fn choose(&self, candidates: &Candidates, path: &Path, is_root: bool) -> Result<Code, Stop> {
        match &self.chooser {
            Some(chooser) => chooser.best(&path.played, candidates, is_root),
            None => Ok(candidates.codes()[0]),
        }
    }

    fn play<G: Growth>(
        &self,
        guess: Code,
        candidates: Candidates,
        path: &mut Path,
    ) -> Result<G, Stop> {
        let (size, first_code, first_part) = (candidates.len(), path.codes.len(), path.parts.len());
        candidates.split_onto(guess, &mut path.codes, &mut path.parts);
        drop(candidates);
        let wins = path.parts.pop_if(|(answer, _)| *answer == self.board.win()).is_some();
        path.record(path.played.len(), wins.into());

        path.played.push(guess);
        let parts = first_part..path.parts.len();
        let mut next = G::branches(parts.len());
        if size < SHARED {
            for part in parts {
                let (answer, codes) = path.parts[part].clone();
                G::add(&mut next, answer, self.solve(codes, path)?);
            }
        } else {
            self.control.check()?;
            let parts = &path.parts[parts];
            let unreported =
                parts.iter().map(|(_, codes)| codes.len()).filter(|&size| size < SHARED);
            let unreported = unreported.sum::<usize>() + usize::from(wins);
            let solve = |(answer, codes): &(Answer, Range<usize>)| {
                let mut own = Path::new(path.played.clone());
                let subtree = self.solve_all(path.codes[codes.clone()].to_vec(), &mut own)?;
                Ok((*answer, subtree, own.wins))
            };
            let solved: Result<Vec<_>, Stop> =
                parts.par_iter().with_max_len(1).map(solve).collect();
            for (answer, subtree, wins) in solved? {
                (0..).zip(wins).for_each(|(earlier, secrets)| path.record(earlier, secrets));
                G::add(&mut next, answer, subtree);
            }
            let done =
                self.done.fetch_add(unreported as u64, Ordering::Relaxed) + unreported as u64;
            self.control.report(Progress::Secrets { done, all: self.all });
        }
        path.played.pop();
        path.codes.truncate(first_code);
        path.parts.truncate(first_part);
        Ok(G::new(guess, next))
    }

    /// The subtree of a part on the path's stack.
    fn solve<G: Growth>(&self, codes: Range<usize>, path: &mut Path) -> Result<G, Stop> {
        let (lowest, mut next) =
            (path.codes[codes.start], G::branches(usize::from(codes.len() == 2)));
        // Every criterion plays the lowest of one or two candidates: it splits them into single codes.
        match path.codes[codes] {
            [_] => {}
            [_, other] => {
                path.record(path.played.len() + 1, 1);
                G::add(
                    &mut next,
                    self.scoring.answer(other, lowest),
                    G::new(other, G::branches(0)),
                );
            }
            ref codes => return self.solve_all(codes.to_vec(), path),
        }
        path.record(path.played.len(), 1);
        Ok(G::new(lowest, next))
    }

    fn solve_all<G: Growth>(&self, codes: Vec<Code>, path: &mut Path) -> Result<G, Stop> {
        let candidates = Candidates::on(self.backend, self.board, self.scoring, codes);
        self.play(self.choose(&candidates, path, false)?, candidates, path)
    }
}
