//! How long a win takes, in the moves of the side that completes the line. A length that is found is a proof of the win too.

use super::Effort;
use crate::board::{Cell, Placement, Position};
use crate::engine::first_line::shortest::shortest_win;
use crate::engine::search::bits::Set;
use crate::engine::search::budget::{Meter, Spent};
use crate::engine::search::width::{Width, with_width};
use crate::engine::zugzwang::game::{Board, Game};
use crate::engine::zugzwang::length::{self, Length};

/// The search reached its limit with no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the search for a win by threats reached its limit")]
pub struct Unsettled;

impl Effort<'_> {
    /// The length and first move of the mover's shortest win by threats alone, if it takes at most `most` moves.
    /// It misses nothing.
    pub fn win_by_threats(
        &mut self,
        position: &Position,
        most: u32,
        nodes: u64,
    ) -> Result<Option<(u32, Cell)>, Unsettled> {
        let shape = position.shape();
        // Under the other goals no reply is forced.
        if !position.rules().is_race() {
            return Ok(None);
        }
        let found = self.spend(shape, nodes, |_, account| {
            with_width!(shape, W => {
                let game = Game::<W>::of(position);
                by_threats(&game, &game.board(position), most, &mut account.meter(nodes))
            })
        });
        Ok(found.map_err(|Spent| Unsettled)?.map(|(moves, cell)| (moves, Cell::new(cell))))
    }
}

fn by_threats<W: Width>(game: &Game<W>, board: &Board<W>, most: u32, meter: &mut Meter) -> Length {
    Ok(match (game.rules.placement, most, board.mover_completes.first()) {
        (Placement::Gravity, ..) => length::shortest_win(game, board, most, meter)?,
        (Placement::Anywhere, 0, _) => None,
        (Placement::Anywhere, _, Some(cell)) => Some((1, cell)),
        (Placement::Anywhere, _, None) => shortest_win(game.grid, &board.state, most as usize - 1, meter)?
            .map(|moves| (moves.len() as u32 + 1, moves[0])),
    })
}

/// Follows wins in which the winner makes only threats and forced blocks, or under avoid-line, short endings.
pub struct Counter<'a, 'b, W: Width> {
    pub game: &'a Game<W>,
    pub meter: &'a mut Meter<'b>,
    /// Whether to go on where the loser has a free choice, by trying every one.
    pub is_thorough: bool,
}

impl<W: Width> Counter<'_, '_, W> {
    pub fn win(&mut self, board: &Board<W>) -> Length {
        if self.game.rules.shuns_lines() {
            return length::cornering(self.game, board, true, self.meter);
        }
        self.meter.tick()?;
        let blocks = board.waiter_completes & board.legal;
        Ok(match (by_threats(self.game, board, u32::MAX, self.meter)?, blocks.first()) {
            (None, Some(block)) => self.loss(&self.game.play(board, block))?.map(|(moves, _)| (moves + 1, block)),
            (found, _) => found,
        })
    }

    /// How soon the mover loses, with the defence that lasts longest.
    pub fn loss(&mut self, board: &Board<W>) -> Length {
        let defences = match (board.waiter_completes & board.legal).first() {
            _ if self.game.rules.shuns_lines() => return length::cornering(self.game, board, false, self.meter),
            _ if board.mover_completes.meets(board.legal) => return Ok(None),
            Some(block) => W::Cells::only(block),
            None if self.is_thorough => board.legal,
            None => return Ok(None),
        };
        let mut longest = None;
        for cell in defences.iter() {
            let Some((moves, _)) = self.win(&self.game.play(board, cell))? else { return Ok(None) };
            longest = longest.max(Some((moves, cell)));
        }
        Ok(longest)
    }
}
