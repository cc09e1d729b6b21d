//! What is made from a league's games: the standings and ratings, and the files that show them.

mod draft;
mod files;
mod ratings;
mod results;
mod scribe;
mod sheets;

pub use files::Report;
pub use results::{Finalist, Results, champion, finalists};
pub use scribe::Scribe;
