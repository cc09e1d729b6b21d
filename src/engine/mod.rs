//! Proving positions and choosing moves. `docs/engine.md` explains how the parts work together.

mod bench;
mod bots;
pub(crate) mod fair;
mod first_line;
mod most_lines;
mod openings;
pub(crate) mod parts;
mod proof;
mod search;
mod solver;
pub(crate) mod study;
#[cfg(test)]
pub(crate) mod tests;
mod zugzwang;

pub(crate) use bench::WORKLOAD;
pub(crate) use bots::book::make as make_book;
pub use bots::bot::{Bot, BotError};
pub use bots::player::Player;
pub(crate) use bots::priority::Weights;
pub(crate) use bots::tune::fit_weights;
pub(crate) use bots::zugzwang::self_play::fit_judge;
pub(crate) use first_line::fit::fit_guide;
pub(crate) use openings::draft::Draft as OpeningsDraft;
pub(crate) use proof::{Claim, Verified, verify_stream};
pub use proof::{Proof, ProofError};
pub use search::budget::Budget;
pub use solver::{Solution, Solver, Value};
pub(crate) use zugzwang::fit::fit_network;
