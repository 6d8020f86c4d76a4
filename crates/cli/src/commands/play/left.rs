//! A game's place in the store, from which it can be resumed.

use mastermind_game::{Codebreaker, Mode, Store, StoreError, store::Key};

use crate::failure::Failure;

/// The ID under which one game is kept, once it has one.
#[derive(Default)]
pub(crate) struct Slot(Option<String>);

impl Slot {
    /// The game that was left last.
    pub(crate) fn latest() -> Result<(Self, Codebreaker), Failure> {
        let nothing = || Failure::input("no game was left, so there is none to resume");
        let (id, game) = open()?.last_left()?.ok_or_else(nothing)?;
        Ok((Self(Some(id)), game))
    }

    /// A game that was just dealt or, if it is a daily one that was left, that game as it stood.
    pub(crate) fn or_left_daily(dealt: Codebreaker) -> (Self, Codebreaker) {
        let store = || Store::default_folder().and_then(Store::open_to_read);
        // A game can be played without a store, and leaving it reports a store that fails.
        let is_daily = matches!(dealt.view().mode(), Mode::Daily(_));
        let left = is_daily.then(|| store().and_then(|mut it| it.left_daily(&dealt)).ok()?);
        let Some((id, game)) = left.flatten() else { return (Self::default(), dealt) };
        note!("You left this daily game unfinished, so it goes on from there.");
        (Self(Some(id)), game)
    }

    pub(super) fn keep(&mut self, game: &Codebreaker) -> Result<(), StoreError> {
        open()?.leave(self.0.get_or_insert_with(|| Key::draw().to_string()), game)
    }

    /// Forgets a game that is over. If it is ranked it is recorded, and its number is returned.
    pub(super) fn finish(&mut self, game: &Codebreaker) -> Result<Option<i64>, StoreError> {
        match self.0.take() {
            Some(id) => open()?.finish(&id, game),
            None if game.view().mode().is_ranked() => open()?.record(game),
            None => Ok(None),
        }
    }
}

/// Whether there is a game to resume.
pub(crate) fn any_left() -> bool {
    Store::default_folder().is_ok_and(|folder| Store::has_left(&folder))
}

fn open() -> Result<Store, StoreError> {
    Store::open(Store::default_folder()?)
}
