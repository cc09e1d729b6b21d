//! The shortest ways to any goal on a twisty cube.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;
use std::time::Instant;

use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use super::arguments::{self, Whole, count, refusal, warn};
use super::cube::{self, agree};
use super::work::apart;
use crate::board::counted;
use crate::cube::Size;
use crate::cube::find::{FindError, Finder, Goal, MOST_TURNS, News, Pattern, Question, TurnSet};
use crate::threads::lock;

const MOST_BYTES: usize = 512 << 20;

/// Its tables serve the next question too. A search takes it away, so that no lock is held for long.
static KEPT: Mutex<Option<Finder>> = Mutex::new(None);

fn read(given: &Bound<PyAny>, size: Option<Size>) -> PyResult<Pattern> {
    let Some(text) = given.extract::<&str>().ok().filter(|text| Pattern::is_meant_by(text)) else {
        return Ok(Pattern::from(&cube::read(given, size)?));
    };
    let pattern: Pattern = text.parse().map_err(refusal)?;
    agree(size, pattern.size()).map(|()| pattern)
}

/// `adjust`, `count`, `max_length`, `size` and `time`.
type Settings = (bool, Whole, Option<Whole>, Option<Whole>, Option<f64>);

#[pyfunction]
pub fn find(
    py: Python,
    state: &Bound<PyAny>,
    goal: &str,
    target: Option<&Bound<PyAny>>,
    turns: Option<&str>,
    how: Settings,
) -> PyResult<Vec<String>> {
    let (adjusts, wanted, most_turns, size, time) = how;
    let start = read(state, cube::size(size)?)?;
    let (size, time) = (start.size(), arguments::limits(time, None)?.time);
    let goal = match (goal.parse().map_err(refusal)?, target) {
        (goal, None) => goal,
        (Goal::Solved, Some(target)) => Goal::Target(read(target, Some(size))?),
        (_, Some(_)) => return Err(refusal("give a goal or a target, and not both")),
    };
    let turns = turns.map_or_else(|| Ok(TurnSet::usual(size)), |turns| TurnSet::parse(turns, size)).map_err(refusal)?;
    let wanted = count("count", wanted, 1..=100_000)?;
    let most_turns = most_turns.map_or(Ok(MOST_TURNS), |most| count("max_length", most, 0..=MOST_TURNS))?;
    let found = apart(py, move |caller| {
        let (started, mut answers, mut reached) = (Instant::now(), Vec::new(), 0);
        let mut finder = lock(&KEPT).take().unwrap_or_else(|| Finder::new(MOST_BYTES));
        let ending = finder.find(&Question { start, goal, turns: &turns, adjusts, most_turns }, &mut |news| {
            match news {
                News::Searching(length) => reached = length,
                News::Answer(answer) => answers.push(answer.to_string()),
                News::Checking | News::Building => {}
            }
            let is_late = time.is_some_and(|time| started.elapsed() >= time);
            if answers.len() == wanted || is_late || caller.has_left() { Break(()) } else { Continue(()) }
        });
        *lock(&KEPT) = Some(finder);
        Ok::<_, FindError>((ending?.is_continue() || answers.len() == wanted, answers, counted(reached, "turn")))
    })?;
    match found.map_err(refusal)? {
        (true, answers, _) => Ok(answers),
        (false, answers, reached) if answers.is_empty() => {
            Err(PyTimeoutError::new_err(format!("no answer was found in time: any has at least {reached}")))
        }
        (false, answers, reached) => {
            warn(py, &format!("only {} came in time: any other has at least {reached}", answers.len()))?;
            Ok(answers)
        }
    }
}
