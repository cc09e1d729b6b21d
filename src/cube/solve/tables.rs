//! The two-phase solver's tables: 10 MB, built in memory.

use std::{array, thread};

use super::coordinates::{distances, flip, order, slice, turn_table, twist};

/// The turns that keep a cube in the subgroup: any of U and D, and half turns of the rest.
pub const PHASE_TWO_MOVES: [u8; 10] = [0, 1, 2, 4, 7, 9, 10, 11, 13, 16];
pub const FLIPS: usize = 2048;
pub const SLICES: usize = 495;
pub const ORDERS_OF_EIGHT: usize = 40_320;

/// A table named after one coordinate says how turns change it. One named after two holds their distance from solved.
pub struct TwoPhase {
    pub twist: Vec<[u16; 18]>,
    pub flip: Vec<[u16; 18]>,
    pub slice: Vec<[u16; 18]>,
    pub twist_flip: Vec<u8>,
    pub twist_slice: Vec<u8>,
    pub flip_slice: Vec<u8>,
    /// In phase two: the orders of the corners, of the top and bottom edges, and of the middle edges.
    pub corners: Vec<[u16; 10]>,
    pub edges: Vec<[u16; 10]>,
    pub middle: Vec<[u16; 10]>,
    pub middle_corners: Vec<u8>,
    pub middle_edges: Vec<u8>,
}

impl TwoPhase {
    pub fn build() -> TwoPhase {
        let all = array::from_fn(|index| index as u8);
        let (twist, flip, slice) =
            (turn_table(2187, all, twist), turn_table(FLIPS, all, flip), turn_table(SLICES, all, slice));
        thread::scope(|scope| {
            // The largest takes as long as the rest together. Where there are no threads, it is built afterwards.
            let largest = thread::Builder::new().spawn_scoped(scope, || distances(&twist, &flip));
            let corners = turn_table(ORDERS_OF_EIGHT, PHASE_TWO_MOVES, |pieces| order(&pieces.corners));
            let edges = turn_table(ORDERS_OF_EIGHT, PHASE_TWO_MOVES, |pieces| order(&pieces.edges[..8]));
            let middle = turn_table(24, PHASE_TWO_MOVES, |pieces| order(&pieces.edges[8..]));
            TwoPhase {
                twist_slice: distances(&twist, &slice),
                flip_slice: distances(&flip, &slice),
                middle_corners: distances(&middle, &corners),
                middle_edges: distances(&middle, &edges),
                twist_flip: largest
                    .ok()
                    .and_then(|thread| thread.join().ok())
                    .unwrap_or_else(|| distances(&twist, &flip)),
                twist: twist.clone(),
                flip: flip.clone(),
                slice: slice.clone(),
                corners,
                edges,
                middle,
            }
        })
    }
}
