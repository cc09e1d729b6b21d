//! A small neural network that judges Score Four positions, and says which moves look best.
//!
//! A game of Score Four turns on what is stacked in each column, so the first layer looks at one column at a time, with
//! the same weights for all sixteen:
//!
//! ```text
//! a column's features -> sum of their rows -> clip -+-> dot with a POLICY row -> the merit of playing there
//!                                                   +-> sum over columns -> HIDDEN rows -> an OUTPUT row -> the score
//! ```
//!
//! Who gets which layer in the ending depends on who began, so the sides are told apart as the starter, who moves when
//! an even number of cells is free, and the follower. All of it is integer arithmetic, and the same on every platform.

use std::hint::black_box;
use std::sync::LazyLock;

use crate::board::Shape;
use crate::engine::search::bits::Set;
use crate::engine::search::cpu::tuned;
use crate::engine::search::grid::{Camp, Grid};
use crate::engine::search::weights::{self, Row, UNITS};
use crate::engine::search::width::{Narrow, Width};
use crate::engine::zugzwang::game::Board;

pub const COLUMNS: usize = 16;
/// Weights and the units' values count in 64ths.
pub const ONE: i32 = 64;
/// The most that a column's unit can be.
pub const CEILING: i16 = 255;
/// The sum over the columns is divided by this, so that the hidden weights use the whole of a byte.
pub const POOLING: i32 = 8;

// The first row of each group. The first four are features, and the last three of those have a row for each side and
// each layer of a free cell.
/// A column: corner, edge or middle, by its height and by who is to move.
const COLUMN: usize = 0;
/// A cell that would complete a line.
const COMPLETES: usize = COLUMN + 3 * 4 * 2;
/// A cell on a line that needs two, by where the other is.
const NEEDS_TWO: usize = COMPLETES + 8;
/// A cell on a line that needs three, by how the line lies.
const NEEDS_THREE: usize = NEEDS_TWO + 8 * 10;
pub const POLICY: usize = NEEDS_THREE + 8 * 4;
pub const HIDDEN: usize = POLICY + 2;
pub const BIAS: usize = HIDDEN + UNITS;
pub const OUTPUT: usize = BIAS + 2;
pub const ROWS: usize = OUTPUT + 8;

/// Made by `qubik make judge`: a signed byte for each weight, row by row.
pub static FITTED: LazyLock<Network> = LazyLock::new(|| Network::from_bytes(include_bytes!("network.bin")));

/// All that the network sees of a 4x4x4 board. Each pair is the starter's and then the follower's.
#[derive(Clone, Copy)]
pub struct Sketch {
    free: u64,
    legal: u64,
    completes: [u64; 2],
    /// The lines that need two more pieces, and those that need three.
    needing: [[<Narrow as Width>::Lines; 2]; 2],
}

impl Sketch {
    #[inline(always)]
    pub fn of<W: Width>(board: &Board<W>) -> Sketch {
        let word = |cells: W::Cells| cells.words()[0];
        let lines = |camp: &Camp<W>, pieces| Set::from_words(|at| camp.needing(pieces).words()[at]);
        let (mover, waiter) = (&board.state.mover, &board.state.waiter);
        let mut sketch = Sketch {
            free: word(board.state.free),
            legal: word(board.legal),
            completes: [word(board.mover_completes), word(board.waiter_completes)],
            needing: [[lines(mover, 2), lines(mover, 3)], [lines(waiter, 2), lines(waiter, 3)]],
        };
        if sketch.turn() == 1 {
            sketch.completes.reverse();
            sketch.needing.reverse();
        }
        sketch
    }

    /// 0 when the starter is to move, and otherwise 1.
    #[inline(always)]
    pub fn turn(&self) -> usize {
        self.free.count_ones() as usize % 2
    }

    /// The row that gives the starter's score, by the turn and the quarter of the game.
    #[inline(always)]
    pub fn output_row(&self) -> usize {
        OUTPUT + self.free.count_ones().saturating_sub(1) as usize / 16 * 2 + self.turn()
    }

    /// Calls `visit` with the column and the row of each feature. Layer 0 is the top.
    #[inline(always)]
    pub fn each_feature(&self, grid: &Grid<Narrow>, mut visit: impl FnMut(usize, usize)) {
        const KINDS: [usize; COLUMNS] = [0, 1, 1, 0, 1, 2, 2, 1, 1, 2, 2, 1, 0, 1, 1, 0];
        /// A cell that is not on the floor can be one move from playable, and one above that can be further.
        const FIRST_OF_LAYER: [usize; 4] = [0, 3, 6, 8];
        let each_cell = |cells: u64| <Narrow as Width>::Cells::from_words(|_| cells).iter();
        let lowest_bit = |cells: u64| cells.trailing_zeros() as usize % 64;
        let wait = |cell: usize| (2 - 2 * (self.legal >> cell & 1) - (self.legal >> 16 >> cell & 1)) as usize;
        for cell in each_cell(self.legal) {
            visit(cell % COLUMNS, COLUMN + (KINDS[cell % COLUMNS] * 4 + cell / COLUMNS) * 2 + self.turn());
        }
        for side in 0..2 {
            let row = |cell: usize, group: usize, kind: usize| group + 8 * kind + 4 * side + cell / COLUMNS;
            for cell in each_cell(self.completes[side]) {
                visit(cell % COLUMNS, row(cell, COMPLETES, 0));
            }
            for line in self.needing[side][0].iter() {
                let cells = grid.line(line).words()[0] & self.free;
                let (a, b) = (lowest_bit(cells), lowest_bit(cells & cells.wrapping_sub(1)));
                let kind = |other: usize| {
                    if a + COLUMNS == b { 9 } else { (FIRST_OF_LAYER[other / COLUMNS] + wait(other)).min(8) }
                };
                visit(a % COLUMNS, row(a, NEEDS_TWO, kind(b)));
                visit(b % COLUMNS, row(b, NEEDS_TWO, kind(a)));
            }
            for line in self.needing[side][1].iter() {
                let mut cells = grid.line(line).words()[0] & self.free;
                let is_flat = lowest_bit(cells) / COLUMNS == (cells | 1).ilog2() as usize / COLUMNS;
                let (is_upright, is_ready) = (cells & cells >> COLUMNS != 0, (cells & self.legal).count_ones() >= 2);
                let kind = if is_flat { 2 + usize::from(is_ready) } else { usize::from(is_upright) };
                for _ in 0..3 {
                    visit(lowest_bit(cells) % COLUMNS, row(lowest_bit(cells), NEEDS_THREE, kind));
                    cells &= cells.wrapping_sub(1);
                }
            }
        }
    }
}

#[repr(align(64))]
pub struct Network {
    rows: [Row; ROWS],
    grid: &'static Grid<Narrow>,
}

impl Network {
    pub fn from_bytes(bytes: &[u8; ROWS * UNITS]) -> Network {
        Network { rows: weights::read(bytes), grid: Grid::of(Shape::QUBIC) }
    }

    /// The mover's log-odds in 256ths. It also gives the merit of each column, on the same scale, if asked.
    pub fn judge(&self, sketch: &Sketch, merits: Option<&mut [i32; COLUMNS]>) -> i32 {
        tuned(
            #[inline(always)]
            || {
                let (mut columns, mut pooled, turn) = ([[0; UNITS]; COLUMNS], [0; UNITS], sketch.turn());
                sketch.each_feature(
                    self.grid,
                    #[inline(always)]
                    |column, row| columns[column] = sum(columns[column], self.rows[row]),
                );
                for column in &mut columns {
                    let column = black_box(column);
                    for unit in column.iter_mut() {
                        *unit = (*unit).clamp(0, CEILING);
                    }
                    pooled = sum(pooled, *column);
                }
                if let Some(merits) = merits {
                    for (merit, column) in merits.iter_mut().zip(&columns) {
                        *merit = dot(&self.rows[POLICY + turn], column) / (ONE * ONE / 256);
                    }
                }
                let (mut score, output) = (0, &self.rows[sketch.output_row()]);
                for (unit, &weight) in output.iter().enumerate() {
                    let bias = i32::from(self.rows[BIAS + turn][unit]) * ONE * POOLING;
                    let hidden = (dot(&pooled, &self.rows[HIDDEN + unit]) + bias).max(0) / (ONE * POOLING);
                    score += hidden * i32::from(weight);
                }
                (if turn == 0 { score } else { -score }) / (ONE * ONE / 256)
            },
        )
    }
}

#[inline(always)]
fn sum(mut a: Row, b: Row) -> Row {
    for unit in 0..UNITS {
        a[unit] += b[unit];
    }
    a
}

/// Hiding where `b` is keeps the compiler from spreading its vectors across several calls, which is far slower.
#[inline(always)]
fn dot(a: &Row, b: &Row) -> i32 {
    let (mut sum, b) = (0, black_box(b));
    for unit in 0..UNITS {
        sum += i32::from(a[unit]) * i32::from(b[unit]);
    }
    sum
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Mark, Placement, Position, Rules};
    use crate::engine::zugzwang::game::Game;
    use crate::testing::{random_position, rng};

    fn judge(position: &Position) -> (i32, [i32; COLUMNS]) {
        let mut merits = [0; COLUMNS];
        (FITTED.judge(&Sketch::of(&Game::<Narrow>::of(position).board(position)), Some(&mut merits)), merits)
    }

    #[test]
    fn a_position_and_its_images_are_judged_alike() {
        for pieces in 0..50 {
            let position = random_position(&mut rng(pieces as u64), Shape::QUBIC, Rules::FIRST_LINE_GRAVITY, 0, pieces);
            let (score, merits) = judge(&position);
            for map in Placement::Gravity.symmetries(Shape::QUBIC) {
                let marks: Vec<Mark> = map.iter().map(|&cell| position.mark(cell)).collect();
                let image = Position::under(Shape::QUBIC, position.rules(), marks, position.to_move()).unwrap();
                assert_eq!(judge(&image), (score, std::array::from_fn(|at| merits[map[at].index()])), "{position}");
            }
        }
    }

    #[test]
    fn it_has_learned_to_open_in_a_corner() {
        let (score, merits) = judge(&"score-four".parse().unwrap());
        assert!(score > 0 && merits[0] > merits[1] && merits[0] > merits[5], "{score} {merits:?}");
    }
}
