use super::{Notation, PairOrder, WrittenAnswer};
use crate::{Answer, Code, Hint, Position, Ruleset, RulesetError, Scoring, Turn, narrow};

/// A guess with its answer as it was written down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenTurn {
    /// The code played. It may repeat a color or leave a hole on any board.
    pub guess: Code,
    /// The reply to it.
    pub answer: WrittenAnswer,
}

/// The turns of a game played elsewhere, with the rules under which they are read.
///
/// Unlike a [`Position`], it knows which answers were bare numbers, so it can be read another way.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Transcript {
    rules: Ruleset,
    hints: Vec<Hint>,
    /// What bare pairs mean.
    pub order: PairOrder,
    /// The turns, oldest first.
    pub turns: Vec<WrittenTurn>,
    /// The lines, counted from 1, that held text but no turn.
    pub skipped: Vec<usize>,
    /// What was assumed in reading it, in sentences for the user.
    pub notes: Vec<String>,
}

impl Transcript {
    /// The same turns under other rules and in their symbols, if their board has these pegs and colors.
    pub fn with_rules(self, rules: Ruleset) -> Result<Self, RulesetError> {
        self.position().with_rules(rules.clone())?;
        Ok(Self { rules, ..self })
    }

    /// The same turns, with these hints in place of its own.
    pub fn with_hints(self, hints: Vec<Hint>) -> Result<Self, RulesetError> {
        hints.iter().try_for_each(|hint| self.rules.check_color(hint.color))?;
        Ok(Self { hints, ..self })
    }

    /// The board and its symbols.
    pub fn notation(&self) -> &Notation {
        self.rules.notation()
    }

    /// The rules of the game.
    pub fn rules(&self) -> &Ruleset {
        &self.rules
    }

    /// The rule that gave the answers.
    pub fn scoring(&self) -> Scoring {
        self.rules.scoring()
    }

    /// The hints.
    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }

    /// The position. A total that is less than its blacks becomes an answer that no code gives.
    ///
    /// # Panics
    /// If a guess was made for a board of other pegs or more colors.
    pub fn position(&self) -> Position {
        let (mut position, pegs) = (Position::from(self.rules.clone()), self.rules.board().pegs());
        for &WrittenTurn { guess, answer } in &self.turns {
            let impossible = Answer::new(answer.counts(self.order).0, narrow(pegs));
            let answer = answer.answer(self.order).unwrap_or(impossible);
            position.play(Turn::new(guess, self.scoring().accept(answer, pegs)));
        }
        self.hints.iter().for_each(|hint| position.insert_hint(hint.color, hint.after));
        position
    }
}

/// The position's turns in the symbols of its rules, each answer as it would be typed.
impl From<&Position> for Transcript {
    fn from(position: &Position) -> Self {
        let written = |turn: &Turn| WrittenTurn { guess: turn.guess, answer: turn.answer.into() };
        Self {
            rules: position.rules().clone(),
            order: PairOrder::default(),
            turns: position.turns().iter().map(written).collect(),
            hints: position.hints().to_vec(),
            skipped: Vec::new(),
            notes: Vec::new(),
        }
    }
}
