//! The twisty cube's commands.

mod algebra;
mod apply;
mod faces;
mod find;
mod input;
mod net;
pub mod photograph;
mod play;
mod render;
mod scan;
mod scramble;
mod solve;

use clap::Subcommand;
#[cfg(feature = "python")]
pub use {
    faces::{Photographs, explained, sort_by_face},
    solve::advice,
};

/// Turns, scrambles and solves a twisty cube
#[derive(Subcommand)]
#[command(after_help = "Examples:\n  qubik cube play\n  qubik cube apply \"R U R' U'\"\n  \
                        qubik cube solve \"$(qubik cube scramble)\"")]
pub enum Command {
    Play(play::Play),
    Scramble(scramble::Scramble),
    Apply(apply::Apply),
    Solve(solve::Solve),
    Find(find::Find),
    Scan(scan::Scan),
    Render(render::Render),
    /// Prints the turns that undo an algorithm
    #[command(after_help = "Examples:\n  qubik cube invert \"F [R, U] F'\"")]
    Invert(algebra::Algebra),
    /// Writes an algorithm out, joining and cancelling its turns
    #[command(after_help = "Examples:\n  qubik cube simplify \"R L R U U' F F\"")]
    Simplify(algebra::Algebra),
    /// Prints how many repeats of an algorithm bring the cube back
    #[command(after_help = "Examples:\n  qubik cube order \"R U\"")]
    Order(algebra::Algebra),
}

impl Command {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Command::Play(command) => command.run(),
            Command::Scramble(command) => command.run(),
            Command::Apply(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Find(command) => command.run(),
            Command::Scan(command) => command.run(),
            Command::Render(command) => command.run(),
            Command::Invert(command) => command.invert(),
            Command::Simplify(command) => command.simplify(),
            Command::Order(command) => command.order(),
        }
    }
}
