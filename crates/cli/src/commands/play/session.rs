//! The conversation with a player around their games: who they are, and what they want next.

use std::{fmt::Display, mem, ops::ControlFlow};

use mastermind_core::quote;
use mastermind_game::{Codebreaker, Difficulty, Name, Store};

use super::{
    dealer::Dealer,
    left::Slot,
    round,
    screen::{Screen, explain},
};
use crate::{
    commands::{review, rules::difficulties},
    failure::Failure,
    prompt::Prompt,
};

const OFFER: &str =
    "Play again? Type yes or no; easy, medium or hell; or review to weigh each guess.";

pub(crate) struct Session {
    prompt: Prompt,
    /// Who played last in this session.
    player: Option<Name>,
}

/// How a run of games ended.
pub(crate) enum After {
    /// `exit`, Ctrl-C or the end of input.
    Left,
    /// No more games were wanted.
    Declined,
    /// One of the caller's commands was typed in place of an answer.
    Command(String),
}

impl Session {
    pub(super) fn is_terminal(&self) -> bool {
        self.prompt.is_terminal()
    }

    fn screen(&self) -> Screen {
        Screen { is_terminal: self.is_terminal() }
    }

    pub(crate) fn new() -> Result<Self, Failure> {
        Ok(Self { prompt: Prompt::new()?, player: None })
    }

    /// The next line in lower case, or `None` if the player leaves.
    pub(crate) fn command(&mut self) -> Result<Option<String>, Failure> {
        Ok(self.prompt.read("> ")?.map(|line| line.to_lowercase()))
    }

    /// Asks for a name and a difficulty anew. False if the player leaves.
    pub(crate) fn reintroduce(&mut self, dealer: &mut Dealer) -> Result<bool, Failure> {
        (dealer.name, dealer.difficulty) = (None, None);
        self.introduce(dealer)
    }

    /// Asks for whatever the dealer lacks of a name and a difficulty. False if the player leaves.
    pub(super) fn introduce(&mut self, dealer: &mut Dealer) -> Result<bool, Failure> {
        if dealer.name.is_none() {
            let Some((name, difficulty)) = self.ask_name()? else { return Ok(false) };
            (dealer.name, dealer.difficulty) = (Some(name), difficulty.or(dealer.difficulty));
        }
        if dealer.difficulty.is_none() {
            let question = format!("Which difficulty?\n{}", difficulties(&dealer.ruleset));
            dealer.difficulty = self.ask(&question, |line| {
                line.parse().map_err(|_| format!("{} is not a difficulty", quote(line)))
            })?;
        }
        Ok(dealer.difficulty.is_some())
    }

    /// A player who is remembered may skip the question, and name a difficulty at once.
    fn ask_name(&mut self) -> Result<Option<(Name, Option<Difficulty>)>, Failure> {
        let known = self.player.clone().or_else(last_recorded_player);
        let offer = known.as_ref().map(|name| format!(" Press Enter to play as {name}."));
        self.ask(&format!("What is your name?{}", offer.unwrap_or_default()), |line| {
            match (&known, line.parse::<Difficulty>().ok()) {
                (Some(name), level) if line.is_empty() || level.is_some() => {
                    Ok((name.clone(), level))
                }
                _ => line.parse().map(|name| (name, None)),
            }
        })
    }

    /// Plays `game`, and then others like it for as long as the player wants another.
    pub(crate) fn play(
        &mut self,
        mut game: Codebreaker,
        mut slot: Slot,
        dealer: &mut Dealer,
        commands: &[&str],
    ) -> Result<After, Failure> {
        self.player = dealer.name.clone().or(self.player.take());
        while round::play(&mut game, mem::take(&mut slot), &mut self.prompt)? {
            match self.offer(&game, commands)? {
                ControlFlow::Continue(difficulty) => game = dealer.deal_again(&game, difficulty)?,
                ControlFlow::Break(after) => return Ok(after),
            }
        }
        Ok(After::Left)
    }

    /// Asks whether to go on, and at which difficulty if at another. The review and the difficulty
    /// are among the answers, and no questions of their own, so that they never take a line that a
    /// script meant for something else.
    fn offer(
        &mut self,
        game: &Codebreaker,
        commands: &[&str],
    ) -> Result<ControlFlow<After, Option<Difficulty>>, Failure> {
        self.screen().tell(OFFER)?;
        while let Some(line) = self.command()? {
            if let Ok(difficulty) = line.parse() {
                return Ok(ControlFlow::Continue(Some(difficulty)));
            }
            match line.as_str() {
                command if commands.contains(&command) => {
                    return Ok(ControlFlow::Break(After::Command(line)));
                }
                "yes" | "y" | "start" => return Ok(ControlFlow::Continue(None)),
                "no" | "n" => return Ok(ControlFlow::Break(After::Declined)),
                "review" | "r" => {
                    say!()?;
                    review::print(game.view())?;
                    say!()?;
                }
                "" => continue,
                "help" | "?" => {}
                _ => explain("the game is over"),
            }
            self.screen().tell(OFFER)?;
        }
        Ok(ControlFlow::Break(After::Left))
    }

    /// Asks until `read` takes the line.
    fn ask<T, E: Display>(
        &mut self,
        question: &str,
        read: impl Fn(&str) -> Result<T, E>,
    ) -> Result<Option<T>, Failure> {
        loop {
            self.screen().tell(question)?;
            match self.prompt.read("> ")?.map(|line| read(&line)).transpose() {
                Ok(answer) => return Ok(answer),
                Err(refusal) => explain(refusal),
            }
        }
    }
}

fn last_recorded_player() -> Option<Name> {
    let store = Store::default_folder().and_then(Store::open_to_read).ok()?;
    store.games().ok()?.into_iter().max_by_key(|game| game.id).map(|game| game.name)
}
