//! Version 1 of a proof, for first-line without gravity: chains of threats, and replies to the defences that stop them.

mod check;
mod extract;
mod text;

pub use check::verify;
pub use extract::{chain_wins, extract};

use crate::board::{Cell, Position, Side, Symmetry};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Strategy {
    pub position: Position,
    pub winner: Side,
    symmetries: Vec<Symmetry>,
    /// Where the position leads. It has a move exactly when the winner is to move.
    start: Link,
    steps: Vec<Step>,
}

/// A position with the loser to move, and an answer to each of its moves.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Step {
    position: Position,
    /// Runs of the winner's threats. Each answers every defence that does not stop it.
    chains: Vec<Vec<Cell>>,
    /// The answers to the other defences.
    replies: Vec<(Cell, Link)>,
}

/// After the winner's move, this symmetry takes the position to that of this step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Link {
    play: Option<Cell>,
    step: usize,
    symmetry: usize,
}

/// What the text has after its start.
enum Item {
    Symmetry(Symmetry),
    Step(Step),
}

impl Strategy {
    pub fn step_count(&self) -> usize {
        self.steps.len()
    }

    /// Each position in which the winner's move is spelled out, with that move.
    pub fn choices(&self) -> impl Iterator<Item = (Position, Cell)> {
        let replies = self.steps.iter().flat_map(|step| {
            step.replies.iter().filter_map(|&(defence, link)| {
                let mut position = step.position.clone();
                position.play(defence).ok()?;
                Some((position, link.play?))
            })
        });
        self.start.play.map(|cell| (self.position.clone(), cell)).into_iter().chain(replies)
    }
}

#[cfg(test)]
mod tests;
