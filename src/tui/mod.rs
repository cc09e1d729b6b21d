//! Play in the terminal: on the full screen, or line by line.

mod connection;
mod cube;
mod desk;
mod entry;
mod hint;
mod keys;
mod learner;
mod picture;
mod plain;
mod puzzles;
mod review;
mod screen;
#[cfg(unix)]
mod signals;
mod terminal;
#[cfg(test)]
mod tests;
mod words;

pub(crate) use cube::play as play_cube;
pub(crate) use desk::Desk;
pub(crate) use learner::{read_weights, report as report_on_learner};
pub(crate) use plain::play as play_plain;
pub(crate) use puzzles::read_choice as read_puzzle_choice;
pub(crate) use screen::play as play_full_screen;
pub(crate) use terminal::has_screen;
pub(crate) use words::{game_name, mode_name, score};
