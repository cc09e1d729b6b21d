//! The twisty cube: stickers, turns, notation, pieces and solvers.

mod algorithm;
mod face;
mod fault;
mod notation;
mod pieces;
mod scramble;
mod solve;
mod stickers;
#[cfg(test)]
mod tests;
mod turn;

pub(crate) use algorithm::Algorithm;
pub(crate) use face::{Face, Size};
pub(crate) use fault::Fault;
pub(crate) use notation::NotationError;
pub(crate) use scramble::scramble;
pub(crate) use solve::{GODS_NUMBER, NODES_PER_STOP, Solution, SolveError, Stage, Tables, solve, teach};
pub(crate) use stickers::Cube;
pub(crate) use turn::Turn;
