//! How six colours look in six pictures, learnt from the cube itself.
//!
//! A sticker's tone is its colour's, changed by the light on its face, plus an error. The errors follow Student's t, whose
//! long tails let one sticker under a finger be wrong without dragging its colour along. Costs are negative
//! log-likelihoods.

use std::array;

use glam::{Mat3, Vec3};

use super::picture::{Rgb, vector};
use super::pieces::Costs;
use super::{median_colour, quantile};

/// The degrees of freedom of the errors.
const TAILS: f32 = 4.0;
/// What is expected of one colour's stickers before any is seen, as standard deviations: shade multiplies a colour,
/// glare adds white to it, and noise is the rest.
const SHADE: f32 = 0.12;
const GLARE: f32 = 0.02;
const NOISE: f32 = 0.03;
/// How many stickers that expectation is worth.
const PRIOR_WEIGHT: f32 = 4.0;
/// The same for the light on a face.
const EXPOSURE: f32 = 0.15;
const TINT: f32 = 0.04;
const ROUNDS: usize = 4;

/// The stickers' colours in logarithms, where a change of light is nearly a shift.
pub struct Readings {
    pub tones: Vec<Vec3>,
    /// The level of a bright sticker.
    bright: f32,
    /// What is added before the logarithm, to quieten the noise in dark channels.
    floor: f32,
}

impl Readings {
    pub fn new(colours: &[Rgb]) -> Readings {
        let bright = quantile(colours.iter().map(|&colour| vector(colour).max_element()), 0.8);
        let floor = 2.0 + 0.15 * bright;
        Readings { tones: colours.iter().map(|&it| (vector(it) + floor).map(f32::ln)).collect(), bright, floor }
    }

    pub fn colour(&self, tone: Vec3) -> Vec3 {
        (tone.exp() - self.floor).max(Vec3::ZERO)
    }

    /// The tone of a colour whose brightest would be 255, in this light.
    pub fn tone(&self, colour: Rgb) -> Vec3 {
        (vector(colour) * self.bright / 255.0 + self.floor).map(f32::ln)
    }

    fn face(&self, sticker: usize) -> usize {
        6 * sticker / self.tones.len()
    }

    /// How a tone moves with the logarithm of the light. A channel that is burnt out hardly does.
    fn response(&self, tone: Vec3) -> Vec3 {
        let colour = self.colour(tone);
        colour / (colour + self.floor) * ((262.0 - colour) / 20.0).clamp(Vec3::splat(0.2), Vec3::ONE)
    }

    fn expected_spread(&self, tone: Vec3) -> Mat3 {
        outer(SHADE * self.response(tone)) + outer(GLARE * self.bright / tone.exp()) + Mat3::IDENTITY * NOISE.powi(2)
    }
}

fn outer(vector: Vec3) -> Mat3 {
    Mat3::from_cols(vector * vector.x, vector * vector.y, vector * vector.z)
}

fn light_precision() -> Mat3 {
    (outer(Vec3::splat(EXPOSURE)) + Mat3::IDENTITY * TINT.powi(2)).inverse()
}

/// One colour.
#[derive(Clone, Copy)]
pub struct Look {
    pub tone: Vec3,
    response: Vec3,
    /// The inverse of the errors' spread.
    precision: Mat3,
}

impl Look {
    fn new(readings: &Readings, tone: Vec3, spread: Mat3) -> Look {
        Look { tone, response: readings.response(tone), precision: spread.inverse() }
    }

    fn squared(&self, error: Vec3) -> f32 {
        error.dot(self.precision * error)
    }

    /// What it costs each sticker that the colour is spread as widely as it is.
    fn vagueness(&self) -> f32 {
        -self.precision.determinant().ln() / 2.0
    }
}

#[derive(Clone)]
pub struct Model {
    pub looks: [Look; 6],
    lights: [Vec3; 6],
}

impl Model {
    /// A first guess, in even light.
    pub fn around(readings: &Readings, tones: [Vec3; 6]) -> Model {
        let look = |tone| Look::new(readings, tone, readings.expected_spread(tone) * 4.0);
        Model { looks: tones.map(look), lights: [Vec3::ZERO; 6] }
    }

    /// The likeliest for stickers of these colours, by reweighted least squares.
    pub fn fit(readings: &Readings, colours: &[usize]) -> Model {
        let members: [Vec<usize>; 6] =
            array::from_fn(|colour| (0..colours.len()).filter(|&at| colours[at] == colour).collect());
        let median =
            |stickers: &Vec<usize>| median_colour(&Vec::from_iter(stickers.iter().map(|&at| readings.tones[at])));
        let mut model = Model::around(readings, members.each_ref().map(median));
        for _ in 0..ROUNDS {
            model.lights = model.fit_lights(readings, colours);
            model.looks = array::from_fn(|colour| model.fit_look(readings, colour, &members[colour]));
        }
        model
    }

    fn error(&self, readings: &Readings, sticker: usize, colour: usize) -> Vec3 {
        let look = &self.looks[colour];
        readings.tones[sticker] - look.tone - look.response * self.lights[readings.face(sticker)]
    }

    /// The error, and how much it counts.
    fn weighed(&self, readings: &Readings, sticker: usize, colour: usize) -> (Vec3, f32) {
        let error = self.error(readings, sticker, colour);
        (error, (TAILS + 3.0) / (TAILS + self.looks[colour].squared(error)))
    }

    fn fit_lights(&self, readings: &Readings, colours: &[usize]) -> [Vec3; 6] {
        let mut equations = [(light_precision(), Vec3::ZERO); 6];
        for (sticker, &colour) in colours.iter().enumerate() {
            let (look, weight) = (&self.looks[colour], self.weighed(readings, sticker, colour).1);
            let (response, (left, right)) =
                (Mat3::from_diagonal(look.response), &mut equations[readings.face(sticker)]);
            *left += response * look.precision * response * weight;
            *right += response * look.precision * (readings.tones[sticker] - look.tone) * weight;
        }
        let lights = equations.map(|(left, right)| left.inverse() * right);
        // What all faces share belongs to the colours.
        let shared = lights.iter().sum::<Vec3>() / 6.0;
        lights.map(|light| light - shared)
    }

    fn fit_look(&self, readings: &Readings, colour: usize, stickers: &[usize]) -> Look {
        let errors: Vec<_> = stickers.iter().map(|&sticker| self.weighed(readings, sticker, colour)).collect();
        let shift = errors.iter().map(|&(error, weight)| error * weight).sum::<Vec3>()
            / errors.iter().map(|error| error.1).sum::<f32>();
        let tone = self.looks[colour].tone + shift;
        let seen: Mat3 = errors.iter().map(|&(error, weight)| outer(error - shift) * weight).sum();
        let spread = (seen + readings.expected_spread(tone) * PRIOR_WEIGHT) / (stickers.len() as f32 + PRIOR_WEIGHT);
        Look::new(readings, tone, spread)
    }

    /// Whether another colour is within a standard deviation of this one, as when a face was given twice.
    pub fn has_twin(&self, colour: usize) -> bool {
        let own = &self.looks[colour];
        let is_near = |other: &&Look| [own, other].iter().all(|look| look.squared(own.tone - other.tone) < 1.0);
        self.looks.iter().filter(is_near).count() > 1
    }

    pub fn costs(&self, readings: &Readings) -> Vec<Costs> {
        let vagueness = self.looks.map(|look| look.vagueness());
        let cost = |sticker: usize, colour: usize| {
            let squared = self.looks[colour].squared(self.error(readings, sticker, colour));
            vagueness[colour] + (TAILS + 3.0) / 2.0 * (squared / TAILS).ln_1p()
        };
        (0..readings.tones.len()).map(|sticker| array::from_fn(|colour| cost(sticker, colour))).collect()
    }

    /// How unlikely the model is in itself.
    pub fn own_cost(&self, readings: &Readings) -> f32 {
        let look = |look: &Look| {
            let ratio = look.precision * readings.expected_spread(look.tone);
            PRIOR_WEIGHT / 2.0 * (ratio.x_axis.x + ratio.y_axis.y + ratio.z_axis.z - ratio.determinant().ln())
        };
        let light = |&light: &Vec3| light.dot(light_precision() * light) / 2.0;
        self.looks.iter().map(look).chain(self.lights.iter().map(light)).sum()
    }
}
