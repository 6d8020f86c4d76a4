//! Matches each guess with its answer, which may be on its own line, on later ones, or before it.

use super::{
    AnswerError, PairOrder, Place, Transcript, TurnError, TurnFault, WrittenTurn,
    answers::Form,
    clean::is_blank,
    clean_line::CleanLine,
    dialect::Dialect,
    error::MAX_TURNS,
    leftover::{self, Context},
    split::{Clue, Dash, Split},
    stated_counts::{self, Style, Wording},
    words::{Meaning::*, Token, Tokens},
};
use crate::{Board, Code, Hint, Ruleset};

/// A line or an argument.
pub(super) struct Entry<'a> {
    pub(super) place: Place,
    pub(super) written: &'a str,
    /// What is left to read, once comments and a header's columns are dealt with.
    pub(super) line: CleanLine<'a>,
    pub(super) splits: Vec<Split>,
    /// What the header says of a bare pair.
    pub(super) order: Result<PairOrder, TurnFault>,
}

impl Entry<'_> {
    pub(super) fn refuse(&self, fault: impl Into<TurnFault>) -> TurnError {
        TurnError::new(self.place, self.written, fault.into())
    }
}

/// The game so far.
#[derive(Default)]
struct Game<'a> {
    clues: Vec<(&'a Entry<'a>, Clue)>,
    /// Whether the next line can still belong to the last answer.
    is_open: bool,
    answers_lead: bool,
    /// Where answers come first, the one that waits for its guess.
    early: Option<(&'a Entry<'a>, Vec<Token>)>,
    /// Whether answers are written in words. Such a writer would also write out an answer of no
    /// pegs, so a guess alone is then an error.
    spells_out: bool,
    /// The heading, such as `Candidates:`, that shows that this paragraph's codes are not guesses.
    heading: Option<Token>,
    /// A number alone before the first turn, which must equal the number of turns.
    count: Option<(&'a Entry<'a>, usize)>,
    hints: Vec<Hint>,
}

/// Reads entries as a game of so many pegs. If no line looks like a turn, `pegs` is `None`, and
/// reading serves to find the line to blame.
pub(super) struct Pairing<'a> {
    pub(super) dialect: &'a Dialect,
    pub(super) pegs: Option<usize>,
    pub(super) order: PairOrder,
}

impl<'a> Pairing<'a> {
    pub(super) fn read(&self, entries: &'a [Entry<'a>]) -> Result<Transcript, TurnError> {
        let (mut game, mut skipped) = (Game::default(), Vec::new());
        for entry in entries {
            let is_read = self.add(&mut game, entry).map_err(|fault| entry.refuse(fault))?;
            if let (Place::Line(line), false) = (entry.place, is_read || is_blank(entry.written)) {
                skipped.push(line);
            }
        }
        let miscount = game.count.filter(|count| count.1 != game.clues.len()).map(|it| it.0);
        if let Some(entry) = game.early.as_ref().map(|early| early.0).or(miscount) {
            return Err(entry.refuse(TurnFault::NoGuess));
        }
        let Dialect { notation, scoring, .. } = self.dialect;
        let text = entries.iter().find(|entry| !is_blank(&entry.line.text));
        let board = match (game.clues.first(), text.filter(|_| game.hints.is_empty())) {
            (Some((first, _)), _) => {
                Board::new(self.size(), notation.board().colors(), notation.board().repeats())
                    .map_err(|error| first.refuse(error))?
            }
            (None, Some(entry)) => return Err(entry.refuse(TurnFault::NoTurns)),
            (None, None) => notation.board(),
        };
        let rules = Ruleset::from(notation.for_board(board)).with_scoring(*scoring);
        let turns = self.turns(&game, board)?;
        Ok(Transcript { rules, order: self.order, turns, hints: game.hints, skipped })
    }

    fn size(&self) -> usize {
        self.pegs.unwrap_or(self.dialect.notation.board().pegs())
    }

    /// The last answer and its wording, if the next line may still add to it.
    fn open<'g>(&self, game: &'g Game<'a>) -> Option<(&'g [Token], Wording)> {
        let (_, last) = game.clues.last().filter(|_| game.is_open)?;
        Some((&last.answer, self.dialect.wording(&last.answer, self.size()).ok()?))
    }

    /// Takes in an entry, and says whether it is a part of the game.
    fn add(&self, game: &mut Game<'a>, entry: &'a Entry<'a>) -> Result<bool, TurnFault> {
        let (text, tokens) = (&entry.line.text, entry.line.tokens());
        let splits = entry.splits.iter().filter(|split| Some(split.pegs) == self.pegs);
        let split = splits.max_by_key(|split| split.merit);
        if let Place::Argument(_) = entry.place {
            let attempt = || entry.line.attempt(self.pegs).filter(|_| split.is_none());
            let split = split.filter(|split| split.is_answered || text.contains('='));
            return game.add(
                entry,
                split.ok_or_else(|| attempt().map_or(TurnFault::NotATurn, |it| it.fault))?,
            );
        }
        game.heading.take_if(|_| is_blank(entry.written));
        if is_blank(text) || game.heading.as_ref().is_some_and(|it| it.is("chance_of_each why_:")) {
            return Ok(false);
        }
        let wording = self.dialect.wording(&tokens, self.size()).ok();
        let awaits = self.open(game).is_some_and(|open| open.1 == Wording::Absent);
        let (answers, tells_pairs) =
            (awaits && wording > Some(Wording::Absent), self.dialect.scoring.tells_pairs());
        let is_label = wording == Some(Wording::Absent)
            && (text.ends_with(':')
                || split.is_none() && (tokens.means(&[Label]) || !tokens.means(&[Filler])));
        match split.filter(|it| it.is_answered || game.heading.is_none() && !is_label) {
            Some(split) if split.is_answered || !answers => return game.add(entry, split),
            Some(_) if tells_pairs => return Err(TurnFault::GuessOrAnswer),
            _ => {}
        }
        if let Some(colors) = self.hint(text).filter(|_| !awaits || tells_pairs) {
            let after = game.clues.len();
            game.hints.extend(colors.into_iter().map(|color| Hint { color, after }));
            game.is_open = false;
            return Ok(true);
        }
        let is_rule = text.matches('-').count() > 2 && text.chars().all(|c| "-+|: ".contains(c));
        if is_label || is_rule && !answers || !awaits && tokens.iter().all(|it| it.is("* _")) {
            game.is_open &= awaits || !tokens.means(&[Label]);
        } else if is_rule && tells_pairs && !text.contains('+') {
            return Err(TurnFault::Dash);
        } else if let (Ok(count), None, []) = (text.parse::<u8>(), game.count, &game.clues[..]) {
            game.count = Some((entry, count.into()));
        } else if game.heading.is_none() && self.add_answer(game, entry, &tokens, wording)? {
            return Ok(true);
        } else {
            let (has_begun, is_report) = (!game.clues.is_empty(), game.heading.is_some());
            let (dialect, pegs, open) = (self.dialect, self.pegs, self.open(game));
            let context = Context { dialect, pegs, has_begun, open, is_report };
            leftover::refusal(&entry.line, &context).map_or(Ok(()), Err)?;
            game.heading =
                tokens.iter().find(|it| it.meaning == Heading).cloned().or(game.heading.take());
            // A code alone below `Solution:` must not be read as a guess that earned no pegs.
            game.spells_out |= tokens.means(&[Report]) && text.ends_with(':');
            game.is_open = false;
        }
        Ok(false)
    }

    /// The colors in a line such as `Hint: 3`, which Codebreaker prints.
    fn hint(&self, text: &str) -> Option<Vec<u8>> {
        let pegs = text.strip_prefix("Hint: ")?.trim_end_matches("somewhere in the secret");
        let colors = self.dialect.notation.parse_colors(pegs).ok();
        colors
            .filter(|it| !it.contains(&Code::BLANK) && (it.len() == 1 || text.ends_with("secret")))
    }

    /// Adds a line as an answer or as the rest of the last one, and says whether it could.
    fn add_answer(
        &self,
        game: &mut Game<'a>,
        entry: &'a Entry<'a>,
        tokens: &[Token],
        wording: Option<Wording>,
    ) -> Result<bool, TurnFault> {
        if let Some((start, open)) = self.open(game).filter(|_| !tokens.terse().is_empty()) {
            // Only an answer in words may run over several lines. A further line of marks or bare
            // numbers is more likely the answer to a guess that is missing.
            let is_won = tokens.terse().iter().all(|it| it.meaning == Won);
            let is_partial = start.numbers().len() < 2
                || self.dialect.answer(start, self.size()).is_err()
                || tokens.is_sentence();
            let is_worded = is_partial
                && open > Wording::Numbers
                && wording.is_none_or(|wording| wording > Wording::Numbers);
            let whole = [start, tokens].concat();
            let goes_on = open == Wording::Absent || is_won || is_worded;
            let is_answer = goes_on && self.dialect.wording(&whole, self.size()).is_ok();
            if let Some((_, last)) = game.clues.last_mut().filter(|_| is_answer) {
                last.answer = whole;
                game.spells_out |= wording > Some(Wording::Marks) && !is_won;
                return Ok(true);
            }
        }
        let is_whole = self.dialect.answer(tokens, self.size()).is_ok();
        if wording <= Some(Wording::Absent) || !is_whole && !game.answers_lead {
            return Ok(false);
        } else if wording <= Some(Wording::Numbers) || !game.answers_lead && !game.clues.is_empty()
        {
            return Err(TurnFault::NoGuess);
        }
        (game.answers_lead, game.spells_out) = (true, true);
        game.early.get_or_insert((entry, Vec::new())).1.extend_from_slice(tokens);
        Ok(true)
    }

    /// Reads the answers. This comes last, because one answer can show what a mark means in another.
    fn turns(&self, game: &Game<'a>, board: Board) -> Result<Vec<WrittenTurn>, TurnError> {
        let (pegs, scoring, order) = (board.pegs(), self.dialect.scoring, self.order);
        let answers: Vec<_> = game.clues.iter().map(|it| &it.1.answer[..]).collect();
        let style = Style::of(&answers, pegs);
        let with_a = game.clues.iter().find(|it| it.1.answer.terse().has("a")).map(|it| it.0.place);
        let dashes: Vec<_> = game.clues.iter().map(|it| it.1.dash).collect();
        let all_lead = dashes.len() > 1 && dashes.iter().all(|&dash| dash == Dash::Mark);
        let dash_separates =
            dashes.contains(&Dash::Separator) || all_lead && answers.concat().has("+");
        let spells_out = game.spells_out || answers.iter().any(|answer| answer.is_sentence());
        let turn = |entry: &Entry<'_>, clue: &Clue| {
            let (terse, is_shown) = (clue.answer.terse(), clue.answer.has("= -_>"));
            let is_none =
                scoring.tells_pairs() && clue.may_stand_alone && (is_shown || !spells_out);
            if terse.is_empty() && !is_none && (scoring.tells_pairs() || !clue.answer.has(".")) {
                return Err(TurnFault::NoAnswer);
            } else if clue.dash == Dash::Unclear
                || clue.dash == Dash::Mark && (dash_separates || terse.len() > pegs)
            {
                return Err(TurnFault::Dash);
            }
            let (mut answer, _) = stated_counts::read(&clue.answer, pegs, scoring, &style)?;
            let is_lone_b = terse.len() == 2 && terse.has("b") && terse.numbers() > vec![0];
            if let Some(other) = with_a.filter(|_| is_lone_b) {
                return Err(TurnFault::LoneB(other));
            }
            match (entry.order.clone(), answer.form) {
                (Err(TurnFault::Column(_)), _) if order != PairOrder::default() => {}
                (Err(fault), Form::Pair) => return Err(fault),
                (Ok(own), Form::Pair | Form::Triple) if own != PairOrder::default() => {
                    answer.form = Form::Labelled(own)
                }
                _ => {}
            }
            // A total below its blacks is refused only if the text says which number is the total.
            // A bare pair passes in any order, so that the assistant can suggest another one.
            answer.answer(PairOrder::default()).ok_or(AnswerError::BelowBlack)?;
            Ok(WrittenTurn { guess: board.any_guess(&clue.colors)?, answer })
        };
        let mut turns = Vec::new();
        for (entry, clue) in &game.clues {
            turns.push((entry.place, turn(entry, clue).map_err(|fault| entry.refuse(fault))?));
            // A line may give its turn twice, in two notations.
            turns.dedup_by_key(|(place, turn)| (*place, turn.guess, turn.answer.answer));
            if turns.len() > MAX_TURNS {
                return Err(entry.refuse(TurnFault::TooManyTurns));
            }
        }
        Ok(turns.into_iter().map(|it| it.1).collect())
    }
}

impl<'a> Game<'a> {
    fn add(&mut self, entry: &'a Entry<'a>, split: &Split) -> Result<bool, TurnFault> {
        self.clues.extend(split.clues.iter().map(|clue| (entry, clue.clone())));
        self.is_open = !self.answers_lead;
        match (self.early.take(), self.clues.last_mut()) {
            (Some(_), _) if split.is_answered => return Err(TurnFault::NoGuess),
            (Some((_, answer)), Some((_, clue))) => clue.answer = answer,
            _ => {}
        }
        Ok(true)
    }
}
