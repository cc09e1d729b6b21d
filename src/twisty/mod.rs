//! Twisty cubes from 2x2x2 to 7x7x7: turning, scrambling and solving.
//!
//! ```
//! use qubik::Budget;
//! use qubik::twisty::{Cube, Solver};
//!
//! let solver = Solver::new();
//! let cube: Cube = "BBURUDBFUFFFRRFUUFLULUFUDLRRDBBDBDBLUDDFLLRRBRLLLBRDDF".parse()?;
//! let solution = solver.solve(&cube, Budget::UNLIMITED)?;
//! assert!(solution.turns.len() <= 20 && cube.after(&solution.turns)?.is_solved());
//! # Ok::<(), qubik::twisty::Error>(())
//! ```

// These wrap the types of `crate::cube`, whose many methods are not promised.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::cube::{self, Building, Bytes, Proving, Recipe, Size, SolveError, Stopped, Tables};
use crate::engine::Budget;

/// Why a cube or turns were refused. Each holds its cause in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The text is no state, or no turns.
    #[error("{0}")]
    Unreadable(String),
    /// There is no such size, or it does not suit what was asked.
    #[error("{0}")]
    Size(String),
    /// No turns solve these stickers.
    #[error("{0}")]
    Unsolvable(String),
}

impl Error {
    fn of(error: SolveError) -> Error {
        match error {
            SolveError::NoLesson(..) | SolveError::NoStage(..) | SolveError::NoProof(_) => {
                Error::Size(error.to_string())
            }
            SolveError::Impossible(_) | SolveError::Wrong => Error::Unsolvable(error.to_string()),
        }
    }
}

fn size_of(size: usize) -> Result<Size, Error> {
    size.try_into().map_err(Error::Size)
}

/// The colour of every sticker. It is read and written face by face, in the order `U R F D L B`, with each sticker as
/// the letter of the face that has its colour. The stickers need not make a cube that can be solved.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Cube(cube::Cube);

impl Cube {
    /// With 2 to 7 stickers along an edge.
    pub fn solved(size: usize) -> Result<Cube, Error> {
        Ok(Cube(cube::Cube::solved(size_of(size)?)))
    }

    /// The stickers along an edge.
    pub fn size(&self) -> usize {
        self.0.size().get()
    }

    /// Whether each face is one colour, however it is held.
    pub fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    /// Says why no turns can solve it, if none can.
    pub fn check(&self) -> Result<(), Error> {
        self.0.check().map_err(|fault| Error::of(fault.into()))
    }

    /// The cube after these turns, which must be for its size.
    pub fn after(&self, turns: &Algorithm) -> Result<Cube, Error> {
        match turns.0.0.first().filter(|turn| turn.size != self.0.size()) {
            Some(turn) => Err(Error::Size(format!("the turns are for a {}, not a {}", turn.size, self.0.size()))),
            None => Ok(Cube(self.0.after(&turns.0))),
        }
    }
}

impl FromStr for Cube {
    type Err = Error;

    /// Colours' letters and a net over several lines are read too.
    fn from_str(text: &str) -> Result<Cube, Error> {
        text.parse().map(Cube).map_err(|error| Error::Unreadable(error.to_string()))
    }
}

impl fmt::Display for Cube {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Cube {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Cube({self})")
    }
}

/// A sequence of turns for one size of cube. It is written with a space between them, as in `R U2 Fw'`.
///
/// ```
/// use qubik::twisty::{Algorithm, Cube};
///
/// let turns = Algorithm::parse("[R, U]", 3)?;
/// assert_eq!(turns.inverse().to_string(), "U R U' R'");
/// assert!(Cube::solved(4)?.after(&turns).is_err());
/// # Ok::<(), qubik::twisty::Error>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Algorithm(cube::Algorithm);

impl Algorithm {
    /// Reads the usual notation, with wide turns, slices, rotations, groups and commutators.
    pub fn parse(text: &str, size: usize) -> Result<Algorithm, Error> {
        let turns = cube::Algorithm::parse(text, size_of(size)?);
        turns.map(Algorithm).map_err(|error| Error::Unreadable(error.to_string()))
    }

    /// How many turns it has. A half turn is one.
    pub fn len(&self) -> usize {
        self.0.0.len()
    }

    /// Whether it has none.
    pub fn is_empty(&self) -> bool {
        self.0.0.is_empty()
    }

    /// The turns that undo it.
    pub fn inverse(&self) -> Algorithm {
        Algorithm(self.0.inverse())
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Algorithm({self})")
    }
}

/// Turns that solve a cube. A search that is stopped early still gives some, though more than were asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// Of the cube as it was held.
    pub turns: Algorithm,
    /// It is proved that no solution has fewer turns. So if `turns` has this many, it is a shortest one.
    pub at_least: usize,
}

/// Solves and scrambles. It builds its tables in memory when they are first needed, so keep one for all cubes and threads.
#[derive(Default)]
pub struct Solver {
    tables: Tables,
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solver").finish_non_exhaustive()
    }
}

impl Solver {
    /// With no tables yet.
    pub fn new() -> Solver {
        Solver::default()
    }

    /// A 2x2x2 in the fewest turns, a 3x3x3 in at most 20, and a larger cube in few.
    pub fn solve(&self, cube: &Cube, budget: Budget) -> Result<Solution, Error> {
        self.solve_within(cube, cube::usual_bound(cube.0.size()), budget)
    }

    /// Searches until it has at most this many turns, the budget ends, or it can find no fewer.
    pub fn solve_within(&self, cube: &Cube, most_turns: usize, budget: Budget) -> Result<Solution, Error> {
        spend(budget, |stop| cube::solve(&cube.0, &self.tables, most_turns, stop))
    }

    /// Searches on this many threads for a shortest solution of a 2x2x2 or 3x3x3, and the proof that it is one. Past
    /// 13 turns it first builds a table of 380 MB, and a random 3x3x3 can take minutes. Other calls that need
    /// the table meanwhile wait for it, whatever their budgets.
    ///
    /// ```
    /// use qubik::Budget;
    /// use qubik::twisty::{Algorithm, Cube, Solver};
    ///
    /// let cube = Cube::solved(3)?.after(&Algorithm::parse("(R2 U2)5", 3)?)?;
    /// let solution = Solver::new().solve_shortest(&cube, 1, Budget::UNLIMITED)?;
    /// assert_eq!((solution.turns.to_string().as_str(), solution.at_least), ("R2 U2", 2));
    /// # Ok::<(), qubik::twisty::Error>(())
    /// ```
    pub fn solve_shortest(&self, cube: &Cube, threads: usize, budget: Budget) -> Result<Solution, Error> {
        let (threads, recipe) = (threads.max(1), Recipe::OPTIMAL);
        spend(budget, |stop| {
            let build = || {
                let mut bytes = recipe.room().ok_or(Stopped)?;
                recipe.build(&mut bytes, Building { threads, stop: &|_| stop(0) })?;
                Ok::<Bytes, Stopped>(Box::new(bytes))
            };
            // Without the table the search goes on, far more slowly.
            let fetch_table = &|| _ = self.tables.fetch_once(recipe, build);
            cube::solve_shortest(&cube.0, &self.tables, Proving { threads, stop, report: &|_| {}, fetch_table })
        })
    }

    /// Turns as a competition would set them: up to 4x4x4 they lead to a uniformly random state.
    pub fn scramble(&self, size: usize, seed: u64) -> Result<Algorithm, Error> {
        Ok(Algorithm(cube::scramble(size_of(size)?, seed, &self.tables)))
    }
}

/// The cube's searches tell their fresh nodes, where a budget counts them all.
fn spend(
    budget: Budget,
    search: impl FnOnce(&(dyn Fn(u64) -> bool + Sync)) -> Result<cube::Solution, SolveError>,
) -> Result<Solution, Error> {
    let spent = AtomicU64::new(0);
    let solution = search(&|fresh| {
        let nodes = spent.fetch_add(fresh, Relaxed) + fresh;
        nodes >= budget.nodes || (budget.stop)(nodes)
    });
    solution.map(|it| Solution { turns: Algorithm(it.turns), at_least: it.at_least }).map_err(Error::of)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spent_budget_still_gives_a_solution_and_each_refusal_has_its_kind() {
        let solver = Solver::new();
        let cube = Cube::solved(3).unwrap().after(&solver.scramble(3, 1).unwrap()).unwrap();
        let hurried = solver.solve_within(&cube, 12, Budget::nodes(10_000)).unwrap();
        assert!(hurried.turns.len() > 12 && cube.after(&hurried.turns).unwrap().is_solved());

        let twisted: Cube = "UUUUUUUUFURRRRRRRRFFRFFFFFFDDDDDDDDDLLLLLLLLLBBBBBBBBB".parse().unwrap();
        assert!(matches!(solver.solve(&twisted, Budget::UNLIMITED), Err(Error::Unsolvable(_))));
        assert!(twisted.check().unwrap_err().to_string().contains("twisted"));
        assert!(matches!("UUU".parse::<Cube>(), Err(Error::Unreadable(_))));
        assert!(matches!(Cube::solved(8), Err(Error::Size(_))));
        assert!(matches!(solver.solve_shortest(&Cube::solved(4).unwrap(), 1, Budget::UNLIMITED), Err(Error::Size(_))));
    }
}
