//! The one step from painted stickers to a cube that is known to be solvable.

use super::pieces::{CORNERS, EDGES, Pieces, identify, stickers_of};
use super::{Cube, Face, Size};

/// Why no turns can solve a cube.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{cause}")]
pub struct Fault {
    pub cause: String,
    /// Those that may be wrong. There are none for a twist, a flip or a swap, which any piece could be to blame for.
    pub stickers: Vec<usize>,
}

impl Cube {
    /// For a 2x2x2 or 3x3x3. Of a larger cube, only the counts of the colours are checked.
    pub fn check(&self) -> Result<(), Fault> {
        if self.size().get() > 3 { self.check_counts(None) } else { self.pieces().map(drop) }
    }

    /// Each way to mend an impossible cube by turning the stickers of one face, in clockwise quarters.
    pub fn turned_faces(&self) -> Vec<(Face, i8)> {
        if self.check().is_ok() {
            return Vec::new();
        }
        let all = Face::ALL.into_iter().flat_map(|face| [1, 2, -1].map(|quarters| (face, quarters)));
        all.filter(|&(face, quarters)| self.with_face_turned(face, quarters).check().is_ok()).collect()
    }

    pub(super) fn pieces(&self) -> Result<Pieces, Fault> {
        let homes = self.homes();
        let misfit = homes.as_ref().ok().and_then(|&homes| self.misfit(homes));
        self.check_counts(misfit.as_ref())?;
        let pieces = Pieces::read(self, homes?);
        let unlocated = |cause: &str, count: &str| {
            let cause = format!("{cause}. Which {count} cannot be told from the stickers");
            Err(Fault { cause, stickers: Vec::new() })
        };
        match misfit {
            Some(fault) => Err(fault),
            None if pieces.twists.iter().sum::<u8>() % 3 != 0 => unlocated("a corner is twisted", "one"),
            None if pieces.flips.iter().sum::<u8>() % 2 != 0 => unlocated("an edge is flipped", "one"),
            None if self.size() == Size::THREE && pieces.is_swapped() => unlocated("two pieces are swapped", "two"),
            None => Ok(pieces),
        }
    }

    /// The pieces that are wrong, if any are known, narrow down which sticker is the one too many.
    fn check_counts(&self, misfit: Option<&Fault>) -> Result<(), Fault> {
        let with = |colour| (0..self.stickers().len()).filter(move |&at| self.stickers()[at] == colour);
        let (mut colours, wanted) = (Face::ALL, self.size().per_face());
        colours.sort_by_key(|&colour| with(colour).count());
        let ([few, .., many], count) = (colours, |colour| with(colour).count());
        if count(many) == wanted {
            return Ok(());
        }
        let name = |colour: Face| format!("{} {} ({})", count(colour), colour.colour(), colour.letter());
        let cause = format!("there are {} stickers and {}, but each colour has {wanted}", name(many), name(few));
        let suspects: Vec<usize> =
            with(many).filter(|at| misfit.is_some_and(|fault| fault.stickers.contains(at))).collect();
        Err(Fault { cause, stickers: if suspects.is_empty() { with(many).collect() } else { suspects } })
    }

    /// The face on which each colour belongs.
    fn homes(&self) -> Result<[Face; 6], Fault> {
        if self.size() == Size::TWO {
            return Ok(self.homes_by_corners());
        }
        let centres = Face::ALL.map(|face| stickers_of(self.size(), [face])[0]);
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
    fn homes_by_corners(&self) -> [Face; 6] {
        let colours = CORNERS.map(|faces| stickers_of(self.size(), faces).map(|at| self.stickers()[at]));
        let schemes = (0..720).map(|mut code| {
            let mut homes = Face::ALL;
            for at in 0..6 {
                homes.swap(at, at + code % (6 - at));
                code /= 6 - at;
            }
            homes
        });
        let merit = |homes: &[Face; 6]| {
            let found = colours.map(|colours| identify(&CORNERS, colours.map(|colour| homes[colour as usize])));
            (found.iter().flatten().count(), found[7] == Some((7, 0)))
        };
        schemes.max_by_key(merit).unwrap_or(Face::ALL)
    }

    /// Names the first piece that does not exist or is there twice, and marks all such pieces.
    fn misfit(&self, homes: [Face; 6]) -> Option<Fault> {
        let edges = if self.size() == Size::THREE { &EDGES[..] } else { &[] };
        let mut faults =
            [self.misfits("corner", &CORNERS, homes), self.misfits("edge", edges, homes)].concat().into_iter();
        let first = faults.next()?;
        Some(Fault {
            stickers: first.stickers.into_iter().chain(faults.flat_map(|fault| fault.stickers)).collect(),
            ..first
        })
    }

    fn misfits<const N: usize>(&self, kind: &str, places: &[[Face; N]], homes: [Face; 6]) -> Vec<Fault> {
        let colours = |faces| stickers_of(self.size(), faces).map(|at| self.stickers()[at]);
        let piece = |&faces: &[Face; N]| {
            identify(places, colours(faces).map(|colour| homes[colour as usize])).map(|(piece, _)| piece)
        };
        let fault = |faces: &[Face; N]| {
            let what = format!(
                "the {} {kind} at the {}",
                colours(*faces).map(Face::colour).join("-"),
                faces.map(Face::name).join(" ")
            );
            let cause = match piece(faces) {
                None => format!("{what} does not exist on a cube of these colours"),
                found if places.iter().filter(|other| piece(other) == found).count() > 1 => {
                    format!("{what} appears twice")
                }
                _ => return None,
            };
            Some(Fault { cause, stickers: stickers_of(self.size(), *faces).into() })
        };
        places.iter().filter_map(fault).collect()
    }
}
