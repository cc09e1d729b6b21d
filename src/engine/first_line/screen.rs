//! What the proof search asks of a position when it first meets it: is it already decided, and which moves matter?

use super::chains::Chains;
use super::hold::Hold;
use super::role::Role;
use super::siege::Siege;
use crate::engine::search::bits::Set;
use crate::engine::search::budget::Meter;
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::transposition::TranspositionTable;
use crate::engine::search::width::{Width, hot};

/// A hold that takes longer is better left to the proof search, in which the defender's own threats count too.
const HOLD_NODES: u64 = 1500;

pub enum Verdict<W: Width> {
    /// The mover succeeds by this move.
    Succeeds(usize),
    /// The mover succeeds only if one of these moves does. With none, it fails.
    Depends(W::Cells),
}

pub struct Screen<'a, W: Width> {
    grid: &'static Grid<W>,
    chains: Chains<W>,
    hold: Hold<'a, W>,
}

impl<'a, W: Width> Screen<'a, W> {
    pub fn new(grid: &'static Grid<W>, table: &'a TranspositionTable) -> Self {
        Screen { grid, chains: Chains::new(grid), hold: Hold::new(grid, table) }
    }

    /// For a quiet position. `None` means that the defender is to move and no line is live, so that any move will do.
    pub fn judge(&mut self, state: &State<W>, role: Role, meter: &mut Meter) -> Option<Verdict<W>> {
        hot!({
            if self.chains.wins(state, meter) {
                return self.chains.moves().next().map(Verdict::Succeeds);
            }
            if role == Role::Attacker && looks_holdable(state) && self.hold.holds(Siege::of(state), HOLD_NODES, meter) {
                return Some(Verdict::Depends(W::Cells::EMPTY));
            }
            let moves = self.grid.undominated(state);
            if moves.is_empty() && role == Role::Defender {
                return None;
            }
            // A chain that the waiter would have after a pass also answers each move that does not touch it.
            Some(Verdict::Depends(self.chains.sift(&state.passed(), moves, meter)))
        })
    }
}

/// A pairing takes two cells for each of the mover's lines. A hold is worth trying when not many more are missing.
#[inline(always)]
fn looks_holdable<W: Width>(state: &State<W>) -> bool {
    let mover = &state.mover;
    20 * mover.live.count() + 2 * mover.needing(3).count()
        <= 10 * state.free.count() + 6 * mover.needing(2).count() + 32
}
