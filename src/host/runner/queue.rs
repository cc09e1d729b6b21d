//! The jobs that wait, by lane, and how many threads each lane may have.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use anyhow::ensure;

use super::Errand;
use super::desks::Desks;
use crate::engine::Solver;
use crate::play::Visitor;
use crate::service::Lane;

const MOST_GUESTS_PROVING: usize = 4;

pub struct Queue {
    /// Studies take turns by visitor. The other lanes are first come, first served.
    pub desks: Desks,
    waiting: HashMap<Lane, VecDeque<Errand>>,
    threads: HashMap<Lane, usize>,
    spare_cores: usize,
    /// The guests who have asked for a cube's Shortest or Find, each with whether that is over.
    proving: Vec<(Visitor, Arc<AtomicBool>)>,
}

impl Queue {
    pub fn new(spare_cores: usize) -> Queue {
        Queue {
            desks: Desks::default(),
            waiting: HashMap::new(),
            threads: HashMap::new(),
            spare_cores,
            proving: Vec::new(),
        }
    }

    /// Each running job has memory of its own, so this caps that. The cores are shared among them all.
    fn most_threads(&self, lane: Lane) -> usize {
        match lane {
            Lane::Move | Lane::Entrant => 8,
            Lane::Chore => 4,
            Lane::Cube | Lane::Scan => 2,
            Lane::Study => self.spare_cores,
            Lane::Shortest => usize::MAX,
        }
    }

    /// Says whether a thread is to be started for its lane, which is then counted.
    pub fn add(&mut self, errand: Errand, now: Instant) -> anyhow::Result<bool> {
        let (lane, visitor) = (errand.job.lane, errand.visitor);
        if lane == Lane::Shortest && visitor != Visitor::Owner {
            self.proving.retain(|(_, is_over)| !is_over.load(Relaxed));
            let (is_first, has_room) =
                (self.proving.iter().all(|&(guest, _)| guest != visitor), self.proving.len() < MOST_GUESTS_PROVING);
            ensure!(is_first, "your other search, by Shortest or Find, is still running here or in another tab");
            ensure!(has_room, "{MOST_GUESTS_PROVING} guests are searching already: try again in a minute");
            self.proving.push((visitor, Arc::clone(&errand.is_unwanted)));
        }
        if lane == Lane::Study {
            self.desks.add(errand, now)?;
        } else {
            let waiting = self.waiting.entry(lane).or_default();
            waiting.retain(|errand| !errand.is_unwanted());
            waiting.push_back(errand);
        }
        let (most, threads) = (self.most_threads(lane), self.threads.entry(lane).or_default());
        let has_room = *threads < most;
        *threads += usize::from(has_room);
        Ok(has_room)
    }

    /// A study comes with its visitor's solver. With `None`, the thread that asked is no longer counted.
    pub fn take(&mut self, lane: Lane, now: Instant) -> Option<(Errand, Option<Solver>)> {
        let next = match self.waiting.get_mut(&lane) {
            Some(waiting) => {
                std::iter::from_fn(|| waiting.pop_front()).find(|it| !it.is_unwanted()).map(|it| (it, None))
            }
            None => self.desks.take(now).map(|(errand, solver)| (errand, Some(solver))),
        };
        if next.is_none() {
            self.threads.entry(lane).and_modify(|threads| *threads -= 1);
        }
        next
    }
}
