//! Reads an answer from its tokens. Every word must be known, since a word that is skipped, such as
//! a "not" in another language, could reverse the meaning.

use mastermind_core::{
    Answer, Board, Mark, Marks, Scoring, narrow,
    notation::{PairOrder, WrittenAnswer},
};

use crate::{
    AnswerError::{self, Twofold, Unknown, Vague},
    Words,
    text::plain,
    token::{Token, Tokens, tokens},
    words::{Meaning, Meaning::*},
};

/// How an answer is written: not at all, `+--`, `1,2`, `1 black`, or `one is well placed`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd)]
pub(crate) enum Form {
    #[default]
    Absent,
    Marks,
    Numbers,
    Counts,
    Sentence,
}

/// An answer that was read.
#[derive(Clone, Copy)]
pub(crate) struct Reply {
    pub(crate) answer: WrittenAnswer,
    pub(crate) form: Form,
    /// Whether it states every count, so that no text beside it can add one.
    pub(crate) is_complete: bool,
}

impl Reply {
    pub(crate) fn complete(answer: Answer, form: Form) -> Self {
        Self { answer: WrittenAnswer::labelled(answer), form, is_complete: true }
    }

    pub(crate) fn agrees_with(&self, other: &Self, order: PairOrder) -> bool {
        self.answer.answer(order) == other.answer.answer(order)
    }
}

/// What all of a game's answers together show about the tokens that could mean two things.
#[derive(Default)]
pub(crate) struct Style {
    /// Every token of the game's answers, once.
    used: Vec<Token>,
    /// `●○--`: a dash is a peg that earned nothing.
    dash_misses: bool,
    /// `0 correct, 2 misplaced`: "correct" is one kind of peg, and not both together.
    right_is_part: bool,
}

impl Style {
    pub(crate) fn of(answers: &[&[Token]], pegs: usize) -> Self {
        let mut style = Self { used: answers.concat().terse(), ..Self::default() };
        style.used.sort_by(|one, other| one.text.cmp(&other.text));
        style.used.dedup_by(|one, other| one.text == other.text);
        let has_whites =
            style.used.iter().any(|it| it.is_mark && it.meaning == White && !it.is("-"));
        for answer in answers.iter().filter(|answer| answer.has("-") || answer.means(&[Right])) {
            let Ok(it) = StatedCounts::of(answer, pegs, &Self::default()) else { continue };
            let is_mixed = answer.has("-") && !answer.terse().iter().all(|it| it.is("+ - _ ·"));
            style.dash_misses |= it.form == Form::Marks && is_mixed && has_whites;
            let other = if it.right_is_last { it.black } else { it.white };
            style.right_is_part |= it.right.is_some() && it.right < other;
        }
        style
    }

    /// Refuses a mark that has another's meaning, since it then most likely has one of its own.
    fn check(&self, row: &[Token], scoring: Scoring) -> Result<(), AnswerError> {
        // Each of these has its usual meaning only in a game without those that follow it.
        let rivals: &[_] = match scoring {
            Scoring::Positional if row.has("g") => &[],
            Scoring::Positional => &[("🟧", "🟩 🟢"), ("🟦", "🟨 🟡"), ("b", "- _ . · x")],
            _ => &[("red reds", "black blacks"), ("🔴", "⚫ ⬛ ●")],
        };
        // Among pairs, whether a dash is a white peg is settled by the game's other answers.
        let is_mark = |it: &&Token| it.is_mark && !(scoring.tells_pairs() && it.is("- _ ·"));
        let marks = Vec::from_iter(row.iter().filter(is_mark).filter(|_| row.numbers().is_empty()));
        let is_doubtful = |mark: &&Token| {
            let is_twin = |other: &&Token| other.meaning == mark.meaning && other.text != mark.text;
            rivals.iter().any(|(one, others)| mark.is(one) && self.used.has(others))
                || !mark.is_taught && is_mark(mark) && marks.iter().any(is_twin)
        };
        let doubtful = row.iter().filter(is_doubtful).min_by_key(|mark| mark.is("- 🟩 🟨 g y"));
        doubtful.map_or(Ok(()), |mark| Err(Twofold(mark.text.clone())))
    }
}

/// The counts that an answer states.
#[derive(Default)]
struct StatedCounts {
    form: Form,
    numbers: Vec<usize>,
    black: Option<usize>,
    white: Option<usize>,
    total: Option<usize>,
    /// As in "two are correct", which may count the black pegs, the white ones, or both.
    right: Option<usize>,
    right_is_last: bool,
    misses: Option<usize>,
}

/// Reads black and white in any form. Each number may be from 0 to `pegs`, whatever their sum.
///
/// ```
/// use mastermind_core::notation::PairOrder;
///
/// let answer = mastermind_reader::read_answer("2 cows and 1 bull", 4)?;
/// assert_eq!(answer.counts(PairOrder::BlackWhite), (1, 2));
/// # Ok::<(), mastermind_reader::AnswerError>(())
/// ```
pub fn read_answer(text: &str, pegs: usize) -> Result<WrittenAnswer, AnswerError> {
    let tokens = tokens(&plain(text, |_| false), &Words::default(), Scoring::Standard);
    Ok(read(&tokens, pegs, Scoring::Standard, &Style::of(&[&tokens], pegs))?.answer)
}

/// Reads tokens as an answer under `scoring`.
pub(crate) fn read(
    tokens: &[Token],
    pegs: usize,
    scoring: Scoring,
    style: &Style,
) -> Result<Reply, AnswerError> {
    let pegs = pegs.clamp(1, Board::MAX_PEGS);
    if tokens.iter().any(Token::is_unknown) {
        return Err(Unknown);
    } else if tokens.means(&[Won]) {
        let rest =
            Vec::from_iter(tokens.iter().filter(|it| it.meaning != Won && !it.is("! .")).cloned());
        let is_full = |it: Answer| it.is_win(pegs) || it == Answer::Total(narrow(pegs));
        let agrees = !rest.iter().any(Token::matters)
            || read(&rest, pegs, scoring, style)?
                .answer
                .answer(PairOrder::BlackWhite)
                .is_some_and(is_full);
        return agrees.then(|| Reply::complete(scoring.win(pegs), Form::Counts)).ok_or(Unknown);
    }
    let fit = |found: usize| match found {
        1000.. => Err(Unknown),
        _ if found > pegs => Err(AnswerError::TooMany { found, pegs }),
        _ => Ok(narrow(found)),
    };
    let mut row = tokens.terse();
    if row.len() == pegs + 1 && !row[..pegs].has(".") {
        row.pop_if(|last| last.is("."));
    }
    let reply = match scoring {
        Scoring::Positional => {
            let marks =
                places(&row).filter(|_| row.len() == pegs).ok_or(AnswerError::Places(pegs))?;
            Reply::complete(Answer::Marks(marks), Form::Marks)
        }
        Scoring::Black | Scoring::Total => {
            let (count, form) = one_number(tokens, pegs, scoring, style)?;
            let answer = if scoring == Scoring::Black { Answer::Black } else { Answer::Total };
            Reply::complete(answer(fit(count)?), form)
        }
        Scoring::Standard | Scoring::PerPeg => {
            let mut stated = StatedCounts::of(tokens, pegs, style)?;
            let counts = [stated.black, stated.white, stated.total, stated.right];
            let is_complete = stated.form == Form::Numbers
                || stated.form > Form::Numbers && counts.iter().flatten().count() > 1
                || stated.black == Some(pegs);
            let answer = match stated.numbers[..] {
                [] | [0] => {
                    let (black, white) = stated.pair(pegs, style)?;
                    WrittenAnswer::labelled(Answer::new(fit(black)?, fit(white)?))
                }
                [_] => return Err(AnswerError::SingleNumber),
                [first, second] => Answer::new(fit(first)?, fit(second)?).into(),
                [first, second, misses] if first + second + misses == pegs => {
                    WrittenAnswer::triple(narrow(first), narrow(second))
                }
                [_, _, _] => return Err(AnswerError::Misses(pegs)),
                _ => return Err(Unknown),
            };
            Reply { answer, form: stated.form, is_complete }
        }
    };
    style.check(&row, scoring).map(|()| reply)
}

/// The count of a rule that answers with one.
fn one_number(
    tokens: &[Token],
    pegs: usize,
    scoring: Scoring,
    style: &Style,
) -> Result<(usize, Form), AnswerError> {
    // In `2/7 correct`, the second number is only the length of the code, and is dropped.
    let whole = tokens.windows(3).position(|it| {
        it[0].number().is_some() && it[1].is("/ of") && it[2].number() == Some(pegs)
    });
    let rest = whole.map_or(tokens.to_vec(), |at| [&tokens[..=at], &tokens[at + 3..]].concat());
    let stated = StatedCounts::of(&rest, pegs, style)?;
    match (&stated.numbers[..], stated.black, stated.white, stated.total, stated.right) {
        (&[count], ..) | ([], None, None, None, Some(count)) => Ok((count, stated.form)),
        ([], Some(count), None, None, None) if scoring == Scoring::Black => {
            Ok((count, stated.form))
        }
        ([], None, None, Some(count), None) if scoring == Scoring::Total => {
            Ok((count, stated.form))
        }
        _ => Err(AnswerError::OneNumber),
    }
}

/// Reads a positional answer such as `GY--Y`.
fn places(row: &[Token]) -> Option<Marks> {
    let mark = |token: &Token| match token.meaning {
        Black => Some(Mark::Green),
        White => Some(Mark::Yellow),
        Miss | Nothing => Some(Mark::Gray),
        _ => None,
    };
    Marks::new(&row.iter().map(mark).collect::<Option<Vec<_>>>()?)
}

/// What a number counts, judging by the words beside it: `[Right, Placed]` gives `Black`.
fn subject(senses: &[Meaning]) -> Option<Meaning> {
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
            false => {
                !is_full
                    || are_signs
                    || style.used.iter().all(|it| it.text.is_ascii() || it.is("·"))
            }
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
            return Err(Twofold("-".into()));
        }
        let white = Some(count(White) - if style.dash_misses { dashes } else { 0 });
        let form = if marks.is_empty() { Form::Absent } else { Form::Marks };
        let black = Some(count(Black)).filter(|_| !marks.is_empty());
        Ok(Self { form, black, white: white.filter(|&white| white > 0), ..Self::default() })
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
    fn pair(&mut self, pegs: usize, style: &Style) -> Result<(usize, usize), AnswerError> {
        if style.right_is_part && self.black.is_none() {
            self.black = self.right.take();
        } else if self.right_is_last
            && self.white.is_none()
            && (style.right_is_part || self.black == Some(0))
        {
            self.white = self.right.take();
        }
        if self.total.is_some_and(|total| Some(total) < self.black) {
            return Err(AnswerError::BelowBlack);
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
            (Some(0), None, _) | (None, Some(0), _) if self.form == Form::Sentence => None,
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
