use std::io::{self, BufRead, Read};

use mastermind_core::{Code, Position, Ruleset, Turn};
use mastermind_engine::{Advisor, Control};
use mastermind_judge::protocol::{Heard, Listener, MAX_LINE};

use crate::{
    failure::{ErrorKind, Failure, Outcome, Status},
    options::Options,
    strategy::StrategyOptions,
};

/// Play as a bot: our own solver, on the judge's protocol
///
/// Reads `game 4 6 repeats` or `game 4 10 distinct`, writes a guess, reads its answer as
/// `BLACK WHITE`, and so on until the end of input. The judge's lines give any other rules.
#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    strategy: StrategyOptions,
}

pub(crate) fn run(args: Args, options: &Options) -> Outcome {
    options.refuse_json("bot")?;
    let mut bot = Bot { args, options, listener: Listener::default(), solver: None, game: None };
    let mut input = io::stdin().lock();
    for number in 1_u64.. {
        let place = |failure: Failure| failure.at(format_args!("line {number}"));
        let Some(line) = read_line(&mut input).map_err(place)? else { break };
        if let Some(guess) = bot.hear(&line).map_err(place)? {
            say!("{guess}")?;
        }
    }
    Ok(Status::Done)
}

struct Bot<'a> {
    args: Args,
    options: &'a Options,
    listener: Listener,
    /// Kept from game to game under the same rules, for what the advisor has worked out.
    solver: Option<(Ruleset, Advisor)>,
    /// The position, and the guess that awaits its answer.
    game: Option<(Position, Code)>,
}

impl Bot<'_> {
    /// The guess to make, if the line calls for one.
    fn hear(&mut self, line: &str) -> Result<Option<String>, Failure> {
        if line.trim().is_empty() {
            return Ok(None);
        }
        let heard = self.listener.hear(line).map_err(Failure::input)?;
        let position = match (heard, self.game.take()) {
            (Heard::Game(rules), _) => Position::from(self.completed(rules)?),
            (Heard::Answer(answer), Some((position, guess))) => {
                position.after(Turn::new(guess, answer))
            }
            (Heard::Answer(_), None) => {
                return Err(Failure::input("an answer came before its `game` line"));
            }
            _ => return Ok(None),
        };
        if position.is_won() {
            return Ok(None);
        }
        let guess = self.advisor(position.rules())?.choose(&position, &Control::new());
        let guess = guess.map_err(|error| Failure::from(error).with_other_command())?.guess;
        let text = position.notation().format(guess);
        self.game = Some((position, guess));
        Ok(Some(text))
    }

    /// A line of version 1 names only a board, so there the options give the symbols and the rules.
    fn completed(&mut self, heard: Ruleset) -> Result<Ruleset, Failure> {
        if !heard.is_standard() {
            return Ok(heard);
        }
        let mut own = self.options.board.rules();
        if own.secret_list.is_none() {
            own.board = Some(heard.board().to_string());
            (own.pegs, own.colors, own.repeats) = (None, None, None);
        }
        let rules = own.ruleset()?;
        self.listener.assume(rules.clone());
        Ok(rules)
    }

    fn advisor(&mut self, rules: &Ruleset) -> Result<&Advisor, Failure> {
        let solver = match self.solver.take() {
            Some(solver) if solver.0 == *rules => solver,
            _ => (rules.clone(), self.args.strategy.advisor(rules)?),
        };
        Ok(&self.solver.insert(solver).1)
    }
}

fn read_line(input: &mut impl BufRead) -> Result<Option<String>, Failure> {
    let mut line = Vec::new();
    let read = input.take(MAX_LINE as u64 + 1).read_until(b'\n', &mut line);
    read.map_err(|error| {
        Failure::new(ErrorKind::Io, format!("cannot read standard input: {error}"))
    })?;
    if line.len() > MAX_LINE && !line.ends_with(b"\n") {
        return Err(Failure::new(ErrorKind::Limit, format!("a line has at most {MAX_LINE} bytes")));
    }
    Ok((!line.is_empty()).then(|| String::from_utf8_lossy(&line).into_owned()))
}
