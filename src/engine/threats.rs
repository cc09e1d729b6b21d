//! Wins by threats alone: each move leaves a line one piece short, so that each reply is forced.

use super::bits::Set;
use super::budget::{Meter, Spent};
use super::grid::{Grid, State, Width};

/// The first move of the shortest win by at most `threats` threats, if the mover has one.
pub fn forcing_win<W: Width>(
    grid: &Grid<W>,
    state: &State<W>,
    threats: u32,
    meter: &mut Meter,
) -> Result<Option<usize>, Spent> {
    if let Some(cell) = grid.completing(&state.mover).first() {
        return Ok(Some(cell));
    }
    for depth in 1..=threats {
        if let Some(cell) = within(grid, state, depth, meter)? {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}

fn within<W: Width>(grid: &Grid<W>, state: &State<W>, threats: u32, meter: &mut Meter) -> Result<Option<usize>, Spent> {
    let mut moves = grid.cells_on(state.mover.needing(2)) & state.free;
    // A forced block may have made a counter-threat: then only a block that is itself a threat keeps the chain.
    for must in grid.completing(&state.waiter).iter() {
        moves &= W::Cells::only(must);
    }
    for cell in moves.iter() {
        meter.tick()?;
        let threatened = grid.play(state, cell);
        let replies = grid.completing(&threatened.waiter);
        let wins = match replies.first() {
            Some(reply) if replies.count() == 1 => {
                threats > 1 && within(grid, &grid.play(&threatened, reply), threats - 1, meter)?.is_some()
            }
            _ => true,
        };
        if wins {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}
