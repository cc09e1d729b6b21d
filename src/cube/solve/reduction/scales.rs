//! Weighs a batch of cubes at once, so that their entries are fetched from memory together.

use crate::cube::orbit::Arrangement;
use crate::cube::solve::plans::coordinate::key_of;
use crate::cube::solve::plans::estimate::Estimate;
use crate::cube::solve::plans::phase::{Phase, Term};
use crate::memory::prefetch;

/// Lower costs are kept for exact distances.
pub const FAR: u16 = 16;
/// A table of more bytes than this is worth asking for ahead.
const BEYOND_CACHE: usize = 1 << 21;
/// What one slot costs at which two sights differ.
const DIFFERENCE: u16 = 64;
/// An entry costs its third power. With a plain sum, a beam would finish what is easy and stay in that local minimum.
/// The largest entry alone would tell too few cubes apart.
const WEIGHTS: [u16; 256] = {
    let (mut weights, mut entry) = ([0; 256], 0);
    while entry < 256 {
        weights[entry] = (entry * entry * entry).div_ceil(1024) as u16;
        entry += 1;
    }
    weights
};

pub struct Scales<'a> {
    phase: &'a Phase,
    tables: Vec<&'a [u8]>,
    /// A row for each coordinate.
    values: Vec<Vec<u64>>,
    indexes: Vec<u32>,
    /// 0 only at the goal.
    pub costs: Vec<u16>,
}

impl<'a> Scales<'a> {
    pub fn new(phase: &'a Phase, mut estimates: &'a [u8], room: usize) -> Scales<'a> {
        let table = |it: &Estimate| estimates.split_off(..it.count).expect("they are the phase's");
        Scales {
            phase,
            tables: phase.estimates.iter().map(table).collect(),
            values: vec![vec![0; room]; phase.coordinates.len()],
            indexes: vec![0; room],
            costs: vec![0; room],
        }
    }

    #[inline]
    pub fn key(&self, at: usize) -> u64 {
        key_of(self.values.iter().map(|row| row[at]))
    }

    pub fn values(&self, at: usize) -> Vec<u64> {
        self.values.iter().map(|row| row[at]).collect()
    }

    /// Weighs one cube, with each of the phase's choices of edges.
    pub fn weigh_choices(&mut self, cube: &Arrangement) {
        let choices = &self.phase.choices;
        for (coordinate, values) in self.phase.coordinates.iter().zip(&mut self.values) {
            let (word, parts) = coordinate.sight.read(cube);
            if !coordinate.sight.depends_on_choice() {
                values[..choices.len()].fill(coordinate.value(word));
                continue;
            }
            let mut halves = [[word; 64], [0; 64]];
            for (half, parts) in halves.iter_mut().zip(parts.chunks(6)) {
                (1..64).for_each(|set| half[set] = half[set & (set - 1)] ^ parts[set.trailing_zeros() as usize]);
            }
            for (value, set) in values.iter_mut().zip(choices.iter().map(|&set| usize::from(set))) {
                *value = coordinate.value(halves[0][set % 64] ^ halves[1][set / 64 % 64]);
            }
        }
        self.costs.fill(0);
        self.weigh(choices.len(), u16::MAX);
    }

    /// Weighs what each turn makes of each parent. A parent is a mask of the turns that may follow it, and then its
    /// values. A turn outside the mask costs the most, and a cost that reaches `bar` is not worked out in full.
    pub fn weigh_children<'p>(&mut self, parents: impl ExactSizeIterator<Item = &'p [u64]> + Clone, bar: u16) {
        let turns = self.phase.turns.len();
        for (at, (coordinate, values)) in self.phase.coordinates.iter().zip(&mut self.values).enumerate() {
            let rows = parents.clone().zip(values.chunks_exact_mut(turns));
            rows.for_each(|(parent, row)| coordinate.turn(parent[1 + at], row));
        }
        for (parent, costs) in parents.clone().zip(self.costs.chunks_exact_mut(turns)) {
            costs.iter_mut().zip(0..).for_each(|(cost, turn)| *cost = ((parent[0] >> turn & 1) as u16).wrapping_sub(1));
        }
        self.weigh(parents.len() * turns, bar);
    }

    fn weigh(&mut self, count: usize, bar: u16) {
        let Scales { phase, tables, values, indexes, costs } = self;
        let (costs, indexes) = (&mut costs[..count], &mut indexes[..count]);
        // The largest tables come first in a phase, and are read last.
        for (estimate, table) in phase.estimates.iter().zip(&*tables).rev() {
            indexes.fill(0);
            estimate.seen.iter().for_each(|&at| phase.coordinates[at].append(&values[at], indexes));
            if table.len() > BEYOND_CACHE {
                // What is too poor already reads an entry that is at hand.
                indexes.iter_mut().zip(&*costs).for_each(|(index, &cost)| *index *= u32::from(cost < bar));
                indexes.iter().for_each(|&index| prefetch(&table[index as usize]));
            }
            for (cost, &index) in costs.iter_mut().zip(&*indexes) {
                *cost = cost.saturating_add(WEIGHTS[usize::from(table[index as usize])]);
            }
        }
        for term in &phase.outline.terms {
            let &Term::Differences(first, second) = term else { continue };
            for ((cost, first), second) in costs.iter_mut().zip(&values[first]).zip(&values[second]) {
                let differences = first ^ second;
                let slots = ((differences | differences >> 24) as u32 & 0xff_ffff).count_ones() as u16;
                *cost = cost.saturating_add(DIFFERENCE * slots);
            }
        }
    }
}
