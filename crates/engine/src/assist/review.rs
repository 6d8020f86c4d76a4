//! A game, turn by turn, against the best play.

use mastermind_core::{Code, Count, Position, Turn};

use super::is_possible;
use crate::{
    Advisor, Control, Error,
    advisor::{Ranking, Rating},
};

/// A game with its skill and its luck told apart, both in guesses.
///
/// The guesses played plus those `remaining` are `par` + [`cost`](Self::cost) −
/// [`luck`](Self::luck) − `saved_by_hints`, up to the first win.
#[derive(Clone, Debug, PartialEq)]
pub struct Review {
    /// Each turn, oldest first.
    pub turns: Vec<ReviewedTurn>,
    /// The guesses that best play needs on average before the first turn, with the hints given by
    /// then.
    pub par: f64,
    /// The guesses that best play still needs on average: 0 if the game is won.
    pub remaining: f64,
    /// The guesses that the hints given after the first turn saved, with best play.
    pub saved_by_hints: f64,
    /// Whether every figure is exact.
    pub proved: bool,
    /// Whether the move time cut a search short, so that another run may differ.
    pub timed_out: bool,
}

/// One turn of a [`Review`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ReviewedTurn {
    /// The guess and its answer.
    pub turn: Turn,
    /// The candidates before the guess.
    pub candidates_before: Count,
    /// The candidates after its answer, before any further hint.
    pub candidates_after: Count,
    /// The index of the first turn whose answer ruled the guess out. A guess that repeats a color
    /// on a board without repeats may be no candidate and still have none.
    pub ruled_out_by: Option<usize>,
    /// The color of the first hint, of those given before it, that ruled the guess out.
    pub ruled_out_by_hint: Option<u8>,
    /// What the guess was worth, and whether it could have won.
    pub played: Rating,
    /// The best guess, which is never worse than the one played. `None` once the game is won.
    pub best: Option<Rating>,
    /// Skill: the guesses that this one added on average, over the best. Never negative.
    pub cost: f64,
    /// The guesses that this answer saved, over the average answer to the same guess.
    pub luck: f64,
    /// Whether search proved the totals of both guesses, and that no guess is better.
    pub proved: bool,
}

impl Review {
    /// The guesses that the player's choices added on average. 0 is perfect play.
    pub fn cost(&self) -> f64 {
        self.turns.iter().fold(0.0, |sum, turn| sum + turn.cost)
    }

    /// The guesses that the answers saved. Over all secrets it averages 0.
    pub fn luck(&self) -> f64 {
        self.turns.iter().fold(0.0, |sum, turn| sum + turn.luck)
    }
}

/// Reviews the turns of `game`, finished or not. Each is judged with the hints given before it.
pub fn review(advisor: &Advisor, game: &Position, control: &Control) -> Result<Review, Error> {
    if !is_possible(game, control)? {
        return Err(Error::NoCandidates);
    }
    let mut review = Review {
        turns: Vec::new(),
        par: 0.0,
        remaining: 0.0,
        saved_by_hints: 0.0,
        proved: true,
        timed_out: false,
    };
    let mut assess = |position: &Position, guess| {
        let stage = Stage::assess(advisor, position, guess, control)?;
        review.proved &= stage.proved;
        review.timed_out |= stage.timed_out;
        Ok::<_, Error>(stage)
    };
    let guess = |index: usize| game.turns().get(index).map(|turn| turn.guess);

    let mut position = game.before(0);
    let mut before = assess(&position, guess(0))?;
    review.par = before.expected();
    for (index, &turn) in game.turns().iter().enumerate() {
        let (answered, next) = (position.after(turn), game.before(index + 1));
        let hinted = assess(&next, guess(index + 1))?;
        let after = if answered == next { hinted } else { assess(&answered, None)? };
        review.saved_by_hints += after.expected() - hinted.expected();

        let played = before.played.expect("the stage was given this turn's guess");
        let ahead = if before.best.is_some() { played.expected - 1.0 } else { 0.0 };
        review.turns.push(ReviewedTurn {
            turn,
            candidates_before: before.candidates,
            candidates_after: after.candidates,
            ruled_out_by: position.ruled_out_by(turn.guess),
            ruled_out_by_hint: position.ruled_out_by_hint(turn.guess),
            played,
            best: before.best,
            cost: played.expected - before.expected(),
            luck: ahead - after.expected(),
            proved: before.proved,
        });
        (position, before) = (next, hinted);
    }
    review.remaining = before.expected();
    Ok(review)
}

/// The position after some of a game's turns, and the guess that was played in it.
#[derive(Clone, Copy)]
struct Stage {
    candidates: Count,
    best: Option<Rating>,
    played: Option<Rating>,
    proved: bool,
    timed_out: bool,
}

impl Stage {
    fn assess(
        advisor: &Advisor,
        position: &Position,
        guess: Option<Code>,
        control: &Control,
    ) -> Result<Self, Error> {
        if position.is_won() {
            let played = guess.map(|guess| Rating {
                guess,
                is_candidate: position.admits(guess),
                expected: 0.0,
                total: Some(0),
            });
            let candidates = Count::Exact(1);
            return Ok(Self { candidates, best: None, played, proved: true, timed_out: false });
        }
        let Ranking { best, candidates, proved, timed_out, .. } =
            advisor.rank(position, 1, control)?;
        let best = best[0];
        let rate = |guess| {
            if guess == best.guess { Ok(best) } else { advisor.rate(position, guess, control) }
        };
        let played = guess.map(rate).transpose()?;
        // An estimate can be beaten, and so can a search among fewer guesses than the player had.
        let beats = |played: &Rating| match (played.total, best.total) {
            (Some(played), Some(best)) => played < best,
            _ => played.expected < best.expected,
        };
        Ok(Self {
            candidates,
            best: Some(played.filter(beats).unwrap_or(best)),
            played,
            proved: proved && played.is_none_or(|played| played.total.is_some()),
            timed_out,
        })
    }

    fn expected(&self) -> f64 {
        self.best.map_or(0.0, |best| best.expected)
    }
}
