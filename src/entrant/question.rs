//! What an entrant is asked for a move, and the time that it has.

use std::time::Duration;

use super::{Failure, Forfeit, Reason};
use crate::board::{BySide, Cell, Position};

pub const USUAL_STARTUP: Duration = Duration::from_secs(10);

#[derive(Clone, Copy, Debug)]
pub struct Clock {
    pub left: BySide<Duration>,
    pub increment: Duration,
}

impl Clock {
    /// A share of the mover's time that lasts the game. Games are decided early, so it counts on few moves.
    pub fn time_for(&self, position: &Position) -> Duration {
        let (left, moves) = (self.left[position.to_move()], (position.free_cells().count() as u32 / 2).clamp(2, 14));
        (left / moves).saturating_add(self.increment / 5 * 4).min(left / 2)
    }
}

pub struct Question<'a> {
    pub start: &'a Position,
    pub moves: &'a [Cell],
    /// After those moves. It is not finished.
    pub position: &'a Position,
    /// What the entrant is told to take.
    pub advised: Duration,
    /// If there is one, an engine is told this instead.
    pub clock: Option<Clock>,
    /// After this it forfeits, for this reason.
    pub limit: (Duration, Reason),
    /// The wait for an engine to be ready, or for a file to load. It is not counted as thinking.
    pub startup: Duration,
    pub seed: u64,
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

impl Question<'_> {
    pub(super) fn too_slow(&self) -> Failure {
        let (limit, reason) = self.limit;
        let rule = if reason == Reason::Lag { "fell too far behind in thinking time" } else { "ran out of time" };
        Forfeit::new(reason, format!("it {rule}, with no move after {:.3} s", limit.as_secs_f64())).into()
    }

    /// The move, if it is legal and in time.
    pub(super) fn accept(&self, cell: Cell, took: Duration) -> Result<(Cell, Duration), Failure> {
        if took > self.limit.0 {
            return Err(self.too_slow());
        }
        self.position.clone().play(cell).map_err(|error| Forfeit::new(Reason::IllegalMove, error.to_string()))?;
        Ok((cell, took))
    }
}
