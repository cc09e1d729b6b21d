//! A position to win in N moves, each but the last a threat. Its link holds the position, so it outlives the engine
//! that made it:
//!
//! ```text
//! #puzzles=1~SHAPE~CELLS~SIDE~N
//! #puzzles=1~SHAPE~gravity~CELLS~SIDE~N
//! ```

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::board::{Cell, Mark, Placement, Position};
use crate::engine::study::{Effort, Unsettled};
use crate::play::record::link::why_unreadable;
use crate::text::fragment;

/// The most for one search of threats. Those of a puzzle that the engine made take some thousands.
const THREAT_NODES: u64 = 500_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Puzzle {
    pub position: Position,
    /// The player's moves, with the one that completes the line.
    pub length: u32,
}

impl Puzzle {
    pub const LENGTHS: RangeInclusive<u32> = 2..=8;
    /// How its link begins.
    pub const FRAGMENT: &str = "#puzzles=";

    /// What follows a server's address.
    pub fn link(&self) -> String {
        format!("{}{self}", Puzzle::FRAGMENT)
    }

    /// Whether a legal move completes a line, or is a threat after which threats still win in time.
    pub fn is_kept_by(&self, cell: Cell, effort: &mut Effort) -> Result<bool, Unsettled> {
        let next = self.position.after(cell);
        if let Some(outcome) = next.outcome() {
            return Ok(outcome.winner().is_some());
        }
        let Some(rest) = self.after_threat(cell) else { return Ok(false) };
        Ok(rest.1.first_move(effort)?.is_some())
    }

    /// The forced reply to a legal move, and the puzzle that is left. `None` if the move forces nothing.
    pub fn after_threat(&self, cell: Cell) -> Option<(Cell, Puzzle)> {
        let (next, side) = (self.position.after(cell), self.position.to_move());
        let block = next.completing_cell(side).filter(|_| next.completing_cell(!side).is_none())?;
        next.outcome().is_none().then_some(())?;
        Some((block, Puzzle { position: next.after(block), length: self.length.checked_sub(1)? }))
    }

    /// The moves of both sides when the player has made these, and the puzzle that is left.
    pub fn after_threats(&self, played: &[Cell]) -> Result<(Vec<Cell>, Puzzle), String> {
        let (mut moves, mut rest) = (Vec::new(), self.clone());
        for &cell in played {
            rest.position.clone().play(cell).map_err(|cause| cause.to_string())?;
            let (reply, next) = rest.after_threat(cell).ok_or("the earlier moves are not all threats")?;
            moves.extend([cell, reply]);
            rest = next;
        }
        Ok((moves, rest))
    }

    /// What is left after these moves of both sides, which are threats and their replies.
    pub fn after(&self, moves: &[Cell]) -> Puzzle {
        Puzzle { position: self.position.after_all(moves), length: self.length - moves.len() as u32 / 2 }
    }

    /// That of the shortest solution, if there is one.
    pub fn first_move(&self, effort: &mut Effort) -> Result<Option<Cell>, Unsettled> {
        Ok(effort.win_by_threats(&self.position, self.length, THREAT_NODES)?.map(|(_, cell)| cell))
    }

    /// Every first move that keeps the win within the length.
    pub fn keys(&self, effort: &mut Effort) -> Result<Vec<Cell>, Unsettled> {
        let mut keys = Vec::new();
        for cell in self.position.legal_moves() {
            keys.extend(self.is_kept_by(cell, effort)?.then_some(cell));
        }
        Ok(keys)
    }

    /// The moves of both sides in a shortest solution.
    pub fn solution(&self, effort: &mut Effort) -> Result<Vec<Cell>, Unsettled> {
        let Some(cell) = self.first_move(effort)? else { return Ok(Vec::new()) };
        let Some((block, rest)) = self.after_threat(cell) else { return Ok(vec![cell]) };
        Ok([vec![cell, block], rest.solution(effort)?].concat())
    }
}

impl fmt::Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Puzzle { position, length } = self;
        let (gravity, cells) = (if position.has_gravity() { "~gravity" } else { "" }, position.digits());
        write!(f, "1~{}{gravity}~{cells}~{}~{length}", position.shape(), Mark::Piece(position.to_move()).letter())
    }
}

/// It is not known to have a solution.
impl FromStr for Puzzle {
    type Err = String;

    fn from_str(text: &str) -> Result<Puzzle, String> {
        let text = fragment(text).to_ascii_lowercase();
        let mut fields: Vec<&str> = text.split('~').collect();
        let gravity = if fields.get(2) == Some(&Placement::GRAVITY) { fields.remove(2) } else { "" };
        let ["1", shape, cells, side, length] = fields[..] else {
            return Err(format!("the puzzle's link cannot be opened: {}", why_unreadable(fields[0])));
        };
        let position = format!("{shape} first-line {gravity} {cells} {side}").parse::<Position>();
        let position = position.map_err(|cause| format!("the puzzle's link is damaged: {cause}"))?;
        position.check_unfinished().map_err(|cause| cause.to_string())?;
        let length = length.parse().ok().filter(|length| Puzzle::LENGTHS.contains(length));
        Ok(Puzzle { position, length: length.ok_or("the puzzle's link does not end in a length from 2 to 8")? })
    }
}

/// The length to set after these results, oldest first, each a length and whether it was solved.
///
/// Two solved in a row make the next longer, and a miss makes it shorter, which settles where about 70% are solved.
/// An easier puzzle solved, or a harder one missed, says nothing.
pub fn next_length(results: impl IntoIterator<Item = (u32, bool)>) -> u32 {
    let (least, most) = Puzzle::LENGTHS.into_inner();
    let step = |(level, run): (u32, u32), (length, solved): (u32, bool)| match solved {
        true if length >= level && run > 0 => (most.min(level + 1), 0),
        true if length >= level => (level, run + 1),
        false if length <= level => (least.max(level - 1), 0),
        _ => (level, run),
    };
    results.into_iter().fold((least, 0), step).0
}
