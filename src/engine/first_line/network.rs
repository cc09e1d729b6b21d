//! A small neural network that foresees how a 4x4x4 position will be proved. It steers, and no result rests on it.
//!
//! It sees each free cell as a *pattern*: how many of the lines through it are empty, and how many hold only one or two
//! pieces of one side. It also sees how many pieces each side has in each plane. Each of these adds its row to the hidden
//! sums. None depends on where it lies, so what is learnt of one position holds for all its images.

use std::array::from_fn;
use std::sync::LazyLock;

use super::role::Role;
use crate::board::Shape;
use crate::engine::search::bits::Set;
use crate::engine::search::grid::State;
use crate::engine::search::heads::{Heads, Outputs};
use crate::engine::search::weights::{self, Row, UNITS};
use crate::engine::search::width::Width;

/// A stored weight is this many times the real one.
pub const SCALE: u8 = 64;

/// The pieces of the attacker and of the defender on each kind of line that a pattern counts.
pub const KINDS: [[usize; 2]; 5] = [[0, 0], [1, 0], [0, 1], [2, 0], [0, 2]];
/// The most lines of each kind that patterns tell apart. A cell with more is misread, but is too rare to matter.
const MOST_LINES: [usize; 5] = [7, 5, 5, 2, 2];
/// A pattern is the number with those counts as its digits.
const PLACE_VALUES: [u16; 5] = [1, 8, 48, 288, 864];
const PATTERNS: usize = 2592;
/// A taken cell's pattern begins here, and no change to its lines brings it down to a real one.
const TAKEN: u16 = 1 << 14;
/// A plane's input counts up to this many pieces of each side.
const MOST_IN_A_PLANE: usize = 7;
const PLANE_INPUTS: usize = 2 * 64;
/// ```text
/// | patterns | one row of zeros | planes, by kind and the pieces of each side | the mover's role |
/// ```
pub const INPUTS: usize = PATTERNS + 1 + PLANE_INPUTS + 2;
/// A blocked line's count begins here, beyond those of the kinds.
const BLOCKED: u8 = 30;

/// How many lines of each kind an input stands for. Only patterns have any.
pub fn line_counts(input: usize) -> [usize; 5] {
    let pattern = if input < PATTERNS { input } else { 0 };
    from_fn(|kind| pattern / usize::from(PLACE_VALUES[kind]) % (MOST_LINES[kind] + 1))
}

/// The inputs that have rows in the file. No cell has more than seven lines.
pub fn stored_inputs() -> impl Iterator<Item = usize> {
    (0..PATTERNS).filter(|&pattern| line_counts(pattern).iter().sum::<usize>() <= 7).chain(PATTERNS + 1..INPUTS)
}

/// The lines and planes of 4x4x4.
pub struct Geometry {
    lines: [[u8; 4]; 76],
    line_cells: [u64; 76],
    /// For each cell, its lines with their other cells.
    through: [Vec<(u8, [u8; 3])>; 64],
    /// Each with its kind: whether half of its cells are on seven lines.
    planes: Vec<(u64, usize)>,
    planes_through: [Vec<(u64, usize)>; 64],
    /// What a line adds to its cells' patterns, by its count.
    values: [u16; 64],
}

impl Geometry {
    pub fn new() -> Geometry {
        let lines: [[u8; 4]; 76] = from_fn(|line| from_fn(|at| Shape::QUBIC.lines()[line].cells()[at].index() as u8));
        let line_cells = lines.map(|cells| cells.iter().map(|cell| 1 << cell).sum());
        let through: [Vec<_>; 64] = from_fn(|cell| {
            let others = |line: u16| {
                let mut others = lines[usize::from(line)].into_iter().filter(|&other| usize::from(other) != cell);
                (line as u8, from_fn(|_| others.next().expect("a line has four cells")))
            };
            Shape::QUBIC.places_through()[cell].iter().copied().map(others).collect()
        });
        let cells_where = |test: &dyn Fn([usize; 3]) -> bool| -> u64 {
            (0..64).filter(|cell| test([cell / 16, cell / 4 % 4, cell % 4])).map(|cell| 1 << cell).sum()
        };
        let rich: u64 = (0..64).filter(|&cell| through[cell].len() == 7).map(|cell| 1 << cell).sum();
        let layers = (0..12).map(|at| cells_where(&|place| place[at / 4] == at % 4));
        let slants = (0..6).map(|at| cells_where(&|place| place[at / 2] == place[(at / 2 + 1) % 3] ^ (at % 2 * 3)));
        let planes: Vec<_> =
            layers.chain(slants).map(|cells| (cells, usize::from((cells & rich).count_ones() == 8))).collect();
        let planes_through =
            from_fn(|cell| planes.iter().copied().filter(|(cells, _)| cells >> cell & 1 == 1).collect());
        let mut values = [0; 64];
        KINDS
            .iter()
            .zip(PLACE_VALUES)
            .for_each(|([attacker, defender], value)| values[attacker + 5 * defender] = value);
        Geometry { lines, line_cells, through, planes, planes_through, values }
    }

    /// A picture with no sums yet.
    #[inline(always)]
    fn sketch(&self, pieces: [u64; 2], free: u64) -> Picture {
        let blocks = !(pieces[0] | pieces[1] | free);
        let mut picture = Picture {
            pieces,
            counts: [0; 76],
            patterns: from_fn(|cell| if free >> cell & 1 == 1 { 0 } else { TAKEN }),
            sums: [0; UNITS],
        };
        for (line, &cells) in self.line_cells.iter().enumerate() {
            let count = ((cells & pieces[0]).count_ones() + 5 * (cells & pieces[1]).count_ones()) as u8;
            picture.counts[line] = if cells & blocks == 0 { count } else { BLOCKED };
            for cell in self.lines[line] {
                picture.patterns[usize::from(cell) % 64] += self.values[usize::from(picture.counts[line]) % 64];
            }
        }
        picture
    }

    /// Every input of a position with no blocks, some of them several times.
    pub fn inputs(&self, pieces: [u64; 2], role: Role) -> impl Iterator<Item = usize> {
        let patterns = self
            .sketch(pieces, !(pieces[0] | pieces[1]))
            .patterns
            .into_iter()
            .map(usize::from)
            .filter(|&input| input < PATTERNS);
        patterns.chain(self.planes.iter().map(move |&plane| plane_input(plane, pieces))).chain([role_input(role)])
    }
}

#[inline(always)]
fn plane_input((cells, kind): (u64, usize), pieces: [u64; 2]) -> usize {
    let count = |side: usize| ((cells & pieces[side]).count_ones() as usize).min(MOST_IN_A_PLANE);
    PATTERNS + 1 + 64 * kind + 8 * count(0) + count(1)
}

#[inline(always)]
fn role_input(role: Role) -> usize {
    INPUTS - 2 + role as usize
}

/// The attacker's pieces and the defender's. `role` is the mover's.
#[inline(always)]
pub fn pieces_of<W: Width>(state: &State<W>, role: Role) -> [u64; 2] {
    let (mover, waiter) = (state.mover.pieces.words()[0], state.waiter.pieces.words()[0]);
    if role == Role::Attacker { [mover, waiter] } else { [waiter, mover] }
}

/// A position as the network sees it, kept so that those a few moves on can be seen quickly.
#[derive(Clone, Copy)]
pub struct Picture {
    pieces: [u64; 2],
    /// For each line, the attacker's pieces plus five times the defender's.
    counts: [u8; 76],
    patterns: [u16; 64],
    sums: Row,
}

#[repr(C, align(64))]
pub struct Network {
    rows: [Row; INPUTS],
    /// By the mover's role.
    heads: Heads<SCALE>,
    geometry: Geometry,
}

impl Network {
    /// The one that `qubik make guide` fitted.
    pub fn built_in() -> &'static Network {
        static BUILT_IN: LazyLock<Box<Network>> = LazyLock::new(|| Network::read(include_bytes!("network.bin")));
        &BUILT_IN
    }

    /// The stored rows come first, and then the heads.
    pub fn read(bytes: &[u8]) -> Box<Network> {
        let mut network = Box::new(Network {
            rows: [[0; UNITS]; INPUTS],
            heads: Heads::read(&bytes[stored_inputs().count() * UNITS..]),
            geometry: Geometry::new(),
        });
        for (input, row) in stored_inputs().zip(bytes.chunks(UNITS)) {
            [network.rows[input]] = weights::read(row);
        }
        network
    }

    #[inline(always)]
    fn row(&self, pattern: u16) -> &Row {
        &self.rows[usize::from(pattern).min(PATTERNS)]
    }

    #[inline(always)]
    pub fn picture<W: Width>(&self, state: &State<W>, role: Role) -> Picture {
        let (picture, mut sums) = (self.geometry.sketch(pieces_of(state, role), state.free.words()[0]), [0; UNITS]);
        for pattern in picture.patterns {
            replace(&mut sums, &[0; UNITS], self.row(pattern));
        }
        for &plane in &self.geometry.planes {
            replace(&mut sums, &[0; UNITS], &self.rows[plane_input(plane, picture.pieces)]);
        }
        Picture { sums, ..picture }
    }

    /// For a position that follows from the one in the picture.
    #[inline(always)]
    pub fn outputs<W: Width>(&self, earlier: &Picture, state: &State<W>, role: Role) -> Outputs {
        let (Picture { mut pieces, mut counts, mut patterns, mut sums }, geometry) = (*earlier, &self.geometry);
        let wanted = pieces_of(state, role);
        let mut new = (wanted[0] | wanted[1]) & !(pieces[0] | pieces[1]);
        while new != 0 {
            let (cell, before) = (new.trailing_zeros() as usize, pieces);
            new &= new - 1;
            pieces = [pieces[0] | wanted[0] & 1 << cell, pieces[1] | wanted[1] & 1 << cell];
            let step = 1 + 4 * (wanted[1] >> cell & 1) as u8;
            replace(&mut sums, self.row(std::mem::replace(&mut patterns[cell], TAKEN)), &[0; UNITS]);
            for &(line, others) in &geometry.through[cell] {
                let count = &mut counts[usize::from(line)];
                let value = |count: u8| geometry.values[usize::from(count) % 64];
                let change = value(*count + step).wrapping_sub(value(*count));
                *count += step;
                for other in others {
                    let pattern = &mut patterns[usize::from(other) % 64];
                    replace(&mut sums, self.row(*pattern), self.row(pattern.wrapping_add(change)));
                    *pattern = pattern.wrapping_add(change);
                }
            }
            for &plane in &geometry.planes_through[cell] {
                replace(&mut sums, &self.rows[plane_input(plane, before)], &self.rows[plane_input(plane, pieces)]);
            }
        }
        replace(&mut sums, &[0; UNITS], &self.rows[role_input(role)]);
        self.heads.outputs(role as usize, &sums)
    }
}

#[inline(always)]
fn replace(sums: &mut Row, old: &Row, new: &Row) {
    for at in 0..UNITS {
        sums[at] = sums[at].wrapping_add(new[at].wrapping_sub(old[at]));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Goal;
    use crate::engine::search::grid::Grid;
    use crate::engine::search::width::Narrow;
    use crate::testing::{random_position, rng};

    #[test]
    fn a_picture_that_is_brought_up_to_date_agrees_with_a_new_one() {
        let (grid, network) = (Grid::<Narrow>::of(Shape::QUBIC), Network::built_in());
        for seed in 0..200 {
            let position = random_position(&mut rng(seed), Shape::QUBIC, Goal::FirstLine, seed as usize % 3, 20);
            let (mut state, mut role) = (grid.state(&position), Role::Attacker);
            let picture = network.picture(&state, role);
            for cell in state.free.iter().step_by(5).take(4) {
                (state, role) = (grid.play(&state, cell), role.of_next(false));
                let fresh = network.outputs(&network.picture(&state, role), &state, role);
                assert_eq!(network.outputs(&picture, &state, role), fresh, "{position}");
            }
        }
    }
}
