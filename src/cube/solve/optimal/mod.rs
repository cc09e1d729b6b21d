//! Shortest solutions of 3x3x3, by iterative deepening with a pruning table (IDA*).

pub mod exhaustive;
pub mod shortest;
mod sieve;
mod sights;
