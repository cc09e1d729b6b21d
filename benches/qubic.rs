//! How much of 4x4x4 the program settles, and how soon: random positions, reviews of weak games, and the first moves.
//!
//! `cargo bench --bench qubic [-- SEED]`. Every search has two threads.

use std::fs;
use std::process::{Command, Stdio};

use qubik::{Bot, Budget, Position};
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde_json::Value;

const POSITIONS: usize = 1000;
const MOST_PIECES: usize = 12;
const GAMES: usize = 100;
const BOTS: [&str; 6] = ["random", "rules", "level1", "level2", "level3", "level4"];

fn answers(arguments: &[&str]) -> Vec<Value> {
    let mut program = Command::new(env!("CARGO_BIN_EXE_qubik"));
    let output = program.args(arguments).args(["--threads", "2", "--json"]).stderr(Stdio::inherit()).output();
    let text = String::from_utf8(output.expect("qubik runs").stdout).expect("it prints text");
    text.lines().map(|line| serde_json::from_str(line).expect("it prints JSON")).collect()
}

fn batch(command: &[&str], positions: impl Iterator<Item = Position>) -> Vec<Value> {
    let file = tempfile::NamedTempFile::new().expect("there is a temporary file");
    fs::write(&file, positions.map(|position| format!("{position}\n")).collect::<String>()).expect("it can be written");
    answers(&[command, &["--file", file.path().to_str().expect("its name is text")]].concat())
}

fn seconds(answers: &[Value]) -> Vec<f64> {
    let mut seconds = Vec::from_iter(answers.iter().map(|answer| answer["seconds"].as_f64().expect("it has a time")));
    seconds.sort_by(f64::total_cmp);
    seconds
}

fn cells(answers: &[Value]) -> impl Iterator<Item = &Value> {
    answers.iter().flat_map(|answer| answer["cells"].as_array().expect("it lists its moves"))
}

fn empty() -> Position {
    "4x4x4".parse().expect("it is a shape")
}

/// `None` if the game ends on the way.
fn random_position(rng: &mut impl Rng) -> Option<Position> {
    let mut position = empty();
    for _ in 0..rng.random_range(0..=MOST_PIECES) {
        position.play(position.legal_moves().choose(rng)?).ok()?;
    }
    position.outcome().is_none().then_some(position)
}

fn game(rng: &mut impl Rng) -> String {
    let bots = [(); 2].map(|()| BOTS.choose(rng).and_then(|name| name.parse::<Bot>().ok()).expect("it is a bot"));
    let (mut position, mut moves) = (empty(), Vec::new());
    while let Ok(cell) = bots[moves.len() % 2].choose(&position, rng.random(), Budget::UNLIMITED) {
        position.play(cell).expect("a bot's move is legal");
        moves.push(position.shape().cell_name(cell));
    }
    moves.join(" ")
}

fn main() {
    let rng = &mut ChaCha8Rng::seed_from_u64(std::env::args().find_map(|word| word.parse().ok()).unwrap_or(1));

    let positions = std::iter::repeat_with(|| random_position(rng)).flatten().take(POSITIONS);
    let solved = batch(&["solve", "--book", "--time", "60s"], positions);
    let (times, unknown) = (seconds(&solved), solved.iter().filter(|answer| answer["value"] == "unknown").count());
    let (quick, slowest) = (times.partition_point(|&time| time <= 1.0), times[POSITIONS - 1]);
    println!("Positions: {quick} of {POSITIONS} within 1 s, the slowest in {slowest:.1} s, and {unknown} unknown");

    let reviews = Vec::from_iter((0..GAMES).flat_map(|_| answers(&["review", &game(rng)])));
    let (moves, settled) =
        (cells(&reviews).count(), cells(&reviews).filter(|it| it["judgement"] != "unsettled").count());
    println!("Reviews: {settled} of {moves} moves settled, in a median of {:.3} s", seconds(&reviews)[GAMES / 2]);

    let after = |cell| {
        let mut position = empty();
        position.play(cell).expect("the board is empty");
        position
    };
    let analyses = batch(&["analyze"], empty().legal_moves().map(after).chain([empty()]));
    let (moves, proved) = (cells(&analyses).count(), cells(&analyses).filter(|it| it["value"] != "unknown").count());
    println!("First moves: {proved} of {moves} cells proved, the slowest board in {:.4} s", seconds(&analyses)[64]);
}
