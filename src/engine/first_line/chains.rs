//! The quick search for a win by threats: each move leaves a line one piece short, so each reply is forced.
//!
//! Most threats have nothing to do with each other, and trying them in every combination is what makes a full search
//! slow. Here each threat must build on the one before. So a chain that is found always wins, but some wins are missed.

use crate::engine::search::bits::Set;
use crate::engine::search::budget::Meter;
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::width::{Width, hot, step};

/// A search that has found nothing by then seldom will.
const MOST_NODES: u64 = 1000;
/// It bounds the recursion. A threat and its block take two cells, so no chain on 64 cells is longer.
const MOST_THREATS: u32 = 32;

/// The threats that the mover can make, given that it cannot complete a line.
pub struct Threats<W: Width> {
    pub lines: W::Lines,
    pub cells: W::Cells,
    /// The cells that make two threats at once, and so win.
    pub forks: W::Cells,
    /// Whether the mover must block. Only a block that is itself a threat then keeps the chain alive.
    pub forced: bool,
}

impl<W: Width> Threats<W> {
    #[inline(always)]
    pub fn of(grid: &Grid<W>, state: &State<W>) -> Threats<W> {
        step!({
            let lines = state.mover.needing(2);
            let (once, twice) = grid.crossings(lines);
            let forced = !state.waiter.needing(1).is_empty();
            let mut allowed = state.free;
            if forced {
                let blocks = grid.completing(&state.waiter);
                allowed = if blocks.count() == 1 { blocks } else { W::Cells::EMPTY };
            }
            Threats { lines, cells: once & allowed, forks: twice & allowed, forced }
        })
    }

    /// The reply that a single threat forces.
    #[inline(always)]
    pub fn block(&self, grid: &Grid<W>, state: &State<W>, cell: usize) -> usize {
        step!({
            let line = (self.lines & grid.through(cell)).first().unwrap_or_default();
            ((grid.line(line) & state.free) - W::Cells::only(cell)).first().unwrap_or_default()
        })
    }
}

/// What the threats so far mean for the next one.
#[derive(Clone, Copy)]
struct Path<W: Width> {
    /// The lines that the last threat added a piece to.
    fresh: W::Lines,
    /// The lines that the last block added a piece to. Had the defence been on one, that block might be a threat.
    counters: W::Lines,
    /// The defences that would have made no difference to the threats so far.
    untouched: W::Cells,
}

/// The defences that no chain has answered yet. The search for more goes on for as long as it keeps finding some.
struct Sieve<W: Width> {
    defences: W::Cells,
    nodes: u64,
    last_node: u64,
}

pub struct Chains<W: Width> {
    grid: &'static Grid<W>,
    /// The moves of the last chain found, the fork first.
    found: Vec<usize>,
    nodes_left: u64,
}

impl<W: Width> Chains<W> {
    /// On the widest boards a node is so slow that the clock must be looked at sooner.
    const NODES: u64 = if W::Lines::WORDS > 64 { MOST_NODES / 10 } else { MOST_NODES };

    pub fn new(grid: &'static Grid<W>) -> Self {
        Chains { grid, found: Vec::new(), nodes_left: 0 }
    }

    /// Whether the mover, who cannot complete a line at once, wins by a chain of at most `threats` threats.
    #[inline(always)]
    pub fn wins_within(&mut self, state: &State<W>, threats: u32, meter: &mut Meter) -> bool {
        self.found.clear();
        self.nodes_left = Self::NODES;
        let wins = threats > 0
            && !state.mover.needing(2).is_empty()
            && self.extend(state, state.mover.live, threats.min(MOST_THREATS));
        meter.add(1 + Self::NODES - self.nodes_left);
        wins
    }

    #[inline(always)]
    pub fn wins(&mut self, state: &State<W>, meter: &mut Meter) -> bool {
        self.wins_within(state, u32::MAX, meter)
    }

    /// The winner's moves in the last chain found, up to the fork.
    pub fn moves(&self) -> impl ExactSizeIterator<Item = usize> {
        self.found.iter().rev().copied()
    }

    /// `fresh` is the lines that the last threat added a piece to. The next is made on one of them, or adds another.
    fn extend(&mut self, state: &State<W>, fresh: W::Lines, depth: u32) -> bool {
        hot!({
            let grid = self.grid;
            let threats = Threats::of(grid, state);
            if let Some(fork) = threats.forks.first() {
                self.found.push(fork);
                return true;
            }
            if depth == 1 {
                return false;
            }
            let building = fresh & (threats.lines | state.mover.needing(3));
            for cell in threats.cells.iter() {
                let through = grid.through(cell);
                if !threats.forced && !through.meets(building) {
                    continue;
                }
                if self.nodes_left == 0 {
                    return false;
                }
                self.nodes_left -= 1;
                let next = grid.play(&grid.play(state, cell), threats.block(grid, state, cell));
                if self.extend(&next, if threats.forced { fresh | through } else { through }, depth - 1) {
                    self.found.push(cell);
                    return true;
                }
            }
            false
        })
    }

    /// Of the waiter's possible `defences`, those that might stop every chain of the mover's. Any other loses.
    ///
    /// One search serves for them all, since a chain answers each defence that does not touch it.
    #[inline(always)]
    pub fn sift(&mut self, state: &State<W>, defences: W::Cells, meter: &mut Meter) -> W::Cells {
        self.sift_within(state, defences, u32::MAX, meter)
    }

    /// The same for chains of at most `threats` threats. The position is quiet.
    #[inline(always)]
    pub fn sift_within(&mut self, state: &State<W>, defences: W::Cells, threats: u32, meter: &mut Meter) -> W::Cells {
        let mut sieve = Sieve { defences, nodes: 0, last_node: Self::NODES };
        if threats > 0 && !state.mover.needing(2).is_empty() {
            let path = Path { fresh: state.mover.live, counters: state.waiter.live, untouched: defences };
            self.sift_from(state, path, threats.min(MOST_THREATS), &mut sieve);
        }
        meter.add(1 + sieve.nodes);
        sieve.defences
    }

    fn sift_from(&self, state: &State<W>, path: Path<W>, depth: u32, sieve: &mut Sieve<W>) {
        hot!({
            let grid = self.grid;
            let (threats, counters) = (Threats::of(grid, state), path.counters & state.waiter.needing(2));
            for fork in threats.forks.iter() {
                let through = grid.through(fork);
                let touched = grid.cells_on((threats.lines & through) | (counters - through));
                let answered = (path.untouched & sieve.defences) - touched;
                if !answered.is_empty() {
                    (sieve.defences, sieve.last_node) = (sieve.defences - answered, sieve.nodes + Self::NODES);
                }
            }
            let building = path.fresh & (threats.lines | state.mover.needing(3));
            for cell in (threats.cells - threats.forks).iter() {
                let through = grid.through(cell);
                if !threats.forced && !through.meets(building) {
                    continue;
                }
                let block = threats.block(grid, state, cell);
                let touched = grid.cells_on(counters - through) | W::Cells::only(cell) | W::Cells::only(block);
                let untouched = (path.untouched & sieve.defences) - touched;
                if untouched.is_empty() {
                    continue;
                }
                if sieve.nodes >= sieve.last_node || depth == 1 {
                    return;
                }
                sieve.nodes += 1;
                let fresh = if threats.forced { path.fresh | through } else { through };
                let next = grid.play(&grid.play(state, cell), block);
                self.sift_from(&next, Path { fresh, counters: grid.through(block), untouched }, depth - 1, sieve);
            }
        })
    }

    /// The cells on which one more piece of the waiter's might stop the last chain found. Any other leaves it intact.
    ///
    /// They are the cells that the chain uses, and those that would turn a forced block into a counter-threat.
    #[inline(always)]
    pub fn defences(&self, start: &State<W>) -> W::Cells {
        step!({
            let (grid, mut state) = (self.grid, *start);
            let mut lines = W::Lines::EMPTY;
            for cell in self.moves() {
                state = grid.play(&state, cell);
                lines |= state.waiter.needing(1) | state.mover.needing(2);
                // From another start than the one searched, the fork may come sooner.
                let blocks = grid.completing(&state.waiter);
                let (1, Some(block)) = (blocks.count(), blocks.first()) else { break };
                state = grid.play(&state, block);
            }
            grid.cells_on(lines) & start.free
        })
    }
}
