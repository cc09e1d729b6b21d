//! `qubik.Batch`.

use numpy::{PyArray1, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::arguments::{self, Whole, count, one_of, refusal};
use super::arrays::{self, axes};
use super::bot::PyBot;
use super::games::Games;
use super::position::{self, PyPosition};
use super::work::{Caller, apart, side_by_side};
use crate::board::{Cell, Outcome, Position, Side};
use crate::engine::Bot;

const MOST_GAMES: usize = 1 << 24;
/// In all the games together.
const MOST_CELLS: usize = 1 << 30;
/// Less work keeps the GIL, since a busy thread that took it would hold it for 5 ms.
const LEAST_CELLS_WITHOUT_GIL: usize = 1 << 22;
const PICKLE_VERSION: u32 = 1;

/// Who moves first from the start.
#[derive(Clone, Copy, PartialEq)]
enum First {
    Agent,
    Opponent,
    Random,
}

const FIRSTS: [(&str, First); 3] = [("agent", First::Agent), ("opponent", First::Opponent), ("random", First::Random)];

/// The version, who begins, the generator's seed and place, and the games.
type Pickled = (u32, String, [u8; 32], u128, Vec<String>);
type Stepped<'py> = (Bound<'py, PyArray1<f32>>, Bound<'py, PyArray1<bool>>);

/// `size` games from one position, stepped together. A game that ends starts again in the same step.
///
/// Without an `opponent`, the caller moves for both sides. With one, a `Bot` or its name, each step is the caller's
/// move and the reply, and `first` says who begins a game: "agent", "opponent" or "random". The opponent thinks on
/// `threads` threads, or on every core. A `seed` makes the opponent and `random_actions` repeat.
///
/// >>> batch = qubik.Batch("score-four", size=100, seed=1)
/// >>> batch.observations.shape, batch.legal.shape
/// ((100, 2, 4, 4, 4), (100, 64))
/// >>> rewards, done = batch.step(batch.random_actions())
#[pyclass(name = "Batch", module = "qubik")]
#[derive(Clone)]
pub struct Batch {
    games: Games,
    rng: ChaCha8Rng,
    opponent: Option<PyBot>,
    first: First,
    /// `None` for every core of whichever machine it is on.
    threads: Option<Whole>,
}

/// What a step did to each game.
struct Results {
    rewards: Vec<f32>,
    done: Vec<bool>,
}

impl Results {
    fn none(games: usize) -> Results {
        Results { rewards: vec![0.0; games], done: vec![false; games] }
    }

    #[inline(always)]
    fn note(&mut self, row: usize, agent: Side, outcome: Option<Outcome>) {
        if let Some(outcome) = outcome {
            self.rewards[row] = outcome.winner().map_or(0.0, |winner| if winner == agent { 1.0 } else { -1.0 });
            self.done[row] = true;
        }
    }
}

/// A way to choose the opponent's moves in some of the games.
type Choose<'a> = &'a dyn Fn(&Games, &[usize], &mut ChaCha8Rng) -> Vec<Cell>;

impl Batch {
    fn is_large(&self) -> bool {
        self.games.count() * self.games.start().marks().len() >= LEAST_CELLS_WITHOUT_GIL
    }

    fn briefly<R: Send>(py: Python, is_large: bool, work: impl FnOnce() -> R + Send) -> R {
        if is_large { py.detach(work) } else { work() }
    }

    /// Does work that may ask the opponent for moves. If it is interrupted, nothing has changed.
    fn with_opponent<R: Send + 'static>(
        &mut self,
        py: Python,
        work: impl FnOnce(&mut Batch, Choose) -> R + Send + 'static,
    ) -> PyResult<R> {
        let Some(opponent) = self.opponent.filter(|opponent| opponent.bot != Bot::RANDOM) else {
            let at_random = |games: &Games, rows: &[usize], rng: &mut ChaCha8Rng| {
                rows.iter().map(|&row| games.random_move(row, rng)).collect()
            };
            return Ok(Batch::briefly(py, self.is_large(), || work(self, &at_random)));
        };
        let threads = if self.games.count() == 1 { 1 } else { arguments::threads(self.threads)? };
        let mut copy = self.clone();
        let result;
        (result, *self) = apart(py, move |caller| {
            (work(&mut copy, &|games, rows, rng| think(opponent, threads, caller, games, rows, rng)), copy)
        })?;
        Ok(result)
    }

    fn play(&mut self, actions: &[i64], choose: Choose) -> Results {
        let mut results = Results::none(actions.len());
        for (row, &action) in actions.iter().enumerate() {
            results.note(row, self.games.to_move(row), self.games.play(row, Cell::new(action as usize)));
        }
        if self.opponent.is_some() {
            let rows: Vec<usize> = (0..actions.len()).filter(|&row| !results.done[row]).collect();
            for (&row, cell) in rows.iter().zip(choose(&self.games, &rows, &mut self.rng)) {
                results.note(row, !self.games.to_move(row), self.games.play(row, cell));
            }
            self.open((0..actions.len()).filter(|&row| results.done[row]), choose);
        }
        results
    }

    /// Has the opponent begin those of these new games that it is to.
    fn open(&mut self, rows: impl Iterator<Item = usize>, choose: Choose) {
        let begins = |_: &usize| match self.first {
            First::Agent => false,
            First::Opponent => true,
            First::Random => self.rng.random(),
        };
        let rows: Vec<usize> = rows.filter(begins).collect();
        for (&row, cell) in rows.iter().zip(choose(&self.games, &rows, &mut self.rng)) {
            self.games.play(row, cell);
        }
    }

    fn read_actions(&self, given: &Bound<PyAny>) -> PyResult<Vec<i64>> {
        let array = match given.cast::<PyUntypedArray>() {
            Ok(array) => array.clone(),
            Err(_) => given.py().import("numpy")?.call_method1("asarray", (given,))?.cast_into()?,
        };
        let (size, dtype) = (self.games.count(), array.dtype());
        if array.shape() != [size] {
            let shape = array.getattr("shape")?;
            return Err(refusal(format!("the actions have the shape {shape}, but this batch needs ({size},)")));
        }
        if !b"iu".contains(&dtype.kind()) {
            return Err(PyTypeError::new_err(format!("the actions are cell indexes, so integers, not {dtype}")));
        }
        let plain = array.cast::<PyArray1<i64>>().ok().and_then(|array| array.to_vec().ok());
        let actions = match plain {
            Some(actions) => actions,
            None => array.call_method1("astype", ("int64",))?.cast_into::<PyArray1<i64>>()?.to_vec()?,
        };
        match (0..size).find(|&row| !self.games.is_legal(row, actions[row])) {
            None => Ok(actions),
            Some(row) => {
                let mut position = self.games.position(row).map_err(refusal)?;
                let cell = position::cell_at(&position, array.get_item(row)?.extract()?);
                let cause =
                    cell.and_then(|cell| position.play(cell).map_err(|it| format!("action {}: {it}", cell.index())));
                Err(refusal(format!("row {row}: {}", cause.err().unwrap_or_default())))
            }
        }
    }

    fn all_positions(&self) -> PyResult<Vec<Position>> {
        (0..self.games.count()).map(|row| self.games.position(row).map_err(refusal)).collect()
    }
}

/// Seeds are drawn first, so that the moves do not depend on the threads.
fn think(
    bot: PyBot,
    threads: usize,
    caller: &Caller,
    games: &Games,
    rows: &[usize],
    rng: &mut ChaCha8Rng,
) -> Vec<Cell> {
    let seeded: Vec<(usize, u64)> = rows.iter().map(|&row| (row, rng.random())).collect();
    let choose = |(): &mut (), &(row, seed): &(usize, u64)| {
        let position = games.position(row).expect("its moves were legal");
        let cell = bot.limits_as_opponent().search(caller, |budget| bot.bot.choose(&position, seed, budget));
        cell.expect("a finished game has started again")
    };
    let cells = side_by_side(&seeded, threads, caller, || (), choose);
    // With some missing, the rest would go to the wrong games.
    if cells.len() == rows.len() { cells } else { Vec::new() }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(
        signature = (start = position::qubic(), size = 1, *, seed = None, opponent = None, first = "agent", threads = None),
        text_signature = "(start='4x4x4', size=1, *, seed=None, opponent=None, first='agent', threads=None)"
    )]
    fn new(
        py: Python,
        #[pyo3(from_py_with = position::read)] start: Position,
        size: Whole,
        seed: Option<Whole>,
        opponent: Option<&Bound<PyAny>>,
        first: &str,
        threads: Option<Whole>,
    ) -> PyResult<Batch> {
        start.check_unfinished().map_err(refusal)?;
        let size = count("size", size, 1..=MOST_GAMES.min(MOST_CELLS / start.marks().len()))?;
        let (opponent, first) = (opponent.map(PyBot::read).transpose()?, one_of("first", first, &FIRSTS)?);
        if first != First::Agent && opponent.is_none() {
            return Err(refusal("first says whether an opponent begins, but there is none"));
        }
        if first != First::Agent && start.legal_moves().any(|cell| start.after(cell).outcome().is_some()) {
            return Err(refusal("the opponent cannot begin here, since one move could end the game"));
        }
        threads.map(|threads| arguments::threads(Some(threads))).transpose()?;
        let rng = ChaCha8Rng::seed_from_u64(arguments::seed(seed)?);
        let mut batch = Batch { games: Games::new(start, size), rng, opponent, first, threads };
        if first != First::Agent {
            batch.with_opponent(py, move |batch, choose| batch.open(0..size, choose))?;
        }
        Ok(batch)
    }

    /// A new int8 array of 0 and 1, of shape (size, 2, n, n, n): the pieces of the side to move, then the other's.
    #[getter]
    fn observations<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let axes = axes(&[self.games.count(), 2], self.games.start().shape());
        arrays::of_bytes(py, &axes, "int8", |it| Batch::briefly(py, self.is_large(), || self.games.write_pieces(it)))
    }

    /// A new bool array of shape (size, cells): whether each cell may be played.
    #[getter]
    fn legal<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let axes = [self.games.count(), self.games.start().marks().len()];
        arrays::of_bytes(py, &axes, "bool", |it| Batch::briefly(py, self.is_large(), || self.games.write_legal(it)))
    }

    /// Plays a cell index in each game, and gives two arrays: `rewards` and `done`.
    ///
    /// A reward is the mover's: 1 for a win, -1 for a loss, and else 0. Where a game is done, `observations` already
    /// shows the next. An illegal action raises `ValueError` with its row, and then no game has moved.
    fn step<'py>(&mut self, py: Python<'py>, actions: &Bound<PyAny>) -> PyResult<Stepped<'py>> {
        let actions = self.read_actions(actions)?;
        let Results { rewards, done } = self.with_opponent(py, move |batch, choose| batch.play(&actions, choose))?;
        Ok((PyArray1::from_vec(py, rewards), PyArray1::from_vec(py, done)))
    }

    /// A legal action for each game, drawn uniformly.
    fn random_actions<'py>(&mut self, py: Python<'py>) -> Bound<'py, PyArray1<i64>> {
        let (is_large, Batch { games, rng, .. }) = (self.is_large(), self);
        let draw = || (0..games.count()).map(|row| games.random_move(row, rng).index() as i64).collect();
        PyArray1::from_vec(py, Batch::briefly(py, is_large, draw))
    }

    /// Each game as a `Position`, to label, draw or give to a bot.
    fn positions(&self, py: Python) -> PyResult<Vec<PyPosition>> {
        Ok(Batch::briefly(py, self.is_large(), || self.all_positions())?.into_iter().map(PyPosition).collect())
    }

    fn __len__(&self) -> usize {
        self.games.count()
    }

    fn __repr__(&self) -> String {
        let opponent = self.opponent.map(|bot| format!(" against {}", bot.bot)).unwrap_or_default();
        format!(
            "<Batch of {} from '{}'{opponent}>",
            crate::board::counted(self.games.count(), "game"),
            self.games.start()
        )
    }

    /// Nobody begins, which would only cost thinking: `__setstate__` replaces the games.
    fn __getnewargs_ex__<'py>(&self, py: Python<'py>) -> PyResult<((String, usize), Bound<'py, PyDict>)> {
        let options = PyDict::new(py);
        options.set_item("opponent", self.opponent)?;
        options.set_item("threads", self.threads)?;
        Ok(((self.games.start().to_string(), self.games.count()), options))
    }

    fn __getstate__(&self) -> PyResult<Pickled> {
        let first = FIRSTS.iter().find(|&&(_, first)| first == self.first).map_or("", |(name, _)| name).into();
        let games = self.all_positions()?.iter().map(Position::to_string).collect();
        Ok((PICKLE_VERSION, first, self.rng.get_seed(), self.rng.get_word_pos(), games))
    }

    fn __setstate__(&mut self, state: Pickled) -> PyResult<()> {
        let (version, first, seed, place, positions) = state;
        let unfit = || refusal("this pickle is damaged, or from a later version of qubik");
        if version != PICKLE_VERSION || positions.len() != self.games.count() {
            return Err(unfit());
        }
        let mut games = self.games.clone();
        for (row, text) in positions.iter().enumerate() {
            text.parse().ok().and_then(|position| games.restore(row, &position)).ok_or_else(unfit)?;
        }
        (self.first, self.games, self.rng) = (one_of("first", &first, &FIRSTS)?, games, ChaCha8Rng::from_seed(seed));
        self.rng.set_word_pos(place);
        Ok(())
    }
}
