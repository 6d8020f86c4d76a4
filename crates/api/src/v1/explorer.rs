//! The explorer: one node of a strategy's tree at a time.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use mastermind_core::{Answer, Turn, Code, Notation, Position, Tree, quote};
use mastermind_engine::{Advisor, Error as EngineError, Strategy, exact::Search, proved_book};
use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::{Board, codes};
use crate::{Control, Error, Kind, Result, Rules, Summary, Turn, fields};

/// The codes of a board whose trees can be explored.
const MAX_CODES: u128 = 50_000;
/// The memory of a search for an optimal tree.
const MAX_PROOF_BYTES: usize = 256 << 20;
const REMEMBERED_TREES: usize = 24;

/// The strategies that give one tree on every machine, the quickest first.
pub(super) const STRATEGIES: [(Strategy, &str); 6] = [
    (Strategy::First, "plays the lowest candidate"),
    (Strategy::Knuth, "keeps the largest part small"),
    (Strategy::MostParts, "splits into the most parts"),
    (Strategy::ExpectedSize, "leaves the fewest on average"),
    (Strategy::Entropy, "gains the most information"),
    (Strategy::Optimal, "has the least total, proved"),
];

#[derive(Deserialize, IntoParams)]
#[into_params(parameter_in = Query)]
pub struct TreeQuery {
    /// One of the catalog's strategies.
    #[param(value_type = String, schema_with = strategies)]
    strategy: String,
    /// A board of at most 50,000 codes, by default the classic one.
    board: Option<String>,
    /// The answers that lead from the root to the node, as in `1,0;0,2`.
    #[serde(default)]
    path: String,
}

/// The same under any rules, with no other field.
#[derive(Deserialize, ToSchema)]
#[serde(deny_unknown_fields)]
pub struct TreeRequest {
    #[serde(flatten)]
    rules: Rules,
    #[schema(schema_with = strategies, required = true)]
    strategy: String,
    /// The answers that lead from the root to the node, as in `1,0;0,2`.
    #[serde(default)]
    path: String,
}

impl From<TreeQuery> for TreeRequest {
    fn from(TreeQuery { strategy, board, path }: TreeQuery) -> Self {
        Self { rules: Rules { board, ..Rules::default() }, strategy, path }
    }
}

fn strategies() -> utoipa::openapi::ObjectBuilder {
    let names = STRATEGIES.map(|(strategy, _)| strategy.name());
    utoipa::openapi::ObjectBuilder::new()
        .schema_type(utoipa::openapi::Type::String)
        .enum_values(Some(names))
}

#[derive(Serialize, ToSchema)]
pub struct TreeNode {
    board: Board,
    /// The way to the node.
    turns: Vec<Turn>,
    /// What the strategy plays here.
    guess: String,
    /// How the strategy does from this node on.
    summary: Summary,
    /// Each answer that the guess can get.
    branches: Vec<Branch>,
}

#[derive(Serialize, ToSchema)]
struct Branch {
    black: Option<u8>,
    white: Option<u8>,
    /// As it would be typed, and as a path takes it.
    answer: String,
    /// The candidates that give this answer.
    secrets: usize,
    /// What the strategy plays next. Null after the winning answer.
    guess: Option<String>,
}

/// Holds the latest trees, so that a step along one does not build it again.
#[derive(Default)]
pub struct Explorer(Mutex<Recent>);

type Recent = VecDeque<(Strategy, Arc<Tree>)>;

impl Explorer {
    pub fn node(&self, query: TreeRequest, control: &Control) -> Result<TreeNode> {
        let strategies = STRATEGIES.map(|(strategy, _)| strategy);
        let name = Some(query.strategy.as_str());
        let strategy = fields::one_of("strategy", name, &strategies, Strategy::name)?;
        let start = Position::from(query.rules.ruleset()?);
        let tree = self.tree(start.clone(), strategy, control)?;
        walk(&tree, start, &query.path)
    }

    fn tree(&self, start: Position, strategy: Strategy, control: &Control) -> Result<Arc<Tree>> {
        let (board, secrets) = (start.board(), start.rules().secret_count());
        if secrets > MAX_CODES {
            let message = format!(
                "{board} has {secrets} codes, and the explorer takes at most {MAX_CODES}: \
                 `mastermind tree` goes further"
            );
            return Err(Error::new(Kind::Limit, message));
        }
        let is_it = |(by, tree): &&(_, Arc<Tree>)| *by == strategy && *tree.position() == start;
        if let Some((_, tree)) = self.recent().iter().find(is_it) {
            return Ok(Arc::clone(tree));
        }
        let tree = Arc::new(match strategy {
            Strategy::Optimal => match proved_book(&start) {
                Some(tree) => tree,
                None => Search::new(start).with_memory_limit(MAX_PROOF_BYTES).prove(control)?,
            },
            _ => Advisor::new(strategy).tree(&start, control)?,
        });
        let mut recent = self.recent();
        recent.push_front((strategy, Arc::clone(&tree)));
        recent.truncate(REMEMBERED_TREES);
        Ok(tree)
    }

    fn recent(&self) -> MutexGuard<'_, Recent> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `position` is the tree's own, in the symbols of this request.
fn walk(tree: &Tree, mut position: Position, path: &str) -> Result<TreeNode> {
    let notation: &Notation = &codes(position.rules());
    let mut node = tree.root().ok_or(EngineError::NoCandidates)?;
    for step in path.split_terminator(';') {
        let found = node.branches().find(|(answer, _)| answer.to_string() == step);
        let (answer, next) = found.ok_or_else(|| {
            let guess = notation.format(node.guess());
            let message = format!("in this tree no guess follows {guess}={}", quote(step));
            Error::new(Kind::NotFound, message).in_field("path")
        })?;
        position.play(Turn::new(node.guess(), answer));
        node = next;
    }

    let parts = position.scoring().split(node.guess(), position.candidates());
    let branch = |(answer, part): (Answer, Vec<Code>)| Branch {
        black: answer.black(),
        white: answer.white(),
        answer: answer.to_string(),
        secrets: part.len(),
        guess: node.after(answer).map(|next| notation.format(next.guess())),
    };
    Ok(TreeNode {
        board: position.rules().into(),
        turns: Turn::all(&position, notation),
        guess: notation.format(node.guess()),
        summary: Summary::new(&Tree::new(position, Some(node.clone())).summary(), notation),
        branches: parts.into_iter().map(branch).collect(),
    })
}
