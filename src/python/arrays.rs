//! NumPy arrays for answers. Each is new, and the caller's to keep or change.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;

use crate::board::Shape;

pub type Array<'py, T> = Bound<'py, PyArrayDyn<T>>;

/// These axes, and then one for each of the board's.
pub fn axes(first: &[usize], shape: Shape) -> Vec<usize> {
    first.iter().copied().chain(std::iter::repeat_n(shape.size(), shape.dimensions())).collect()
}

pub fn of<'py, T: Element>(py: Python<'py>, axes: &[usize], items: Vec<T>) -> PyResult<Array<'py, T>> {
    PyArray1::from_vec(py, items).reshape(axes)
}

/// An array of a type whose items are bytes, which `fill` writes. NumPy finds the room, and so raises `MemoryError`
/// where Rust would abort.
pub fn of_bytes<'py>(
    py: Python<'py>,
    axes: &[usize],
    dtype: &str,
    fill: impl FnOnce(&mut [u8]),
) -> PyResult<Bound<'py, PyAny>> {
    let array: Array<u8> = py.import("numpy")?.call_method1("empty", (axes, "uint8"))?.cast_into()?;
    fill(array.readwrite().as_slice_mut()?);
    array.call_method1("view", (dtype,))
}
