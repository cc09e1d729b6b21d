//! Searching and choosing moves.

mod bits;
mod bot;
mod budget;
mod grid;
mod levels;
mod rules;
mod threats;

pub use bot::{Bot, BotError};
pub use budget::Budget;
