//! Limits on a search, and the count of its work.

use std::fmt;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed};

use crate::board::Shape;

/// How long a search may go on. The engine has no clock: to limit time, look at yours in [`Budget::stop_when`].
///
/// ```
/// use std::time::{Duration, Instant};
///
/// use qubik::{Budget, Solver};
///
/// let started = Instant::now();
/// let is_late = |_nodes| started.elapsed() > Duration::from_millis(20);
/// let solution = Solver::new().solve(&"5x5x5".parse()?, Budget::UNLIMITED.stop_when(&is_late));
/// assert_eq!(solution.value, None);
/// # Ok::<(), qubik::PositionError>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Budget<'a> {
    pub(crate) nodes: u64,
    pub(crate) stop: &'a (dyn Fn(u64) -> bool + Sync),
    pub(crate) searches: Option<&'a AtomicUsize>,
}

impl<'a> Budget<'a> {
    /// No limit.
    pub const UNLIMITED: Budget<'static> = Budget { nodes: u64::MAX, stop: &|_| false, searches: None };

    /// Stops after about this many nodes. A node is a position that some part of the search looked at.
    pub fn nodes(nodes: u64) -> Self {
        Budget { nodes, ..Budget::UNLIMITED }
    }

    /// Also stops when `stop` says so. It is called thousands of times a second, from any of the search's threads, with
    /// the nodes searched so far. It takes the place of one given before.
    pub fn stop_when(self, stop: &'a (dyn Fn(u64) -> bool + Sync)) -> Self {
        Budget { stop, ..self }
    }

    /// For one of several searches that run side by side, and whose number this is. They divide a solver's threads, so
    /// the last one left has them all.
    pub(crate) fn among(self, searches: &'a AtomicUsize) -> Self {
        Budget { searches: Some(searches), ..self }
    }
}

impl fmt::Debug for Budget<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Budget").field("nodes", &self.nodes).finish_non_exhaustive()
    }
}

/// The budget, or the part of it that a search was given, ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

/// A budget being spent, perhaps by several threads.
pub struct Account<'a> {
    budget: Budget<'a>,
    nodes: AtomicU64,
    closed: AtomicBool,
    /// Ends the meters that are running, when one thread has the answer.
    recalled: AtomicBool,
    /// How many nodes a meter counts between looks at the budget. Nodes are slower on large boards.
    stride: u64,
}

impl<'a> Account<'a> {
    pub fn new(budget: Budget<'a>, shape: Shape) -> Self {
        let stride = (131_072 / shape.lines().len().max(2 * shape.cell_count()).max(128)) as u64;
        Account { budget, nodes: 0.into(), closed: false.into(), recalled: false.into(), stride }
    }

    pub fn nodes(&self) -> u64 {
        self.nodes.load(Relaxed)
    }

    pub fn is_spent(&self) -> bool {
        self.closed.load(Relaxed) || self.nodes() >= self.budget.nodes
    }

    /// This search's part of some threads, at this moment.
    pub fn share_of(&self, threads: usize) -> usize {
        (threads / self.budget.searches.map_or(1, |searches| searches.load(Relaxed).max(1))).max(1)
    }

    /// One thread's share of at most `nodes` more.
    pub fn meter(&self, nodes: u64) -> Meter<'_> {
        let limit = nodes.min(self.budget.nodes.saturating_sub(self.nodes()));
        Meter { account: self, nodes: 0, reported: 0, next_look: 0, limit }
    }

    /// Lends what is left as an account whose count begins at nothing.
    pub fn lend(&self, work: impl FnOnce(&Account)) {
        let before = self.nodes();
        let stop = |nodes| (self.budget.stop)(before + nodes);
        let budget = Budget { nodes: self.budget.nodes.saturating_sub(before), stop: &stop, ..self.budget };
        let closed = self.closed.load(Relaxed).into();
        let part = Account { budget, nodes: 0.into(), closed, recalled: false.into(), stride: self.stride };
        work(&part);
        self.nodes.fetch_add(part.nodes(), Relaxed);
        self.closed.fetch_or(part.closed.load(Relaxed), Relaxed);
    }

    pub fn set_recalled(&self, recalled: bool) {
        self.recalled.store(recalled, Relaxed);
    }
}

/// Counts one thread's nodes.
pub struct Meter<'a> {
    account: &'a Account<'a>,
    nodes: u64,
    reported: u64,
    next_look: u64,
    limit: u64,
}

impl Meter<'_> {
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The nodes since an earlier count, as the table stores them.
    #[inline(always)]
    pub fn work_since(&self, nodes: u64) -> u32 {
        u32::try_from(self.nodes - nodes).unwrap_or(u32::MAX)
    }

    #[inline(always)]
    pub fn add(&mut self, nodes: u64) {
        self.nodes += nodes;
    }

    /// Counts a node. Once it has failed, it always fails.
    #[inline(always)]
    pub fn tick(&mut self) -> Result<(), Spent> {
        self.nodes += 1;
        self.check()
    }

    /// Like [`Meter::tick`], for work that is already counted.
    #[inline(always)]
    pub fn check(&mut self) -> Result<(), Spent> {
        if self.nodes < self.next_look { Ok(()) } else { self.look() }
    }

    #[cold]
    fn look(&mut self) -> Result<(), Spent> {
        let account = self.account;
        if (account.budget.stop)(self.report()) {
            account.closed.store(true, Relaxed);
        }
        if self.nodes >= self.limit || account.is_spent() || account.recalled.load(Relaxed) {
            self.limit = 0;
            return Err(Spent);
        }
        self.next_look = self.limit.min(self.nodes + account.stride);
        Ok(())
    }

    fn report(&mut self) -> u64 {
        let fresh = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.account.nodes.fetch_add(fresh, Relaxed) + fresh
    }
}

impl Drop for Meter<'_> {
    fn drop(&mut self) {
        self.report();
    }
}
