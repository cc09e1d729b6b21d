//! The quickest win that can be proved, when the winner may make quiet moves too.
//!
//! A length counts the winner's own moves, its forced blocks and the last included. In a win of up to [`MOST_EXACT`] every
//! move is tried. In a longer one, each quiet move must threaten a chain that would be quick enough. So a win that is found
//! takes no longer than is said, but a long one may be missed.

use super::chains::Chains;
use crate::engine::search::bits::Set;
use crate::engine::search::budget::{Meter, Spent};
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::width::{Width, hot};

/// Each move more would multiply the cost of trying everything by the number of free cells.
pub const MOST_EXACT: u32 = 4;

/// The length and first move of the quickest win in at most `most` moves that is found before the meter runs out.
pub fn quickest_win<W: Width>(
    grid: &'static Grid<W>,
    state: &State<W>,
    most: u32,
    meter: &mut Meter,
) -> Option<(u32, usize)> {
    let mut search = Search { grid, chains: Chains::new(grid), is_exact: true };
    for moves in 1..=most.min(state.free.count().div_ceil(2)) {
        search.is_exact = moves <= MOST_EXACT;
        if let Some(cell) = search.win(state, moves, meter).ok()? {
            return Some((moves, cell));
        }
    }
    None
}

struct Search<W: Width> {
    grid: &'static Grid<W>,
    chains: Chains<W>,
    is_exact: bool,
}

impl<W: Width> Search<W> {
    /// A move by which the mover wins within so many, which is at least one.
    fn win(&mut self, state: &State<W>, moves: u32, meter: &mut Meter) -> Result<Option<usize>, Spent> {
        hot!({
            meter.tick()?;
            let (grid, blocks) = (self.grid, self.grid.completing(&state.waiter));
            if let Some(cell) = grid.completing(&state.mover).first() {
                return Ok(Some(cell));
            }
            if self.chains.wins_within(state, moves - 1, meter) {
                return Ok(self.chains.moves().next());
            }
            // Any win in two is a fork, and so a chain.
            if moves > 2 {
                for cell in if blocks.is_empty() { state.free } else { blocks }.iter() {
                    if self.is_lost(&grid.play(state, cell), moves - 1, meter)? {
                        return Ok(Some(cell));
                    }
                }
            }
            Ok(None)
        })
    }

    /// Whether the waiter wins within so many moves, whatever the mover does.
    #[inline(always)]
    fn is_lost(&mut self, state: &State<W>, moves: u32, meter: &mut Meter) -> Result<bool, Spent> {
        meter.tick()?;
        if !state.mover.needing(1).is_empty() || state.free.is_empty() {
            return Ok(false);
        }
        let mut defences = self.grid.completing(&state.waiter);
        if defences.is_empty() {
            defences = self.chains.sift_within(&state.passed(), state.free, moves - 1, meter);
        }
        if defences == state.free && !self.is_exact {
            return Ok(false);
        }
        for cell in defences.iter() {
            if self.win(&self.grid.play(state, cell), moves, meter)?.is_none() {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
