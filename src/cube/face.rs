use std::fmt;

use glam::{IVec3, ivec3};
use serde::{Deserialize, Serialize};

/// A side of the cube in a frame that is fixed in space, and also the colour that starts on it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub enum Face {
    U,
    R,
    F,
    D,
    L,
    B,
}

impl Face {
    pub const ALL: [Face; 6] = [Face::U, Face::R, Face::F, Face::D, Face::L, Face::B];

    pub fn from_letter(letter: char) -> Option<Face> {
        Face::ALL.into_iter().find(|face| face.letter() == letter)
    }

    pub fn letter(self) -> char {
        b"URFDLB"[self as usize].into()
    }

    pub fn opposite(self) -> Face {
        Face::ALL[(self as usize + 3) % 6]
    }

    /// 0 for the top and bottom, 1 for the right and left, and 2 for the front and back.
    pub fn axis(self) -> usize {
        self as usize % 3
    }

    pub fn colour(self) -> &'static str {
        ["white", "red", "green", "yellow", "orange", "blue"][self as usize]
    }

    pub fn name(self) -> &'static str {
        ["top", "right", "front", "bottom", "left", "back"][self as usize]
    }

    /// Its row and column in the net that [`Size`] draws.
    pub fn place_in_net(self) -> (usize, usize) {
        [(0, 1), (1, 2), (1, 1), (2, 1), (1, 0), (1, 3)][self as usize]
    }

    /// Outwards, with x right, y up and z towards the viewer.
    pub fn normal(self) -> IVec3 {
        [IVec3::Y, IVec3::X, IVec3::Z, IVec3::NEG_Y, IVec3::NEG_X, IVec3::NEG_Z][self as usize]
    }

    /// The way that its rows follow each other in the usual net.
    pub fn down(self) -> IVec3 {
        match self {
            Face::U => IVec3::Z,
            Face::D => IVec3::NEG_Z,
            _ => ivec3(0, -1, 0),
        }
    }

    /// The way that each of its rows reads.
    pub fn right(self) -> IVec3 {
        self.normal().cross(self.down())
    }
}

/// The stickers along an edge, from 2 to 7.
///
/// A sticker's index counts face by face in the order U R F D L B, and in reading order on each face of this net:
///
/// ```text
///     U
///   L F R B
///     D
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "number"))]
#[serde(try_from = "usize", into = "usize")]
pub struct Size(u8);

impl TryFrom<usize> for Size {
    type Error = String;

    fn try_from(size: usize) -> Result<Size, String> {
        (2..=7)
            .contains(&size)
            .then_some(Size(size as u8))
            .ok_or_else(|| format!("a cube's size is from 2 to 7, not {size}"))
    }
}

impl From<Size> for usize {
    fn from(size: Size) -> usize {
        size.get()
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{0}x{0}x{0}", self.0)
    }
}

impl Size {
    pub const TWO: Size = Size(2);
    pub const THREE: Size = Size(3);

    pub fn all() -> impl Iterator<Item = Size> {
        (2..=7).map(Size)
    }

    pub fn with_stickers(count: usize) -> Option<Size> {
        Size::all().find(|size| size.stickers() == count)
    }

    pub fn get(self) -> usize {
        self.0.into()
    }

    /// Whether its faces have middles, and its edges middle pieces.
    pub fn is_odd(self) -> bool {
        self.0 % 2 == 1
    }

    pub fn per_face(self) -> usize {
        self.get().pow(2)
    }

    pub fn stickers(self) -> usize {
        6 * self.per_face()
    }

    /// The sticker at the middle of each face, for an odd size.
    pub fn middles(self) -> [usize; 6] {
        Face::ALL.map(|face| face as usize * self.per_face() + self.per_face() / 2)
    }

    /// A sticker's face, and the middle of its little cube. Little cubes are two units wide, round the origin.
    pub fn place(self, sticker: usize) -> (Face, IVec3) {
        let (n, face) = (self.get(), Face::ALL[sticker / self.per_face()]);
        let centred = |at: usize| 2 * at as i32 + 1 - n as i32;
        let (row, column) = (sticker / n % n, sticker % n);
        (face, face.normal() * centred(n - 1) + face.down() * centred(row) + face.right() * centred(column))
    }

    /// The inverse of [`Size::place`].
    pub fn sticker(self, face: Face, cubie: IVec3) -> usize {
        let along = |way: IVec3| (cubie.dot(way) + self.get() as i32 - 1) as usize / 2;
        face as usize * self.per_face() + along(face.down()) * self.get() + along(face.right())
    }
}
