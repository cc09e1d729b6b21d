//! The solvers of a batch. Each keeps what it has learnt for the later lines that it is given.

use std::sync::Mutex;

use crate::engine::Solver;
use crate::threads::lock;

/// A hard line would lose more by a smaller table than the batch gains by one more line at a time.
const LEAST_BYTES: usize = 128 << 20;

pub struct Solvers {
    idle: Mutex<Vec<Solver>>,
    /// How many lines may be answered at once.
    pub count: usize,
}

impl Solvers {
    /// They divide its memory. Each may use all of its threads, which the searches that run at one time share.
    pub fn dividing(solver: &Solver) -> Solvers {
        let parts = solver.divide(LEAST_BYTES);
        Solvers { count: parts.len(), idle: Mutex::new(parts) }
    }

    pub fn alone(solver: Solver) -> Solvers {
        Solvers { count: 1, idle: Mutex::new(vec![solver]) }
    }

    /// Lends the one that was used last, so that lines that come one at a time all go to the same.
    pub fn lend<R>(&self, work: impl FnOnce(&mut Solver) -> R) -> R {
        let mut solver = lock(&self.idle).pop().expect("no more lines are answered at once than there are solvers");
        let result = work(&mut solver);
        lock(&self.idle).push(solver);
        result
    }
}
