//! Cubes on their way through the phases, and how a phase that was made for one size serves the layers of a larger.

use super::beam::Beam;
use super::trail::{Start, Way};
use crate::cube::orbit::{Arrangement, Orbit, Slot};
use crate::cube::solve::plans::phase::{Breadth, Phase, half_rotations, parsed};
use crate::cube::{Face, Size, Turn};

#[derive(Clone)]
pub struct Candidate {
    /// As it is now held, in the colours of the faces that it will be solved to.
    pub cube: Arrangement,
    /// The face of the given cube that each face now is.
    faces: [Face; 6],
    /// The turns so far, named by the faces of the cube as it was given.
    pub turns: Vec<Turn>,
}

/// The layers of the real cube that stand for the first four of a phase's cube.
#[derive(Clone, Copy)]
pub struct Lens(pub [u8; 4]);

impl Lens {
    pub const PLAIN: Lens = Lens([0, 1, 2, 3]);

    fn view(self, cube: &Arrangement, size: Size) -> Arrangement {
        if size == cube.size {
            return cube.clone();
        }
        let real =
            |Orbit { row, column, .. }| Orbit::new(cube.size, self.0[usize::from(row)], self.0[usize::from(column)]);
        Arrangement { size, orbits: Orbit::all(size).map(|orbit| cube.orbits[real(orbit).index()]).collect() }
    }
}

/// One phase of a cube's way, ready to search.
#[derive(Clone, Copy)]
pub struct Leg<'a> {
    pub phase: &'a Phase,
    pub tables: &'a [u8],
    pub lens: Lens,
}

fn rotated(text: &str, size: Size) -> Arrangement {
    parsed(text, size).into_iter().fold(Arrangement::solved(size), |cube, turn| cube.then(&Arrangement::of_turn(turn)))
}

impl Candidate {
    pub fn of(cube: Arrangement) -> Candidate {
        Candidate { cube, faces: Face::ALL, turns: Vec::new() }
    }

    fn held(&self, [rotation, renaming]: &[Arrangement; 2]) -> Candidate {
        let faces = Face::ALL.map(|face| self.faces[rotation.orbits[0][Slot::on(face, 0).index()].face() as usize]);
        Candidate { cube: renaming.then(&self.cube).then(rotation), faces, turns: self.turns.clone() }
    }

    /// Notes a turn that is named by the faces of the cube as it is now held.
    pub fn record(&mut self, turn: Turn) {
        self.turns.push(Turn { face: self.faces[turn.face as usize], ..turn });
    }
}

/// An even cube's centres may be solved to other faces than their colours', which are then renamed to suit.
fn rename_by_centres(cube: &mut Arrangement, renamings: &[Arrangement]) {
    let innermost = cube.orbits.len() - 1;
    let suits = |renaming: &&Arrangement| {
        let face_of = |piece: Slot| renaming.orbits[innermost][piece.index()].face();
        Slot::all().into_iter().all(|slot| face_of(cube.orbits[innermost][slot.index()]) == slot.face())
    };
    if let Some(renaming) = renamings.iter().find(suits) {
        *cube = renaming.then(cube);
    }
}

/// Takes candidates, which are in order of length, through a phase. The list is empty if the beam was too narrow.
pub fn advance(
    candidates: &[Candidate],
    &Leg { phase, tables, lens }: &Leg,
    breadth: impl FnMut(usize) -> Option<Breadth>,
) -> Option<Vec<Candidate>> {
    let size = candidates[0].cube.size;
    let holds: Vec<_> = phase.outline.holds.iter().map(|&(rotation, renaming)| [rotation, renaming]).collect();
    let [real_holds, own_holds] = [size, phase.size]
        .map(|size| holds.iter().map(|hold| hold.map(|text| rotated(text, size))).collect::<Vec<_>>());
    let mut starts = Vec::with_capacity(candidates.len() * holds.len());
    for candidate in candidates {
        let (cube, length) = (lens.view(&candidate.cube, phase.size), candidate.turns.len());
        starts.extend(
            own_holds.iter().map(|[rotation, renaming]| Start { cube: renaming.then(&cube).then(rotation), length }),
        );
    }
    let real = |&turn: &Turn| Turn { size, last: lens.0[usize::from(turn.last)], ..turn };
    let turns: Vec<_> = phase.turns.iter().map(real).map(|turn| (turn, Arrangement::of_turn(turn))).collect();
    let renamings: Vec<_> = half_rotations(size).into_iter().map(Arrangement::of_turn).collect();
    let follow = |way: Way| {
        let mut candidate = candidates[way.start / holds.len()].held(&real_holds[way.start % holds.len()]);
        for (turn, change) in way.turns.into_iter().map(|at| &turns[usize::from(at)]) {
            candidate.cube = candidate.cube.then(change);
            candidate.record(*turn);
        }
        rename_by_centres(&mut candidate.cube, &renamings);
        candidate
    };
    Some(Beam::new(phase, tables, &starts).search(breadth)?.into_iter().map(follow).collect())
}
