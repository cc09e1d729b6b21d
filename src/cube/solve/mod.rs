//! Solvers for every size. Every answer is replayed on the stickers before it is given.

mod cosets;
mod optimal;
mod path;
mod plans;
mod pocket;
mod pruning;
mod reduction;
mod sharing;
mod tables;
mod tally;
#[cfg(test)]
mod tests;
mod two_phase;

pub use cosets::filter::CosetPlan;
pub use optimal::shortest::{Proving, Reached};
use optimal::{exhaustive, shortest};
use plans::plan::Plan;
pub(super) use reduction::undo as undo_large;
pub use sharing::{Building, Stopped};
pub use tables::{Bytes, Recipe, Tables};
pub use tally::Stop;
use tally::Tally;

use super::pieces::{Pieces, turn_of};
use super::{Algorithm, Cube, Fault, Size, Syllabus, Topic};

/// Every 3x3x3 can be solved in this many face turns.
pub const GODS_NUMBER: usize = 20;
/// Cubes this near to solved always get a shortest answer, as looking for it costs next to nothing.
const SURELY_SHORTEST: usize = 9;
/// Up to this bound, trying every length is quicker than two phases.
const MOST_FOR_EVERY_LENGTH: usize = 15;
/// Two phases meet this bound at once.
const EASY_BOUND: usize = 24;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Face turns of the cube as it was given. There may be more than were asked for: see [`solve`].
    pub turns: Algorithm,
    /// It is proved that no solution has fewer turns than this.
    pub at_least: usize,
}

impl Solution {
    pub fn is_optimal(&self) -> bool {
        self.turns.0.len() == self.at_least
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("{0} is for {sizes}, not {1}", sizes = .0.sizes())]
    NoLesson(Syllabus, Size),
    #[error("on {1} there is no stage called {name}", name = .0.name())]
    NoStage(Topic, Size),
    #[error("a shortest solution can be proved for 2x2x2 and 3x3x3, not {0}")]
    NoProof(Size),
    #[error("this cube cannot be solved: {0}")]
    Impossible(Fault),
    #[error("the solver's answer does not solve the cube, which is a fault in qubik")]
    Wrong,
}

/// Not derived, which would make the fault a source too, and so have it said twice.
impl From<Fault> for SolveError {
    fn from(fault: Fault) -> SolveError {
        SolveError::Impossible(fault)
    }
}

/// A 2x2x2 is solved optimally, and so is a 3x3x3 within nine turns of solved.
///
/// The search ends at a solution of at most `most_turns`, or when `stop` says so or none can be found any more.
/// It then gives the shortest that it has found. A larger cube with a bound of `usize::MAX` gets one usual search.
///
/// `stop` is not asked until every small table that the search needs has been built.
pub fn solve(cube: &Cube, tables: &Tables, most_turns: usize, stop: Stop) -> Result<Solution, SolveError> {
    if cube.size().get() > 3 {
        // Only a solved cube meets a bound of 0, so that is no reason to search on.
        let bound = if most_turns == 0 { usize::MAX } else { most_turns };
        return replayed(cube, reduction::solve(cube, tables, bound, stop, &|_| {})?);
    }
    checked(cube, tables, |pieces| {
        let (mut best, mut at_least) = quick(pieces, tables, most_turns.max(GODS_NUMBER), stop);
        if most_turns <= MOST_FOR_EVERY_LENGTH {
            while best.len() > most_turns && at_least <= most_turns {
                match exhaustive::search(pieces, at_least, tables, 1, stop, &|_| {}) {
                    Ok(Some(solution)) => best = solution,
                    Ok(None) => at_least += 1,
                    Err(Stopped) => break,
                }
            }
        } else {
            let mut tally = Tally::new(stop, u64::MAX);
            while best.len() > most_turns
                && let Some(shorter) = two_phase::search(pieces, tables, best.len() - 1, &mut tally)
            {
                best = shorter;
            }
        }
        (best, at_least)
    })
}

/// For a cube above 3x3x3, where no solution can be proved shortest. `report` is told the best so far, now and then.
pub fn solve_shorter(
    cube: &Cube,
    tables: &Tables,
    stop: Stop,
    report: &dyn Fn(&Algorithm),
) -> Result<Solution, SolveError> {
    replayed(cube, reduction::solve(cube, tables, 0, stop, report)?)
}

/// The bound for someone who names none.
pub fn usual_bound(size: Size) -> usize {
    if size.get() > 3 { usize::MAX } else { GODS_NUMBER }
}

/// The large table that a cube above 3x3x3 should have first, unless it is at hand or would not help.
///
/// To learn that, it makes the search for a nearly solved cube that [`solve`] will make again. That is brief, and
/// spares such a cube a build of minutes.
pub fn wanted_table(cube: &Cube, tables: &Tables) -> Option<Recipe> {
    let recipe = Recipe::Reduction(Plan::large_for(cube.size()));
    (cube.size().get() > 3 && !tables.has(recipe) && reduction::needs_tables(cube)).then_some(recipe)
}

/// A solution that is proved shortest, or the best so far if it is stopped.
pub fn solve_shortest(cube: &Cube, tables: &Tables, proving: Proving) -> Result<Solution, SolveError> {
    checked(cube, tables, |pieces| shortest::search(pieces, tables, proving))
}

/// A quick solution for a scramble to reverse. One turn more than the least bound is several times faster.
pub(super) fn undo(pieces: &Pieces, size: Size, tables: &Tables) -> Algorithm {
    by_size(pieces, size, tables, |pieces| quick(pieces, tables, GODS_NUMBER + 1, &|_| false)).turns
}

/// A solution, and a length that no solution is shorter than.
type Found = (Vec<u8>, usize);

/// Refuses a cube that is too large or cannot be solved, and replays the answer. `search` is only for a 3x3x3.
fn checked(cube: &Cube, tables: &Tables, search: impl FnOnce(&Pieces) -> Found) -> Result<Solution, SolveError> {
    if cube.size().get() > 3 {
        return Err(SolveError::NoProof(cube.size()));
    }
    replayed(cube, by_size(&cube.pieces()?, cube.size(), tables, search))
}

fn replayed(cube: &Cube, solution: Solution) -> Result<Solution, SolveError> {
    if cube.after(&solution.turns).is_solved() { Ok(solution) } else { Err(SolveError::Wrong) }
}

fn by_size(pieces: &Pieces, size: Size, tables: &Tables, search: impl FnOnce(&Pieces) -> Found) -> Solution {
    let (moves, at_least) = match size {
        _ if *pieces == Pieces::SOLVED => (Vec::new(), 0),
        Size::TWO => {
            let moves = tables.pocket().solve(pieces);
            let length = moves.len();
            (moves, length)
        }
        _ => search(pieces),
    };
    Solution { turns: algorithm_of(&moves, size), at_least }
}

fn algorithm_of(moves: &[u8], size: Size) -> Algorithm {
    Algorithm(moves.iter().map(|&index| turn_of(size, index.into())).collect())
}

/// A shortest solution if the cube is near to solved, and otherwise one of at most `most_turns`, which must be at least
/// 20. If it is stopped first, it gives a somewhat longer one.
fn quick(pieces: &Pieces, tables: &Tables, most_turns: usize, stop: Stop) -> Found {
    for length in 1..=SURELY_SHORTEST {
        if let Ok(Some(solution)) = exhaustive::search(pieces, length, tables, 1, &|_| false, &|_| {}) {
            return (solution, length);
        }
    }
    let found = two_phase::search(pieces, tables, most_turns, &mut Tally::new(stop, u64::MAX));
    (found.unwrap_or_else(|| any_solution(pieces, tables)), SURELY_SHORTEST + 1)
}

fn any_solution(pieces: &Pieces, tables: &Tables) -> Vec<u8> {
    let found = two_phase::search(pieces, tables, EASY_BOUND, &mut Tally::new(&|_| false, u64::MAX));
    found.expect("phase one takes at most 12 turns, and so may phase two")
}
