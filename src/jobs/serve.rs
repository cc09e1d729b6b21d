//! A worker's side of a cluster: a child of the Dask worker that does one job at a time.
//!
//! `python/qubik/_cluster/program.py` holds the other end. Each message is a line, and each value in it is JSON.
//!
//! | From the Dask worker | To it |
//! |---|---|
//! | First an [`Opening`] | `ready`, or `failed WHY` |
//! | `job BUNDLE` | Any number of `news [TICKET, NEWS]`, then `done RESULTS`, `stopped` or `failed WHY` |
//! | `stop` | |
//!
//! It ends when its input closes, as that does if the Dask worker is killed.

use std::io::{self, BufRead, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};
use std::{process, thread};

use anyhow::{Context, anyhow};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::bundles::{Bundle, Results};
use super::crew::Ticket;
use super::pauses;
use super::ticking::with_ticks;
use super::worker::{Shift, Worker};
use crate::threads::lock;

/// News goes through the scheduler, so it is rationed. A large cluster has longer bundles, and waits longer still.
const LEAST_BETWEEN_NEWS: Duration = Duration::from_millis(500);
/// When a machine shuts down, a job's own processes may be killed just before this one. So a result that could come of
/// that is held back for this long.
const SHUTDOWN_WAIT: Duration = Duration::from_millis(250);
/// For a job to notice that it is not wanted, and to clear up.
const PARTING: Duration = Duration::from_secs(10);

/// Says which kind of job a run has, and what they share.
#[derive(Serialize, Deserialize)]
pub struct Opening<Setup = Value> {
    pub kind: String,
    setup: Setup,
}

impl Opening {
    pub(super) fn of<W: Worker>(setup: &W::Setup) -> serde_json::Result<String> {
        serde_json::to_string(&Opening { kind: W::KIND.into(), setup })
    }

    /// Takes the first line of standard input.
    pub fn read() -> anyhow::Result<Opening> {
        let mut line = String::new();
        io::stdin().read_line(&mut line)?;
        serde_json::from_str(&line).context("only a Dask worker runs this command, for a run with --cluster")
    }

    /// Does jobs until there are no more. `stop` is set while the present one is not wanted.
    pub fn serve<W: Worker>(self, stop: &'static AtomicBool) -> anyhow::Result<()> {
        let jobs = listen(stop)?;
        let served = catch_unwind(AssertUnwindSafe(|| work::<W>(self.setup, &jobs, stop))).unwrap_or_else(|panic| {
            let words = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref().copied());
            Err(anyhow!("qubik panicked: {}", words.unwrap_or("see the worker's log")))
        });
        served.or_else(|error| Ok(send("failed", &format!("{error:#}").replace('\n', " "))?))
    }
}

fn listen(stop: &'static AtomicBool) -> io::Result<Receiver<String>> {
    let (inbox, jobs) = mpsc::channel();
    thread::Builder::new().spawn(move || {
        for line in io::stdin().lock().lines().map_while(Result::ok) {
            // A job comes only once the last has been answered, so this clears no stop that is still wanted.
            let is_stop = line == "stop";
            stop.store(is_stop, SeqCst);
            if !is_stop {
                let _ = inbox.send(line);
            }
        }
        stop.store(true, SeqCst);
        drop(inbox);
        thread::sleep(PARTING);
        process::exit(1);
    })?;
    Ok(jobs)
}

fn work<W: Worker>(setup: Value, jobs: &Receiver<String>, stop: &AtomicBool) -> anyhow::Result<()> {
    let other_build = "it cannot read the work, so it must have another build of qubik";
    let setup = serde_json::from_value(setup).context(other_build)?;
    let mut worker = W::start(&setup)?;
    send("ready", "")?;
    for line in jobs {
        let bundle = line.strip_prefix("job ").context(other_build)?;
        let results = loop {
            let bundle = serde_json::from_str(bundle).context(other_build)?;
            let (results, is_spoilt) = pauses::watch(|was_paused| {
                let is_spoilt = || W::IS_TIMED && was_paused();
                (run(&mut worker, &setup, bundle, &|| stop.load(SeqCst) || is_spoilt()), is_spoilt())
            });
            if !is_spoilt || stop.load(SeqCst) {
                break results;
            }
        };
        if results.as_ref().is_ok_and(|results| results.done.iter().any(W::may_come_of_a_shutdown)) {
            thread::sleep(SHUTDOWN_WAIT);
        }
        match stop.load(SeqCst) {
            true => send("stopped", "")?,
            false => send("done", &serde_json::to_string(&results?)?)?,
        }
    }
    Ok(())
}

fn run<W: Worker>(
    worker: &mut W,
    setup: &W::Setup,
    Bundle { aim, jobs }: Bundle<Vec<(Ticket, W::Job)>>,
    stop: &(dyn Fn() -> bool + Sync),
) -> anyhow::Result<Results<W::Done>> {
    let (started, mut done) = (Instant::now(), Vec::new());
    with_news(LEAST_BETWEEN_NEWS.max(aim / 2), |tell| {
        for (ticket, job) in jobs {
            done.push(worker.run(setup, job, &Shift { stop, tell: &|news| tell((ticket, news)) })?);
            if stop() || started.elapsed() >= aim.saturating_mul(2) {
                break;
            }
        }
        Ok(Results { done, time: started.elapsed() })
    })
}

/// Sends the latest that the work has told, now and then.
fn with_news<News: Serialize + Send, R>(between: Duration, work: impl FnOnce(&(dyn Fn(News) + Sync)) -> R) -> R {
    let latest = Mutex::new(None);
    let pass_on = || {
        let news = lock(&latest).take();
        news.and_then(|news| serde_json::to_string(&news).ok()).map(|news| send("news", &news));
    };
    with_ticks(between, pass_on, || work(&|news| *lock(&latest) = Some(news)))
}

fn send(word: &str, rest: &str) -> io::Result<()> {
    io::stdout().write_all(format!("{word} {rest}\n").as_bytes())
}
