//! A table that says how far from a phase's goal some sights look.
//!
//! An entry is not a number of turns. It is the logarithm of the chance that random turns lead straight to the goal, so
//! of two cubes at one distance it prefers the one with more ways there. That is what counts when those ways must suit
//! the other tables too.

use std::array;

use super::coordinate::Coordinate;
use crate::cube::solve::Stopped;
use crate::memory::prefetch;

/// While it is built, the highest entries mark what is not yet reached, and what waits at an even or an odd distance.
const UNSEEN: u8 = 255;
const WAITING: [u8; 2] = [254, 253];
const FARTHEST: u8 = 252;
/// While it is built, an entry grows by six when the chance halves.
const UNIT: u32 = (1 << 23) / 6;
/// The share of turns that a random walk is taken to choose among, as many lead back or change nothing.
const USEFUL: f32 = 0.6;
/// What is added for each distance past the last that was worked out.
const BEYOND: f32 = 10.0;
/// What a turn counts in a finished table.
const A_TURN: f32 = 16.0;
/// `stop` is asked after so many entries.
pub const REPORTED: usize = 1 << 16;
/// Entries whose neighbours are fetched together.
const BATCH: usize = 8;

pub struct Estimate {
    /// The coordinates that make its index, the slowest first.
    pub seen: Vec<usize>,
    pub count: usize,
    cover: usize,
    goals: Vec<u32>,
}

impl Estimate {
    pub fn new(seen: Vec<usize>, cover: usize, coordinates: &[Coordinate], goals: &[Vec<u64>]) -> Estimate {
        let mut indexes = vec![0; goals.len()];
        for (at, coordinate) in seen.iter().map(|&which| &coordinates[which]).enumerate() {
            coordinate.append(&goals.iter().map(|words| coordinate.value(words[at])).collect::<Vec<_>>(), &mut indexes);
        }
        Estimate { count: seen.iter().map(|&at| coordinates[at].count()).product(), seen, cover, goals: indexes }
    }

    /// The entries that are worked out one by one, near enough.
    pub fn work(&self) -> usize {
        self.count.div_ceil(100) * self.cover
    }

    /// A breadth-first search, in which each entry takes its chance from the neighbours that have theirs. `stop` is told
    /// how many more entries are done.
    pub fn build(
        &self,
        coordinates: &[Coordinate],
        turns: usize,
        table: &mut [u8],
        stop: &dyn Fn(usize) -> bool,
    ) -> Result<(), Stopped> {
        let chances: [f32; 256] = array::from_fn(|entry| chance_of(entry as u8));
        let (mut row, mut neighbours, mut batch) = (vec![0; turns], vec![0; BATCH * turns], Vec::new());
        // The mean entry at each distance.
        let (mut means, mut done, mut waiting) = (Vec::new(), 0, self.goals.len());
        table.fill(UNSEEN);
        self.goals.iter().for_each(|&goal| table[goal as usize] = WAITING[0]);
        while waiting > 0 && done + waiting <= self.work() {
            let (now, next) = (WAITING[means.len() % 2], WAITING[1 - means.len() % 2]);
            let (shell, mut sum, mut at) = (std::mem::take(&mut waiting), 0, 0);
            while at < table.len() {
                at = gather(table, at, now, &mut batch);
                for (&index, neighbours) in batch.iter().zip(neighbours.chunks_exact_mut(turns)) {
                    self.neighbours(coordinates, index as u32, &mut row, neighbours);
                    neighbours.iter().for_each(|&neighbour| prefetch(&table[neighbour as usize]));
                }
                for (&index, neighbours) in batch.iter().zip(neighbours.chunks_exact(turns)) {
                    let mut chance = 0.0;
                    for &neighbour in neighbours {
                        let entry = &mut table[neighbour as usize];
                        chance += chances[usize::from(*entry)];
                        waiting += usize::from(*entry == UNSEEN);
                        *entry = if *entry == UNSEEN { next } else { *entry };
                    }
                    table[index] = if means.is_empty() { 0 } else { entry_of(chance / (USEFUL * turns as f32)) };
                    sum += u64::from(table[index]);
                }
                if (done + batch.len()) / REPORTED != done / REPORTED && stop(REPORTED) {
                    return Err(Stopped);
                }
                done += batch.len();
            }
            means.push(sum as f32 / shell as f32);
        }
        let scale = in_turns(means);
        table.iter_mut().for_each(|entry| *entry = scale[usize::from(*entry)]);
        Ok(())
    }

    fn neighbours(&self, coordinates: &[Coordinate], mut index: u32, row: &mut [u64], neighbours: &mut [u32]) {
        let mut below = self.count as u32;
        neighbours.fill(0);
        for coordinate in self.seen.iter().map(|&at| &coordinates[at]) {
            below /= coordinate.count() as u32;
            coordinate.turn(coordinate.at(index / below), row);
            coordinate.append(row, neighbours);
            index %= below;
        }
    }
}

/// The bits of a float are near enough to its logarithm, and unlike `log2` they are the same on every machine.
fn entry_of(chance: f32) -> u8 {
    ((1f32.to_bits() + UNIT / 2).saturating_sub(chance.to_bits()) / UNIT).clamp(1, FARTHEST.into()) as u8
}

fn chance_of(entry: u8) -> f32 {
    if entry > FARTHEST { 0.0 } else { f32::from_bits(1f32.to_bits() - u32::from(entry) * UNIT) }
}

/// Finds a batch of the places, from `at` on, that hold a mark. It gives the place to go on from.
fn gather(table: &[u8], mut at: usize, mark: u8, batch: &mut Vec<usize>) -> usize {
    batch.clear();
    while batch.len() < BATCH && at < table.len() {
        let run = &table[at..table.len().min(at + 32)];
        // With no early end, this compares the whole run at once.
        if run.iter().fold(false, |any, &entry| any | (entry == mark)) {
            at += run.iter().take_while(|&&entry| entry != mark).count() + 1;
            batch.push(at - 1);
        } else {
            at += run.len();
        }
    }
    at
}

/// What each entry and mark becomes, so that the mean at each distance is that many turns. Then all tables weigh alike.
fn in_turns(mut means: Vec<f32>) -> [u8; 256] {
    let (waiting, rim) = (WAITING[means.len() % 2], means[means.len() - 1]);
    // The last few distances of a whole table are rare, and their means hardly differ.
    while let [_, .., before, last] = means[..]
        && last < before + 4.0
    {
        means.pop();
    }
    array::from_fn(|entry| {
        let beyond = if entry == usize::from(waiting) { 1.0 } else { 2.0 };
        let entry = if entry > FARTHEST.into() { rim + beyond * BEYOND } else { entry as f32 };
        let at = means.partition_point(|&mean| mean <= entry).clamp(1, means.len() - 1) - 1;
        (A_TURN * (at as f32 + (entry - means[at]) / (means[at + 1] - means[at]))).ceil() as u8
    })
}
