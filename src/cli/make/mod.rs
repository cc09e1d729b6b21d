mod openings;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Subcommand, value_parser};

use super::files;
use super::options::{duration, threads_or_cores};
use super::output::Stdout;
use crate::engine::{fair, fit_guide, fit_judge, fit_network, fit_weights, make_book};

/// For developers: remakes what the engine has built in. These may change in any release
#[derive(Subcommand)]
pub enum Make {
    /// Prints the opening book, src/engine/bots/book.txt
    Book,
    /// Writes the opening table, src/engine/openings/table.bin. If the file has part of one, it goes on from there
    Openings {
        /// The file to write
        out: PathBuf,
        /// How many threads search, each in up to 1 GiB [default: one for each core]
        #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
        threads: Option<u16>,
        /// Stops after this long
        #[arg(long, value_name = "T", value_parser = duration)]
        time: Option<Duration>,
    },
    /// Writes the network that steers proofs of 4x4x4, src/engine/first_line/network.bin
    Guide {
        /// The file to write
        out: PathBuf,
        /// Nodes to search for its lessons
        #[arg(long, default_value_t = 800_000_000)]
        nodes: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Prints the fair starts, src/engine/fair.txt. It takes a few minutes
    FairStarts {
        /// How many. A shorter list is the beginning of a longer one
        #[arg(long, default_value_t = fair::COUNT)]
        count: usize,
    },
    /// Writes the network that steers proofs of Score Four, src/engine/zugzwang/network.bin
    Network {
        /// The file to write
        out: PathBuf,
        /// Nodes to search for its samples
        #[arg(long, default_value_t = 240_000_000)]
        nodes: u64,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Prints the evaluation's weights, for src/engine/bots/evaluate.rs
    Weights {
        /// Games in each generation
        #[arg(long, default_value_t = 6000)]
        games: usize,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
    /// Writes the network that the bots judge Score Four by, src/engine/bots/zugzwang/network.bin
    Judge {
        /// The file to write
        out: PathBuf,
        /// Games in each generation
        #[arg(long, default_value_t = 1000)]
        games: usize,
        #[arg(long, default_value_t = 1)]
        seed: u64,
    },
}

impl Make {
    pub fn run(self) -> anyhow::Result<()> {
        match self {
            Make::Book => write!(Stdout, "{}", make_book()?)?,
            Make::Openings { out, threads, time } => openings::make(&out, threads_or_cores(threads), time)?,
            Make::Guide { out, nodes, seed } => fit_guide(nodes, seed, &mut keep_in(&out))?,
            Make::FairStarts { count } => write!(Stdout, "{}", fair::make(count))?,
            Make::Network { out, nodes, seed } => fit_network(nodes, seed, &mut keep_in(&out))?,
            Make::Weights { games, seed } => writeln!(Stdout, "{:?}", fit_weights(games, seed))?,
            Make::Judge { out, games, seed } => fit_judge(games, seed, threads_or_cores(None), &mut keep_in(&out))?,
        }
        Ok(())
    }
}

/// A network is not text, so `Stdout` would spoil it. The file is written after each generation, so a path that cannot
/// be is soon reported.
fn keep_in(file: &Path) -> impl FnMut(&[u8]) -> anyhow::Result<()> {
    move |bytes| files::write(file, |file| file.write_all(bytes))
}
