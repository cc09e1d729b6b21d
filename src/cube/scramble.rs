//! Scrambles as competitions make them.

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::orbit::{Kind, Orbit};
use super::pieces::{Pieces, faces_at, places};
use super::solve::{Tables, undo, undo_large};
use super::{Algorithm, Cube, Face, Size, Turn};

/// Up to 4x4x4 it leads to a uniformly random state, of those that are far enough from solved. Larger cubes get 60, 80
/// or 100 random turns.
pub fn scramble(size: Size, seed: u64, tables: &Tables) -> Algorithm {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    // WCA Regulations 4b3 and 4b3b. So near to solved, the solvers' answers are shortest ones.
    let fewest_turns = if size == Size::TWO { 4 } else { 2 };
    match size.get() {
        ..=3 => loop {
            let pieces = random_pieces(size, rng);
            let turns = undo(&pieces, size, tables).inverse();
            debug_assert_eq!(Cube::solved(size).after(&turns).pieces(), Ok(pieces));
            if turns.0.len() >= fewest_turns {
                return turns;
            }
        },
        4 => loop {
            let cube = random_cube(size, rng);
            if let Some(solution) = undo_large(&cube, tables) {
                return reversed(&cube, &solution);
            }
        },
        n => random_turns(size, 20 * (n - 2), rng),
    }
}

fn random_pieces(size: Size, rng: &mut impl Rng) -> Pieces {
    let (mut pieces, corners) = (Pieces::SOLVED, if size == Size::TWO { 7 } else { 8 });
    pieces.corners[..corners].shuffle(rng);
    pieces.twists[1..corners].fill_with(|| rng.random_range(0..3));
    pieces.twists[0] = (3 - pieces.twists.iter().sum::<u8>() % 3) % 3;
    if size == Size::THREE {
        pieces.edges.shuffle(rng);
        pieces.flips[1..].fill_with(|| rng.random_range(0..2));
        pieces.flips[0] = pieces.flips.iter().sum::<u8>() % 2;
        if pieces.is_swapped() {
            pieces.edges.swap(0, 1);
        }
    }
    pieces
}

/// An even cube's pieces may lie in any order within their orbits, so long as the corners' twists add up.
fn random_cube(size: Size, rng: &mut impl Rng) -> Cube {
    let mut stickers = Cube::solved(size).stickers().to_vec();
    for orbit in Orbit::all(size) {
        let (kind, places) = (orbit.kind(), places(orbit.kind()));
        let mut pieces = places.clone();
        pieces.shuffle(rng);
        let twists = if kind == Kind::Corner { random_pieces(Size::THREE, rng).twists } else { [0; 8] };
        for ((place, piece), &twist) in places.into_iter().zip(pieces).zip(twists.iter().cycle()) {
            let mut colours = faces_at(kind, piece);
            colours.rotate_right(twist.into());
            orbit.piece(place).into_iter().zip(colours).for_each(|(sticker, colour)| stickers[sticker] = colour);
        }
    }
    Cube::from_stickers(stickers).expect("it has as many stickers as before")
}

/// The scramble that a solution undoes. It starts from a cube that is solved and held as usual, and makes `cube`,
/// though perhaps held another way.
///
/// It is more than the inverse. The solution may leave the colours on other faces, and may turn the bottom, left or
/// back half, where a scramble turns the other half.
fn reversed(cube: &Cube, solution: &Algorithm) -> Algorithm {
    let (size, end) = (cube.size(), cube.after(solution));
    // Where each face of the solved cube now is on the one that is being scrambled.
    let mut faces = Face::ALL.map(|face| end.stickers()[face as usize * size.per_face()]);
    let written = |turn: Turn| {
        let turn = Turn { face: faces[turn.face as usize], ..turn };
        if !turn.has_twin() {
            return turn;
        }
        let twin = Turn { face: turn.face.opposite(), ..turn };
        let whole = Turn { last: size.get() as u8 - 1, ..twin };
        faces = faces.map(|face| size.place(whole.destination(face as usize * size.per_face())).0);
        twin
    };
    Algorithm(solution.inverse().0.into_iter().map(written).collect()).simplified()
}

fn random_turns(size: Size, length: usize, rng: &mut impl Rng) -> Algorithm {
    let (blocks, mut turns): (Vec<Turn>, Vec<Turn>) = (Turn::blocks(size).collect(), Vec::new());
    while turns.len() < length {
        let Some(&block) = blocks.choose(rng) else { break };
        let mut parallel = turns.iter().rev().take_while(|turn| turn.face.axis() == block.face.axis());
        if !parallel.any(|turn| (turn.face, turn.last) == (block.face, block.last)) {
            turns.push(Turn { quarters: [1, 2, -1][rng.random_range(0..3)], ..block });
        }
    }
    Algorithm(turns)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_4x4x4_scramble_makes_the_cube_that_was_drawn() {
        let (tables, size) = (Tables::default(), Size::try_from(4).unwrap());
        let holds =
            ["", "x", "x2", "x'", "z", "z'"].map(|up| ["", "y", "y2", "y'"].map(|front| format!("{up} {front}")));
        for seed in 0..20 {
            let (drawn, turns) =
                (random_cube(size, &mut ChaCha8Rng::seed_from_u64(seed)), scramble(size, seed, &tables));
            let made = Cube::solved(size).after(&turns);
            assert!(holds.iter().flatten().any(|hold| made.after(&Algorithm::parse(hold, size).unwrap()) == drawn));
            assert!(turns.0.iter().all(|turn| turn.first == 0 && turn.last < 2 && !turn.has_twin()));
        }
    }

    #[test]
    fn every_sticker_of_a_random_4x4x4_takes_every_colour_alike() {
        let (size, rng) = (Size::try_from(4).unwrap(), &mut ChaCha8Rng::seed_from_u64(1));
        let mut counts = [[0; 6]; 96];
        for cube in (0..3000).map(|_| random_cube(size, rng)) {
            cube.stickers().iter().zip(&mut counts).for_each(|(&colour, counts)| counts[colour as usize] += 1);
        }
        // 500 are expected, give or take 20.
        assert!(counts.iter().flatten().all(|count| (410..590).contains(count)));
    }

    #[test]
    fn a_2x2x2_that_is_too_near_to_solved_is_drawn_again() {
        let (tables, seed) = (Tables::default(), ChaCha8Rng::seed_from_u64(1).random_iter().nth(740).unwrap());
        let first_drawn = random_pieces(Size::TWO, &mut ChaCha8Rng::seed_from_u64(seed));
        assert_eq!(undo(&first_drawn, Size::TWO, &tables).0.len(), 3);
        assert!(scramble(Size::TWO, seed, &tables).0.len() >= 4);
    }
}
