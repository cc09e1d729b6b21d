//! A shortest solution, with the proof that it is one: every shorter length is ruled out in turn.

use super::exhaustive;
use crate::cube::pieces::Pieces;
use crate::cube::solve::cosets;
use crate::cube::solve::sharing::Stopped;
use crate::cube::solve::tally::{Stop, Tally};
use crate::cube::solve::{GODS_NUMBER, Tables, algorithm_of, quick, two_phase};
use crate::cube::{Algorithm, Size};

/// Up to this length the small tables are quicker than fetching the big one.
const MOST_WITH_SMALL_TABLES: usize = 13;

/// How far a search for the shortest solution has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Reached<'a> {
    /// No solution is shorter than this, and this length is being searched.
    pub length: usize,
    /// The part of that search which is over, from 0 to 1.
    pub done: f32,
    pub best: &'a Algorithm,
}

/// What the search needs from its caller.
#[derive(Clone, Copy)]
pub struct Proving<'a> {
    pub threads: usize,
    pub stop: Stop<'a>,
    pub report: &'a (dyn Fn(Reached) + Sync),
    /// Is called if the search grows long, to add [`Recipe::OPTIMAL`](crate::cube::Recipe::OPTIMAL) to the tables. Without
    /// that it goes on, far more slowly.
    pub fetch_table: &'a (dyn Fn() + Sync),
}

/// The best solution found, and a length that no solution is shorter than. They are equal unless it was stopped.
pub fn search(pieces: &Pieces, tables: &Tables, proving: Proving) -> (Vec<u8>, usize) {
    let Proving { threads, stop, report, fetch_table } = proving;
    let (mut best, mut length) = quick(pieces, tables, GODS_NUMBER, stop);
    while length < best.len() {
        // Two phases often find a solution of the length that is next, for a small part of the cost of searching it.
        let mut tally = Tally::new(stop, 12u64.pow(length.saturating_sub(11) as u32).max(20_000));
        while let Some(shorter) = two_phase::search(pieces, tables, best.len() - 1, &mut tally) {
            best = shorter;
        }
        if length == best.len() {
            break;
        }
        let turns = algorithm_of(&best, Size::THREE);
        let done = |done| report(Reached { length, done, best: &turns });
        done(0.0);
        if length == MOST_WITH_SMALL_TABLES + 1 && !tables.has_optimal() && !stop(0) {
            fetch_table();
        }
        let found = match tables.cosets() {
            Some(table) => cosets::search::search(pieces, length, table, threads, stop, &done),
            None => exhaustive::search(pieces, length, tables, threads, stop, &done),
        };
        match found {
            Ok(Some(solution)) => best = solution,
            Ok(None) => length += 1,
            Err(Stopped) => break,
        }
    }
    (best, length)
}
