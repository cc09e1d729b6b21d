//! Solvers for 3x3x3 and 2x2x2. Every answer is replayed on the stickers before it is given.

mod beginner;
mod coordinates;
mod pocket;
mod tables;
mod two_phase;

use std::sync::OnceLock;

pub use beginner::{Stage, teach};

use super::pieces::{Pieces, turn_of};
use super::{Algorithm, Cube, Fault, Size};

/// Every 3x3x3 can be solved in this many face turns.
pub const GODS_NUMBER: usize = 20;
/// How many nodes a search visits between asking whether to stop.
pub const NODES_PER_STOP: u32 = 1024;

/// The solvers' tables. Each is built in memory when it is first needed, so keep one for all cubes.
#[derive(Default)]
pub struct Tables {
    two_phase: OnceLock<tables::TwoPhase>,
    pocket: OnceLock<pocket::Pocket>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Face turns of the cube as it was given. There may be more than were asked for: see [`solve`].
    pub turns: Algorithm,
    /// Whether no shorter one exists.
    pub optimal: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum SolveError {
    #[error("there is no solver for {0}, only for 2x2x2 and 3x3x3")]
    NoSolver(Size),
    #[error("the beginner's method is for 3x3x3, not {0}")]
    NoLesson(Size),
    #[error("this cube cannot be solved: {0}")]
    Impossible(#[from] Fault),
    #[error("the solver's answer does not solve the cube, which is a fault in qubik")]
    Wrong,
}

/// A 2x2x2 is solved optimally, and so is a 3x3x3 within eight turns of solved.
///
/// The search ends at a solution of at most `most_turns`, or when `stop` says so or none can be found any more.
/// It then gives the shortest that it has found.
pub fn solve(
    cube: &Cube,
    tables: &Tables,
    most_turns: usize,
    stop: &(dyn Fn() -> bool + Sync),
) -> Result<Solution, SolveError> {
    let size = cube.size();
    if size.get() > 3 {
        return Err(SolveError::NoSolver(size));
    }
    let solution = search(&cube.pieces()?, size, tables, most_turns, stop);
    if cube.after(&solution.turns).is_solved() { Ok(solution) } else { Err(SolveError::Wrong) }
}

/// A quick solution for a scramble to reverse. One turn more than the least bound is several times faster.
pub(super) fn undo(pieces: &Pieces, size: Size, tables: &Tables) -> Algorithm {
    search(pieces, size, tables, GODS_NUMBER + 1, &|| false).turns
}

fn search(
    pieces: &Pieces,
    size: Size,
    tables: &Tables,
    most_turns: usize,
    stop: &(dyn Fn() -> bool + Sync),
) -> Solution {
    let (moves, optimal) = match size {
        _ if *pieces == Pieces::SOLVED => (Vec::new(), true),
        Size::TWO => (tables.pocket.get_or_init(pocket::Pocket::build).solve(pieces), true),
        _ => two_phase::solve(pieces, tables.two_phase.get_or_init(tables::TwoPhase::build), most_turns, stop),
    };
    Solution { turns: Algorithm(moves.into_iter().map(|index| turn_of(size, index.into())).collect()), optimal }
}
