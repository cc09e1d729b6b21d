//! What carries over from one game to the next.

use serde::{Deserialize, Serialize};

use crate::board::{BySide, Goal, Outcome, Shape, Side};
use crate::engine::Bot;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "lowercase")]
pub enum Starter {
    X,
    O,
    /// The side that did not start the game before.
    Alternate,
}

/// What a player chooses for a new game. The player keeps one side throughout, so that the score reads easily.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Setup {
    pub shape: Shape,
    pub goal: Goal,
    /// `None` is a friend at the same screen.
    pub opponent: Option<Bot>,
    pub starter: Starter,
}

impl Default for Setup {
    fn default() -> Setup {
        Setup { shape: Shape::QUBIC, goal: Goal::FirstLine, opponent: Some(Bot::GENTLE), starter: Starter::X }
    }
}

impl Setup {
    /// Whether a game with this set-up adds to the score of one with the other.
    pub fn continues(&self, other: &Setup) -> bool {
        *self == Setup { starter: self.starter, ..*other }
    }

    pub fn first_side(&self, last_time: Option<Side>) -> Side {
        match self.starter {
            Starter::X => Side::X,
            Starter::O => Side::O,
            Starter::Alternate => last_time.map_or(Side::X, |side| !side),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Score {
    pub wins: BySide<u32>,
    pub draws: u32,
}

impl Score {
    pub fn after(mut self, outcome: Option<Outcome>) -> Score {
        match outcome {
            Some(Outcome::Win(side)) => self.wins[side] += 1,
            Some(Outcome::Draw) => self.draws += 1,
            None => {}
        }
        self
    }
}
