//! Fair starts for 4x4x4: a few pieces from which the solver has proved the game drawn.
//!
//! The starter wins after any first move, so a swap rule would not balance it. Draws are rare and slow to find, so
//! they are listed.

use std::sync::LazyLock;

use rand::SeedableRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;

use super::{Budget, Solver, Value};
use crate::board::{Cell, Goal, Mark, Position, Rules, Shape, Side};

/// Four for each side. Draws with fewer take many seconds to prove, so analysis would not confirm them at once.
const PIECES: usize = 8;
pub const COUNT: usize = 24;
const MOST_NODES: u64 = 15_000_000;
const HEADING: &str = "# Made by `qubik make fair-starts`. Each line: the first moves of a game that is then drawn.\n";

type Moves = [Cell; PIECES];

/// Each listed start, in all its images.
static STARTS: LazyLock<Vec<Moves>> = LazyLock::new(|| {
    let symmetries = Vec::from_iter(Rules::FIRST_LINE.placement.symmetries(Shape::QUBIC));
    listed().flat_map(|moves| symmetries.iter().map(move |map| moves.map(|cell| map[cell.index()]))).collect()
});

fn listed() -> impl Iterator<Item = Moves> {
    include_str!("fair.txt").lines().skip(1).filter_map(|line| {
        Vec::from_iter(line.split(' ').filter_map(|name| Shape::QUBIC.parse_cell(name).ok())).try_into().ok()
    })
}

/// The moves from the empty board to a fair start. Whoever makes the first is then to move again.
pub fn opening(seed: u64) -> Moves {
    *STARTS.choose(&mut ChaCha8Rng::seed_from_u64(seed)).expect("a test reads the list")
}

fn after(moves: &[Cell], first: Side) -> Position {
    Position::empty(Shape::QUBIC, Goal::FirstLine, first).after_all(moves)
}

impl Position {
    /// A 4x4x4 board with four pieces of each side, from which the game is proved to be a draw. The seed picks one of
    /// thousands.
    ///
    /// ```
    /// use qubik::{Position, Side};
    ///
    /// let start = Position::fair_start(1, Side::X);
    /// assert_eq!((start.legal_moves().count(), start.to_move()), (56, Side::X));
    /// ```
    pub fn fair_start(seed: u64, to_move: Side) -> Position {
        after(&opening(seed), to_move)
    }

    pub(crate) fn is_fair_start(&self) -> bool {
        let has_the_cells = |moves: &&Moves| moves.iter().all(|&cell| self.mark(cell) != Mark::Free);
        self.shape() == Shape::QUBIC
            && self.free_cells().count() == self.marks().len() - PIECES
            && STARTS.iter().filter(has_the_cells).any(|moves| after(moves, self.to_move()) == *self)
    }
}

/// Whether nobody has two pieces on an open line, so that the game does not begin with a forced exchange.
fn is_quiet(position: &Position) -> bool {
    let is_begun = |line, side| position.missing(line, side).is_some_and(|missing| missing < 3);
    !position.shape().lines().iter().any(|line| Side::BOTH.into_iter().any(|side| is_begun(line, side)))
}

fn is_drawn(position: &Position) -> bool {
    Solver::new().solve(position, Budget::nodes(MOST_NODES)).value == Some(Value::Draw)
}

/// Tries random starts until so many are drawn, and writes the list.
pub fn make(count: usize) -> String {
    let (mut cells, mut rng) = (Vec::from_iter(Shape::QUBIC.cells()), ChaCha8Rng::seed_from_u64(1));
    let tries = std::iter::repeat_with(|| cells.partial_shuffle(&mut rng, PIECES).0.to_vec());
    let is_fair = |moves: &Vec<Cell>| {
        let mut position = Position::new(Shape::QUBIC, Goal::FirstLine);
        moves.iter().all(|&cell| position.play(cell).is_ok()) && is_quiet(&position) && is_drawn(&position)
    };
    let lines = tries.filter(is_fair).take(count).map(|moves| Shape::QUBIC.cell_names(&moves) + "\n");
    lines.fold(HEADING.into(), |list, line| list + &line)
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn every_listed_start_is_quiet_and_drawn() {
        assert_eq!(listed().count(), COUNT);
        for start in listed().map(|moves| after(&moves, Side::X)) {
            assert!(is_quiet(&start) && is_drawn(&start), "{start}");
        }
        assert_eq!(HashSet::<_>::from_iter(STARTS.iter().map(|moves| after(moves, Side::X))).len(), 192 * COUNT);
    }

    #[test]
    fn a_fair_start_is_known_again_but_not_with_another_side_to_move_or_other_rules() {
        for (seed, side) in [(1, Side::X), (2, Side::O)] {
            let start = Position::fair_start(seed, side);
            let with = |goal, side| Position::from_marks(Shape::QUBIC, goal, start.marks().to_vec(), side).unwrap();
            assert!(start.is_fair_start() && start.to_move() == side);
            assert!(!with(Goal::FirstLine, !side).is_fair_start() && !with(Goal::MostLines, side).is_fair_start());
        }
        assert!(!Position::new(Shape::QUBIC, Goal::FirstLine).is_fair_start());
    }
}
