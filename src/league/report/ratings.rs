//! Each entrant's Elo against the whole field, by the Bradley-Terry model.

use crate::league::statistics::{ELO_PER_LOGIT, Z_95, expected_score};
use crate::league::tally::{Tally, halves};

/// Each entrant's rating and 95% margin. The ratings average 0.
pub fn ratings(tally: &Tally) -> Vec<(f64, f64)> {
    let count = tally.names.len();
    let others = |at: usize| (0..count).filter(move |&other| other != at);
    // Everyone gets one imagined draw, shared among their opponents, which keeps a perfect score finite.
    let prior = 1.0 / (count - 1) as f64;
    let games = |at, other| {
        (halves(&tally.meeting(at, other).games) + halves(&tally.meeting(other, at).games)) as f64 / 2.0 + prior
    };
    // How many more points than expected it has, and how fast that falls as its rating rises.
    let surprise = |elo: &[f64], at: usize| {
        others(at).fold((0.0, 0.0), |(excess, slope), other| {
            let (expected, games) = (expected_score(elo[at] - elo[other]), games(at, other));
            let points = (halves(&tally.meeting(at, other).games) as f64 + prior) / 2.0;
            (excess + points - games * expected, slope + games * expected * (1.0 - expected))
        })
    };
    let mut elo = vec![0.0; count];
    for _ in 0..20_000_000 / count.pow(2).max(400) {
        let mut largest = 0f64;
        for at in 0..count {
            let (excess, slope) = surprise(&elo, at);
            let step = (excess / slope).clamp(-1.0, 1.0) * ELO_PER_LOGIT;
            (elo[at], largest) = (elo[at] + step, largest.max(step.abs()));
        }
        if largest < 1e-4 {
            break;
        }
    }
    let mean = elo.iter().sum::<f64>() / count as f64;
    // The margins are a sandwich estimate: each meeting's variance, carried through the inverse of the matrix of slopes.
    // That matrix is singular, since all ratings can rise together. Adding 1/count to each entry fixes their average.
    let slope = |at: usize, other: usize| {
        let expected = expected_score(elo[at] - elo[other]);
        1.0 / count as f64
            + if at == other { surprise(&elo, at).1 } else { -games(at, other) * expected * (1.0 - expected) }
    };
    let sway = inverse((0..count).map(|at| (0..count).map(|other| slope(at, other)).collect()).collect());
    // The spread is that of whole pairs of games, since the two share an opening and so are not independent.
    // An imagined one-sided pair keeps a few even results from looking certain.
    let spread = |a: usize, b: usize| {
        let expected = 2.0 * expected_score(elo[a] - elo[b]);
        let square = |(&pairs, halves): (&u64, u8)| pairs as f64 * (f64::from(halves) / 2.0 - expected).powi(2);
        (a, b, tally.meeting(a, b).pairs.iter().zip(0..).map(square).sum::<f64>() + prior)
    };
    let spreads: Vec<_> = (0..count).flat_map(|a| (0..a).map(move |b| (a, b))).map(|(a, b)| spread(a, b)).collect();
    let margin = |at: usize| {
        let variance: f64 = spreads.iter().map(|&(a, b, spread)| spread * (sway[at][a] - sway[at][b]).powi(2)).sum();
        Z_95 * ELO_PER_LOGIT * variance.sqrt()
    };
    (0..count).map(|at| (elo[at] - mean, margin(at))).collect()
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so no pivot need be sought.
fn inverse(mut rows: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..rows.len() {
        let mut own = std::mem::take(&mut rows[at]);
        let pivot = std::mem::replace(&mut own[at], 1.0);
        own.iter_mut().for_each(|entry| *entry /= pivot);
        for row in rows.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            row.iter_mut().zip(&own).for_each(|(entry, own)| *entry -= factor * own);
        }
        rows[at] = own;
    }
    rows
}
