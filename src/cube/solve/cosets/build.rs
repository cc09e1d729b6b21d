//! Fills the table by walking every run of turns up to its radius. Few runs meet, so it keeps no list of where it has been.

use std::sync::Mutex;

use super::axial::{Run, other_axes, quarters_of};
use super::cube::Vectors;
use super::filter::{CosetPlan, Filter, Spot, Word};
use super::space::{COSETS, Coset, Cosets};
use crate::cube::solve::sharing::{Building, Stopped, share_out};
use crate::cube::symmetry::{SYMMETRIES, Symmetry, UPRIGHT};
use crate::memory::prefetch;
use crate::threads::lock;

/// Threads share out the runs of this many axial turns, of which hardly any is its own image.
const SEED_TURNS: usize = 3;
/// A thread saves up its writes to each part of the table, and then locks that part.
const MOST_PARTS: usize = 64;
const SAVED_UP: usize = 512;
/// More would wait for each other's locks.
const MOST_THREADS: usize = 32;

impl CosetPlan {
    /// `bytes` must be zeros.
    pub fn build(&self, bytes: &mut [u8], building: Building) -> Result<(), Stopped> {
        let (filters, (table, _)) = (self.filters(), bytes.as_chunks_mut());
        let part_words = table.len().div_ceil(MOST_PARTS).next_power_of_two();
        let parts: Vec<Mutex<&mut [Word]>> = table.chunks_mut(part_words).map(Mutex::new).collect();
        let new_walk = || Walk {
            cosets: &COSETS,
            filters: &filters,
            parts: &parts,
            part_bits: part_words.ilog2(),
            saved: vec![Vec::new(); parts.len()],
        };

        let (mut walk, upright): (_, Vec<&Symmetry>) = (new_walk(), SYMMETRIES[..UPRIGHT].iter().collect());
        walk.mark_run(&Run::empty(0));
        // A first turn on the axis of U changes no label.
        let mut seeds = other_axes(0).map(Run::empty).to_vec();
        for _ in 0..SEED_TURNS {
            seeds.iter().for_each(|run| _ = walk.mark_run(run));
            seeds = Run::longer(&seeds, &upright);
            seeds.retain(|run| run.length < filters.len());
        }
        walk.finish();

        // Nearly all the work is under the shortest seeds.
        seeds.sort_by_key(|run| std::cmp::Reverse(run.length));
        let work = |run: &Run| 13f32.powi(-(run.length as i32));
        let mut so_far = vec![0.0];
        seeds.iter().enumerate().for_each(|(at, run)| so_far.push(so_far[at] + work(run)));
        let stop = |done: usize| (building.stop)(so_far[done] / so_far[seeds.len()]);
        share_out(seeds.iter(), building.threads.min(MOST_THREADS), stop, new_walk, |run, walk| {
            let coset = walk.mark_run(run);
            walk.go_on(&coset, run.length);
            walk.finish();
        })
    }
}

struct Walk<'a, 'table> {
    cosets: &'static Cosets,
    filters: &'a [Filter],
    parts: &'a [Mutex<&'table mut [Word]>],
    part_bits: u32,
    saved: Vec<Vec<Spot>>,
}

impl Walk<'_, '_> {
    /// Marks every coset that is reached by going on with a turn on this one's axis.
    fn go_on(&mut self, coset: &Coset, distance: usize) {
        let (cosets, radius) = (self.cosets, self.filters.len() - 1);
        for further in distance + 1..=radius.min(distance + 2) {
            let (quarters, mut pairs) = (quarters_of(further - distance), [[Coset::default(); 2]; 9]);
            for (pair, &quarters) in pairs.iter_mut().zip(quarters) {
                *pair = cosets.neighbours(coset, quarters);
            }
            let children = pairs[..quarters.len()].as_flattened();
            let parents = if further < radius { children } else { &[] };
            parents.iter().for_each(|parent| cosets.expect_neighbours(parent));
            for &child in children {
                self.mark(child, further);
            }
            parents.iter().for_each(|parent| self.go_on(parent, further));
        }
    }

    fn mark_run(&mut self, run: &Run) -> Coset {
        let coset = self.cosets.coset(self.cosets.view(&Vectors::of(&run.pieces), run.axis));
        self.mark(coset, run.length);
        coset
    }

    #[inline(always)]
    fn mark(&mut self, coset: Coset, distance: usize) {
        self.cosets.keys(
            coset,
            #[inline(always)]
            |key| self.save(key, distance),
        );
    }

    #[inline(always)]
    fn save(&mut self, key: u64, distance: usize) {
        for spot in self.filters[distance..].iter().map(|filter| filter.spot(key)) {
            let part = spot.word() >> self.part_bits;
            self.saved[part].push(spot);
            if self.saved[part].len() == SAVED_UP {
                self.write(part);
            }
        }
    }

    #[inline(never)]
    fn write(&mut self, part: usize) {
        let (mut words, start) = (lock(&self.parts[part]), part << self.part_bits);
        let words = &mut **words;
        self.saved[part].iter().for_each(|spot| prefetch(&words[spot.word() - start]));
        self.saved[part].drain(..).for_each(|spot| spot.set(&mut words[spot.word() - start]));
    }

    fn finish(&mut self) {
        (0..self.parts.len()).for_each(|part| self.write(part));
    }
}
