//! Workers on a Dask cluster, reached through a child that holds the client: `python/qubik/_cluster/bridge.py`.
//!
//! Each message is a line, and each value in it is JSON.
//!
//! | To the child | From it |
//! |---|---|
//! | First the terms, then the [`Opening`] for every worker | `threads N`, how many bundles can run at once |
//! | `job NAME BUNDLE` | `news NAME [TICKET, NEWS]`, `done NAME RESULTS` |
//! | `cancel NAME null` | `warning TEXT`, and `failed TEXT` before it ends |
//!
//! The child ends when its input closes, so nothing is left running if this process is killed.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use anyhow::{Context, anyhow, bail};
use serde_json::json;

use super::bundles::Bundler;
use super::crew::{Crew, JobError, Report, Ticket};
use super::serve::Opening;
use super::worker::Worker;

const INSTALL: &str = "--cluster needs qubik's Python package with Dask: in a checkout, pip install \".[cluster]\"";
/// The working folder is taken off the path, since it may hold a hand-in with the name of a module.
const START: &str = "import sys; sys.path[:] = filter(None, sys.path); from qubik._cluster.bridge import main; main()";
/// For the child to cancel its jobs and dismiss the workers.
const PARTING: Duration = Duration::from_secs(5);

#[derive(Clone)]
pub struct Cluster {
    /// A scheduler's, or `local` for a cluster that lasts as long as the run.
    pub address: String,
    /// How many jobs a local cluster runs at once.
    pub local_threads: usize,
    pub python: PathBuf,
    /// Told of each worker that is refused, and when there is none.
    pub warn: fn(&str),
}

pub struct Bridge<W: Worker> {
    cluster: Cluster,
    child: Child,
    /// Taken away to close the child's input.
    orders: Option<Sender<String>>,
    lines: Receiver<String>,
    /// Gives the last line of the child's standard error.
    last_words: Option<JoinHandle<String>>,
    bundler: Bundler<W::Job>,
    reports: VecDeque<Report<W>>,
}

impl<W: Worker> Bridge<W> {
    /// It does not wait for the scheduler, so Ctrl-C is heard meanwhile. A failure comes in the place of a result.
    pub fn start(cluster: &Cluster, setup: &W::Setup) -> anyhow::Result<Bridge<W>> {
        let Cluster { address, local_threads, python, .. } = cluster;
        let terms = json!({
            "version": env!("CARGO_PKG_VERSION"), "kind": W::KIND, "address": address, "threads": local_threads
        });
        let opening = Opening::of::<W>(setup).context("cannot send the work to a cluster")?;
        let mut command = Command::new(python);
        command.args(["-c", START]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        keep_from_ctrl_c(&mut command);
        let mut child = command.spawn().map_err(|error| anyhow!("{INSTALL} ({}: {error})", python.display()))?;
        let pipes = child.stdin.take().zip(child.stdout.take()).zip(child.stderr.take());
        let ((mut input, output), errors) = pipes.expect("all three are piped");

        // Each pipe has a thread, so that neither side ever waits for the other to read.
        let ((orders, outbox), (inbox, lines)) = (channel::<String>(), channel());
        let first = format!("{terms}\n{opening}\n");
        spawn(move || [first].into_iter().chain(outbox).try_for_each(|line| input.write_all(line.as_bytes())))?;
        spawn(move || BufReader::new(output).lines().map_while(Result::ok).try_for_each(|line| inbox.send(line)))?;
        let (orders, last_words) = (Some(orders), Some(spawn(|| last_line(errors))?));
        let (bundler, reports) = (Bundler::new(W::MOST_IN_A_BUNDLE), VecDeque::new());
        Ok(Bridge { cluster: cluster.clone(), child, orders, lines, last_words, bundler, reports })
    }

    fn send(&self, line: String) {
        // If the child has ended, `next` says why.
        self.orders.as_ref().map(|orders| orders.send(line));
    }

    fn read(&mut self, line: &str) -> anyhow::Result<()> {
        let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
        let named = rest.split_once(' ').and_then(|(name, value)| Some((name.parse().ok()?, value)));
        let unreadable = "a worker's answer cannot be read, so it must have another build of qubik";
        match (word, named) {
            ("done", Some((name, results))) => {
                let results = self.bundler.unpack(name, serde_json::from_str(results).context(unreadable)?);
                self.reports.extend(results.into_iter().map(|(ticket, done)| Report::Done(ticket, done)));
            }
            ("news", Some((name, news))) => {
                let (ticket, news) = serde_json::from_str(news).context(unreadable)?;
                self.reports.extend(self.bundler.hear(name, ticket).map(Report::Silent));
                self.reports.push_back(Report::News(ticket, news));
            }
            ("threads", _) => self.bundler.threads = rest.parse()?,
            ("warning", _) => (self.cluster.warn)(&serde_json::from_str::<String>(rest)?),
            ("failed", _) => bail!(serde_json::from_str::<String>(rest)?),
            // Python may have been set up to greet whoever starts it.
            _ => {}
        }
        Ok(())
    }

    fn why_it_ended(&mut self) -> anyhow::Error {
        let (status, python) = (self.child.wait(), self.cluster.python.display());
        // Workers of a local cluster share that pipe, but they end with the child.
        let words = self.last_words.take().and_then(|reader| reader.join().ok()).unwrap_or_default();
        match (words.strip_prefix("ModuleNotFoundError: "), status) {
            (Some(missing), _) => anyhow!("{INSTALL} ({python}: {missing})"),
            (None, Ok(status)) => anyhow!("the Dask client in {python} ended ({status}) {words}"),
            (None, Err(error)) => error.into(),
        }
    }
}

fn spawn<R: Send + 'static>(work: impl FnOnce() -> R + Send + 'static) -> io::Result<JoinHandle<R>> {
    thread::Builder::new().spawn(work)
}

fn last_line(stream: impl Read) -> String {
    let lines = BufReader::new(stream).split(b'\n').map_while(Result::ok);
    let last = lines.filter(|line| !line.trim_ascii().is_empty()).last().unwrap_or_default();
    String::from_utf8_lossy(last.trim_ascii()).into()
}

/// The terminal would send it to the child too, which is better stopped by us, in good order.
fn keep_from_ctrl_c(command: &mut Command) {
    #[cfg(unix)]
    std::os::unix::process::CommandExt::process_group(command, 0);
    #[cfg(windows)]
    {
        const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
        std::os::windows::process::CommandExt::creation_flags(command, CREATE_NEW_PROCESS_GROUP);
    }
}

impl<W: Worker> Crew<W> for Bridge<W> {
    fn wanted(&self) -> usize {
        self.bundler.wanted()
    }

    fn submit(&mut self, ticket: Ticket, job: W::Job) -> Result<(), JobError> {
        self.bundler.add(ticket, job);
        Ok(())
    }

    fn cancel(&mut self, ticket: Ticket) {
        if self.bundler.cancel(ticket) {
            self.send(format!("cancel {ticket} null\n"));
        }
    }

    fn next(&mut self, patience: Duration) -> Result<Option<Report<W>>, JobError> {
        // Only once the caller has had all of a bundle's results has it given the jobs that take their place.
        if self.reports.is_empty() {
            while let Some((name, bundle)) = self.bundler.pack() {
                let bundle = serde_json::to_string(&bundle).context("cannot send a job to a cluster")?;
                self.send(format!("job {name} {bundle}\n"));
            }
            match self.lines.recv_timeout(patience) {
                Ok(line) => self.read(&line)?,
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Err(self.why_it_ended().into()),
            }
        }
        Ok(self.reports.pop_front())
    }
}

impl<W: Worker> Drop for Bridge<W> {
    fn drop(&mut self) {
        self.orders = None;
        // With no worker there is nothing for it to put in order.
        let deadline = Instant::now() + if self.bundler.threads == 0 { Duration::ZERO } else { PARTING };
        while self.lines.recv_timeout(deadline.saturating_duration_since(Instant::now())).is_ok() {}
        let _ = self.child.kill().and_then(|()| self.child.wait());
    }
}
