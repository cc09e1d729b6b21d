//! Notices that the whole program has stood still, as after Ctrl-Z, while the wall clock ran on.
//!
//! A handler for SIGCONT would race with the threads that wake beside it. Here whichever wakes first sees the gap.

use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::ticking::with_ticks;
use crate::threads::lock;

const BEAT: Duration = Duration::from_millis(100);
/// Far longer than a busy machine keeps a thread waiting.
const SHORTEST_PAUSE: Duration = Duration::from_secs(1);

/// The work is handed a way to ask whether there has been a pause since it began.
pub fn watch<R>(work: impl FnOnce(&(dyn Fn() -> bool + Sync)) -> R) -> R {
    let last_beat = Mutex::new(Instant::now());
    let beat = || {
        let mut last = lock(&last_beat);
        // After a pause it beats no more, so the answer stays true.
        if last.elapsed() < SHORTEST_PAUSE {
            *last = Instant::now();
        }
    };
    with_ticks(BEAT, beat, || work(&|| lock(&last_beat).elapsed() >= SHORTEST_PAUSE))
}
