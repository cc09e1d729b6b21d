//! Reads a real cube, from pictures or from a colour for each sticker.

use std::path::PathBuf;

use numpy::{PyReadonlyArray3, PyUntypedArrayMethods};
use pyo3::exceptions::PyOSError;
use pyo3::prelude::*;

use super::arguments::{Whole, refusal};
use super::cube;
use super::work::apart;
use crate::cli::cube::{Photographs, explained, photograph, sort_by_face};
use crate::cube::Face;
use crate::cube::scan::{Picture, Rgb, Scan, decide_colours};

/// The state, and its doubtful stickers.
type Scanned = (String, Vec<usize>);

fn scanned(scan: anyhow::Result<Scan>) -> PyResult<Scanned> {
    scan.map(|scan| (scan.cube.to_string(), scan.doubtful)).map_err(refusal)
}

#[pyfunction]
pub fn scan_files(py: Python, mut paths: [PathBuf; 6], size: Option<Whole>) -> PyResult<Scanned> {
    let size = cube::size(size)?;
    sort_by_face(&mut paths);
    apart(py, move |_| {
        let read = |path: &PathBuf| {
            photograph::read(path).map_err(|error| match error.downcast::<std::io::Error>() {
                // Given these three, `OSError` makes its own subclass, such as `FileNotFoundError`.
                Ok(error) => PyOSError::new_err((error.raw_os_error(), error.to_string(), path.display().to_string())),
                Err(error) => refusal(format!("cannot read {}: {error:#}", path.display())),
            })
        };
        let pictures = paths.iter().map(read).collect::<PyResult<_>>()?;
        let names = paths.iter().map(|path| path.display().to_string()).collect();
        scanned(Photographs { pictures, names, size, size_option: "size" }.scan())
    })?
}

/// `qubik.cube` has checked that each has rows, columns and three levels.
#[pyfunction]
pub fn scan_arrays(py: Python, arrays: [PyReadonlyArray3<u8>; 6], size: Option<Whole>) -> PyResult<Scanned> {
    let size = cube::size(size)?;
    let copy = |array: &PyReadonlyArray3<u8>| Ok((array.shape()[1], array.shape()[0], array.as_slice()?.to_vec()));
    let copies = arrays.iter().map(copy).collect::<PyResult<Vec<_>>>()?;
    apart(py, move |_| {
        let shrunk = |(width, height, levels): (usize, usize, Vec<u8>)| {
            Picture::shrunk(width, height, |x, y| levels.as_chunks().0[y * width + x])
        };
        let names = Face::ALL.iter().map(|&face| format!("picture {}", face as usize)).collect();
        scanned(
            Photographs { pictures: copies.into_iter().map(shrunk).collect(), names, size, size_option: "size" }.scan(),
        )
    })?
}

#[pyfunction]
pub fn scan_colours(py: Python, colours: Vec<Rgb>) -> PyResult<Scanned> {
    apart(py, move |_| scanned(decide_colours(&colours).map_err(explained)))?
}
