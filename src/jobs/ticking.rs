//! Does something now and then, for as long as some work lasts.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

/// `tick` runs on a thread of its own, which has ended when this returns.
pub fn with_ticks<R>(between: Duration, mut tick: impl FnMut() + Send, work: impl FnOnce() -> R) -> R {
    let (alive, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        scope.spawn(move || {
            while ended.recv_timeout(between) == Err(RecvTimeoutError::Timeout) {
                tick();
            }
        });
        // It is dropped when the work ends, even by a panic.
        let _alive = alive;
        work()
    })
}
