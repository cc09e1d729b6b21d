//! Levels 1 to 7, which err as people do: they overlook lines, and follow threats only so far.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};

use super::lookahead::{Lookahead, WIN};
use super::zugzwang::pvs::{ENDLESS, Pvs};
use crate::board::{Cell, Line, Shape};
use crate::engine::first_line::chains::Chains;
use crate::engine::search::bits::Set;
use crate::engine::search::budget::{Account, Spent};
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::transposition::TranspositionTable;
use crate::engine::search::width::Width;
use crate::engine::zugzwang::game::{Board, Game};
use crate::engine::zugzwang::length::shortest_win;

/// What a level can see.
#[derive(Clone, Copy)]
pub struct Sight {
    /// How often in a hundred moves it overlooks a given long diagonal. Plainer lines are missed less.
    pub blindness: u32,
    /// The longest chain of threats that it finds for itself.
    pub attack: u32,
    /// The longest that it sees coming.
    pub defence: u32,
    /// How many moves it looks past its own.
    pub depth: u32,
    /// How far its judgement of a move may be off, in 256ths of a line or of the log-odds.
    pub doubt: i32,
}

/// No level takes more for a move.
const MOST_NODES: u64 = 300_000;

pub const LEVELS: [Sight; 7] = [
    Sight { blindness: 80, attack: 0, defence: 0, depth: 0, doubt: 900 },
    Sight { blindness: 45, attack: 0, defence: 0, depth: 0, doubt: 600 },
    Sight { blindness: 32, attack: 1, defence: 1, depth: 0, doubt: 600 },
    Sight { blindness: 20, attack: 2, defence: 2, depth: 0, doubt: 500 },
    Sight { blindness: 11, attack: 4, defence: 3, depth: 0, doubt: 450 },
    Sight { blindness: 5, attack: 5, defence: 4, depth: 0, doubt: 350 },
    Sight { blindness: 2, attack: 7, defence: 5, depth: 1, doubt: 330 },
];

/// Under gravity and avoid-line. Such games turn on who runs out of moves, so the upper levels look further.
pub const ZUGZWANG_LEVELS: [Sight; 7] = [
    LEVELS[0],
    LEVELS[1],
    Sight { blindness: 22, doubt: 400, ..LEVELS[2] },
    Sight { blindness: 10, doubt: 250, ..LEVELS[3] },
    Sight { blindness: 4, depth: 1, doubt: 180, ..LEVELS[4] },
    Sight { blindness: 1, depth: 2, doubt: 100, ..LEVELS[5] },
    Sight { blindness: 0, depth: 4, doubt: 50, ..LEVELS[6] },
];

impl Sight {
    pub fn choose<W: Width>(
        self,
        mut lookahead: Lookahead<W>,
        state: &State<W>,
        rng: &mut impl Rng,
        account: &Account,
    ) -> Option<usize> {
        let grid = lookahead.grid;
        let (seen, mut meter) = (self.perceive(grid, state, rng), account.meter(MOST_NODES));
        let mut cells: Vec<usize> = state.free.iter().collect();
        cells.shuffle(rng);
        if lookahead.is_race {
            let first_of = |set: W::Cells| cells.iter().copied().find(|&cell| set.has(cell));
            if let Some(cell) = first_of(grid.completing(&seen.mover)).or(first_of(grid.completing(&seen.waiter))) {
                return Some(cell);
            }
            let mut chains = Chains::new(grid);
            if (1..=self.attack).any(|threats| chains.wins_within(&seen, threats, &mut meter)) {
                return chains.moves().next();
            }
        }
        lookahead.reach = self.defence;
        lookahead.by_weight(&seen, &mut cells);
        self.best_of(cells, rng, &mut |cell, floor| lookahead.rate(&seen, cell, self.depth, floor, &mut meter))
    }

    /// Chooses a move under gravity or avoid-line.
    pub fn choose_in<W: Width>(
        self,
        game: &Game<W>,
        board: &Board<W>,
        rng: &mut impl Rng,
        account: &Account,
    ) -> Option<usize> {
        let (seen, meter) =
            (game.board_of(self.perceive(game.grid, &board.state, rng)), &mut account.meter(MOST_NODES));
        let table = TranspositionTable::new::<W::Cells>();
        let (mut pvs, mut cells) = (Pvs::new(game, &table), board.legal.iter().collect::<Vec<_>>());
        cells.shuffle(rng);
        if game.rules.is_race() {
            let first_of = |set: W::Cells| cells.iter().copied().find(|&cell| set.has(cell));
            let urgent = first_of(seen.mover_completes).or(first_of(seen.waiter_completes));
            if let Some(cell) = urgent.or_else(|| Some(shortest_win(game, &seen, self.attack + 1, meter).ok()??.1)) {
                return Some(cell);
            }
        }
        pvs.reach = Some(self.defence);
        pvs.by_merit(&seen, &mut cells, meter);
        self.best_of(cells, rng, &mut |cell, floor| pvs.rate(&seen, cell, self.depth, [floor, ENDLESS], meter))
    }

    /// The cell that seems best, when each score is a little off. `rate` need be exact only above the floor it is given.
    fn best_of(
        self,
        cells: Vec<usize>,
        rng: &mut impl Rng,
        rate: &mut dyn FnMut(usize, i32) -> Result<i32, Spent>,
    ) -> Option<usize> {
        let mut best = (-2 * WIN, *cells.first()?);
        for cell in cells {
            let error = rng.random_range(0..=self.doubt);
            let Ok(score) = rate(cell, best.0 - error) else { break };
            if score + error > best.0 {
                best = (score + error, cell);
            }
        }
        Some(best.1)
    }

    /// The position without the lines that it overlooks on this move.
    fn perceive<W: Width>(self, grid: &Grid<W>, state: &State<W>, rng: &mut impl Rng) -> State<W> {
        let mut seen = *state;
        for (place, line) in grid.shape.lines().iter().enumerate() {
            if rng.random_ratio(self.blindness * obscurity(grid.shape, line), 1000) {
                seen.mover.live -= W::Lines::only(place);
                seen.waiter.live -= W::Lines::only(place);
            }
        }
        seen
    }
}

/// How hard a line is for a person to see, out of 10. Those that lie in one layer are easiest.
fn obscurity(shape: Shape, line: &Line) -> u32 {
    let layer = |cell: Cell| cell.index() / shape.size().pow(2);
    match (line.axes(), layer(line.ends().0) == layer(line.ends().1)) {
        (1, true) => 2,
        (1, false) | (_, true) => 4,
        (2, false) => 8,
        _ => 10,
    }
}
