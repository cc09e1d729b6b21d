use std::io::Write;
use std::time::Instant;

use clap::{Args, value_parser};

use super::output::Stdout;
use crate::engine::{Budget, Solver, WORKLOAD};

/// Times the solver on a fixed set of positions
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik bench\n  qubik bench --threads 2")]
pub struct Bench {
    /// How many threads search; with 1, the number of nodes searched is the same on every machine
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..=1024))]
    threads: u16,
}

impl Bench {
    pub fn run(self) -> anyhow::Result<()> {
        let (mut out, started, mut total) = (Stdout, Instant::now(), 0);
        for (name, position) in WORKLOAD {
            let begun = Instant::now();
            let solution = Solver::new().threads(self.threads.into()).solve(&position.parse()?, Budget::UNLIMITED);
            let value = solution.value.map(|value| value.to_string()).unwrap_or_default();
            writeln!(out, "{name:<24} {value:<4} {:>9} {:>7.3} s", solution.nodes, begun.elapsed().as_secs_f64())?;
            total += solution.nodes;
        }
        let seconds = started.elapsed().as_secs_f64();
        Ok(writeln!(out, "{total} nodes in {seconds:.3} s, {:.1} million a second", total as f64 / seconds / 1e6)?)
    }
}
