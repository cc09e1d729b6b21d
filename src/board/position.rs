use super::{BySide, Cell, Goal, GoalError, Line, Outcome, Placement, Rules, Shape, ShapeError, Side, Symmetry};

/// What is on a cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Mark {
    /// Nothing yet.
    Free,
    /// One side's piece.
    Piece(Side),
    /// A block: nobody may play here, and no line through here counts.
    Blocked,
}

/// A board with its rules, its pieces and the side to move. It is written `SHAPE GOAL [gravity] CELLS SIDE`.
///
/// The cells are in index order, as `.` `x` `o` `#` or as `0` `1` `2` `3`, and slashes and spaces among them do not
/// matter. A shape alone is the empty board. With cells, the rest may be left out: a cube, `first-line`, and the side
/// with fewer pieces, or X on a tie. `score-four` stands for `4x4x4 first-line gravity`.
///
/// ```
/// use qubik::{Outcome, Position, Side};
///
/// let mut position: Position = "3x3 xx. oo. ...".parse()?;
/// position.play(position.shape().parse_cell("c1")?)?;
/// assert_eq!(position.outcome(), Some(Outcome::Win(Side::X)));
/// assert_eq!(position.to_string(), "3x3 first-line xxxoo.... o");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    shape: Shape,
    rules: Rules,
    marks: Vec<Mark>,
    to_move: Side,
    free: usize,
    lines_made: BySide<usize>,
}

/// Why a position was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum PositionError {
    #[error("the position is empty: give a shape such as 4x4x4, or the cells")]
    Empty,
    #[error(transparent)]
    Shape(#[from] ShapeError),
    #[error(transparent)]
    Goal(#[from] GoalError),
    #[error("cell {number} is {found:?}: use . x o # or the digits 0 1 2 3")]
    UnknownMark { found: char, number: usize },
    #[error("the cells mix letters and digits (at cell {number}), so 0 could be free or an O: use . x o # or 0 1 2 3")]
    MixedMarks { number: usize },
    #[error("wrong length: {shape} has {} cells, but {found} were given", shape.cell_count())]
    WrongLength { shape: Shape, found: usize },
    #[error(
        "wrong length: {found} cells do not make a cube (27 for 3x3x3, 64 for 4x4x4); for another board, give its shape"
    )]
    NotACube { found: usize },
    #[error(
        "impossible counts: X (player 1) has {x} pieces and O (player 2) has {o}, but they can differ by one at most"
    )]
    ImpossibleCounts { x: usize, o: usize },
    #[error("impossible counts: it cannot be {side}'s turn, since {side} already has one more piece than {}", !*side)]
    OutOfTurn { side: Side },
    #[error("both sides have a line, but the first line ends the game")]
    BothWon,
    #[error("{side} has already won with {line}, so {} cannot have moved last", !*side)]
    PlayedOn { side: Side, line: String },
    #[error("{side} has already lost with {line}, so {} cannot have moved last", !*side)]
    PlayedOnAfterLoss { side: Side, line: String },
    #[error("{side}'s last move cannot have completed {line}, so the game would have ended before it")]
    EndedEarlier { side: Side, line: String },
    #[error("'{0}' cannot follow the goal: only gravity, the cells and the side to move can")]
    AfterGoal(String),
    #[error("gravity needs a board of two or three dimensions, and {shape} has {}", shape.dimensions())]
    NoWayDown { shape: Shape },
    #[error("the piece on {name} is floating: under gravity it would fall to {below}")]
    Floating { name: String, below: String },
}

/// Why a move was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs, reason = "each message says what its variant means")]
pub enum MoveError {
    #[error("the game is over: {side} has already won with {line}")]
    Won { side: Side, line: String },
    #[error("the game is over: the board is full")]
    Full,
    #[error("{shape} has no cell with index {index}")]
    OffBoard { shape: Shape, index: usize },
    #[error("{name} is taken")]
    Taken { name: String },
    #[error("{name} is blocked")]
    Blocked { name: String },
    #[error("the game is over: {side} has already lost with {line}")]
    Lost { side: Side, line: String },
    #[error("{name} cannot be played yet: a piece there would fall to {below}")]
    Floating { name: String, below: String },
}

impl Position {
    /// The empty board, with X to move.
    pub fn new(shape: Shape, goal: Goal) -> Position {
        Position::empty(shape, goal, Side::X)
    }

    /// The shape must have passed `Placement::check_shape`.
    pub(crate) fn empty(shape: Shape, rules: impl Into<Rules>, to_move: Side) -> Position {
        let (rules, free): (Rules, _) = (rules.into(), shape.cell_count());
        debug_assert_eq!(rules.placement.check_shape(shape), Ok(()));
        Position { shape, rules, marks: vec![Mark::Free; free], to_move, free, lines_made: BySide::default() }
    }

    /// A position from its marks in index order. Either side may have begun.
    pub fn from_marks(shape: Shape, goal: Goal, marks: Vec<Mark>, to_move: Side) -> Result<Position, PositionError> {
        Position::under(shape, Rules::of(goal), marks, to_move)
    }

    /// The same board with gravity: a piece falls to the lowest free cell of its column, towards the last layer of a
    /// cube or the last row of a flat board. Other boards are refused, and so is a piece that floats.
    ///
    /// ```
    /// use qubik::{Goal, Position, Shape};
    ///
    /// let mut position = Position::new(Shape::QUBIC, Goal::FirstLine).with_gravity()?;
    /// assert_eq!(position, "score-four".parse()?);
    /// assert_eq!((position.legal_moves().count(), position.free_cells().count()), (16, 64));
    ///
    /// let cell = |name| Shape::QUBIC.parse_cell(name);
    /// assert!(position.has_gravity() && position.play(cell("3c2")?).is_err());
    /// position.play(cell("4c2")?)?;
    /// position.play(cell("3c2")?)?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn with_gravity(self) -> Result<Position, PositionError> {
        Position::under(self.shape, Rules::with_gravity(self.rules.goal), self.marks, self.to_move)
    }

    /// [`Position::from_marks`], for any rules. It does not ask whether the pieces could have been dropped in turn, so
    /// that a position can be composed.
    pub(crate) fn under(
        shape: Shape,
        rules: Rules,
        marks: Vec<Mark>,
        to_move: Side,
    ) -> Result<Position, PositionError> {
        rules.placement.check_shape(shape)?;
        if marks.len() != shape.cell_count() {
            return Err(PositionError::WrongLength { shape, found: marks.len() });
        }
        let floating = shape.cells().filter(|cell| matches!(marks[cell.index()], Mark::Piece(_)));
        if let Some((cell, below)) = floating.flat_map(|it| Some((it, rules.placement.fall(shape, &marks, it)?))).last()
        {
            return Err(PositionError::Floating { name: shape.cell_name(cell), below: shape.cell_name(below) });
        }
        let count = |mark| marks.iter().filter(|&&other| other == mark).count();
        let (pieces, free) = (BySide::from_fn(|side| count(Mark::Piece(side))), count(Mark::Free));
        if pieces.x.abs_diff(pieces.o) > 1 {
            return Err(PositionError::ImpossibleCounts { x: pieces.x, o: pieces.o });
        }
        let mut position = Position { shape, rules, marks, to_move, free, lines_made: BySide::default() };
        position.lines_made = BySide::from_fn(|side| position.lines_of(side).count());
        if let Some(line) = position.lines_of(to_move).next().filter(|_| rules.ends_at_a_line()) {
            let (side, line) = (to_move, shape.cell_names(line.cells()));
            return Err(match position.lines_made[!to_move] {
                0 if rules.shuns_lines() => PositionError::PlayedOnAfterLoss { side, line },
                0 => PositionError::PlayedOn { side, line },
                _ => PositionError::BothWon,
            });
        }
        if pieces[to_move] > pieces[!to_move] {
            return Err(PositionError::OutOfTurn { side: to_move });
        }
        position.check_last_move().map(|()| position)
    }

    /// Where a line ends the game, one last piece must have completed them all.
    fn check_last_move(&self) -> Result<(), PositionError> {
        match self.rules {
            // Release 0.1.0 reads such a first-line board as won, so it stays readable.
            Rules::FIRST_LINE | Rules { goal: Goal::MostLines, .. } => return Ok(()),
            Rules::FIRST_LINE_GRAVITY | Rules { goal: Goal::AvoidLine, .. } => {}
        }
        let (side, shape) = (!self.to_move, self.shape);
        let mut last: Vec<Cell> = shape.cells().collect();
        for line in self.lines_of(side) {
            last.retain(|cell| line.cells().contains(cell) && !self.rules.placement.buries(shape, &self.marks, *cell));
            if last.is_empty() {
                return Err(PositionError::EndedEarlier { side, line: shape.cell_names(line.cells()) });
            }
        }
        Ok(())
    }

    /// The board's shape.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// How the game is won.
    pub fn goal(&self) -> Goal {
        self.rules.goal
    }

    /// Whether pieces fall. See [`Position::with_gravity`].
    pub fn has_gravity(&self) -> bool {
        self.rules.placement.falls()
    }

    pub(crate) fn rules(&self) -> Rules {
        self.rules
    }

    /// Whose turn it is, or would be if the game were not over.
    pub fn to_move(&self) -> Side {
        self.to_move
    }

    /// What is on each cell, in index order.
    pub fn marks(&self) -> &[Mark] {
        &self.marks
    }

    pub(crate) fn mark(&self, cell: Cell) -> Mark {
        self.marks[cell.index()]
    }

    /// Whether it has no piece and no block.
    pub(crate) fn is_bare(&self) -> bool {
        self.free == self.marks.len()
    }

    /// Whether it is of the classic game: 4x4x4 under first-line, with no gravity and no block.
    pub(crate) fn is_qubic(&self) -> bool {
        match self.rules {
            Rules::FIRST_LINE => self.shape == Shape::QUBIC && !self.marks.contains(&Mark::Blocked),
            Rules::MOST_LINES | Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => false,
        }
    }

    /// Whether a symmetry leaves its pieces and blocks as they are.
    pub(crate) fn is_kept_by(&self, symmetry: &Symmetry) -> bool {
        self.marks.iter().zip(symmetry).all(|(&mark, &to)| self.mark(to) == mark)
    }

    /// A letter for each cell, as the page takes them.
    pub(crate) fn letters(&self) -> String {
        self.marks.iter().map(|mark| mark.letter()).collect()
    }

    /// A digit for each cell, as links and function bots take them.
    pub(crate) fn digits(&self) -> String {
        self.marks.iter().map(|mark| mark.digit()).collect()
    }

    /// The cells with nothing on them. Under gravity only some of them are [legal moves](Position::legal_moves).
    pub fn free_cells(&self) -> impl Iterator<Item = Cell> {
        self.shape.cells().filter(|&cell| self.mark(cell) == Mark::Free)
    }

    /// The cells that [`Position::play`] accepts, in index order. There are none once the game is over.
    pub fn legal_moves(&self) -> impl Iterator<Item = Cell> {
        let goes_on = self.outcome().is_none();
        self.shape.cells().filter(move |&cell| goes_on && self.takes_a_piece(cell))
    }

    fn takes_a_piece(&self, cell: Cell) -> bool {
        self.mark(cell) == Mark::Free && self.rules.placement.fall(self.shape, &self.marks, cell).is_none()
    }

    /// Where a piece would come to rest in the column that holds this cell, unless that is full.
    pub(crate) fn landing(&self, cell: Cell) -> Option<Cell> {
        self.shape.column(cell).find(|&low| self.mark(low) == Mark::Free)
    }

    /// The lines that a side has completed.
    pub fn lines_of(&self, side: Side) -> impl Iterator<Item = &'static Line> {
        self.shape.lines().iter().filter(move |line| self.missing(line, side) == Some(0))
    }

    /// The completed lines of the side to move, less those of the other.
    pub(crate) fn lead(&self) -> i32 {
        self.lines_made[self.to_move] as i32 - self.lines_made[!self.to_move] as i32
    }

    /// What the lines made so far are worth to the side to move: the lead if lines are counted, and else 1, 0 or -1.
    pub(crate) fn score(&self) -> i32 {
        match self.rules.goal {
            Goal::FirstLine => self.lead().signum(),
            Goal::MostLines => self.lead(),
            Goal::AvoidLine => -self.lead().signum(),
        }
    }

    /// The pieces that a side still needs on a line, or `None` if it can never complete it.
    pub(crate) fn missing(&self, line: &Line, side: Side) -> Option<usize> {
        line.cells().iter().try_fold(0, |missing, &cell| match self.mark(cell) {
            Mark::Free => Some(missing + 1),
            mark => (mark == Mark::Piece(side)).then_some(missing),
        })
    }

    /// The free cells on which a side would complete a line. Under gravity, only those that can be played now.
    pub fn completing_cells(&self, side: Side) -> impl Iterator<Item = Cell> {
        let completes = move |cell| self.shape.lines_through(cell).any(|line| self.missing(line, side) == Some(1));
        self.shape.cells().filter(move |&cell| self.takes_a_piece(cell) && completes(cell))
    }

    /// One of the [`Position::completing_cells`], found faster.
    pub(crate) fn completing_cell(&self, side: Side) -> Option<Cell> {
        let lines = self.shape.lines().iter().filter(|line| self.missing(line, side) == Some(1));
        lines.flat_map(Line::cells).copied().find(|&cell| self.takes_a_piece(cell))
    }

    /// How the game ended, or `None` while it goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.rules.outcome(self.lines_made, self.free == 0)
    }

    /// Says why there is no move to make, if there is none.
    pub(crate) fn check_unfinished(&self) -> Result<(), MoveError> {
        let Some(outcome) = self.outcome() else { return Ok(()) };
        Err(match self.last_line().map(|(side, line)| (side, self.shape.cell_names(line.cells()))) {
            Some((side, line)) if outcome == Outcome::Win(side) => MoveError::Won { side, line },
            Some((side, line)) => MoveError::Lost { side, line },
            None => MoveError::Full,
        })
    }

    /// A line that ended the game, and whose it is: under avoid-line, the loser's.
    pub(crate) fn last_line(&self) -> Option<(Side, &'static Line)> {
        let side = !self.to_move;
        Some((side, self.lines_of(side).next().filter(|_| self.rules.ends_at_a_line())?))
    }

    /// Puts a piece of the side to move on a cell. A refused move changes nothing.
    pub fn play(&mut self, cell: Cell) -> Result<(), MoveError> {
        self.check_unfinished()?;
        match self.marks.get(cell.index()) {
            None => return Err(MoveError::OffBoard { shape: self.shape, index: cell.index() }),
            Some(Mark::Piece(_)) => return Err(MoveError::Taken { name: self.shape.cell_name(cell) }),
            Some(Mark::Blocked) => return Err(MoveError::Blocked { name: self.shape.cell_name(cell) }),
            Some(Mark::Free) => {}
        }
        if let Some(below) = self.rules.placement.fall(self.shape, &self.marks, cell) {
            return Err(MoveError::Floating { name: self.shape.cell_name(cell), below: self.shape.cell_name(below) });
        }
        let side = self.to_move;
        self.marks[cell.index()] = Mark::Piece(side);
        self.free -= 1;
        self.lines_made[side] +=
            self.shape.lines_through(cell).filter(|line| self.missing(line, side) == Some(0)).count();
        self.to_move = !side;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn after(start: &str, moves: &str) -> Result<Position, MoveError> {
        let mut position: Position = start.parse().unwrap();
        for name in moves.split_whitespace() {
            position.play(position.shape().parse_cell(name).unwrap())?;
        }
        Ok(position)
    }

    #[test]
    fn the_legal_moves_are_the_cells_that_can_be_played() {
        for (text, count) in [("3x3 x#. .o. ...", 6), ("3x3 xxx oo. ...", 0), ("3x3 most-lines xxx oo. ...", 4)] {
            let position: Position = text.parse().unwrap();
            let played: Vec<Cell> =
                position.shape().cells().filter(|&cell| position.clone().play(cell).is_ok()).collect();
            assert_eq!((played.len(), &played), (count, &position.legal_moves().collect()), "{text}");
        }
    }

    #[test]
    fn a_line_through_a_block_never_counts() {
        let position = after("3x3 .#. ... ...", "a1 a2 c1").unwrap();
        assert_eq!(position.outcome(), None);
        assert_eq!(position.completing_cells(Side::X).count(), 0);
    }

    #[test]
    fn most_lines_goes_on_until_the_board_is_full() {
        assert_eq!(after("3x3 most-lines", "a1 a2 b1 b2 c1").unwrap().outcome(), None);
        assert_eq!(after("3x3 most-lines", "a1 a2 b1 b2 c1 c2 a3 b3 c3").unwrap().outcome(), Some(Outcome::Draw));
        let two_lines = after("3x3 most-lines", "a1 b2 b1 c2 c1 b3 a2 c3 a3").unwrap();
        assert_eq!((two_lines.outcome(), two_lines.lines_of(Side::X).count()), (Some(Outcome::Win(Side::X)), 2));
    }

    #[test]
    fn refused_moves_name_their_cause() {
        let refusal = |start, moves| after(start, moves).unwrap_err().to_string();
        assert_eq!(refusal("3x3", "b2 b2"), "b2 is taken");
        assert_eq!(refusal("3x3 #........", "a1"), "a1 is blocked");
        assert_eq!(refusal("3x3 xxx oo. ...", "c2"), "the game is over: X has already won with a1 b1 c1");
        assert_eq!(refusal("3x3 avoid-line xxx oo. ...", "c2"), "the game is over: X has already lost with a1 b1 c1");
        assert_eq!(refusal("score-four", "4c2 1c2"), "1c2 cannot be played yet: a piece there would fall to 3c2");
        assert_eq!(refusal("3x3 gravity ... #.. ...", "a1"), "a1 cannot be played yet: a piece there would fall to a3");
        assert_eq!(refusal("3x3 xox xox oxo", "a1"), "the game is over: the board is full");
        let off_board = after("3x3", "").unwrap().play(Cell::new(9));
        assert_eq!(off_board.unwrap_err().to_string(), "3x3 has no cell with index 9");
    }
}
