//! What alpha-beta needs to know of a position without searching: bounds on its score, and its moves.

use super::follow_up::{Shares, clear_of};
use super::game::{Board, Game};
use crate::engine::most_lines::prospects::{LINE, Prospects, mirror_holds, scored};
use crate::engine::search::bits::Set;
use crate::engine::search::width::{Width, hot, step};

/// A position under avoid-line or most-lines.
pub struct Outlook<'a, W: Width> {
    game: &'a Game<W>,
    board: &'a Board<W>,
    /// Whether a line loses. If not, it scores one.
    avoids: bool,
}

impl<'a, W: Width> Outlook<'a, W> {
    #[inline(always)]
    pub fn new(game: &'a Game<W>, board: &'a Board<W>) -> Self {
        Outlook { game, board, avoids: game.rules.ends_at_a_line() }
    }

    /// The least and the greatest score that the mover may get from the rest of the game.
    #[inline(never)]
    pub fn bounds(&self) -> [i32; 2] {
        hot!({ step!(if self.avoids { self.avoid_line_bounds() } else { self.most_lines_bounds() }) })
    }

    #[inline(always)]
    fn shares(&self) -> Option<Shares<W>> {
        let free = self.board.state.free;
        (self.game.has_gravity && free.count().is_multiple_of(2)).then(|| Shares::of(self.game, self.board, free))
    }

    #[inline(always)]
    fn avoid_line_bounds(&self) -> [i32; 2] {
        let (game, Board { state, legal, mover_completes, .. }) = (self.game, self.board);
        if !legal.is_empty() && (*legal - *mover_completes).is_empty() {
            return [-1, -1];
        }
        let (own, other) = (state.mover.live, state.waiter.live);
        // Without gravity, the mover has too few safe cells to last until the board is full.
        let runs_out = !game.has_gravity && (state.free - *mover_completes).count() < state.free.count().div_ceil(2);
        let waiter_is_safe = match self.shares() {
            Some(Shares { lower, upper, single }) if clear_of(game, other, lower).next().is_none() => {
                if clear_of(game, own, upper | single).next().is_some() {
                    return [-1, -1];
                }
                true
            }
            _ => other.is_empty() || self.can_be_mirrored(),
        };
        if waiter_is_safe && runs_out { [-1, -1] } else { [-i32::from(!own.is_empty()), i32::from(!waiter_is_safe)] }
    }

    /// Whether the waiter can answer each move with the opposite cell, and complete a line only after its image.
    #[inline(always)]
    fn can_be_mirrored(&self) -> bool {
        let (grid, state) = (self.game.grid, &self.board.state);
        !self.game.has_gravity
            && state.free.count().is_multiple_of(2)
            && grid.opposite_cells(state.free) == state.free
            && mirror_holds(grid, &state.mover, &state.waiter, state.free, 0)
    }

    #[inline(always)]
    fn most_lines_bounds(&self) -> [i32; 2] {
        let (own, other) = (self.board.state.mover.live, self.board.state.waiter.live);
        let high = match self.shares() {
            Some(Shares { lower, upper, single }) => {
                clear_of(self.game, own, upper).count() as i32
                    - clear_of(self.game, other, lower | single).count() as i32
            }
            None => own.count() as i32,
        };
        [-(other.count() as i32), high]
    }

    /// What a move adds to the mover's score.
    #[inline(always)]
    pub fn scored(&self, cell: usize) -> i32 {
        if self.avoids { 0 } else { scored(self.game.grid, &self.board.state, cell) }
    }

    /// Adds the moves that need trying, each after its merit. None of them ends the game with a line.
    #[inline(never)]
    pub fn list_moves(&self, moves: &mut Vec<(i32, usize)>) {
        hot!({
            step!({
                let (game, grid, Board { state, legal, mover_completes, waiter_completes }) =
                    (self.game, self.game.grid, self.board);
                let prospects = Prospects::of(grid, state);
                let weight = |cells: W::Cells| cells.first().map_or(0, |cell| prospects.weight(grid.through(cell)));
                let (live, mut has_spare) = (state.mover.live | state.waiter.live, false);
                let unmatched = state.free - grid.opposite_cells(state.free);
                for cell in if self.avoids { *legal - *mover_completes } else { *legal }.iter() {
                    let piece = W::Cells::only(cell);
                    let above = if game.has_gravity { game.above(piece) } else { W::Cells::EMPTY };
                    // Last cells of their columns that are on no live line are all alike.
                    if above.is_empty() && !grid.through(cell).meets(live) && std::mem::replace(&mut has_spare, true) {
                        continue;
                    }
                    let merit = if !self.avoids {
                        2 * weight(piece) - weight(above)
                    } else if !game.has_gravity && (unmatched == piece || grid.opposite_cells(piece) == piece) {
                        LINE
                    } else {
                        // A cell that the other side cannot take keeps for later, and one that the mover cannot is a gift.
                        let kept = i32::from(piece.meets(*waiter_completes)) + i32::from(above.meets(*mover_completes));
                        weight(above - *mover_completes) / 2 - weight(piece) - LINE * kept
                    };
                    moves.push((merit, cell));
                }
            })
        })
    }
}
