//! Whose turn it is to study, and with how much memory. It is handed the time, so that it can be tested.

use std::time::{Duration, Instant};

use super::Errand;
use super::allowance::{Allowances, MOST_MINUTES};
use crate::engine::Solver;
use crate::play::Visitor;

pub const MOST_VISITORS: usize = 32;
pub const MOST_JOBS_EACH: usize = 6;
/// For all tables together, and for any one.
pub const ALL_BYTES: usize = 128 << 20;
const MOST_BYTES_EACH: usize = 64 << 20;
/// A table is kept this long for the visitor's next position, unless others need the room.
const KEPT_FOR: Duration = Duration::from_secs(60);

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum StudyRefusal {
    #[error("the server is searching for {MOST_VISITORS} visitors, which is its limit: try again soon")]
    Crowded,
    #[error("you have {MOST_JOBS_EACH} searches under way, which is the limit: close a tab")]
    TooMany,
    #[error(
        "you have used up your {MOST_MINUTES} minutes of search time, which slowly refill: try again in {seconds} s"
    )]
    OutOfTime { seconds: u64 },
}

struct Desk {
    visitor: Visitor,
    /// `None` while a slice is running.
    solver: Option<Solver>,
    /// The newest runs to its end before the others go on, since a table serves one shape at a time.
    jobs: Vec<Errand>,
    /// How many jobs are older than the one that is running.
    older: usize,
    served: Option<Instant>,
    /// The search time that it has had, on the `clock` that all desks share.
    used: Duration,
}

impl Desk {
    fn is_idle(&self) -> bool {
        self.solver.is_some() && self.jobs.is_empty()
    }
}

#[derive(Default)]
pub struct Desks {
    desks: Vec<Desk>,
    allowances: Allowances,
    /// What the last visitor to be served had used. One who arrives begins level with that, so idle time is not saved up.
    clock: Duration,
}

impl Desks {
    pub fn add(&mut self, job: Errand, now: Instant) -> Result<(), StudyRefusal> {
        let visitor = job.visitor;
        if let Some(wait) = self.allowances.wait(visitor, now) {
            return Err(StudyRefusal::OutOfTime { seconds: wait.as_secs() + 1 });
        }
        self.tidy(now);
        let place = self.desks.iter().position(|desk| desk.visitor == visitor);
        match place.map(|place| &mut self.desks[place]) {
            Some(desk) if desk.jobs.len() + usize::from(desk.solver.is_none()) >= MOST_JOBS_EACH => {
                return Err(StudyRefusal::TooMany);
            }
            Some(desk) => {
                desk.used = desk.used.max(self.clock);
                desk.jobs.push(job);
            }
            None => {
                if self.desks.len() >= ALL_BYTES / MOST_BYTES_EACH {
                    self.desks.retain(|desk| !desk.is_idle());
                }
                if self.desks.len() >= MOST_VISITORS && visitor != Visitor::Owner {
                    return Err(StudyRefusal::Crowded);
                }
                let (solver, used) = (Some(Solver::new()), self.clock);
                self.desks.push(Desk { visitor, solver, jobs: vec![job], older: 0, served: None, used });
            }
        }
        Ok(())
    }

    /// The newest job of the visitor who has had least time. Turns alone would favour large boards, whose steps are long.
    pub fn take(&mut self, now: Instant) -> Option<(Errand, Solver)> {
        self.tidy(now);
        let share = self.share();
        self.desks.iter_mut().flat_map(|desk| &mut desk.solver).for_each(|solver| solver.fit(share));
        let ready = self.desks.iter_mut().filter(|desk| desk.solver.is_some() && !desk.jobs.is_empty());
        let desk = ready.min_by_key(|desk| (desk.used, desk.served))?;
        self.clock = self.clock.max(desk.used);
        let job = desk.jobs.pop()?;
        desk.older = desk.jobs.len();
        Some((job, desk.solver.take()?))
    }

    pub fn give_back(&mut self, visitor: Visitor, job: Option<Errand>, solver: Solver, used: Duration, now: Instant) {
        self.allowances.charge(visitor, used, now);
        if let Some(desk) = self.desks.iter_mut().find(|desk| desk.visitor == visitor) {
            (desk.solver, desk.served, desk.used) = (Some(solver), Some(now), desk.used + used);
            desk.jobs.splice(desk.older..desk.older, job);
        }
    }

    /// The bytes for each table.
    pub fn share(&self) -> usize {
        MOST_BYTES_EACH.min(ALL_BYTES / self.desks.len().max(1))
    }

    pub fn tidy(&mut self, now: Instant) {
        for desk in &mut self.desks {
            desk.older = desk.jobs.iter().take(desk.older).filter(|job| !job.is_unwanted()).count();
            desk.jobs.retain(|job| !job.is_unwanted());
        }
        self.desks.retain(|desk| !desk.is_idle() || desk.served.is_some_and(|served| now < served + KEPT_FOR));
    }
}
