//! What the engine's three networks have in common: rows of weights, stored as a signed byte each.
//!
//! The solver's two, for 4x4x4 and for Score Four, have one layer, kept up move by move, and share their `heads`. The
//! bots' has two layers, works a column at a time, and learns in batches.

use std::array::from_fn;

use rand::{Rng, RngExt};

/// The weights in a row, which is the size of a layer.
pub const UNITS: usize = 32;

pub type Row = [i16; UNITS];
/// A row while it is being fitted.
pub type RealRow = [f32; UNITS];

/// The first rows of a network's file.
pub fn read<const N: usize>(bytes: &[u8]) -> [Row; N] {
    from_fn(|row| from_fn(|unit| number(bytes[row * UNITS + unit])))
}

pub fn number(byte: u8) -> i16 {
    i16::from(byte as i8)
}

/// The byte for a weight that is stored at `scale` times its size.
pub fn byte(weight: f32, scale: f32) -> u8 {
    (weight * scale).round() as i8 as u8
}

pub fn random(spread: f32, rng: &mut impl Rng) -> RealRow {
    from_fn(|_| rng.random_range(-spread..spread))
}

#[inline(always)]
pub fn add(sum: &mut RealRow, row: &RealRow, times: f32) {
    let row = *row;
    for unit in 0..UNITS {
        sum[unit] += times * row[unit];
    }
}
