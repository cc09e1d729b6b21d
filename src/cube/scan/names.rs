//! Says which of a cube's six colours is its white, which its red, and so on. No other step depends on the answer.

use glam::Vec3;

use super::picture::{Rgb, vector};
use super::pieces::is_rotation;
use crate::cube::Face;
use crate::cube::permutation::permutations;

/// As cameras tend to see them, in the order of [`Face::ALL`].
pub const USUAL: [Rgb; 6] =
    [[235, 235, 240], [185, 25, 35], [25, 160, 85], [220, 220, 50], [245, 105, 30], [20, 75, 190]];
/// How much worse the usual scheme may match, and still be taken. It tells red from orange when the light does not.
const USUAL_SCHEME: f32 = 0.25;

/// `colours` are by the faces that they belong on, if `is_scheme`.
pub fn name(colours: [Vec3; 6], is_scheme: bool) -> [Face; 6] {
    // Against the six together, which takes out the colour of the light.
    let balanced = |colours: [Vec3; 6]| {
        let mean = colours.iter().sum::<Vec3>() / 6.0 + 1.0;
        colours.map(|colour| colour / mean + 0.05).map(|colour| colour.normalize().extend(0.25 * colour.length().ln()))
    };
    let (seen, usual) = (balanced(colours), balanced(USUAL.map(vector)));
    let cost = |names: &[usize; 6]| {
        let mismatch: f32 = seen.iter().zip(names).map(|(seen, &name)| seen.distance_squared(usual[name])).sum();
        mismatch - if is_scheme && is_rotation(names) { USUAL_SCHEME } else { 0.0 }
    };
    let names =
        permutations([0, 1, 2, 3, 4, 5]).min_by(|a, b| cost(a).total_cmp(&cost(b))).expect("six colours have an order");
    std::array::from_fn(|colour| Face::ALL[names[colour]])
}
