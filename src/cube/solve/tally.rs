//! Counts a search's work, and asks now and then whether it should stop.

/// So many take some tens of microseconds.
const NODES_PER_QUESTION: u64 = 4096;

/// Is told the nodes searched since it was last asked, and says whether to stop.
pub type Stop<'a> = &'a (dyn Fn(u64) -> bool + Sync);

pub struct Tally<'a> {
    stop: Stop<'a>,
    fresh: u64,
    /// The nodes until it stops by itself.
    left: u64,
}

impl Tally<'_> {
    pub fn new(stop: Stop, most_nodes: u64) -> Tally {
        Tally { stop, fresh: 0, left: most_nodes }
    }

    /// Says whether to stop. Once it has said so, it always does.
    #[inline]
    pub fn add(&mut self, nodes: usize) -> bool {
        self.fresh += nodes as u64;
        if self.fresh >= NODES_PER_QUESTION {
            let fresh = std::mem::take(&mut self.fresh);
            self.left = if (self.stop)(fresh) { 0 } else { self.left.saturating_sub(fresh) };
        }
        self.left == 0
    }
}
