//! What a search aims at, and the names that cubers give to the usual aims.

use std::ops::BitOr;
use std::str::FromStr;

use super::Pattern;
use crate::cube::{Face, Size};
use crate::text::printable;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Goal {
    /// Every sticker that is not ignored is at home, whichever way up the turns leave the cube.
    Solved,
    /// In the colours of the centres, as the cube is held at the start.
    Blocks(Blocks),
    /// Exactly these colours in these places.
    Target(Pattern),
}

/// A set of the parts of a cube that methods solve one by one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Blocks(u16);

impl BitOr for Blocks {
    type Output = Blocks;

    fn bitor(self, other: Blocks) -> Blocks {
        Blocks(self.0 | other.0)
    }
}

impl Blocks {
    pub const CROSS: Blocks = Blocks(1);
    pub const FIRST_BLOCK: Blocks = Blocks(1 << 5);
    const RIGHT_BLOCK: Blocks = Blocks(1 << 6);
    pub const EO: Blocks = Blocks(1 << 7);
    const FIRST_LAYER: Blocks = Blocks(1 << 8);
    pub const F2L: Blocks = Blocks(1 << 9);
    const TOP: Blocks = Blocks(1 << 10);
    pub const OLL: Blocks = Blocks(Blocks::F2L.0 | Blocks::TOP.0);

    /// The cross, and the corner and edge between two sides.
    pub fn pair(one: Face, other: Face) -> Blocks {
        let between = one.normal() + other.normal();
        Blocks::CROSS | Blocks::slot(between.x, between.z)
    }

    fn slot(x: i32, z: i32) -> Blocks {
        Blocks(2 << (2 * u16::from(x < 0) + u16::from(z < 0)))
    }

    pub(super) fn has(self, other: Blocks) -> bool {
        self.0 & other.0 != 0
    }

    /// Whether a sticker's place must show its face's colour. No such places can say that edges are oriented.
    pub(super) fn hold(self, size: Size, sticker: usize) -> bool {
        let ((face, cubie), edge) = (size.place(sticker), size.get() as i32 - 1);
        let (is_bottom, is_low) = (cubie.y == -edge, cubie.y < edge);
        // Roux's blocks leave the middle slice free.
        let is_roux = self.0 & !(Blocks::FIRST_BLOCK | Blocks::RIGHT_BLOCK).0 == 0;
        let parts = [
            (Blocks::CROSS, is_bottom && cubie.x * cubie.z == 0),
            (Blocks::slot(cubie.x, cubie.z), is_low && cubie.x * cubie.z != 0),
            (Blocks::FIRST_BLOCK, is_low && cubie.x == -edge),
            (Blocks::RIGHT_BLOCK, is_low && cubie.x == edge),
            (Blocks::FIRST_LAYER, is_bottom),
            (Blocks::F2L, is_low),
            (Blocks::TOP, face == Face::U),
        ];
        (cubie == face.normal() * edge && !is_roux) || parts.into_iter().any(|(part, is_in)| is_in && self.has(part))
    }
}

impl Goal {
    /// Each name, and the same in words.
    pub const NAMES: [(&str, &str); 13] = [
        ("solved", "Solved"),
        ("cross", "Cross"),
        ("x-cross", "X-cross"),
        ("pair-fr", "Cross and front right pair"),
        ("pair-fl", "Cross and front left pair"),
        ("pair-bl", "Cross and back left pair"),
        ("pair-br", "Cross and back right pair"),
        ("first-layer", "First layer"),
        ("f2l", "First two layers"),
        ("oll", "Last layer oriented"),
        ("first-block", "Roux's first block"),
        ("second-block", "Roux's two blocks"),
        ("eo", "Edges oriented"),
    ];

    pub fn fits(&self, size: Size) -> bool {
        match self {
            Goal::Solved => true,
            Goal::Blocks(blocks) => size == Size::THREE || blocks.0 & !(Blocks::FIRST_LAYER | Blocks::OLL).0 == 0,
            Goal::Target(target) => target.size() == size,
        }
    }
}

impl FromStr for Goal {
    type Err = String;

    /// One of [`Goal::NAMES`], or several with + between them.
    fn from_str(text: &str) -> Result<Goal, String> {
        let blocks = |name: &str| {
            Ok(Some(match &*name.to_ascii_lowercase().replace(['-', '_', ' '], "") {
                "solved" => return Ok(None),
                "cross" => Blocks::CROSS,
                "xcross" | "pairfr" => Blocks::pair(Face::F, Face::R),
                "pairfl" => Blocks::pair(Face::F, Face::L),
                "pairbl" => Blocks::pair(Face::B, Face::L),
                "pairbr" => Blocks::pair(Face::B, Face::R),
                "firstlayer" => Blocks::FIRST_LAYER,
                "f2l" => Blocks::F2L,
                "oll" => Blocks::OLL,
                "firstblock" | "fb" => Blocks::FIRST_BLOCK,
                "secondblock" | "sb" => Blocks::FIRST_BLOCK | Blocks::RIGHT_BLOCK,
                "eo" => Blocks::EO,
                _ => {
                    let (name, names) = (printable(name.trim()), Goal::NAMES.map(|(name, _)| name).join(", "));
                    return Err(format!("no goal is called \"{name:.40}\": choose from {names}, or join some with +"));
                }
            }))
        };
        let all: Vec<Option<Blocks>> = text.split(['+', ',']).map(blocks).collect::<Result<_, _>>()?;
        let joined = all.into_iter().try_fold(Blocks(0), |joined, more| Some(joined | more?));
        Ok(joined.map_or(Goal::Solved, Goal::Blocks))
    }
}
