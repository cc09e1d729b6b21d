//! What threads and a cluster have in common.

use std::time::Duration;

use super::worker::Worker;

/// Names a job. A pool counts them from 0.
pub type Ticket = u64;

pub enum Report<W: Worker> {
    News(Ticket, W::News),
    /// A job that gave news has ended, but its result waits for the others of its bundle.
    Silent(Ticket),
    /// It comes once for each job that was not cancelled.
    Done(Ticket, W::Done),
}

/// Why a run cannot go on.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct JobError(pub(super) String);

impl From<anyhow::Error> for JobError {
    fn from(error: anyhow::Error) -> JobError {
        JobError(format!("{error:#}"))
    }
}

/// The workers of one run. Dropping it stops their jobs.
pub trait Crew<W: Worker>: Send {
    /// How many jobs should be out at once to keep them all busy.
    fn wanted(&self) -> usize;
    fn submit(&mut self, ticket: Ticket, job: W::Job) -> Result<(), JobError>;
    fn cancel(&mut self, ticket: Ticket);
    fn next(&mut self, patience: Duration) -> Result<Option<Report<W>>, JobError>;
}
