//! Decides the colours of a whole cube at once.
//!
//! From several first guesses it takes turns to learn how the colours look, and to give the stickers the colours that
//! then suit them best. That is done first with only the counts of the colours held right, and then with real pieces.

use std::array;

use glam::Vec3;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::model::{Model, Readings};
use super::names::{USUAL, name};
use super::picture::Rgb;
use super::pieces::{Costs, Rules, middles, schemes};
use crate::cube::{Cube, Size};

const RANDOM_GUESSES: usize = 14;
/// How many groupings of the stickers go on to be made into pieces, and in how many schemes each.
const GROUPINGS: usize = 5;
const SCHEMES: usize = 2;
const MOST_ROUNDS: usize = 8;
/// A sticker is doubtful if a cube where it has another colour costs less than this more.
const SURE_MARGIN: f32 = 9.0;
/// A sticker is forced, and so doubtful too, if by itself it suits another colour by this much more.
const FORCED: f32 = 2.0;
/// How much more a real cube may cost than the stickers as they look, and how many clear ones it may then overrule.
const MOST_STRAIN: f32 = 20.0;
const MOST_OVERRULED: usize = 4;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scan {
    /// A sticker's letter is that of the usual colour which it is most like.
    pub cube: Cube,
    pub doubtful: Vec<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScanError {
    #[error("there are {0} colours, but a cube has 24, 54, 96, 150, 216 or 294 stickers")]
    Count(usize),
    #[error("the stickers do not fall into six colours: look for a face that was given twice, or try a whiter light")]
    Unclear,
    /// With the colours as they look.
    #[error("the colours make no real cube")]
    Impossible(Scan),
}

/// A colour for each sticker, with the model that suits them.
struct Fit {
    colours: Vec<usize>,
    model: Model,
    costs: Vec<Costs>,
    cost: f32,
}

impl Fit {
    fn new(readings: &Readings, colours: Vec<usize>) -> Fit {
        let model = Model::fit(readings, &colours);
        let costs = model.costs(readings);
        let stickers: f32 = costs.iter().zip(&colours).map(|(costs, &colour)| costs[colour]).sum();
        Fit { cost: stickers + model.own_cost(readings), colours, model, costs }
    }

    fn settle(readings: &Readings, rules: &Rules, costs: &[Costs]) -> Fit {
        let mut fit = Fit::new(readings, rules.colour(costs));
        for _ in 1..MOST_ROUNDS {
            let colours = rules.colour(&fit.costs);
            if colours == fit.colours {
                break;
            }
            fit = Fit::new(readings, colours);
        }
        fit
    }

    /// The stickers to which another fit gives a different colour, when its colours are matched with these as well as
    /// they can be.
    fn differences(&self, other: &Fit) -> Vec<usize> {
        let mut shared = [[0.0; 6]; 6];
        self.colours.iter().zip(&other.colours).for_each(|(&own, &other)| shared[own][other] += 1.0);
        let matched = super::assignment::assign(6, |own, other| -shared[own][other]);
        (0..self.colours.len()).filter(|&at| matched[self.colours[at]] != other.colours[at]).collect()
    }

    fn is_forced(&self, sticker: usize) -> bool {
        self.costs[sticker].iter().any(|&cost| cost + FORCED < self.costs[sticker][self.colours[sticker]])
    }

    fn cube(&self, readings: &Readings, is_scheme: bool) -> Cube {
        let names = name(self.model.looks.map(|look| readings.colour(look.tone)), is_scheme);
        Cube::from_stickers(self.colours.iter().map(|&colour| names[colour]).collect()).expect("they were counted")
    }
}

/// Takes a colour for each sticker, in a state's order. The cube that it gives can be solved.
pub fn decide_colours(colours: &[Rgb]) -> Result<Scan, ScanError> {
    let size = Size::with_stickers(colours.len()).ok_or(ScanError::Count(colours.len()))?;
    let (readings, counts, pieces) = (&Readings::new(colours), &Rules::of_counts(size), &Rules::of_pieces(size));
    let group = |tones| Fit::settle(readings, counts, &Model::around(readings, tones).costs(readings));
    let groupings = best_first(first_guesses(readings, size).map(group));
    let cubes = best_first(groupings.iter().take(GROUPINGS).flat_map(|grouping| as_cubes(readings, pieces, grouping)));
    let (seen, best) = (&groupings[0], &cubes[0]);

    let scan = |cube, doubtful: Vec<usize>| {
        if 3 * doubtful.len() > 2 * colours.len() { Err(ScanError::Unclear) } else { Ok(Scan { cube, doubtful }) }
    };
    if best.cost > seen.cost + MOST_STRAIN {
        let (cube, doubtful) = (seen.cube(readings, false), doubtful(counts, &groupings));
        let overruled = best.differences(seen).iter().filter(|at| !doubtful.contains(at)).count();
        if doubtful.is_empty() || overruled > MOST_OVERRULED || !cube.mends().is_empty() {
            return Err(ScanError::Impossible(scan(cube, doubtful)?));
        }
    }
    scan(best.cube(readings, true), doubtful(pieces, &cubes))
}

/// Six tones each: the usual colours, the middles, and stickers that lie far apart, as in k-means++.
fn first_guesses(readings: &Readings, size: Size) -> impl Iterator<Item = [Vec3; 6]> {
    let (tones, mut random) = (&readings.tones, ChaCha8Rng::seed_from_u64(0));
    let spread = move || {
        let mut gaps = vec![10.0_f32; tones.len()];
        array::from_fn(|_| {
            let mut left = random.random::<f32>() * gaps.iter().sum::<f32>();
            let is_reached = |gap: &f32| {
                left -= gap;
                left <= 0.0
            };
            let chosen = tones[gaps.iter().position(is_reached).unwrap_or(0)];
            for (gap, &tone) in gaps.iter_mut().zip(tones) {
                let change = tone - chosen;
                // Most of a change in brightness is only shade.
                *gap = gap.min((change - 0.7 * change.element_sum() / 3.0).length_squared());
            }
            chosen
        })
    };
    let middles = middles(size).map(|stickers| stickers.map(|at| tones[at]));
    [USUAL.map(|colour| readings.tone(colour))]
        .into_iter()
        .chain(middles)
        .chain(std::iter::repeat_with(spread).take(RANDOM_GUESSES))
}

/// Sorts fits by cost, and drops each that only renames the colours of a better one.
fn best_first(fits: impl Iterator<Item = Fit>) -> Vec<Fit> {
    let mut fits: Vec<Fit> = fits.collect();
    fits.sort_by(|a, b| a.cost.total_cmp(&b.cost));
    let mut kept: Vec<Fit> = Vec::new();
    for fit in fits {
        if kept.iter().all(|better| !better.differences(&fit).is_empty()) {
            kept.push(fit);
        }
    }
    kept
}

/// Real cubes near a grouping, in the schemes that suit it best.
fn as_cubes(readings: &Readings, pieces: &Rules, grouping: &Fit) -> Vec<Fit> {
    let in_scheme = |scheme: [usize; 6]| {
        let costs: Vec<Costs> = grouping.costs.iter().map(|costs| array::from_fn(|face| costs[scheme[face]])).collect();
        (pieces.least_cost(&costs), costs)
    };
    let mut schemes: Vec<_> = schemes().map(in_scheme).collect();
    schemes.sort_by(|a, b| a.0.total_cmp(&b.0));
    schemes.iter().take(SCHEMES).map(|(_, costs)| Fit::settle(readings, pieces, costs)).collect()
}

/// The stickers of the first fit that were forced, or that a nearly as good answer colours otherwise.
fn doubtful(rules: &Rules, fits: &[Fit]) -> Vec<usize> {
    let (best, margins) = (&fits[0], rules.margins(&fits[0].costs));
    let rivals = fits[1..].iter().filter(|rival| rival.cost < best.cost + SURE_MARGIN);
    let disputed: Vec<usize> = rivals.flat_map(|rival| best.differences(rival)).collect();
    let is_close =
        |at: usize| margins[at] < SURE_MARGIN || disputed.contains(&at) || best.model.has_twin(best.colours[at]);
    (0..margins.len()).filter(|&at| is_close(at) || best.is_forced(at)).collect()
}
