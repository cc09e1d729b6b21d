//! The two long waits, for a table and for a proof, each with a progress bar that Ctrl-C ends.

use std::sync::{Mutex, Once};
use std::time::{Duration, Instant};

use bytesize::ByteSize;
use indicatif::ProgressBar;

use crate::cli::{bar, progress, say};
use crate::cube::{Cube, Proving, Reached, Solution, SolveError, Tables, solve_shortest};
use crate::host::tables::{Flaw, Step, TableError, TableFile};
use crate::threads::lock;

const STEPS: f32 = 1000.0;

fn new_bar() -> ProgressBar {
    bar::new(Some(STEPS as u64), "{bar:20} {percent:>3}% {wide_msg}")
}

fn show(bar: &ProgressBar, done: f32, message: String) {
    bar.update(|state| state.set_pos((done * STEPS) as u64));
    bar.set_message(message);
}

pub fn for_table(file: &TableFile, tables: &Tables, threads: usize) -> Result<(), TableError> {
    let (bar, introduced) = (new_bar(), Once::new());
    let introduce = |because: Flaw| {
        let size = ByteSize(file.recipe.bytes() as u64).display().si();
        match (file.path().map(|path| path.display()), because) {
            (Some(path), Flaw::Missing) => say!("Building a table of {size}, which is needed only once:\n{path}"),
            (Some(path), flaw) => say!("{path} {flaw}. Building it again."),
            (None, _) => say!("Building a table of {size}."),
        }
    };
    let watch = |step| {
        match step {
            Step::Waiting => show(&bar, 0.0, "Waiting for another qubik, which is building the table".into()),
            Step::Building { because, done } => {
                introduced.call_once(|| bar.suspend(|| introduce(because)));
                show(&bar, done, "Building the table. Ctrl-C stops.".into());
            }
            Step::NotSaved(why) => bar.suspend(|| say!("warning: {why}. The table will be built again next time")),
        }
        progress::was_interrupted()
    };
    let fetched = tables.fetch_once(file.recipe, || progress::interruptible(|| file.obtain(threads, &watch)));
    bar.finish_and_clear();
    fetched
}

pub struct Threads {
    pub building: usize,
    pub searching: usize,
}

/// Also gives the time that it searched. Neither that nor `limit` counts the wait for the table.
pub fn for_proof(
    cube: &Cube,
    tables: &Tables,
    file: &TableFile,
    threads: Threads,
    limit: Option<Duration>,
) -> Result<(Solution, Duration), SolveError> {
    let (bar, started) = (new_bar(), Mutex::new(Instant::now()));
    let start = || lock(&started);
    let stop = |_| progress::was_interrupted() || limit.is_some_and(|limit| start().elapsed() >= limit);
    let report = |Reached { length, done, best }: Reached| {
        if start().elapsed() >= Duration::from_millis(progress::QUIET_MS) {
            let best = best.0.len();
            show(&bar, done, format!("Depth {length}. The best so far has {best} turns. Ctrl-C stops."));
        }
    };
    let fetch_table = || {
        let asked = Instant::now();
        if let Err(error @ TableError::NoMemory(_)) = bar.suspend(|| for_table(file, tables, threads.building)) {
            say!("warning: {error}. The search goes on without it, far more slowly");
        }
        *start() += asked.elapsed();
    };
    let proving = Proving { threads: threads.searching, stop: &stop, report: &report, fetch_table: &fetch_table };
    let solution = progress::interruptible(|| solve_shortest(cube, tables, proving));
    bar.finish_and_clear();
    Ok((solution?, start().elapsed()))
}
