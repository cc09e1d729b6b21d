//! Each entrant's Elo against the whole field, by the Bradley-Terry model.

use super::statistics::{ELO_PER_LOGIT, Z_95, expected_score};
use super::tally::{Tally, halves};

/// Each entrant's rating and 95% margin. The ratings average 0.
pub fn ratings(tally: &Tally) -> Vec<(f64, f64)> {
    let count = tally.entrants.len();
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
    // The spread is that of whole pairs of games, since the two share an opening and so are not independent.
    let margin = |at: usize| {
        let squares = others(at).flat_map(|other| {
            let expected = 2.0 * expected_score(elo[at] - elo[other]);
            tally
                .meeting(at, other)
                .pairs
                .iter()
                .zip(0..)
                .map(move |(&pairs, halves)| pairs as f64 * (f64::from(halves) / 2.0 - expected).powi(2))
        });
        Z_95 * ELO_PER_LOGIT * (squares.sum::<f64>() + 0.25).sqrt() / surprise(&elo, at).1 * (count - 1) as f64
            / count as f64
    };
    (0..count).map(|at| (elo[at] - mean, margin(at))).collect()
}
