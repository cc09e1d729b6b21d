//! Fits the network to the prover's own proofs.

use rand::seq::{IndexedRandom, IteratorRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use super::game::{Board, Game};
use super::network::{CELL_WORDS, Crossings, INPUT_WORDS, INPUTS, Inputs, Network, SCALE, line_input};
use super::prover::Prover;
use crate::board::{Line, Placement, Position, Rules, Shape, Side, Symmetry};
use crate::engine::search::bits::{Bits, Set};
use crate::engine::search::budget::{Account, Budget};
use crate::engine::search::cpu::tuned;
use crate::engine::search::heads::{Fitting, Outputs, RealHeads};
use crate::engine::search::transposition::TranspositionTable;
use crate::engine::search::weights::{RealRow, UNITS, add, byte, random};
use crate::engine::search::width::Narrow;

/// For each generation, the fewest pieces of its positions, its share of the nodes, and the most for one position.
const GENERATIONS: [(u32, u64, u64); 3] = [(31, 1, 200_000), (27, 2, 300_000), (24, 5, 1_000_000)];
/// The passes over each generation's samples, in which the rate falls from its first value to nothing.
const PASSES: usize = 3;
const FIRST_RATE: f32 = 0.01;
const HEADS: Fitting = Fitting { spread: 0.2, first_biases: [0.0, 5.0, 8.0], pace: 0.1, most_weight: f32::INFINITY };
/// How much an error in a cost counts beside one in the odds.
const COST_WEIGHT: f32 = 0.15;
/// Every proof of this many nodes is a sample. Cheaper ones are by far the most, and only some are taken.
const NODES_ALWAYS_TAKEN: f32 = 1500.0;
/// The network never learns of earlier positions, so it does not choose their moves.
const OPENING_PIECES: u32 = 14;

/// Starts from knowing nothing. Each generation proves harder positions, with the network of the one before.
/// Gives `keep` each generation's weights, as `network.bin` holds them.
pub fn fit_network<E>(nodes: u64, seed: u64, keep: &mut dyn FnMut(&[u8]) -> Result<(), E>) -> Result<(), E> {
    let rng = &mut ChaCha8Rng::seed_from_u64(seed);
    let (mut learner, mut network) = (Learner::new(rng), None);
    let shares: u64 = GENERATIONS.iter().map(|(_, share, _)| share).sum();
    for (pieces, share, most) in GENERATIONS {
        let mut samples = gather(network.as_deref(), pieces, [nodes / shares * share, most], rng);
        learner.learn(&mut samples, rng);
        let bytes = learner.bytes();
        keep(&bytes)?;
        network = Some(Network::read(&bytes));
    }
    Ok(())
}

/// A position that was proved won or lost.
struct Sample {
    inputs: Inputs,
    starter_moves: bool,
    wins: bool,
    /// The logarithm of the nodes that it took.
    cost: f32,
}

impl Sample {
    /// The odds learn from every sample, and each cost only from its own kind.
    #[inline(always)]
    fn errors(&self, [odds, win, loss]: Outputs) -> Outputs {
        let chance = 1.0 / (1.0 + (-odds).exp2());
        match self.wins {
            true => [1.0 - chance, COST_WEIGHT * (self.cost - win), 0.0],
            false => [-chance, 0.0, COST_WEIGHT * (self.cost - loss)],
        }
    }
}

/// Plays a game up to so many pieces, each move after a short search. `None` if that is enough to decide it.
fn opening(network: Option<&Network>, pieces: u32, rng: &mut impl Rng) -> Option<(Game<Narrow>, Board<Narrow>)> {
    let start = Position::empty(Shape::QUBIC, Rules::FIRST_LINE_GRAVITY, Side::X);
    let (game, account) = (Game::<Narrow>::of(&start), Account::new(Budget::UNLIMITED, Shape::QUBIC));
    let (mut board, table) = (game.board(&start), TranspositionTable::new::<Bits<1>>());
    for made in 0..pieces {
        let mut prover = Prover::new(&game, &table, network.filter(|_| made >= OPENING_PIECES));
        let (standing, best) = prover.prove(&board, 1, &mut account.meter(rng.random_range(200..1500)));
        let is_random = made < 2 || (made < OPENING_PIECES && rng.random_ratio(1, 6));
        let cell = if is_random { game.safe_moves(&board).iter().choose(rng) } else { best };
        board = game.play(&board, cell.filter(|_| standing.low < standing.high)?);
    }
    Some((game, board))
}

/// Searches positions for so many nodes in all, and at most so many each.
fn gather(network: Option<&Network>, pieces: u32, [nodes, most]: [u64; 2], rng: &mut impl Rng) -> Vec<Sample> {
    let (account, mut samples) = (Account::new(Budget::nodes(nodes), Shape::QUBIC), Vec::new());
    while !account.is_spent() {
        let Some((game, board)) = opening(network, pieces + rng.random_range(0..6), rng) else { continue };
        let table = TranspositionTable::with_bytes(2 << 20, 1).expect("there is memory for a small table");
        let mut prover = Prover::new(&game, &table, network);
        prover.lessons = Some(Vec::new());
        prover.prove(&board, rng.random_range(0..2), &mut account.meter(most));
        for (board, score, work) in prover.lessons.into_iter().flatten() {
            let work = work as f32 + 8.0;
            if score != 0 && rng.random::<f32>() < (work / NODES_ALWAYS_TAKEN).sqrt() {
                let (inputs, starter_moves) = Crossings::get().inputs(&board);
                samples.push(Sample { inputs, starter_moves, wins: score > 0, cost: work.log2() });
            }
        }
    }
    samples
}

/// The network in real numbers.
struct Learner {
    rows: Vec<RealRow>,
    heads: RealHeads,
}

impl Learner {
    fn new(rng: &mut impl Rng) -> Learner {
        let rows = (0..INPUTS).map(|_| random(0.1, rng)).collect();
        Learner { rows, heads: RealHeads::new(HEADS, rng) }
    }

    /// Stochastic descent, with each sample seen under a random symmetry.
    fn learn(&mut self, samples: &mut [Sample], rng: &mut impl Rng) {
        let symmetries: Vec<_> = Placement::Gravity.symmetries(Shape::QUBIC).map(|map| images(&map)).collect();
        let (mut active, all) = (Vec::new(), PASSES * samples.len());
        for pass in 0..PASSES {
            samples.shuffle(rng);
            for (sample, done) in samples.iter().zip(pass * samples.len()..) {
                let images = symmetries.choose(rng).expect("the identity is a symmetry");
                active.clear();
                Bits::<INPUT_WORDS>::from_words(|at| sample.inputs[at]).each(|input| active.push(images[input]));
                let rate = FIRST_RATE * (1.0 - done as f32 / all as f32);
                tuned(
                    #[inline(always)]
                    || self.descend(&active, sample, rate),
                );
            }
        }
    }

    #[inline(always)]
    fn descend(&mut self, active: &[usize], sample: &Sample, rate: f32) {
        let mut sums = [0.0; UNITS];
        for &input in active {
            add(&mut sums, &self.rows[input], 1.0);
        }
        let step = self.heads.descend(sample.starter_moves.into(), sums, rate, |outputs| sample.errors(outputs));
        for &input in active {
            add(&mut self.rows[input], &step, 1.0);
        }
    }

    fn bytes(&self) -> Vec<u8> {
        let rows = self.rows.as_flattened().iter().map(|&weight| byte(weight, SCALE.into()));
        rows.chain(self.heads.bytes(SCALE)).collect()
    }
}

/// Where a symmetry takes each input.
fn images(map: &Symmetry) -> Vec<usize> {
    let (lines, mut images) = (Shape::QUBIC.lines(), Vec::from_iter(0..INPUTS));
    (0..64 * CELL_WORDS).for_each(|input| images[input] = input / 64 * 64 + map[input % 64].index());
    for (from, line) in lines.iter().enumerate() {
        let is_image = |other: &Line| line.cells().iter().all(|cell| other.cells().contains(&map[cell.index()]));
        let to = lines.iter().position(is_image).expect("a symmetry takes lines to lines");
        (0..4).for_each(|set| images[line_input(set, from)] = line_input(set, to));
    }
    images
}
