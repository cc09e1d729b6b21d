//! Noughts and crosses on any n^d board: the rules, a solver that proves positions, and bots. And twisty cubes.
//!
//! | To | Use |
//! |---|---|
//! | Name cells and list lines | [`Shape`], [`Cell`], [`Line`] |
//! | Read, write and play positions | [`Position`] |
//! | Play Score Four, or any [`Goal`] with falling pieces | [`Position::with_gravity`], [`Position::legal_moves`] |
//! | Choose moves | [`Bot`] for one, [`Player`] for a game |
//! | Prove values, and check the proofs | [`Solver`], [`Proof`] |
//! | Limit or stop a search | [`Budget`] |
//! | Turn, scramble and solve a twisty cube | [`twisty`] |
//!
//! A game between two bots:
//!
//! ```
//! use qubik::{Bot, Budget, Goal, Outcome, Position, Side};
//!
//! // On 3x3x3 the side that starts can always win, and the strongest bot does.
//! let mut position = Position::new("3x3x3".parse()?, Goal::FirstLine);
//! let rules: Bot = "rules".parse()?;
//! while position.outcome().is_none() {
//!     let bot = if position.to_move() == Side::X { Bot::STRONGEST } else { rules };
//!     position.play(bot.choose(&position, 1, Budget::nodes(100_000))?)?;
//! }
//! assert_eq!(position.outcome(), Some(Outcome::Win(Side::X)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The value of each move. After X takes a corner of the flat board, only the centre saves O:
//!
//! ```
//! use qubik::{Budget, Position, Solver, Value};
//!
//! let (position, mut solver): (Position, _) = ("3x3 x.. ... ...".parse()?, Solver::new());
//! let mut safe = Vec::new();
//! for cell in position.legal_moves() {
//!     let mut next = position.clone();
//!     next.play(cell)?;
//!     if solver.solve(&next, Budget::UNLIMITED).value != Some(Value::Win) {
//!         safe.push(position.shape().cell_name(cell));
//!     }
//! }
//! assert_eq!(safe, ["b2"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The default `app` feature is the `qubik` program, and adds nothing to this API. With `default-features = false` the
//! library builds far sooner, needs no C compiler, and touches no file, socket, terminal or clock. The `service` and `browser` features are
//! the part of the program that builds for WebAssembly, and add nothing to this API either. Nor does `python`.
//!
//! With serde, a [`Cell`] is its index and a [`Side`] is `"x"` or `"o"`. A [`Shape`], [`Goal`], [`Position`] or [`Bot`]
//! is the text that it prints.

#![warn(missing_debug_implementations)]
// Only the program uses most of the cube, the pictures and the game flow. They are built without it to show that they are pure.
// With it, nothing is let off.
#![cfg_attr(not(feature = "app"), allow(dead_code, unused_imports))]

mod board;
#[cfg(all(feature = "browser", target_family = "wasm"))]
mod browser;
#[cfg(feature = "app")]
mod cli;
mod cube;
mod engine;
#[cfg(feature = "app")]
mod entrant;
#[cfg(feature = "app")]
mod host;
#[cfg(feature = "app")]
mod jobs;
#[cfg(feature = "app")]
mod league;
mod memory;
mod play;
#[cfg(feature = "python")]
mod python;
#[cfg(feature = "app")]
mod server;
#[cfg(feature = "service")]
mod service;
#[cfg(feature = "service")]
mod store;
#[cfg(test)]
mod testing;
mod text;
mod threads;
#[cfg(feature = "app")]
mod tui;
pub mod twisty;
mod view;

pub use board::{
    Cell, CellError, Goal, GoalError, Line, Mark, MoveError, Outcome, Position, PositionError, Shape, ShapeError, Side,
};
pub use engine::{Bot, BotError, Budget, Player, Proof, ProofError, Solution, Solver, Value};

/// Runs the program on the process's arguments.
#[cfg(feature = "app")]
#[doc(hidden)]
pub fn main() -> std::process::ExitCode {
    cli::main(std::env::args_os().collect())
}
