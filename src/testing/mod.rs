//! What the unit tests of several folders share.

mod damage;

use proptest::test_runner::{Config, RngSeed};
use rand::SeedableRng;
use rand::seq::IteratorRandom;
use rand_chacha::ChaCha8Rng;

use crate::board::{Mark, Position, Rules, Shape, Side};
pub use damage::{damaged, damaged_among, damaged_bytes};

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// Property tests try the same cases on every run. `PROPTEST_CASES` and `PROPTEST_RNG_SEED` give others.
pub fn property_config() -> Config {
    Config { rng_seed: RngSeed::Fixed(76), failure_persistence: None, ..Config::default() }
}

/// For a property whose cases are slow. `PROPTEST_CASES` still overrides it.
pub fn few_cases(cases: u32) -> Config {
    Config { cases, ..property_config() }
}

/// Blocks some cells, then plays up to `pieces` random moves. Where a line ends the game, none of them completes one.
pub fn random_position(
    rng: &mut ChaCha8Rng,
    shape: Shape,
    rules: impl Into<Rules>,
    blocks: usize,
    pieces: usize,
) -> Position {
    let mut marks = vec![Mark::Free; shape.cell_count()];
    for cell in shape.cells().sample(rng, blocks) {
        marks[cell.index()] = Mark::Blocked;
    }
    let mut position = Position::under(shape, rules.into(), marks, Side::X).unwrap();
    for _ in 0..pieces {
        let winning: Vec<_> = position.completing_cells(position.to_move()).collect();
        let quiet = position.legal_moves().filter(|cell| !position.rules().ends_at_a_line() || !winning.contains(cell));
        let Some(cell) = quiet.choose(rng) else { break };
        position.play(cell).unwrap();
    }
    position
}

/// Checks a generated file against the committed one, or rewrites it when `QUBIK_UPDATE` is set.
pub fn assert_file_is_current(path: &str, expected: &str) {
    let file = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join(path);
    if std::env::var_os("QUBIK_UPDATE").is_some() {
        std::fs::write(&file, expected).unwrap();
    }
    let found = std::fs::read_to_string(&file).unwrap().replace("\r\n", "\n");
    assert!(found == expected, "{path} is out of date: run `QUBIK_UPDATE=1 cargo test` and review the change");
}
