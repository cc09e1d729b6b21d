use std::fmt;

use crate::board::Side;

/// What a proof says of its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    Wins(Side),
    /// The other side draws at least.
    CannotWin(Side),
    Draw,
}

impl Claim {
    pub const ALL: [Claim; 5] =
        [Claim::Wins(Side::X), Claim::Wins(Side::O), Claim::CannotWin(Side::X), Claim::CannotWin(Side::O), Claim::Draw];

    /// What follows the word `winner` in a proof's heading.
    pub fn winner(self) -> String {
        match self {
            Claim::Wins(side) => side.to_string(),
            Claim::CannotWin(side) => format!("not {side}"),
            Claim::Draw => "none".into(),
        }
    }

    /// Whether it says that this side cannot win.
    pub fn holds(self, side: Side) -> bool {
        self != Claim::Wins(side) && self != Claim::CannotWin(!side)
    }
}

/// As a sentence that the position may follow.
impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Claim::Wins(side) => write!(f, "{side} wins"),
            Claim::CannotWin(side) => write!(f, "{side} cannot win"),
            Claim::Draw => f.write_str("neither side can win"),
        }
    }
}
