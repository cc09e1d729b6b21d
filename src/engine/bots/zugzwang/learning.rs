//! Moves the network's weights towards what searches found, by gradient descent.

use std::hint::black_box;

use rand::Rng;

use super::network::{BIAS, CEILING, COLUMNS, HIDDEN, ONE, OUTPUT, POLICY, POOLING, ROWS, Sketch};
use crate::board::Shape;
use crate::engine::search::cpu::tuned;
use crate::engine::search::grid::Grid;
use crate::engine::search::weights::{RealRow, UNITS, add, byte, random};

/// How much naming the best move counts, beside judging the position.
const POLICY_WEIGHT: f32 = 0.15;

type Rows = [RealRow; ROWS];

/// A quiet position, and what the network should say of it.
pub struct Sample {
    pub sketch: Sketch,
    /// The mover's expected points, from 0 to 1.
    pub points: f32,
    /// The column that the search chose, and a bit for each that it chose among.
    pub best: usize,
    pub choices: u16,
}

/// The weights before rounding, with the running means that the Adam method keeps of their slopes.
pub struct Learner {
    weights: Rows,
    means: Rows,
    squares: Rows,
}

impl Learner {
    pub fn new(rng: &mut impl Rng) -> Learner {
        let mut weights = [[0.0; UNITS]; ROWS];
        for (at, row) in weights[..=OUTPUT].iter_mut().enumerate() {
            *row = random(if at < HIDDEN { 0.15 } else { 0.3 }, rng);
        }
        let output = weights[OUTPUT];
        weights[OUTPUT..].fill(output);
        Learner { weights, means: [[0.0; UNITS]; ROWS], squares: [[1.0; UNITS]; ROWS] }
    }

    pub fn bytes(&self) -> [u8; ROWS * UNITS] {
        std::array::from_fn(|at| byte(self.weights[at / UNITS][at % UNITS], ONE as f32))
    }

    /// Takes one step. The slopes are those of the rounded weights, so that rounding them at the end loses nothing.
    pub fn learn(&mut self, batch: &[&Sample], rate: f32) {
        tuned(
            #[inline(always)]
            || {
                let (mut rounded, mut slopes, one) = (self.weights, [[0.0; UNITS]; ROWS], ONE as f32);
                for weight in rounded.as_flattened_mut() {
                    *weight = (*weight * one).round() / one;
                }
                for sample in batch {
                    add_slopes(&rounded, sample, &mut slopes);
                }
                for (row, slopes) in slopes.iter().enumerate() {
                    for (unit, slope) in slopes.iter().enumerate() {
                        let (mean, square) = (&mut self.means[row][unit], &mut self.squares[row][unit]);
                        // The small terms keep those of a feature that never occurs from becoming subnormal, and slow.
                        *mean = 0.9 * *mean + 0.1 * slope + 1e-12;
                        *square = 0.995 * *square + 0.005 * slope * slope + 1e-8;
                        let weight = &mut self.weights[row][unit];
                        *weight = (*weight - rate * *mean / square.sqrt()).clamp(-127.0 / one, 127.0 / one);
                    }
                }
            },
        )
    }
}

/// Works out what `Network::judge` does, then passes the errors back. Both losses are cross-entropy.
#[inline(always)]
fn add_slopes(rows: &Rows, sample: &Sample, slopes: &mut Rows) {
    let (sketch, grid, ceiling) = (&sample.sketch, Grid::of(Shape::QUBIC), f32::from(CEILING) / ONE as f32);
    let (turn, output, share) = (sketch.turn(), sketch.output_row(), 1.0 / POOLING as f32);
    let (mut columns, mut pooled, mut hidden) = ([[0.0; UNITS]; COLUMNS], [0.0; UNITS], [0.0; UNITS]);
    sketch.each_feature(
        grid,
        #[inline(always)]
        |column, row| add(&mut columns[column], &rows[row], 1.0),
    );
    for column in &mut columns {
        for unit in column.iter_mut() {
            *unit = unit.clamp(0.0, ceiling);
        }
        add(&mut pooled, column, share);
    }
    for unit in 0..UNITS {
        hidden[unit] = (dot(&pooled, &rows[HIDDEN + unit]) + rows[BIAS + turn][unit]).max(0.0);
    }

    let starters_points = if turn == 0 { sample.points } else { 1.0 - sample.points };
    let (error, mut pooled_slopes) = (chance(dot(&hidden, &rows[output])) - starters_points, [0.0; UNITS]);
    add(&mut slopes[output], &hidden, error);
    for unit in (0..UNITS).filter(|&unit| hidden[unit] > 0.0) {
        let slope = error * rows[output][unit];
        slopes[BIAS + turn][unit] += slope;
        add(&mut slopes[HIDDEN + unit], &pooled, slope);
        add(&mut pooled_slopes, &rows[HIDDEN + unit], slope * share);
    }

    let mut odds = [0.0; COLUMNS];
    for column in (0..COLUMNS).filter(|column| sample.choices >> column & 1 == 1) {
        odds[column] = dot(&columns[column], &rows[POLICY + turn]).clamp(-30.0, 30.0).exp();
    }
    let (total, mut column_slopes) = (odds.iter().sum::<f32>().max(1e-20), [pooled_slopes; COLUMNS]);
    for (column, back) in column_slopes.iter_mut().enumerate() {
        let is_best = column == sample.best && sample.choices != 0;
        let error = POLICY_WEIGHT * (odds[column] / total - f32::from(is_best));
        add(&mut slopes[POLICY + turn], &columns[column], error);
        add(back, &rows[POLICY + turn], error);
        for (slope, &unit) in back.iter_mut().zip(&columns[column]) {
            *slope = if (unit > 0.0) & (unit < ceiling) { *slope } else { 0.0 };
        }
    }
    sketch.each_feature(
        grid,
        #[inline(always)]
        |column, row| add(&mut slopes[row], &column_slopes[column], 1.0),
    );
}

pub fn chance(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}

/// In eight running sums, since the compiler may not reorder one.
#[inline(always)]
fn dot(a: &RealRow, b: &RealRow) -> f32 {
    let (mut sums, a, b) = ([0.0; 8], black_box(a), black_box(b));
    for start in (0..UNITS).step_by(8) {
        for lane in 0..8 {
            sums[lane] += a[start + lane] * b[start + lane];
        }
    }
    black_box(sums).iter().sum()
}
