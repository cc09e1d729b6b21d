//! The file of games: a heading, then entrants and games, each as one line of JSON. Lines are only ever added, and all
//! else that a league knows is worked out from them.

mod file;
mod line;
mod played;
mod records;
mod roll;

pub use file::{Extract, Journal};
pub use line::{Draw, Entered, Line, Void, Why};
pub use played::{Blame, LeagueStage, Played, Score};
pub use records::read_records;
pub use roll::Roll;
