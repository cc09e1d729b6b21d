//! The twisty cube: stickers, turns, notation, pieces and solvers.

mod algorithm;
mod face;
mod fault;
pub(crate) mod find;
mod keyboard;
mod layout;
mod lesson;
mod mask;
mod mend;
mod notation;
mod options;
mod orbit;
mod permutation;
mod pieces;
pub(crate) mod scan;
mod scramble;
mod solve;
mod state;
mod stickers;
mod symmetry;
#[cfg(test)]
mod tests;
mod turn;

pub(crate) use algorithm::Algorithm;
pub(crate) use face::{Face, Size};
pub(crate) use fault::Fault;
pub(crate) use keyboard::{Grip, Hand, KEYBOARD, Key};
pub(crate) use lesson::{Named, Sight, Stage, Step, Syllabus, Topic, exercise, teach};
pub(crate) use mend::Mend;
pub(crate) use notation::NotationError;
pub(crate) use options::{Method, SolveOptions};
pub(crate) use scramble::scramble;
pub(crate) use solve::{
    Building, Bytes, CosetPlan, GODS_NUMBER, Proving, Reached, Recipe, Solution, SolveError, Stopped, Tables, solve,
    solve_shorter, solve_shortest, usual_bound, wanted_table,
};
pub(crate) use state::{State, StateError};
pub(crate) use stickers::Cube;
pub(crate) use turn::Turn;
