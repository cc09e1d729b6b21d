//! The opening table: the value of every first-line position of 4x4x4 with up to four pieces, and a move that keeps it.

mod census;
pub mod draft;
pub mod table;
#[cfg(test)]
mod tests;
