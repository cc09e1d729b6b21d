//! The solvers' tables: small ones that are built when first needed, and big ones that the caller hands in.

use std::hash::{Hash, Hasher};
use std::sync::{LazyLock, Mutex, OnceLock};
use std::thread;

use super::cosets::filter::CosetPlan;
use super::plans::plan::Plan;
use super::pocket::Pocket;
use super::pruning::coordinates::{TWISTS, examples, move_table, twist};
use super::pruning::space::{ALL_MOVES, Corners, Space, phase_two_orders};
use super::pruning::table::{EXACT_BLOCK, EXACT_SPREAD, Plane, PruningPlan};
use super::sharing::{Building, Stopped};
use crate::memory::prefer_huge_pages;
use crate::threads::lock;

/// A space, and how turns change its corners' coordinate.
pub struct Phase<const N: usize> {
    pub space: Space<N>,
    pub corner_turns: Vec<[u16; N]>,
}

pub static PHASE_ONE: LazyLock<Phase<18>> = LazyLock::new(|| Phase {
    space: Corners::Twisted.space(),
    corner_turns: move_table(&examples(TWISTS, &ALL_MOVES, twist), ALL_MOVES, twist),
});
pub static PHASE_TWO: LazyLock<Phase<10>> =
    LazyLock::new(|| Phase { space: Space::of_phase_two(), corner_turns: phase_two_orders(|pieces| pieces.corners) });
pub static LAYERED: LazyLock<Space<18>> = LazyLock::new(|| Corners::Layered.space());

/// What a table holds.
#[derive(Clone, Copy, Debug, Hash)]
pub enum Recipe {
    /// A pruning table for each phase, one after the other.
    TwoPhase(PruningPlan, PruningPlan),
    /// One pruning table, for proving solutions shortest.
    Optimal(PruningPlan),
    /// For the same, and quicker given more memory.
    Cosets(CosetPlan),
    /// All that some phases of the larger cubes look up.
    Reduction(Plan),
}

impl Recipe {
    // A block grows with the keys that lie within its distance, so that few bits of a hashed plane are set.
    pub(super) const SMALL: Recipe =
        Recipe::two_phase(&[8, 32, 64, 256, 1024, 2048, 8192, 32_768], &[8, 8, 8, 8, 16, 32, 64, 128, 512, 2048]);
    pub const LARGE: Recipe = Recipe::two_phase(
        &[8, 32, 64, 256, 1024, 2048, 8192, 32_768, EXACT_BLOCK, EXACT_BLOCK],
        &[8, 8, 8, 8, 16, 32, 64, 128, 512, 2048, 12_288, 40_960],
    );
    pub const OPTIMAL: Recipe = Recipe::optimal(&[8, 8, 8, 8, 32, 64, 256, 1024, 4096, 32_768]);

    pub const fn two_phase(first: &'static [usize], second: &'static [usize]) -> Recipe {
        let classes = Corners::Twisted.classes();
        Recipe::TwoPhase(
            PruningPlan { classes, blocks: first },
            PruningPlan { classes: Space::CLASSES, blocks: second },
        )
    }

    pub const fn optimal(blocks: &'static [usize]) -> Recipe {
        Recipe::Optimal(PruningPlan { classes: Corners::Layered.classes(), blocks })
    }

    pub fn bytes(&self) -> usize {
        match self {
            Recipe::TwoPhase(first, second) => first.bytes() + second.bytes(),
            Recipe::Optimal(plan) => plan.bytes(),
            Recipe::Cosets(plan) => plan.bytes,
            Recipe::Reduction(plan) => plan.bytes(),
        }
    }

    /// The name of its file.
    pub fn name(&self) -> String {
        match self {
            Recipe::TwoPhase(..) => "cube-large.table".into(),
            Recipe::Optimal(_) => "cube-optimal.table".into(),
            Recipe::Cosets(plan) => format!("cube-optimal-{}MB.table", plan.bytes / 1_000_000),
            Recipe::Reduction(plan) => format!("cube-{}.table", plan.size()),
        }
    }

    /// Zeros to build it in, unless memory is too short for that.
    pub fn room(&self) -> Option<Vec<u8>> {
        let zeros = |count| bytemuck::try_zeroed_vec::<u8>(count).ok();
        let table = zeros(self.bytes())?;
        // The build's lists take up to half as much again, and to run out there would abort.
        let lists = if matches!(self, Recipe::Cosets(_)) { CosetPlan::BUILDING_BYTES } else { self.bytes() / 2 };
        std::hint::black_box(zeros(lists)).map(|_| table)
    }

    /// Feeds in all that decides a table's bytes: its sizes, and a sample built by today's code. So a stored table
    /// goes out of date by itself when the numbering of keys changes.
    pub fn fingerprint(&self, hasher: &mut impl Hasher) {
        const SAMPLE: &[usize] = &[8, 8, 8, 8, 16];
        let sample = match self {
            Recipe::TwoPhase(..) => Recipe::two_phase(SAMPLE, SAMPLE),
            Recipe::Optimal(_) => Recipe::optimal(SAMPLE),
            Recipe::Cosets(plan) => {
                plan.filters().hash(hasher);
                Recipe::Cosets(CosetPlan::SAMPLE)
            }
            Recipe::Reduction(plan) => return plan.fingerprint(hasher),
        };
        // The sample is too small to have an exact block.
        (self, EXACT_SPREAD).hash(hasher);
        hasher.write(&sample.built());
    }

    /// `bytes` must be [`Recipe::bytes`] zeros.
    pub fn build(&self, bytes: &mut [u8], building: Building) -> Result<(), Stopped> {
        prefer_huge_pages(bytes);
        match self {
            Recipe::Optimal(plan) => plan.build(&LAYERED, bytes, building).map(drop),
            Recipe::Cosets(plan) => plan.build(bytes, building),
            Recipe::Reduction(plan) => plan.build(bytes, building),
            Recipe::TwoPhase(first, second) => {
                let (head, tail) = bytes.split_at_mut(first.bytes());
                first.build(
                    &PHASE_ONE.space,
                    head,
                    Building { stop: &|done| (building.stop)(done / 2.0), ..building },
                )?;
                let stop = &|done| (building.stop)(0.5 + done / 2.0);
                second.build(&PHASE_TWO.space, tail, Building { stop, ..building }).map(drop)
            }
        }
    }

    /// For small tables, which are built with nobody watching.
    pub fn built(&self) -> Vec<u8> {
        let (mut bytes, building) = (vec![0; self.bytes()], Building { threads: 1, stop: &|_| false });
        let Recipe::TwoPhase(first, second) = self else {
            self.build(&mut bytes, building).expect("nothing stops it");
            return bytes;
        };
        prefer_huge_pages(&bytes);
        let (head, tail) = bytes.split_at_mut(first.bytes());
        let mut build_second = || drop(second.build(&PHASE_TWO.space, tail, building));
        let is_built = thread::scope(|scope| {
            let helper = thread::Builder::new().spawn_scoped(scope, &mut build_second);
            drop(first.build(&PHASE_ONE.space, head, building));
            helper.is_ok()
        });
        if !is_built {
            build_second();
        }
        bytes
    }
}

/// The bytes that a recipe makes, wherever they are kept.
pub type Bytes = Box<dyn AsRef<[u8]> + Send + Sync>;

/// Keep one for all cubes.
#[derive(Default)]
pub struct Tables {
    two_phase: OnceLock<(PruningPlan, PruningPlan, Bytes)>,
    optimal: OnceLock<(PruningPlan, Bytes)>,
    cosets: OnceLock<(CosetPlan, Bytes)>,
    pocket: OnceLock<Pocket>,
    plans: [OnceLock<Bytes>; Plan::COUNT],
    fetching: Mutex<()>,
}

impl Tables {
    /// Hands over a big table. One for two phases must come before the first 3x3x3 is solved.
    pub fn add(&self, recipe: Recipe, bytes: Bytes) {
        assert_eq!((*bytes).as_ref().len(), recipe.bytes());
        match recipe {
            Recipe::TwoPhase(first, second) => drop(self.two_phase.set((first, second, bytes))),
            Recipe::Optimal(plan) => drop(self.optimal.set((plan, bytes))),
            Recipe::Cosets(plan) => drop(self.cosets.set((plan, bytes))),
            Recipe::Reduction(plan) => drop(self.plans[plan.index()].set(bytes)),
        }
    }

    /// Adds what `fetch` gives, unless the table is at hand. Threads that want it together wait for the first, since
    /// each would otherwise take the memory to build its own.
    pub fn fetch_once<E>(&self, recipe: Recipe, fetch: impl FnOnce() -> Result<Bytes, E>) -> Result<(), E> {
        let _alone = lock(&self.fetching);
        if !self.has(recipe) {
            self.add(recipe, fetch()?);
        }
        Ok(())
    }

    /// Whether it has a table of this kind, of whatever size.
    pub fn has(&self, recipe: Recipe) -> bool {
        match recipe {
            Recipe::TwoPhase(..) => self.two_phase.get().is_some(),
            Recipe::Optimal(_) => self.optimal.get().is_some(),
            Recipe::Cosets(_) => self.cosets.get().is_some(),
            Recipe::Reduction(plan) => self.plans[plan.index()].get().is_some(),
        }
    }

    pub(super) fn has_optimal(&self) -> bool {
        self.optimal.get().is_some() || self.cosets.get().is_some()
    }

    pub(super) fn cosets(&self) -> Option<(CosetPlan, &[u8])> {
        self.cosets.get().map(|(plan, bytes)| (*plan, (**bytes).as_ref()))
    }

    pub(super) fn of_plan(&self, plan: Plan) -> &[u8] {
        (**self.plans[plan.index()].get_or_init(|| Box::new(Recipe::Reduction(plan).built()))).as_ref()
    }

    pub(super) fn pocket(&self) -> &Pocket {
        self.pocket.get_or_init(Pocket::build)
    }

    /// The planes of each phase.
    pub(super) fn phases(&self) -> [Vec<Plane<'_>>; 2] {
        let (first, second, bytes) = self.two_phase.get_or_init(|| match Recipe::SMALL {
            Recipe::TwoPhase(first, second) => (first, second, Box::new(Recipe::SMALL.built())),
            _ => unreachable!("the small tables are for two phases"),
        });
        let (head, tail) = (**bytes).as_ref().split_at(first.bytes());
        [first.planes(&PHASE_ONE.space, head), second.planes(&PHASE_TWO.space, tail)]
    }

    /// The strongest pruning table that there is for ruling out a length, with what it sees of the corners.
    pub(super) fn proving(&self) -> (Corners, Vec<Plane<'_>>) {
        match self.optimal.get() {
            Some((plan, bytes)) => (Corners::Layered, plan.planes(&LAYERED, (**bytes).as_ref())),
            None => {
                let [first, _] = self.phases();
                (Corners::Twisted, first)
            }
        }
    }
}
