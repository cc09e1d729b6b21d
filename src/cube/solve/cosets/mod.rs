//! Shortest solutions with a table of any size, which holds double cosets.
//!
//! A solution is a run of *axial turns*, each of one or both faces of an axis. Given the axes of its first and last, the
//! cubes that differ only by such turns before and after are one [coset](space). If k turns are left, at most k − 2 lie
//! between those two, and so one look-up in a table of radius k − 2 tests every way to begin and to end on those axes.

mod axial;
mod build;
mod classes;
mod cube;
pub mod filter;
pub mod search;
mod sieve;
mod space;
#[cfg(test)]
mod tests;
