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

/// Why some text is not an answer.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum AnswerError {
    /// One number other than 0.
    #[error("one number does not say how many are black and how many white: write both, as in 1,2")]
    SingleNumber,
    /// A number past the board's number of pegs.
    #[error("it counts {found} pegs, and a code has {pegs}")]
    TooMany {
        /// The number given.
        found: usize,
        /// The board's pegs.
        pegs: usize,
    },
    /// Three numbers that do not account for every peg.
    #[error("three numbers count black, white and missed pegs, so they must add up to {0}")]
    Misses(usize),
    /// A long dash, which an editor may have made of one `-` or of two.
    #[error("a long dash may stand for one white or for two: write `-` for each")]
    LongDash,
    /// A sentence that does not determine both black and white.
    #[error(
        "it does not say how many are well placed and how many misplaced: write both, as in 1,2"
    )]
    Vague,
    /// None of the known forms.
    #[error("write black and white as in 1,2 or 1b2w or +-- or 1A2B")]
    Unknown,
    /// A word or a mark that has two meanings, neither of which the game rules out.
    #[error("`{0}` could mean two things here")]
    Twofold(&'static str),
    /// A total that is less than the blacks in it.
    #[error("the total is less than the black pegs, which it includes")]
    BelowBlack,
    /// The scoring answers with one number, and the text is something else.
    #[error("this game answers with one number, as in 1122=1")]
    OneNumber,
    /// The scoring gives a mark to each of so many pegs, and the text is something else.
    #[error("write G, Y or - for each of the {0} pegs")]
    Places(usize),
}

/// An answer as it was written down. A *bare pair* is two numbers with nothing to say which is
/// black, so it is kept as written, and a [`PairOrder`] gives it a meaning later.
///
/// ```
/// use mastermind_core::notation::{PairOrder, WrittenAnswer};
///
/// let bare = WrittenAnswer::parse("1,2", 4)?;
/// assert_eq!(bare.counts(PairOrder::WhiteBlack), (2, 1));
/// let marked = WrittenAnswer::parse("+--", 4)?;
/// assert_eq!(marked.counts(PairOrder::WhiteBlack), (1, 2));
/// # Ok::<(), mastermind_core::notation::AnswerError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenAnswer {
    /// For a bare pair, the two numbers in the order in which they were written.
    pub(super) answer: Answer,
    pub(super) form: Form,
}

/// Whether the text of an answer shows which number is black.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    /// `1,2`
    Pair,
    /// `1 2 1`, with the misses last. They add up to the pegs, so none of them is a total.
    Triple,
    /// The writer said which number is which.
    Labelled(PairOrder),
}

impl WrittenAnswer {
    /// Black and white. White is negative if a total is less than its blacks.
    pub fn counts(self, order: PairOrder) -> (u8, i16) {
        let order = match (self.form, order) {
            (Form::Labelled(own), _) => own,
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
        Self {
            answer,
            form: if is_pair { Form::Pair } else { Form::Labelled(PairOrder::BlackWhite) },
        }
    }
}
