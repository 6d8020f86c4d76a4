use mastermind_core::{Code, Scoring, Turn};
use mastermind_game::{Codemaker, kata::Reply};

use crate::{Error, Fault, fault::Halt};

/// One game as it was played.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    /// The secret. An adversary has none.
    pub secret: Option<Code>,
    /// With the secret, this seed plays the same game again.
    pub seed: u64,
    /// What happened, in order.
    pub events: Vec<Event>,
    /// Why the game was lost, if it was.
    pub fault: Option<Fault>,
    pub(crate) scoring: Scoring,
}

/// A step of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Event {
    /// A guess was answered. A kata solution got the answer as this reply.
    Turn(Turn, Option<Reply>),
    /// The end of what the solver printed since the last event.
    Printed(String),
}

impl Event {
    /// The turn, if the event is one.
    pub fn turn(&self) -> Option<Turn> {
        match *self {
            Self::Turn(turn, _) => Some(turn),
            Self::Printed(_) => None,
        }
    }
}

/// The codemaker and the seed of one game.
#[derive(Clone, Debug)]
pub(crate) struct Deal {
    pub(crate) codemaker: Codemaker,
    pub(crate) seed: u64,
}

impl Deal {
    pub(crate) fn secret(&self) -> Option<Code> {
        match self.codemaker {
            Codemaker::Secret(secret) => Some(secret),
            Codemaker::Adversary(_) => None,
        }
    }
}

/// Plays games one after another, and replaces the solver's process when it has to.
pub(crate) trait Referee {
    /// Plays until the win, and notes what happens in `events`.
    fn play(&mut self, deal: &Deal, events: &mut Vec<Event>) -> Result<(), Halt>;

    /// Anything that the user should know of how the games were played.
    fn notes(&self) -> Vec<String> {
        Vec::new()
    }
}

impl Game {
    /// Has `referee` play `deal`. There is no game if the run is stopped first.
    pub(crate) fn play(
        referee: &mut dyn Referee,
        deal: &Deal,
        scoring: Scoring,
    ) -> Result<Option<Self>, Error> {
        let mut events = Vec::new();
        let fault = match referee.play(deal, &mut events) {
            Ok(()) => None,
            Err(Halt::Lost(fault)) => Some(fault),
            Err(Halt::Stopped) => return Ok(None),
            Err(Halt::Failed(error)) => return Err(error),
        };
        Ok(Some(Self { secret: deal.secret(), seed: deal.seed, events, fault, scoring }))
    }

    /// The turns, oldest first.
    pub fn turns(&self) -> impl Iterator<Item = Turn> {
        self.events.iter().filter_map(Event::turn)
    }

    /// For each turn, the index of the first earlier turn that had ruled its guess out.
    /// A guess with a blank was never a candidate, so no turn rules it out.
    pub fn ruled_out_by(&self) -> Vec<Option<usize>> {
        let turns: Vec<_> = self.turns().collect();
        let first_against = |(index, turn): (usize, &Turn)| {
            let rules_out = |past: &Turn| !past.fits(self.scoring, turn.guess);
            turns[..index].iter().position(rules_out).filter(|_| !turn.guess.has_blank())
        };
        turns.iter().enumerate().map(first_against).collect()
    }

    /// What the solver printed, oldest first.
    pub fn printed(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.events.iter().filter_map(|event| match event {
            Event::Printed(text) => Some(text.as_str()),
            Event::Turn(..) => None,
        })
    }
}
