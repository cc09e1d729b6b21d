//! Says how a long run stands: on one line of a terminal, or now and then in a log.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

use crate::cli::progress::QUIET_MS;
use crate::cli::{bar, say};

const REDRAW: Duration = Duration::from_millis(200);
const LOG_INTERVAL: Duration = Duration::from_secs(60);

pub struct Status {
    bar: ProgressBar,
    due: Instant,
}

impl Status {
    pub fn new() -> Status {
        let bar = bar::new(None, "{spinner} {wide_msg}");
        let wait = if bar.is_hidden() { LOG_INTERVAL } else { Duration::from_millis(QUIET_MS) };
        Status { bar, due: Instant::now() + wait }
    }

    /// `words` is called only when it is time to show them.
    pub fn show(&mut self, words: impl FnOnce() -> String) {
        if Instant::now() < self.due {
            return;
        }
        if self.bar.is_hidden() {
            say!("{}", words());
        } else {
            self.bar.set_message(words());
            self.bar.tick();
        }
        self.due = Instant::now() + if self.bar.is_hidden() { LOG_INTERVAL } else { REDRAW };
    }
}

impl Drop for Status {
    fn drop(&mut self) {
        self.bar.finish_and_clear();
    }
}

/// In a few characters, such as `12.5M`.
pub fn short_count(count: u64) -> String {
    let units = [(1e12, 'T'), (1e9, 'G'), (1e6, 'M'), (1e3, 'k')];
    let unit = units.into_iter().find(|&(size, _)| count as f64 >= size);
    unit.map_or(count.to_string(), |(size, letter)| format!("{:.1}{letter}", count as f64 / size))
}
