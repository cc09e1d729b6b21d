//! One game of a league, as its file has it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::board::{BySide, Cell, Outcome, Position, Side};
use crate::entrant::{Forfeit, Reason};

/// Thirty years, which keeps any sum of times finite.
const MOST_SECONDS: f64 = 1e9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LeagueStage {
    Table,
    Final,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Score {
    #[serde(rename = "1-0")]
    XWins,
    #[serde(rename = "0-1")]
    OWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
    /// Both had been withdrawn.
    #[serde(rename = "0-0")]
    BothLose,
}

impl Score {
    /// A side's half points.
    pub fn of(self, side: Side) -> usize {
        match (self, side) {
            (Score::XWins, Side::X) | (Score::OWins, Side::O) => 2,
            (Score::Draw, _) => 1,
            _ => 0,
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Played {
    pub stage: LeagueStage,
    /// From 1. Two entrants play each round twice, with colours swapped.
    pub round: u32,
    pub x: String,
    pub o: String,
    pub result: Score,
    /// Cell names, with the opening's.
    pub moves: String,
    pub seconds: BySide<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub forfeit: Option<Blame>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Blame {
    pub side: Side,
    pub position: Position,
    #[serde(flatten)]
    pub forfeit: Forfeit,
}

impl Played {
    pub fn name(&self, side: Side) -> &str {
        if side == Side::X { &self.x } else { &self.o }
    }

    /// Its moves, if they are legal and bear out all else that it says. A game with neither moves nor a forfeit was
    /// awarded by hand, and nothing speaks against its result.
    pub fn check(&self, start: &Position) -> Result<Vec<Cell>, String> {
        if let Some(side) = Side::BOTH.into_iter().find(|&side| !(0.0..MOST_SECONDS).contains(&self.seconds[side])) {
            return Err(format!("{side} cannot have taken {:?} seconds", self.seconds[side]));
        }
        let (mut end, result) = (start.clone(), self.result);
        let moves = end.play_named(self.moves.split_whitespace());
        let moves = moves.map_err(|error| format!("move {} cannot be played: {error}", error.number))?;
        let is_withdrawal = self.forfeit.as_ref().is_some_and(|blame| blame.forfeit.reason == Reason::Withdrawn);
        let fault = match (end.outcome().map(Score::from), self.forfeit.as_ref().map(|blame| blame.side)) {
            (Some(reached), _) if reached != result => format!("the result is {result}, but the moves give {reached}"),
            (Some(_), Some(side)) => format!("{side} forfeits, but the moves end the game"),
            (None, None) if !moves.is_empty() => format!("the result is {result}, but the moves stop before the end"),
            (None, Some(_)) if is_withdrawal && result == Score::BothLose => return Ok(moves),
            (None, Some(side)) if result != Outcome::Win(!side).into() => {
                format!("the result is {result}, but {side} forfeits")
            }
            (None, Some(side)) if !is_withdrawal && side != end.to_move() => {
                format!("{side} forfeits, but it is {}'s move", !side)
            }
            _ => return Ok(moves),
        };
        Err(fault)
    }
}

impl From<Outcome> for Score {
    fn from(outcome: Outcome) -> Score {
        outcome.winner().map_or(Score::Draw, |side| if side == Side::X { Score::XWins } else { Score::OWins })
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}
