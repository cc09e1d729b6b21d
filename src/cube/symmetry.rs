//! The 48 ways to turn or mirror a cube in space and recolour it, none of which changes how far it is from solved.

use std::sync::LazyLock;

use super::Face;
use super::pieces::{CORNERS, EDGES, Pieces};

/// The first this many of [`SYMMETRIES`] keep the top and bottom on their axis.
pub const UPRIGHT: usize = 16;

/// The first changes nothing.
pub static SYMMETRIES: LazyLock<Vec<Symmetry>> = LazyLock::new(|| {
    let axes = [[0, 1, 2], [0, 2, 1], [2, 0, 1], [2, 1, 0], [1, 2, 0], [1, 0, 2]];
    let image = |axes: [usize; 3], mirrored: usize| {
        Face::ALL.map(|face| {
            let (axis, end) = (face as usize % 3, face as usize / 3);
            Face::ALL[axes[axis] + 3 * (end ^ (mirrored >> axis & 1))]
        })
    };
    axes.into_iter().flat_map(|axes| (0..8).map(move |mirrored| Symmetry::new(image(axes, mirrored)))).collect()
});

/// A corner or an edge in a place, and how far round it is.
#[derive(Clone, Copy)]
pub struct Placed {
    pub place: u8,
    pub piece: u8,
    pub turned: u8,
}

pub struct Symmetry {
    faces: [Face; 6],
    /// For each face of each place, the place that it goes to and which face of that it becomes.
    corners: [[(u8, u8); 3]; 8],
    edges: [[(u8, u8); 2]; 12],
}

fn images<const N: usize, const PLACES: usize>(
    places: [[Face; N]; PLACES],
    faces: [Face; 6],
) -> [[(u8, u8); N]; PLACES] {
    places.map(|place| {
        let moved = place.map(|face| faces[face as usize]);
        let to = places.iter().take_while(|other| !moved.iter().all(|face| other.contains(face))).count();
        moved.map(|face| (to as u8, places[to].iter().take_while(|&&other| other != face).count() as u8))
    })
}

#[inline]
fn image<const N: usize>(images: &[[(u8, u8); N]], Placed { place, piece, turned }: Placed) -> Placed {
    let ((place, shown), (piece, own)) =
        (images[usize::from(place)][usize::from(turned)], images[usize::from(piece)][0]);
    Placed { place, piece, turned: (shown + N as u8 - own) % N as u8 }
}

impl Symmetry {
    fn new(faces: [Face; 6]) -> Symmetry {
        Symmetry { faces, corners: images(CORNERS, faces), edges: images(EDGES, faces) }
    }

    /// Rolls the cube about a corner, without mirroring, so that U, R or F (0, 1 or 2) is on top.
    pub fn raising(axis: usize) -> &'static Symmetry {
        &SYMMETRIES[UPRIGHT * axis]
    }

    /// Its place in [`SYMMETRIES`].
    pub fn inverse(&self) -> usize {
        let undoes = |other: &Symmetry| self.faces.map(|face| other.faces[face as usize]) == Face::ALL;
        SYMMETRIES.iter().take_while(|other| !undoes(other)).count()
    }

    /// Where it takes the face with this place in [`Face::ALL`].
    pub fn face(&self, face: usize) -> Face {
        self.faces[face]
    }

    #[inline]
    pub fn corner(&self, corner: Placed) -> Placed {
        image(&self.corners, corner)
    }

    #[inline]
    pub fn edge(&self, edge: Placed) -> Placed {
        image(&self.edges, edge)
    }

    pub fn image(&self, pieces: &Pieces) -> Pieces {
        let mut image = *pieces;
        for Placed { place, piece, turned } in pieces.placed_corners().map(|corner| self.corner(corner)) {
            (image.corners[usize::from(place)], image.twists[usize::from(place)]) = (piece, turned);
        }
        for Placed { place, piece, turned } in pieces.placed_edges().map(|edge| self.edge(edge)) {
            (image.edges[usize::from(place)], image.flips[usize::from(place)]) = (piece, turned);
        }
        image
    }
}

impl Pieces {
    #[inline]
    pub fn placed_corners(&self) -> impl Iterator<Item = Placed> {
        (0..8).map(|at| Placed { place: at as u8, piece: self.corners[at], turned: self.twists[at] })
    }

    #[inline]
    pub fn placed_edges(&self) -> impl Iterator<Item = Placed> {
        (0..12).map(|at| Placed { place: at as u8, piece: self.edges[at], turned: self.flips[at] })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::pieces::MOVES;

    #[test]
    fn the_image_of_turns_is_the_turns_of_their_images() {
        for symmetry in SYMMETRIES.iter() {
            let (mut cube, mut image) = (Pieces::SOLVED, Pieces::SOLVED);
            for turn in (0..40).map(|at| &MOVES[at * 7 % 18]) {
                assert!(MOVES.contains(&symmetry.image(turn)));
                (cube, image) = (cube.then(turn), image.then(&symmetry.image(turn)));
            }
            assert_eq!(symmetry.image(&cube), image);
            assert_eq!(SYMMETRIES[symmetry.inverse()].image(&image), cube);
        }
        for axis in 0..3 {
            assert_eq!(Symmetry::raising(axis).image(&MOVES[3 * axis]), MOVES[0]);
        }
    }
}
