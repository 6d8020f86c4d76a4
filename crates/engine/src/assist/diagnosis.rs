//! Why no code fits.

use mastermind_core::{Answer, Count, Mark, Marks, Position, Turn, notation::Transcript};
use strum::VariantArray;

use super::{Reading, is_possible};
use crate::{Control, Stop, large, scoring::told};

/// Up to so many candidates, scoring each is cheaper than a search for each answer.
const SCORED: usize = 1 << 14;
/// Up to so many pegs, a search is made for every row of marks. Past that, one mark is changed.
const MAX_REMARKED_PEGS: usize = 6;

/// What is wrong with turns that no code fits. Turns are given by index, from 0.
#[derive(Clone, Debug, PartialEq)]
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
/// use mastermind_core::notation::{Notation, TurnReader};
/// use mastermind_engine::{Control, assist};
///
/// let game = TurnReader::new(Notation::default()).read("", &["1111=0,0", "3456=1,1", "1112=2,0"])?;
/// let diagnosis = assist::diagnose(&game, &Control::new())?.expect("no code fits");
/// assert_eq!(diagnosis.conflict, [0, 2]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diagnose(transcript: &Transcript, control: &Control) -> Result<Option<Diagnosis>, Stop> {
    let position = transcript.position();
    if is_possible(&position, control)? {
        return Ok(None);
    }
    let mut diagnosis = Diagnosis {
        conflict: (0..position.turns().len()).collect(),
        repairs: Vec::new(),
        alternatives: Vec::new(),
        stopped: None,
    };
    // On a large board the fewer the turns, the harder it is to refute them. So that comes last.
    diagnosis.stopped = (diagnosis.find_small_conflict(&position, control))
        .and_then(|()| diagnosis.find_repairs(&position, control))
        .and_then(|()| diagnosis.find_alternatives(transcript, control))
        .and_then(|()| diagnosis.shrink_conflict(&position, control))
        .err();
    diagnosis.repairs.sort_by_key(|repair| {
        if let (Answer::Marks(old), Answer::Marks(new)) =
            (position.turns()[repair.turn].answer, repair.answer)
        {
            return old.iter().zip(new.iter()).filter(|(old, new)| old != new).count() as u16;
        }
        let (black, white) = transcript.turns()[repair.turn].answer.counts(transcript.order());
        let (new_black, new_white) = repair.answer.counts();
        u16::from(black.abs_diff(new_black)) + white.abs_diff(new_white.into())
    });
    Ok(Some(diagnosis))
}

impl Diagnosis {
    /// One turn or two are the easiest conflict to see.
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

    /// Dropping turns only adds candidates, so a turn that is needed once stays needed.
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
            // Colors that no guess holds are all alike, so a secret needs only one, unless it cannot
            // repeat it. Any other reading changes nothing the second time.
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
            let rest = position.with_turns(others);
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
            for answer in rivals(&rest, played) {
                if let Some(candidates) = count(&rest.after(Turn { answer, ..played }), control)? {
                    add(answer, candidates);
                }
            }
        }
        Ok(())
    }
}

/// The answers that are tried in place of a turn's own, in order.
fn rivals(position: &Position, Turn { guess, answer }: Turn) -> Vec<Answer> {
    let pegs = guess.colors().len();
    let mut rivals: Vec<Answer> = if let Answer::Marks(marks) = answer {
        let mut rows = vec![marks.iter().collect::<Vec<_>>()];
        for peg in 0..pegs {
            for row in 0..if pegs <= MAX_REMARKED_PEGS { rows.len() } else { 1 } {
                let own = rows[row][peg];
                for mark in Mark::ALL.into_iter().filter(|&mark| mark != own) {
                    rows.push([&rows[row][..peg], &[mark], &rows[row][peg + 1..]].concat());
                }
            }
        }
        rows.iter().filter_map(|row| Marks::new(row)).map(Answer::Marks).collect()
    } else {
        let most = pegs as u8;
        let pairs =
            (0..=most).flat_map(|black| (0..=most - black).map(move |white| (black, white)));
        let scoring = position.scoring();
        let pairs = pairs.filter(|&pair| told(scoring, pair, pegs) == pair);
        pairs.map(|pair| scoring.with_counts(pair, pegs)).collect()
    };
    rivals.sort_unstable();
    rivals
}

/// The number of candidates, if there are any.
fn count(position: &Position, control: &Control) -> Result<Option<Count>, Stop> {
    Ok(Some(large::survey(position, 1, control)?.count).filter(|&count| count != Count::Exact(0)))
}

/// Whether some code fits the turns at these indices.
fn agree(position: &Position, turns: &[usize], control: &Control) -> Result<bool, Stop> {
    is_possible(&position.with_turns(turns.iter().map(|&turn| position.turns()[turn])), control)
}
