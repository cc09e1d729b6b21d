//! The flow of a game as a pure step: a state and an intent in, a state and effects out.

mod game;
mod intent;
mod seat;
mod series;
#[cfg(test)]
mod tests;

pub(crate) use game::{Game, GameId};
pub(crate) use intent::{Action, Effect, Intent, Refusal};
pub(crate) use seat::{Seat, Visitor};
pub(crate) use series::{Score, Setup};
