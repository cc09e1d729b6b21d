//! The board on which the checkers of first-line proofs try moves. It uses the rules in `board` and nothing of the search.

use crate::board::{BySide, Cell, Line, Mark, Position, Shape, Side};

/// What a line's need grows by for each piece that spoils it. It is more than a line is long.
const SPOILT: u8 = 16;

pub struct Field {
    lines: &'static [Line],
    through: &'static [Vec<u16>],
    start: Tally,
    /// Where moves are tried. Copying the start into it is quicker than taking them back.
    now: Tally,
}

#[derive(Clone)]
struct Tally {
    free: Vec<bool>,
    /// The pieces that each side needs on each line.
    needs: Vec<BySide<u8>>,
    /// How many lines a side needs one piece on.
    threats: BySide<usize>,
}

impl Field {
    pub fn of(position: &Position) -> Field {
        let (shape, free) = (position.shape(), position.marks().iter().map(|&mark| mark == Mark::Free).collect());
        Field::new(shape, free, |side, line| position.missing(&shape.lines()[line], side).is_some())
    }

    /// A side completes a line that is live for it by taking its free cells.
    pub fn new(shape: Shape, free: Vec<bool>, is_live: impl Fn(Side, usize) -> bool) -> Field {
        let lines = shape.lines();
        let needs_on = |(place, line): (usize, &Line)| {
            let open = line.cells().iter().filter(|cell| free[cell.index()]).count() as u8;
            BySide::from_fn(|side| if is_live(side, place) { open } else { open + SPOILT })
        };
        let needs: Vec<_> = lines.iter().enumerate().map(needs_on).collect();
        let threats = BySide::from_fn(|side| needs.iter().filter(|needs| needs[side] == 1).count());
        let start = Tally { free, needs, threats };
        Field { lines, through: shape.places_through(), now: start.clone(), start }
    }

    pub fn is_free(&self, cell: Cell) -> bool {
        self.start.free[cell.index()]
    }

    /// Whether a side's piece on this free cell would complete a line.
    pub fn completes(&self, side: Side, cell: Cell) -> bool {
        self.start.threats[side] > 0
            && self.through[cell.index()].iter().any(|&place| self.start.needs[usize::from(place)][side] == 1)
    }

    /// Whether the winner completes a line by one of these chains, with every reply forced. The loser first takes the
    /// free cell `after`, if there is one.
    pub fn wins_by_threats(&mut self, winner: Side, after: Option<Cell>, chains: &[impl AsRef<[Cell]>]) -> bool {
        let chains = chains.iter().map(AsRef::as_ref);
        // A chain that needs the loser's cell seldom wins, so those go last.
        let is_crossed = |chain: &&[Cell]| after.is_some_and(|cell| chain.contains(&cell));
        let mut chains = chains.clone().filter(|chain| !is_crossed(chain)).chain(chains.filter(is_crossed));
        after.is_none_or(|cell| !self.completes(!winner, cell)) && chains.any(|chain| self.follow(winner, after, chain))
    }

    fn follow(&mut self, winner: Side, after: Option<Cell>, chain: &[Cell]) -> bool {
        self.now.free.copy_from_slice(&self.start.free);
        self.now.needs.copy_from_slice(&self.start.needs);
        self.now.threats = self.start.threats;
        if let Some(cell) = after {
            self.play(!winner, cell);
        }
        for &cell in chain {
            if self.now.threats[winner] > 0 || !self.now.free[cell.index()] {
                break;
            }
            let line = self.play(winner, cell).filter(|_| self.now.threats[!winner] == 0);
            // The loser cannot complete a line, so any move but this block loses at once.
            match line.and_then(|line| self.lines[line].cells().iter().find(|cell| self.now.free[cell.index()])) {
                Some(&block) => self.play(!winner, block),
                None => return false,
            };
        }
        self.now.threats[winner] > 0
    }

    /// For a move that completes no line. Gives a line on which it makes a threat.
    fn play(&mut self, side: Side, cell: Cell) -> Option<usize> {
        let (mut threat, mut made, mut blocked) = (None, 0, 0);
        for place in self.through[cell.index()].iter().map(|&place| usize::from(place)) {
            let needs = &mut self.now.needs[place];
            blocked += usize::from(needs[!side] == 1);
            needs[!side] += SPOILT;
            needs[side] -= 1;
            made += usize::from(needs[side] == 1);
            threat = if needs[side] == 1 { Some(place) } else { threat };
        }
        self.now.free[cell.index()] = false;
        self.now.threats[side] += made;
        self.now.threats[!side] -= blocked;
        threat
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;
    use rand::seq::IteratorRandom;

    use super::*;
    use crate::board::Goal;
    use crate::testing::{random_position, rng};

    /// Plays a chain out by the rules.
    fn wins(mut position: Position, winner: Side, chain: &[Cell]) -> bool {
        let mut chain = chain.iter();
        while position.outcome().is_none() && position.completing_cell(winner).is_none() {
            let is_played = chain.next().is_some_and(|&cell| position.play(cell).is_ok());
            match position.completing_cell(winner) {
                Some(block) if is_played && position.completing_cell(!winner).is_none() => {
                    position.play(block).unwrap()
                }
                _ => return false,
            }
        }
        position.outcome().is_none()
    }

    #[test]
    fn a_chain_wins_on_the_field_exactly_when_it_does_by_the_rules() {
        let (rng, mut long_wins) = (&mut rng(0), 0);
        for _ in 0..300 {
            let pieces = rng.random_range(1..8);
            let position = random_position(rng, Shape::SMALL_CUBE, Goal::FirstLine, 3, pieces);
            let (mut field, winner) = (Field::of(&position), !position.to_move());
            for after in position.free_cells() {
                let chain = position.shape().cells().sample(rng, 3);
                let expected = wins(position.after(after), winner, &chain);
                assert_eq!(field.wins_by_threats(winner, Some(after), &[chain]), expected, "{position}");
                long_wins += usize::from(expected && !wins(position.after(after), winner, &[]));
            }
        }
        assert!(long_wins > 50, "{long_wins}");
    }
}
