//! Listing the candidates of a position, peg by peg.

use mastermind_core::{Answer, Board, Code, Position, Turn};

use crate::{Control, Error, Stop, scoring::is_per_peg};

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
    let (guesses, mut owed): (Vec<_>, Vec<_>) = turns.iter().map(Guess::of).unzip();
    let mut lister = Lister {
        position,
        control,
        guesses,
        is_plain: position.is_plain(),
        per_peg: is_per_peg(position.scoring()),
        row: [0; Board::MAX_PEGS],
        counts: [0; Board::MAX_COLORS],
        found: Vec::with_capacity(if turns.is_empty() { board.size() as usize } else { 0 }),
    };
    owed.resize(turns.len() * (board.pegs() + 1), Owed::default());
    lister.extend(0, &mut owed)?;
    Ok(lister.found)
}

/// What the pegs still open must add to a turn's answer.
#[derive(Clone, Copy, Default)]
struct Owed {
    black: u8,
    matches: u8,
}

/// What a turn's guess is matched by. What its answer does not tell is left empty.
struct Guess {
    places: [u8; Board::MAX_PEGS],
    counts: [u8; Board::MAX_COLORS],
}

impl Guess {
    fn of(&Turn { guess, answer }: &Turn) -> (Self, Owed) {
        let (mut places, mut counts) = ([Code::BLANK; Board::MAX_PEGS], [0; Board::MAX_COLORS]);
        let mut owed = Owed::default();
        if let Some(black) = answer.black() {
            places[..guess.colors().len()].copy_from_slice(guess.colors());
            owed.black = black;
        }
        if !matches!(answer, Answer::Black(_)) {
            let colors = guess.colors().iter().filter(|&&color| color != Code::BLANK);
            colors.for_each(|&color| counts[usize::from(color)] += 1);
            owed.matches = answer.counts().0.saturating_add(answer.counts().1);
        }
        (Self { places, counts }, owed)
    }
}

struct Lister<'a> {
    position: &'a Position,
    control: &'a Control,
    guesses: Vec<Guess>,
    /// Whether a code that pays what is owed is a candidate. If not, the position must admit it.
    is_plain: bool,
    per_peg: bool,
    row: [u8; Board::MAX_PEGS],
    counts: [u8; Board::MAX_COLORS],
    found: Vec<Code>,
}

impl Lister<'_> {
    /// `owed` starts with an entry for each turn, and has room for those of the later pegs.
    fn extend(&mut self, peg: usize, owed: &mut [Owed]) -> Result<(), Stop> {
        let board = self.position.board();
        if peg == board.pegs() / 2 {
            self.control.check()?;
        }
        let (owed, later) = owed.split_at_mut(self.position.turns().len());
        for color in 0..board.colors() {
            if (board.repeats() || self.counts[color] == 0) && self.fits(peg, color, owed, later) {
                self.row[peg] = color as u8;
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
    fn fits(&self, peg: usize, color: usize, owed: &[Owed], left: &mut [Owed]) -> bool {
        let open = (self.position.board().pegs() - peg - 1) as u8;
        let (earlier, per_peg) = (self.counts[color], self.per_peg);
        let most_matches = if per_peg { open * Board::MAX_PEGS as u8 } else { open };
        self.guesses.iter().zip(owed).zip(left).all(|((Guess { places, counts }, owed), left)| {
            let black = u8::from(usize::from(places[peg]) == color);
            let matches = if per_peg {
                counts[color] * u8::from(earlier == 0)
            } else {
                u8::from(earlier < counts[color])
            };
            // Paying more than is owed wraps around, to more than any open pegs can pay.
            *left = Owed {
                black: owed.black.wrapping_sub(black),
                matches: owed.matches.wrapping_sub(matches),
            };
            left.black <= open && left.matches <= most_matches && matches <= owed.matches
        })
    }
}
