//! Each thing that a user can ask, as one request with its reply or [`Error`].
//!
//! A request is named as its command and its fields as the options. A reply is that command's JSON,
//! and the same in HTTP and in Python. [`routes`] is the table of those that the page can ask.
//!
//! ```
//! use mastermind_api::{Assist, Control, from_json};
//!
//! let request: Assist = from_json(r#"{ "board": "4x6", "turns": ["1122=1,0"] }"#)?;
//! assert_eq!(request.run(&Control::new())?.candidates.exact(), Some(256));
//! # Ok::<(), mastermind_api::Error>(())
//! ```
//!
//! The JSON is kept from one release to the next. The Rust types serve the project's own front
//! ends, and may change in any release.

#![forbid(unsafe_code)]
#![allow(missing_docs, reason = "a field that needs no comment is named as in the manual")]

mod assist;
mod audit;
mod catalog;
mod checkpoint;
mod codemaker;
mod description;
mod diagnosis;
mod environment;
mod error;
mod explanation;
mod explorer;
mod fields;
pub mod files;
mod game;
mod journal;
mod json;
mod named;
mod notation;
mod optimal;
mod optimum;
mod paint;
mod partitions;
mod proof;
mod puzzle;
mod review;
pub mod routes;
mod rules;
mod score;
mod sentences;
mod solve;
mod statistics;
mod strategy;
mod transcript;
mod tree;
mod turns;
mod verdict;

pub use assist::{Advice, Assist, RatedGuess};
pub use audit::{Audit, AuditWorker, Audited, Auditing, roughly};
pub use catalog::{Catalog, Status};
pub use codemaker::{Codemaker, Guessing, GuessingState, Strength};
pub use description::describe;
pub use diagnosis::{Alternative, Diagnosis, Repair};
pub use environment::{Action, Deal, Environment, Episode, Grade, Outcome, Referee};
pub use error::{Cause, Error, ErrorKind, Remedy, Result};
pub use explanation::{Explanation, Step};
pub use explorer::{Explore, TreeNode};
pub use fields::MAX_MEMORY_MIB;
pub use game::{
    Check, Checked, Compare, Comparison, Game, Guess, Hint, History, MatchScore, Mode, Move,
    NextSecret, SetChallenge, Start, code_in, play_again,
};
pub use json::{from_json, to_json};
pub use mastermind_engine::Control;
pub use notation::{Board, Notation, ReadRules};
pub use optimal::Optimal;
pub use optimum::{Notice, Optimum};
pub use paint::paint_place;
pub use partitions::{Partitioned, Partitions};
pub use proof::{ProofWorker, Proving};
pub use puzzle::{MadePuzzle, Puzzle, Puzzles};
pub use review::{Review, Reviewed, ReviewedTurn};
pub use rules::{RuleOptions, RulesRead, read_guess, read_secret};
pub use score::{Score, Scored};
pub use sentences::{counted, meaning, sentence};
pub use solve::{Solution, Solve, SolvedGame, SolvedGames, SolvedTurn};
pub use statistics::{Standings, Statistics, Stats, StoredGame};
pub use strategy::{Search, Strategy};
pub use transcript::{Transcribe, Transcript};
pub use tree::{Built, Summary, Tree, TreeFormat, TreeOutput, Verify, read_tree};
pub use turns::{Answer, GivenHint, Turn, Turns};
pub use verdict::{Coaching, Verdict};
