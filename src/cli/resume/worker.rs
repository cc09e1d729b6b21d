//! Parts as jobs, for threads or for a cluster.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Instant;

use serde::{Deserialize, Serialize};

use crate::engine::Solver;
use crate::engine::parts::{Finding, Part};
use crate::jobs::{Shift, Worker};

const NEWS_MS: u64 = 200;

/// It keeps its table from one part to the next, as they often lead to the same positions.
pub struct PartWorker(Solver);

#[derive(Serialize, Deserialize)]
pub struct Setup {
    /// The bytes for each worker.
    pub memory: usize,
}

impl Worker for PartWorker {
    const KIND: &'static str = "parts";
    type Setup = Setup;
    type Job = Part;
    type Done = (Finding, Option<String>);
    /// The nodes so far.
    type News = u64;

    fn start(setup: &Setup) -> anyhow::Result<PartWorker> {
        Ok(PartWorker(Solver::new().memory(setup.memory)))
    }

    fn run(&mut self, _: &Setup, part: Part, shift: &Shift<u64>) -> anyhow::Result<Self::Done> {
        let (started, next_news) = (Instant::now(), AtomicU64::new(NEWS_MS));
        Ok(part.run(&mut self.0, &|nodes| {
            let now = started.elapsed().as_millis() as u64;
            if now >= next_news.load(Relaxed) {
                next_news.store(now + NEWS_MS, Relaxed);
                (shift.tell)(nodes);
            }
            (shift.stop)()
        }))
    }
}
