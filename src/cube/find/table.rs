//! A pruning table: for each pair of values of two coordinates, the fewest turns to the goal.

use std::ops::ControlFlow::{self, Continue};

use super::coordinate::Coordinate;
use super::{News, Watch};
use crate::cube::mask::bits;
use crate::memory::prefer_huge_pages;

/// An entry has four bits, and holds its distance plus one, or 0 beyond the table's depth.
const MOST_DEPTH: usize = 14;
const ONES: u64 = 0x1111_1111_1111_1111;
const STEPS_PER_NEWS: usize = 200_000;

pub struct Table {
    pub rows: Coordinate,
    pub columns: Coordinate,
    /// It has every entry up to this distance, and says nothing more of the others.
    pub depth: usize,
    row_bytes: usize,
    entries: Vec<u8>,
}

impl Table {
    /// With no entries yet.
    pub fn new(rows: Coordinate, columns: Coordinate) -> Table {
        Table { row_bytes: columns.count().div_ceil(16) * 8, rows, columns, depth: 0, entries: Vec::new() }
    }

    pub fn count(&self) -> u64 {
        self.rows.count() as u64 * self.columns.count() as u64
    }

    /// The memory that it takes once it is filled.
    pub fn bytes(&self) -> u64 {
        self.rows.count() as u64 * self.row_bytes as u64 + (self.rows.bytes() + self.columns.bytes()) as u64
    }

    /// Whether an entry is within so many turns of the goal. `turns` must not pass [`Table::depth`].
    #[inline(always)]
    pub fn is_within(&self, row: u32, column: u32, turns: usize) -> bool {
        let byte = self.entries[row as usize * self.row_bytes + column as usize / 2];
        usize::from((byte >> (column % 2 * 4) & 15).wrapping_sub(1)) <= turns
    }

    /// Breadth first from the goal. The last depths hold most of the entries and prune least, so it ends before one
    /// that would take more than `most_steps`. Says whether the memory could be had.
    pub fn fill(&mut self, most_steps: u64, watch: Watch) -> ControlFlow<(), bool> {
        let Ok(entries) = bytemuck::try_zeroed_vec(self.rows.count() * self.row_bytes) else { return Continue(false) };
        self.entries = entries;
        prefer_huge_pages(&self.entries);
        let goals: Vec<usize> = (0..self.columns.count()).filter(|&column| self.columns.ends(column) != 0).collect();
        // How many entries of each row are at the depth that was reached last.
        let mut fresh = vec![0; self.rows.count()];
        for (row, entries) in self.entries.chunks_mut(self.row_bytes).enumerate().filter(|it| self.rows.ends(it.0) != 0)
        {
            let met = goals.iter().filter(|&&column| self.columns.ends(column) & self.rows.ends(row) != 0);
            fresh[row] = met.map(|&column| mark(entries, column as u32, 1)).sum();
        }
        let turns = self.rows.row(0).len() as u64;
        let steps = |fresh: &[u32]| fresh.iter().map(|&count| u64::from(count) * turns).sum::<u64>();
        while self.depth < MOST_DEPTH && (1..=most_steps).contains(&steps(&fresh)) {
            fresh = self.deepen(&fresh, watch)?;
        }
        Continue(true)
    }

    /// A row at a time and a turn at a time, so that the writes stay within one other row.
    fn deepen(&mut self, fresh: &[u32], watch: Watch) -> ControlFlow<(), Vec<u32>> {
        let (mut next, mut frontier, mut steps) = (vec![0; fresh.len()], Vec::new(), 0);
        let entry = self.depth as u8 + 1;
        for row in (0..fresh.len()).filter(|&row| fresh[row] != 0) {
            frontier.clear();
            let words = self.entries[row * self.row_bytes..][..self.row_bytes].as_chunks().0;
            for (at, &word) in words.iter().enumerate() {
                let unlike = u64::from_le_bytes(word) ^ (ONES * u64::from(entry));
                let unlike = unlike | unlike >> 1;
                let alike = bits(!(unlike | unlike >> 2) & ONES);
                frontier.extend(alike.map(|bit| self.columns.row((at * 16 + bit / 4) as u32)));
            }
            for (turn, &to) in self.rows.row(row as u32).iter().enumerate() {
                let entries = &mut self.entries[to as usize * self.row_bytes..][..self.row_bytes];
                next[to as usize] +=
                    frontier.iter().map(|columns| mark(entries, columns[turn], entry + 1)).sum::<u32>();
            }
            steps += self.row_bytes / 8 + frontier.len() * self.rows.row(0).len();
            if steps >= STEPS_PER_NEWS {
                steps = 0;
                watch(News::Building)?;
            }
        }
        self.depth += 1;
        Continue(next)
    }
}

/// Sets an entry unless it is set, and counts it. A branch here could not be predicted.
#[inline(always)]
fn mark(row: &mut [u8], column: u32, entry: u8) -> u32 {
    let (byte, shift) = (&mut row[column as usize / 2], column % 2 * 4);
    let is_new = *byte >> shift & 15 == 0;
    *byte |= (entry * u8::from(is_new)) << shift;
    is_new.into()
}
