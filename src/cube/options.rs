//! What a user asks of the solvers, and the table and the search that follow from it. The command and Python share it.

use std::time::Duration;

use super::solve::Stop;
use super::{
    Cube, Recipe, Size, Solution, SolveError, Syllabus, Tables, solve, solve_shorter, usual_bound, wanted_table,
};

const USUAL_TIME: Duration = Duration::from_secs(60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Method {
    /// Few turns, by two phases or, above 3x3x3, by reduction.
    Search,
    /// The fewest turns, with the proof.
    Optimal,
    Lesson(Syllabus),
}

/// Each `None` is something that the user did not name.
#[derive(Clone, Copy, Debug)]
pub struct SolveOptions {
    pub method: Method,
    pub most_turns: Option<usize>,
    pub time: Option<Duration>,
    pub wants_large_tables: Option<bool>,
}

impl SolveOptions {
    /// The most turns that an answer may have.
    pub fn bound(&self, size: Size) -> usize {
        self.most_turns.unwrap_or(if self.method == Method::Search { usual_bound(size) } else { usize::MAX })
    }

    /// A proof has none unless the user gives one.
    pub fn time_limit(&self) -> Option<Duration> {
        self.time.or((self.method != Method::Optimal).then_some(USUAL_TIME))
    }

    /// A 3x3x3 has them only if the user asks, and a larger cube unless the user declines.
    pub fn uses_large_tables(&self, size: Size) -> bool {
        match (self.method, size.get()) {
            (Method::Search | Method::Optimal, 3) => self.wants_large_tables == Some(true),
            (Method::Search, 4..) => self.wants_large_tables != Some(false),
            _ => false,
        }
    }

    /// The table to fetch before this cube is solved. A cube that will be refused is no reason to build one.
    pub fn missing_table(&self, cube: &Cube, tables: &Tables) -> Option<Recipe> {
        match cube.size() {
            size if !self.uses_large_tables(size) => None,
            Size::THREE => (!tables.has(Recipe::LARGE) && cube.check().is_ok()).then_some(Recipe::LARGE),
            _ => wanted_table(cube, tables),
        }
    }

    /// For [`Method::Search`]. Above 3x3x3, a time with no bound is all used to shorten the answer.
    pub fn search(&self, cube: &Cube, tables: &Tables, stop: Stop) -> Result<Solution, SolveError> {
        if cube.size().get() > 3 && self.time.is_some() && self.most_turns.is_none() {
            solve_shorter(cube, tables, stop, &|_| {})
        } else {
            solve(cube, tables, self.bound(cube.size()), stop)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cube::{Face, scramble};

    #[test]
    fn a_table_is_fetched_only_for_a_real_cube_whose_method_and_size_use_it() {
        let tables = Tables::default();
        let missing = |cube: &Cube, method, wants_large_tables| {
            let options = SolveOptions { method, most_turns: None, time: None, wants_large_tables };
            options.missing_table(cube, &tables).map(|recipe| recipe.name())
        };
        let (three, size) = (Cube::solved(Size::THREE), 5.try_into().unwrap());
        let five = Cube::solved(size).after(&scramble(size, 1, &tables));
        let impossible = three.recoloured(|at| if at == 0 { Face::R } else { three.stickers()[at] });
        for (cube, method, wants_large_tables, name) in [
            (&three, Method::Search, None, None),
            (&three, Method::Search, Some(true), Some("cube-large.table")),
            (&three, Method::Optimal, Some(true), Some("cube-large.table")),
            (&three, Method::Lesson(Syllabus::Cfop), Some(true), None),
            (&impossible, Method::Search, Some(true), None),
            (&Cube::solved(Size::TWO), Method::Search, Some(true), None),
            (&five, Method::Search, None, Some("cube-5x5x5.table")),
            (&five, Method::Search, Some(false), None),
            (&five, Method::Optimal, None, None),
        ] {
            assert_eq!(missing(cube, method, wants_large_tables).as_deref(), name, "{cube} by {method:?}");
        }
    }
}
