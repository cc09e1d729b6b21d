//! Solving, analysis, review and proofs. Answers are plain tuples, which `python/qubik` gives their names.

use std::path::PathBuf;

use numpy::PyArray1;
use pyo3::exceptions::{PyMemoryError, PyTimeoutError};
use pyo3::prelude::*;

use super::arguments::{self, Whole, count, refusal, setting};
use super::position::{self, PyPosition, side_name};
use super::work::{Caller, Limits, apart, side_by_side};
use crate::board::{Cell, Position};
use crate::cli::verify::file_until;
use crate::engine::study::{Analysis, Effort, Task, Worth};
use crate::engine::{Claim, ProofError, Solution, Solver, Value, Verified, verify_stream};
use crate::play::Record;
use crate::play::study::{Fault, Judgement, Review};
use crate::text::rows;

/// The value, the best move, the margin, the plies of a win by threats, and the nodes.
type Solved = (String, Option<usize>, Option<i32>, Option<usize>, u64);
/// The value, the moves within which it comes, the margin and the estimate.
type Valued = (String, Option<u32>, Option<i32>, Option<f64>);
/// The move, its worth, the judgement, what it threw away, and a better move.
type Reviewed = (usize, Valued, &'static str, Option<&'static str>, Option<usize>);
type Solve<'a> = &'a mut dyn FnMut(&Position) -> Solution;

/// What every search is given: `time`, `nodes`, `threads`, `memory` and `book`.
#[derive(Clone, Copy)]
pub struct Settings {
    limits: Limits,
    threads: usize,
    memory: usize,
    uses_book: bool,
}

fn settings(given: &Bound<PyAny>) -> PyResult<Settings> {
    let (time, nodes) = (setting(given, 0, "time is a number of seconds")?, setting(given, 1, "nodes is an integer")?);
    let memory = setting(given, 3, "memory is an integer, of bytes")?;
    Ok(Settings {
        limits: arguments::limits(time, nodes)?,
        threads: arguments::threads(setting(given, 2, "threads is an integer")?)?,
        memory: count("memory, in bytes,", memory, 1_000_000..=usize::MAX)?,
        uses_book: setting(given, 4, "book is True or False")?,
    })
}

impl Settings {
    fn solver(self) -> Solver {
        Solver::new().threads(self.threads).memory(self.memory).book(self.uses_book)
    }

    fn finish<T: Task>(self, caller: &Caller, task: T) -> T {
        self.limits.search(caller, |budget| Effort::new(&mut self.solver(), budget).finish(task))
    }

    /// A thread takes whole positions, and keeps its share of the memory from one to the next.
    fn each<R: Send + 'static>(
        self,
        py: Python,
        positions: &[Bound<PyPosition>],
        answer: fn(&Position, Solve) -> R,
    ) -> PyResult<Vec<R>> {
        let positions: Vec<Position> = positions.iter().map(|position| position.get().0.clone()).collect();
        let threads = self.threads.min(positions.len()).max(1);
        let share = Settings { threads: 1, memory: self.memory / threads, ..self };
        apart(py, move |caller| {
            let answer = |solver: &mut Solver, position: &Position| {
                answer(position, &mut |position| self.limits.search(caller, |budget| solver.solve(position, budget)))
            };
            side_by_side(&positions, threads, caller, || share.solver(), answer)
        })
    }
}

fn value_name(value: Option<Value>) -> String {
    value.map_or("unknown".into(), |value| value.to_string())
}

fn solved(solution: Solution) -> Solved {
    let Solution { value, margin, best, forcing_plies, nodes, .. } = solution;
    (value_name(value), best.map(Cell::index), margin, forcing_plies, nodes)
}

fn valued(worth: Worth) -> Valued {
    (value_name(worth.value()), worth.within, worth.margin(), worth.estimate())
}

/// Refuses wrong settings before any work is sent elsewhere.
#[pyfunction]
pub fn check_settings(given: &Bound<PyAny>) -> PyResult<()> {
    settings(given).map(drop)
}

#[pyfunction]
pub fn solve(py: Python, position: &PyPosition, #[pyo3(from_py_with = settings)] how: Settings) -> PyResult<Solved> {
    let position = position.0.clone();
    apart(py, move |caller| solved(how.limits.search(caller, |budget| how.solver().solve(&position, budget))))
}

#[pyfunction]
pub fn solve_many(
    py: Python,
    positions: Vec<Bound<PyPosition>>,
    #[pyo3(from_py_with = settings)] how: Settings,
) -> PyResult<Vec<Solved>> {
    how.each(py, &positions, |position, solve| solved(solve(position)))
}

fn score(value: Option<Value>) -> f32 {
    match value {
        Some(Value::Win) => 1.0,
        Some(Value::Draw) => 0.0,
        Some(Value::Loss) => -1.0,
        None => f32::NAN,
    }
}

#[pyfunction]
pub fn labels<'py>(
    py: Python<'py>,
    positions: Vec<Bound<PyPosition>>,
    #[pyo3(from_py_with = settings)] how: Settings,
) -> PyResult<Bound<'py, PyArray1<f32>>> {
    Ok(PyArray1::from_vec(py, how.each(py, &positions, |position, solve| score(solve(position).value))?))
}

/// A score for each cell of one position after another.
#[pyfunction]
pub fn move_labels<'py>(
    py: Python<'py>,
    positions: Vec<Bound<PyPosition>>,
    #[pyo3(from_py_with = settings)] how: Settings,
) -> PyResult<Bound<'py, PyArray1<f32>>> {
    let rows = how.each(py, &positions, |position, solve| {
        let (whole, mut scores) = (solve(position), vec![f32::NAN; position.marks().len()]);
        for cell in position.legal_moves() {
            scores[cell.index()] = match whole.value == Some(Value::Loss) || whole.best == Some(cell) {
                true => score(whole.value),
                // Not a negation, which would make a draw -0.
                false => 0.0 - score(solve(&position.after(cell)).value),
            };
        }
        scores
    })?;
    Ok(PyArray1::from_vec(py, rows.concat()))
}

/// The position's worth, and each move's, best first.
#[pyfunction]
pub fn analyze(
    py: Python,
    position: &PyPosition,
    #[pyo3(from_py_with = settings)] how: Settings,
) -> PyResult<(Valued, Vec<(usize, Valued)>)> {
    let position = position.0.clone();
    apart(py, move |caller| {
        let analysis = how.finish(caller, Analysis::new(&position));
        let moves = analysis.ranked().into_iter().map(|(cell, worth)| (cell.index(), valued(worth)));
        (valued(analysis.worth()), moves.collect())
    })
}

/// The start and the moves of the one game in a record or a link.
#[pyfunction]
pub fn read_record(text: &str) -> PyResult<(PyPosition, Vec<usize>)> {
    match &Record::read_all(text).map_err(refusal)?[..] {
        [game] => Ok((PyPosition(game.start().clone()), game.moves().iter().map(|cell| cell.index()).collect())),
        games => Err(refusal(format!("a review is of one game, and this text has {}", games.len()))),
    }
}

#[pyfunction]
pub fn review(
    py: Python,
    start: &PyPosition,
    moves: Vec<Bound<PyAny>>,
    #[pyo3(from_py_with = settings)] how: Settings,
) -> PyResult<Vec<Reviewed>> {
    let mut end = start.0.clone();
    let mut play = |given| {
        let cell = position::cell_of(&end, given)?;
        end.play(cell).map(|()| cell).map_err(refusal)
    };
    let cells = moves.iter().enumerate().map(|(row, given)| play(given).map_err(|it| arguments::in_row(py, row, it)));
    let record = Record::of_moves(Vec::new(), start.0.clone(), cells.collect::<PyResult<_>>()?, None);
    apart(py, move |caller| {
        let review = how.finish(caller, Review::new(&record));
        let describe = |(made, cell): (usize, &Cell)| {
            let (judgement, threw_away, better) = match review.judgement(made) {
                Judgement::Sound => ("sound", None, None),
                Judgement::Unsettled => ("unsettled", None, None),
                Judgement::Mistake { threw_away: Fault::Win, better } => ("mistake", Some("win"), Some(better)),
                Judgement::Mistake { threw_away: Fault::Draw, better } => ("mistake", Some("draw"), Some(better)),
            };
            let worth = valued(review.worth(made + 1).of_last_move());
            (cell.index(), worth, judgement, threw_away, better.map(Cell::index))
        };
        record.moves().iter().enumerate().map(describe).collect()
    })
}

fn proof_error(error: ProofError) -> PyErr {
    match error {
        ProofError::OutOfBudget => PyTimeoutError::new_err(error.to_string()),
        ProofError::OutOfMemory => PyMemoryError::new_err(error.to_string()),
        error => refusal(error),
    }
}

#[pyfunction]
pub fn prove(py: Python, position: &PyPosition, #[pyo3(from_py_with = settings)] how: Settings) -> PyResult<String> {
    let position = position.0.clone();
    let prove = move |caller: &Caller| how.limits.search(caller, |budget| how.solver().certify(&position, budget));
    apart(py, move |caller| prove(caller).map(|proof| proof.to_string()))?.map_err(proof_error)
}

/// The position, what is proved of it, and the steps.
type Shown = (PyPosition, String, usize);

fn shown(verified: Verified) -> Shown {
    let outcome = match verified.claim {
        Claim::Wins(side) => side_name(side).into(),
        Claim::CannotWin(side) => format!("not {}", side_name(side)),
        Claim::Draw => "draw".into(),
    };
    (PyPosition(verified.position), outcome, verified.steps)
}

#[pyfunction]
pub fn verify(py: Python, text: String, threads: Option<Whole>) -> PyResult<Shown> {
    let threads = arguments::threads(threads)?;
    let check = move |caller: &Caller| {
        let unless_left = |row| if caller.has_left() { Err(String::new()) } else { Ok(row) };
        verify_stream(rows(&text).map(|(row, number)| (unless_left(row), number)), threads)
    };
    apart(py, check)?.map(shown).map_err(proof_error)
}

#[pyfunction]
pub fn verify_file(py: Python, path: PathBuf, threads: Option<Whole>) -> PyResult<Shown> {
    let threads = arguments::threads(threads)?;
    apart(py, move |caller| file_until(&path, threads, &|| caller.has_left()))?.map(shown).map_err(refusal)
}
