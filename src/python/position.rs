//! `qubik.Position`.

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyString, PyTuple, PyType};

use super::arguments::{Whole, in_row, refusal, warn, wrong_type};
use super::arrays::{self, Array, axes};
use crate::board::{Cell, Goal, Mark, Position, Shape, Side, Symmetry};
use crate::view::{BoardScene, Look, Picture, Theme, named_grids};

/// The most cells in all the images of one board together.
const MOST_IMAGED_CELLS: usize = 1 << 24;
pub const PICTURE_HEIGHT: u32 = 360;

/// A board with its rules, its pieces and the side to move. It never changes: `play` gives a new one.
///
/// The text is `SHAPE GOAL [gravity] CELLS SIDE`, most of which may be left out, as in "4x4x4", "score-four",
/// "3x3x3 avoid-line" or "3x3 xx. oo. ...". In a notebook it draws itself.
///
/// >>> position = qubik.Position("3x3").play("b2").play(0)
/// >>> print(position)
/// 3x3 first-line o...x.... x
/// >>> position.to_move, position.outcome, position.legal_moves()
/// ('x', None, [1, 2, 3, 5, 6, 7, 8])
#[pyclass(name = "Position", module = "qubik", frozen, eq, hash)]
#[derive(PartialEq, Eq, Hash)]
pub struct PyPosition(pub Position);

/// A `Position`, or any text that the commands take for one.
pub fn read(given: &Bound<PyAny>) -> PyResult<Position> {
    if let Ok(position) = given.cast::<PyPosition>() {
        return Ok(position.get().0.clone());
    }
    let text = given.cast::<PyString>().map_err(|_| wrong_type("a position is a Position or its text", given))?;
    let text = text.to_str()?;
    let position = Position::read_pasted(text).map_err(refusal)?;
    // Only a drawing can be misread, and a long batch of single lines should not pay for the check.
    if text.contains(['\n', '\r'])
        && let Some(doubt) = position.doubt(text)
    {
        warn(given.py(), &doubt)?;
    }
    Ok(position)
}

/// The position of whoever names none.
pub fn qubic() -> Position {
    Position::new(Shape::QUBIC, Goal::FirstLine)
}

/// Reads a block of a batch, which begins at this row.
#[pyfunction]
pub fn read_positions(py: Python, rows: Vec<Bound<PyAny>>, first: usize) -> PyResult<Vec<PyPosition>> {
    let one = |(given, row)| read(given).map(PyPosition).map_err(|error| in_row(py, row, error));
    rows.iter().zip(first..).map(one).collect()
}

/// The cell that a name or an index means, be it free or not.
pub fn cell_of(position: &Position, given: &Bound<PyAny>) -> PyResult<Cell> {
    if let Ok(name) = given.cast::<PyString>() {
        return position.parse_move(name.to_str()?).map_err(refusal);
    }
    let index = given.extract::<i64>().map(Whole::from).or_else(|_| given.extract::<Whole>());
    match index {
        Ok(index) if !given.is_instance_of::<PyBool>() => cell_at(position, index).map_err(refusal),
        _ => Err(wrong_type("a move is a cell's name or its index", given)),
    }
}

pub fn cell_at(position: &Position, index: Whole) -> Result<Cell, String> {
    let shape = position.shape();
    let cell = usize::try_from(index).ok().and_then(|index| shape.cell(index));
    cell.ok_or_else(|| format!("{shape} has no cell with index {index}: they run from 0 to {}", shape.cell_count() - 1))
}

pub fn side_name(side: Side) -> &'static str {
    match side {
        Side::X => "x",
        Side::O => "o",
    }
}

impl PyPosition {
    fn maps(&self) -> PyResult<Vec<Symmetry>> {
        let (shape, placement) = (self.0.shape(), self.0.rules().placement);
        let most = MOST_IMAGED_CELLS / shape.cell_count();
        let maps: Vec<Symmetry> = placement.symmetries(shape).take(most + 1).collect();
        match maps.len() > most {
            true => Err(refusal(format!("{shape} has too many symmetries to list: more than {most}"))),
            false => Ok(maps),
        }
    }

    fn marks_under(&self, map: &Symmetry) -> Vec<Mark> {
        map.iter().map(|&from| self.0.mark(from)).collect()
    }

    fn with_marks(&self, marks: Vec<Mark>) -> PyResult<PyPosition> {
        Position::under(self.0.shape(), self.0.rules(), marks, self.0.to_move()).map(PyPosition).map_err(refusal)
    }
}

#[pymethods]
impl PyPosition {
    #[new]
    #[pyo3(signature = (text = qubic()), text_signature = "(text='4x4x4')")]
    fn new(#[pyo3(from_py_with = read)] text: Position) -> PyPosition {
        PyPosition(text)
    }

    /// The position after a move: a cell's index, its name, or under gravity a column's name.
    ///
    /// An illegal move raises `ValueError`.
    #[pyo3(signature = (r#move, /))]
    fn play(&self, r#move: &Bound<PyAny>) -> PyResult<PyPosition> {
        let mut next = self.0.clone();
        next.play(cell_of(&self.0, r#move)?).map_err(refusal)?;
        Ok(PyPosition(next))
    }

    /// The indexes of the cells that may be played, in order. There are none once the game is over.
    fn legal_moves(&self) -> Vec<usize> {
        let mut moves = Vec::with_capacity(self.0.marks().len());
        moves.extend(self.0.legal_moves().map(Cell::index));
        moves
    }

    /// "x" or "o".
    #[getter]
    fn to_move(&self) -> &'static str {
        side_name(self.0.to_move())
    }

    /// The winner, "x" or "o"; or "draw"; or None while the game goes on.
    #[getter]
    fn outcome(&self) -> Option<&'static str> {
        self.0.outcome().map(|outcome| outcome.winner().map_or("draw", side_name))
    }

    /// The board's, such as (4, 4, 4). Cells are indexed as in a NumPy array of this shape.
    #[getter]
    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, axes(&[], self.0.shape()))
    }

    /// "first-line", "most-lines" or "avoid-line".
    #[getter]
    fn goal(&self) -> String {
        self.0.goal().to_string()
    }

    /// Whether pieces fall.
    #[getter]
    fn gravity(&self) -> bool {
        self.0.has_gravity()
    }

    /// An int8 array of the board's shape: 0 is free, 1 is X, 2 is O and 3 is blocked.
    #[getter]
    fn cells<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        let numbers = self.0.digits().bytes().map(|digit| (digit - b'0') as i8).collect();
        arrays::of(py, &axes(&[], self.0.shape()), numbers)
    }

    /// Two int8 boards of 0 and 1, as in a `Batch`: the pieces of the side to move, and then the other's.
    #[getter]
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i8>> {
        let plane = |side| self.0.marks().iter().map(move |&mark| i8::from(mark == Mark::Piece(side)));
        let mover = self.0.to_move();
        arrays::of(py, &axes(&[2], self.0.shape()), plane(mover).chain(plane(!mover)).collect())
    }

    /// A flat bool array, as in a `Batch`: whether each cell may be played.
    #[getter]
    fn legal<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<bool>> {
        let mut legal = vec![false; self.0.marks().len()];
        self.0.legal_moves().for_each(|cell| legal[cell.index()] = true);
        PyArray1::from_vec(py, legal)
    }

    /// The board's lines, as an array with a row of cell indexes for each.
    fn lines<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        let (shape, lines) = (self.0.shape(), self.0.shape().lines());
        let cells = lines.iter().flat_map(|line| line.cells()).map(|cell| cell.index() as i64);
        arrays::of(py, &[lines.len(), shape.size()], cells.collect())
    }

    /// The name of a move's cell.
    ///
    /// >>> qubik.Position("4x4x4").cell_name(21)
    /// '2b2'
    #[pyo3(signature = (r#move, /))]
    fn cell_name(&self, r#move: &Bound<PyAny>) -> PyResult<String> {
        Ok(self.0.shape().cell_name(cell_of(&self.0, r#move)?))
    }

    /// The index of a move's cell.
    ///
    /// >>> qubik.Position("score-four").cell_index("b2")
    /// 53
    #[pyo3(signature = (r#move, /))]
    fn cell_index(&self, r#move: &Bound<PyAny>) -> PyResult<usize> {
        cell_of(&self.0, r#move).map(Cell::index)
    }

    /// Its image under each symmetry of the game, itself first. They all have the same value.
    ///
    /// >>> images = qubik.Position("4x4x4").play("1a1").symmetries()
    /// >>> len(images), len(set(images))
    /// (192, 16)
    fn symmetries(&self, py: Python) -> PyResult<Vec<PyPosition>> {
        py.detach(|| self.maps()?.iter().map(|map| self.with_marks(self.marks_under(map))).collect())
    }

    /// An array with a row for each of `symmetries()`, which says where each cell of that image comes from.
    ///
    /// >>> position = qubik.Position("3x3").play("a1")
    /// >>> image, row = position.symmetries()[5], position.permutations()[5]
    /// >>> bool((image.legal == position.legal[row]).all())
    /// True
    fn permutations<'py>(&self, py: Python<'py>) -> PyResult<Array<'py, i64>> {
        let maps = py.detach(|| self.maps())?;
        let cells = maps.iter().flatten().map(|cell| cell.index() as i64).collect();
        arrays::of(py, &[maps.len(), self.0.marks().len()], cells)
    }

    /// The one of `symmetries()` that stands for them all, as a key for a table.
    fn canonical(&self, py: Python) -> PyResult<PyPosition> {
        py.detach(|| {
            let maps = self.maps()?;
            let digits = |map| Vec::as_slice(map).iter().map(|&from| self.0.mark(from).digit());
            let greatest = maps.iter().max_by(|one, other| digits(one).cmp(digits(other)));
            self.with_marks(greatest.map_or_else(Vec::new, |map| self.marks_under(map)))
        })
    }

    /// The board as grids of text.
    fn diagram(&self) -> String {
        named_grids(&self.0, |_| ".".into())
    }

    fn _repr_svg_(&self) -> String {
        let (shape, mut picture) = (self.0.shape(), Picture::new(Theme::Light, PICTURE_HEIGHT));
        if shape.dimensions() == 3 {
            let board = BoardScene::new(shape, if self.0.has_gravity() { Look::Pegs } else { Look::Shelves });
            picture.add_board(&board, &self.0, board.stage.home);
        }
        picture.add_grids(&self.0);
        picture.finish(&self.0)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("Position('{}')", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (String,)) {
        (py.get_type::<PyPosition>(), (self.0.to_string(),))
    }
}
