//! Listing the candidates of a position, peg by peg.

use mastermind_core::{Answer, Board, Code, Position, Scoring, Turn, narrow};

use crate::{
    Control, Error, Stop,
    multiset::{Multiset, multiset},
};

/// The codes of the largest board on which every guess is weighed.
pub const MAX_CODES: u128 = 1 << 24;

/// Every candidate, in symbol order.
pub(crate) fn list(position: &Position, control: &Control) -> Result<Vec<Code>, Error> {
    let (board, turns) = (position.board(), position.turns());
    if position.rules().secret_list().is_some() {
        return Ok(position.candidates().collect());
    }
    if board.size() > MAX_CODES {
        return Err(Error::BoardTooLarge { board, limit: MAX_CODES });
    }
    let (guesses, mut missing): (Vec<_>, Vec<_>) = turns.iter().map(Guess::of).unzip();
    let mut lister = Lister {
        position,
        control,
        guesses,
        is_plain: position.is_plain(),
        per_peg: position.scoring() == Scoring::PerPeg,
        row: [0; Board::MAX_PEGS],
        counts: [0; Board::MAX_COLORS],
        found: Vec::with_capacity(if turns.is_empty() { board.size() as usize } else { 0 }),
    };
    missing.resize(turns.len() * (board.pegs() + 1), Missing::default());
    lister.extend(0, &mut missing)?;
    Ok(lister.found)
}

/// What the pegs still open must add to a turn's answer.
#[derive(Clone, Copy, Default)]
struct Missing {
    black: u8,
    matches: u8,
}

/// The colors of a turn's guess, by peg and as a multiset. Each is empty if the answer ignores it.
struct Guess {
    places: [u8; Board::MAX_PEGS],
    counts: Multiset,
}

impl Guess {
    fn of(&Turn { guess, answer }: &Turn) -> (Self, Missing) {
        let (mut places, (black, white)) = ([Code::BLANK; Board::MAX_PEGS], answer.counts());
        if answer.black().is_some() {
            places[..guess.colors().len()].copy_from_slice(guess.colors());
        }
        let (counts, matches) = match answer {
            Answer::Black(_) => (multiset(&[]), 0),
            _ => (multiset(guess.colors()), black.saturating_add(white)),
        };
        (Self { places, counts }, Missing { black: answer.black().unwrap_or(0), matches })
    }
}

struct Lister<'a> {
    position: &'a Position,
    control: &'a Control,
    guesses: Vec<Guess>,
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
        let (earlier, per_peg) = (self.counts[color], self.per_peg);
        let most_matches = if per_peg { open * narrow::<u8, _>(Board::MAX_PEGS) } else { open };
        self.guesses.iter().zip(missing).zip(left).all(
            |((Guess { places, counts }, missing), left)| {
                let black = u8::from(usize::from(places[peg]) == color);
                let matches = if per_peg {
                    counts[color] * u8::from(earlier == 0)
                } else {
                    u8::from(earlier < counts[color])
                };
                // Too many black pegs wrap around to a number that the open pegs can never supply.
                *left = Missing {
                    black: missing.black.wrapping_sub(black),
                    matches: missing.matches.wrapping_sub(matches),
                };
                left.black <= open && left.matches <= most_matches && matches <= missing.matches
            },
        )
    }
}
