//! A position in the form that the search wants: sets of cells and of lines, updated move by move.

use super::bits::{Bits, Set};
use crate::board::{Mark, Position};

/// How many machine words a board's sets take.
pub trait Width: Copy + Send + Sync + 'static {
    type Cells: Set;
    type Lines: Set;
}

#[derive(Clone, Copy, Debug)]
pub struct Words<const CELLS: usize, const LINES: usize>;

impl<const CELLS: usize, const LINES: usize> Width for Words<CELLS, LINES> {
    type Cells = Bits<CELLS>;
    type Lines = Bits<LINES>;
}

/// Runs `$body` with `$W` as the narrowest [`Width`] that holds a shape.
macro_rules! with_width {
    ($shape:expr, $W:ident => $body:expr) => {
        with_width!($shape, $W => $body; (1, 2), (4, 9), (16, 53), (64, 333))
    };
    ($shape:expr, $W:ident => $body:expr; $(($cells:literal, $lines:literal)),*) => {
        $(if $shape.cell_count() <= 64 * $cells && $shape.lines().len() <= 64 * $lines {
            type $W = $crate::engine::grid::Words<$cells, $lines>;
            $body
        } else)* {
            unreachable!("the widest sets hold every playable shape")
        }
    };
}
pub(crate) use with_width;

/// One side's pieces, and how near it is to completing each line.
///
/// Each line has a three-bit counter, one bit in each of `planes`, that holds 8 less the pieces it still needs.
/// So 7 means one piece short on every size of board, and one move updates all lines at once.
#[derive(Clone, Copy, Debug)]
pub struct Camp<W: Width> {
    pub pieces: W::Cells,
    /// The lines that this side has not completed, and that hold no block and no piece of the other side.
    pub live: W::Lines,
    planes: [W::Lines; 3],
}

impl<W: Width> Camp<W> {
    /// The live lines that need exactly this many more pieces, from 1 to 8.
    #[inline(always)]
    pub fn needing(&self, pieces: usize) -> W::Lines {
        let keep = |lines: W::Lines, bit: usize| {
            if (8 - pieces) >> bit & 1 == 1 { lines & self.planes[bit] } else { lines - self.planes[bit] }
        };
        keep(keep(keep(self.live, 0), 1), 2)
    }

    #[inline(always)]
    fn add(&mut self, cell: usize, through: W::Lines) {
        self.pieces |= W::Cells::only(cell);
        let mut carry = through & self.live;
        for plane in &mut self.planes {
            (*plane, carry) = (*plane ^ carry, *plane & carry);
        }
        self.live -= carry;
    }
}

/// A position, seen by the side to move.
#[derive(Clone, Copy, Debug)]
pub struct State<W: Width> {
    pub mover: Camp<W>,
    pub waiter: Camp<W>,
    pub free: W::Cells,
}

impl<W: Width> State<W> {
    /// The same pieces with the other side to move.
    #[inline(always)]
    pub fn passed(&self) -> Self {
        State { mover: self.waiter, waiter: self.mover, free: self.free }
    }
}

/// Which cells are on which lines.
pub struct Grid<W: Width> {
    pub size: usize,
    cells_on: Vec<W::Cells>,
    lines_through: Vec<W::Lines>,
}

impl<W: Width> Grid<W> {
    pub fn of(position: &Position) -> (Grid<W>, State<W>) {
        let shape = position.shape();
        let mut grid = Grid::<W> {
            size: shape.size(),
            cells_on: shape.lines().iter().map(|line| line.cells().iter().map(|cell| cell.index()).collect()).collect(),
            lines_through: Vec::new(),
        };
        let mut through = vec![Vec::new(); shape.cell_count()];
        for (place, line) in shape.lines().iter().enumerate() {
            line.cells().iter().for_each(|cell| through[cell.index()].push(place));
        }
        grid.lines_through = through.into_iter().map(W::Lines::from_iter).collect();

        let all: W::Lines = (0..shape.lines().len()).collect();
        let planes = [0, 1, 2].map(|bit| if (8 - shape.size()) >> bit & 1 == 1 { all } else { W::Lines::EMPTY });
        let camp_of = |side| {
            let mut camp = Camp { pieces: W::Cells::EMPTY, live: all, planes };
            for (cell, &mark) in position.marks().iter().enumerate() {
                if mark == Mark::Piece(side) {
                    camp.add(cell, grid.through(cell));
                } else if mark != Mark::Free {
                    camp.live -= grid.through(cell);
                }
            }
            camp
        };
        let free = position.free_cells().map(|cell| cell.index()).collect();
        let state = State { mover: camp_of(position.to_move()), waiter: camp_of(!position.to_move()), free };
        (grid, state)
    }

    #[inline(always)]
    pub fn through(&self, cell: usize) -> W::Lines {
        self.lines_through[cell]
    }

    #[inline(always)]
    pub fn cells_on(&self, lines: W::Lines) -> W::Cells {
        lines.iter().fold(W::Cells::EMPTY, |cells, line| cells | self.cells_on[line])
    }

    /// The cells on which a side would complete a line.
    #[inline(always)]
    pub fn completing(&self, camp: &Camp<W>) -> W::Cells {
        self.cells_on(camp.needing(1)) - camp.pieces
    }

    #[inline(always)]
    pub fn play(&self, state: &State<W>, cell: usize) -> State<W> {
        let mut next = state.passed();
        next.waiter.add(cell, self.through(cell));
        next.mover.live -= self.through(cell);
        next.free -= W::Cells::only(cell);
        next
    }
}
