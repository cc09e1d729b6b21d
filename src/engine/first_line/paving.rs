//! Holds on boards that are too large to search: a paving cuts the board into patches, and gives each line to one.
//!
//! The defender answers each move within its patch. If it can keep the attacker from taking all that any line has in
//! its patch, no line is ever made. A pairing is a paving whose patches have two cells and one line. A patch of thirty
//! cells can hold twenty lines, and is still small enough to solve.

use super::annealing::Layout;
use super::breaker::{Breaker, Plan};
use super::siege::Siege;
use crate::engine::search::bits::Set;
use crate::engine::search::bounds::Bounds;
use crate::engine::search::budget::Meter;
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::keys::Topic;
use crate::engine::search::team::Team;
use crate::engine::search::transposition::Entry;
use crate::engine::search::width::{Width, Words};

/// The sizes of patch that attempts take in turn. Larger ones hold more lines for each cell, and cost more to solve.
const PATCH_CELLS: [usize; 2] = [31, 36];
/// The proof search settles easy positions in fewer nodes than this.
const HEAD_START: u64 = 20_000;
/// Paving has this many nodes for each of the proof search's, which take about as many times longer.
const SHARE: u64 = 5;
/// The steps of annealing for each cell in the first attempt, and how many later ones double that.
const FIRST_STEPS: u64 = 100;
const MOST_DOUBLINGS: u64 = 7;
/// How often an attempt relieves a patch that is not held. All those together take as many steps as it began with.
const REPAIRS: u64 = 32;
/// For the tables of all the patches. If it varied, an attempt would not always end the same way.
const TABLE_BYTES: usize = 12 << 20;

/// A patch numbers its own cells and lines, so that they fit in a word.
pub type Small = Words<1, 1>;

pub struct Patch {
    /// The board's numbers for its cells and its lines.
    pub cells: Vec<usize>,
    pub lines: Vec<usize>,
    pub breaker: Breaker<Small>,
    pub plan: Plan<Small>,
}

/// Takes turns with the proof search. The table keeps how many attempts have failed, and whether the next succeeds.
#[derive(Default)]
pub struct Paver {
    spent: u64,
}

impl Paver {
    /// Makes an attempt on a question that the bounds leave open, if it is its turn. Says whether it did.
    pub fn narrow<W: Width>(&mut self, bounds: &mut Bounds, team: &mut Team, grid: &Grid<W>, state: &State<W>) -> bool {
        // The proof search has holds of its own, which are enough for a board of one word. The site's service solves
        // only 3x3x3, and is the smaller for leaving this out.
        if W::IS_SMALL || cfg!(only = "service") {
            return false;
        }
        let attack = (bounds.high > 0).then_some((None, Siege::of(state)));
        let defence =
            (bounds.low < 0).then(|| defence(grid, state)).map(|(cell, siege)| (cell.or(state.free.first()), siege));
        let open = attack.into_iter().chain(defence).filter(|&(_, siege)| looks_pavable(grid, siege));
        let tried = open.map(|(cell, siege)| (progress(team, siege), cell, siege));
        let Some(((failed, is_paved), cell, siege)) = tried.min_by_key(|&((failed, is_paved), ..)| (!is_paved, failed))
        else {
            return false;
        };
        let before = team.account.nodes();
        if is_paved {
            match cell {
                None => bounds.high = 0,
                Some(_) => (bounds.low, bounds.best) = (0, cell),
            }
        } else if before - self.spent >= HEAD_START + self.spent / SHARE {
            let is_paved = attempt(grid, siege, failed, &mut team.account.meter(u64::MAX)).is_some();
            if is_paved || !team.account.is_spent() {
                let value = (failed + u64::from(!is_paved)) << 1 | u64::from(is_paved);
                team.table.put(siege.key(Topic::Pavings), Entry { value, cells: W::Cells::EMPTY, work: u32::MAX });
            }
            self.spent += team.account.nodes() - before;
        } else {
            return false;
        }
        true
    }
}

/// The mover's most urgent block, and the waiter's siege after it. If both sides have the same lines it passes, so that
/// one paving serves for both.
pub fn defence<W: Width>(grid: &Grid<W>, state: &State<W>) -> (Option<usize>, Siege<W>) {
    let siege = Siege { lines: state.waiter.live, cells: state.free };
    if state.mover.live == siege.lines {
        return (None, siege);
    }
    let weight = |&cell: &usize| -> u32 {
        let needs = (grid.through(cell) & siege.lines).iter().map(|line| (grid.line(line) & siege.cells).count());
        needs.map(|needed| if needed == 1 { 1 << 16 } else { 256 >> needed }).sum()
    };
    let Some(cell) = state.free.iter().max_by_key(weight) else { return (None, siege) };
    (Some(cell), siege.blocked(cell, grid.through(cell)))
}

/// If a [`Paver`] has paved the siege, finds that paving again.
pub fn recall<W: Width>(team: &Team, grid: &Grid<W>, siege: Siege<W>) -> Option<Vec<Patch>> {
    let (failed, true) = progress(team, siege) else { return None };
    attempt(grid, siege, failed, &mut team.account.meter(u64::MAX))
}

fn progress<W: Width>(team: &Team, siege: Siege<W>) -> (u64, bool) {
    team.table
        .get::<W::Cells>(siege.key(Topic::Pavings))
        .map_or((0, false), |entry| (entry.value >> 1, entry.value & 1 == 1))
}

/// Patches seldom hold with fewer than four cells for three lines.
fn looks_pavable<W: Width>(grid: &Grid<W>, siege: Siege<W>) -> bool {
    let cells = (grid.cells_on(siege.lines) & siege.cells).count();
    cells > 0
        && 4 * siege.lines.count() <= 3 * cells
        && siege.lines.iter().all(|line| (grid.line(line) & siege.cells).count() >= 2)
}

/// The paving that the attempt of this number finds, if any. Later ones take longer.
fn attempt<W: Width>(grid: &Grid<W>, siege: Siege<W>, number: u64, meter: &mut Meter) -> Option<Vec<Patch>> {
    let cells: Vec<usize> = (grid.cells_on(siege.lines) & siege.cells).iter().collect();
    let lines: Vec<usize> = siege.lines.iter().collect();
    let places = |&line: &usize| grid.line(line).iter().flat_map(|cell| cells.binary_search(&cell)).collect();
    let cells_on: Vec<Vec<usize>> = lines.iter().map(places).collect();
    let count = cells.len().div_ceil(PATCH_CELLS[number as usize % PATCH_CELLS.len()]);
    let steps = (FIRST_STEPS * cells.len() as u64) << number.min(MOST_DOUBLINGS);
    let solve = |(own_cells, own_lines): (Vec<usize>, Vec<usize>), meter: &mut Meter| {
        if own_cells.len().max(own_lines.len()) > 64 {
            return None;
        }
        let within = |&line: &usize| cells_on[line].iter().flat_map(|cell| own_cells.binary_search(cell)).collect();
        let mut breaker = Breaker::new(own_lines.iter().map(within).collect(), own_cells.len());
        let whole = Siege::<Small> { lines: (0..own_lines.len()).collect(), cells: (0..own_cells.len()).collect() };
        let plan = breaker.plan(whole, steps / 2, TABLE_BYTES / count, meter)?;
        let numbers = |own: Vec<usize>, all: &[usize]| own.into_iter().map(|at| all[at]).collect();
        Some(Patch { cells: numbers(own_cells, &cells), lines: numbers(own_lines, &lines), breaker, plan })
    };
    let mut layout = Layout::new(&cells_on, cells.len(), count, number);
    layout.anneal(steps, meter).ok()?;
    for _ in 0..REPAIRS {
        let mut patches: Vec<_> = (0..count).map(|place| (place, layout.patch(place))).collect();
        // The most crowded is the likeliest to fail, and then the others need not be solved.
        patches.sort_by_key(|(_, (cells, lines))| 2 * cells.len() as isize - 3 * lines.len() as isize);
        match patches.into_iter().map(|(place, patch)| solve(patch, meter).ok_or(place)).collect() {
            Ok(patches) => return Some(patches),
            Err(place) => layout.relieve(place, steps / REPAIRS, meter).ok()?,
        }
    }
    None
}
