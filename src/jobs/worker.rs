//! What a kind of job must say about itself.

use serde::Serialize;
use serde::de::DeserializeOwned;

/// What can go to another thread, or as JSON to another machine.
pub trait Travels: Serialize + DeserializeOwned + Send + 'static {}

impl<T: Serialize + DeserializeOwned + Send + 'static> Travels for T {}

/// Does jobs of one kind, one after another, and may keep things between them: a solver's table, a running engine.
///
/// It may be on a machine with no disk in common with the caller. A job whose machine is lost is run again on another.
pub trait Worker: Sized + 'static {
    /// Tells this kind from the others on a cluster.
    const KIND: &'static str;
    /// How many quick jobs may go to a cluster as one task. Keep it at 1 if any is ever cancelled.
    const MOST_IN_A_BUNDLE: usize = 1;
    /// Whether its jobs go by the wall clock. One begins again if the worker's machine has stood still meanwhile.
    const IS_TIMED: bool = false;
    /// What all the jobs of a run have in common. It is sent to each machine once, and threads share one copy.
    type Setup: Travels + Sync;
    type Job: Travels;
    type Done: Travels;
    /// How a job stands, for show. Each must make sense alone, since a cluster passes on only some.
    type News: Travels;

    /// An error says why this machine cannot do such jobs. On a cluster, the others go on without it.
    fn start(setup: &Self::Setup) -> anyhow::Result<Self>;

    /// An error ends the run, unless another machine can do the job. Whatever it returns once it has been told to stop
    /// is dropped.
    fn run(&mut self, setup: &Self::Setup, job: Self::Job, shift: &Shift<Self::News>) -> anyhow::Result<Self::Done>;

    /// Whether killing the processes that the job started could give this result. A worker on a cluster then waits a
    /// moment before it answers, to see whether it is being killed too.
    fn may_come_of_a_shutdown(_: &Self::Done) -> bool {
        false
    }
}

/// A job's line to whoever asked for it.
pub struct Shift<'a, News> {
    /// Whether the job is no longer wanted. It is cheap to ask.
    pub stop: &'a (dyn Fn() -> bool + Sync),
    pub tell: &'a (dyn Fn(News) + Sync),
}
