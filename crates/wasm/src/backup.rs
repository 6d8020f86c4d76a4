//! The file to which games are exported.

use std::collections::HashMap;

use mastermind_api::{Error, Result};
use mastermind_game::{Codebreaker, store::Key};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::browser::{Browser, KeptGame};

const FORMAT: &str = "mastermind-games";
const VERSION: u64 = 1;

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
}

#[derive(Deserialize)]
struct File {
    games: Vec<KeptGame>,
}

pub(crate) fn export(browser: &Browser) -> Value {
    json!({ "format": FORMAT, "version": VERSION, "games": browser.games })
}

/// Adds each game that the browser lacks, or has at an earlier move, and gives their IDs, oldest
/// first. A file with any fault adds none.
pub(crate) fn import(text: &str, browser: &mut Browser) -> Result<Vec<String>> {
    let foreign = |error| Error::input(format!("this is not a file of exported games: {error}"));
    let Header { format, version } = serde_json::from_str(text).map_err(foreign)?;
    if format != FORMAT {
        return Err(Error::input("this is not a file of exported games"));
    }
    if version != VERSION {
        let message = format!("the file has version {version}, and this release reads {VERSION}");
        return Err(Error::input(message));
    }
    let File { games } = serde_json::from_str(text).map_err(foreign)?;

    let present: HashMap<_, _> = browser.games.iter().map(|kept| (&kept.id, kept)).collect();
    let progress = |game: Codebreaker| (game.view().is_over(), game.view().moves().len());
    let mut added = Vec::new();
    for (number, kept) in (1..).zip(games) {
        let in_place = |error: Error| error.at(format!("game {number}"));
        Key::parse(&kept.id).ok_or_else(|| in_place(Error::input("its ID is damaged")))?;
        let game = kept.resume().map_err(|error| in_place(Error::input(error)))?;
        let known = present.get(&kept.id).and_then(|kept| kept.resume().ok());
        if known.map(progress) < Some(progress(game)) {
            added.push(kept);
        }
    }
    added.sort_by(|a, b| a.updated.cmp(&b.updated));
    browser.changed = added;
    Ok(browser.changed.iter().map(|kept| kept.id.clone()).collect())
}
