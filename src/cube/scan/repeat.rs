//! Tells when a face has been shown twice.

use glam::Vec3;

use super::picture::{Rgb, vector};
use super::quantile;

/// In logarithms: how much the exposure may have changed, and then any sticker. Red is about 0.5 from orange.
const MOST_EXPOSURE: f32 = 0.2;
const MOST_CHANGE: f32 = 0.22;

/// Whether two faces look alike, any way up. Two faces of an even cube may truly be so.
pub fn is_same_face(one: &[Rgb], other: &[Rgb]) -> bool {
    let n = one.len().isqrt();
    if one.len() != other.len() || n * n != one.len() || n == 0 {
        return false;
    }
    let floor = 2.0 + 0.15 * quantile(one.iter().chain(other).map(|&it| vector(it).max_element()), 0.8);
    let tone = |colour: Rgb| (vector(colour) + floor).map(f32::ln);
    (0..4).any(|quarters| {
        let turned = |at: usize| (0..quarters).fold(at, |at, _| at % n * n + n - 1 - at / n);
        let changes: Vec<Vec3> = (0..n * n).map(|at| tone(one[at]) - tone(other[turned(at)])).collect();
        let exposure = quantile(changes.iter().map(|change| change.element_sum() / 3.0), 0.5);
        let exposure = exposure.clamp(-MOST_EXPOSURE, MOST_EXPOSURE);
        changes.iter().all(|&change| (change - exposure).length() < MOST_CHANGE)
    })
}
