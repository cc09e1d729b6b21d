//! The saved times of one size of cube.

use serde::Serialize;

use super::SolveTime;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Times {
    pub count: u32,
    pub best: Option<u32>,
    /// As in competitions: of the last five, the mean of all but the fastest and the slowest.
    pub average_of_five: Option<u32>,
    /// Newest first.
    pub latest: Vec<SolveTime>,
}

impl Times {
    pub const MOST_LISTED: u32 = 50;

    pub fn new(count: u32, best: Option<u32>, latest: Vec<SolveTime>) -> Times {
        let average_of_five = latest.first_chunk::<5>().map(|five| {
            let mut millis = five.map(|time| u64::from(time.millis));
            millis.sort_unstable();
            (millis[1..4].iter().sum::<u64>() / 3) as u32
        });
        Times { count, best, average_of_five, latest }
    }
}
