//! Packs quick jobs together. Dask spends milliseconds on each task, in one process however many workers there are.

use std::collections::{HashMap, VecDeque};
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::crew::Ticket;

/// What a bundle should take. Any longer, and results would be late and the last would leave workers idle.
const USUAL_TIME: Duration = Duration::from_millis(500);
/// A large cluster gets longer bundles, so that its scheduler sees no more than these.
const BUNDLES_A_SECOND: u32 = 50;
/// At each result, the times of earlier jobs keep this much of their weight.
const DECAY: f64 = 0.8;

/// One task for Dask.
#[derive(Serialize, Deserialize)]
pub struct Bundle<Jobs> {
    /// If its jobs take much longer than this, the rest are handed back to be shared out.
    pub aim: Duration,
    pub jobs: Jobs,
}

type Packed<'a, Job> = Bundle<&'a [(Ticket, Job)]>;

/// The results of a bundle's first jobs: of one at least.
#[derive(Serialize, Deserialize)]
pub struct Results<Done> {
    pub done: Vec<Done>,
    pub time: Duration,
}

pub struct Bundler<Job> {
    /// How many bundles run at once.
    pub threads: usize,
    /// How many jobs go in a bundle now, and the most that ever may.
    size: usize,
    most: usize,
    /// Seconds and jobs, with the latest counting most.
    taken: (f64, f64),
    waiting: VecDeque<(Ticket, Job)>,
    /// The bundles that have been sent. Each is named by the ticket of its first job, which is never handed back.
    out: HashMap<Ticket, Vec<(Ticket, Job)>>,
    /// The job that each last gave news of.
    heard: HashMap<Ticket, Ticket>,
}

impl<Job> Bundler<Job> {
    pub fn new(most: usize) -> Bundler<Job> {
        let (waiting, out, heard) = Default::default();
        Bundler { threads: 0, size: 1, most, taken: (0.0, 0.0), waiting, out, heard }
    }

    /// How many jobs it should hold. Each thread has one bundle running and one queued, so that it does not idle while
    /// a result travels. Jobs for a third wait here: when those run short the work is near its end, and bundles shrink.
    pub fn wanted(&self) -> usize {
        self.threads * if self.size == 1 { 2 } else { 3 * self.size }
    }

    pub fn add(&mut self, ticket: Ticket, job: Job) {
        self.waiting.push_back((ticket, job));
    }

    /// Whether a bundle of that name is now to be cancelled. A job that has company is left to run.
    pub fn cancel(&mut self, ticket: Ticket) -> bool {
        self.waiting.retain(|(other, _)| *other != ticket);
        self.out.get(&ticket).is_some_and(|jobs| jobs.len() == 1) && self.out.remove(&ticket).is_some()
    }

    /// The next to send, if one is due. They shrink towards the end, so that all workers finish together.
    pub fn pack(&mut self) -> Option<(Ticket, Packed<'_, Job>)> {
        let &(name, _) = self.waiting.front().filter(|_| self.out.len() < 2 * self.threads)?;
        let (count, aim) = ((self.waiting.len() / self.threads).clamp(1, self.size), self.aim());
        Some((name, Bundle { aim, jobs: self.out.entry(name).or_insert(self.waiting.drain(..count).collect()) }))
    }

    /// Notes news of a job, and gives the one of its bundle that has therefore ended.
    pub fn hear(&mut self, name: Ticket, ticket: Ticket) -> Option<Ticket> {
        self.out.get(&name).filter(|jobs| jobs.len() > 1)?;
        self.heard.insert(name, ticket).filter(|&last| last != ticket)
    }

    pub fn unpack<Done>(&mut self, name: Ticket, Results { done, time }: Results<Done>) -> Vec<(Ticket, Done)> {
        let Some(jobs) = self.out.remove(&name) else { return Vec::new() };
        self.heard.remove(&name);
        self.taken = (self.taken.0 * DECAY + time.as_secs_f64(), self.taken.1 * DECAY + done.len() as f64);
        // It grows by steps, since a few quick jobs say little of the next thousand.
        let fitting = self.aim().as_secs_f64() * self.taken.1 / self.taken.0;
        self.size = (fitting.round() as usize).clamp(1, self.size.max(4 * done.len()).min(self.most));
        if done.len() < jobs.len() {
            (self.size, self.taken) = (self.size.min(done.len().max(1)), (time.as_secs_f64(), done.len() as f64));
        }
        let mut jobs = jobs.into_iter();
        let results = done.into_iter().zip(&mut jobs).map(|(done, (ticket, _))| (ticket, done)).collect();
        jobs.rev().for_each(|job| self.waiting.push_front(job));
        results
    }

    fn aim(&self) -> Duration {
        USUAL_TIME.max(Duration::from_secs(self.threads as u64) / BUNDLES_A_SECOND)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Runs jobs that take so many milliseconds each, one bundle after another. It gives the sizes of the bundles.
    fn sizes(threads: usize, most: usize, jobs: &[u64]) -> Vec<usize> {
        let (mut bundler, mut rest) = (Bundler { threads, ..Bundler::new(most) }, (0..).zip(jobs.iter().copied()));
        let (mut sent, mut sizes, mut finished, mut added) = (VecDeque::new(), Vec::new(), Vec::new(), 0);
        loop {
            for (ticket, job) in rest.by_ref().take(bundler.wanted().saturating_sub(added - finished.len())) {
                bundler.add(ticket, job);
                added += 1;
            }
            while let Some((name, Bundle { aim, jobs })) = bundler.pack() {
                let mut time = Duration::ZERO;
                let run = |&(ticket, millis): &(Ticket, u64)| {
                    (time < 2 * aim).then_some(ticket).inspect(|_| time += Duration::from_millis(millis))
                };
                sizes.push(jobs.len());
                sent.push_back((name, Results { done: jobs.iter().map_while(run).collect(), time }));
            }
            let Some((name, results)) = sent.pop_front() else { break };
            finished.extend(bundler.unpack(name, results));
        }
        finished.sort();
        assert!(finished.into_iter().eq((0..jobs.len() as Ticket).map(|ticket| (ticket, ticket))));
        sizes
    }

    #[test]
    fn bundles_grow_to_their_time_and_shrink_at_the_end() {
        for (threads, most, millis, largest) in [(2, 64, 50, 10), (2, 64, 0, 64), (2, 1, 1, 1), (200, 64, 1000, 4)] {
            let sizes = sizes(threads, most, &[millis; 10_000]);
            assert_eq!([sizes[0], sizes[sizes.len() * 2 / 3], sizes[sizes.len() - 1]], [1, largest, 1]);
        }
    }

    #[test]
    fn slow_jobs_after_quick_ones_are_shared_out() {
        let sizes = sizes(2, 2048, &[[0; 5000].as_slice(), &[10_000; 500]].concat());
        assert!(sizes.iter().any(|&size| size > 500));
        assert!(sizes.iter().filter(|&&size| size == 1).count() > 490);
    }

    #[test]
    fn news_of_a_job_ends_the_one_before_it() {
        let mut bundler = Bundler { threads: 1, size: 3, ..Bundler::new(3) };
        (0..3).for_each(|ticket| bundler.add(ticket, ()));
        bundler.pack().unwrap();
        assert_eq!([0, 0, 2].map(|ticket| bundler.hear(0, ticket)), [None, None, Some(0)]);
    }

    #[test]
    fn a_cancelled_job_is_not_sent_or_is_called_back() {
        let mut bundler = Bundler { threads: 1, ..Bundler::new(1) };
        (0..3).for_each(|ticket| bundler.add(ticket, ()));
        assert!(!bundler.cancel(0));
        assert_eq!(bundler.pack().unwrap().0, 1);
        assert!(bundler.cancel(1));
        assert_eq!(bundler.unpack(1, Results { done: vec![()], time: Duration::ZERO }), []);
    }
}
