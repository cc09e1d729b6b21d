//! Plays one game, keeping the time and the rules.

use std::time::{Duration, Instant};

use super::Timing;
use crate::board::{BySide, Cell, Outcome, Position, Side};
use crate::entrant::{Clock, Contestant, Failure, Forfeit, Question, Reason};

/// What entrants are advised to take when only the lag rule binds them.
const USUAL_MOVE: Duration = Duration::from_secs(1);

/// A game, under way or over.
pub struct Game {
    /// All legal, the opening's first.
    pub moves: Vec<Cell>,
    /// After them. If there is a forfeit, it is by the side to move.
    pub position: Position,
    pub forfeit: Option<Forfeit>,
    pub thinking: BySide<Duration>,
}

impl Game {
    pub fn outcome(&self) -> Outcome {
        self.position.outcome().unwrap_or(Outcome::Win(!self.position.to_move()))
    }
}

pub struct Referee<'a> {
    pub start: &'a Position,
    pub timing: Timing,
    pub stop: &'a (dyn Fn() -> bool + Sync),
}

impl Referee<'_> {
    /// `None` if it was told to stop, or this machine cannot run a player. The opening's moves are legal. `tell` is shown
    /// the game before each move is asked for.
    pub fn play(
        &self,
        mut players: BySide<&mut Contestant>,
        opening: &[Cell],
        seed: u64,
        tell: impl Fn(&Game),
    ) -> Option<Game> {
        let position = self.start.after_all(opening);
        let mut game = Game { moves: opening.into(), position, forfeit: None, thinking: BySide::default() };
        Side::BOTH.into_iter().for_each(|side| players[side].new_game());
        let mut clock =
            self.timing.clock.map(|time| Clock { left: BySide { x: time, o: time }, increment: self.timing.increment });
        while game.position.outcome().is_none() && game.forfeit.is_none() {
            tell(&game);
            let (side, asked) = (game.position.to_move(), Instant::now());
            let question = self.question(&game, clock, seed.wrapping_add(game.moves.len() as u64));
            match players[side].choose(&question) {
                Ok((cell, took)) => {
                    game.position.play(cell).expect("a contestant gives only legal moves");
                    game.moves.push(cell);
                    game.thinking[side] += took;
                    if let Some(Clock { left, increment }) = &mut clock {
                        left[side] = left[side].saturating_sub(took) + *increment;
                    }
                }
                Err(Failure::Forfeit(forfeit)) => {
                    game.thinking[side] += asked.elapsed();
                    game.forfeit = Some(*forfeit);
                }
                Err(Failure::Stopped | Failure::Broken(_)) => return None,
            }
        }
        // A forfeit at such a moment may be the interruption's doing.
        (!(self.stop)()).then_some(game)
    }

    pub fn question<'a>(&'a self, game: &'a Game, clock: Option<Clock>, seed: u64) -> Question<'a> {
        let (Timing { lag, movetime, grace, .. }, position, side) =
            (self.timing, &game.position, game.position.to_move());
        let lags = BySide::from_fn(|side| (game.thinking[!side] + lag).saturating_sub(game.thinking[side]));
        let lag = lags[side];
        let hard = [movetime.map(|time| time + grace), clock.map(|clock| clock.left[side])].into_iter().flatten().min();
        let limit = hard.filter(|&time| time <= lag).map_or((lag, Reason::Lag), |time| (time, Reason::Time));
        // Taking the advice must never lose, so it shrinks as the lag runs out.
        let advised = movetime.or(clock.map(|clock| clock.time_for(position))).unwrap_or(USUAL_MOVE).min(lag / 4);
        // An engine plans by its clock and knows nothing of the lag rule. So it is shown no more time than that rule
        // leaves it, and then no increment.
        let clock = clock.map(|Clock { left, increment }| Clock {
            left: BySide::from_fn(|side| left[side].min(lags[side])),
            increment: if left[side] > lag { Duration::ZERO } else { increment },
        });
        let (start, startup) = (self.start, self.timing.startup);
        Question { start, moves: &game.moves, position, advised, clock, limit, startup, seed, stop: self.stop }
    }
}
