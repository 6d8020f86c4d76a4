//! `assist` and `review`.

mod advice;
mod diagnosis;
mod input;
mod review;
mod session;
mod words;

/// A lock puzzle on 3x10, which leaves only 042.
const LOCK: &str = "682=1,0 614=0,1 206=0,2 738=0,0 780=0,1";
