//! Shares a build or a search among threads, and stops it.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::thread;

/// A build or a search was told to stop.
#[derive(Debug, PartialEq)]
pub struct Stopped;

/// How a table is built.
#[derive(Clone, Copy)]
pub struct Building<'a> {
    pub threads: usize,
    /// Is told the part that is done, from 0 to 1, and says whether to stop.
    pub stop: &'a (dyn Fn(f32) -> bool + Sync),
}

/// Does each job on one of some threads. Each thread has its own scratch space, and `stop` is told how many jobs are
/// done.
pub fn share_out<J, S>(
    jobs: impl Iterator<Item = J> + Send,
    threads: usize,
    stop: impl Fn(usize) -> bool + Sync,
    new_scratch: impl Fn() -> S + Sync,
    work: impl Fn(J, &mut S) + Sync,
) -> Result<(), Stopped> {
    let (jobs, done, is_stopped) = (Mutex::new(jobs), AtomicUsize::new(0), AtomicBool::new(false));
    let next = || jobs.lock().ok()?.next().filter(|_| !is_stopped.load(Relaxed));
    on_threads(threads, || {
        let mut scratch = new_scratch();
        while let Some(job) = next() {
            work(job, &mut scratch);
            is_stopped.fetch_or(stop(done.fetch_add(1, Relaxed) + 1), Relaxed);
        }
    });
    if is_stopped.into_inner() { Err(Stopped) } else { Ok(()) }
}

/// Runs `work` on this thread and on as many others as the system gives, up to `threads` in all.
pub fn on_threads(threads: usize, work: impl Fn() + Sync) {
    thread::scope(|scope| {
        (1..threads).for_each(|_| drop(thread::Builder::new().spawn_scoped(scope, &work)));
        work();
    });
}
