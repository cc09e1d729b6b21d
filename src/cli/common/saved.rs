//! Finds the owner's saved games by the ids that people type, and links to them.

use anyhow::{Context, bail};

use crate::board::excerpt;
use crate::play::{GameId, Visitor};
use crate::server::DEFAULT_PORT;
use crate::store::{Listed, Store, StoreError};

/// So that a slip of the finger deletes nothing.
const LEAST_DIGITS: usize = 4;

/// A link to the page, where `qubik` serves it unless it is told otherwise.
pub fn on_page(fragment: &str) -> String {
    format!("http://127.0.0.1:{DEFAULT_PORT}/{fragment}")
}

/// Reads each game only when it is wanted. One that has been deleted by then is left out.
pub fn games(store: &Store, ids: Vec<GameId>) -> impl Iterator<Item = Listed> {
    let games = ids.into_iter().map(|id| (id, store.game(Visitor::Owner, id)));
    games.filter(|(_, saved)| !matches!(saved, Err(StoreError::NoSuchGame(_))))
}

/// The last played first.
pub fn all(store: &Store) -> anyhow::Result<Vec<GameId>> {
    Ok(store.latest_ids(Visitor::Owner, u32::MAX)?)
}

pub fn last(store: &Store) -> anyhow::Result<GameId> {
    store.latest_ids(Visitor::Owner, 1)?.pop().context("there are no saved games")
}

pub fn is_like_an_id(text: &str) -> bool {
    text.len() >= LEAST_DIGITS && text.bytes().all(|byte| byte.is_ascii_hexdigit())
}

/// The one game whose id begins so.
pub fn find(store: &Store, start: &str) -> anyhow::Result<GameId> {
    let (start, quoted) = (start.trim().to_ascii_lowercase(), excerpt(start));
    if start.len() < LEAST_DIGITS {
        bail!("'{quoted}' is too short: give at least {LEAST_DIGITS} digits of an id from `qubik history`");
    }
    match store.ids_from(Visitor::Owner, &start)?[..] {
        [game] => Ok(game),
        [] => bail!("there is no saved game '{quoted}': `qubik history` lists them"),
        ref several => bail!(
            "{} saved games begin with '{quoted}': give more of the id, from `qubik history --json`",
            several.len()
        ),
    }
}
