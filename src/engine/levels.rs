//! The searching bots.

use rand::{Rng, RngExt};

use super::bits::Set;
use super::budget::{Budget, Meter, Spent};
use super::grid::{Grid, State, Width};
use super::threats::forcing_win;
use crate::board::{Goal, Position};

pub fn choose<W: Width>(level: u8, position: &Position, rng: &mut impl Rng, budget: Budget) -> Option<usize> {
    let (grid, state) = Grid::<W>::of(position);
    let weight = |cell, state: &State<W>| -> u32 {
        (1..=grid.size)
            .map(|needs| (state.mover.needing(needs) & grid.through(cell)).count() << (grid.size - needs))
            .sum()
    };
    let mut moves: Vec<usize> = state.free.iter().collect();
    moves.sort_by_cached_key(|&cell| {
        std::cmp::Reverse(
            weight(cell, &state) + weight(cell, &state.passed()) + rng.random_range(0..=u32::from(9 - level)),
        )
    });
    if position.goal() == Goal::MostLines {
        return moves.first().copied();
    }
    let urgent = grid.completing(&state.mover).first().or(grid.completing(&state.waiter).first());
    let mut meter = Meter::new(Budget { nodes: budget.nodes.min(1000 << (2 * level)), ..budget });
    urgent.or_else(|| search(&grid, &state, &moves, u32::from(level - 1), &mut meter).ok()?).or(moves.first().copied())
}

/// A win by threats, or else the first move that leaves the other side none.
fn search<W: Width>(
    grid: &Grid<W>,
    state: &State<W>,
    moves: &[usize],
    depth: u32,
    meter: &mut Meter,
) -> Result<Option<usize>, Spent> {
    if let Some(cell) = forcing_win(grid, state, depth, meter)? {
        return Ok(Some(cell));
    }
    for &cell in moves {
        if forcing_win(grid, &grid.play(state, cell), depth, meter)?.is_none() {
            return Ok(Some(cell));
        }
    }
    Ok(None)
}
