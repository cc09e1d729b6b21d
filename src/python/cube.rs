//! `qubik.cube.Cube`, and how a cube is read from Python.

use pyo3::prelude::*;
use pyo3::types::PyString;

use super::arguments::{Whole, count, in_row, refusal, warn, wrong_type};
use super::arrays::{self, Array};
use super::position::PICTURE_HEIGHT;
use crate::cube::{Algorithm, Cube, Size};
use crate::play::{Expected, Pasted};
use crate::view::{Camera, CubeScene, Picture, Theme};

/// A twisty cube from 2x2x2 to 7x7x7. It never changes: `turn` gives a new one.
///
/// `text` is a state, face by face in the order U R F D L B, or the turns that scrambled it. Without it the cube is
/// solved. `size` is 3, unless the state says otherwise. `str()` gives the state. In a notebook it draws itself.
///
/// >>> cube = qubik.cube.Cube().turn("R")
/// >>> print(cube)
/// UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB
/// >>> cube.turn("R'").is_solved
/// True
#[pyclass(name = "Cube", module = "qubik.cube", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyCube(pub Cube);

pub fn size(size: Option<Whole>) -> PyResult<Option<Size>> {
    size.map(|size| Size::try_from(count("size", size, 2..=7)?).map_err(refusal)).transpose()
}

pub fn agree(size: Option<Size>, read: Size) -> PyResult<()> {
    match size {
        Some(size) if size != read => Err(refusal(format!("this is a {read}, but size says {size}"))),
        _ => Ok(()),
    }
}

/// A `Cube`, a state or turns.
pub fn read(given: &Bound<PyAny>, size: Option<Size>) -> PyResult<Cube> {
    let cube = match (given.cast::<PyCube>(), given.cast::<PyString>()) {
        (Ok(cube), _) => cube.get().0.clone(),
        (_, Ok(text)) => read_text(given.py(), text.to_str()?, size.unwrap_or(Size::THREE))?,
        _ => return Err(wrong_type("a cube is a Cube, or the text of a state or of turns", given)),
    };
    agree(size, cube.size()).map(|()| cube)
}

/// A robot's state that was cut short must be refused, and not taken for turns of those faces.
fn read_text(py: Python, text: &str, size: Size) -> PyResult<Cube> {
    let is_letters = text.chars().all(|c| c.is_alphabetic() || c.is_whitespace());
    let is_word_of_turns = |word: &str| word.len() <= 2 || word.ends_with(['w', 'i']);
    let is_state = text.trim().is_empty() || (is_letters && !text.split_whitespace().all(is_word_of_turns));
    let pasted =
        Pasted::read(text, size, if is_state { Expected::State } else { Expected::Either }).map_err(refusal)?;
    if let Some(note) = &pasted.note {
        warn(py, note)?;
    }
    Ok(pasted.cube())
}

/// Reads a block of a batch, which begins at this row.
#[pyfunction]
pub fn read_cubes(py: Python, rows: Vec<Bound<PyAny>>, first: usize, size: Option<Whole>) -> PyResult<Vec<PyCube>> {
    let size = self::size(size)?;
    let one = |(given, row)| read(given, size).map(PyCube).map_err(|error| in_row(py, row, error));
    rows.iter().zip(first..).map(one).collect()
}

/// Reads our own layout, even if the stickers would make a real cube in another. Stored pickles call it by this name.
#[pyfunction]
pub fn unpickle_cube(stickers: &str) -> PyResult<PyCube> {
    stickers.parse().map(PyCube).map_err(refusal)
}

#[pymethods]
impl PyCube {
    #[new]
    #[pyo3(signature = (text = None, *, size = None))]
    fn new(text: Option<&Bound<PyAny>>, size: Option<Whole>) -> PyResult<PyCube> {
        let size = self::size(size)?;
        text.map_or_else(|| Ok(Cube::solved(size.unwrap_or(Size::THREE))), |text| read(text, size)).map(PyCube)
    }

    /// The cube after these turns, such as "R U R' U'", "[R, U]3" or "3Rw2".
    fn turn(&self, turns: &str) -> PyResult<PyCube> {
        Ok(PyCube(self.0.after(&Algorithm::parse(turns, self.0.size()).map_err(refusal)?)))
    }

    /// The stickers along an edge.
    #[getter]
    fn size(&self) -> usize {
        self.0.size().get()
    }

    /// Whether each face is one colour, however it is held.
    #[getter]
    fn is_solved(&self) -> bool {
        self.0.is_solved()
    }

    /// Why no turns can solve it, or None if some can.
    #[getter]
    fn fault(&self) -> Option<String> {
        self.0.check().err().map(|fault| fault.cause)
    }

    /// An int8 array of shape (6, n, n). Faces and colours both count from 0, in the order U R F D L B.
    #[getter]
    fn stickers<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        let colours = self.0.stickers().iter().map(|&colour| colour as i8).collect();
        arrays::of(py, &[6, self.size(), self.size()], colours)
    }

    fn _repr_svg_(&self) -> String {
        let (scene, mut picture) = (CubeScene::new(self.0.size()), Picture::new(Theme::Light, PICTURE_HEIGHT));
        picture.add(&scene.dressed(&self.0, None), scene.home);
        picture.add(&scene.net(&self.0), Camera { yaw: 0.0, pitch: 0.0, ..scene.home });
        picture.finish(&self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Cube('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("qubik._native")?.getattr("unpickle_cube")?, (self.0.to_string(),)))
    }
}
