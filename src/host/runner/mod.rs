//! Runs all of the service's work: bots' moves, analysis, hints, puzzles and the cube's solvers. Each is a task in a lane.
//! A lane has threads only while it has work, and they all share the cores in short slices.

mod allowance;
mod cores;
mod desks;
mod kept;
mod queue;
#[cfg(test)]
mod tests;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use anyhow::anyhow;
use cores::{Cores, SLICE};
pub use kept::Kept;
use queue::Queue;

use crate::engine::Solver;
use crate::play::Visitor;
use crate::service::{FAILED, Job, JobId, Lane, Order, Reply, Report, Shell};
use crate::threads::lock;

const REPORT_EVERY: Duration = Duration::from_millis(100);
/// For the table that level 8 keeps in one game.
const MOVE_BYTES: usize = 12 << 20;

pub struct Runner {
    shared: Arc<Shared>,
    shell: Arc<dyn Shell>,
    tidied: Instant,
}

type Deliver = dyn Fn(JobId, Report) + Send + Sync;

struct Shared {
    queue: Mutex<Queue>,
    cores: Cores,
    /// So that level 8 keeps a win that it has proved.
    solvers: Kept<Solver>,
    deliver: Arc<Deliver>,
}

/// A job that is waiting or running. Dropping it cancels it.
pub struct Running(Arc<AtomicBool>);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

/// Passes on how one job is getting on, at once and then now and then.
struct Reporter {
    id: JobId,
    due: Mutex<Instant>,
    deliver: Arc<Deliver>,
}

impl Reporter {
    fn tell(&self, news: impl FnOnce() -> Option<Reply>, is_urgent: bool) {
        let mut due = lock(&self.due);
        if let Some(reply) = (is_urgent || Instant::now() >= *due).then(news).flatten() {
            (self.deliver)(self.id, Report::SoFar(reply));
            *due = Instant::now() + REPORT_EVERY;
        }
    }
}

/// A job in the runner's hands. Its time is what is left.
struct Errand {
    job: Job,
    visitor: Visitor,
    reporter: Arc<Reporter>,
    is_unwanted: Arc<AtomicBool>,
}

impl Errand {
    fn is_unwanted(&self) -> bool {
        self.is_unwanted.load(Relaxed)
    }

    /// Gives it back if it has more to do, with the time that it had a core for.
    fn run_slice(mut self, solver: &mut Solver, cores: &Cores) -> (Option<Errand>, Duration) {
        let turn = match self.job.lane {
            // A chore never asks whether to pass its core on, so it must not hold one that a move is waiting for.
            Lane::Entrant | Lane::Chore => None,
            Lane::Move | Lane::Cube | Lane::Scan => Some(cores.take_turn()),
            Lane::Study | Lane::Shortest => Some(cores.take_spare_turn()),
        };
        let (started, is_study) = (Instant::now(), self.job.lane == Lane::Study);
        // A study is charged for its own slices alone. For the rest, somebody is looking at a clock.
        let used = || turn.as_ref().filter(|_| is_study).map_or_else(|| started.elapsed(), |turn| turn.used());
        let stop = || {
            turn.iter().for_each(|turn| turn.share());
            self.is_unwanted.load(Relaxed)
        };
        let has_ended = self.job.advance(solver, &used, &stop, if is_study { SLICE } else { Duration::MAX });
        let used = used();
        if !has_ended {
            self.reporter.tell(|| self.job.task.so_far(), false);
            return (Some(self), used);
        }
        (self.reporter.deliver)(self.reporter.id, Report::Done(self.job.task.finish()));
        (None, used)
    }
}

impl Runner {
    pub fn new(cores: usize, shell: Arc<dyn Shell>, deliver: impl Fn(JobId, Report) + Send + Sync + 'static) -> Runner {
        let (queue, cores) = (Mutex::new(Queue::new(shell.threads())), Cores::new(cores));
        let shared = Arc::new(Shared { queue, cores, solvers: Kept::default(), deliver: Arc::new(deliver) });
        Runner { shared, shell, tidied: Instant::now() }
    }

    /// One that is past a limit ends at once, with the reason.
    pub fn start(&self, Order { id, visitor, work }: Order) -> Running {
        self.start_job(id, visitor, |reporter| {
            work.into_job(Arc::clone(&self.shell), move |reply, is_urgent| reporter.tell(|| Some(reply), is_urgent))
        })
    }

    fn start_job(&self, id: JobId, visitor: Visitor, job: impl FnOnce(Arc<Reporter>) -> Job) -> Running {
        let (now, shared, is_unwanted) = (Instant::now(), Arc::clone(&self.shared), Arc::<AtomicBool>::default());
        let reporter = Arc::new(Reporter { id, due: Mutex::new(now), deliver: Arc::clone(&shared.deliver) });
        let errand =
            Errand { job: job(Arc::clone(&reporter)), visitor, reporter, is_unwanted: Arc::clone(&is_unwanted) };
        let (lane, added) = (errand.job.lane, lock(&shared.queue).add(errand, now));
        match added {
            Ok(true) => drop(thread::spawn(move || shared.serve(lane))),
            Ok(false) => {}
            Err(refusal) => (shared.deliver)(id, Report::Done(Err(refusal))),
        }
        Running(is_unwanted)
    }

    /// Gives back the tables that have lain unused.
    pub fn tidy(&mut self) {
        if self.tidied.elapsed() >= Duration::from_secs(1) {
            self.tidied = Instant::now();
            lock(&self.shared.queue).desks.tidy(self.tidied);
        }
    }
}

impl Shared {
    /// Runs slices until the lane has nothing more for this thread.
    fn serve(&self, lane: Lane) {
        while let Some((errand, lent)) = { lock(&self.queue).take(lane, Instant::now()) } {
            let (id, visitor, game) = (errand.reporter.id, errand.visitor, errand.job.game);
            let kept = || self.solvers.take(game?);
            let mut solver = lent.or_else(kept).unwrap_or_else(|| Solver::new().memory(MOVE_BYTES));
            let slice = catch_unwind(AssertUnwindSafe(|| errand.run_slice(&mut solver, &self.cores)));
            let (rest, used) = slice.unwrap_or_else(|_| {
                solver.forget();
                (self.deliver)(id, Report::Done(Err(anyhow!(FAILED))));
                (None, SLICE)
            });
            if lane == Lane::Study {
                lock(&self.queue).desks.give_back(visitor, rest, solver, used, Instant::now());
            } else if let Some(game) = game {
                self.solvers.keep(game, solver);
            }
        }
    }
}
