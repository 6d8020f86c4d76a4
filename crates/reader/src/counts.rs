//! The counts that an answer states, in numbers, marks or words.

use crate::{
    AnswerError::{self, BelowBlack, Twofold, Unknown, Vague},
    answer::{Form, Style},
    token::{Token, Tokens},
    words::{Meaning, Meaning::*},
};

#[derive(Default)]
pub(crate) struct Counts {
    pub(crate) form: Form,
    pub(crate) numbers: Vec<usize>,
    pub(crate) black: Option<usize>,
    pub(crate) white: Option<usize>,
    pub(crate) total: Option<usize>,
    /// As in "two are correct", which may count the black pegs, the white ones, or both.
    pub(crate) right: Option<usize>,
    pub(crate) right_is_last: bool,
    pub(crate) misses: Option<usize>,
}

/// What a number counts, judging by the words beside it: `[Right, Placed]` gives `Black`.
fn subject(senses: &[Meaning]) -> Option<Meaning> {
    let repeats =
        |one, rest: &[_]| rest != [one] && [Some(one), Some(Right)].contains(&subject(rest));
    match *senses {
        [one @ (Black | White | Total | Right | Miss)] => Some(one),
        [one @ (Black | White | Total), ref rest @ ..] if repeats(one, rest) => Some(one),
        [Placed] | [Placed, Right] => Some(Black),
        [Misplaced] | [Wrong | Not, Placed] | [Placed, Wrong] | [Not, Right, Placed] => Some(White),
        [Wrong] | [Not, Right] | [Nothing] => Some(Miss),
        [Right, ref rest @ ..] => subject(rest).filter(|&it| it != Miss && rest != [Right]),
        _ => None,
    }
}

impl Counts {
    pub(crate) fn of(tokens: &[Token], pegs: usize, style: &Style) -> Result<Self, AnswerError> {
        let mut terse = tokens.terse();
        if let Some(numbers) = bare_numbers(tokens) {
            return Ok(Self { form: Form::Numbers, numbers, ..Self::default() });
        } else if terse.iter().all(|token| token.is_mark) {
            return Self::of_marks(tokens, pegs, style);
        }
        // Among words, a single dash is a hyphen, not a white peg.
        let is_worded = terse.iter().any(|it| it.number().is_none() && !it.is("+ - – —"));
        let has_dashes = terse.windows(2).any(|pair| pair[0].is("-") && pair[1].is("-"));
        terse.retain(|token| !(is_worded && !has_dashes && token.is("- – —")));
        // Beside strikes (`S`), hits (`H`) or `A`, a `B` is a ball, which is white.
        let is_ball = style.used.has("s h") || terse.has("a");
        if !is_ball && terse.has("b") && !terse.has("w c") && style.used.has("a") {
            return Err(AnswerError::LoneB);
        }
        let plain = terse.only(|it| it.meaning != Nothing);
        Self::of_clauses(&plain, pegs, is_ball).or_else(|_| Self::of_clauses(&terse, pegs, is_ball))
    }

    /// `+--`, `BWW` or `●○··`: a mark for each peg.
    fn of_marks(tokens: &[Token], pegs: usize, style: &Style) -> Result<Self, AnswerError> {
        let marks = tokens.terse();
        let count = |meaning| marks.iter().filter(|mark| mark.meaning == meaning).count();
        let dashes = marks.iter().filter(|mark| mark.is("-")).count();
        let (is_full, are_signs) = (marks.len() == pegs, marks.has("+") && count(White) == dashes);
        let has_pictures = style.used.iter().any(|it| !it.text.is_ascii() && !it.is("·"));
        let may_fill = is_full && !are_signs;
        // In an answer without words, a `!` before the end may be a mark that we do not know.
        let inner = &tokens[..tokens.len().saturating_sub(1)];
        let is_odd = tokens.has("?") || !tokens.has_letters() && inner.has("! # >");
        if marks.has("– —") {
            return Err(AnswerError::LongDash);
        } else if is_odd && !marks.is_empty() || count(Total) > 0 {
            return Err(Unknown);
        } else if dashes > 0 && if style.dash_misses { !may_fill } else { may_fill && has_pictures }
        {
            return Err(Twofold("-".into()));
        }
        let white = Some(count(White) - if style.dash_misses { dashes } else { 0 });
        let (black, white) = (Some(count(Black)), white.filter(|&white| white > 0));
        Ok(Self { form: Form::Marks, black, white, ..Self::default() })
    }

    /// `1b2w`, `black 1 white 2` or a sentence: counts, each with the words after it or before it.
    fn of_clauses(terse: &[Token], pegs: usize, is_ball: bool) -> Result<Self, AnswerError> {
        let is_count = |token: &Token| matches!(token.meaning, Number(_) | All);
        let count_leads = terse.first().is_some_and(is_count);
        if count_leads && terse.has("+ -") {
            return Err(Unknown);
        }
        let mut clauses: Vec<(Option<usize>, Vec<Meaning>)> = Vec::new();
        for (at, token) in terse.iter().enumerate() {
            // "Two are correct but both are misplaced" is one clause, and "all three" one count.
            let is_joined = at > 0 && token.is("all both") && count_leads;
            if is_joined || token.meaning == All && terse.get(at + 1).is_some_and(is_count) {
                continue;
            }
            let is_open = |last: &(Option<_>, _)| {
                if count_leads { !is_count(token) } else { last.0.is_none() }
            };
            if !clauses.last().is_some_and(is_open) {
                clauses.push((None, Vec::new()));
            }
            let (count, senses) = clauses.last_mut().ok_or(Unknown)?;
            match token.meaning {
                Number(_) | All => *count = token.number().or(Some(pegs)),
                meaning => senses.push(if is_ball && token.is("b") { White } else { meaning }),
            }
        }
        let form = if terse.is_sentence() { Form::Sentence } else { Form::Counts };
        let mut stated = Self { form, ..Self::default() };
        for (count, senses) in clauses {
            let subject = subject(&senses).ok_or(Unknown)?;
            stated.right_is_last |= subject == Right && stated.black.is_some();
            let slot = match subject {
                Black => &mut stated.black,
                White => &mut stated.white,
                Total => &mut stated.total,
                Right => &mut stated.right,
                _ => &mut stated.misses,
            };
            slot.replace(count.ok_or(Unknown)?).map_or(Ok(()), |_| Err(Unknown))?;
        }
        Ok(stated)
    }

    /// Works out black and white. A count that is not stated is 0, unless that would be a guess at
    /// what a sentence means.
    pub(crate) fn pair(mut self, pegs: usize, style: &Style) -> Result<[usize; 2], AnswerError> {
        let is_part = style.right_is_part || self.black == Some(0);
        match (self.black, self.white) {
            (None, _) if is_part => self.black = self.right.take(),
            (_, None) if is_part && self.right_is_last => self.white = self.right.take(),
            _ => {}
        }
        let (black, white) = match (self.black, self.white, self.total.or(self.right)) {
            _ if self.total.is_some() && self.right.is_some() => return Err(Vague),
            (black, _, total) if self.total.is_some() && total < black => return Err(BelowBlack),
            (None, None, Some(0)) => (0, 0),
            (Some(black), Some(white), Some(total)) if black + white == total => (black, white),
            (Some(black), None, Some(total)) if black <= total && !self.right_is_last => {
                (black, total - black)
            }
            (None, Some(white), Some(total)) if white == 0 || Some(white) <= self.total => {
                (total - white, white)
            }
            // "2 correct, 1 misplaced" may be 2,1 or 1,1, and "none is well placed" omits white.
            (_, _, Some(_)) => return Err(Vague),
            (Some(0), None, _) | (None, Some(0), _) if self.form == Form::Sentence => {
                return Err(Vague);
            }
            (black, white, None) => (black.unwrap_or(0), white.unwrap_or(0)),
        };
        let adds_up = self.misses.is_none_or(|misses| black + white + misses == pegs);
        adds_up.then_some([black, white]).ok_or(Unknown)
    }
}

/// The numbers of an answer that has nothing else but one kind of separator between them.
fn bare_numbers(tokens: &[Token]) -> Option<Vec<usize>> {
    let span = tokens.trimmed(Token::matters).only(|token| !token.is("\" '"));
    let separator = span.get(1).filter(|token| token.is(", ; / | - –"));
    let step = 1 + usize::from(separator.is_some());
    let is_even = separator.is_none_or(|first| {
        span.len() % 2 == 1 && span[1..].iter().step_by(2).all(|token| token.text == first.text)
    });
    let is_plain = |token: &Token| match span.len() {
        1 => !token.is("other another both") && (token.text == "0" || !token.text.starts_with('0')),
        _ => token.text.starts_with(char::is_numeric),
    };
    let number = |token: &Token| token.number().filter(|_| is_even && is_plain(token));
    span.first().and(span.iter().step_by(step).map(number).collect())
}
