//! Level 8's opening book for 4x4x4: the quiet moves of a proof that the starter wins. The solver never reads it.

use std::collections::{BTreeMap, HashMap};
use std::sync::LazyLock;

use rand::Rng;
use rand::seq::IteratorRandom;

use super::strongest::urgent_move;
use crate::board::{Cell, Goal, Position, Shape};
use crate::engine::search::bits::Set;
use crate::engine::search::budget::{Account, Budget};
use crate::engine::search::grid::Grid;
use crate::engine::search::keys::{Frame, Keys, Symmetries};
use crate::engine::search::width::{Narrow, Width};
use crate::engine::{ProofError, Solver};

type Cells = <Narrow as Width>::Cells;

const HEADING: &str = "# Made by `qubik make book`. Each line: the mover's cells; the other side's; a winning move.\n";

/// Winning moves, by the mover's pieces and the other side's.
static BOOK: LazyLock<HashMap<[Cells; 2], Cell>> = LazyLock::new(|| {
    let cells = |names: &str| -> Cells {
        names
            .split_whitespace()
            .map(|name| Shape::QUBIC.parse_cell(name).expect("a test reads the book").index())
            .collect()
    };
    let entry = |line: &str| {
        let mut parts = line.split(';').map(cells);
        Some(([parts.next()?, parts.next()?], Cell::new(parts.next()?.first()?)))
    };
    include_str!("book.txt").lines().skip(1).filter_map(entry).collect()
});

/// Every move that the book gives, under any symmetry.
fn moves(position: &Position) -> Vec<Cell> {
    if !position.is_qubic() {
        return Vec::new();
    }
    let state = Grid::<Narrow>::of(Shape::QUBIC).state(position);
    let symmetries = Symmetries::of(Shape::QUBIC, position.rules().placement);
    let look_up = |frame| {
        let cell =
            BOOK.get(&[state.mover.pieces, state.waiter.pieces].map(|pieces| symmetries.image(pieces, frame)))?;
        symmetries.source(Cells::only(cell.index()), frame, state.free).first().map(Cell::new)
    };
    (0..symmetries.maps.len() as u16).map(Frame).filter_map(look_up).collect()
}

pub fn choose(position: &Position, rng: &mut impl Rng) -> Option<Cell> {
    moves(position).into_iter().choose(rng)
}

/// Proves the empty board, and writes the book.
pub fn make() -> Result<String, ProofError> {
    let proof = Solver::new().prove(&Position::new(Shape::QUBIC, Goal::FirstLine), Budget::UNLIMITED)?;
    let (grid, account) = (Grid::<Narrow>::of(Shape::QUBIC), Account::new(Budget::UNLIMITED, Shape::QUBIC));
    let mut keys = Keys::new(grid);
    let mut entries = BTreeMap::new();
    for (position, cell) in proof.choices() {
        let state = grid.state(&position);
        if urgent_move(grid, &state, &account).is_none() {
            let ([mover, waiter, _], frame) = keys.least_image(&state);
            let play = keys.symmetries.image(Cells::only(cell.index()), frame);
            entries.insert((mover.count(), mover, waiter), play);
        }
    }
    let names = |cells: Cells| Shape::QUBIC.cell_names(&cells.iter().map(Cell::new).collect::<Vec<_>>());
    let lines = entries.into_iter().map(|((_, mover, waiter), play)| [mover, waiter, play].map(names).join(";") + "\n");
    Ok(lines.fold(HEADING.into(), |book, line| book + &line))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    /// Follows level 8's first steps against every defence, so it must never be left without a move.
    #[test]
    fn the_book_wins_against_every_defence() {
        let (grid, account) = (Grid::<Narrow>::of(Shape::QUBIC), Account::new(Budget::UNLIMITED, Shape::QUBIC));
        let (mut keys, mut seen) = (Keys::new(grid), BTreeSet::new());
        let (mut open, mut used) = (vec![Position::new(Shape::QUBIC, Goal::FirstLine)], 0);
        while let Some(position) = open.pop() {
            let state = grid.state(&position);
            let must_block = state.mover.needing(1).is_empty() && !state.waiter.needing(1).is_empty();
            let choices = match urgent_move(grid, &state, &account) {
                Some((cell, _)) if must_block => vec![Cell::new(cell)],
                Some(_) => continue,
                None => moves(&position),
            };
            assert!(!choices.is_empty(), "no move for {position}");
            used += usize::from(!must_block);
            for cell in choices {
                let after = position.after(cell);
                if !seen.insert(keys.least_image(&grid.state(&after)).0) {
                    continue;
                }
                for defence in after.legal_moves() {
                    let next = after.after(defence);
                    assert_eq!(next.outcome(), None, "{next}");
                    open.push(next);
                }
            }
        }
        assert!(used >= BOOK.len() / 2 && BOOK.len() == include_str!("book.txt").lines().count() - 1);
    }
}
