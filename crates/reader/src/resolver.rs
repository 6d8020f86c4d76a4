//! Makes turns of the lines of a game, and decides which lines may be skipped.

use std::collections::{BTreeSet, HashSet};

use mastermind_core::{
    Answer, Board, Code, CodeError, Hint, Notation, Position, Ruleset,
    notation::{Transcript, WrittenTurn},
    quote,
};

use crate::{
    AnswerError, Place, TurnError, TurnFault,
    answer::{self, Form, Reply, Style},
    dialect::Dialect,
    error::MAX_TURNS,
    letters,
    line::{Guess, Line, Source},
    template::{Statement, without_remarks, wording},
    token::{Token, Tokens},
    words::Meaning::*,
};

/// Words with which a program turns a guess down.
const COMPLAINTS: &str = "invalid illegal error problem must should unique distinct distincts \
    different duplicate duplicates repeated repeating etc";

/// A guess, with the lines up to the next one.
struct Block<'a> {
    source: &'a Source<'a>,
    guess: Guess<'a>,
    code: Result<Code, TurnFault>,
    /// The parts of its answer.
    parts: Vec<(&'a Source<'a>, Statement)>,
    /// All else beside and below it.
    prose: Vec<(&'a Source<'a>, &'a [Token])>,
    hints: Vec<u8>,
}

/// What a block turned out to be: a turn with this answer, no turn, or unreadable.
type Outcome = Result<Option<Reply>, TurnError>;

struct Resolver<'a> {
    dialect: &'a Dialect,
    blocks: &'a [Block<'a>],
    /// The blocks whose answers are written out and could be read, each with its code and answer.
    answered: Vec<(&'a Block<'a>, Code, Reply)>,
    wording: HashSet<&'a str>,
}

/// The turns that can be read, and why the other lines cannot.
pub(crate) fn resolve<'a>(
    sources: &'a [Source<'a>],
    mut lines: Vec<(&'a Source<'a>, Line<'a>)>,
    dialect: &Dialect,
) -> (Transcript, Vec<TurnError>) {
    let (mut notation, mut notes, mut errors) = (dialect.notation.clone(), Vec::new(), Vec::new());
    let mut blocks: Vec<Block<'_>> = Vec::new();
    let (mut first_hints, mut above, mut used) = (Vec::new(), Vec::new(), BTreeSet::new());
    move_answers_down(&mut lines);
    for (source, line) in lines {
        match (line, blocks.last_mut()) {
            (Line::Unreadable(fault), _) => errors.push(source.refuse(fault)),
            (Line::Guess(guess), _) => {
                let code = code(&guess.pegs, dialect, &mut notation, &mut notes);
                blocks.push(Block::new(source, guess, code));
            }
            (Line::Hint(colors), block) => {
                used.insert(source.place);
                block.map_or(&mut first_hints, |block| &mut block.hints).extend(colors);
            }
            (Line::Answer(part), Some(block)) => block.add(source, part),
            (Line::Prose, Some(block)) => block.add_prose(source),
            // Above the first guess an answer may be an example in the rules, or the number of turns.
            (Line::Answer(part), None)
                if part.worded.is_none()
                    && source.tokens.unknown().count() < 3
                    && !matches!(&source.tokens[..], [count] if count.is_numeral()) =>
            {
                errors.push(source.refuse(TurnFault::NoGuess))
            }
            (Line::Answer(_) | Line::Prose, None) => above.push(source),
        }
    }
    let mut turns = Vec::new();
    let mut hints = Vec::from_iter(first_hints.into_iter().map(|color| Hint { color, after: 0 }));
    for (block, outcome) in blocks.iter().zip(outcomes(&blocks, dialect, &mut notes)) {
        match (outcome, &block.code) {
            (Ok(Some(_)), _) if turns.len() == MAX_TURNS => {
                errors.push(block.source.refuse(TurnFault::TooManyTurns))
            }
            (Ok(Some(reply)), &Ok(guess)) => {
                turns.push(WrittenTurn { guess, answer: reply.answer });
                used.extend(
                    block.parts.iter().map(|part| part.0.place).chain([block.source.place]),
                );
            }
            (outcome, _) => errors.extend(outcome.err()),
        }
        hints.extend(block.hints.iter().map(|&color| Hint { color, after: turns.len() }));
    }
    errors.extend(check_head(&above, &blocks, turns.len()).filter(|_| errors.is_empty()));
    errors.sort_by_key(|error| error.place);
    errors.dedup_by_key(|error| error.place);
    used.extend(errors.iter().map(|error| error.place));

    let position = Position::from(Ruleset::from(notation).with_scoring(dialect.scoring));
    let empty = Transcript::from(&position);
    let mut game = empty.clone().with_hints(hints).unwrap_or(empty);
    // Below a title of ours, the comments are ours too.
    let is_ours = sources.iter().any(|it| it.text.starts_with("Board "));
    let is_meant =
        |it: &Source<'_>| is_ours && (it.text.is_empty() || it.text.starts_with("Board "));
    let is_skipped = |it: &&Source<'_>| !used.contains(&it.place) && !is_meant(it);
    let number = |it: &Source<'_>| if let Place::Line(line) = it.place { Some(line) } else { None };
    game.skipped = sources.iter().filter(is_skipped).filter_map(number).collect();
    (game.order, game.turns, game.notes) = (dialect.order, turns, notes);
    (game, errors)
}

/// If the text opens with an answer and ends with a guess alone, each answer is above its guess.
fn move_answers_down(lines: &mut [(&Source<'_>, Line<'_>)]) {
    let is_answer = |line: &Line<'_>| matches!(line, Line::Answer(it) if it.form > Form::Numbers && it.worded.is_none());
    let is_alone = |line: &Line<'_>| matches!(line, Line::Guess(it) if it.answer.is_none());
    let turns = Vec::from_iter(
        (0..lines.len()).filter(|&at| matches!(lines[at].1, Line::Guess(_) | Line::Answer(_))),
    );
    if turns
        .chunks(2)
        .all(|it| it.len() == 2 && is_answer(&lines[it[0]].1) && is_alone(&lines[it[1]].1))
    {
        turns.chunks(2).for_each(|pair| lines.swap(pair[0], pair[1]));
    }
}

/// A number alone on the first line counts the turns, and a text of prose alone is no game.
fn check_head(above: &[&Source<'_>], blocks: &[Block<'_>], turns: usize) -> Option<TurnError> {
    let first = above.first()?;
    match (&first.tokens[..], blocks) {
        ([count], _) if count.is_numeral() && count.number() != Some(turns) => {
            Some(first.refuse(TurnFault::NoGuess))
        }
        (_, []) if !above.iter().any(|it| crate::rules::title(it).is_some()) => {
            Some(first.refuse(TurnFault::NoTurns))
        }
        _ => None,
    }
}

fn code(
    pegs: &[&str],
    dialect: &Dialect,
    notation: &mut Notation,
    notes: &mut Vec<String>,
) -> Result<Code, TurnFault> {
    let (expected, found) = (dialect.pegs, pegs.len());
    Board::new(expected, notation.board().colors(), notation.board().repeats())?;
    if dialect.adds_symbols && found == expected && pegs.iter().all(|peg| dialect.is_symbol(peg)) {
        letters::admit(pegs, notation, notes)?;
    }
    let length = CodeError::Length { expected, found };
    match pegs.iter().map(|peg| notation.parse_color(peg)).collect::<Result<Vec<_>, _>>() {
        Err(error) if pegs.contains(&".") => {
            Err(TurnFault::Guess(error, "; write a hole as `_`, and a whole number without `.0`"))
        }
        Ok(_) if found < expected && notation.uses('0') => Err(TurnFault::Guess(
            length,
            "; if it began with 0, a spreadsheet may have dropped that",
        )),
        Err(_) if found != expected && dialect.adds_symbols => Err(length.into()),
        colors => Ok(notation.board().any_guess(&colors?)?),
    }
}

impl<'a> Block<'a> {
    fn new(source: &'a Source<'a>, mut guess: Guess<'a>, code: Result<Code, TurnFault>) -> Self {
        let parts = Vec::from_iter(guess.answer.take().map(|part| (source, part)));
        let prose = Vec::from_iter(parts.is_empty().then_some((source, guess.rest)));
        Self { source, guess, code, parts, prose, hints: Vec::new() }
    }

    fn add(&mut self, source: &'a Source<'a>, mut part: Statement) {
        // A question above two bare numbers may name them.
        let names = self.prose.last().map_or(Vec::new(), |it| it.1.terse());
        if let ([.., one, other], [first, second]) = (&names[..], &part.tokens.terse()[..])
            && matches!((one.meaning, other.meaning), (Black, White) | (White, Black))
            && part.form == Form::Numbers
            && self.parts.is_empty()
        {
            (part.tokens, part.form) =
                ([first, one, second, other].map(Token::clone).into(), Form::Counts);
        }
        self.parts.push((source, part));
    }

    fn add_prose(&mut self, source: &'a Source<'a>) {
        let tokens = &source.tokens[..];
        let goes_on = self.parts.last().is_some_and(|it| it.1.form == Form::Sentence)
            && self.prose.last().is_none_or(|it| it.0.place <= self.parts[0].0.place);
        if goes_on && tokens.means(&[Placed, Misplaced]) && tokens.unknown().count() == 0 {
            self.parts.push((
                source,
                Statement { tokens: tokens.to_vec(), form: Form::Sentence, worded: None },
            ));
        } else {
            self.prose.push((source, tokens));
        }
    }

    fn is_secret(&self) -> bool {
        self.parts.is_empty() && self.guess.label.means(&[Secret])
    }

    /// Its unknown words.
    fn words(&self) -> HashSet<&str> {
        let lines =
            self.parts.iter().map(|it| &it.0.tokens[..]).chain(self.prose.iter().map(|it| it.1));
        lines.chain([self.guess.label]).flat_map(|line| line.unknown()).collect()
    }

    /// Its label without the numbers, which is the same in every turn of a template.
    fn label(&self) -> Vec<&str> {
        let words = self.guess.label.iter().filter(|it| it.meaning != Figure && !it.is_numeral());
        words.map(|token| &*token.text).collect()
    }

    /// The answer that its parts give together, if it has any.
    fn reply(&self, dialect: &Dialect, style: &Style) -> Outcome {
        let read = |tokens: &[Token]| answer::read(tokens, dialect.pegs, dialect.scoring, style);
        // A line that is an answer only by its wording is prose beside one that is plainly an answer.
        let is_plain = |part: &Statement| {
            part.worded.is_none() && read(&part.tokens).is_ok_and(|it| it.is_complete)
        };
        let has_plain = self.parts.iter().any(|it| is_plain(&it.1));
        let parts =
            Vec::from_iter(self.parts.iter().filter(|it| !has_plain || it.1.worded.is_none()));
        let Some((source, first)) = parts.first() else { return Ok(None) };
        let joined = Vec::from_iter(parts.iter().flat_map(|it| it.1.tokens.iter().cloned()));
        let wording_of = |line: &Source<'_>| line.text.replace(|c: char| !c.is_alphabetic(), "");
        let can_join = parts.len() == 1
            || joined.means(&[Won])
            || parts.iter().all(|it| it.1.form > Form::Numbers);
        match (read(&joined), read(&first.tokens)) {
            (Ok(reply), _) if can_join => Ok(Some(reply)),
            // A program may print the answer back.
            (_, Ok(reply)) => match parts[1..].iter().find(|it| {
                !(reply.is_complete
                    && wording_of(it.0) != wording_of(source)
                    && read(&it.1.tokens).is_ok_and(|it| it.agrees_with(&reply, dialect.order)))
            }) {
                Some((source, part)) => Err(source.refuse(
                    part.worded.as_ref().and_then(|it| it.question()).unwrap_or(TurnFault::NoGuess),
                )),
                None => Ok(Some(reply)),
            },
            (_, Err(error)) => Err(source.refuse(error.into())),
        }
    }
}

/// What each block is.
fn outcomes(blocks: &[Block<'_>], dialect: &Dialect, notes: &mut Vec<String>) -> Vec<Outcome> {
    let parts = Vec::from_iter(blocks.iter().flat_map(|it| &it.parts).map(|it| &it.1.tokens[..]));
    let style = Style::of(&parts, dialect.pegs);
    let replies = Vec::from_iter(blocks.iter().map(|block| block.reply(dialect, &style)));
    let mut answered: Vec<(&Block<'_>, Code, Reply)> = Vec::new();
    let mut reprinted = BTreeSet::new();
    for (at, (block, reply)) in blocks.iter().zip(&replies).enumerate().take(4 * MAX_TURNS) {
        let (&Ok(code), &Ok(Some(reply))) = (&block.code, reply) else { continue };
        // A program may list the turns again, in another form.
        let is_same = |it: &(&Block<'_>, Code, Reply)| {
            it.1 == code
                && it.2.agrees_with(&reply, dialect.order)
                && !it.0.label().is_empty()
                && block.label().is_empty()
                && block.source.is_line()
        };
        if answered.iter().any(is_same) {
            reprinted.insert(at);
        } else {
            answered.push((block, code, reply));
        }
    }
    // The last turn is left out if it wins, since a program words that one differently.
    let is_win = |reply: &Reply| {
        reply.answer.answer(dialect.order).is_some_and(|it| it.is_win(dialect.pegs))
    };
    let usual = answered
        .iter()
        .filter(|it| it.0.source.is_line() && (answered.len() == 1 || !is_win(&it.2)));
    let wording = wording(usual.map(|it| it.0.words()));
    let resolver = Resolver { dialect, blocks, answered, wording };
    let outcome = |(at, reply): (usize, Outcome)| match (reply, &blocks[at]) {
        _ if reprinted.contains(&at) => Ok(None),
        (Ok(None), block) if resolver.is_turned_down(block) => Ok(None),
        (_, Block { code: Err(fault), source, .. }) => Err(source.refuse(fault.clone())),
        (Ok(None), &Block { code: Ok(code), .. }) => resolver.unanswered(at, code, notes),
        (Ok(Some(reply)), _) => resolver.check(at, &reply).map(|()| Some(reply)),
        (error, _) => error,
    };
    replies.into_iter().enumerate().map(outcome).collect()
}

impl Resolver<'_> {
    /// Asks about the words of this text that are not wording.
    fn ask(&self, source: &Source<'_>, tokens: &[Token]) -> Result<(), TurnError> {
        let mut tokens = tokens.to_vec();
        for token in
            tokens.iter_mut().filter(|it| it.is_unknown() && self.wording.contains(&*it.text))
        {
            token.meaning = Filler;
        }
        tokens.question().map_or(Ok(()), |fault| Err(source.refuse(fault)))
    }

    /// The error for text that may be an answer, and cannot be read as one.
    fn refuse(&self, source: &Source<'_>, tokens: &[Token]) -> TurnError {
        let Dialect { pegs, scoring, .. } = *self.dialect;
        let error = answer::read(tokens, pegs, scoring, &Style::of(&[tokens], pegs)).err();
        let error = error.filter(|_| tokens.iter().any(Token::matters));
        let has_signs = tokens.terse().first().is_some_and(|it| it.is("-"))
            && matches!(error, Some(AnswerError::TooMany { .. }));
        let fault = if has_signs { Some(TurnFault::Dash) } else { error.map(Into::into) };
        source.refuse(tokens.question().or(fault).unwrap_or(TurnFault::NoAnswer))
    }

    /// Whether the text around a turn leaves no doubt about it.
    fn check(&self, at: usize, reply: &Reply) -> Result<(), TurnError> {
        let block = &self.blocks[at];
        let (source, guess) = (block.source, &block.guess);
        self.check_label(at)?;
        for (source, part) in &block.parts {
            if let Some(text) = part.worded.as_ref().filter(|_| {
                block.parts.iter().all(|it| it.1.worded.is_some()) || !reply.is_complete
            }) {
                self.ask(source, text)?;
            }
        }
        for &(line, tokens) in &block.prose {
            let terse = without_remarks(tokens).terse();
            let has_count = terse.numbers().iter().any(|&count| count <= self.dialect.pegs);
            let is_beside = line.place == source.place;
            // A line with a small number may hold the count that the answer lacks.
            let may_add = match reply.form {
                Form::Counts => has_count,
                Form::Sentence => has_count && terse.iter().any(Token::is_sense),
                _ => false,
            };
            if !reply.is_complete
                && (may_add || is_beside && (has_count || terse.iter().any(|it| it.is_mark)))
            {
                return Err(self.refuse(line, tokens));
            } else if !is_beside
                && terse.iter().all(Token::is_numeral)
                && terse.len() > 1
                && has_count
            {
                return Err(line.refuse(TurnFault::NoGuess));
            }
        }
        let is_drawn = |it: &Block<'_>| it.parts.iter().all(|part| part.0.is_rule());
        if self.dialect.scoring.tells_pairs() && self.blocks.iter().all(is_drawn) {
            return Err(block.parts[0].0.refuse(TurnFault::Dash));
        }
        // Among signs a dash is a white peg, unless it stands apart from them or starts every answer.
        let signs = guess.rest.terse();
        if guess.has_dash
            && self.dialect.scoring.tells_pairs()
            && signs.first().is_some_and(|it| it.is("-"))
            && reply.form == Form::Marks
        {
            let is_glued = signs.windows(2).any(|pair| pair[0].span.end == pair[1].span.start);
            let others = Vec::from_iter(self.blocks.iter().filter(|it| !std::ptr::eq(*it, block)));
            let is_separator = |it: &&Block<'_>| {
                it.guess.has_dash && !it.guess.rest.terse().first().is_some_and(|it| it.is("-"))
            };
            if is_glued
                || signs.len() > self.dialect.pegs
                || others.iter().any(is_separator)
                || !others.is_empty() && others.iter().all(|it| it.guess.has_dash)
            {
                return Err(source.refuse(TurnFault::Dash));
            }
        }
        Ok(())
    }

    /// A label's unknown words must be wording. A number with no word must count the turns, or it
    /// may be a part of the guess or of its answer.
    fn check_label(&self, at: usize) -> Result<(), TurnError> {
        let (block, source) = (&self.blocks[at], self.blocks[at].source);
        let label = block.guess.label;
        // A letter alone, as in `c)`, numbers the turn.
        let is_letter = |it: &Token| it.text.len() == 1 && it.text.starts_with(char::is_alphabetic);
        let words = Vec::from_iter(label.iter().filter(|it| !is_letter(it)).cloned());
        self.ask(source, &words)?;
        let number = |at: usize| self.blocks.get(at)?.guess.label.numbers().pop();
        let is_set_off = label.iter().any(|it| it.text.contains(char::is_alphabetic))
            || label.windows(2).any(|it| {
                it[0].is_numeral()
                    && (it[1].is(") ] :")
                        || it[1].is(".")
                            && source.text[it[1].span.end..].starts_with([' ', '[', '(']))
            });
        let counts = |number: usize, at: usize| {
            self.blocks.get(at).and_then(|it| it.guess.label.numbers().pop()) == Some(number)
        };
        match (number(at), &label.numbers()[..]) {
            (None, _) => Ok(()),
            _ if is_set_off => Ok(()),
            (Some(own), [_])
                if counts(own + 1, at + 1)
                    || own > 0 && counts(own - 1, at.wrapping_sub(1))
                    || own == at + 1 && self.dialect.pegs > 3 =>
            {
                Ok(())
            }
            _ => Err(source.refuse(TurnFault::NotATurn)),
        }
    }

    /// Whether the program turned this guess down, or the transcript leaves its answer out.
    fn is_turned_down(&self, block: &Block<'_>) -> bool {
        let is_complaint = |&(source, line): &(&Source<'_>, &[Token])| {
            let is_usual =
                self.answered.iter().all(|it| it.0.prose.iter().any(|it| it.0.text == source.text));
            source.place != block.source.place
                && (line.has(COMPLAINTS) && (!is_usual || block.code.is_err())
                    || source.text.trim() == "...")
        };
        !self.answered.is_empty()
            && self.answered.iter().all(|it| it.2.form > Form::Marks)
            && block.guess.rest.numbers().is_empty()
            && block.prose.iter().any(is_complaint)
    }

    /// Whether this code, as the secret, gives every answer.
    fn fits(&self, secret: Code) -> bool {
        let Dialect { scoring, order, .. } = *self.dialect;
        self.answered
            .iter()
            .all(|it| it.2.answer.answer(order) == Some(scoring.answer(secret, it.1)))
    }

    /// The last guess, if the lines below it announce a win, name it as the secret, or count the turns.
    fn winner(&self) -> Option<(usize, Code)> {
        let at = self.blocks.iter().rposition(|it| !it.guess.label.means(&[Secret]))?;
        let (block, turns) = (&self.blocks[at], (self.answered.len() + 1).to_string());
        let code = block.code.clone().ok().filter(|_| block.parts.is_empty())?;
        let closing = Vec::from_iter(block.prose.iter().flat_map(|it| it.1.iter().cloned()));
        let is_right = matches!(&closing.terse()[..], [only] if only.is("correct right"));
        let is_named = self.blocks.iter().skip(1).any(|it| it.is_secret() && it.code == block.code);
        let is_counted = self.answered.len() > 1
            && closing.has(&turns)
            && closing.unknown().count() > 1
            && !closing.has("left remaining");
        let is_won =
            closing.means(&[Won]) || is_right || (is_counted || is_named) && self.fits(code);
        (is_won && !closing.has("not lost lose sorry over")).then_some((at, code))
    }

    /// What a code with no answer is: a win, the secret, an echo, a guess still to be answered, or
    /// a guess that earned no pegs.
    fn unanswered(&self, at: usize, code: Code, notes: &mut Vec<String>) -> Outcome {
        let Dialect { pegs, scoring, .. } = *self.dialect;
        let (block, winner) = (&self.blocks[at], self.winner());
        let (source, rest) = (block.source, block.guess.rest);
        let mut note = |text| {
            notes.push(format!("{}: {} {text}", source.place, quote(&block.guess.pegs.concat())))
        };
        let has_form = |form| self.answered.iter().any(|it| it.2.form == form);
        let is_counted = self.answered.len() > 1
            && self
                .answered
                .iter()
                .all(|it| it.2.form > Form::Marks && it.0.label() == self.answered[0].0.label());
        let is_usual = self.answered.iter().all(|it| it.0.label() == block.label());
        let is_last = at + 1 == self.blocks.len();
        let is_bare = !rest.iter().any(Token::matters) && !rest.has("? # !");
        let is_unread = |it: &&(&Source<'_>, &[Token])| match it.0.place == source.place {
            true => !is_bare,
            false => it.1.iter().any(Token::matters) && !it.0.is_rule(),
        };
        // Where some of the text has counts, the rest is likely to be wording.
        let (counted, unread): (Vec<_>, Vec<_>) = block
            .prose
            .iter()
            .filter(is_unread)
            .partition(|it| it.1.numbers().iter().any(|&count| count <= pegs));
        let unread = if counted.is_empty() { &unread[..unread.len().min(1)] } else { &counted[..] };
        let no_pegs = Reply::complete(Answer::new(0, 0), Form::Absent);

        if winner == Some((at, code)) {
            note("is taken to have won, since the game ends there");
            Ok(Some(Reply::complete(scoring.win(pegs), Form::Counts)))
        } else if !source.is_line() || rest.last().is_some_and(|it| it.is("=")) && is_bare {
            match is_bare && rest.has("=") && scoring.tells_pairs() {
                true => Ok(Some(no_pegs)),
                false if rest.is_empty() => Err(source.refuse(TurnFault::NotATurn)),
                false => Err(self.refuse(source, rest)),
            }
        } else if block.is_secret() {
            let is_other = |it: &Block<'_>| it.is_secret() && it.code != block.code;
            match self.blocks[..at].iter().any(is_other) {
                true => Err(source.refuse(TurnFault::SecondGame)),
                false => Ok(None),
            }
        } else if rest.numbers().is_empty()
            && (self.answered.iter().any(|it| it.1 == code)
                || winner.is_some_and(|it| it.1 == code))
        {
            Ok(None)
        } else if is_counted
            && (at == 0 || is_last)
            && rest.numbers().is_empty()
            && (!is_usual || at == 0 && has_form(Form::Counts))
            && self.fits(code)
        {
            note("has no answer and fits every turn, so it is taken for the secret, and not used");
            Ok(None)
        } else if is_counted
            && is_last
            && is_usual
            && !block.label().is_empty()
            && self.answered.iter().all(|it| it.0.parts[0].0.place != it.0.source.place)
            && block
                .prose
                .iter()
                .all(|it| it.1.numbers().is_empty() && self.ask(it.0, it.1).is_ok())
        {
            note("has no answer yet, and is left out");
            Ok(None)
        } else if let Some((line, _)) = unread.first() {
            Err(self
                .refuse(line, &Vec::from_iter(unread.iter().flat_map(|it| it.1.iter().cloned()))))
        } else {
            // Only a game of marks writes nothing for no pegs, and then a guess stands alone.
            let is_alone =
                self.blocks.iter().filter(|it| it.source.place == source.place).count() == 1;
            let is_terse = !has_form(Form::Counts)
                && !has_form(Form::Sentence)
                && block.guess.label.unknown().count() == 0
                && !(at == 0 && !self.answered.is_empty() && self.fits(code));
            if !(scoring.tells_pairs() && is_alone && (has_form(Form::Marks) || is_terse)) {
                return Err(source.refuse(TurnFault::NoAnswer));
            } else if !has_form(Form::Marks) {
                note("has no answer, and is read as earning no pegs");
            }
            self.check_label(at).map(|()| Some(no_pegs))
        }
    }
}
