//! The last layer of the two networks that steer proofs: from the hidden sums to what a proof will cost.
//!
//! There are two sets of heads, since the two sides' positions are not alike. In a file, all their weights come first, and
//! then their biases.

use std::array::from_fn;

use rand::Rng;

use super::weights::{self, RealRow, Row, UNITS, byte, random};

/// The mover's log-odds of success, and the logarithms of the nodes that success and failure take to prove, in base 2.
pub type Outputs = [f32; OUTPUTS];
const OUTPUTS: usize = 3;
/// A stored bias is this many times the real one.
const BIAS_SCALE: f32 = 4.0;

/// Its weights, and the sums that it is given, are `SCALE` times the real ones.
#[repr(C)]
pub struct Heads<const SCALE: u8> {
    weights: [[Row; OUTPUTS]; 2],
    biases: [Outputs; 2],
}

impl<const SCALE: u8> Heads<SCALE> {
    pub fn read(bytes: &[u8]) -> Self {
        let bias = |at: usize| f32::from(weights::number(bytes[2 * OUTPUTS * UNITS + at])) / BIAS_SCALE;
        Heads {
            weights: from_fn(|side| weights::read(&bytes[side * OUTPUTS * UNITS..])),
            biases: from_fn(|side| from_fn(|place| bias(side * OUTPUTS + place))),
        }
    }

    #[inline(always)]
    pub fn outputs(&self, side: usize, sums: &Row) -> Outputs {
        let mut outputs = self.biases[side];
        for (output, weights) in outputs.iter_mut().zip(&self.weights[side]) {
            let mut total = 0i32;
            for at in 0..UNITS {
                total = total.wrapping_add(i32::from(sums[at].max(0)) * i32::from(weights[at]));
            }
            *output += total as f32 / (f32::from(SCALE) * f32::from(SCALE));
        }
        outputs
    }
}

/// The heads while they are being fitted.
pub struct RealHeads {
    weights: [[RealRow; OUTPUTS]; 2],
    biases: [Outputs; 2],
    fitting: Fitting,
}

pub struct Fitting {
    /// The weights begin at random within this size.
    pub spread: f32,
    pub first_biases: Outputs,
    /// Every sample moves the heads, so they take only this share of a step.
    pub pace: f32,
    pub most_weight: f32,
}

impl RealHeads {
    pub fn new(fitting: Fitting, rng: &mut impl Rng) -> RealHeads {
        let weights = from_fn(|_| from_fn(|_| random(fitting.spread, rng)));
        RealHeads { weights, biases: [fitting.first_biases; 2], fitting }
    }

    /// Takes a step of gradient descent, and gives the step for the sums. `errors` says how far each output should move.
    #[inline(always)]
    pub fn descend(&mut self, side: usize, sums: RealRow, rate: f32, errors: impl Fn(Outputs) -> Outputs) -> RealRow {
        let (hidden, mut step) = (sums.map(|sum| sum.max(0.0)), [0.0; UNITS]);
        let (heads, biases, Fitting { pace, most_weight, .. }) =
            (&mut self.weights[side], &mut self.biases[side], &self.fitting);
        let output = |at: usize| biases[at] + heads[at].iter().zip(hidden).map(|(weight, it)| weight * it).sum::<f32>();
        for (place, error) in errors(from_fn(output)).into_iter().enumerate() {
            for (at, weight) in heads[place].iter_mut().enumerate() {
                step[at] += if hidden[at] > 0.0 { rate * error * *weight } else { 0.0 };
                *weight = (*weight + pace * rate * error * hidden[at]).max(-most_weight).min(*most_weight);
            }
            biases[place] += rate * error;
        }
        step
    }

    /// As [`Heads::read`] takes them.
    pub fn bytes(&self, scale: u8) -> impl Iterator<Item = u8> {
        let weights = self.weights.as_flattened().as_flattened().iter().map(move |&it| byte(it, scale.into()));
        weights.chain(self.biases.as_flattened().iter().map(|&bias| byte(bias, BIAS_SCALE)))
    }
}
