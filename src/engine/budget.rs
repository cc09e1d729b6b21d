/// How long a search may go on. The engine has no clock: to limit time, look at yours in [`Budget::stop_when`].
#[derive(Clone, Copy)]
pub struct Budget<'a> {
    pub(crate) nodes: u64,
    pub(crate) stop: &'a (dyn Fn(u64) -> bool + Sync),
}

impl<'a> Budget<'a> {
    /// Stops after about this many nodes.
    pub fn nodes(nodes: u64) -> Self {
        Budget { nodes, stop: &|_| false }
    }

    /// Also stops when `stop` says so. It is called thousands of times a second, with the nodes searched so far.
    pub fn stop_when(self, stop: &'a (dyn Fn(u64) -> bool + Sync)) -> Self {
        Budget { stop, ..self }
    }
}

/// The budget ran out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spent;

pub struct Meter<'a> {
    budget: Budget<'a>,
    nodes: u64,
    stopped: bool,
}

impl<'a> Meter<'a> {
    pub fn new(budget: Budget<'a>) -> Self {
        Meter { budget, nodes: 0, stopped: false }
    }

    pub fn tick(&mut self) -> Result<(), Spent> {
        self.nodes += 1;
        self.stopped |=
            self.nodes > self.budget.nodes || (self.nodes.is_multiple_of(64) && (self.budget.stop)(self.nodes));
        if self.stopped { Err(Spent) } else { Ok(()) }
    }
}
