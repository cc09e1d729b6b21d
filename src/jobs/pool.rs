//! The caller's side of a run: jobs go in, and each result comes out once.

use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

use super::cluster::{Bridge, Cluster};
use super::crew::{Crew, JobError, Report, Ticket};
use super::threads::Threads;
use super::worker::Worker;

/// The longest that [`Pool::next`] waits, so that the caller can notice Ctrl-C and redraw.
const PATIENCE: Duration = Duration::from_millis(50);

/// Where jobs run.
#[derive(Clone)]
pub enum Place {
    /// So many at once, in this process.
    Threads(usize),
    Cluster(Cluster),
}

impl Place {
    /// Whether other machines do the work, so that it does not matter whether this one could.
    pub fn is_remote(&self) -> bool {
        matches!(self, Place::Cluster(cluster) if cluster.address != "local")
    }
}

/// Dropping it stops the jobs that are still out.
pub struct Pool<W: Worker> {
    crew: Box<dyn Crew<W>>,
    out: HashSet<Ticket>,
    submitted: Ticket,
}

impl<W: Worker> Pool<W> {
    pub fn start(place: &Place, setup: Arc<W::Setup>) -> Result<Pool<W>, JobError> {
        let crew: Box<dyn Crew<W>> = match place {
            Place::Threads(count) => Box::new(Threads::new(*count, setup)),
            Place::Cluster(cluster) => Box::new(Bridge::start(cluster, &*setup)?),
        };
        Ok(Pool { crew, out: HashSet::new(), submitted: 0 })
    }

    /// Whether another job is wanted to keep every worker busy. It is true when none is out. More would wait in turn.
    pub fn has_room(&self) -> bool {
        self.out.len() < self.crew.wanted().max(1)
    }

    /// Whether every job has been reported done, or cancelled.
    pub fn is_idle(&self) -> bool {
        self.out.is_empty()
    }

    pub fn submit(&mut self, job: W::Job) -> Result<Ticket, JobError> {
        let ticket = self.submitted;
        self.crew.submit(ticket, job)?;
        self.out.insert(ticket);
        self.submitted += 1;
        Ok(ticket)
    }

    /// Nothing more is heard of that job.
    pub fn cancel(&mut self, ticket: Ticket) {
        if self.out.remove(&ticket) {
            self.crew.cancel(ticket);
        }
    }

    /// Waits a moment at most. Results come in the order in which they are reached.
    pub fn next(&mut self) -> Result<Option<Report<W>>, JobError> {
        Ok(self.crew.next(PATIENCE)?.filter(|report| match report {
            Report::News(ticket, _) | Report::Silent(ticket) => self.out.contains(ticket),
            Report::Done(ticket, _) => self.out.remove(ticket),
        }))
    }
}
