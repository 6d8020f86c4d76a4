//! An answer as it was written down.

use serde::Serialize;
use strum::{Display, EnumString, VariantArray};

use crate::Answer;

/// What a bare pair of numbers means.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum PairOrder {
    /// Black, then white.
    #[default]
    BlackWhite,
    /// White, then black.
    WhiteBlack,
    /// Black, then black and white together.
    BlackTotal,
    /// Black and white together, then black.
    TotalBlack,
}

/// An answer as it was written down. A *bare pair* is two numbers with nothing to say which is
/// black, so it is kept as written, and a [`PairOrder`] gives it a meaning later.
///
/// ```
/// use mastermind_core::{Answer, notation::{PairOrder, WrittenAnswer}};
///
/// let answer = Answer::new(1, 2);
/// assert_eq!(WrittenAnswer::from(answer).counts(PairOrder::WhiteBlack), (2, 1));
/// assert_eq!(WrittenAnswer::labelled(answer).counts(PairOrder::WhiteBlack), (1, 2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenAnswer {
    /// For a bare pair, the two numbers in the order in which they were written.
    answer: Answer,
    form: Form,
}

/// Whether the text of an answer shows which number is black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Form {
    /// `1,2`
    Pair,
    /// `1 2 1`, with the misses last. They add up to the pegs, so none of them is a total.
    Triple,
    /// The writer said which number is which.
    Labelled,
}

impl WrittenAnswer {
    /// An answer whose words or marks say which count is which.
    pub fn labelled(answer: Answer) -> Self {
        Self { answer, form: Form::Labelled }
    }

    /// The first two of three bare numbers, of which the last counts the misses.
    pub fn triple(first: u8, second: u8) -> Self {
        Self { answer: Answer::new(first, second), form: Form::Triple }
    }

    /// Black and white. White is negative if a total is less than its blacks.
    pub fn counts(self, order: PairOrder) -> (u8, i16) {
        let order = match (self.form, order) {
            (Form::Pair, _) | (Form::Triple, PairOrder::WhiteBlack) => order,
            _ => PairOrder::BlackWhite,
        };
        let (first, second) = self.answer.counts();
        match order {
            PairOrder::BlackWhite => (first, second.into()),
            PairOrder::WhiteBlack => (second, first.into()),
            PairOrder::BlackTotal => (first, i16::from(second) - i16::from(first)),
            PairOrder::TotalBlack => (second, i16::from(first) - i16::from(second)),
        }
    }

    /// The answer under any rule, unless a total is less than its blacks.
    pub fn answer(self, order: PairOrder) -> Option<Answer> {
        let (Answer::Pair(..), (black, white)) = (self.answer, self.counts(order)) else {
            return Some(self.answer);
        };
        Some(Answer::new(black, white.try_into().ok()?))
    }
}

/// The answer as it would be typed.
impl From<Answer> for WrittenAnswer {
    fn from(answer: Answer) -> Self {
        let is_pair = matches!(answer, Answer::Pair(..));
        Self { answer, form: if is_pair { Form::Pair } else { Form::Labelled } }
    }
}
