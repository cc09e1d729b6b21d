//! A hash table of the cubes that are a few turns from a phase's goal, as in Dillenburg and Nelson's perimeter search.
//!
//! Near the goal, estimates mislead: most cubes that look nearly done to each of them are far from done as a whole. This
//! table sees all sights together, so a search need only meet it.

use super::coordinate::{Coordinate, key_of};
use super::estimate::REPORTED;
use crate::cube::solve::Stopped;
use crate::memory::prefetch;

/// Four entries, each twelve bits of a key above a distance from 1. What finds its bucket full is left out.
type Bucket = [u8; 8];
/// A cube that waits to be turned is held as its goal, under six bits for each turn.
const GOAL_BITS: u32 = 16;
const FARTHEST: usize = 9;
/// This many entries take as long to make as one entry of an estimate.
const ENTRIES_A_STEP: usize = 4;

#[derive(Clone, Copy)]
pub struct Perimeter<'a>(&'a [Bucket]);

fn place(buckets: usize, key: u64) -> usize {
    (((key >> 32) * buckets as u64) >> 32) as usize
}

fn entries(bucket: Bucket) -> [u16; 4] {
    [0, 2, 4, 6].map(|at| u16::from_le_bytes([bucket[at], bucket[at + 1]]))
}

impl<'a> Perimeter<'a> {
    pub fn of(bytes: &'a [u8]) -> Option<Perimeter<'a>> {
        (!bytes.is_empty()).then_some(Perimeter(bytes.as_chunks().0))
    }

    #[inline]
    pub fn ask(self, key: u64) {
        prefetch(&self.0[place(self.0.len(), key)]);
    }

    /// About one key in a thousand gets a distance that is another's.
    #[inline]
    pub fn distance(self, key: u64) -> Option<u16> {
        let entries = entries(self.0[place(self.0.len(), key)]);
        entries.into_iter().map(|entry| (entry ^ (key as u16) << 4).wrapping_sub(1)).min().filter(|&it| it < 15)
    }

    /// Whether a cube that seems to be at some distance has a way down to the goal.
    pub fn confirms(self, coordinates: &[Coordinate], turns: usize, mut values: Vec<u64>, distance: u16) -> bool {
        (0..distance).rev().all(|nearer| {
            let child = |turn| coordinates.iter().zip(&values).map(move |(it, &value)| it.turned(value, turn));
            let turn = (0..turns).find(|&turn| self.distance(key_of(child(turn))) == Some(nearer));
            turn.map(|turn| child(turn).collect()).map(|child| values = child).is_some()
        })
    }
}

pub fn work(bytes: usize) -> usize {
    bytes / 2 / ENTRIES_A_STEP
}

/// Fills a table of zeros, breadth first from the values at the goal. `stop` is told how much more [`work`] is done.
pub fn build(
    coordinates: &[Coordinate],
    turns: usize,
    goals: &[Vec<u64>],
    table: &mut [u8],
    stop: &dyn Fn(usize) -> bool,
) -> Result<(), Stopped> {
    assert!(goals.len() <= 1 << GOAL_BITS && turns <= 64);
    let (mut room, buckets) = (table.len() / 2, table.as_chunks_mut().0);
    let mut shell: Vec<u64> = (0..goals.len() as u64).collect();
    goals.iter().for_each(|goal| _ = insert(buckets, key_of(goal.iter().copied()), 0));
    let (mut rows, mut keys, mut growth) = (vec![vec![0; turns]; coordinates.len()], Vec::new(), 1);
    for distance in 1..=FARTHEST {
        // So many of the next shell would fill the table, and no more need be listed.
        let (mut next, wanted) = (Vec::new(), if distance < FARTHEST { 2 * room / growth.max(4) } else { 0 });
        let before = room;
        for paths in shell.chunks(16) {
            keys.clear();
            for &path in paths {
                let goal = &goals[path as usize % (1 << GOAL_BITS)];
                let made = (0..distance - 1).map(|at| (path >> GOAL_BITS >> (6 * at) & 63) as usize);
                for ((coordinate, &value), row) in coordinates.iter().zip(goal).zip(&mut rows) {
                    coordinate.turn(made.clone().fold(value, |value, turn| coordinate.turned(value, turn)), row);
                }
                keys.extend((0..turns).map(|turn| key_of(rows.iter().map(|row| row[turn]))));
            }
            keys.iter().for_each(|&key| Perimeter(buckets).ask(key));
            let had = room;
            for (at, &key) in keys.iter().enumerate() {
                if Perimeter(buckets).distance(key).is_none() && room > 0 {
                    room -= 1;
                    if insert(buckets, key, distance as u16) && next.len() < wanted.min(room) {
                        next.push(paths[at / turns] | ((at % turns) as u64) << GOAL_BITS << (6 * (distance - 1)));
                    }
                }
            }
            if had / REPORTED != room / REPORTED && stop(REPORTED / ENTRIES_A_STEP) {
                return Err(Stopped);
            }
            if room == 0 {
                return Ok(());
            }
        }
        (growth, shell) = ((before - room) / shell.len().max(1), next);
    }
    Ok(())
}

fn insert(buckets: &mut [Bucket], key: u64, distance: u16) -> bool {
    let bucket = &mut buckets[place(buckets.len(), key)];
    let free = bucket.as_chunks_mut().0.iter_mut().find(|entry| **entry == [0; 2]);
    free.map(|entry| *entry = ((key as u16) << 4 | (distance + 1)).to_le_bytes()).is_some()
}
