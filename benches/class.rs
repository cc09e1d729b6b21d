//! Times a class of Python hand-ins that answer at once, all playing all on two cores, with a sandbox and without.
//!
//! `cargo bench --bench class [-- ENTRANTS]`. There are 60 by default.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use serde_json::Value;

const BOT: &str = "import random\n\n\ndef move(player, board):\n    \
                   return random.choice([cell for cell, mark in enumerate(board) if mark == 0])\n";

/// Of all the processes that we have waited for, and theirs. Only Linux tells, in hundredths.
fn processor_seconds() -> f64 {
    let stat = fs::read_to_string("/proc/self/stat").unwrap_or_default();
    let fields = stat.rsplit(')').next().unwrap_or_default().split_whitespace();
    fields.skip(13).take(2).filter_map(|ticks| ticks.parse::<f64>().ok()).sum::<f64>() / 100.0
}

fn main() {
    let entrants = std::env::args().find_map(|word| word.parse().ok()).unwrap_or(60);
    let folder = tempfile::tempdir().expect("there is a temporary folder");
    fs::create_dir(folder.path().join("class")).expect("it can be written");
    for number in 0..entrants {
        fs::write(folder.path().join(format!("class/bot{number}.py")), BOT).expect("it can be written");
    }
    for (name, flags) in [("sandbox", &[][..]), ("no sandbox", &["--no-sandbox"])] {
        let mut league = Command::new(env!("CARGO_BIN_EXE_qubik"));
        league.args("league --handins class --final none --jobs 2 --seed 1 --json --out".split(' ')).arg(name);
        let (started, used) = (Instant::now(), processor_seconds());
        let output = league.args(flags).current_dir(&folder).stderr(Stdio::inherit()).output().expect("qubik runs");
        let (seconds, used) = (started.elapsed().as_secs_f64(), processor_seconds() - used);
        let results: Value = serde_json::from_slice(&output.stdout).expect("the league was played");
        let standings = results["standings"].as_array().expect("it has standings");
        assert!(standings.iter().all(|entrant| entrant["forfeits"] == 0), "a forfeit would cut a game short");
        let games = results["games"].as_f64().expect("it counts its games");
        println!("{name:<12}{games} games in {seconds:.1} s, {:.0} ms of processor time each", 1000.0 * used / games);
    }
}
