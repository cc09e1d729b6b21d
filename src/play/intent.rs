//! What goes into a step of a game, and what comes out.

use serde::Deserialize;

use super::{GameId, Seat, Setup};
use crate::board::{Cell, MoveError, Position};
use crate::engine::Bot;

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "type", rename_all = "kebab-case")]
pub enum Action {
    Place { cell: Cell },
    Undo,
    Redo,
    NewGame { setup: Setup },
}

/// An action, with the state of the game that its sender was looking at.
#[derive(Clone, Debug)]
pub struct Intent {
    pub game: GameId,
    pub revision: u32,
    pub from: Seat,
    pub action: Action,
}

/// Work for the host. Every accepted intent also ends the game's running search.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Find a move, and send it back as the bot's intent.
    Search { bot: Bot, position: Position },
    /// Replace this game with its successor.
    Begin(Setup),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("the game has moved on")]
    Stale,
    #[error("you are not playing in this game")]
    NotSeated,
    #[error("it is not your turn")]
    NotYourTurn,
    #[error("there is nothing to undo")]
    NothingToUndo,
    #[error("there is nothing to redo")]
    NothingToRedo,
    #[error(transparent)]
    Move(#[from] MoveError),
}
