//! Shares the cores among searches in short slices, first come first served.

use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const SLICE: Duration = Duration::from_millis(10);

/// A ticket queue: those numbered below `admitted` may run.
struct Tickets {
    issued: u64,
    admitted: u64,
}

pub struct Cores {
    tickets: Mutex<Tickets>,
    freed: Condvar,
}

/// The right to use one core.
pub struct Turn<'a> {
    cores: &'a Cores,
    since: Mutex<Instant>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Cores {
    pub fn new(count: usize) -> Cores {
        Cores { tickets: Mutex::new(Tickets { issued: 0, admitted: count as u64 }), freed: Condvar::new() }
    }

    pub fn take_turn(&self) -> Turn<'_> {
        self.acquire();
        Turn { cores: self, since: Mutex::new(Instant::now()) }
    }

    fn acquire(&self) {
        let mut tickets = lock(&self.tickets);
        let mine = tickets.issued;
        tickets.issued += 1;
        drop(self.freed.wait_while(tickets, |tickets| mine >= tickets.admitted));
    }

    fn release(&self) {
        lock(&self.tickets).admitted += 1;
        self.freed.notify_all();
    }
}

impl Turn<'_> {
    /// Goes to the back of the queue if the slice is used up.
    pub fn share(&self) {
        let mut since = lock(&self.since);
        if since.elapsed() >= SLICE {
            self.cores.release();
            self.cores.acquire();
            *since = Instant::now();
        }
    }
}

impl Drop for Turn<'_> {
    fn drop(&mut self) {
        self.cores.release();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
    use std::thread;

    use super::*;

    #[test]
    fn a_long_search_lets_a_short_one_in_but_never_beside_it() {
        let (cores, running, finished) = (Cores::new(1), AtomicU32::new(0), AtomicBool::new(false));
        let work = || {
            assert_eq!(running.fetch_add(1, SeqCst), 0);
            thread::yield_now();
            running.fetch_sub(1, SeqCst);
        };
        let long = cores.take_turn();
        thread::scope(|scope| {
            scope.spawn(|| {
                let _turn = cores.take_turn();
                (0..100).for_each(|_| work());
                finished.store(true, SeqCst);
            });
            while !finished.load(SeqCst) {
                work();
                long.share();
            }
        });
    }
}
