//! The corners' labels, with an axis, fall into classes under that axis's turns and the 16 upright symmetries.

use std::array;

use super::axial::{Axial, image_of_axis, other_axes};
use crate::cube::pieces::Pieces;
use crate::cube::solve::pruning::coordinates::{TWISTS, layered_twist_part};
use crate::cube::symmetry::{SYMMETRIES, Symmetry, UPRIGHT};

/// The range of the corners' coordinate.
pub const CORNER_VALUES: usize = TWISTS << 7;

/// Says of some corners that their image under a symmetry is their class's chosen member, after an axial turn. From the
/// top, its bits are the class, how symmetric it is (2), the turn's axis (2) and quarters (4), and the
/// symmetry (4).
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Classed(u32);

impl Classed {
    const NONE: Classed = Classed(u32::MAX);
    /// How many values [`Classed::way`] has.
    pub const WAYS: usize = 1 << 10;

    /// `order` is how many forms it leaves the edges in.
    fn new(class: usize, order: usize, axial: Axial, symmetry: usize) -> Classed {
        Classed((class << 12 | (order - 1).min(2) << 10 | axial.number() << 4 | symmetry) as u32)
    }

    pub fn of_way(way: usize) -> Classed {
        Classed(way as u32)
    }

    #[inline(always)]
    pub fn class(self) -> usize {
        self.0 as usize >> 12
    }

    /// Whether it leaves the edges in two forms.
    #[inline(always)]
    pub fn is_slightly_symmetric(self) -> bool {
        self.0 >> 10 & 1 == 1
    }

    /// Whether it leaves them in more, which few classes do.
    #[inline(always)]
    pub fn is_very_symmetric(self) -> bool {
        self.0 >> 11 & 1 == 1
    }

    /// The turn and the symmetry as one number.
    #[inline(always)]
    pub fn way(self) -> usize {
        self.0 as usize % Classed::WAYS
    }

    #[inline(always)]
    pub fn axial(self) -> Axial {
        Axial::numbered(self.way() >> 4)
    }

    #[inline(always)]
    pub fn symmetry(self) -> usize {
        self.0 as usize % UPRIGHT
    }
}

/// By quarters, and then for each of the other two axes. It fills two cache lines.
#[repr(align(64))]
pub struct Neighbours(pub [[Classed; 2]; 16]);

pub struct Classes {
    /// By axis, and then by the corners' coordinate.
    pub class_of: Vec<Classed>,
    /// For each class, what each axial turn makes of its chosen member.
    pub neighbours: Vec<Neighbours>,
    /// For each class, the ways in which its chosen member is its own image, apart from the plain one.
    pub likenesses: Vec<Vec<Classed>>,
}

impl Classes {
    pub fn new() -> Classes {
        let class_of = vec![Classed::NONE; 3 * CORNER_VALUES];
        let (mut classes, mut chosen) = (Classes { class_of, neighbours: vec![], likenesses: vec![] }, vec![]);
        classes.classify(&Pieces::SOLVED, 0, &mut chosen);
        while let Some(&(pieces, axis)) = chosen.get(classes.neighbours.len()) {
            let neighbours = array::from_fn(|quarters| {
                let turned = Axial { axis, quarters: quarters as u8 }.applied_to(&pieces);
                other_axes(axis).map(|next| classes.classify(&turned, next, &mut chosen))
            });
            classes.neighbours.push(Neighbours(neighbours));
        }
        classes
    }

    /// The first of a class that is met becomes its chosen member.
    fn classify(&mut self, pieces: &Pieces, axis: u8, chosen: &mut Vec<(Pieces, u8)>) -> Classed {
        let index = |pieces: &Pieces, symmetry: &Symmetry| {
            let parts = pieces.placed_corners().map(|corner| layered_twist_part(symmetry.corner(corner)));
            usize::from(image_of_axis(symmetry, axis)) * CORNER_VALUES + parts.sum::<u32>() as usize
        };
        let own = index(pieces, &SYMMETRIES[0]);
        if self.class_of[own] == Classed::NONE {
            let mut members = Vec::new();
            for symmetry in &SYMMETRIES[..UPRIGHT] {
                let back = symmetry.inverse();
                members.extend(Axial::all(axis).map(|axial| (index(&axial.applied_to(pieces), symmetry), axial, back)));
            }
            let likenesses: Vec<_> = members.iter().filter(|member| member.0 == own).skip(1).collect();
            // Rolling the cube round U's axis moves no corner that turns on that axis cannot. Keys see to those four forms.
            let order = (likenesses.len() + 1) / if axis == 0 { 4 } else { 1 };
            let classed = |&(_, axial, back): &_| Classed::new(chosen.len(), order, axial, back);
            members.iter().rev().for_each(|member| self.class_of[member.0] = classed(member));
            self.likenesses.push(likenesses.iter().copied().map(classed).collect());
            chosen.push((*pieces, axis));
        }
        self.class_of[own]
    }
}
