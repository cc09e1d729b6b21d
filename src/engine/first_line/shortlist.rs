//! Which attacks to try first on a wide board, where to list every move would cost more than the rest of the search.

use std::cmp::Reverse;

use crate::engine::search::bits::Set;
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::width::{Width, step};

/// No more moves than this are all listed at once.
const FEW: usize = 128;
const FIRST_LENGTH: usize = 24;
/// The list grows by a move for so many nodes that the position has had, so that none is put off for ever.
const NODES_FOR_A_MOVE: u32 = 5000;

/// The moves that are on most of the mover's live lines. A line that either side has begun counts for more.
pub fn shortlist<W: Width>(grid: &Grid<W>, state: &State<W>, moves: W::Cells, work: u32) -> W::Cells {
    let length = FIRST_LENGTH + (work / NODES_FOR_A_MOVE) as usize;
    if moves.count() as usize <= length.max(FEW) {
        return moves;
    }
    step!({
        let [own, theirs] = [&state.mover, &state.waiter].map(|camp| camp.live - camp.needing(grid.shape.size()));
        let mut weighed = Vec::with_capacity(moves.count() as usize);
        for cell in moves.iter() {
            let through = grid.through(cell);
            let weight =
                (through & state.mover.live).count() + 2 * (through & own).count() + (through & theirs).count();
            weighed.push((Reverse(weight), cell));
        }
        weighed.select_nth_unstable(length).0.iter().map(|&(_, cell)| cell).collect()
    })
}
