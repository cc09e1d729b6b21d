//! `qubik.Bot`.

use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyString};

use super::arguments::{self, Whole, refusal, wrong_type};
use super::position;
use super::work::{Limits, apart};
use crate::board::Position;
use crate::engine::{Bot, Budget};

const USUAL_LIMITS: Limits = Limits { time: Some(Duration::from_secs(1)), nodes: None };
/// For `level8` as an opponent. The other bots end their searches by themselves.
const OPPONENT_NODES: u64 = 100_000;

/// A built-in player: "random", "rules", "priority", or "level1" to "level8".
///
/// `time` in seconds and `nodes` limit each move. Only "level8" needs a limit: without one it thinks for a second, or
/// for 100,000 nodes as the opponent in a `Batch` or an environment. It remembers nothing from one move to the next.
/// A bot can be called, so it is an agent for `grade`.
///
/// >>> position = qubik.Position("3x3 xx. .o. ...")
/// >>> position.cell_name(qubik.Bot("rules").choose(position))
/// 'c1'
#[pyclass(name = "Bot", module = "qubik", frozen, eq, hash)]
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct PyBot {
    pub bot: Bot,
    limits: Limits,
}

impl PyBot {
    /// A `Bot`, or its name.
    pub fn read(given: &Bound<PyAny>) -> PyResult<PyBot> {
        if let Ok(bot) = given.cast::<PyBot>() {
            return Ok(*bot.get());
        }
        let name = given.cast::<PyString>().map_err(|_| wrong_type("an opponent is a Bot or its name", given))?;
        PyBot::new(name.to_str()?, None, None)
    }

    /// It has no time limit that the user did not give, so that seeded games repeat on any machine.
    pub fn limits_as_opponent(self) -> Limits {
        let nodes = if self.bot == Bot::STRONGEST { OPPONENT_NODES } else { u64::MAX };
        self.limits.or(Limits { time: None, nodes: Some(nodes) })
    }
}

#[pymethods]
impl PyBot {
    #[new]
    #[pyo3(signature = (name, *, time = None, nodes = None))]
    fn new(name: &str, time: Option<f64>, nodes: Option<Whole>) -> PyResult<PyBot> {
        Ok(PyBot { bot: name.parse().map_err(refusal)?, limits: arguments::limits(time, nodes)? })
    }

    /// Its name.
    #[getter]
    fn name(&self) -> String {
        self.bot.to_string()
    }

    /// The index of its move. A limit given here takes the place of the bot's own.
    ///
    /// In one release, the same `seed` and `nodes` give the same move. A finished game raises `ValueError`.
    #[pyo3(signature = (position, *, seed = None, time = None, nodes = None))]
    fn choose(
        &self,
        py: Python,
        #[pyo3(from_py_with = position::read)] position: Position,
        seed: Option<Whole>,
        time: Option<f64>,
        nodes: Option<Whole>,
    ) -> PyResult<usize> {
        let (bot, seed) = (self.bot, arguments::seed(seed)?);
        let limits = arguments::limits(time, nodes)?.or(self.limits).or(USUAL_LIMITS);
        // The others take less time than it does to start a thread.
        let cell = match bot.searches() {
            true => apart(py, move |caller| limits.search(caller, |budget| bot.choose(&position, seed, budget)))?,
            false => bot.choose(&position, seed, Budget::UNLIMITED),
        };
        Ok(cell.map_err(refusal)?.index())
    }

    fn __call__(&self, py: Python, #[pyo3(from_py_with = position::read)] position: Position) -> PyResult<usize> {
        self.choose(py, position, None, None, None)
    }

    /// With the limits that it has as an opponent.
    fn _as_opponent(&self) -> PyBot {
        PyBot { limits: self.limits_as_opponent(), ..*self }
    }

    fn __repr__(&self) -> String {
        let time = self.limits.time.map(|time| format!(", time={:?}", time.as_secs_f64()));
        let nodes = self.limits.nodes.map(|nodes| format!(", nodes={nodes}"));
        format!("Bot('{}'{}{})", self.bot, time.unwrap_or_default(), nodes.unwrap_or_default())
    }

    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((String,), Bound<'py, PyDict>)> {
        let limits = PyDict::new(py);
        limits.set_item("time", self.limits.time.map(|time| time.as_secs_f64()))?;
        limits.set_item("nodes", self.limits.nodes)?;
        Ok(((self.name(),), limits))
    }
}
