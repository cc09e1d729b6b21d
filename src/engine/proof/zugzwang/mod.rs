//! Version 2 of a proof, for first-line with gravity and for avoid-line: a reply to each defence, or a plan for them all.

mod check;
mod extract;
mod remains;
#[cfg(test)]
mod tests;
mod text;

pub use check::verify;
pub use extract::extract;

use crate::board::{Cell, Position, Side};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub position: Position,
    pub winner: Side,
    /// The winner's first move, if it is to move. That leads to the first step, unless the game is then over.
    first: Option<Cell>,
    /// A step leads only to later ones.
    steps: Vec<Step>,
}

/// How the winner goes on from a position with the loser to move. That position is whatever leads to the step.
#[derive(Clone, Debug, PartialEq, Eq)]
enum Step {
    /// One for each defence that does not lose at once.
    Replies(Vec<Reply>),
    /// The winner sets these pairs of cells aside, and wins the smaller position by that step.
    Concede(Vec<Pair>, usize),
    /// The winner answers each cell of a pair with the other, to the end.
    Follow(Vec<Pair>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Reply {
    defence: Cell,
    play: Cell,
    step: usize,
}

/// Two cells that can both be played, or a cell and then the one on top of it.
type Pair = [Cell; 2];

impl Strategy {
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }
}
