//! Lists and numbers the openings, one for each set of positions that symmetries take to each other.

use std::sync::LazyLock;

use crate::board::{Goal, Mark, Placement, Position, Shape, Side, Symmetry};
use crate::engine::search::bits::{Bits, Set};

pub const MOST_PIECES: u32 = 4;

/// The pieces of a position in which the sides have moved by turns. The one that stands for its images is the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Opening {
    pub pieces: u32,
    pub waiter: u64,
    pub mover: u64,
}

impl Opening {
    /// `None` for any position that the table does not hold.
    pub fn of(position: &Position) -> Option<Opening> {
        if !position.is_qubic() {
            return None;
        }
        let cells = |mark| (0..64).filter(|&cell| position.marks()[cell] == mark).map(|cell| 1 << cell).sum::<u64>();
        let [mover, waiter] = [position.to_move(), !position.to_move()].map(|side| cells(Mark::Piece(side)));
        let pieces = (mover | waiter).count_ones();
        let is_held = pieces <= MOST_PIECES && mover.count_ones() == pieces / 2;
        is_held.then_some(Opening { pieces, waiter, mover })
    }

    /// The position, with X as the starter.
    pub fn position(self) -> Position {
        let side = Side::BOTH[self.pieces as usize % 2];
        let mark = |cell: usize| match (self.mover >> cell & 1, self.waiter >> cell & 1) {
            (1, _) => Mark::Piece(side),
            (_, 1) => Mark::Piece(!side),
            _ => Mark::Free,
        };
        Position::from_marks(Shape::QUBIC, Goal::FirstLine, (0..64).map(mark).collect(), side)
            .expect("so few pieces make no line")
    }

    pub fn free(self) -> impl Iterator<Item = usize> {
        members(!(self.mover | self.waiter))
    }

    pub fn after(self, cell: usize) -> Opening {
        Opening { pieces: self.pieces + 1, waiter: self.mover | 1 << cell, mover: self.waiter }
    }

    pub fn image(self, map: &Symmetry) -> Opening {
        Opening { waiter: image(self.waiter, map), mover: image(self.mover, map), ..self }
    }
}

fn members(cells: u64) -> impl Iterator<Item = usize> {
    Bits::<1>::from_words(|_| cells).iter()
}

fn image(cells: u64, map: &Symmetry) -> u64 {
    members(cells).map(|cell| 1 << map[cell].index()).sum()
}

/// The sets of so many cells that none of these symmetries makes less, in order.
fn least_sets(count: u32, maps: &[&Symmetry]) -> Vec<u64> {
    let grow = |sets: Vec<u64>, _| {
        (0..64)
            .flat_map(|top| sets.iter().take_while(move |&&set| set >> top == 0).map(move |set| set | 1 << top))
            .collect()
    };
    let mut sets = (0..count).fold(vec![0], grow);
    sets.retain(|&set| maps.iter().all(|map| image(set, map) >= set));
    sets
}

pub struct Census {
    pub maps: Vec<Symmetry>,
    /// In order. It takes a millisecond to list them, so the table need not.
    pub openings: Vec<Opening>,
}

pub static CENSUS: LazyLock<Census> = LazyLock::new(|| {
    let (maps, mut openings) = (Vec::from_iter(Placement::Anywhere.symmetries(Shape::QUBIC)), Vec::new());
    for pieces in 0..=MOST_PIECES {
        for waiter in least_sets(pieces.div_ceil(2), &Vec::from_iter(&maps)) {
            let keeping = Vec::from_iter(maps.iter().filter(|map| image(waiter, map) == waiter));
            let movers = least_sets(pieces / 2, &keeping).into_iter().filter(|mover| mover & waiter == 0);
            openings.extend(movers.map(|mover| Opening { pieces, waiter, mover }));
        }
    }
    Census { maps, openings }
});

impl Census {
    /// The place of the one that stands for it.
    pub fn place(&self, opening: Opening) -> usize {
        let least = self.maps.iter().fold(opening, |least, map| least.min(opening.image(map)));
        self.openings.binary_search(&least).expect("every opening is listed")
    }
}
