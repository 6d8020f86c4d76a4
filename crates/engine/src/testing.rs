//! What the tests of several modules share.

use mastermind_core::{Answer, Board, Code, Position, Random, Ruleset, Scoring, Turn, narrow};

pub(crate) fn rules(board: &str, scoring: Scoring) -> Ruleset {
    Ruleset::new(board.parse().unwrap()).with_scoring(scoring)
}

/// So many random words, whose letters are mostly the first and the last of a large alphabet.
pub(crate) fn wide_list(
    scoring: Scoring,
    pegs: usize,
    letters: usize,
    words: usize,
    random: &mut Random,
) -> Ruleset {
    let board = Board::of_list(pegs, letters, true).unwrap();
    let mut letter = |_| {
        let rank = random.below(letters).pow(3) / letters.pow(2);
        narrow(if random.below(2) == 0 { rank } else { letters - 1 - rank })
    };
    let word = |_| board.code(&Vec::from_iter((0..pegs).map(&mut letter))).unwrap();
    Ruleset::new(board).with_scoring(scoring).with_secrets((0..words).map(word).collect()).unwrap()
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
