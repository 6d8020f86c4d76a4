//! One game, from its first prompt to its end or until the player leaves.

use mastermind_api::{Move, read_guess};
use mastermind_core::{Ruleset, printable};
use mastermind_game::{Codebreaker, Store, StoreError};

use super::{
    left::Slot,
    screen::{Screen, explain},
};
use crate::{commands::rules, failure::Failure, prompt::Prompt};

const HELP: &str = "Type a guess, or one of these:
  hint     learn the color of one peg
  rules    read how to play
  give up  see the secret, and lose the game
  exit     leave; mastermind play --resume goes on from here";

enum Typed {
    Move(Move),
    Help,
    Rules,
}

/// False if the player leaves before the end.
pub(super) fn play(
    game: &mut Codebreaker,
    mut slot: Slot,
    prompt: &mut Prompt,
) -> Result<bool, Failure> {
    let screen = Screen { is_terminal: prompt.is_terminal() };
    if game.view().mode().is_ranked()
        && let Err(error) = Store::default_folder().and_then(Store::open_to_read)
    {
        warn("This game will not be recorded", &error);
    }
    screen.start(game.view())?;
    while !game.view().is_over() {
        let Some(line) = prompt.read(&screen.label(game.view()))? else {
            return leave(game, slot, screen.is_terminal).map(|()| false);
        };
        match read(line, game.view().ruleset()) {
            Typed::Help => screen.aside(HELP)?,
            Typed::Rules => screen.aside(&rules::text(game.view().ruleset()))?,
            Typed::Move(next) => match next.make(game) {
                Ok(()) => {
                    // Stored before it is shown, so that no kill can lose what the player saw.
                    let id = store(game, &mut slot, screen.is_terminal);
                    screen.last_move(game.view())?;
                    screen.result(game, id)?;
                }
                Err(refusal) => explain(refusal),
            },
        }
    }
    Ok(true)
}

/// `hint` is always the command. The other words are guesses where they can be, as in word games.
fn read(line: String, rules: &Ruleset) -> Typed {
    match line.to_lowercase().trim_start_matches('/') {
        "hint" => Typed::Move(Move::Hint),
        "give up" => Typed::Move(Move::GiveUp),
        _ if read_guess(rules, &line).is_ok() => Typed::Move(Move::Guess(line)),
        "giveup" | "give-up" => Typed::Move(Move::GiveUp),
        "help" | "?" => Typed::Help,
        "rules" => Typed::Rules,
        _ => Typed::Move(Move::Guess(line)),
    }
}

/// Returns the id under which a ranked game that is over was recorded.
fn store(game: &Codebreaker, slot: &mut Slot, is_terminal: bool) -> Option<i64> {
    if game.view().is_over() {
        return slot
            .finish(game)
            .inspect_err(|error| warn("This game was not recorded", error))
            .ok()?;
    }
    // A person's window may be closed at any time. If saving fails, leaving says so.
    if is_terminal {
        let _ = slot.keep(game);
    }
    None
}

fn leave(game: &Codebreaker, mut slot: Slot, is_terminal: bool) -> Result<(), Failure> {
    if game.view().moves().is_empty() {
        return Ok(());
    }
    match slot.keep(game) {
        Ok(()) if is_terminal => say!("To go on with this game: mastermind play --resume")?,
        Ok(()) => {}
        Err(error) => Failure::from(error).at("this game cannot be resumed").warn(),
    }
    Ok(())
}

fn warn(consequence: &str, error: &StoreError) {
    note!("{consequence}: {}.", printable(&error.to_string()));
}
