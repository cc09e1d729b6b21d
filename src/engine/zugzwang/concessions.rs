//! Smaller positions that are at least as good for the mover, under first-line with gravity.
//!
//! The waiter sets two cells aside, and will answer a move on one with the other. The mover is given at once all that it
//! could get there, and the waiter nothing. If the waiter wins even so, it wins the real position, and the proof need not
//! try those cells at every later turn. Most of an endgame's moves only pass the time, so this saves most of the search.

use super::game::{Board, Game};
use crate::engine::search::bits::Set;
use crate::engine::search::grid::Camp;
use crate::engine::search::width::{Width, step};

/// What a pair costs the waiter, for each line through it that needs one, two or three pieces, and for each that is live:
/// the mover's lines that gain a piece, and the waiter's own that are lost.
const GIVEN: [i32; 4] = [0, 22, 9, 1];
const TAKEN: [i32; 4] = [70, 15, 2, 2];
/// Two last cells are cheaper than they look, as they would each have passed a turn.
const LEVEL_DISCOUNT: i32 = 12;
/// The most that one pair may cost, and that several may together.
const MOST_FOR_ONE: i32 = 70;
const MOST_FOR_SEVERAL: i32 = 30;
/// After this many pairs are refused, no more are tried.
const MOST_REFUSED: u32 = 3;
/// With fewer free cells, the moves are as quickly tried.
const FEWEST_FREE: u32 = 8;

/// The two highest free cells of a column, the lower first, or else two cells that are each the last of a column.
pub type Pair = [usize; 2];

#[derive(Clone, Copy)]
pub struct Concession<W: Width> {
    pub board: Board<W>,
    /// Whether a draw there says nothing of the real position.
    pub needs_a_loss: bool,
}

impl<W: Width> Game<W> {
    /// Sets aside the pair of a quiet position that seems to cost the waiter least, and more while they cost little in
    /// all. Each must pass `accepts`. The choice is the same each time, so that the smaller positions meet in the table.
    #[inline(always)]
    pub fn concession(
        &self,
        board: &Board<W>,
        mut most_pairs: usize,
        mut accepts: impl FnMut(Pair, &Board<W>) -> bool,
    ) -> Option<Concession<W>> {
        let (mut smaller, mut spent) = (Concession { board: *board, needs_a_loss: false }, 0);
        let (mut most, mut refused) = (MOST_FOR_ONE, W::Cells::EMPTY);
        while most_pairs > 0
            && spent < most
            && refused.count() < MOST_REFUSED
            && smaller.board.state.free.count() >= FEWEST_FREE
        {
            let (cost, pair) = self.cheapest_pair(&smaller.board, refused);
            if cost >= most - spent {
                break;
            }
            let next = self.concede(&smaller.board, pair);
            if next.mover_completes.meets(next.legal) || !accepts(pair, &next) {
                refused.insert(pair[1]);
                continue;
            }
            smaller = Concession { board: next, needs_a_loss: smaller.needs_a_loss || !self.keeps_draws(board, pair) };
            (most, spent, most_pairs) = (MOST_FOR_SEVERAL, spent + cost.max(0), most_pairs - 1);
        }
        (smaller.board.state.free != board.state.free).then_some(smaller)
    }

    /// Whether a draw after this concession holds in the real position. It does not if the waiter would be left to open
    /// a column's pair itself, once the other cells are full.
    #[inline(always)]
    pub fn keeps_draws(&self, board: &Board<W>, [_, second]: Pair) -> bool {
        board.state.free.count().is_multiple_of(2) || board.legal.has(second)
    }

    /// The mover must not complete a line on a cell of the pair that it could get.
    #[inline(always)]
    pub fn concede(&self, board: &Board<W>, [first, second]: Pair) -> Board<W> {
        step!({
            let (grid, mut state) = (self.grid, board.state);
            let (through_first, through_second) = (grid.through(first), grid.through(second));
            if board.legal.has(second) {
                state.mover.live -= through_first & through_second;
                state.mover.add(second, through_second);
            } else {
                state.mover.live -= through_second;
            }
            state.mover.add(first, through_first);
            state.waiter.live -= through_first | through_second;
            state.free -= W::Cells::only(first) | W::Cells::only(second);
            Board {
                state,
                legal: board.legal & state.free,
                mover_completes: grid.cells_on(state.mover.needing(1)) & state.free,
                waiter_completes: board.waiter_completes & state.free,
            }
        })
    }

    /// The pair that seems to cost the waiter least, after that cost. The cost is `i32::MAX` if there is no pair.
    #[inline(always)]
    fn cheapest_pair(&self, board: &Board<W>, refused: W::Cells) -> (i32, Pair) {
        step!({
            let (grid, state) = (self.grid, &board.state);
            let (own, other) = (Weighed::of(&state.mover, GIVEN), Weighed::of(&state.waiter, TAKEN));
            let mut best = (i32::MAX, [0; 2]);
            let mut offer = |cost, pair| best = if cost < best.0 { (cost, pair) } else { best };
            let tops = state.free - self.below(state.free) - refused;
            for upper in (tops - board.legal - self.above(board.mover_completes)).iter() {
                let lower = self.below(W::Cells::only(upper)).first().unwrap_or(upper);
                let (given, lost) = (grid.through(lower), grid.through(upper));
                offer(own.on(given - lost) + other.on(given | lost), [lower, upper]);
            }
            let (lasts, mut two) = (tops & board.legal, [(i32::MAX, 0); 2]);
            if lasts.count() < 2 {
                return best;
            }
            let (mut once, mut twice) = (W::Lines::EMPTY, W::Lines::EMPTY);
            for cell in lasts.iter() {
                let through = grid.through(cell);
                let alone = (own.on(through) + other.on(through), cell);
                two = if alone.0 < two[0].0 {
                    [alone, two[0]]
                } else if alone.0 < two[1].0 {
                    [two[0], alone]
                } else {
                    two
                };
                (once, twice) = (once | through, twice | (once & through));
            }
            offer(two[0].0 + two[1].0 - LEVEL_DISCOUNT, [two[0].1, two[1].1]);
            // Two cells of one of the mover's lines are a bargain, since the pair takes that line away.
            for line in (twice & state.mover.live).iter() {
                let mut cells = (grid.line(line) & lasts).iter();
                let pair @ [one, another] = [cells.next().unwrap_or(0), cells.next().unwrap_or(0)];
                let (one, another) = (grid.through(one), grid.through(another));
                offer(own.on(one ^ another) + other.on(one | another) - own.on(one & another) - LEVEL_DISCOUNT, pair);
            }
            best
        })
    }
}

/// A side's live lines that need one, two and three pieces, and then all of them, each with a weight.
struct Weighed<W: Width>([W::Lines; 4], [i32; 4]);

impl<W: Width> Weighed<W> {
    #[inline(always)]
    fn of(camp: &Camp<W>, weights: [i32; 4]) -> Self {
        Weighed([camp.needing(1), camp.needing(2), camp.needing(3), camp.live], weights)
    }

    #[inline(always)]
    fn on(&self, lines: W::Lines) -> i32 {
        let mut sum = 0;
        for class in 0..4 {
            sum += (self.0[class] & lines).count() as i32 * self.1[class];
        }
        sum
    }
}
