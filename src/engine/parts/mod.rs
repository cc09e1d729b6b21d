//! A long proof, cut into parts that can be searched anywhere and in any order. `docs/long-runs.md` explains how.

mod choice;
mod image;
mod node;
mod outline;
mod part;
mod progress;
#[cfg(test)]
mod tests;
mod tree;

pub use choice::Task;
pub use outline::Piece;
pub use part::{Finding, Part, Question};
pub use tree::Tree;
