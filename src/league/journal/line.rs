//! What a line of the file can say.

use serde::{Deserialize, Serialize};

use super::played::Played;
use crate::entrant::{Entry, Kind, Reason};
use crate::league::Settings;

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Line {
    /// The openings are stored, since what a seed gives may change with the engine.
    League {
        version: u32,
        settings: Settings,
        openings: Vec<String>,
    },
    Entrant(Entered),
    Game(Played),
    Void(Void),
    Swiss(Draw),
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entered {
    #[serde(flatten)]
    pub entry: Entry,
    /// A checksum of each file that its command names.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub files: Option<String>,
}

/// Takes an entrant out of the league, and voids all its games above this line. It may enter again.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Void {
    pub entrant: String,
    pub why: Why,
    /// How many of the table's games it had. This is only for whoever reads the file.
    #[serde(default)]
    pub games: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Why {
    Changed,
    Dropped,
}

/// Who meets whom in a Swiss round. It is stored, since the points that it came from may be voided.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Draw {
    /// From 1.
    pub round: u32,
    pub pairs: Vec<[String; 2]>,
    pub bye: Option<String>,
}

impl Draw {
    pub fn names(&self) -> impl Iterator<Item = &String> {
        self.pairs.iter().flatten().chain(&self.bye)
    }
}

impl Line {
    /// The oldest version of the file that can hold it.
    pub(super) fn version(&self) -> u32 {
        use Reason::{Crash, Flood, IllegalMove, Lag, Nonsense, Silence, Time, Withdrawn};
        let is_old = match self {
            Line::League { version, .. } => return *version,
            Line::Entrant(entered) => {
                matches!(entered.entry.kind, Kind::Bot(_) | Kind::Function(_) | Kind::Ugi(_))
            }
            Line::Game(game) => game.forfeit.as_ref().is_none_or(|blame| {
                [IllegalMove, Nonsense, Crash, Silence, Flood, Time, Lag, Withdrawn].contains(&blame.forfeit.reason)
            }),
            Line::Void(_) | Line::Swiss(_) => false,
        };
        if is_old { 1 } else { 2 }
    }
}
