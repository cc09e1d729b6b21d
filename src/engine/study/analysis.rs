//! The worth of every move of a position.

use super::survey::{Link, Survey};
use super::{Effort, Task, Worth};
use crate::board::{Cell, Position, Symmetry};
use crate::engine::search::keys::Symmetries;
use crate::engine::{Budget, Solver};

pub struct Analysis(Survey);

impl Analysis {
    /// Moves that a symmetry of the position takes to each other are searched once.
    pub fn new(position: &Position) -> Analysis {
        let all = Symmetries::of(position.shape(), position.rules().placement);
        let symmetries: Vec<&Symmetry> = all.maps.iter().filter(|map| position.is_kept_by(map)).collect();
        let (mut positions, mut links) = (vec![position.clone()], Vec::<Link>::new());
        for cell in position.legal_moves() {
            let twin = |map: &&Symmetry| links.binary_search_by_key(&map[cell.index()], |link| link.cell).ok();
            let to = symmetries.iter().find_map(twin).map(|twin| links[twin].to).unwrap_or_else(|| {
                positions.push(position.after(cell));
                positions.len() - 1
            });
            links.push(Link { from: 0, cell, to });
        }
        Analysis(Survey::new(positions, links, true))
    }

    /// An analysis with a first estimate for every move, which takes no search and no table.
    pub fn estimated(position: &Position) -> Analysis {
        let (mut analysis, mut solver) = (Analysis::new(position), Solver::new());
        analysis.0.estimate_all(&mut Effort::new(&mut solver, Budget::UNLIMITED));
        analysis
    }

    pub fn position(&self) -> &Position {
        self.0.position(0)
    }

    /// Each legal move in order, with its worth to the side that plays there.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, Worth)> {
        self.0.links.iter().map(|link| (link.cell, self.0.worth(link.to).of_last_move()))
    }

    /// The same, best first.
    pub fn ranked(&self) -> Vec<(Cell, Worth)> {
        let mut cells: Vec<_> = self.cells().collect();
        cells.sort_by(|(_, one), (_, other)| other.compare(one));
        cells
    }

    /// The position's, for the side to move. Its length and its estimate are those of the best move.
    pub fn worth(&self) -> Worth {
        let worth = self.0.worth(0);
        match self.cells().map(|(_, worth)| worth).max_by(Worth::compare) {
            Some(best) if best.value() == worth.value() => Worth { within: best.within, guess: best.guess, ..worth },
            Some(best) => Worth { guess: best.guess, ..worth },
            None => worth,
        }
    }
}

impl Task for Analysis {
    fn step(&mut self, effort: &mut Effort) {
        self.0.step(effort);
    }

    fn is_done(&self) -> bool {
        self.0.is_done()
    }
}
