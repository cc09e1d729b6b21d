//! A question in the top of a long proof, and what is known of it.

use super::part::{Finding, Lead, Question, Wanted};
use crate::board::Cell;

pub struct Node {
    pub question: Question,
    pub finding: Finding,
    /// What the split that led here made of it.
    pub lead: Lead,
    /// Whether the rules alone answer it, so that a proof need not.
    pub is_evident: bool,
    /// None until it is split.
    pub edges: Vec<Edge>,
    pub parents: Vec<usize>,
    pub is_out: bool,
    pub standing: Standing,
}

/// After this move, this symmetry takes the position to that of this node.
#[derive(Clone, Copy)]
pub struct Edge {
    pub cell: Cell,
    pub symmetry: usize,
    pub node: usize,
}

/// What follows from a node's finding and from those below it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Standing {
    pub wins: Option<bool>,
    /// Whether that answer rests on written proofs alone.
    pub is_proved: bool,
    /// The work thought to be left in showing that the attacker is held, and that it wins.
    pub work: [f32; 2],
    pub out: u32,
}

impl Standing {
    pub fn is_done(&self, wanted: Wanted) -> bool {
        self.wins.is_some() && (self.is_proved || self.wins != wanted)
    }
}

/// The nodes that some moves lead to, each once.
pub fn distinct(edges: &[Edge]) -> impl Iterator<Item = usize> + use<> {
    let mut places: Vec<usize> = edges.iter().map(|edge| edge.node).collect();
    places.sort_unstable();
    places.dedup();
    places.into_iter()
}
