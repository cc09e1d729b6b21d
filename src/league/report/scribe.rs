//! Writes reports during a run, on a thread of its own, so that no worker waits for one.

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use super::files::Report;

/// The least time between two reports during a run. The first comes sooner.
const INTERVAL: Duration = Duration::from_secs(5);
const FIRST_INTERVAL: Duration = Duration::from_secs(1);
/// Writing takes the processor from the entrants, so it waits this many times as long as it took.
const RESTS: u32 = 30;

pub struct Scribe {
    /// The thread ends with the time when the next report is due.
    writing: Option<JoinHandle<Instant>>,
    due: Instant,
    /// How many games the last one had.
    games: Option<u64>,
}

impl Scribe {
    pub fn new() -> Scribe {
        Scribe { writing: None, due: Instant::now() + FIRST_INTERVAL, games: None }
    }

    pub fn is_due(&mut self, games: u64) -> bool {
        if self.writing.as_ref().is_some_and(JoinHandle::is_finished) {
            self.wait();
        }
        self.writing.is_none() && self.games != Some(games) && Instant::now() >= self.due
    }

    pub fn begin(&mut self, report: Report) {
        self.games = Some(report.tally.counted());
        let write = move || {
            let started = Instant::now();
            // A spreadsheet may hold a file open. That is no reason to stop the games, and the last report will say so.
            let _ = report.write();
            Instant::now() + INTERVAL.max(started.elapsed() * RESTS)
        };
        self.writing = thread::Builder::new().spawn(write).ok();
    }

    pub fn wait(&mut self) {
        self.due = self.writing.take().and_then(|thread| thread.join().ok()).unwrap_or(self.due);
    }
}
