//! Python's values as ours. A refusal names the argument and what it may be.

use std::ffi::CString;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use pyo3::exceptions::{PyTypeError, PyUserWarning, PyValueError};
use pyo3::prelude::*;

use super::work::Limits;
use crate::cli::options::threads_or_cores;
use crate::host::secret;

/// Wide enough that a negative or huge number gets our own message.
pub type Whole = i128;

pub fn refusal(cause: impl Display) -> PyErr {
    PyValueError::new_err(format!("{cause:#}"))
}

pub fn warn(py: Python, note: &str) -> PyResult<()> {
    PyErr::warn(py, &py.get_type::<PyUserWarning>(), &CString::new(note)?, 2)
}

/// `wanted` says what would do, as in "a position is text".
pub fn wrong_type(wanted: &str, given: &Bound<PyAny>) -> PyErr {
    match given.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{wanted}, not {name}")),
        Err(error) => error,
    }
}

/// One of several settings that came as a tuple. `wanted` is as for [`wrong_type`].
pub fn setting<'py, T: FromPyObjectOwned<'py>>(given: &Bound<'py, PyAny>, at: usize, wanted: &str) -> PyResult<T> {
    let item = given.get_item(at)?;
    item.extract().map_err(|_| wrong_type(wanted, &item))
}

/// The same kind of error, said of one row of many.
pub fn in_row(py: Python, row: usize, error: PyErr) -> PyErr {
    let words = format!("row {row}: {}", error.value(py));
    match () {
        () if error.is_instance_of::<PyTypeError>(py) => PyTypeError::new_err(words),
        () if error.is_instance_of::<PyValueError>(py) => PyValueError::new_err(words),
        () => error,
    }
}

pub fn within(name: &str, number: Whole, range: RangeInclusive<u64>) -> PyResult<u64> {
    let fitting = u64::try_from(number).ok().filter(|number| range.contains(number));
    fitting.ok_or_else(|| refusal(format!("{name} is from {} to {}, not {number}", range.start(), range.end())))
}

pub fn count(name: &str, number: Whole, range: RangeInclusive<usize>) -> PyResult<usize> {
    within(name, number, *range.start() as u64..=*range.end() as u64).map(|number| number as usize)
}

/// A fresh one each time if none is given, so that forked processes do not all play alike.
pub fn seed(seed: Option<Whole>) -> PyResult<u64> {
    seed.map_or_else(|| Ok(secret() as u64), |seed| within("seed", seed, 0..=u64::MAX))
}

pub fn threads(threads: Option<Whole>) -> PyResult<usize> {
    threads.map_or_else(|| Ok(threads_or_cores(None)), |threads| count("threads", threads, 1..=1024))
}

pub fn limits(time: Option<f64>, nodes: Option<Whole>) -> PyResult<Limits> {
    let duration = |seconds: f64| match seconds >= 0.0 {
        true => Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)),
        false => Err(refusal(format!("time is a number of seconds from 0, not {seconds}"))),
    };
    let nodes = nodes.map(|nodes| within("nodes", nodes, 0..=u64::MAX));
    Ok(Limits { time: time.map(duration).transpose()?, nodes: nodes.transpose()? })
}

/// The value that has this name.
pub fn one_of<T: Copy>(name: &str, given: &str, choices: &[(&str, T)]) -> PyResult<T> {
    choices.iter().find(|(word, _)| *word == given).map(|&(_, choice)| choice).ok_or_else(|| {
        let words: Vec<String> = choices.iter().map(|(word, _)| format!("'{word}'")).collect();
        refusal(format!("{name} is {}, not '{}'", words.join(" or "), crate::board::excerpt(given)))
    })
}
