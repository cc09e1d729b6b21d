//! Workers on this machine's threads.

use std::collections::HashMap;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Context;

use super::crew::{Crew, JobError, Report, Ticket};
use super::worker::{Shift, Worker};
use crate::threads::lock;

struct Order<W: Worker> {
    ticket: Ticket,
    job: W::Job,
    stop: Arc<AtomicBool>,
}

/// A report, an error or a panic.
type Heard<W> = thread::Result<anyhow::Result<Report<W>>>;

pub struct Threads<W: Worker> {
    most: usize,
    setup: Arc<W::Setup>,
    /// Taken away to tell the threads that no more will come.
    orders: Option<Sender<Order<W>>>,
    queue: Arc<Mutex<Receiver<Order<W>>>>,
    reports: (Sender<Heard<W>>, Receiver<Heard<W>>),
    stops: HashMap<Ticket, Arc<AtomicBool>>,
    threads: Vec<JoinHandle<()>>,
}

impl<W: Worker> Threads<W> {
    pub fn new(most: usize, setup: Arc<W::Setup>) -> Threads<W> {
        let (orders, queue) = channel();
        let (orders, queue) = (Some(orders), Arc::new(Mutex::new(queue)));
        Threads { most: most.max(1), setup, orders, queue, reports: channel(), stops: HashMap::new(), threads: vec![] }
    }

    fn add_thread(&mut self) -> anyhow::Result<()> {
        let (setup, queue, reports) = (Arc::clone(&self.setup), Arc::clone(&self.queue), self.reports.0.clone());
        let run = move || {
            let report = |report| drop(reports.send(Ok(Ok(report))));
            match catch_unwind(AssertUnwindSafe(|| work(&*setup, &queue, &report))) {
                Ok(Ok(())) => {}
                Ok(Err(error)) => drop(reports.send(Ok(Err(error)))),
                Err(panic) => drop(reports.send(Err(panic))),
            }
        };
        self.threads.push(thread::Builder::new().spawn(run).context("cannot start so many threads")?);
        Ok(())
    }
}

fn work<W: Worker>(
    setup: &W::Setup,
    queue: &Mutex<Receiver<Order<W>>>,
    report: &(dyn Fn(Report<W>) + Sync),
) -> anyhow::Result<()> {
    let (mut worker, next) = (W::start(setup)?, || lock(queue).recv().ok());
    while let Some(Order { ticket, job, stop }) = next() {
        let shift = Shift { stop: &|| stop.load(Relaxed), tell: &|news| report(Report::News(ticket, news)) };
        let done = (!stop.load(Relaxed)).then(|| worker.run(setup, job, &shift));
        if let Some(done) = done.filter(|_| !stop.load(Relaxed)) {
            report(Report::Done(ticket, done?));
        }
    }
    Ok(())
}

impl<W: Worker> Crew<W> for Threads<W> {
    fn wanted(&self) -> usize {
        self.most
    }

    fn submit(&mut self, ticket: Ticket, job: W::Job) -> Result<(), JobError> {
        let stop = Arc::clone(self.stops.entry(ticket).or_default());
        // A thread is started only when there is work for it, since a worker may take much memory.
        if self.threads.len() < self.most.min(self.stops.len()) {
            self.add_thread()?;
        }
        let orders = self.orders.as_ref().expect("only dropping takes it away");
        orders.send(Order { ticket, job, stop }).expect("we hold the other end too");
        Ok(())
    }

    fn cancel(&mut self, ticket: Ticket) {
        self.stops.remove(&ticket).inspect(|stop| stop.store(true, Relaxed));
    }

    fn next(&mut self, patience: Duration) -> Result<Option<Report<W>>, JobError> {
        let Ok(heard) = self.reports.1.recv_timeout(patience) else { return Ok(None) };
        let report = heard.unwrap_or_else(|panic| resume_unwind(panic))?;
        if let Report::Done(ticket, _) = &report {
            self.stops.remove(ticket);
        }
        Ok(Some(report))
    }
}

impl<W: Worker> Drop for Threads<W> {
    fn drop(&mut self) {
        self.stops.values().for_each(|stop| stop.store(true, Relaxed));
        self.orders = None;
        // Each caught its own panic.
        self.threads.drain(..).for_each(|thread| drop(thread.join()));
    }
}
