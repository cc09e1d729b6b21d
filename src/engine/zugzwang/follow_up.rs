//! What the waiter gets under gravity by answering each move on top of it. The idea is Victor Allis's, for Connect Four.
//!
//! Each column's free cells are paired from the top down. The mover must open a pair, so the waiter gets its upper cell.
//! Cells left over at the bottom can all be played now, and the waiter answers one of them with another.

use super::game::{Board, Game};
use crate::engine::search::bits::Set;
use crate::engine::search::width::{Width, step};

/// How the cells are shared out.
pub struct Shares<W: Width> {
    /// The cells that the mover gets.
    pub lower: W::Cells,
    /// The cells that the waiter gets.
    pub upper: W::Cells,
    /// Half go to each side.
    pub single: W::Cells,
}

impl<W: Width> Shares<W> {
    /// `cells` is the lowest few free cells of each column. The plan needs an even number in all.
    #[inline(always)]
    pub fn of(game: &Game<W>, board: &Board<W>, cells: W::Cells) -> Self {
        step!({
            let mut tops = cells - game.below(cells);
            for _ in 1..game.grid.shape.size().div_ceil(2) {
                tops |= game.below(game.below(tops)) & cells;
            }
            Shares { lower: cells - tops, upper: tops - board.legal, single: tops & board.legal }
        })
    }
}

/// Those of the lines that have none of these cells.
#[inline(always)]
pub fn clear_of<W: Width>(game: &Game<W>, lines: W::Lines, cells: W::Cells) -> impl Iterator<Item = W::Cells> {
    let grid = game.grid;
    lines.iter().map(move |line| grid.line(line)).filter(move |line| !line.meets(cells))
}

/// Under first-line, the most that the mover can score against the plan in a quiet position: 1 if it says nothing.
#[inline(always)]
pub fn ceiling<W: Width>(game: &Game<W>, board: &Board<W>) -> i32 {
    step!(best_plan(game, board).0)
}

/// The pairs of a plan by which the waiter wins under first-line, if there is one.
pub fn winning_pairs<W: Width>(game: &Game<W>, board: &Board<W>) -> Option<Vec<[usize; 2]>> {
    let (-1, wins) = best_plan(game, board) else { return None };
    let (plan, mut cells) = (Plan::closing(game, board, wins), Vec::new());
    plan.ceiling(game, board, |pair| cells.extend(pair.iter()));
    let Shares { lower, single, .. } = Shares::of(game, board, plan.open);
    cells.extend((single - cells.iter().copied().collect()).iter());
    cells.extend(lower.iter().flat_map(|cell| std::iter::once(cell).chain(game.above(W::Cells::only(cell)).first())));
    Some(cells.as_chunks().0.to_vec())
}

/// The lowest ceiling, and those of the waiter's completing cells that its plan waits for.
#[inline(always)]
fn best_plan<W: Width>(game: &Game<W>, board: &Board<W>) -> (i32, W::Cells) {
    let (wins, plan) = (board.waiter_completes, Plan::closing(game, board, board.waiter_completes));
    if plan.is_even() {
        return (plan.ceiling(game, board, drop), wins);
    }
    // The waiter may give up one of its cells, to change who runs out.
    let mut best = (1, wins);
    for cell in wins.iter() {
        let plan = Plan::closing(game, board, wins - W::Cells::only(cell));
        if plan.is_even() {
            best = best.min((plan.ceiling(game, board, drop), wins - W::Cells::only(cell)));
        }
    }
    best
}

/// The mover cannot play under a cell that completes the waiter's line, which closes the column from there up. If the
/// open cells are even in number, it is the mover who runs out of them.
struct Plan<W: Width> {
    open: W::Cells,
    /// The completing cells and those above, which the mover never gets.
    beyond: W::Cells,
}

impl<W: Width> Plan<W> {
    #[inline(always)]
    fn closing(game: &Game<W>, board: &Board<W>, wins: W::Cells) -> Self {
        let beyond = game.upwards(wins) & board.state.free;
        Plan { open: board.state.free - beyond - game.below(beyond), beyond }
    }

    #[inline(always)]
    fn is_even(&self) -> bool {
        self.open.count().is_multiple_of(2)
    }

    /// A line with no upper cell is stopped by pairing two single cells of its own. `note` is told each such pair.
    #[inline(always)]
    fn ceiling(&self, game: &Game<W>, board: &Board<W>, mut note: impl FnMut(W::Cells)) -> i32 {
        let Shares { upper, single: mut unpaired, .. } = Shares::of(game, board, self.open);
        for line in clear_of(game, board.state.mover.live, upper | self.beyond) {
            if (line & unpaired).count() < 2 {
                return 1;
            }
            let pair = (line & unpaired).iter().take(2).collect();
            note(pair);
            unpaired -= pair;
        }
        -i32::from(
            !self.beyond.is_empty() || clear_of(game, board.state.waiter.live, self.open - upper).next().is_some(),
        )
    }
}
