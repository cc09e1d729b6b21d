//! What decides how a league is played. These are stored with its games, and cannot change.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{LeagueError, MOST_ENTRANTS};
use crate::board::Position;
use crate::engine::fair;
use crate::entrant::USUAL_STARTUP;
use crate::play::Setup;

const MOST_GAMES: u32 = 10_000_000;
const MOST_TIME: Duration = Duration::from_secs(7 * 24 * 3600);

/// The settings that version 1 of the file of games has. Release 0.1.0 would pass over any other.
const OF_VERSION_1: [&str; 12] = [
    "position",
    "games",
    "lag",
    "movetime",
    "grace",
    "clock",
    "increment",
    "openings",
    "opening_moves",
    "final",
    "sprt",
    "seed",
];

/// Each field is named after its flag.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub position: Position,
    /// For each two entrants.
    pub games: u32,
    #[serde(flatten)]
    pub timing: Timing,
    pub openings: Openings,
    pub opening_moves: usize,
    #[serde(rename = "final")]
    pub ending: Final,
    pub sprt: Option<Sprt>,
    pub seed: u64,
    /// How many Swiss rounds there are, if not everyone plays everyone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub swiss: Option<u32>,
    /// The entries carry their sandboxes. These two are kept so that a resumed league cannot forget them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sandbox: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub memory: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    /// How far a player's thinking time in a game may be above the opponent's.
    #[serde(with = "humantime_serde")]
    pub lag: Duration,
    #[serde(with = "humantime_serde")]
    pub movetime: Option<Duration>,
    /// Allowed beyond `movetime`, for starting a process and passing the answer.
    #[serde(with = "humantime_serde")]
    pub grace: Duration,
    #[serde(with = "humantime_serde")]
    pub clock: Option<Duration>,
    #[serde(with = "humantime_serde")]
    pub increment: Duration,
    #[serde(with = "humantime_serde", default = "usual_startup", skip_serializing_if = "is_usual_startup")]
    pub startup: Duration,
}

fn usual_startup() -> Duration {
    USUAL_STARTUP
}

fn is_usual_startup(time: &Duration) -> bool {
    *time == USUAL_STARTUP
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Openings {
    /// Every game begins from the position itself
    None,
    /// Random moves that make no threat
    Random,
    /// Such moves, where the solver finds a draw or no quick win
    Balanced,
    /// Fair starts for 4x4x4: eight moves after which the game is proved drawn
    Fair,
    /// Those of `--openings-file`
    #[value(skip)]
    File,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Final {
    /// Two games with colours swapped
    Pair,
    /// One game, which the leader starts
    Single,
    /// The table decides
    None,
}

/// A sequential test of whether the first entrant is `elo[1]` stronger than the second, and not `elo[0]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo: [f64; 2],
}

impl Settings {
    pub(super) fn check(&self, entrants: usize) -> Result<(), LeagueError> {
        let Timing { lag, movetime, grace, clock, increment, startup } = self.timing;
        let mut limits = [Some(lag), movetime, clock, Some(startup)].into_iter().flatten();
        let has_fair_starts = Setup::has_fair_starts(self.position.shape(), self.position.rules());
        let fault = match self.sprt.map(|test| test.elo) {
            _ if self.position.outcome().is_some() => "the game in --position is already over",
            _ if !self.games.is_multiple_of(2) || !(2..=MOST_GAMES).contains(&self.games) => {
                "--games is an even number from 2 to 10,000,000, since each game is also played with colours swapped"
            }
            _ if limits.any(|time| time < Duration::from_millis(1) || time > MOST_TIME)
                || grace.max(increment) > MOST_TIME =>
            {
                "--lag, --movetime and --clock are from 1ms to 7 days"
            }
            _ if self.openings == Openings::Fair && !(has_fair_starts && self.position.is_bare()) => {
                "--openings fair is for the empty 4x4x4, under first-line with no gravity"
            }
            _ if self.openings == Openings::Fair && self.opening_moves != fair::opening(0).len() => {
                "--openings fair has eight moves: leave out --opening-moves"
            }
            _ if self.openings != Openings::None && self.opening_moves >= self.position.free_cells().count() => {
                "--opening-moves must leave a cell free"
            }
            _ if self.swiss.is_some_and(|rounds| !(1..MOST_ENTRANTS as u32).contains(&rounds)) => {
                "--swiss is from 1 to 199 rounds"
            }
            Some(_) if self.swiss.is_some() => "--sprt compares two entrants, and has no Swiss rounds",
            Some(_) if entrants != 2 => "--sprt compares exactly two entrants",
            Some([low, high]) if !(-1000.0 <= low && low < high && high <= 1000.0) => {
                "--sprt takes a lower Elo and then a higher one, from -1000 to 1000"
            }
            _ => return Ok(()),
        };
        Err(LeagueError::Settings(fault.into()))
    }

    /// Only a new league is held to this, since entrants may be dropped.
    pub(super) fn check_rounds(&self, entrants: usize) -> Result<(), LeagueError> {
        match self.swiss {
            Some(rounds) if rounds as usize >= entrants => Err(LeagueError::Settings(format!(
                "--swiss {rounds} is too many rounds for {entrants} entrants: leave it out, and everyone plays everyone"
            ))),
            _ => Ok(()),
        }
    }

    /// How many pairs of games, each with colours swapped, two entrants could play.
    pub(super) fn rounds(&self) -> u32 {
        self.games / 2 * self.swiss.unwrap_or(1)
    }

    pub(super) fn title(&self) -> String {
        format!("{} {}", self.position.shape(), self.position.rules())
    }

    fn fields(&self) -> Map<String, Value> {
        serde_json::to_value(self).and_then(serde_json::from_value).unwrap_or_default()
    }

    /// The oldest version of the file of games that can hold them.
    pub(super) fn version(&self) -> u32 {
        let is_old =
            self.openings != Openings::File && self.fields().keys().all(|name| OF_VERSION_1.contains(&&**name));
        if is_old { 1 } else { 2 }
    }

    /// The first flag in which these, the stored settings, differ from others.
    pub(super) fn difference(&self, other: &Settings) -> Option<String> {
        match (self.openings == Openings::File, other.openings == Openings::File) {
            (true, false) => return Some("with --openings-file".into()),
            (false, true) => return Some("without --openings-file".into()),
            _ => {}
        }
        let (stored, other) = (self.fields(), other.fields());
        let changed = stored.keys().chain(other.keys()).filter(|&name| stored.get(name) != other.get(name));
        // These change the defaults of others, which the user may never have typed.
        let name = changed.min_by_key(|name| !["position", "sprt", "swiss"].contains(&name.as_str()))?;
        let value = stored.get(name).unwrap_or(&Value::Null);
        let flag = name.replace('_', "-");
        Some(match (value, self.sprt) {
            (Value::Null, _) => format!("without --{flag}"),
            (_, Some(Sprt { elo: [low, high] })) if name == "sprt" => format!("with --sprt {low},{high}"),
            (Value::Bool(_), _) => format!("with --{flag}"),
            (Value::String(text), _) => format!("with --{flag} {}", shell_words::quote(text)),
            _ => format!("with --{flag} {value}"),
        })
    }
}
