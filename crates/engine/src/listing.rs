//! Listing the candidates of a position, peg by peg.

use mastermind_core::{Answer, Board, Code, Position, Scoring, Turn, narrow};

use crate::{Control, Error, Stop, clue::Clue, multiset::Multiset};

/// The codes of the largest board on which every guess is weighed.
pub const MAX_CODES: u128 = 1 << 24;

/// Every candidate, in symbol order. It is an error if there is none.
pub(crate) fn list(position: &Position, control: &Control) -> Result<Vec<Code>, Error> {
    let is_listed = position.rules().secret_list().is_some();
    let codes =
        if is_listed { position.candidates().collect() } else { on_board(position, control)? };
    if codes.is_empty() { Err(Error::NoCandidates) } else { Ok(codes) }
}

fn on_board(position: &Position, control: &Control) -> Result<Vec<Code>, Error> {
    let (board, turns) = (position.board(), position.turns());
    if board.size() > MAX_CODES {
        return Err(Error::BoardTooLarge { board, limit: MAX_CODES });
    }
    let clue = |&Turn { guess, answer }: &Turn| {
        let (black, white) = answer.counts();
        let total = (!matches!(answer, Answer::Black(_))).then_some(black.saturating_add(white));
        Clue::new(guess, answer.black(), total, position.scoring() == Scoring::PerPeg)
    };
    let clues: Vec<_> = turns.iter().map(clue).collect();
    let mut missing = Vec::from_iter(clues.iter().map(|clue| (clue.black, clue.total)));
    let mut lister = Lister {
        position,
        control,
        clues,
        is_plain: position.is_plain(),
        per_peg: position.scoring() == Scoring::PerPeg,
        row: [0; Board::MAX_PEGS],
        counts: [0; Board::MAX_COLORS],
        found: Vec::with_capacity(if turns.is_empty() { board.size() as usize } else { 0 }),
    };
    missing.resize(turns.len() * (board.pegs() + 1), (0, 0));
    lister.extend(0, &mut missing)?;
    Ok(lister.found)
}

/// The black pegs and the total that the open pegs must still add to a clue.
type Missing = (u8, u8);

struct Lister<'a> {
    position: &'a Position,
    control: &'a Control,
    clues: Vec<Clue>,
    /// Whether a code with the right black pegs and matches is a candidate without a further check.
    is_plain: bool,
    per_peg: bool,
    row: [u8; Board::MAX_PEGS],
    counts: Multiset,
    found: Vec<Code>,
}

impl Lister<'_> {
    /// `missing` starts with an entry for each turn, and has room for those of the later pegs.
    fn extend(&mut self, peg: usize, missing: &mut [Missing]) -> Result<(), Stop> {
        let board = self.position.board();
        if peg == board.pegs() / 2 {
            self.control.check()?;
        }
        let (missing, later) = missing.split_at_mut(self.position.turns().len());
        for color in 0..board.colors() {
            if (board.repeats() || self.counts[color] == 0) && self.fits(peg, color, missing, later)
            {
                self.row[peg] = narrow(color);
                if peg + 1 == board.pegs() {
                    let code = board.code(&self.row[..=peg]).ok();
                    self.found
                        .extend(code.filter(|&code| self.is_plain || self.position.admits(code)));
                } else {
                    self.counts[color] += 1;
                    self.extend(peg + 1, later)?;
                    self.counts[color] -= 1;
                }
            }
        }
        Ok(())
    }

    /// Whether every answer can still be met with `color` on `peg`. If so, `left` is what remains.
    fn fits(&self, peg: usize, color: usize, missing: &[Missing], left: &mut [Missing]) -> bool {
        let open = narrow(self.position.board().pegs() - peg - 1);
        let most_matches =
            if self.per_peg { open * narrow::<u8, _>(Board::MAX_PEGS) } else { open };
        let earlier = self.counts[color];
        self.clues.iter().zip(missing).zip(left).all(|((clue, &(black, total)), left)| {
            let added = clue.added(color, earlier);
            // Too many black pegs wrap around to a number that the open pegs can never supply.
            let black = black.wrapping_sub(clue.hits(peg, narrow(color)).into());
            *left = (black, total.wrapping_sub(added));
            black <= open && added <= total && left.1 <= most_matches
        })
    }
}
