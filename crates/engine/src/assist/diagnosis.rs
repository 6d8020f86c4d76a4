//! Why no code fits.

use mastermind_core::{Answer, Count, Mark, Marks, Position, Turn, notation::Transcript};
use strum::VariantArray;

use super::reading::Reading;
use crate::{Control, Stop, large, parts::counted_answers};

/// Up to so many candidates, scoring each is cheaper than a search for each answer.
const SCORED: usize = 1 << 14;
/// Up to so many pegs, every row of marks is tried as a repair. Past that, only those one mark
/// away.
const MAX_REMARKED_PEGS: usize = 6;

/// What is wrong with turns that no code fits. Turns are given by index, from 0.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Diagnosis {
    /// Turns that cannot all be true, none of which can be dropped. The rules and the hints are
    /// taken as true, so there are none if those alone leave no code.
    pub conflict: Vec<usize>,
    /// Each change of one answer that makes the position possible, smallest change first.
    pub repairs: Vec<Repair>,
    /// Each other reading under which some code fits.
    pub alternatives: Vec<Alternative>,
    /// Why the search ended early, if it did. Then the conflict may have turns to spare, and the
    /// lists may lack entries.
    pub stopped: Option<Stop>,
}

/// An answer that would mend the position.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Repair {
    /// The index of the turn.
    pub turn: usize,
    /// The answer to put in place of its own.
    pub answer: Answer,
    /// The codes that would then fit.
    pub candidates: Count,
}

/// A reading under which the turns agree.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Alternative {
    /// The change of rules.
    pub reading: Reading,
    /// The codes that then fit.
    pub candidates: Count,
    /// The colors that the board then has: under [`Reading::MoreColors`], the fewest that will do.
    pub colors: usize,
}

impl Alternative {
    /// The turns that were diagnosed, read this way.
    pub fn apply(&self, transcript: Transcript) -> Transcript {
        let further = self.colors.saturating_sub(transcript.notation().board().colors());
        (0..further.max(1)).fold(transcript, |transcript, _| self.reading.apply(transcript))
    }
}

/// Says why no code fits, or gives `None` if one does.
///
/// ```
/// use mastermind_core::{Answer, Board, Position, Turn};
/// use mastermind_engine::{Control, assist};
///
/// let mut game = Position::new(Board::CLASSIC);
/// for (guess, black, white) in [("1111", 0, 0), ("3456", 1, 1), ("1112", 2, 0)] {
///     game.play(Turn::new(game.notation().parse_code(guess)?, Answer::new(black, white)));
/// }
/// let diagnosis = assist::diagnose(&(&game).into(), &Control::new())?.expect("no code fits");
/// assert_eq!(diagnosis.conflict, [0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diagnose(transcript: &Transcript, control: &Control) -> Result<Option<Diagnosis>, Stop> {
    let position = transcript.position();
    if large::is_possible(&position, control)? {
        return Ok(None);
    }
    let conflict = (0..position.turns().len()).collect();
    let mut diagnosis = Diagnosis { conflict, ..Diagnosis::default() };
    // Shrinking comes last, since on a large board it takes longest to refute a few turns.
    diagnosis.stopped = (diagnosis.find_small_conflict(&position, control))
        .and_then(|()| diagnosis.find_repairs(&position, control))
        .and_then(|()| diagnosis.find_alternatives(transcript, control))
        .and_then(|()| diagnosis.shrink_conflict(&position, control))
        .err();
    diagnosis.repairs.sort_by_key(|repair| {
        if let (Answer::Marks(old), Answer::Marks(new)) =
            (position.turns()[repair.turn].answer, repair.answer)
        {
            return old.iter().zip(new.iter()).filter(|(old, new)| old != new).count();
        }
        let (black, white) = transcript.turns[repair.turn].answer.counts(transcript.order);
        let (new_black, new_white) = repair.answer.counts();
        usize::from(black.abs_diff(new_black)) + usize::from(white.abs_diff(new_white.into()))
    });
    Ok(Some(diagnosis))
}

impl Diagnosis {
    /// Looks for a conflict of one or two turns, which is the easiest for a person to see.
    fn find_small_conflict(&mut self, position: &Position, control: &Control) -> Result<(), Stop> {
        let all = position.turns().len();
        let pairs = (0..all).flat_map(|last| (0..last).map(move |first| vec![first, last]));
        for few in (0..all).map(|turn| vec![turn]).chain(pairs) {
            if !agree(position, &few, control)? {
                self.conflict = few;
                break;
            }
        }
        Ok(())
    }

    /// Drops each turn that the conflict can do without. One pass is enough: dropping turns only
    /// adds candidates, so a turn that was needed is still needed after others are dropped.
    fn shrink_conflict(&mut self, position: &Position, control: &Control) -> Result<(), Stop> {
        for index in (0..self.conflict.len()).rev() {
            let mut fewer = self.conflict.clone();
            fewer.remove(index);
            if !agree(position, &fewer, control)? {
                self.conflict = fewer;
            }
        }
        Ok(())
    }

    fn find_alternatives(
        &mut self,
        transcript: &Transcript,
        control: &Control,
    ) -> Result<(), Stop> {
        let board = transcript.notation().board();
        for &reading in Reading::VARIANTS {
            // Only more colors can help when applied again. Colors that no guess holds are all
            // alike, so one is enough where it may repeat, and else up to one for each peg.
            let mut read = transcript.clone();
            for _ in 0..if board.repeats() { 1 } else { board.pegs() } {
                let before = read.position();
                read = reading.apply(read);
                let position = read.position();
                if position == before {
                    break;
                }
                if let Some(candidates) = count(&position, control)? {
                    let colors = position.board().colors();
                    self.alternatives.push(Alternative { reading, candidates, colors });
                    break;
                }
            }
        }
        Ok(())
    }

    /// A change outside the conflict leaves the conflict standing, so only its turns are tried.
    fn find_repairs(&mut self, position: &Position, control: &Control) -> Result<(), Stop> {
        for &turn in &self.conflict {
            let mut others = position.turns().to_vec();
            let played = others.remove(turn);
            let rest = position.with_turns(others).falling_back();
            let Some(all) = count(&rest, control)? else { continue };
            let mut add =
                |answer, candidates| self.repairs.push(Repair { turn, answer, candidates });
            let is_listed = rest.rules().secret_list().is_some();
            if let Some(all) = all.exact().filter(|&all| is_listed || all <= SCORED as u128) {
                let codes = large::survey(&rest, SCORED.max(all as usize), control)?.codes;
                for (answer, part) in rest.scoring().split(played.guess, codes) {
                    add(answer, Count::Exact(part.len() as u128));
                }
                continue;
            }
            for answer in other_answers(&rest, played.answer) {
                if let Some(candidates) = count(&rest.after(Turn { answer, ..played }), control)? {
                    add(answer, candidates);
                }
            }
        }
        Ok(())
    }
}

/// The answers that are tried in place of a turn's own, in order.
fn other_answers(position: &Position, answer: Answer) -> Vec<Answer> {
    let pegs = position.board().pegs();
    let Answer::Marks(marks) = answer else { return counted_answers(position.scoring(), pegs) };
    let mut rows = vec![marks.iter().collect::<Vec<_>>()];
    for peg in 0..pegs {
        for row in 0..if pegs <= MAX_REMARKED_PEGS { rows.len() } else { 1 } {
            let own = rows[row][peg];
            for mark in Mark::ALL.into_iter().filter(|&mark| mark != own) {
                rows.push([&rows[row][..peg], &[mark], &rows[row][peg + 1..]].concat());
            }
        }
    }
    let mut answers =
        Vec::from_iter(rows.iter().filter_map(|row| Marks::new(row).map(Answer::Marks)));
    answers.sort_unstable();
    answers
}

/// The number of candidates, if there are any.
fn count(position: &Position, control: &Control) -> Result<Option<Count>, Stop> {
    let count = large::survey(&position.falling_back(), 1, control)?.count;
    Ok(Some(count).filter(|&count| count != Count::Exact(0)))
}

/// Whether some code fits the turns at these indices.
fn agree(position: &Position, turns: &[usize], control: &Control) -> Result<bool, Stop> {
    let turns = turns.iter().map(|&turn| position.turns()[turn]);
    large::is_possible(&position.with_turns(turns), control)
}
