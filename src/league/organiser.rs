//! What the organiser asks of a run, and is told during it.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;

use super::floor::Thinker;
use super::journal::{Played, Void};
use super::live::Live;
use super::settings::Settings;
use crate::board::Cell;
use crate::entrant::Entry;
use crate::jobs::Place;

pub enum Event<'a> {
    Openings {
        found: usize,
        wanted: usize,
    },
    Void(&'a Void),
    /// Those who enter after games have been played.
    Late(Vec<&'a str>),
    /// Their files have changed since their games, which still count.
    Changed(&'a [String]),
    /// How many of the table's games have been played. A sequential test may end before the last.
    Progress {
        played: u64,
        planned: u64,
        /// The test's log-likelihood ratio so far, and the size at which it ends.
        ratio: Option<(f64, f64)>,
        /// Whoever has been thinking longest comes first.
        thinkers: Vec<Thinker<'a>>,
    },
    Game(&'a Played),
    Withdrawn(&'a str),
    Reviews {
        done: u64,
        wanted: u64,
    },
}

pub struct League<'a> {
    pub folder: &'a Path,
    pub entrants: Vec<Entry>,
    pub settings: Settings,
    /// Those of `--openings-file`.
    pub openings: Option<Vec<Vec<Cell>>>,
    /// Whether the seed was asked for. If not, a league that is resumed keeps its own.
    pub is_seeded: bool,
    /// The same for its time limits, whose defaults depend on who has entered.
    pub is_timed: bool,
    /// Whether to void the games of entrants that have changed.
    pub refresh: bool,
    /// The names of entrants to leave out, whether or not they are among those given.
    pub dropped: Vec<String>,
    /// For the review of each game. With 0 there is none.
    pub review_nodes: u64,
    pub place: Place,
    pub stop: &'a (dyn Fn() -> bool + Sync),
    pub tell: &'a (dyn Fn(Event) + Sync),
    /// Is shown the contest several times a second.
    pub audience: Option<&'a (dyn Fn(&Live) + Sync)>,
}

impl League<'_> {
    pub(super) fn drops(&self, name: &str) -> bool {
        self.dropped.iter().any(|dropped| is_same_name(dropped, name))
    }
}

/// An accent may be one character with its letter, or a separate one. The two look alike.
pub fn is_same_name(one: &str, other: &str) -> bool {
    one.nfc().eq(other.nfc())
}
