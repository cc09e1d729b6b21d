//! A cube's corners and middle edges, which are all that a 3x3x3 or 2x2x2 has.

use std::array;
use std::sync::LazyLock;

use arrayvec::ArrayVec;

use super::Face::{B, D, F, L, R, U};
use super::orbit::{Kind, Slot};
use super::permutation::parity;
use super::{Cube, Face, Size, Turn};

/// Each place's faces: the top or bottom first, then clockwise. The one that a 2x2x2 keeps still is last.
pub const CORNERS: [[Face; 3]; 8] =
    [[U, R, F], [U, F, L], [U, L, B], [U, B, R], [D, F, R], [D, L, F], [D, R, B], [D, B, L]];
/// Each place's faces. The four of the middle slice are last.
pub const EDGES: [[Face; 2]; 12] =
    [[U, R], [U, F], [U, L], [U, B], [D, R], [D, F], [D, L], [D, B], [F, R], [F, L], [B, L], [B, R]];

/// Which piece is in each place, and how far round from the place's first face its own first colour is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Pieces {
    pub corners: [u8; 8],
    pub twists: [u8; 8],
    pub edges: [u8; 12],
    pub flips: [u8; 12],
}

/// The stickers of the place that lies on these faces, in their order.
pub fn stickers_of<const N: usize>(size: Size, faces: [Face; N]) -> [usize; N] {
    let cubie = faces.iter().map(|face| face.normal()).sum::<glam::IVec3>() * (size.get() as i32 - 1);
    faces.map(|face| size.sticker(face, cubie))
}

/// The faces on which [`Orbit::piece`](super::orbit::Orbit::piece) lies, and so the colours of the piece that belongs there.
pub fn faces_at(kind: Kind, slot: Slot) -> ArrayVec<Face, 3> {
    let before = Slot::on(slot.face(), slot.index() + 3);
    let others = match kind {
        Kind::Corner => &[before, slot][..],
        Kind::MiddleEdge | Kind::Wing => &[slot],
        Kind::Centre => &[],
    };
    [slot.face()].into_iter().chain(others.iter().map(|slot| slot.across().face())).collect()
}

/// The inverse of [`faces_at`], for two faces or three.
pub fn slot_on(faces: &[Face]) -> Option<Slot> {
    let kind = if faces.len() == 3 { Kind::Corner } else { Kind::Wing };
    (0..4).map(|quarters| Slot::on(faces[0], quarters)).find(|&slot| faces_at(kind, slot)[..] == *faces)
}

/// One slot for each piece of an orbit, in the order of [`CORNERS`] or [`EDGES`].
pub fn places(kind: Kind) -> Vec<Slot> {
    let edges = EDGES.iter().filter_map(|faces| slot_on(faces));
    match kind {
        Kind::Corner => CORNERS.iter().filter_map(|faces| slot_on(faces)).collect(),
        Kind::MiddleEdge => edges.collect(),
        Kind::Wing | Kind::Centre => edges.flat_map(|slot| [slot, slot.across()]).collect(),
    }
}

/// The piece with these colours, and its twist or flip.
pub fn identify<const N: usize>(homes: &[[Face; N]], colours: [Face; N]) -> Option<(u8, u8)> {
    let is = |home: &[Face; N], turned: usize| (0..N).all(|at| colours[(at + turned) % N] == home[at]);
    homes.iter().zip(0..).find_map(|(home, piece)| Some((piece, (0..N).find(|&turned| is(home, turned))? as u8)))
}

/// The 18 face turns: by face in the order of [`Face::ALL`], and for each a quarter, a half and a quarter back.
pub static MOVES: LazyLock<[Pieces; 18]> = LazyLock::new(|| {
    array::from_fn(|at| {
        let mut cube = Cube::solved(Size::THREE);
        cube.turn(turn_of(Size::THREE, at));
        Pieces::read(&cube, Face::ALL)
    })
});

pub fn turn_of(size: Size, index: usize) -> Turn {
    Turn::outer(size, Face::ALL[index / 3], [1, 2, -1][index % 3])
}

impl Pieces {
    pub const SOLVED: Pieces = Pieces {
        corners: [0, 1, 2, 3, 4, 5, 6, 7],
        twists: [0; 8],
        edges: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11],
        flips: [0; 12],
    };

    /// For a cube whose pieces all exist. `homes` gives the face that each colour belongs on.
    pub fn read(cube: &Cube, homes: [Face; 6]) -> Pieces {
        let home = |sticker: usize| homes[cube.stickers()[sticker] as usize];
        let mut pieces = Pieces::SOLVED;
        for (at, faces) in CORNERS.into_iter().enumerate() {
            (pieces.corners[at], pieces.twists[at]) =
                identify(&CORNERS, stickers_of(cube.size(), faces).map(home)).unwrap_or_default();
        }
        for (at, faces) in EDGES.into_iter().enumerate().filter(|_| cube.size().is_odd()) {
            (pieces.edges[at], pieces.flips[at]) =
                identify(&EDGES, stickers_of(cube.size(), faces).map(home)).unwrap_or_default();
        }
        pieces
    }

    /// This, followed by the turns that make `other` from a solved cube.
    #[inline]
    pub fn then(&self, other: &Pieces) -> Pieces {
        let mut next = *self;
        for at in 0..8 {
            let from = usize::from(other.corners[at] & 7);
            let twist = self.twists[from] + other.twists[at];
            (next.corners[at], next.twists[at]) = (self.corners[from], if twist >= 3 { twist - 3 } else { twist });
        }
        for at in 0..12 {
            let from = usize::from(other.edges[at]);
            (next.edges[at], next.flips[at]) = (self.edges[from], self.flips[from] ^ other.flips[at]);
        }
        next
    }

    pub fn inverse(&self) -> Pieces {
        let mut inverse = *self;
        for (at, piece) in self.corners.into_iter().map(usize::from).enumerate() {
            (inverse.corners[piece], inverse.twists[piece]) = (at as u8, (3 - self.twists[at]) % 3);
        }
        for (at, piece) in self.edges.into_iter().map(usize::from).enumerate() {
            (inverse.edges[piece], inverse.flips[piece]) = (at as u8, self.flips[at]);
        }
        inverse
    }

    /// Whether the corners and the edges together are an odd number of swaps from solved, which no turn gives.
    pub fn is_swapped(&self) -> bool {
        parity(&self.corners) != parity(&self.edges)
    }
}
