//! Solves a reduced cube as the 3x3x3 that it has become.

use super::candidate::Candidate;
use crate::cube::orbit::{Arrangement, Orbit, Slot};
use crate::cube::pieces::{Pieces, turn_of};
use crate::cube::solve::{Stop, Tables, Tally, any_solution, two_phase};
use crate::cube::{Algorithm, Cube, Face, Size};

/// The 3x3x3 that has a cube's corners and outermost wings, round centres that are at home.
fn as_three(cube: &Arrangement) -> Cube {
    let mut stickers = Cube::solved(Size::THREE).stickers().to_vec();
    for (orbit, pieces) in Orbit::all(Size::THREE).zip(&cube.orbits) {
        Slot::all().into_iter().zip(pieces).for_each(|(slot, piece)| stickers[orbit.sticker(slot)] = piece.face());
    }
    Cube::from_stickers(stickers).expect("it has as many stickers as before")
}

/// The 3x3x3 that a cube is already, if turns of its faces alone can solve it.
pub fn reduced(cube: &Cube) -> Option<Cube> {
    let n = cube.size().get();
    let line = |at: usize| usize::from(at > 0) + usize::from(at == n - 1);
    let mut three = [None; 54];
    for (at, &colour) in cube.stickers().iter().enumerate() {
        if *three[at / (n * n) * 9 + line(at / n % n) * 3 + line(at % n)].get_or_insert(colour) != colour {
            return None;
        }
    }
    Cube::from_stickers(three.into_iter().flatten().collect()).ok().filter(|three| three.check().is_ok())
}

/// The shortest whole solution that it finds in so many nodes, among reduced cubes that are in order of length.
pub fn finish(mut candidates: Vec<Candidate>, tables: &Tables, nodes: u64, stop: Stop) -> Algorithm {
    let cubes: Vec<_> =
        candidates.iter().map(|it| (Pieces::read(&as_three(&it.cube), Face::ALL), it.turns.len())).collect();
    let first = any_solution(&cubes[0].0, tables);
    let shorter = two_phase::search_among(&cubes, tables, cubes[0].1 + first.len(), &mut Tally::new(stop, nodes));
    let (which, turns) = shorter.unwrap_or((0, first));
    let mut best = candidates.swap_remove(which);
    turns.into_iter().for_each(|turn| best.record(turn_of(best.cube.size, turn.into())));
    Algorithm(best.turns).simplified()
}
