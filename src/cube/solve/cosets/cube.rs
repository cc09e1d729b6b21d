//! A cube as two vectors, which any axial turn changes in a few instructions.

use std::array;

use crate::cube::pieces::Pieces;
use crate::cube::symmetry::Placed;
use crate::memory::vector::{Shuffler, Vector};

/// Each place holds one of 24 values. Rows of 32 need no check of the index.
pub const ROW: usize = 32;

#[derive(Clone, Copy)]
pub struct Vectors {
    /// The piece, plus eight times its twist.
    pub corners: Vector,
    /// Twice the piece, plus its flip.
    pub edges: Vector,
}

fn vector(mut bytes: impl Iterator<Item = u8>) -> Vector {
    Vector::new(array::from_fn(|_| bytes.next().unwrap_or(0)))
}

pub fn corner(place: usize, held: usize) -> Placed {
    Placed { place: place as u8, piece: held as u8 % 8, turned: held as u8 / 8 % 3 }
}

pub fn edge(place: usize, held: usize) -> Placed {
    Placed { place: place as u8, piece: held as u8 / 2 % 12, turned: held as u8 % 2 }
}

impl Vectors {
    pub fn of(pieces: &Pieces) -> Vectors {
        Vectors {
            corners: vector(pieces.placed_corners().map(|corner| corner.piece + 8 * corner.turned)),
            edges: vector(pieces.placed_edges().map(|edge| 2 * edge.piece + edge.turned)),
        }
    }

    pub fn is_solved(&self) -> bool {
        self.corners.bytes()[..8] == Pieces::SOLVED.corners
            && self.edges.bytes()[..12] == Pieces::SOLVED.edges.map(|piece| 2 * piece)
    }
}

/// What a turn or a symmetry does to the places of the edges.
#[derive(Clone, Copy)]
pub struct EdgeMove {
    from: Vector,
    flips: Vector,
}

impl EdgeMove {
    /// From what it makes of a solved cube.
    pub fn new(pieces: &Pieces) -> EdgeMove {
        EdgeMove { from: vector(pieces.edges.into_iter()), flips: vector(pieces.flips.into_iter()) }
    }

    /// For any bytes that have the flip as their lowest bit.
    #[inline(always)]
    pub fn applied_to(&self, edges: Vector, shuffler: Shuffler) -> Vector {
        shuffler.pick(edges, self.from).xor(self.flips)
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    pub edges: EdgeMove,
    from: Vector,
    twists: Vector,
}

impl Move {
    /// From what it makes of a solved cube.
    pub fn new(pieces: &Pieces) -> Move {
        let twists = vector(pieces.twists.into_iter().map(|twist| 8 * twist));
        Move { edges: EdgeMove::new(pieces), from: vector(pieces.corners.into_iter()), twists }
    }

    #[inline(always)]
    pub fn applied_to(&self, cube: &Vectors, shuffler: Shuffler) -> Vectors {
        let corners = shuffler.pick(cube.corners, self.from).wrapping_add(self.twists);
        // Taking a whole twist from less than one wraps round to a larger byte.
        let untwisted = corners.wrapping_add(Vector::new([24u8.wrapping_neg(); 16]));
        Vectors { corners: corners.min(untwisted), edges: self.edges.applied_to(cube.edges, shuffler) }
    }
}
