//! Long work, done without the GIL and stopped by Ctrl-C.
//!
//! Each call starts its own threads and keeps no pool, so a process that forks between calls inherits nothing stale.

use std::any::Any;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, TryRecvError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::engine::Budget;
use crate::threads::{join, lock};

/// How often Python may run its signal handlers.
const POLL: Duration = Duration::from_millis(20);
/// Work that takes longer to notice Ctrl-C, such as the build of a small table, is left to end by itself.
const PATIENCE: Duration = Duration::from_millis(300);
/// What the program's main thread has. Python's other threads may have far less.
const STACK_BYTES: usize = 8 << 20;

/// The inboxes of work that was left, each of which closes when its work ends.
static STRAYS: Mutex<Vec<Receiver<String>>> = Mutex::new(Vec::new());

/// Python calls this before a fork. Work that was left may be building a table, for which the child would wait for ever.
#[pyfunction]
pub fn wait_for_strays(py: Python) {
    let strays = std::mem::take(&mut *lock(&STRAYS));
    py.detach(|| strays.into_iter().flatten().for_each(drop));
}

/// The work's line to the thread that waits for it.
pub struct Caller {
    has_left: Arc<AtomicBool>,
    notes: Sender<String>,
}

impl Caller {
    /// Whether the caller has stopped waiting, as on Ctrl-C. Nobody then reads the result.
    pub fn has_left(&self) -> bool {
        self.has_left.load(Relaxed)
    }

    /// Has Python log a note, as a warning of the logger `qubik`.
    pub fn tell(&self, note: String) {
        let _ = self.notes.send(note);
    }
}

/// Runs work on a thread of its own, since only Python's main thread can learn of Ctrl-C, and only with the GIL.
pub fn apart<R: Send + 'static>(py: Python, work: impl FnOnce(&Caller) -> R + Send + 'static) -> PyResult<R> {
    let (has_left, (notes, mut inbox)) = (Arc::new(AtomicBool::new(false)), mpsc::channel());
    let caller = Caller { has_left: Arc::clone(&has_left), notes };
    let worker = thread::Builder::new().stack_size(STACK_BYTES).spawn(move || work(&caller))?;
    let mut wait = |time| {
        let inbox = &mut inbox;
        py.detach(move || inbox.recv_timeout(time))
    };
    loop {
        let heard = match wait(POLL) {
            Ok(note) => log(py, note),
            Err(RecvTimeoutError::Timeout) => py.check_signals(),
            Err(RecvTimeoutError::Disconnected) => return worker.join().map_err(fault),
        };
        if let Err(error) = heard {
            has_left.store(true, Relaxed);
            while wait(PATIENCE).is_ok() {}
            let mut strays = lock(&STRAYS);
            strays.retain(|inbox| inbox.try_recv() != Err(TryRecvError::Disconnected));
            strays.push(inbox);
            return Err(error);
        }
    }
}

fn log(py: Python, note: String) -> PyResult<()> {
    py.import("logging")?.call_method1("getLogger", ("qubik",))?.call_method1("warning", ("%s", note)).map(drop)
}

fn fault(panic: Box<dyn Any + Send>) -> PyErr {
    let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
    PyRuntimeError::new_err(format!("this is a fault in qubik: {}", words.unwrap_or("a thread panicked")))
}

/// The answer to each item, in order. Each thread has a state from `begin`. Some are missing if the caller has left.
pub fn side_by_side<T: Sync, S, R: Send>(
    items: &[T],
    threads: usize,
    caller: &Caller,
    begin: impl Fn() -> S + Sync,
    answer: impl Fn(&mut S, &T) -> R + Sync,
) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let work = || {
        let (mut state, places) = (begin(), std::iter::repeat_with(|| next.fetch_add(1, Relaxed)));
        let own = places.take_while(|&at| at < items.len() && !caller.has_left());
        own.map(|at| (at, answer(&mut state, &items[at]))).collect::<Vec<_>>()
    };
    let mut answers = thread::scope(|scope| {
        let start = |_| thread::Builder::new().stack_size(STACK_BYTES).spawn_scoped(scope, work).ok();
        let helpers: Vec<_> = (1..threads.min(items.len())).map_while(start).collect();
        let mut answers = work();
        answers.extend(helpers.into_iter().flat_map(join));
        answers
    });
    answers.sort_by_key(|&(at, _)| at);
    answers.into_iter().map(|(_, answer)| answer).collect()
}

/// The limits on one search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Limits {
    pub time: Option<Duration>,
    pub nodes: Option<u64>,
}

impl Limits {
    /// These, unless they limit nothing.
    pub fn or(self, usual: Limits) -> Limits {
        if self == Limits::default() { usual } else { self }
    }

    pub fn search<R>(self, caller: &Caller, search: impl FnOnce(Budget) -> R) -> R {
        let started = Instant::now();
        let stop = |_| caller.has_left() || self.time.is_some_and(|time| started.elapsed() >= time);
        search(Budget::nodes(self.nodes.unwrap_or(u64::MAX)).stop_when(&stop))
    }
}
