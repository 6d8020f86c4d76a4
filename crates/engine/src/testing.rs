//! What the tests of several modules share.

use mastermind_core::{Answer, Board, Code, Position, Random, Ruleset, Scoring, Turn};

pub(crate) fn rules(board: &str, scoring: Scoring) -> Ruleset {
    Ruleset::new(board.parse().unwrap()).with_scoring(scoring)
}

pub(crate) fn start(board: &str) -> Position {
    Position::new(board.parse().unwrap())
}

/// The position after turns such as `1122=1,0`, whose answers need not be possible.
pub(crate) fn position(board: &str, turns: &str) -> Position {
    let start = start(board);
    start.with_turns(turns.split_whitespace().map(|turn| {
        let [guess, black, white] = Vec::from_iter(turn.split(['=', ','])).try_into().unwrap();
        let answer = Answer::new(black.parse().unwrap(), white.parse().unwrap());
        Turn::new(start.rules().read_code(guess).unwrap(), answer)
    }))
}

/// `code` with a blank on a random peg.
pub(crate) fn with_blank(code: Code, board: Board, random: &mut Random) -> Code {
    let mut colors = code.colors().to_vec();
    colors[random.below(board.pegs())] = Code::BLANK;
    board.any_guess(&colors).unwrap()
}

pub(crate) fn on_threads<T: Send>(threads: usize, work: impl FnOnce() -> T + Send) -> T {
    // WebAssembly can start no thread, and rayon then works on the one that it has.
    if cfg!(target_family = "wasm") && threads == 1 {
        return work();
    }
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}
