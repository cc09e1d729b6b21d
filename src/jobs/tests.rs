use std::sync::Arc;
use std::thread;

use anyhow::{bail, ensure};

use super::{JobError, Place, Pool, Report, Shift, Ticket, Worker};

/// Multiplies by the setup. It works on 0 until it is stopped, and fails on 13.
struct Multiplier;

impl Worker for Multiplier {
    const KIND: &'static str = "multiply";
    type Setup = u64;
    type Job = u64;
    type Done = u64;
    type News = ();

    fn start(factor: &u64) -> anyhow::Result<Multiplier> {
        ensure!(*factor > 0, "no factor");
        Ok(Multiplier)
    }

    fn run(&mut self, factor: &u64, job: u64, shift: &Shift<()>) -> anyhow::Result<u64> {
        (shift.tell)(());
        while job == 0 && !(shift.stop)() {
            thread::yield_now();
        }
        if job == 13 || job == 0 {
            bail!("unlucky");
        }
        Ok(factor * job)
    }
}

fn pool(threads: usize, factor: u64) -> Pool<Multiplier> {
    Pool::start(&Place::Threads(threads), Arc::new(factor)).unwrap()
}

fn results(pool: &mut Pool<Multiplier>) -> Result<Vec<(Ticket, u64)>, JobError> {
    let mut results = Vec::new();
    while !pool.is_idle() {
        if let Some(Report::Done(ticket, product)) = pool.next()? {
            results.push((ticket, product));
        }
    }
    results.sort();
    Ok(results)
}

#[test]
fn each_result_comes_once() {
    let mut pool = pool(3, 10);
    for job in 1..=5 {
        assert_eq!(pool.has_room(), job <= 3);
        pool.submit(job).unwrap();
    }
    assert_eq!(results(&mut pool).unwrap(), [(0, 10), (1, 20), (2, 30), (3, 40), (4, 50)]);
}

#[test]
fn a_cancelled_job_frees_its_thread_and_is_not_heard_of() {
    let mut pool = pool(1, 2);
    let endless = pool.submit(0).unwrap();
    while pool.next().unwrap().is_none() {}
    pool.submit(4).unwrap();
    pool.cancel(endless);
    assert_eq!(results(&mut pool).unwrap(), [(1, 8)]);
    // Dropping the pool must stop this one.
    pool.submit(0).unwrap();
}

#[test]
fn a_worker_that_fails_ends_the_run() {
    for (factor, message) in [(0, "no factor"), (1, "unlucky")] {
        let mut pool = pool(2, factor);
        pool.submit(13).unwrap();
        assert_eq!(results(&mut pool).unwrap_err().to_string(), message);
    }
}
