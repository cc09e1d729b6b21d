//! The one step from painted stickers to a cube that is known to be solvable.

use arrayvec::ArrayVec;

use super::orbit::{Arrangement, Kind, Orbit, SLOTS, Slot};
use super::permutation::permutations;
use super::pieces::{CORNERS, Pieces, faces_at, identify, places, slot_on, stickers_of};
use super::{Cube, Face};

/// Why no turns can solve a cube.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub cause: String,
    /// The stickers that may be wrong. There are none for a twist, a flip or a swap, which any piece could be to blame
    /// for.
    pub stickers: Vec<usize>,
}

impl Cube {
    /// Whatever passes can be solved, as centres and wings may be in any order within their orbits.
    pub fn check(&self) -> Result<(), Fault> {
        self.pieces().map(drop)
    }

    /// Like [`Cube::check`], naming the colours by the user's own letters, or by none.
    pub fn check_in(&self, letters: Option<[char; 6]>) -> Result<(), Fault> {
        self.check().map_err(|fault| match self.miscount() {
            Some(colours) => Fault { cause: self.miscount_in_words(colours, letters), ..fault },
            None => fault,
        })
    }

    /// Its corners and, if it has them, its middle edges.
    pub(super) fn pieces(&self) -> Result<Pieces, Fault> {
        let homes = self.homes();
        let misfit = homes.as_ref().ok().and_then(|&homes| self.misfit(homes));
        self.check_counts(misfit.as_ref().or(homes.as_ref().err()))?;
        let pieces = Pieces::read(self, homes?);
        let unlocated = |cause: &str, count: &str| {
            let cause = format!("{cause}. Which {count} cannot be told from the stickers");
            Err(Fault { cause, stickers: Vec::new() })
        };
        match misfit {
            Some(fault) => Err(fault),
            None if pieces.twists.iter().sum::<u8>() % 3 != 0 => unlocated("a corner is twisted", "one"),
            None if pieces.flips.iter().sum::<u8>() % 2 != 0 => unlocated("an edge is flipped", "one"),
            None if self.size().is_odd() && pieces.is_swapped() => unlocated("two pieces are swapped", "two"),
            None => Ok(pieces),
        }
    }

    /// The piece in each slot of each orbit. Colours are named so that an odd cube's middles are at home, or an even
    /// cube's bottom back left corner.
    pub(super) fn arrangement(&self) -> Result<Arrangement, Fault> {
        self.check()?;
        let homes = self.homes()?;
        let pieces = |orbit: Orbit| {
            if orbit.kind() != Kind::Centre {
                return self.identified(orbit, homes).map(|piece| piece.expect("the cube was checked"));
            }
            let mut counts = [0; 6];
            Slot::all().map(|slot| {
                let home = homes[self.stickers()[orbit.sticker(slot)] as usize];
                counts[home as usize] += 1;
                Slot::on(home, counts[home as usize] - 1)
            })
        };
        Ok(Arrangement { size: self.size(), orbits: Orbit::all(self.size()).map(pieces).collect() })
    }

    fn with(&self, colour: Face) -> impl Iterator<Item = usize> {
        (0..self.stickers().len()).filter(move |&at| self.stickers()[at] == colour)
    }

    /// The commonest colour and the rarest, unless there are as many of each.
    pub(super) fn miscount(&self) -> Option<[Face; 2]> {
        let mut colours = Face::ALL;
        colours.sort_by_key(|&colour| self.with(colour).count());
        let [few, .., many] = colours;
        (self.with(many).count() != self.size().per_face()).then_some([many, few])
    }

    fn miscount_in_words(&self, colours: [Face; 2], letters: Option<[char; 6]>) -> String {
        let [many, few] = colours.map(|colour| {
            let letter = letters.map(|letters| format!(" ({})", letters[colour as usize]));
            format!("{} {}{}", self.with(colour).count(), colour.colour(), letter.unwrap_or_default())
        });
        format!("there are {many} stickers and {few}, but each colour has {}", self.size().per_face())
    }

    /// Refuses a cube with too many stickers of one colour. It blames as few of them as it can: those which would mend
    /// the cube if they were repainted, or else those on the wrong pieces that `misfit` marks, or else all.
    fn check_counts(&self, misfit: Option<&Fault>) -> Result<(), Fault> {
        let Some([many, few]) = self.miscount() else { return Ok(()) };
        let all: Vec<usize> = self.with(many).collect();
        let misfits: Vec<usize> =
            self.with(many).filter(|at| misfit.is_some_and(|fault| fault.stickers.contains(at))).collect();
        let would_mend = |&wrong: &usize| {
            let repainted = self.recoloured(|at| if at == wrong { few } else { self.stickers()[at] });
            repainted.miscount().is_none() && repainted.check().is_ok()
        };
        let mending: Vec<usize> = misfits.iter().copied().filter(would_mend).collect();
        Err(Fault {
            cause: self.miscount_in_words([many, few], Some(Face::ALL.map(Face::letter))),
            stickers: [mending, misfits].into_iter().find(|stickers| !stickers.is_empty()).unwrap_or(all),
        })
    }

    /// The face on which each colour belongs.
    fn homes(&self) -> Result<[Face; 6], Fault> {
        if !self.size().is_odd() {
            return Ok(self.homes_by_corners());
        }
        let centres = self.size().middles();
        let mut homes = Face::ALL;
        for (face, centre) in Face::ALL.into_iter().zip(centres) {
            let colour = self.stickers()[centre];
            let alike: Vec<usize> = centres.into_iter().filter(|&other| self.stickers()[other] == colour).collect();
            if alike.len() > 1 {
                return Err(Fault {
                    cause: format!("{} centres are {}", alike.len(), colour.colour()),
                    stickers: alike,
                });
            }
            homes[colour as usize] = face;
        }
        Ok(homes)
    }

    /// The scheme under which most corners exist, held so that the last corner is already solved.
    pub(super) fn homes_by_corners(&self) -> [Face; 6] {
        let colours = CORNERS.map(|faces| stickers_of(self.size(), faces).map(|at| self.stickers()[at]));
        let merit = |homes: &[Face; 6]| {
            let found = colours.map(|colours| identify(&CORNERS, colours.map(|colour| homes[colour as usize])));
            (found.iter().flatten().count(), found[7] == Some((7, 0)))
        };
        permutations(Face::ALL).max_by_key(merit).unwrap_or(Face::ALL)
    }

    /// Names the first piece that does not exist or is there too often, and marks all such pieces.
    fn misfit(&self, homes: [Face; 6]) -> Option<Fault> {
        let mut faults = Orbit::all(self.size()).flat_map(|orbit| match orbit.kind() {
            Kind::Centre => self.miscounted_centres(orbit).into_iter().collect(),
            _ => self.misfits(orbit, homes),
        });
        let first = faults.next()?;
        Some(Fault {
            stickers: first.stickers.into_iter().chain(faults.flat_map(|fault| fault.stickers)).collect(),
            ..first
        })
    }

    /// The piece in each slot of an orbit of corners, edges or wings, if there is such a piece.
    fn identified(&self, orbit: Orbit, homes: [Face; 6]) -> [Option<Slot>; SLOTS] {
        let home = |sticker: usize| homes[self.stickers()[sticker] as usize];
        Slot::all().map(|slot| {
            let faces: ArrayVec<Face, 3> = orbit.piece(slot).into_iter().map(home).collect();
            slot_on(&faces)
        })
    }

    fn misfits(&self, orbit: Orbit, homes: [Face; 6]) -> Vec<Fault> {
        let found = self.identified(orbit, homes);
        let count = |piece: Slot| found.iter().filter(|&&other| other == Some(piece)).count();
        let fault = |slot: Slot| {
            let wrong = match found[slot.index()] {
                None => "does not exist on a cube of these colours",
                Some(piece) if count(piece) == 1 => return None,
                Some(_) if orbit.kind() != Kind::Wing => "appears twice",
                // The two wings of an edge are mirror images, so one that is flipped looks like the other.
                Some(piece) if count(piece) + count(piece.across()) == 2 => "is flipped, or else its twin is",
                Some(_) => "appears too often",
            };
            let cause = format!("{} {wrong}", self.piece_in_words(orbit, slot));
            Some(Fault { cause, stickers: orbit.piece(slot).to_vec() })
        };
        places(orbit.kind()).into_iter().filter_map(fault).collect()
    }

    fn piece_in_words(&self, orbit: Orbit, slot: Slot) -> String {
        let stickers = orbit.piece(slot);
        let colours: Vec<&str> = stickers.iter().map(|&at| self.stickers()[at].colour()).collect();
        let faces: Vec<&str> = stickers.iter().map(|&at| self.size().place(at).0.name()).collect();
        let (colours, faces) = (colours.join("-"), faces.join(" "));
        match orbit.kind() {
            Kind::Corner => format!("the {colours} corner at the {faces}"),
            Kind::Wing => {
                let (layer, end) = (orbit.column + 1, faces_at(Kind::Corner, slot)[1].name());
                format!("the {colours} wing at the {faces}, in layer {layer} from the {end},")
            }
            _ => format!("the {colours} edge at the {faces}"),
        }
    }

    /// Marks the centres of each colour that an orbit has more than four of.
    fn miscounted_centres(&self, orbit: Orbit) -> Option<Fault> {
        let stickers = Slot::all().map(|slot| orbit.sticker(slot));
        let count = |colour: Face| stickers.iter().filter(|&&at| self.stickers()[at] == colour).count();
        let many = Face::ALL.into_iter().find(|&colour| count(colour) > 4)?;
        let few = Face::ALL.into_iter().find(|&colour| count(colour) < 4)?;
        let [many, few] = [many, few].map(|colour| format!("{} {}", count(colour), colour.colour()));
        let (row, column) = (orbit.row + 1, orbit.column + 1);
        Some(Fault {
            cause: format!(
                "of the centres that can reach row {row}, column {column} of a face, there are {many} and {few}, but \
                 each colour has 4"
            ),
            stickers: stickers.into_iter().filter(|&at| count(self.stickers()[at]) > 4).collect(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::layout::Layout;
    use crate::cube::{Algorithm, Size, State, Tables, scramble};

    fn scrambled(size: Size) -> Cube {
        Cube::solved(size).after(&scramble(size, 1, &Tables::default()))
    }

    fn swapped(cube: &Cube, swaps: &[[usize; 2]]) -> Cube {
        let mut stickers = cube.stickers().to_vec();
        swaps.iter().for_each(|&[one, other]| stickers.swap(one, other));
        Cube::from_stickers(stickers).unwrap()
    }

    #[test]
    fn each_orbit_of_a_large_cube_has_its_own_faults() {
        for (n, swaps, cause, stickers) in [
            (4, &[[15, 16]][..], "corner at the top right front does not exist", &[15, 16, 35][..]),
            (6, &[[35, 36], [36, 77]], "a corner is twisted", &[]),
            (5, &[[22, 52]], "an edge is flipped", &[]),
            (7, &[[52, 101]], "two pieces are swapped", &[]),
            (4, &[[14, 34]], "top front, in layer 2 from the right, is flipped", &[14, 34, 33, 13]),
            (6, &[[33, 125]], "in layer 3 from the back, appears too often", &[]),
            (5, &[[6, 32]], "row 2, column 2 of a face, there are 5 red and 3 white", &[]),
            (6, &[[8, 45]], "row 2, column 3 of a face, there are 5 red and 3 white", &[]),
        ] {
            let fault = swapped(&Cube::solved(n.try_into().unwrap()), swaps).check().unwrap_err();
            assert!(fault.cause.contains(cause), "{fault:?}");
            assert!(stickers.is_empty() || fault.stickers == stickers, "{fault:?}");
            let is_marked = |at| fault.stickers.contains(at);
            assert!(fault.cause.contains("cannot be told") || swaps[0].iter().all(is_marked), "{fault:?}");
        }
    }

    #[test]
    fn two_pieces_may_change_places_unless_they_are_an_odd_cubes_corners_or_middle_edges() {
        for cube in Size::all().skip(2).map(scrambled) {
            for orbit in Orbit::all(cube.size()) {
                let [one, other] = [Face::U, Face::D].map(|face| orbit.piece(Slot::on(face, 0)));
                let swaps: Vec<[usize; 2]> = one.into_iter().zip(other).map(Into::into).collect();
                let is_bound = cube.size().is_odd() && matches!(orbit.kind(), Kind::Corner | Kind::MiddleEdge);
                assert_eq!(swapped(&cube, &swaps).check().is_err(), is_bound, "{orbit:?}");
            }
        }
    }

    #[test]
    fn an_arrangement_follows_the_turns_in_any_colours() {
        for size in Size::all() {
            let turns = ["R U' F2 R' F", "Rw U' Fw2 R Uw F'"][usize::from(size.get() > 3)];
            let (mut cube, mut expected) = (Cube::solved(size), Arrangement::solved(size));
            cube = cube.recoloured(|at| Face::ALL[[2, 0, 1, 3, 4, 5][at / size.per_face()]]);
            assert_eq!(cube.arrangement(), Ok(expected.clone()));
            for turn in Algorithm::parse(turns, size).unwrap().0 {
                cube.turn(turn);
                expected = expected.then(&Arrangement::of_turn(turn));
            }
            let found = cube.arrangement().unwrap();
            for ((orbit, found), expected) in Orbit::all(size).zip(found.orbits).zip(expected.orbits) {
                assert_eq!(found.map(Slot::face), expected.map(Slot::face));
                assert!(orbit.kind() == Kind::Centre || found == expected);
            }
        }
    }

    #[test]
    fn a_large_cube_is_mended_and_its_layout_found() {
        use Face::*;
        for cube in Size::all().skip(2).map(scrambled) {
            let mends = cube.with_face_turned(B, 1).with_face_turned(U, 2).mends();
            assert_eq!(mends.iter().map(|mend| &mend.cube).collect::<Vec<_>>(), [&cube]);
            // Even with a flipped wing.
            let wing = Orbit::new(cube.size(), 0, 1).piece(Slot::on(U, 0));
            for cube in [swapped(&cube, &[[wing[0], wing[1]]]), cube] {
                let listed = cube.moved(|at| Layout::Faces([U, L, F, R, B, D]).place(cube.size().get(), at));
                assert_eq!(State::read(&listed.to_string()).unwrap().cube, cube);
            }
        }
    }
}
