//! Runs a search under the user's limits, with a progress line, until it ends or Ctrl-C is pressed.

use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Once, OnceLock};
use std::time::{Duration, Instant};

use indicatif::HumanCount;

use super::bar;
use super::options::Limits;
use crate::cli::say;
use crate::engine::Budget;

/// Quicker searches show nothing.
pub const QUIET_MS: u64 = 400;
const REDRAW_MS: u64 = 100;

static SEARCHES: AtomicU64 = AtomicU64::new(0);
/// The calls of [`search`] that are running, as in a batch. They share the threads, and the one progress line.
static SIDE_BY_SIDE: AtomicUsize = AtomicUsize::new(0);
static LINE_IS_TAKEN: AtomicBool = AtomicBool::new(false);
pub static INTERRUPTED: AtomicBool = AtomicBool::new(false);

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(SeqCst)
}

/// From now on, Ctrl-C asks the running searches to stop. If there are none, or if it is pressed again, it ends the program.
///
/// Nothing that the Python module calls may lead here, or Python would lose Ctrl-C for good.
pub fn catch_interrupts() {
    static CAUGHT: Once = Once::new();
    CAUGHT.call_once(|| {
        // If this fails, Ctrl-C still ends the program.
        let _ = ctrlc::set_handler(|| {
            if INTERRUPTED.swap(true, SeqCst) || SEARCHES.load(SeqCst) == 0 {
                // Held to the end, so that no other thread draws its bar again.
                let _messages = std::io::stderr().lock();
                bar::erase();
                say!("error: stopped by Ctrl-C");
                std::process::exit(1);
            }
        });
    });
}

/// Runs work that looks at [`was_interrupted`], and so can end in good order on Ctrl-C.
pub fn interruptible<R>(work: impl FnOnce() -> R) -> R {
    catch_interrupts();
    SEARCHES.fetch_add(1, SeqCst);
    let result = work();
    SEARCHES.fetch_sub(1, SeqCst);
    result
}

/// As answers give a time: to the microsecond, so that JSON shows no noise.
pub fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

/// Gives the search's result and the time that it took.
pub fn search<R>(limits: &Limits, doing: &str, search: impl FnOnce(Budget) -> R) -> (R, Duration) {
    let (started, bar, next_draw) = (Instant::now(), OnceLock::new(), AtomicU64::new(QUIET_MS));
    let stop = |nodes| {
        let elapsed = started.elapsed();
        let now = elapsed.as_millis() as u64;
        if now >= next_draw.load(SeqCst) && (bar.get().is_some() || !LINE_IS_TAKEN.swap(true, SeqCst)) {
            next_draw.store(now + REDRAW_MS, SeqCst);
            let bar = bar.get_or_init(|| bar::new(None, "{spinner} {wide_msg}"));
            let (seconds, nodes) = (elapsed.as_secs_f64(), HumanCount(nodes));
            bar.set_message(format!("{doing}: {nodes} nodes in {seconds:.1} s. Ctrl-C stops."));
            bar.tick();
        }
        was_interrupted() || limits.time.is_some_and(|time| elapsed >= time)
    };
    let budget = Budget::nodes(limits.nodes.unwrap_or(u64::MAX)).stop_when(&stop).among(&SIDE_BY_SIDE);
    SIDE_BY_SIDE.fetch_add(1, SeqCst);
    let result = interruptible(|| search(budget));
    SIDE_BY_SIDE.fetch_sub(1, SeqCst);
    if let Some(bar) = bar.get() {
        bar.finish_and_clear();
        LINE_IS_TAKEN.store(false, SeqCst);
    }
    (result, started.elapsed())
}
