//! The table's file, and looking positions up in it.
//!
//! After [`HEADING`], each opening has one byte, in the order of the census:
//!
//! ```text
//! | 2 bits: 0 not solved yet, 1 loss, 2 draw, 3 win | 6 bits: a move that keeps that value |
//! ```

use super::census::{CENSUS, Opening};
use crate::board::{Cell, Position};

pub const HEADING: &[u8] = b"qubik openings 1\n";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    /// The mover's: 1, 0 or -1.
    pub score: i32,
    /// When all moves lose, one that resists.
    pub cell: usize,
}

impl Entry {
    pub fn read(byte: u8) -> Option<Entry> {
        (byte >= 64).then(|| Entry { score: i32::from(byte / 64) - 2, cell: usize::from(byte % 64) })
    }

    pub fn byte(self) -> u8 {
        64 * (self.score + 2) as u8 + self.cell as u8
    }
}

/// What the table says of a position.
pub struct Known {
    /// The mover's: 1, 0 or -1.
    pub score: i32,
    /// A move that keeps it, and its images under the position's own symmetries. It is in order, and never empty.
    pub moves: Vec<Cell>,
}

/// The table is linked into a program only if this is called. The site's service must not.
pub fn look_up(position: &Position) -> Option<Known> {
    let opening = Opening::of(position)?;
    let place = CENSUS.place(opening);
    let Entry { score, cell } = Entry::read(*include_bytes!("table.bin").strip_prefix(HEADING)?.get(place)?)?;
    let maps = CENSUS.maps.iter().filter(|map| CENSUS.openings[place].image(map) == opening);
    let mut moves = Vec::from_iter(maps.map(|map| map[cell]));
    moves.sort_unstable();
    moves.dedup();
    Some(Known { score, moves })
}
