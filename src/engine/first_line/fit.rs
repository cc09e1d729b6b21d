//! Fits the network to the prover's own searches.

use std::array::from_fn;

use rand::seq::{IteratorRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::lessons::{Lesson, Lessons};
use super::network::{Geometry, INPUTS, KINDS, Network, SCALE, line_counts, stored_inputs};
use super::proof_numbers::ProofNumbers;
use super::prover::Prover;
use super::role::Role;
use crate::board::{Goal, Position, Shape};
use crate::engine::search::bits::{Bits, Set};
use crate::engine::search::budget::{Account, Budget};
use crate::engine::search::cpu::tuned;
use crate::engine::search::grid::Grid;
use crate::engine::search::heads::{Fitting, Outputs, RealHeads};
use crate::engine::search::transposition::TranspositionTable;
use crate::engine::search::weights::{RealRow, UNITS, add, byte, random};
use crate::engine::search::width::Narrow;

/// For each generation, the fewest pieces of its positions, its share of the nodes, and the most for one position.
const GENERATIONS: [(u32, u64, u64); 5] =
    [(6, 2, 1_000_000), (5, 2, 1_000_000), (4, 3, 3_000_000), (3, 4, 8_000_000), (3, 5, 8_000_000)];
/// A generation's positions have up to this many pieces more than the fewest.
const SPREAD: u32 = 6;
const TABLE_BYTES: usize = 128 << 20;
/// The passes over the lessons, in which the rate falls from its first value to nothing.
const PASSES: usize = 6;
const FIRST_RATE: f32 = 0.003;
const HEADS: Fitting =
    Fitting { spread: 0.3, first_biases: [0.0, 9.0, 9.0], pace: 0.3, most_weight: 127.0 / SCALE as f32 };
/// How much an error in a cost counts beside one in the odds, and one in the numbers of a position left unsettled.
const COST_WEIGHT: f32 = 0.15;
const UNSETTLED_WEIGHT: f32 = 0.02;
/// The rows that all patterns share take smaller steps, the more lines of their kind a position has.
const KIND_RATES: [f32; KINDS.len()] = [0.002, 0.005, 0.005, 0.05, 0.05];

/// Starts from knowing nothing. Each generation searches harder positions with the network of the one before, and learns
/// from the lessons of both. Gives `keep` each generation's weights, as `network.bin` holds them.
pub fn fit_guide<E>(nodes: u64, seed: u64, keep: &mut dyn FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (mut learner, mut network, mut earlier) = (Learner::new(rng), None, Vec::new());
    let shares: u64 = GENERATIONS.iter().map(|(_, share, _)| share).sum();
    for (pieces, share, most) in GENERATIONS {
        let mut lessons = gather(network.as_deref(), pieces, [nodes / shares * share, most], rng);
        // The numbers that counts of lines leave are in no real unit.
        lessons.retain(|lesson| network.is_some() || lesson.numbers.is_settled());
        earlier.extend(&lessons);
        learner.learn(&mut std::mem::replace(&mut earlier, lessons), rng);
        let bytes = learner.bytes();
        keep(&bytes)?;
        network = Some(Network::read(&bytes));
    }
    Ok(())
}

/// Searches random positions for so many nodes in all, and at most so many each.
fn gather(network: Option<&Network>, pieces: u32, [nodes, most]: [u64; 2], rng: &mut impl Rng) -> Vec<Lesson> {
    let (account, grid) = (Account::new(Budget::nodes(nodes), Shape::QUBIC), Grid::<Narrow>::of(Shape::QUBIC));
    let table = TranspositionTable::with_bytes(TABLE_BYTES, 1).unwrap_or_else(TranspositionTable::new::<Bits<1>>);
    let mut prover = Prover::learning(grid, &table, network);
    while !account.is_spent() {
        let mut state = grid.state(&Position::new(Shape::QUBIC, Goal::FirstLine));
        for _ in 0..pieces + rng.random_range(0..=SPREAD) {
            state = grid.play(&state, state.free.iter().choose(rng).expect("a cell is free"));
        }
        if (state.mover.needing(1) | state.waiter.needing(1)).is_empty() {
            let role = if rng.random() { Role::Attacker } else { Role::Defender };
            prover.prove(&state, role, &mut account.meter(most));
        }
    }
    prover.into_lessons().map(Lessons::into_list).unwrap_or_default()
}

/// The network in real numbers.
struct Learner {
    rows: Vec<RealRow>,
    /// What one line of each kind adds to any pattern's row, so that a rare pattern has sensible weights too.
    kinds: [RealRow; KINDS.len()],
    heads: RealHeads,
}

impl Learner {
    fn new(rng: &mut impl Rng) -> Learner {
        let (rows, kinds) = ((0..INPUTS).map(|_| random(0.02, rng)).collect(), from_fn(|_| random(0.02, rng)));
        Learner { rows, kinds, heads: RealHeads::new(HEADS, rng) }
    }

    /// Stochastic descent.
    fn learn(&mut self, lessons: &mut [Lesson], rng: &mut impl Rng) {
        let (geometry, counts) = (Geometry::new(), Vec::from_iter((0..INPUTS).map(line_counts)));
        let (mut active, all) = (Vec::new(), PASSES * lessons.len());
        for pass in 0..PASSES {
            lessons.shuffle(rng);
            for (lesson, done) in lessons.iter().zip(pass * lessons.len()..) {
                active.clear();
                active.extend(geometry.inputs(lesson.pieces, lesson.role));
                let lines = from_fn(|kind| active.iter().map(|&input| counts[input][kind]).sum::<usize>() as f32);
                let rate = FIRST_RATE * (1.0 - done as f32 / all as f32);
                tuned(
                    #[inline(always)]
                    || self.descend(&active, lines, lesson, rate),
                );
            }
        }
    }

    #[inline(always)]
    fn descend(&mut self, active: &[usize], lines: [f32; KINDS.len()], lesson: &Lesson, rate: f32) {
        let mut sums = [0.0; UNITS];
        for &input in active {
            add(&mut sums, &self.rows[input], 1.0);
        }
        for (row, count) in self.kinds.iter().zip(lines) {
            add(&mut sums, row, count);
        }
        let step = self.heads.descend(lesson.role as usize, sums, rate, |outputs| errors(outputs, lesson));
        for &input in active {
            add(&mut self.rows[input], &step, 1.0);
        }
        for (kind, row) in self.kinds.iter_mut().enumerate() {
            add(row, &step, lines[kind] * KIND_RATES[kind]);
        }
    }

    fn bytes(&self) -> Vec<u8> {
        let whole_row = |input: usize| {
            let mut row = self.rows[input];
            self.kinds.iter().zip(line_counts(input)).for_each(|(kind, count)| add(&mut row, kind, count as f32));
            row.map(|weight| byte(weight, SCALE.into()))
        };
        stored_inputs().flat_map(whole_row).chain(self.heads.bytes(SCALE)).collect()
    }
}

/// Which way each output should move, and how much.
///
/// A settled position teaches the odds, and the cost of its own result. But a move that only looked good is seldom
/// settled, since the search leaves it. So an unsettled position teaches the numbers that the search left it with.
#[inline(always)]
fn errors([odds, success, failure]: Outputs, lesson: &Lesson) -> Outputs {
    let (work, chance) = (lesson.work as f32 + 8.0, (1.0 / (1.0 + (-odds).exp2())).clamp(1e-7, 1.0 - 1e-7));
    match lesson.numbers {
        ProofNumbers::SUCCESS => [1.0 - chance, COST_WEIGHT * (work.log2() - success), 0.0],
        ProofNumbers::FAILURE => [-chance, 0.0, COST_WEIGHT * (work.log2() - failure)],
        ProofNumbers { succeed, fail } => {
            let gap = |left: f32, cost: f32, chance: f32| (((work + left) * chance).log2() - cost).clamp(-4.0, 4.0);
            let (success, failure) = (gap(succeed, success, chance), gap(fail, failure, 1.0 - chance));
            [failure * chance - success * (1.0 - chance), success, failure].map(|error| UNSETTLED_WEIGHT * error)
        }
    }
}
