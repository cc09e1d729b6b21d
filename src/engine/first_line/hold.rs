//! Proves that the attacker cannot win, against a defender who only blocks.
//!
//! Leaving out the defender's own lines can only help the attacker, so a hold found here is real. In return far more
//! positions merge, and far more moves can be skipped. A hold that is not found proves nothing.
//!
//! Each hold comes with its [zone](Siege::zone). So once one attack is held, every attack outside that zone is held too.

use super::siege::{Reduced, Reducer, Siege};
use crate::engine::search::bits::Set;
use crate::engine::search::budget::{Meter, Spent};
use crate::engine::search::grid::Grid;
use crate::engine::search::keys::Topic;
use crate::engine::search::transposition::{Entry, TranspositionTable};
use crate::engine::search::width::{Width, hot};

/// How many of its heaviest cells the defender tries.
/// More would find a few more holds, but each failure would cost more, and a missed hold is no error.
const DEFENCES: usize = 4;
/// For ordering moves: what a line counts for, by the pieces it needs.
const URGENCY: [u32; 9] = [0, 96, 44, 23, 16, 8, 4, 2, 1];

/// The zone of a hold, or `None` if none was found.
type Found<W> = Result<Option<<W as Width>::Cells>, Spent>;

pub struct Hold<'a, W: Width> {
    grid: &'static Grid<W>,
    table: &'a TranspositionTable,
    reducer: Reducer<W>,
    weights: Vec<u32>,
    /// The moves of each position on the path, with their weights.
    moves: Vec<(u32, u16)>,
    last_node: u64,
}

impl<'a, W: Width> Hold<'a, W> {
    pub fn new(grid: &'static Grid<W>, table: &'a TranspositionTable) -> Self {
        let cells = grid.shape.cell_count();
        Hold { grid, table, reducer: Reducer::new(cells), weights: vec![0; cells], moves: Vec::new(), last_node: 0 }
    }

    /// Whether a hold is found in about this many nodes, with the attacker to move.
    pub fn holds(&mut self, siege: Siege<W>, nodes: u64, meter: &mut Meter) -> bool {
        self.moves.clear();
        self.last_node = meter.nodes().saturating_add(nodes);
        matches!(self.attack(siege, meter), Ok(Some(_)))
    }

    fn attack(&mut self, mut siege: Siege<W>, meter: &mut Meter) -> Found<W> {
        hot!({
            meter.add(4);
            let Ok(Reduced { private, pairs }) = self.reducer.reduce(self.grid, &mut siege, drop) else {
                return Ok(None);
            };
            let found = if self.reducer.is_light() {
                Some(siege.cells)
            } else if let Some(pairs) = self.reducer.pair_off(&siege, private) {
                Some(pairs)
            } else {
                let key = siege.key(Topic::Holds);
                if let Some(entry) = self.table.get::<W::Cells>(key) {
                    (entry.value == 1).then_some(entry.cells)
                } else {
                    let before = meter.nodes();
                    let found = self.try_attacks(&siege, siege.cells - private, meter)?;
                    let (value, cells) = (found.is_some().into(), found.unwrap_or(W::Cells::EMPTY));
                    self.table.put(key, Entry { value, cells, work: meter.work_since(before) });
                    found
                }
            };
            Ok(found.map(|zone| zone | pairs))
        })
    }

    /// `shared` is the cells on several lines. Every line has one, which is at least as good as its private cell.
    #[inline(always)]
    fn try_attacks(&mut self, siege: &Siege<W>, mut shared: W::Cells, meter: &mut Meter) -> Found<W> {
        if meter.nodes() > self.last_node {
            return Err(Spent);
        }
        let (start, mut zone) = (self.list_moves(siege, shared), W::Cells::EMPTY);
        while let Some(cell) = self.heaviest(start, shared) {
            let Some(held) = self.defend(Siege { cells: siege.cells - W::Cells::only(cell), ..*siege }, meter)? else {
                self.moves.truncate(start);
                return Ok(None);
            };
            shared &= held;
            zone |= held;
        }
        self.moves.truncate(start);
        Ok(Some(siege.zone(self.grid, zone)))
    }

    #[inline(always)]
    fn defend(&mut self, siege: Siege<W>, meter: &mut Meter) -> Found<W> {
        let mut threats = W::Cells::EMPTY;
        for line in siege.lines.iter() {
            let cells = self.grid.line(line) & siege.cells;
            if cells.count() == 1 {
                threats |= cells;
            }
        }
        let mut untried = match threats.count() {
            0 => siege.cells,
            1 => threats,
            _ => return Ok(None),
        };
        let (start, mut zone) = (self.list_moves(&siege, untried), None);
        for _ in 0..DEFENCES {
            let Some(cell) = self.heaviest(start, untried).filter(|_| zone.is_none()) else { break };
            untried -= W::Cells::only(cell);
            let next = siege.blocked(cell, self.grid.through(cell));
            zone = self.attack(next, meter)?.map(|zone| zone | W::Cells::only(cell));
        }
        self.moves.truncate(start);
        Ok(zone)
    }

    /// Adds these cells to the moves, with their weights, and gives the place of the first.
    #[inline(always)]
    fn list_moves(&mut self, siege: &Siege<W>, cells: W::Cells) -> usize {
        for line in siege.lines.iter() {
            let open = self.grid.line(line) & siege.cells;
            for cell in (open & cells).iter() {
                self.weights[cell] += URGENCY[open.count() as usize];
            }
        }
        let start = self.moves.len();
        self.moves.extend(cells.iter().map(|cell| (std::mem::take(&mut self.weights[cell]), cell as u16)));
        start
    }

    #[inline(always)]
    fn heaviest(&self, start: usize, among: W::Cells) -> Option<usize> {
        self.moves[start..].iter().filter(|&&(_, cell)| among.has(cell.into())).max().map(|&(_, cell)| cell.into())
    }
}
