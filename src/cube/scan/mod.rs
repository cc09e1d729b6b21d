//! Reads a real cube: first each face's grid from a picture, then all the colours at once. See `docs/cube-solvers.md`.

mod assignment;
mod colours;
#[cfg(test)]
pub mod drawing;
mod grid;
mod lattice;
mod model;
mod names;
mod patches;
mod picture;
mod pieces;
mod repeat;
#[cfg(test)]
mod tests;

pub use colours::{Scan, ScanError, decide_colours};
pub use grid::{Grid, find_grid};
pub use picture::{Picture, Rgb};
pub use repeat::is_same_face;

/// The value that has this part of the others below it.
fn quantile(values: impl IntoIterator<Item = f32>, part: f32) -> f32 {
    let mut values: Vec<f32> = values.into_iter().collect();
    if values.is_empty() {
        return 0.0;
    }
    let rank = (part * (values.len() - 1) as f32).round() as usize;
    *values.select_nth_unstable_by(rank, f32::total_cmp).1
}

fn median_colour(colours: &[glam::Vec3]) -> glam::Vec3 {
    [0, 1, 2].map(|channel| quantile(colours.iter().map(|colour| colour[channel]), 0.5)).into()
}
