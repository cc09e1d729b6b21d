//! Runs jobs side by side, on this machine's threads or on a Dask cluster.
//!
//! A job is a value in and a value out: a game to referee, a line of a batch, a part of a proof. A [`Worker`] does one
//! kind of job. The caller hands jobs to a [`Pool`], takes the results as they come, and alone writes them down.

mod bundles;
mod cluster;
mod crew;
pub mod pauses;
mod pool;
mod serve;
#[cfg(test)]
mod tests;
mod threads;
mod ticking;
mod worker;

pub use cluster::Cluster;
pub use crew::{JobError, Report, Ticket};
pub use pool::{Place, Pool};
pub use serve::Opening;
pub use worker::{Shift, Worker};
