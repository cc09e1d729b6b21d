//! A cube as a learner holds it and asks about it: where a piece is, and where it belongs.

use arrayvec::ArrayVec;
use glam::IVec3;

use crate::cube::Face::{B, D, F, L, R, U};
use crate::cube::pieces::{CORNERS, EDGES};
use crate::cube::{Algorithm, Cube, Face, Size};

/// The colour of the first layer.
pub const WHITE: Face = U;
pub const SIDES: [Face; 4] = [F, R, B, L];

/// A piece, as its colours. Or a place, as its faces.
pub type Faces = ArrayVec<Face, 3>;

#[derive(Clone)]
pub struct Held {
    pub cube: Cube,
    /// The colour that each face is to get. A 2x2x2 has no centres to show it.
    centres: [Face; 6],
}

/// Reads turns that are written in this folder's source, and so are known to be sound.
pub fn turns(text: &str, size: Size) -> Algorithm {
    Algorithm::parse(text, size).expect("a lesson's algorithms are turns")
}

pub fn faces(faces: &[Face]) -> Faces {
    faces.iter().copied().collect()
}

/// As in `top front right`.
pub fn place_name(place: &[Face]) -> String {
    Vec::from_iter([U, D, F, B, L, R].into_iter().filter(|face| place.contains(face)).map(Face::name)).join(" ")
}

/// As in `white-red edge`.
pub fn piece_name(piece: &[Face]) -> String {
    let colours = Vec::from_iter(piece.iter().map(|colour| colour.colour())).join("-");
    format!("{colours} {}", if piece.len() == 2 { "edge" } else { "corner" })
}

/// The way that a sticker on this face looks.
pub fn facing(face: Face) -> &'static str {
    ["up", "right", "you", "down", "left", "away"][face as usize]
}

impl Held {
    /// A 2x2x2 is built round the corner at its bottom back left.
    pub fn new(cube: Cube) -> Option<Held> {
        let mut held = Held { cube, centres: Face::ALL };
        if held.size() == Size::THREE {
            held.centres = Face::ALL.map(|face| held.colour(&[face]));
            return Some(held);
        }
        let corners = CORNERS.map(|place| held.piece_at(&place));
        for (face, colour) in [D, B, L].into_iter().zip(held.piece_at(&[D, B, L])) {
            let never_meets = |other: &Face| !corners.iter().any(|it| it.contains(&colour) && it.contains(other));
            held.centres[face as usize] = colour;
            held.centres[face.opposite() as usize] = Face::ALL.into_iter().find(never_meets)?;
        }
        Some(held)
    }

    /// The 24 ways to hold a cube, the simplest first.
    pub fn ways(size: Size) -> impl Iterator<Item = Algorithm> {
        let tilts = move |spin| ["", "z2", "x", "x'", "z", "z'"].map(|tilt| turns(&format!("{tilt} {spin}"), size));
        ["", "y", "y'", "y2"].into_iter().flat_map(tilts)
    }

    /// It brings a solved cube's white face to the bottom.
    pub fn upside_down(size: Size) -> Algorithm {
        turns("z2", size)
    }

    pub fn size(&self) -> Size {
        self.cube.size()
    }

    pub fn after(&self, turns: &Algorithm) -> Held {
        let (n, mut centres) = (self.size().get(), self.centres);
        for turn in turns.0.iter().filter(|turn| turn.is_rotation() || (n == 3 && turn.first <= 1 && turn.last >= 1)) {
            let (before, area) = (centres, n * n);
            (0..6).for_each(|face| centres[turn.destinations()[face * area + area / 2] / area] = before[face]);
        }
        Held { cube: self.cube.after(turns), centres }
    }

    pub fn centre(&self, face: Face) -> Face {
        self.centres[face as usize]
    }

    /// A place's stickers, in the order of its faces.
    pub fn stickers(&self, place: &[Face]) -> ArrayVec<usize, 3> {
        let cubie = place.iter().map(|face| face.normal()).sum::<IVec3>() * (self.size().get() as i32 - 1);
        place.iter().map(|&face| self.size().sticker(face, cubie)).collect()
    }

    /// What a place shows on the first of its faces.
    pub fn colour(&self, place: &[Face]) -> Face {
        self.piece_at(place)[0]
    }

    pub fn piece_at(&self, place: &[Face]) -> Faces {
        self.stickers(place).into_iter().map(|at| self.cube.stickers()[at]).collect()
    }

    /// The piece that belongs in a place.
    pub fn piece_for(&self, place: &[Face]) -> Faces {
        place.iter().map(|&face| self.centre(face)).collect()
    }

    /// The places of all its corners and edges.
    pub fn places(&self) -> impl Iterator<Item = &'static [Face]> + use<> {
        let edges = if self.size() == Size::THREE { &EDGES[..] } else { &[] };
        CORNERS.as_slice().iter().map(|place| &place[..]).chain(edges.iter().map(|place| &place[..]))
    }

    /// The face on which each of a piece's colours shows.
    pub fn find(&self, piece: &[Face]) -> Faces {
        let face_of = |place: &[Face]| {
            let there = self.piece_at(place);
            piece.iter().map(|colour| Some(place[there.iter().position(|it| it == colour)?])).collect()
        };
        self.places().filter(|place| place.len() == piece.len()).find_map(face_of).unwrap_or_else(|| self.home(piece))
    }

    /// The face on which each of a piece's colours belongs.
    pub fn home(&self, piece: &[Face]) -> Faces {
        piece.iter().flat_map(|&colour| Face::ALL.into_iter().find(|&face| self.centre(face) == colour)).collect()
    }

    /// Whether a place has its own piece, the right way round.
    pub fn is_done(&self, place: &[Face]) -> bool {
        self.piece_at(place) == self.piece_for(place)
    }

    /// The pieces that belong in these places, and are not there yet.
    pub fn astray<const N: usize>(&self, places: &[[Face; N]]) -> Vec<Faces> {
        places.iter().filter(|place| !self.is_done(*place)).map(|place| self.piece_for(place)).collect()
    }

    /// Whether a piece is in a place, whichever way round.
    pub fn is_at(&self, piece: &[Face], place: &[Face]) -> bool {
        self.piece_at(place).iter().all(|colour| piece.contains(colour))
    }

    /// Whether a piece of the bottom layer is in the top one, straight above its home.
    pub fn is_above_home(&self, piece: &[Face]) -> bool {
        self.is_at(piece, &self.home(piece).iter().map(|&face| if face == D { U } else { face }).collect::<Faces>())
    }

    pub fn has_home_at(&self, piece: &[Face], place: &[Face]) -> bool {
        self.home(piece).iter().all(|face| place.contains(face))
    }

    /// Whether a place shows the top's colour on the first of its faces.
    pub fn shows_top(&self, place: &[Face]) -> bool {
        self.colour(place) == self.centre(U)
    }

    /// The colours of a side's top row, as its two corners and then any edge.
    pub fn top_row(&self, side: Face) -> Faces {
        let corners = CORNERS[..4].iter().filter(|place| place.contains(&side));
        let corners = corners.map(|&[_, a, b]| self.colour(&[side, U, if a == side { b } else { a }]));
        corners.chain((self.size() == Size::THREE).then(|| self.colour(&[side, U]))).collect()
    }

    pub fn has_headlights(&self, side: Face) -> bool {
        let row = self.top_row(side);
        row[0] == row[1]
    }
}
