//! Tests of the engine as a whole.

mod bots;
mod plain;
mod pruning;
mod solver;
mod strongest;
mod zugzwang;

pub(crate) use plain::{Minimax, forcing_plies, full_games, late_positions};
