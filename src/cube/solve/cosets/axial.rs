//! Turns of one or both faces of an axis, and runs of them.

use std::collections::HashSet;

use crate::cube::pieces::{MOVES, Pieces};
use crate::cube::symmetry::Symmetry;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Axial {
    /// 0, 1 or 2, for the axis of U, R or F.
    pub axis: u8,
    /// The quarter turns of that face, plus four times those of the opposite one.
    pub quarters: u8,
}

/// The values of [`Axial::quarters`] that take this many face turns, which is one or two.
pub const fn quarters_of(width: usize) -> &'static [u8] {
    if width == 1 { &[1, 2, 3, 4, 8, 12] } else { &[5, 6, 7, 9, 10, 11, 13, 14, 15] }
}

/// The quarters of two axial turns together.
pub const fn sum(one: u8, other: u8) -> u8 {
    (one + other) & 3 | ((one & 12) + other) & 12
}

/// The two other axes, the lower first.
#[inline(always)]
pub const fn other_axes(axis: u8) -> [u8; 2] {
    [(axis == 0) as u8, 2 - axis / 2]
}

pub fn image_of_axis(symmetry: &Symmetry, axis: u8) -> u8 {
    symmetry.face(axis.into()) as u8 % 3
}

impl Axial {
    /// The range of [`Axial::number`]. It has room for a fourth axis, so that no index needs a check.
    pub const NUMBERS: usize = 64;

    #[inline(always)]
    pub fn number(self) -> usize {
        usize::from(self.axis << 4 | self.quarters) % Axial::NUMBERS
    }

    #[inline(always)]
    pub fn numbered(number: usize) -> Axial {
        Axial { axis: (number >> 4 & 3) as u8, quarters: number as u8 & 15 }
    }

    /// The 16 turns of an axis. The first turns nothing.
    pub fn all(axis: u8) -> impl Iterator<Item = Axial> {
        (0..16).map(move |quarters| Axial { axis, quarters })
    }

    pub fn turns(self) -> impl DoubleEndedIterator<Item = u8> {
        let faces = [(self.axis % 3, self.quarters % 4), (self.axis % 3 + 3, self.quarters / 4)];
        faces.into_iter().filter(|&(_, quarters)| quarters > 0).map(|(face, quarters)| 3 * face + quarters - 1)
    }

    pub fn applied_to(self, pieces: &Pieces) -> Pieces {
        self.turns().fold(*pieces, |pieces, turn| pieces.then(&MOVES[usize::from(turn)]))
    }

    pub fn pieces(self) -> Pieces {
        self.applied_to(&Pieces::SOLVED)
    }

    pub fn image(self, symmetry: &Symmetry) -> Axial {
        let image = symmetry.image(&self.pieces());
        let mut all = Axial::all(image_of_axis(symmetry, self.axis));
        all.find(|axial| axial.pieces() == image).expect("the image of a turn is a turn")
    }
}

/// Up to 21 axial turns, the last lowest. The zeros above them turn nothing.
#[derive(Clone, Copy, Default)]
pub struct Trail(u128);

impl Trail {
    #[inline(always)]
    pub fn then(self, axial: Axial) -> Trail {
        Trail(self.0 << 6 | axial.number() as u128)
    }

    pub fn turns(self) -> impl DoubleEndedIterator<Item = u8> {
        (0..21).rev().flat_map(move |at| Axial::numbered((self.0 >> (6 * at)) as usize).turns())
    }
}

/// Some axial turns of a solved cube, and the axis of the next.
#[derive(Clone, Copy)]
pub struct Run {
    pub pieces: Pieces,
    pub trail: Trail,
    /// In face turns.
    pub length: usize,
    pub axis: u8,
}

impl Run {
    pub fn empty(axis: u8) -> Run {
        Run { pieces: Pieces::SOLVED, trail: Trail::default(), length: 0, axis }
    }

    /// The runs that have one axial turn more, with only one of those that `symmetries` make alike.
    pub fn longer(runs: &[Run], symmetries: &[&Symmetry]) -> Vec<Run> {
        let (mut longer, mut seen) = (Vec::new(), HashSet::new());
        for run in runs {
            for axial in Axial::all(run.axis).skip(1) {
                let (pieces, length) = (axial.applied_to(&run.pieces), run.length + axial.turns().count());
                for axis in other_axes(run.axis) {
                    if !seen.contains(&(pieces, length, axis)) {
                        seen.extend(symmetries.iter().map(|it| (it.image(&pieces), length, image_of_axis(it, axis))));
                        longer.push(Run { pieces, trail: run.trail.then(axial), length, axis });
                    }
                }
            }
        }
        longer
    }
}
