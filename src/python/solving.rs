//! Solves and scrambles twisty cubes.

use std::sync::{LazyLock, Mutex, Once};
use std::time::Instant;

use bytesize::ByteSize;
use pyo3::exceptions::{PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::arguments::{self, Whole, count, one_of, refusal, setting};
use super::cube::{self, PyCube};
use super::work::{Caller, apart, side_by_side};
use crate::board::counted;
use crate::cli::cube::advice;
use crate::cube::{
    Algorithm, Cube, Method, Proving, Recipe, Size, Solution, SolveError, SolveOptions, Syllabus, Tables, scramble,
    solve, solve_shortest, teach,
};
use crate::host::tables::{Step, TableError, TableFile};
use crate::threads::lock;

/// Two phases meet this bound at once.
const ANY_LENGTH: usize = 24;

// A set of tables stays as small or as large as it first was, and the next call may ask for the other kind.
static SMALL: LazyLock<Tables> = LazyLock::new(Tables::default);
static LARGE_FOR_THREE: LazyLock<Tables> = LazyLock::new(Tables::default);
static LARGE_ABOVE_THREE: LazyLock<Tables> = LazyLock::new(Tables::default);

const METHODS: [(&str, Method); 4] = [
    ("two-phase", Method::Search),
    ("optimal", Method::Optimal),
    ("beginner", Method::Lesson(Syllabus::Beginner)),
    ("cfop", Method::Lesson(Syllabus::Cfop)),
];

/// `max_depth`, `time`, `method`, `tables` and `threads`.
#[derive(Clone, Copy)]
pub struct Settings {
    options: SolveOptions,
    threads: Option<Whole>,
}

fn settings(given: &Bound<PyAny>) -> PyResult<Settings> {
    let most_turns: Option<Whole> = setting(given, 0, "max_depth is an integer")?;
    let time = setting(given, 1, "time is a number of seconds")?;
    let method: String = setting(given, 2, "method is text")?;
    let tables: Option<String> = setting(given, 3, "tables is text")?;
    let threads: Option<Whole> = setting(given, 4, "threads is an integer")?;
    threads.map(|threads| arguments::threads(Some(threads))).transpose()?;
    let options = SolveOptions {
        most_turns: most_turns.map(|most| count("max_depth", most, 0..=100_000)).transpose()?,
        time: arguments::limits(time, None)?.time,
        method: one_of("method", &method, &METHODS)?,
        wants_large_tables: tables.map(|it| one_of("tables", &it, &[("small", false), ("large", true)])).transpose()?,
    };
    Ok(Settings { options, threads })
}

/// It is made on a thread without the GIL, so it is not yet Python's.
enum Failure {
    Refused(String),
    Late(String),
    NoMemory(String),
}

impl Failure {
    fn raised(self, row: Option<usize>) -> PyErr {
        let said = |cause| row.map(|row| format!("row {row}: ")).into_iter().chain([cause]).collect::<String>();
        match self {
            Failure::Refused(cause) => refusal(said(cause)),
            Failure::Late(cause) => PyTimeoutError::new_err(said(cause)),
            Failure::NoMemory(cause) => PyMemoryError::new_err(said(cause)),
        }
    }
}

fn explained(error: SolveError, cube: &Cube) -> Failure {
    // The rest of the command's advice is about its flags.
    let mend = advice(&error, cube).filter(|_| matches!(error, SolveError::Impossible(_)));
    Failure::Refused(mend.map_or(error.to_string(), |mend| format!("{error}. {mend}")))
}

impl Settings {
    fn cores(self) -> usize {
        arguments::threads(self.threads).unwrap_or(1)
    }

    fn fetch(self, recipe: Recipe, tables: &Tables, caller: &Caller) -> Result<(), TableError> {
        let (file, introduced) = (TableFile::of(recipe), Once::new());
        let watch = |step| {
            match step {
                Step::Waiting => {}
                Step::Building { .. } => introduced.call_once(|| {
                    let size = ByteSize(recipe.bytes() as u64).display().si();
                    let place = file.path().map(|path| format!(", which is needed only once: {}", path.display()));
                    caller.tell(format!("qubik is building a table of {size}{}", place.unwrap_or_default()));
                }),
                Step::NotSaved(why) => caller.tell(format!("{why}. The table will be built again next time")),
            }
            caller.has_left()
        };
        tables.fetch_once(recipe, || file.obtain(self.cores(), &watch))
    }

    fn tables(self, cube: &Cube, caller: &Caller) -> Result<&'static Tables, Failure> {
        let tables: &Tables = match cube.size() {
            size if !self.options.uses_large_tables(size) => &SMALL,
            Size::THREE => &LARGE_FOR_THREE,
            _ => &LARGE_ABOVE_THREE,
        };
        let fetched =
            self.options.missing_table(cube, tables).map_or(Ok(()), |recipe| self.fetch(recipe, tables, caller));
        fetched.map(|()| tables).map_err(|error| Failure::NoMemory(format!("{error}. Try tables='small'")))
    }

    /// The solution, and whether the time ran out.
    fn search(self, cube: &Cube, tables: &Tables, caller: &Caller) -> Result<(Solution, bool), SolveError> {
        let limit = self.options.time_limit();
        // It starts when the search first asks, which is once its small tables are built.
        let started = LazyLock::new(|| Mutex::new(Instant::now()));
        let is_late = || limit.is_some_and(|limit| lock(&started).elapsed() >= limit);
        let stop = &|_| caller.has_left() || is_late();
        let solution = match self.options.method {
            Method::Search => self.options.search(cube, tables, stop),
            Method::Optimal => {
                let fetch_table = &|| {
                    let asked = Instant::now();
                    if let Err(error @ TableError::NoMemory(_)) = self.fetch(Recipe::OPTIMAL, tables, caller) {
                        caller.tell(format!("{error}. The search goes on without it, far more slowly"));
                    }
                    *lock(&started) += asked.elapsed();
                };
                solve_shortest(cube, tables, Proving { threads: self.cores(), stop, report: &|_| {}, fetch_table })
            }
            Method::Lesson(syllabus) => teach(cube, syllabus).map(|stages| Solution {
                turns: Algorithm(stages.iter().flat_map(|stage| stage.turns().0).collect()),
                at_least: 0,
            }),
        };
        Ok((solution?, is_late()))
    }

    /// Text has no room for a doubt, so an answer that falls short of what was asked is an error.
    fn answer(self, cube: &Cube, caller: &Caller) -> Result<Algorithm, Failure> {
        let tables = self.tables(cube, caller)?;
        let (solution, is_late) = self.search(cube, tables, caller).map_err(|error| explained(error, cube))?;
        let (length, at_least, bound) = (solution.turns.0.len(), solution.at_least, self.options.bound(cube.size()));
        let best = format!("the best has {}: {}", counted(length, "turn"), solution.turns);
        match self.options.most_turns.filter(|&most| length > most) {
            Some(most) => {
                let why = match () {
                    () if at_least > most => "and cannot be",
                    () if is_late => "in the time allowed",
                    () => "by this method",
                };
                Err(Failure::Refused(format!("max_depth {most} was not met {why}; {best}")))
            }
            None if self.options.method == Method::Optimal && !solution.is_optimal() => {
                Err(Failure::Late(format!("no solution was proved shortest in time: {at_least} are needed; {best}")))
            }
            None if length > bound => {
                Err(Failure::Late(format!("no solution of at most {bound} turns was found in time; {best}")))
            }
            None => Ok(solution.turns),
        }
    }
}

/// A cube that is solved by just those turns which take `start` to `target`.
///
/// If `T` solves the target and `S` the start, that is `T` and then `S` undone.
fn relative(start: &Cube, target: &Cube) -> Result<Cube, Failure> {
    if (start.size(), target.size()) != (Size::THREE, Size::THREE) {
        return Err(Failure::Refused("a pattern is for two 3x3x3 cubes: on other sizes, give `find` a target".into()));
    }
    let middles = |cube: &Cube| Size::THREE.middles().map(|at| cube.stickers()[at]);
    let turns = |cube| solve(cube, &SMALL, ANY_LENGTH, &|_| false).map(|solution| solution.turns);
    let from_start = turns(start).map_err(|error| explained(error, start))?;
    let from_target = turns(target).map_err(|error| Failure::Refused(format!("the pattern: {error}")))?;
    if middles(start) != middles(target) {
        return Err(Failure::Refused(
            "the pattern has its centres on other faces, where no face turn takes them".into(),
        ));
    }
    Ok(Cube::solved(Size::THREE).after(&from_target).after(&from_start.inverse()))
}

#[pyfunction]
pub fn solve_cube(
    py: Python,
    cube: &Bound<PyAny>,
    pattern: Option<&Bound<PyAny>>,
    size: Option<Whole>,
    #[pyo3(from_py_with = settings)] how: Settings,
) -> PyResult<String> {
    let size = cube::size(size)?;
    let (cube, pattern) = (cube::read(cube, size)?, pattern.map(|pattern| cube::read(pattern, size)).transpose()?);
    if pattern.is_some() && matches!(how.options.method, Method::Lesson(_)) {
        return Err(refusal("a lesson leads to a solved cube, and so takes no pattern"));
    }
    let answer = move |caller: &Caller| match pattern {
        Some(pattern) => how.answer(&relative(&cube, &pattern)?, caller),
        None => how.answer(&cube, caller),
    };
    Ok(apart(py, answer)?.map_err(|failure| failure.raised(None))?.to_string())
}

/// A block of a batch, which begins at this row.
#[pyfunction]
pub fn solve_cubes(
    py: Python,
    cubes: Vec<Bound<PyCube>>,
    first: usize,
    #[pyo3(from_py_with = settings)] how: Settings,
) -> PyResult<Vec<String>> {
    let cubes: Vec<Cube> = cubes.iter().map(|cube| cube.get().0.clone()).collect();
    let answers = apart(py, move |caller| {
        // No time goes on a block that is bound to fail.
        if let Some((at, fault)) = cubes.iter().enumerate().find_map(|(at, cube)| Some((at, cube.check().err()?))) {
            return Err((at, explained(fault.into(), &cubes[at])));
        }
        // A proof has all the threads to itself.
        let threads = if how.options.method == Method::Optimal { 1 } else { how.cores() };
        let answers = side_by_side(&cubes, threads, caller, || (), |(), cube| how.answer(cube, caller));
        let text = |(at, answer): (usize, Result<Algorithm, _>)| Ok(answer.map_err(|it| (at, it))?.to_string());
        answers.into_iter().enumerate().map(text).collect()
    })?;
    answers.map_err(|(at, failure)| failure.raised(Some(first + at)))
}

/// The same as the first that the command gives for this seed.
#[pyfunction]
pub fn scramble_cube(py: Python, size: Whole, seed: Option<Whole>) -> PyResult<String> {
    let size = cube::size(Some(size))?.unwrap_or(Size::THREE);
    let seed = ChaCha8Rng::seed_from_u64(arguments::seed(seed)?).random();
    apart(py, move |_| scramble(size, seed, &SMALL).to_string())
}
