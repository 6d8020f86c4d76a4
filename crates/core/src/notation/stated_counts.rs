//! Reads the counts of an answer from its tokens. Every word must be known, since a word that is
//! skipped, such as a "not" in another language, could reverse the meaning.

use super::{
    AnswerError::{self, Twofold, Unknown, Vague},
    PairOrder, WrittenAnswer,
    answers::Form,
    clean::plain,
    words::{Meaning, Meaning::*, Token, Tokens, Words},
};
use crate::{Answer, Mark, Marks, Scoring, narrow};

/// How an answer is written, from the tersest to the wordiest: not at all, `+--`, `1,2`, `1 black`,
/// or `one is well placed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd)]
pub(super) enum Wording {
    #[default]
    Absent,
    Marks,
    Numbers,
    Counts,
    Sentence,
}

/// What all of a game's answers together show about the tokens that could mean two things.
#[derive(Default)]
pub(super) struct Style {
    /// Some answer counts strikes (`S`) or hits (`H`), so `B` is a ball, which is white, not black.
    has_strikes: bool,
    /// Some answer says "black", so "red" could be a peg of either kind.
    has_black: bool,
    has_pictures: bool,
    /// `●○--`: a dash is a peg that earned nothing.
    dash_misses: bool,
    /// `0 correct, 2 misplaced`: "correct" is one kind of peg, and not both together.
    right_is_part: bool,
}

impl Style {
    pub(super) fn of(answers: &[&[Token]], pegs: usize) -> Self {
        let all = answers.concat();
        let others: Vec<_> =
            all.iter().filter(|it| it.is_mark && !it.is("+ - _ ·")).cloned().collect();
        let (has_strikes, has_black) = (all.has("s h"), all.has("black blacks"));
        let has_pictures = others.iter().any(|it| !it.text.is_ascii());
        let (mut dash_misses, mut right_is_part) = Default::default();
        for answer in answers.iter().filter(|answer| answer.has("-") || answer.means(&[Right])) {
            let Ok(it) = StatedCounts::of(answer, pegs, &Self::default()) else { continue };
            let is_mixed = answer.has("-") && !answer.terse().iter().all(|it| it.is("+ - _ ·"));
            dash_misses |= it.wording == Wording::Marks && is_mixed && others.means(&[White]);
            let other = if it.right_is_last { it.black } else { it.white };
            right_is_part |= it.right.is_some() && it.right < other;
        }
        Self { has_strikes, has_black, has_pictures, dash_misses, right_is_part }
    }
}

/// The counts that an answer states.
#[derive(Default)]
struct StatedCounts {
    wording: Wording,
    numbers: Vec<usize>,
    black: Option<usize>,
    white: Option<usize>,
    total: Option<usize>,
    /// As in "two are correct", which may count the black pegs, the white ones, or both.
    right: Option<usize>,
    right_is_last: bool,
    misses: Option<usize>,
}

impl WrittenAnswer {
    /// Reads black and white in any form. Each number may be from 0 to `pegs`, whatever their sum.
    pub fn parse(text: &str, pegs: usize) -> Result<Self, AnswerError> {
        let tokens = Words::default().tokens(&plain(text, |_| false));
        Ok(read(&tokens, pegs, Scoring::Standard, &Style::of(&[&tokens], pegs))?.0)
    }
}

/// Reads tokens as an answer under `scoring`, and says how it was worded.
pub(super) fn read(
    tokens: &[Token],
    pegs: usize,
    scoring: Scoring,
    style: &Style,
) -> Result<(WrittenAnswer, Wording), AnswerError> {
    let pegs = pegs.clamp(1, crate::Board::MAX_PEGS);
    let labelled = |answer| WrittenAnswer { answer, form: Form::Labelled(PairOrder::BlackWhite) };
    let (won, rest): (Vec<_>, Vec<_>) =
        tokens.iter().cloned().partition(|token| token.meaning == Won);
    if !won.is_empty() {
        let is_full = |it: Answer| it.is_win(pegs) || it == Answer::Total(narrow(pegs));
        let rest: Vec<_> = rest.into_iter().filter(|token| !token.is("! .")).collect();
        let agrees = !rest.iter().any(Token::matters)
            || is_full(read(&rest, pegs, scoring, style)?.0.answer);
        return agrees.then(|| (labelled(scoring.win(pegs)), Wording::Counts)).ok_or(Unknown);
    }
    let fit = |found: usize| {
        if found <= pegs { Ok(narrow(found)) } else { Err(AnswerError::TooMany { found, pegs }) }
    };
    let mut stated = match scoring {
        Scoring::Positional => {
            return Ok((
                labelled(Answer::Marks(places(tokens, pegs).ok_or(AnswerError::Places(pegs))?)),
                Wording::Marks,
            ));
        }
        Scoring::Black | Scoring::Total => {
            // In `2/7 correct`, the second number is only the length of the code, and is dropped.
            let whole = tokens.windows(3).position(|it| {
                it[0].number().is_some() && it[1].is("/ of") && it[2].number() == Some(pegs)
            });
            let rest =
                whole.map_or(tokens.to_vec(), |at| [&tokens[..=at], &tokens[at + 3..]].concat());
            let stated = StatedCounts::of(&rest, pegs, style)?;
            let count =
                match (&stated.numbers[..], stated.black, stated.white, stated.total, stated.right)
                {
                    (&[count], ..) | ([], None, None, None, Some(count)) => count,
                    ([], Some(count), None, None, None) if scoring == Scoring::Black => count,
                    ([], None, None, Some(count), None) if scoring == Scoring::Total => count,
                    _ => return Err(AnswerError::OneNumber),
                };
            let answer = if scoring == Scoring::Black { Answer::Black } else { Answer::Total };
            return Ok((labelled(answer(fit(count)?)), stated.wording));
        }
        Scoring::Standard | Scoring::PerPeg => StatedCounts::of(tokens, pegs, style)?,
    };
    let ((first, second), form) = match stated.numbers[..] {
        [] => (stated.pair(pegs, style)?, None),
        [0] => ((0, 0), None),
        [_] => return Err(AnswerError::SingleNumber),
        [first, second] => ((first, second), Some(Form::Pair)),
        [first, second, misses] if first + second + misses == pegs => {
            ((first, second), Some(Form::Triple))
        }
        [_, _, _] => return Err(AnswerError::Misses(pegs)),
        _ => return Err(Unknown),
    };
    let written = labelled(Answer::new(fit(first)?, fit(second)?));
    Ok((WrittenAnswer { form: form.unwrap_or(written.form), ..written }, stated.wording))
}

/// Reads a positional answer such as `GY--Y`, written in letters, colored squares or words.
fn places(tokens: &[Token], pegs: usize) -> Option<Marks> {
    const SPELLINGS: [(Mark, Meaning, &str); 3] = [
        (Mark::Green, Black, "g green 🟩 🟢 🟧"),
        (Mark::Yellow, White, "y yellow 🟨 🟡 🟦"),
        (Mark::Gray, Nothing, "- _ . · x b gray grey black ⬛ ⬜ ⚫ ⚪"),
    ];
    let spelled = |text: &str| SPELLINGS.iter().find(|row| row.2.split(' ').any(|it| it == text));
    let mut marks = Vec::new();
    for token in tokens.iter().filter(|token| token.matters() || token.is(".")) {
        let taught = SPELLINGS.iter().find(|row| !token.is(&token.text) && row.1 == token.meaning);
        match taught.or(spelled(&token.text)) {
            Some(row) => marks.push(Some(row.0)),
            None => marks.extend(token.text.chars().map(|c| Some(spelled(&c.to_string())?.0))),
        }
    }
    Marks::new(&marks.into_iter().collect::<Option<Vec<_>>>()?).filter(|it| it.iter().len() == pegs)
}

/// What a number counts, judging by the words beside it: `[Right, Placed]` gives `Black`.
pub(super) fn subject(senses: &[Meaning]) -> Option<Meaning> {
    Some(match *senses {
        [one @ (Black | White | Total | Right | Miss)] | [Right, one @ (Black | White | Total)] => {
            one
        }
        [one @ (Black | White | Total), ref rest @ ..]
            if rest != [one] && [Some(one), Some(Right)].contains(&subject(rest)) =>
        {
            one
        }
        [Placed] | [Right, Placed] | [Placed, Right] => Black,
        [Misplaced]
        | [Right, Misplaced]
        | [Wrong | Not, Placed]
        | [Placed, Wrong]
        | [Not, Right, Placed] => White,
        [Wrong] | [Not, Right] | [Nothing] => Miss,
        [Right, ref rest @ ..] if rest.len() > 1 => subject(rest).filter(|&it| it != Miss)?,
        _ => return None,
    })
}

impl StatedCounts {
    fn of(tokens: &[Token], pegs: usize, style: &Style) -> Result<Self, AnswerError> {
        let mut terse = tokens.terse();
        if terse.means(&[Meaning::Unknown, Report, Heading]) {
            return Err(Unknown);
        } else if terse.has("red reds") && style.has_black {
            return Err(Twofold("red"));
        } else if let Some(numbers) = bare_numbers(tokens) {
            return Ok(Self { wording: Wording::Numbers, numbers, ..Self::default() });
        } else if terse.iter().all(|token| token.is_mark) {
            return Self::of_marks(tokens, pegs, style);
        }
        // Among words, a single dash is a hyphen, not a white peg.
        let is_worded = terse.iter().any(|it| it.number().is_none() && !it.is("+ - – —"));
        let has_dashes = terse.windows(2).any(|pair| pair[0].is("-") && pair[1].is("-"));
        terse.retain(|token| !(is_worded && !has_dashes && token.is("- – —")));
        let is_ball = style.has_strikes || terse.has("a");
        let plain: Vec<_> = terse.iter().filter(|it| it.meaning != Nothing).cloned().collect();
        Self::of_clauses(&plain, pegs, is_ball).or_else(|_| Self::of_clauses(&terse, pegs, is_ball))
    }

    /// `+--`, `BWW` or `●○··`: a mark for each peg.
    fn of_marks(tokens: &[Token], pegs: usize, style: &Style) -> Result<Self, AnswerError> {
        let marks = tokens.terse();
        let count = |meaning| marks.iter().filter(|mark| mark.meaning == meaning).count();
        let dashes = marks.iter().filter(|mark| mark.is("-")).count();
        let (is_full, are_signs) = (marks.len() == pegs, marks.has("+") && count(White) == dashes);
        let is_clear = match style.dash_misses {
            true => is_full && !are_signs,
            false => !is_full || are_signs || !style.has_pictures,
        };
        // In an answer without words, a `!` before the end may be a mark that we do not know.
        let inner =
            &tokens[..tokens.len() - usize::from(tokens.last().is_some_and(|it| it.is("!")))];
        let is_worded = tokens.iter().any(|it| it.text.contains(char::is_alphabetic));
        if marks.has("– —") {
            return Err(AnswerError::LongDash);
        } else if !marks.is_empty() && (tokens.has("?") || !is_worded && inner.has("! # >"))
            || count(Total) > 0
        {
            return Err(Unknown);
        } else if dashes > 0 && !is_clear {
            return Err(Twofold("-"));
        }
        let white = Some(count(White) - if style.dash_misses { dashes } else { 0 });
        let wording = if marks.is_empty() { Wording::Absent } else { Wording::Marks };
        let black = Some(count(Black)).filter(|_| !marks.is_empty());
        Ok(Self { wording, black, white: white.filter(|&white| white > 0), ..Self::default() })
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
            if clauses
                .last()
                .is_none_or(|last| if count_leads { is_count(token) } else { last.0.is_some() })
            {
                clauses.push((None, Vec::new()));
            }
            let (count, senses) = clauses.last_mut().ok_or(Unknown)?;
            match token.meaning {
                Number(_) | All => *count = token.number().or(Some(pegs)),
                meaning => senses.push(if is_ball && token.is("b") { White } else { meaning }),
            }
        }
        let wording = if terse.is_sentence() { Wording::Sentence } else { Wording::Counts };
        let mut stated = Self { wording, ..Self::default() };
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
    fn pair(&mut self, pegs: usize, style: &Style) -> Result<(usize, usize), AnswerError> {
        if style.right_is_part && self.black.is_none() {
            self.black = self.right.take();
        } else if self.right_is_last
            && self.white.is_none()
            && (style.right_is_part || self.black == Some(0))
        {
            self.white = self.right.take();
        }
        let pair = match (self.black, self.white, self.total.or(self.right)) {
            _ if self.total.is_some() && self.right.is_some() => None,
            (None, None, Some(0)) => Some((0, 0)),
            (Some(black), white, Some(total)) if white.is_some() || !self.right_is_last => total
                .checked_sub(black)
                .filter(|&rest| white.is_none_or(|white| white == rest))
                .map(|rest| (black, rest)),
            (None, Some(white), Some(total)) if white == 0 || self.total.is_some() => {
                total.checked_sub(white).map(|black| (black, white))
            }
            // "2 correct, 1 misplaced" may be 2,1 or 1,1, and "none is well placed" omits white.
            (_, _, Some(_)) => None,
            (Some(0), None, _) | (None, Some(0), _) if self.wording == Wording::Sentence => None,
            (black, white, None) => Some((black.unwrap_or(0), white.unwrap_or(0))),
        };
        let (black, white) = pair.ok_or(Vague)?;
        self.misses
            .is_none_or(|misses| black + white + misses == pegs)
            .then_some((black, white))
            .ok_or(Unknown)
    }
}

/// The numbers of an answer that has nothing else but one kind of separator between them.
fn bare_numbers(tokens: &[Token]) -> Option<Vec<usize>> {
    let span = &tokens
        [tokens.iter().position(Token::matters)?..=tokens.iter().rposition(Token::matters)?];
    let span: Vec<_> = span.iter().filter(|token| !token.is("\" '")).collect();
    let separator = span.get(1).filter(|token| token.is(", ; / | - –"));
    let step = 1 + usize::from(separator.is_some());
    let is_even = separator.is_none_or(|first| {
        span.len() % 2 == 1 && span[1..].iter().step_by(2).all(|token| token.text == first.text)
    });
    let is_plain = |token: &Token| match span.len() {
        1 => !token.is("other another both") && (token.text == "0" || !token.text.starts_with('0')),
        _ => token.text.starts_with(char::is_numeric),
    };
    span.iter()
        .step_by(step)
        .map(|token| token.number().filter(|_| is_even && is_plain(token)))
        .collect()
}
