//! Times `qubik cube find`: ten questions from a cold start, and batches whose mean lengths are known.

use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

const FACES: &str = "U R F D L B";
const RANDOM: &str = "L2 D R2 B2 F2 U' B2 R2 U F2 B L2 B' R' B2 U' B' D L R";
/// The goal, the turns and the scramble.
const QUESTIONS: [[&str; 3]; 10] = [
    ["cross", FACES, RANDOM],
    ["x-cross", FACES, RANDOM],
    ["first-block", FACES, RANDOM],
    ["eo+cross", FACES, RANDOM],
    ["pair-fr+pair-fl", FACES, RANDOM],
    ["solved", "R U", "R U' R U R U R U' R' U' R2"],
    ["solved", "R U", "R U2 R' U R2 U' R U R' U2 R2 U R U' R2 U2 R' U R U2 R' U' R2 U R"],
    ["oll", FACES, "R U2 R2 F R F' U2 R' F R F'"],
    ["solved", "R U F", "R U R' U' R' F R2 U' R' U' R U R' F'"],
    ["solved", FACES, "R U R' F2 D L' B U2 F R2 D' L"],
];
const CUBES: usize = 2000;

fn cube(arguments: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_qubik"));
    command.arg("cube").args(arguments);
    command
}

/// The length and the seconds of each answer.
fn find(arguments: &[&str], input: Stdio) -> Vec<(f64, f64)> {
    let output = cube(&["find", "--json"]).args(arguments).stdin(input).output().expect("qubik runs");
    let figures = |answer: Value| answer["lengths"][0].as_f64().zip(answer["seconds"].as_f64());
    let answers = serde_json::Deserializer::from_slice(&output.stdout).into_iter();
    answers.map(|answer| answer.ok().and_then(figures).expect("each cube has an answer")).collect()
}

fn main() {
    for [goal, turns, scramble] in QUESTIONS {
        let started = Instant::now();
        let (length, _) = find(&[scramble, "--goal", goal, "--turns", turns], Stdio::null())[0];
        println!("{goal} in {turns}: {length} turns, {:.1?}", started.elapsed());
    }
    for (goal, known) in [("cross", 5.81), ("x-cross", 7.98)] {
        let mut scrambler = cube(&["scramble", "--seed", "1", "--count", &CUBES.to_string()]);
        let scrambles = scrambler.output().expect("qubik runs").stdout;
        let file = tempfile::NamedTempFile::new().expect("there is a temporary folder");
        std::fs::write(&file, scrambles).expect("the file can be written");
        let found = find(&["--goal", goal, "--file", "-"], file.reopen().expect("the file is there").into());
        let (lengths, mut seconds): (Vec<f64>, Vec<f64>) = found.into_iter().unzip();
        let (mean, most) = (lengths.iter().sum::<f64>() / CUBES as f64, lengths.into_iter().fold(0.0, f64::max));
        // By then the tables have grown.
        let ready = &mut seconds[CUBES / 2..];
        ready.sort_by(f64::total_cmp);
        let [median, slowest] = [ready.len() / 2, ready.len() - 1].map(|at| 1e3 * ready[at]);
        println!(
            "{goal}: mean {mean:.2} turns ({known} over all cubes), most {most}; median {median:.2} ms, slowest {slowest:.2} ms"
        );
    }
}
