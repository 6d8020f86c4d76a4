//! The plain scoring function of each rule. Every fast path is tested against it.

use std::collections::BTreeMap;

use serde::Serialize;
use strum::{Display, EnumString, VariantArray};

use crate::{Answer, Board, Code, Mark, Marks, narrow};

/// What a guess is told. Under every rule a blank matches nothing, and only the secret wins.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Display, EnumString, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
#[cfg_attr(feature = "schema", derive(utoipa::ToSchema))]
pub enum Scoring {
    /// Black and white, and no peg counts twice.
    #[default]
    Standard,
    /// A peg that is not black is white whenever its color is anywhere in the secret.
    PerPeg,
    /// Only the black pegs.
    Black,
    /// Only black and white together, and whether the guess is the secret.
    Total,
    /// A mark for each peg. Greens count first, then yellows from the left, and no peg twice.
    Positional,
}

impl Scoring {
    /// Whether its answers are pairs of black and white.
    pub const fn tells_pairs(self) -> bool {
        matches!(self, Self::Standard | Self::PerPeg)
    }

    /// What a guess is told, in few enough words for a list of choices.
    pub const fn description(self) -> &'static str {
        match self {
            Self::Standard => "black and white, and no peg counts twice",
            Self::PerPeg => "black and white, and a peg is white whenever the secret has its color",
            Self::Black => "only the pegs that are right and in place",
            Self::Total => "only black and white together",
            Self::Positional => "a mark for each peg: in place, elsewhere or absent",
        }
    }

    /// The answer that `guess` gets under this rule.
    ///
    /// ```
    /// use mastermind_core::{Notation, Scoring};
    /// use strum::VariantArray;
    ///
    /// let code = |text| Notation::default().parse_code(text);
    /// let (secret, guess) = (code("1234")?, code("1322")?);
    /// let answers = Scoring::VARIANTS.iter().map(|rule| rule.answer(secret, guess).to_string());
    /// assert!(answers.eq(["1,2", "1,3", "1", "3", "GYY-"]));
    /// # Ok::<(), mastermind_core::CodeError>(())
    /// ```
    #[inline]
    pub fn answer(self, secret: Code, guess: Code) -> Answer {
        let (secret, guess) = (secret.colors(), guess.colors());
        let black = || count_black(secret, guess);
        let pair = |matches: u8| Answer::Pair(black(), matches - black());
        match self {
            Self::Standard => pair(count_common(secret, guess)),
            Self::PerPeg => pair(narrow(guess.iter().filter(|peg| secret.contains(peg)).count())),
            Self::Black => Answer::Black(black()),
            Self::Total if secret == guess => Answer::Won(narrow(guess.len())),
            Self::Total => Answer::Total(count_common(secret, guess)),
            Self::Positional => Answer::Marks(mark(secret, guess)),
        }
    }

    /// The codes that give each answer to `guess`, the winning one included, in their order.
    pub fn split(
        self,
        guess: Code,
        codes: impl IntoIterator<Item = Code>,
    ) -> BTreeMap<Answer, Vec<Code>> {
        let mut parts = BTreeMap::<_, Vec<_>>::new();
        for code in codes {
            parts.entry(self.answer(code, guess)).or_default().push(code);
        }
        parts
    }

    /// The answer that ends a game on so many pegs.
    ///
    /// # Panics
    /// If no board has so many.
    pub fn win(self, pegs: usize) -> Answer {
        let code = Code::new(&[0; Board::MAX_PEGS][..pegs]);
        self.answer(code, code)
    }

    /// The one answer of this rule with these [counts](Answer::counts). If the rule has no such
    /// answer, or several, the counts are returned as a pair.
    pub fn with_counts(self, (black, white): (u8, u8), pegs: usize) -> Answer {
        match (self, black, white) {
            (_, _, 0) if usize::from(black) == pegs => self.win(pegs),
            (Self::Black, _, 0) => Answer::Black(black),
            (Self::Total, 0, _) => Answer::Total(white),
            _ => Answer::Pair(black, white),
        }
    }

    /// `answer` if it has the form of this rule's answers, and else the pair of its counts.
    pub(crate) fn accept(self, answer: Answer, pegs: usize) -> Answer {
        let (black, white) = answer.counts();
        if self.has_form(answer, pegs) { answer } else { Answer::Pair(black, white) }
    }

    /// Whether `answer` has the form of this rule's answers on so many pegs.
    pub(crate) fn has_form(self, answer: Answer, pegs: usize) -> bool {
        match answer {
            Answer::Pair(..) => self.tells_pairs(),
            Answer::Black(_) => self == Self::Black,
            Answer::Total(_) => self == Self::Total,
            Answer::Won(_) => answer == self.win(pegs),
            Answer::Marks(marks) => self == Self::Positional && marks.iter().len() == pegs,
        }
    }
}

/// The answer that `guess` gets under the standard rule.
pub fn score(secret: Code, guess: Code) -> Answer {
    Scoring::Standard.answer(secret, guess)
}

/// Pegs without their order: a count for each color, the blank included.
type Multiset = [u8; 256];

#[inline]
fn count_black(secret: &[u8], guess: &[u8]) -> u8 {
    secret.iter().zip(guess).map(|(s, g)| u8::from(s == g)).sum()
}

/// The pegs of the guess that can each be paired with one of the secret's, in any place.
#[inline]
fn count_common(secret: &[u8], guess: &[u8]) -> u8 {
    let mut unmatched = multiset(secret.iter());
    guess.iter().map(|&color| u8::from(take(&mut unmatched, color))).sum()
}

fn mark(secret: &[u8], guess: &[u8]) -> Marks {
    let pegs = secret.iter().zip(guess);
    let mut unmatched = multiset(pegs.clone().filter(|(s, g)| s != g).map(|(s, _)| s));
    let mut marks = [Mark::Gray; Board::MAX_PEGS];
    for (mark, (&s, &g)) in marks.iter_mut().zip(pegs) {
        if s == g {
            *mark = Mark::Green;
        } else if take(&mut unmatched, g) {
            *mark = Mark::Yellow;
        }
    }
    Marks::new(&marks[..guess.len()]).expect("a code has the pegs of a board")
}

#[inline]
fn multiset<'a>(colors: impl Iterator<Item = &'a u8>) -> Multiset {
    let mut counts = [0; size_of::<Multiset>()];
    colors.for_each(|&color| counts[usize::from(color)] += 1);
    counts
}

/// Uses up a peg of this color, if one is left.
#[inline]
fn take(unmatched: &mut Multiset, color: u8) -> bool {
    let left = &mut unmatched[usize::from(color)];
    let found = *left > 0;
    *left -= u8::from(found);
    found
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Notation;

    fn code(text: &str) -> Code {
        Notation::default().parse_code(text).unwrap()
    }

    #[test]
    fn no_peg_counts_twice() {
        for (secret, guess, marks) in [
            ("1234", "6264", "++"),
            ("1234", "6462", "--"),
            ("6543", "6666", "+"),
            ("6543", "5643", "++--"),
            ("1122", "2211", "----"),
            ("1234", "1122", "+-"),
            ("1234", "5566", ""),
        ] {
            assert_eq!(score(code(secret), code(guess)).marks(), marks, "{secret} {guess}");
        }
    }

    #[test]
    fn per_peg_scoring_lets_a_peg_of_the_secret_count_again() {
        assert_eq!(Scoring::PerPeg.answer(code("1234"), code("1122")), Answer::new(1, 3));
        assert_eq!(Scoring::PerPeg.answer(code("1122"), code("1234")), Answer::new(1, 1));
    }

    #[test]
    fn greens_count_first_and_then_yellows_from_the_left() {
        for (secret, guess, marks) in [
            ("1234", "2221", "-G-Y"),
            ("1234", "3313", "Y-Y-"),
            ("1122", "2211", "YYYY"),
            ("1123", "4111", "-GY-"),
            ("1234", "1234", "GGGG"),
        ] {
            assert_eq!(Scoring::Positional.answer(code(secret), code(guess)).to_string(), marks);
        }
    }

    #[test]
    fn an_anagram_has_the_full_total_and_does_not_win() {
        let answer = |guess| Scoring::Total.answer(code("1234"), code(guess));
        assert_eq!((answer("1243"), answer("1234")), (Answer::Total(4), Answer::Won(4)));
        assert_eq!((answer("1243").black(), answer("1243").white()), (None, None));
    }

    #[test]
    fn a_blank_matches_nothing() {
        let guess = Board::CLASSIC.any_guess(&[0, Code::BLANK, 1, Code::BLANK]).unwrap();
        let answers =
            Scoring::VARIANTS.iter().map(|rule| rule.answer(code("1234"), guess).to_string());
        assert!(answers.eq(["1,1", "1,1", "1", "2", "G-Y-"]));
    }

    #[test]
    fn only_the_secret_wins_and_that_answer_sorts_last() {
        let board = Board::new(3, 3, true).unwrap();
        for (&scoring, guess) in
            Scoring::VARIANTS.iter().flat_map(|s| board.codes().map(move |g| (s, g)))
        {
            let mut parts = scoring.split(guess, board.codes());
            assert_eq!(parts.pop_last(), Some((scoring.win(3), vec![guess])));
            assert!(parts.keys().all(|answer| !answer.is_win(3)));
        }
    }
}
