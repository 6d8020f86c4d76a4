//! The judge's side of the bot protocol.

use std::{ffi::OsString, process::Command};

use mastermind_core::{Code, Notation, Position, RulesetError, Turn, quote};
use mastermind_engine::Control;

use crate::{
    Error, Event, Fault, FaultKind,
    fault::Halt,
    game::{Deal, Referee},
    process::{Channel, Process},
    protocol::{answer_line, game_line, list_lines},
    terms::{Start, Terms},
};

pub(crate) struct BotReferee<'a> {
    program: &'a OsString,
    arguments: &'a [OsString],
    terms: &'a Terms,
    control: &'a Control,
    start: Start,
    game_line: String,
    /// A process that has won all its games so far.
    process: Option<Process>,
}

impl<'a> BotReferee<'a> {
    pub(crate) fn new(
        program: &'a OsString,
        arguments: &'a [OsString],
        terms: &'a Terms,
        control: &'a Control,
    ) -> Self {
        let (start, game_line) = (Start::new(terms), game_line(&terms.ruleset));
        Self { program, arguments, terms, control, start, game_line, process: None }
    }

    fn start(&self) -> Result<Process, Error> {
        let mut command = Command::new(self.program);
        command.args(self.arguments);
        Process::start(command, Channel::Standard, self.control)
            .map_err(|error| Error::Start(self.program.to_string_lossy().into(), error))
    }

    fn converse(
        &mut self,
        bot: &mut Process,
        mut is_new: bool,
        deal: &Deal,
        events: &mut Vec<Event>,
    ) -> Result<(), Halt> {
        let (ruleset, mut codemaker) = (&self.terms.ruleset, deal.codemaker.clone());
        if is_new {
            let lines = list_lines(ruleset).chain([self.game_line.clone()]);
            bot.send_all(lines, self.terms.start_timeout)?;
        } else {
            bot.send(&self.game_line)?;
        }
        let mut position = Position::from(ruleset.clone());
        for _ in 0..self.terms.tries {
            let line = if is_new {
                self.start.first_line(bot)
            } else {
                bot.receive(self.terms.move_timeout)
            };
            let guess = read_guess(&position, &line.map_err(|halt| explain(halt, bot, is_new))?)?;
            is_new = false;
            let answer = codemaker.answer(ruleset.scoring(), guess);
            events.extend(bot.take_printed());
            events.push(Event::Turn(Turn::new(guess, answer), None));
            position.play(Turn::new(guess, answer));
            bot.send(answer_line(answer))?;
            if answer == ruleset.win() {
                return Ok(());
            }
        }
        if bot.has_read_nothing() && self.terms.tries > 1 {
            let message = "it writes guesses, but never reads its input";
            return Err(Fault::new(FaultKind::NotReading, message).into());
        }
        let message = format!("no win within {} tries", self.terms.tries);
        Err(Fault::new(FaultKind::OutOfTries, message).into())
    }
}

fn read_guess(position: &Position, line: &str) -> Result<Code, Fault> {
    let line = line.trim_start_matches('\u{feff}').trim();
    let notation = position.notation();
    let read = |notation: &Notation| -> Result<Code, RulesetError> {
        let guess = notation.parse_foreign_guess(line)?;
        position.check_guess(guess).map(|()| guess)
    };
    read(notation).or_else(|error| {
        // Version 1 does not send the symbols, so a bot may write the default ones. They are
        // accepted unless one of them is also among the game's own, which would be ambiguous.
        let default = Notation::new(notation.board());
        let clash = |symbol: &String| default.symbols().contains(&symbol.to_uppercase());
        read(&default).ok().filter(|_| !notation.symbols().iter().any(clash)).ok_or_else(|| {
            Fault::new(FaultKind::IllegalLine, format!("illegal line {}: {error}", quote(line)))
        })
    })
}

/// Adds the likeliest cause to a timeout or an exit. Only a new bot is suspected of not flushing
/// its output, since one whose guesses have arrived before evidently does.
fn explain(halt: Halt, bot: &mut Process, is_new: bool) -> Halt {
    let Halt::Lost(mut fault) = halt else { return halt };
    fault.message += match fault.kind {
        FaultKind::Timeout if bot.has_read_nothing() => "; it never read its input",
        FaultKind::Timeout if bot.has_unfinished_line() => "; its last line has no line break",
        FaultKind::Timeout if is_new && bot.stirs_at_end_of_input() => {
            "; it was waiting for input: does it flush its output after each guess?"
        }
        FaultKind::Crash if bot.succeeded() => "; one process must play many games",
        _ => "",
    };
    fault.into()
}

impl Referee for BotReferee<'_> {
    fn play(&mut self, deal: &Deal, events: &mut Vec<Event>) -> Result<(), Halt> {
        let is_new = self.process.is_none();
        let mut bot = self.process.take().map_or_else(|| self.start(), Ok)?;
        let result = self.converse(&mut bot, is_new, deal, events);
        events.extend(bot.take_printed());
        self.process = result.is_ok().then_some(bot);
        result
    }
}

impl Drop for BotReferee<'_> {
    fn drop(&mut self) {
        if let Some(bot) = self.process.take() {
            bot.dismiss();
        }
    }
}
