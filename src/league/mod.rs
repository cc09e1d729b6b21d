//! A contest between entrants.
//!
//! A run opens its folder (`books`), and adds up the games that are there (`tally`). Then `contest` takes the games that
//! are still to be played from `schedule`, and hands them to workers (`umpire`), each of which has a `referee`. Every
//! result goes into the file of games (`journal`) before it counts, and every `report` is made from that file.

mod books;
mod changes;
mod check;
mod checksums;
mod contest;
mod error;
mod floor;
mod journal;
mod live;
mod openings;
mod organiser;
mod referee;
mod report;
mod reviews;
mod schedule;
mod settings;
mod statistics;
mod swiss;
mod tally;
#[cfg(test)]
mod tests;
mod umpire;

pub use check::{Finding, check};
pub use error::LeagueError;
pub use floor::Thinker;
pub use journal::{Blame, Played, Void, Why, read_records};
pub use live::Live;
pub use openings::read_openings;
pub use organiser::{Event, League};
pub use settings::{Final, Openings, Settings, Sprt, Timing};
pub use umpire::Umpire;

const MOST_ENTRANTS: usize = 200;
