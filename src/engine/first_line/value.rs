//! Finds a position's value, by pavings and the proof search in turn.

use super::paving::Paver;
use super::race::Race;
use crate::engine::search::bounds::Bounds;
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::team::Team;
use crate::engine::search::width::Width;

/// Narrows the bounds on the mover's score until they meet, or the budget is spent.
pub fn narrow_fully<W: Width>(bounds: &mut Bounds, team: &mut Team, grid: &'static Grid<W>, state: &State<W>) {
    let (mut race, mut paver) = (Race::default(), Paver::default());
    while bounds.low < bounds.high && !team.account.is_spent() {
        if !paver.narrow(bounds, team, grid, state) {
            race.narrow(bounds, team, grid, state);
        }
    }
}
