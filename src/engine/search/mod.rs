//! What all searches share: positions as sets of bits, the transposition table, budgets, threads and weights.

pub mod bits;
pub mod bounds;
pub mod budget;
pub mod cpu;
pub mod grid;
pub mod heads;
pub mod keys;
pub mod stack;
pub mod team;
pub mod transposition;
pub mod weights;
pub mod width;
