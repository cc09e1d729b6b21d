//! The game in which the defender only blocks, and what both of its searches see without trying a move.
//!
//! `hold.rs` searches it at many nodes of the proof search, and gives up early. `breaker.rs` does more at each node, for
//! the harder sieges of pavings and certificates.

use super::pairing::Pairing;
use crate::engine::search::bits::Set;
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::keys::{Key, Topic};
use crate::engine::search::width::Width;

/// The attacker is to move, and wins by taking all that one of these lines has of these cells.
#[derive(Clone, Copy)]
pub struct Siege<W: Width> {
    pub lines: W::Lines,
    pub cells: W::Cells,
}

/// Which cells are on which lines, on a whole board or in a patch of one.
pub trait Incidence<W: Width> {
    fn line(&self, line: usize) -> W::Cells;

    /// The cells on at least one of these lines, and those on at least two.
    fn crossings(&self, lines: W::Lines) -> (W::Cells, W::Cells);
}

impl<W: Width> Incidence<W> for Grid<W> {
    #[inline(always)]
    fn line(&self, line: usize) -> W::Cells {
        Grid::line(self, line)
    }

    #[inline(always)]
    fn crossings(&self, lines: W::Lines) -> (W::Cells, W::Cells) {
        Grid::crossings(self, lines)
    }
}

impl<W: Width> Siege<W> {
    /// With the mover as the attacker.
    #[inline(always)]
    pub fn of(state: &State<W>) -> Self {
        Siege { lines: state.mover.live, cells: state.free }
    }

    #[inline(always)]
    pub fn key(&self, topic: Topic) -> Key {
        Key::of(topic, &[self.lines.words(), self.cells.words()])
    }

    /// After the defender takes a cell, which is on these lines.
    #[inline(always)]
    pub fn blocked(&self, cell: usize, through: W::Lines) -> Self {
        Siege { lines: self.lines - through, cells: self.cells - W::Cells::only(cell) }
    }

    /// The *zone* of a hold: cells such that it still stands if the attacker is given all the others. `used` is the cells
    /// that its answers use. A line with fewer than two of those could be completed at once, so its own are added.
    #[inline(always)]
    pub fn zone(&self, board: &impl Incidence<W>, mut used: W::Cells) -> W::Cells {
        for line in self.lines.iter() {
            let cells = board.line(line) & self.cells;
            if (cells & used).count() < 2 {
                used |= cells;
            }
        }
        used
    }
}

#[derive(Clone, Copy)]
pub struct Reduced<S> {
    /// The cells that are on only one of the lines that are left.
    pub private: S,
    /// The cells that were set aside for the other lines.
    pub pairs: S,
}

/// Reduces a siege, and then answers questions about what is left of it.
pub struct Reducer<W: Width> {
    pairing: Pairing,
    /// The cells of each line that is left.
    open: Vec<W::Cells>,
}

impl<W: Width> Reducer<W> {
    pub fn new(cells: usize) -> Self {
        Reducer { pairing: Pairing::new(cells), open: Vec::new() }
    }

    /// Drops the lines that a pair plainly takes care of. `concede` is told each line whose pair has a cell that other
    /// lines share. The error is a line that the attacker completes.
    #[inline(always)]
    pub fn reduce(
        &mut self,
        board: &impl Incidence<W>,
        siege: &mut Siege<W>,
        mut concede: impl FnMut(usize),
    ) -> Result<Reduced<W::Cells>, usize> {
        let mut pairs = W::Cells::EMPTY;
        loop {
            let (once, twice) = board.crossings(siege.lines);
            siege.cells &= once;
            let (private, before) = (siege.cells - twice, siege.lines);
            self.open.clear();
            for line in before.iter() {
                let cells = board.line(line) & siege.cells;
                let pair = match (cells.count(), (cells & private).count()) {
                    (..2, _) => return Err(line),
                    (_, 2..) => (cells & private).iter().take(2).collect(),
                    // The attacker may as well take the shared cell now: the forced reply blocks no other line.
                    (2, 1) => {
                        concede(line);
                        cells
                    }
                    _ => {
                        self.open.push(cells);
                        continue;
                    }
                };
                siege.lines -= W::Lines::only(line);
                siege.cells -= pair;
                pairs |= pair;
            }
            if siege.lines == before {
                return Ok(Reduced { private, pairs });
            }
        }
    }

    /// Erdős and Selfridge: if 2^-needed sums to less than a half over the lines, taking the heaviest cell holds.
    #[inline(always)]
    pub fn is_light(&self) -> bool {
        let room = self.open.iter().try_fold(128u32, |room, cells| room.checked_sub(256 >> cells.count()));
        room.is_some_and(|room| room > 0)
    }

    /// The cells of a pairing of the lines, if they have one.
    #[inline(always)]
    pub fn pair_off(&mut self, siege: &Siege<W>, private: W::Cells) -> Option<W::Cells> {
        if 2 * siege.lines.count() <= siege.cells.count() { self.pairing.find(&self.open, private) } else { None }
    }

    /// The lines that need two pieces.
    #[inline(always)]
    pub fn short_lines(&self, siege: &Siege<W>) -> W::Lines {
        let mut short = W::Lines::EMPTY;
        for (line, cells) in siege.lines.iter().zip(&self.open) {
            if cells.count() == 2 {
                short.insert(line);
            }
        }
        short
    }
}
