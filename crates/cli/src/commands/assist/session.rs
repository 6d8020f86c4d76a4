//! Turns typed one at a time.

use mastermind_api::{Assist, Error, Remedy, RuleOptions};
use mastermind_core::{notation::Transcript, printable, quote};
use mastermind_engine::assist::Reading;
use mastermind_reader::{TurnError, TurnFault, TurnReader};
use strum::VariantArray;

use super::report::answer;
use crate::{
    commands::rules,
    failure::{Failure, Outcome, Status, as_options},
    prompt::Prompt,
};

const COMMANDS: &str = "Other commands:
  undo   take back the last turn       all    list every candidate
  new    start another game            show   repeat the advice
  help   show this                     exit   leave
An option such as --scoring per-peg or --answers white-black reads the turns another way.";

/// So many lines are kept from above the first turn, for the header that may be among them.
const HEAD_LINES: usize = 20;

/// A game that grows by a line at a time.
struct Game {
    /// The turns that came before the prompt, and the rules.
    start: Transcript,
    rules: RuleOptions,
    reader: TurnReader,
    head: Vec<String>,
    lines: Vec<String>,
    readings: Vec<Reading>,
}

pub(super) fn run(request: &Assist, start: Transcript) -> Outcome {
    let mut reader = match start.turns[..] {
        [] => request.turns.reader(&request.rules)?,
        _ => request.turns.reader_on(start.notation().clone(), &request.rules)?,
    };
    let (_, turn) = rules::example(start.rules());
    let turn = start.notation().format_turn(turn);
    let help = format!("Type each guess with its answer, as in {turn}. {COMMANDS}");
    let rules = request.rules.clone();
    reader.scoring = Some(start.scoring());
    let mut game =
        Game { start, rules, reader, head: Vec::new(), lines: Vec::new(), readings: Vec::new() };
    let mut prompt = Prompt::new()?;
    if prompt.is_terminal() {
        say!("{help}\n")?;
    }
    let mut status = answer(request, &game.transcript()?, false)?;
    let mut has_lost_a_line = false;
    for number in 1.. {
        let label = format!("turn {}> ", game.transcript()?.turns.len() + 1);
        let Some(mut line) = prompt.read(&label)? else { break };
        let command = line.to_lowercase().replace('=', " ");
        let so_far = game.transcript()?;
        let reading = Reading::VARIANTS.iter().copied().find(|&reading| {
            // A bare `black` or `total` could be part of a turn.
            let is_named = command == <&str>::from(reading)
                && !matches!(reading, Reading::Black | Reading::Total);
            is_named || command == Remedy::of(reading, &reading.apply(so_far.clone())).option()
        });
        match (command.as_str(), reading) {
            ("", _) => continue,
            ("quit", _) => break,
            ("help" | "?", _) => {
                say!("{help}")?;
                continue;
            }
            ("all" | "show", _) => {}
            ("new", _) => while game.undo() {},
            ("undo", _) if !game.undo() => {
                note!("There is no turn to take back.");
                continue;
            }
            ("undo", _) => {}
            (_, Some(reading)) => game.readings.push(reading),
            _ => {
                if prompt.is_terminal() && game.is_bare_guess(&line) {
                    let Some(answer) = prompt.read("answer> ")? else { break };
                    line = format!("{line}={answer}");
                }
                let added = game.add(&line);
                if added != Ok(true) {
                    has_lost_a_line |= added.is_err();
                    complain(added.err(), &line, (!prompt.is_terminal()).then_some(number));
                    continue;
                }
            }
        }
        say!()?;
        let request = Assist { all: request.all || command == "all", ..request.clone() };
        status = answer(&request, &game.transcript()?, false)?;
    }
    Ok(match (prompt.is_terminal(), has_lost_a_line) {
        (true, _) => Status::Done,
        (false, true) => Status::BadInput,
        (false, false) => status,
    })
}

/// Says why a line was not taken as a turn. Only a line from a pipe has a number.
fn complain(error: Option<TurnError>, line: &str, number: Option<usize>) {
    let fault = |error: TurnError| {
        format!("{}{}", error.fault, as_options(&Error::from(error.clone()).remedies))
    };
    match (error.map(|error| printable(&fault(error))), number) {
        (Some(fault), Some(number)) => note!("error: line {number}, {}: {fault}", quote(line)),
        (Some(fault), None) => note!("error: {fault}"),
        (None, Some(number)) => note!("note: skipped line {number}, {}", quote(line)),
        (None, None) => note!("That is no turn and no command: try `help`."),
    }
}

impl Game {
    fn transcript(&self) -> Result<Transcript, Failure> {
        let mut typed = self.read(&self.lines)?;
        typed.turns.splice(..0, self.start.turns.iter().copied());
        let rules = self.rules.added_to(typed.rules().clone())?;
        let hints = [typed.hints(), self.start.hints()].concat();
        let transcript = typed.with_rules(rules)?.with_hints(hints)?;
        Ok(self.readings.iter().fold(transcript, |transcript, reading| reading.apply(transcript)))
    }

    fn read(&self, lines: &[String]) -> Result<Transcript, TurnError> {
        self.reader.read(&[&self.head, lines].concat().join("\n"), &[""; 0])
    }

    /// Takes in a line, and says whether it held a turn, the answer to the guess above it, or a
    /// hint. A line that is refused changes nothing.
    fn add(&mut self, line: &str) -> Result<bool, TurnError> {
        let lines = [&self.lines[..], &[line.to_owned()]].concat();
        let is_turn = match self.read(&lines) {
            Err(error) if error.fault == TurnFault::NoTurns => return Ok(false),
            read => {
                let (now, before) = (read?.position(), self.read(&self.lines)?.position());
                (now.turns(), now.hints()) != (before.turns(), before.hints())
            }
        };
        if is_turn {
            self.lines = lines;
        } else if self.lines.is_empty() && self.head.len() < HEAD_LINES {
            self.head.push(line.to_owned());
        }
        Ok(is_turn)
    }

    /// Takes back the last turn, if there is one.
    fn undo(&mut self) -> bool {
        if !self.lines.is_empty() {
            // A turn may have taken several lines.
            let turns =
                |game: &Self| game.read(&game.lines).map_or(usize::MAX, |read| read.turns.len());
            let before = turns(self);
            while self.lines.pop().is_some() && turns(self) >= before {}
            return true;
        }
        self.start.turns.pop().is_some()
    }

    /// Whether `line` is a guess that still needs its answer.
    fn is_bare_guess(&self, line: &str) -> bool {
        let fault = |turn: &str| self.reader.read("", &[turn]).err().map(|error| error.fault);
        fault(line).is_some()
            && matches!(fault(&format!("{line}=")), None | Some(TurnFault::NoAnswer))
    }
}
