//! The board on which the checkers of first-line proofs try moves. It uses the rules in `board` and nothing of the search.

use crate::board::{BySide, Cell, Line, Mark, Position, Shape, Side};

/// What a line's need grows by for each piece that spoils it. It is more than a line is long.
const SPOILT: u8 = 16;

pub struct Field {
    lines: &'static [Line],
    through: &'static [Vec<u16>],
    free: Vec<bool>,
    /// The pieces that a side needs on each line.
    needs: BySide<Vec<u8>>,
    /// How many lines a side needs one piece on.
    threats: BySide<usize>,
    played: Vec<(Side, Cell)>,
}

impl Field {
    pub fn of(position: &Position) -> Field {
        let (shape, free) = (position.shape(), position.marks().iter().map(|&mark| mark == Mark::Free).collect());
        Field::new(shape, free, |side, line| position.missing(&shape.lines()[line], side).is_some())
    }

    /// A side completes a line that is live for it by taking its free cells.
    pub fn new(shape: Shape, free: Vec<bool>, is_live: impl Fn(Side, usize) -> bool) -> Field {
        let lines = shape.lines();
        let need = |side, place: usize| {
            let open = lines[place].cells().iter().filter(|cell| free[cell.index()]).count() as u8;
            if is_live(side, place) { open } else { open + SPOILT }
        };
        let needs = BySide::from_fn(|side| (0..lines.len()).map(|place| need(side, place)).collect::<Vec<_>>());
        let threats = BySide::from_fn(|side| needs[side].iter().filter(|&&need| need == 1).count());
        Field { lines, through: shape.places_through(), free, needs, threats, played: Vec::new() }
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.free[cell.index()]
    }

    /// Whether a side's piece on this free cell would complete a line.
    pub fn completes(&self, side: Side, cell: Cell) -> bool {
        self.threat_through(side, cell).is_some()
    }

    /// Whether, after the loser takes a free cell, the winner wins by a chain. The field is left as it was.
    pub fn wins_by_threats(&mut self, winner: Side, after: Cell, chain: &[Cell]) -> bool {
        if self.completes(!winner, after) {
            return false;
        }
        self.play(!winner, after);
        let wins = self.follow(winner, chain);
        while let Some((side, cell)) = self.played.pop() {
            self.free[cell.index()] = true;
            self.change(side, cell, |need| need + 1);
            self.change(!side, cell, |need| need - SPOILT);
        }
        wins
    }

    /// Whether the winner, moving now, completes a line after these moves, with every reply forced.
    pub fn follow(&mut self, winner: Side, chain: &[Cell]) -> bool {
        for &cell in chain {
            if self.threats[winner] > 0 || !self.is_free(cell) {
                break;
            }
            self.play(winner, cell);
            let line = self.threat_through(winner, cell).filter(|_| self.threats[!winner] == 0);
            // The loser cannot complete a line, so any move but this block loses at once.
            match line.and_then(|line| line.cells().iter().find(|&&cell| self.is_free(cell))) {
                Some(&block) => self.play(!winner, block),
                None => return false,
            }
        }
        self.threats[winner] > 0
    }

    fn threat_through(&self, side: Side, cell: Cell) -> Option<&'static Line> {
        let mut places = self.through[cell.index()].iter().map(|&place| usize::from(place));
        places.find(|&place| self.needs[side][place] == 1).map(|place| &self.lines[place])
    }

    fn play(&mut self, side: Side, cell: Cell) {
        self.free[cell.index()] = false;
        self.change(side, cell, |need| need - 1);
        self.change(!side, cell, |need| need + SPOILT);
        self.played.push((side, cell));
    }

    fn change(&mut self, side: Side, cell: Cell, change: impl Fn(u8) -> u8) {
        let (needs, threats) = (&mut self.needs[side], &mut self.threats[side]);
        for &place in &self.through[cell.index()] {
            let need = &mut needs[usize::from(place)];
            *threats -= usize::from(*need == 1);
            *need = change(*need);
            *threats += usize::from(*need == 1);
        }
    }
}
