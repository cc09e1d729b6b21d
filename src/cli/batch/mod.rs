//! Answers one input, or each line of a file in order.

mod answerer;
mod lines;
mod pooled;
mod printer;
mod solvers;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::io::Write;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, mpsc};
use std::thread;

use anyhow::Context;
use serde::Serialize;

use super::cluster::ClusterOption;
use super::options::threads_or_cores;
use super::output::Stdout;
use super::work::Clerk;
use super::{WORDS, progress};
use crate::jobs::Pool;
use crate::threads::lock;
pub use answerer::Answerer;
use answerer::{Answered, text_of};
pub use lines::{Line, Lines};
pub use pooled::Noted;
use printer::Printer;
pub use solvers::Solvers;

/// How many answers may wait behind a slow line. It keeps memory flat.
const MOST_WAITING: usize = 1024;

pub fn print(answer: &(impl Serialize + Display), json: bool) -> anyhow::Result<()> {
    Ok(Stdout.write_all(text_of(answer, json)?.as_bytes())?)
}

/// Each line of input gets one answer or one error on standard output, before the next line is read.
pub fn run<A: Serialize + Display>(
    mut lines: Lines,
    json: bool,
    mut answer: impl FnMut(&str) -> anyhow::Result<A>,
) -> anyhow::Result<()> {
    let mut printer = Printer::default();
    while let Some(line) = lines.next()? {
        printer.print(line.answer(json, &mut answer, |_| false)?)?;
    }
    printer.finish().map(drop)
}

/// Like [`run`], but many lines at once. Each answer is printed as soon as those before it have been.
///
/// On a cluster it is the workers that make the answerer, and each line has `--threads`, or one. It gives the number of
/// answers that fell short.
pub fn run_side_by_side(
    lines: Lines,
    cluster: &ClusterOption,
    threads: Option<u16>,
    answerer: impl FnOnce() -> anyhow::Result<Answerer>,
) -> anyhow::Result<u64> {
    if !cluster.is_given() {
        return run_on_threads(lines, answerer()?);
    }
    let place = cluster.place(threads_or_cores(None) / usize::from(threads.unwrap_or(1)));
    let words = WORDS.get().expect("the arguments have been read").clone();
    let pool = Pool::<Clerk>::start(&place, words.into())?;
    progress::interruptible(|| pooled::run(lines, pool))
}

/// It needs no pool: the thread that has read a line answers and prints it, so a script that waits for each answer
/// gets it within microseconds.
fn run_on_threads(lines: Lines, answerer: Answerer) -> anyhow::Result<u64> {
    let threads = answerer.threads;
    let shared = Arc::new((Mutex::new((lines, 0)), Queue::default(), answerer));
    let (report, reports) = mpsc::channel();
    for _ in 0..threads {
        let (shared, report) = (Arc::clone(&shared), report.clone());
        let work = move || {
            let (lines, queue, answerer) = &*shared;
            loop {
                let mut lines = lock(lines);
                let (place, line) = (lines.1, lines.0.next());
                lines.1 += 1;
                drop(lines);
                // An error in reading waits its turn too, so that every line before it is answered.
                let Some(line) = line.transpose() else { return anyhow::Ok(()) };
                queue.deliver(place, line.and_then(|line| answerer.answer(line)))?;
            }
        };
        // They are not joined: after a failure one may still be waiting for input that never comes.
        let run = move || drop(report.send(catch_unwind(AssertUnwindSafe(work))));
        thread::Builder::new().spawn(run).context("cannot start so many threads")?;
    }
    for report in reports.iter().take(threads) {
        report.unwrap_or_else(|panic| resume_unwind(panic))?;
    }
    lock(&shared.1.state).printer.finish()
}

/// Puts answers back in order. Whichever thread brings the one that is due prints it, and those that were waiting.
#[derive(Default)]
struct Queue {
    state: Mutex<Waiting>,
    moved: Condvar,
}

#[derive(Default)]
struct Waiting {
    answers: BTreeMap<u64, anyhow::Result<Answered>>,
    due: u64,
    printer: Printer,
}

impl Queue {
    fn deliver(&self, place: u64, answered: anyhow::Result<Answered>) -> anyhow::Result<()> {
        let mut state = lock(&self.state);
        let (waiting, is_full) = (&mut *state, |waiting: &Waiting| waiting.answers.len() >= MOST_WAITING);
        waiting.answers.insert(place, answered);
        let wakes_others = is_full(waiting);
        while let Some(answered) = waiting.answers.remove(&waiting.due) {
            waiting.printer.print(answered?)?;
            waiting.due += 1;
        }
        if wakes_others {
            self.moved.notify_all();
        }
        drop(self.moved.wait_while(state, |waiting| is_full(waiting)));
        Ok(())
    }
}
