//! What a set of results says about the difference between two players.

/// Half the width of a 95% interval, in standard deviations.
pub const Z_95: f64 = 1.959_963_985;
/// A sequential test is wrong, either way, this often.
const ERROR_RATE: f64 = 0.05;

/// Elo points for each unit of log-odds.
pub const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

pub fn expected_score(elo: f64) -> f64 {
    1.0 / (1.0 + (-elo / ELO_PER_LOGIT).exp())
}

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Difference {
    pub elo: f64,
    /// Half the 95% interval.
    pub margin: f64,
    /// The likelihood of superiority, from 0 to 1.
    pub superiority: f64,
}

/// Each count with the score that it stands for, evenly from 0 to 1.
fn scored(counts: &[f64]) -> impl Iterator<Item = (f64, f64)> + Clone {
    counts.iter().enumerate().map(|(at, &count)| (count, at as f64 / (counts.len() - 1) as f64))
}

/// `counts` runs from worst to best: of games (loss, draw, win), or of pairs (two losses to two wins).
pub fn difference(counts: &[u64]) -> Difference {
    let mut counts: Vec<f64> = counts.iter().map(|&count| count as f64).collect();
    // Results that are all alike would claim no doubt at all, so half a result is added at each end.
    if counts.iter().filter(|&&count| count > 0.0).count() < 2 {
        for end in [0, counts.len() - 1] {
            counts[end] += 0.5;
        }
    }
    let total: f64 = counts.iter().sum();
    let mean = scored(&counts).map(|(count, score)| count * score).sum::<f64>() / total;
    let deviation = scored(&counts).map(|(count, score)| count * (score - mean).powi(2)).sum::<f64>().sqrt() / total;
    let elo = |score: f64| {
        let least = 0.1 / total;
        -ELO_PER_LOGIT * (1.0 / score.clamp(least, 1.0 - least) - 1.0).ln()
    };
    Difference {
        // Adding zero turns -0 into 0.
        elo: elo(mean) + 0.0,
        margin: (elo(mean + Z_95 * deviation) - elo(mean - Z_95 * deviation)) / 2.0,
        superiority: (1.0 + libm::erf((mean - 0.5) / deviation / std::f64::consts::SQRT_2)) / 2.0,
    }
}

/// The log-likelihood ratio of the higher Elo to the lower, each under the shares of results that suit it best.
pub fn log_likelihood_ratio(pairs: &[u64; 5], bounds: [f64; 2]) -> f64 {
    // A kind of result that has not been seen is given a trace, or no shares might have the wanted mean.
    let counts = pairs.map(|count| (count as f64).max(1e-3));
    let [low, high] = bounds.map(expected_score).map(|mean| {
        // Those shares are the seen ones over 1 + t (score - mean), for the t at which they have that mean.
        let offsets = scored(&counts).map(|(count, score)| (count, score - mean));
        let (mut least, mut most) = (-1.0 / (1.0 - mean), 1.0 / mean);
        for _ in 0..60 {
            let t = (least + most) / 2.0;
            let excess: f64 = offsets.clone().map(|(count, offset)| count * offset / (1.0 + t * offset)).sum();
            *(if excess > 0.0 { &mut least } else { &mut most }) = t;
        }
        -offsets.map(|(count, offset)| count * (1.0 + (least + most) / 2.0 * offset).ln()).sum::<f64>()
    });
    high - low
}

/// The test ends when the ratio reaches this, or its negative.
pub fn ratio_bound() -> f64 {
    ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[track_caller]
    fn assert_near(found: f64, published: f64) {
        assert!((found / published - 1.0).abs() < 0.01, "{found} is not {published}");
    }

    #[test]
    fn published_values_are_matched() {
        let (games, pairs) = (difference(&[96, 111, 136]), difference(&[332, 433, 498, 333, 334]));
        for (found, published) in [
            (games.elo, 40.70),
            (games.margin, 30.43),
            (1.0 - games.superiority, 0.004),
            (pairs.elo, -8.64),
            (pairs.margin, 10.33),
        ] {
            assert_near(found, published);
        }
        assert_near(log_likelihood_ratio(&[223, 9863, 21279, 10037, 246], [0.5, 2.5]), -3.07);
    }

    #[test]
    fn extreme_results_give_finite_figures_with_some_doubt() {
        for counts in [
            &[0, 0, 20][..],
            &[1, 726, 1],
            &[0, 0, 0, 0, 10],
            &[0, 0, 364, 0, 0],
            &[0, 1, 362, 1, 0],
            &[9, 1, 0, 0, 0],
            &[0; 5],
        ] {
            let Difference { elo, margin, superiority } = difference(counts);
            assert!(
                elo.is_finite() && margin.is_finite() && margin > 0.0 && (0.0..=1.0).contains(&superiority),
                "{counts:?}"
            );
            assert!(counts.try_into().map_or(true, |pairs| log_likelihood_ratio(pairs, [0.0, 10.0]).is_finite()));
        }
    }
}
