//! A cube of any size as orbits: the sets of pieces that turns mix only among themselves.
//!
//! Every orbit has 24 slots, four on each face, and each slot is one sticker. A corner so fills three slots, a middle
//! edge two, and a wing or a centre one. The middle of an odd cube's face is in no orbit, as no face or wide turn moves
//! it. These are the orbits of a 7x7x7, each marked at its first slot on a face:
//!
//! ```text
//!   C W W M . . .      C corners          X, T, O centres: on a diagonal, on a middle line, or oblique
//!   . X O T O . .      W wings
//!   . . X T . . .      M middle edges
//! ```

use std::array;

use arrayvec::ArrayVec;

use super::{Face, Size, Turn};

pub const SLOTS: usize = 24;
/// As many as a 7x7x7 has.
const MOST_ORBITS: usize = 10;

/// A face, and the quarter turns clockwise from the face's first slot. It also names the piece that belongs there.
///
/// A turn of the whole cube moves the slots of all orbits alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Slot(u8);

impl Slot {
    pub fn all() -> [Slot; SLOTS] {
        array::from_fn(|at| Slot(at as u8))
    }

    pub fn on(face: Face, quarters: usize) -> Slot {
        Slot(4 * face as u8 + (quarters % 4) as u8)
    }

    pub fn index(self) -> usize {
        self.0.into()
    }

    pub fn face(self) -> Face {
        Face::ALL[self.index() / 4]
    }

    /// The other slot of the same edge: a middle edge's other sticker, or the wing that pairs with this one.
    pub fn across(self) -> Slot {
        static ACROSS: std::sync::LazyLock<[Slot; SLOTS]> = std::sync::LazyLock::new(|| {
            let edges = Orbit::new(Size::THREE, 0, 1);
            Slot::all().map(|slot| edges.slot(edges.piece(slot)[1]).expect("a middle edge's stickers share an orbit"))
        });
        ACROSS[self.index()]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Corner,
    MiddleEdge,
    Wing,
    Centre,
}

/// It is named by the row and column of its first slot on any face, counted from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Orbit {
    pub size: Size,
    pub row: u8,
    pub column: u8,
}

impl Orbit {
    pub fn new(size: Size, row: u8, column: u8) -> Orbit {
        Orbit { size, row, column }
    }

    /// In reading order, so the corners come first.
    pub fn all(size: Size) -> impl Iterator<Item = Orbit> {
        let n = size.get() as u8;
        // The rest of the top row holds the second stickers of wings.
        let columns = move |row| if row == 0 { 0..n.div_ceil(2) } else { row..n - 1 - row };
        (0..n / 2).flat_map(move |row| columns(row).map(move |column| Orbit { size, row, column }))
    }

    /// Its place among [`Orbit::all`].
    pub fn index(self) -> usize {
        Orbit::all(self.size).take_while(|&other| other != self).count()
    }

    pub fn kind(self) -> Kind {
        match (self.row, usize::from(self.column)) {
            (0, 0) => Kind::Corner,
            (0, column) if 2 * column + 1 == self.size.get() => Kind::MiddleEdge,
            (0, _) => Kind::Wing,
            _ => Kind::Centre,
        }
    }

    pub fn sticker(self, slot: Slot) -> usize {
        let (n, first) = (self.size.get(), (usize::from(self.row), usize::from(self.column)));
        let (row, column) = (0..slot.0 % 4).fold(first, |(row, column), _| (column, n - 1 - row));
        (slot.face() as usize * n + row) * n + column
    }

    pub fn slot(self, sticker: usize) -> Option<Slot> {
        let face = Face::ALL[sticker / self.size.per_face()];
        (0..4).map(|quarters| Slot::on(face, quarters)).find(|&slot| self.sticker(slot) == sticker)
    }

    /// The stickers of the piece in a slot: the slot's own first, and a corner's others clockwise.
    pub fn piece(self, slot: Slot) -> ArrayVec<usize, 3> {
        let (own, cubie) = self.size.place(self.sticker(slot));
        let is_showing = |face: &Face| *face != own && cubie.dot(face.normal()) == self.size.get() as i32 - 1;
        let mut faces: ArrayVec<Face, 3> = [own].into_iter().chain(Face::ALL.into_iter().filter(is_showing)).collect();
        if faces.is_full() && own.normal().cross(faces[1].normal()) == faces[2].normal() {
            faces.swap(1, 2);
        }
        faces.into_iter().map(|face| self.size.sticker(face, cubie)).collect()
    }

    /// Where a turn takes each slot's piece.
    pub fn destinations(self, turn: Turn) -> [Slot; SLOTS] {
        let moved = turn.destinations();
        Slot::all().map(|slot| self.slot(moved[self.sticker(slot)]).expect("turns keep a sticker in its orbit"))
    }
}

/// For each of [`Orbit::all`], the piece in each slot. Centres of one colour are alike, so each may be named by any slot
/// of its face.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Arrangement {
    pub size: Size,
    pub orbits: ArrayVec<[Slot; SLOTS], MOST_ORBITS>,
}

impl Arrangement {
    pub fn solved(size: Size) -> Arrangement {
        Arrangement { size, orbits: Orbit::all(size).map(|_| Slot::all()).collect() }
    }

    /// This, followed by the turns that make `other` from a solved cube.
    pub fn then(&self, other: &Arrangement) -> Arrangement {
        let mut next = self.clone();
        for ((next, pieces), sources) in next.orbits.iter_mut().zip(&self.orbits).zip(&other.orbits) {
            *next = sources.map(|source| pieces[source.index()]);
        }
        next
    }

    /// A solved cube after one turn.
    pub fn of_turn(turn: Turn) -> Arrangement {
        let orbits = Orbit::all(turn.size).map(|orbit| orbit.destinations(turn.inverse())).collect();
        Arrangement { size: turn.size, orbits }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::pieces::{CORNERS, stickers_of};
    use crate::cube::{Algorithm, Cube};

    #[test]
    fn the_orbits_hold_every_sticker_but_the_middles_and_follow_the_turns() {
        for size in Size::all() {
            let turns = Algorithm::parse(["R U' F2 L D", "Rw U' Fw2 L Dw"][usize::from(size.get() > 3)], size).unwrap();
            let cube = Cube::solved(size).after(&turns);
            let pieces =
                turns.0.iter().fold(Arrangement::solved(size), |it, &turn| it.then(&Arrangement::of_turn(turn)));
            let mut seen = std::collections::HashSet::new();
            for (orbit, slot) in Orbit::all(size).flat_map(|orbit| Slot::all().map(|slot| (orbit, slot))) {
                let home = orbit.piece(pieces.orbits[orbit.index()][slot.index()]);
                for (sticker, home) in orbit.piece(slot).into_iter().zip(home) {
                    assert_eq!(cube.stickers()[sticker], size.place(home).0);
                    seen.insert(sticker);
                }
            }
            assert_eq!(seen.len(), size.stickers() - 6 * (size.get() % 2));
        }
    }

    #[test]
    fn a_corner_is_read_clockwise() {
        let (corners, stickers) = (Orbit::new(Size::TWO, 0, 0), stickers_of(Size::TWO, CORNERS[0]));
        assert_eq!(corners.piece(corners.slot(stickers[0]).unwrap())[..], stickers);
    }
}
