//! Runs of face turns, as the searches hold them. A turn is its place in [`MOVES`].

use crate::cube::mask::bits;
use crate::cube::pieces::{MOVES, Pieces};

/// A bit for each of the 18 turns.
pub type TurnSet = u32;
pub const ALL_TURNS: TurnSet = (1 << 18) - 1;

#[inline]
pub fn members(set: TurnSet) -> impl Iterator<Item = u8> {
    bits(set).map(|turn| turn as u8)
}

pub const fn turns_of_face(face: u8) -> TurnSet {
    7 << (3 * face)
}

/// The turns that may come after one. Opposite faces are turned in only one of their two orders.
pub const fn followers(turn: u8) -> TurnSet {
    ALL_TURNS & !turns_of_face(turn / 3) & !turns_of_face(turn / 3 % 3)
}

pub fn inverse(turn: u8) -> u8 {
    turn / 3 * 3 + 2 - turn % 3
}

/// Five bits a turn, the last lowest. Each is stored plus one, so that zeros mark the start.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Path(u128);

impl Path {
    pub const MOST_TURNS: usize = 25;

    #[inline]
    pub fn then(self, turn: u8) -> Path {
        Path(self.0 << 5 | u128::from(turn + 1))
    }

    #[inline]
    pub fn last(self) -> Option<u8> {
        (self.0 as u8 & 31).checked_sub(1)
    }

    #[inline]
    pub fn backwards(self) -> impl Iterator<Item = u8> {
        std::iter::successors(Some(self), |path| Some(Path(path.0 >> 5))).map_while(Path::last)
    }

    pub fn turns(self) -> Vec<u8> {
        let mut turns: Vec<u8> = self.backwards().collect();
        turns.reverse();
        turns
    }

    pub fn applied_to(self, pieces: &Pieces) -> Pieces {
        self.turns().into_iter().fold(*pieces, |pieces, turn| pieces.then(&MOVES[usize::from(turn)]))
    }
}

/// With turns of one face joined, also across a turn of the opposite face.
pub fn joined(turns: impl IntoIterator<Item = u8>) -> Vec<u8> {
    let mut kept: Vec<u8> = Vec::new();
    for turn in turns {
        let mut parallel = (0..kept.len()).rev().take_while(|&at| kept[at] / 3 % 3 == turn / 3 % 3);
        match parallel.find(|&at| kept[at] / 3 == turn / 3) {
            None => kept.push(turn),
            Some(at) => match (kept[at] % 3 + turn % 3 + 2) % 4 {
                0 => drop(kept.remove(at)),
                quarters => kept[at] = turn / 3 * 3 + quarters - 1,
            },
        }
    }
    kept
}
