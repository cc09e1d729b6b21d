//! The phases of one size, and their tables as one run of bytes.

use std::cmp::Reverse;
use std::hash::{Hash, Hasher};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};

use super::coordinate::key_of;
use super::estimate::Estimate;
pub use super::outlines::Scale;
use super::phase::{Outline, Phase};
use super::{outlines, perimeter};
use crate::cube::Size;
use crate::cube::solve::sharing::{Building, Stopped, on_threads};
use crate::threads::lock;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Plan {
    Four(Scale),
    Five(Scale),
    Six,
    Seven,
}

/// One table to build, with its bytes: an estimate of a phase, or else its perimeter.
struct Part<'a>(&'a Phase, Option<&'a Estimate>, &'a mut [u8]);

impl Part<'_> {
    fn work(&self) -> usize {
        self.1.map_or(perimeter::work(self.2.len()), Estimate::work)
    }

    fn build(self, stop: &dyn Fn(usize) -> bool) -> Result<(), Stopped> {
        let Part(phase @ Phase { coordinates, turns, .. }, estimate, table) = self;
        match estimate {
            Some(estimate) => estimate.build(coordinates, turns.len(), table, stop),
            None if table.is_empty() => Ok(()),
            None => perimeter::build(coordinates, turns.len(), &phase.goals(), table, stop),
        }
    }
}

impl Plan {
    pub const COUNT: usize = 6;

    /// The plan whose large tables shorten a size's solutions most. A 6x6x6 could use those of 4x4x4 as well, but both
    /// together would pass 500 MB.
    pub fn large_for(size: Size) -> Plan {
        if size.get() == 4 { Plan::Four(Scale::Large) } else { Plan::Five(Scale::Large) }
    }

    pub fn index(self) -> usize {
        match self {
            Plan::Four(scale) => scale.either(0, 1),
            Plan::Five(scale) => scale.either(2, 3),
            Plan::Six => 4,
            Plan::Seven => 5,
        }
    }

    pub fn size(self) -> Size {
        Size::try_from([4, 4, 5, 5, 6, 7][self.index()]).expect("there are cubes of these sizes")
    }

    fn outlines(self) -> Vec<Outline> {
        match self {
            Plan::Four(scale) => outlines::four(scale),
            Plan::Five(scale) => outlines::five(scale),
            Plan::Six | Plan::Seven => outlines::joining(self.size().is_odd()),
        }
    }

    pub fn phases(self) -> &'static [Phase] {
        static PHASES: [OnceLock<Vec<Phase>>; Plan::COUNT] = [const { OnceLock::new() }; Plan::COUNT];
        PHASES[self.index()].get_or_init(|| self.outlines().into_iter().map(|it| Phase::new(it, self.size())).collect())
    }

    pub fn bytes(self) -> usize {
        self.phases().iter().map(Phase::bytes).sum()
    }

    /// Feeds in what each table is of, how a sample cube is numbered in it, and samples of the tables themselves.
    pub fn fingerprint(self, hasher: &mut impl Hasher) {
        for phase @ Phase { outline, coordinates, turns, .. } in self.phases() {
            (turns.len(), outline.turns, outline.later_turns, &outline.sights, &outline.terms).hash(hasher);
            let goal = phase.goals().swap_remove(0);
            for (coordinate, value) in coordinates.iter().zip(goal) {
                let value = (0..50).fold(value, |value, at| coordinate.turned(value, at * 7 % turns.len()));
                let mut index = [0];
                coordinate.append(&[value], &mut index);
                (index, key_of([value].into_iter()), outline.perimeter).hash(hasher);
            }
        }
        let second = &self.phases()[1];
        for (estimate, bytes) in [(second.estimates.first(), second.estimates[0].count), (None, 4096)] {
            let mut sample = vec![0; bytes];
            Part(second, estimate, &mut sample).build(&|_| false).expect("nothing stops it");
            hasher.write(&sample);
        }
    }

    /// `bytes` must be [`Plan::bytes`] zeros. Each thread builds whole tables, so their bytes never vary.
    pub fn build(self, mut bytes: &mut [u8], Building { threads, stop }: Building) -> Result<(), Stopped> {
        let mut parts = Vec::new();
        for phase in self.phases() {
            for estimate in phase.estimates.iter().map(Some).chain([None]) {
                let length = estimate.map_or(phase.outline.perimeter, |estimate| estimate.count);
                parts.push(Part(phase, estimate, bytes.split_off_mut(..length).expect("there is room for all")));
            }
        }
        parts.sort_by_key(|part| Reverse(part.work()));
        let (all, done) = (parts.iter().map(Part::work).sum::<usize>() as f32, AtomicUsize::new(0));
        let (parts, is_stopped) = (Mutex::new(parts.into_iter()), AtomicBool::new(false));
        let report = |more| stop(((done.fetch_add(more, Relaxed) + more) as f32 / all).min(1.0));
        on_threads(threads, || {
            let built = std::iter::from_fn(|| lock(&parts).next()).try_for_each(|part| part.build(&report));
            is_stopped.fetch_or(built.is_err(), Relaxed);
        });
        if is_stopped.into_inner() { Err(Stopped) } else { Ok(()) }
    }
}
