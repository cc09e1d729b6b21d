use std::fmt;
use std::sync::OnceLock;

use glam::IVec3;

use serde::{Deserialize, Serialize};

use super::{Face, Size};

/// Neighbouring layers of a cube of one size, turned together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Turn {
    pub size: Size,
    pub face: Face,
    /// The nearest and the farthest layer, counted from 0 at `face`.
    pub first: u8,
    pub last: u8,
    /// Clockwise as seen from `face`: -3 to 3, and never 0.
    pub quarters: i8,
}

impl Turn {
    pub fn outer(size: Size, face: Face, quarters: i8) -> Turn {
        Turn { size, face, first: 0, last: 0, quarters }
    }

    /// A quarter turn of each face and wide block that is not another's twin.
    pub(super) fn blocks(size: Size) -> impl Iterator<Item = Turn> {
        let of_face =
            move |face| (0..size.get() as u8 / 2).map(move |last| Turn { last, ..Turn::outer(size, face, 1) });
        Face::ALL.into_iter().flat_map(of_face).filter(|turn| !turn.has_twin())
    }

    pub fn inverse(self) -> Turn {
        Turn { quarters: -self.quarters, ..self }
    }

    /// `None` if that comes to whole turns.
    pub fn times(self, times: i64) -> Option<Turn> {
        let quarters = (i64::from(self.quarters) * (times % 4) % 4) as i8;
        (quarters != 0).then_some(Turn { quarters, ..self })
    }

    /// To turn the bottom, left or back half of an even cube is to turn the other half, and hold it another way.
    pub(super) fn has_twin(self) -> bool {
        usize::from(2 * self.last + 2) == self.size.get() && self.face >= Face::D
    }

    /// Whether it turns the whole cube.
    pub fn is_rotation(self) -> bool {
        usize::from(self.last - self.first) + 1 == self.size.get()
    }

    /// The same turn, counted from the opposite face.
    pub fn mirrored(self) -> Turn {
        let far = self.size.get() as u8 - 1;
        Turn {
            face: self.face.opposite(),
            first: far - self.last,
            last: far - self.first,
            quarters: -self.quarters,
            ..self
        }
    }

    /// Whether it moves the little cube at this place, as [`Size::place`] gives it.
    pub fn moves(self, cubie: IVec3) -> bool {
        let layer = (self.size.get() as i32 - 1 - cubie.dot(self.face.normal())) / 2;
        (i32::from(self.first)..=i32::from(self.last)).contains(&layer)
    }

    /// Where each sticker goes. It is worked out once for each turn, as a solver replays every answer.
    pub fn destinations(self) -> &'static [usize] {
        const LAYERS: usize = 7;
        const TURNS: usize = (LAYERS - 1) * 6 * LAYERS * LAYERS * 4;
        static KNOWN: [OnceLock<Box<[usize]>>; TURNS] = [const { OnceLock::new() }; TURNS];
        let block = ((self.size.get() - 2) * 6 + self.face as usize) * LAYERS + usize::from(self.first);
        let place = (block * LAYERS + usize::from(self.last)) * 4 + self.quarters.rem_euclid(4) as usize;
        KNOWN[place].get_or_init(|| (0..self.size.stickers()).map(|at| self.destination(at)).collect())
    }

    pub fn destination(self, sticker: usize) -> usize {
        let (face, cubie) = self.size.place(sticker);
        if !self.moves(cubie) {
            return sticker;
        }
        let axis = self.face.normal();
        let turned =
            |way: IVec3| (0..self.quarters.rem_euclid(4)).fold(way, |way, _| axis * axis.dot(way) + way.cross(axis));
        let face = Face::ALL.into_iter().find(|other| other.normal() == turned(face.normal())).unwrap_or(face);
        self.size.sticker(face, turned(cubie))
    }

    /// In words for someone who does not know the notation, and who keeps looking at the front.
    pub fn describe(self) -> String {
        let (side, first, last) = (self.face.name(), self.first + 1, self.last + 1);
        let what = match () {
            _ if self.is_rotation() => "the whole cube".into(),
            _ if last == 1 => format!("the {side} face"),
            _ if first == 1 => format!("the {last} {side} layers"),
            _ if first == last && usize::from(2 * first - 1) == self.size.get() => {
                format!("the middle layer next to the {side}")
            }
            _ if first == last => format!("layer {first} from the {side}"),
            _ => format!("layers {first} to {last} from the {side}"),
        };
        let whose = if first == last || self.is_rotation() { "its" } else { "their" };
        let way = |face| match face {
            Face::U => "front goes to the left",
            Face::D => "front goes to the right",
            Face::R => "front goes up",
            Face::L => "front goes down",
            Face::F => "top goes to the right",
            Face::B => "top goes to the left",
        };
        match self.quarters.rem_euclid(4) {
            1 => format!("Turn {what} so that {whose} {}.", way(self.face)),
            3 => format!("Turn {what} so that {whose} {}.", way(self.face.opposite())),
            _ if self.is_rotation() => format!("Turn {what} twice so that its {}.", way(self.face)),
            _ => format!("Turn {what} half way round."),
        }
    }
}

/// The letters of rotations and of middle slices, with the face that each follows.
pub const ROTATIONS: [(char, Face); 3] = [('x', Face::R), ('y', Face::U), ('z', Face::F)];
pub const SLICES: [(char, Face); 3] = [('M', Face::L), ('E', Face::D), ('S', Face::F)];

impl fmt::Display for Turn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let is_middle = self.first == self.last && usize::from(2 * self.first + 1) == self.size.get();
        let (letter, first, last) = (self.face.letter(), self.first + 1, self.last + 1);
        // `x3` would be read back as a count.
        if self.is_rotation() && self.quarters.abs() == 3 {
            return Turn { quarters: -self.quarters.signum(), ..*self }.fmt(f);
        }
        if self.is_rotation() || is_middle {
            let names = if is_middle { SLICES } else { ROTATIONS };
            match names.into_iter().find(|&(_, face)| face == self.face) {
                Some((name, _)) => write!(f, "{name}")?,
                None => return self.mirrored().fmt(f),
            }
        } else {
            match (first, last) {
                (1, 1) => write!(f, "{letter}")?,
                (1, 2) => write!(f, "{letter}w")?,
                (1, _) => write!(f, "{last}{letter}w")?,
                _ if first == last => write!(f, "{first}{letter}")?,
                _ => write!(f, "{first}-{last}{letter}w")?,
            }
        }
        if self.quarters.abs() > 1 {
            write!(f, "{}", self.quarters.abs())?;
        }
        f.write_str(if self.quarters < 0 { "'" } else { "" })
    }
}
