use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Subcommand;

use super::options::threads_or_cores;
use super::output::Stdout;
use crate::engine::{fair, fit_judge, fit_network, fit_weights, make_book};

/// For developers: remakes what the engine has built in. These may change in any release
#[derive(Subcommand)]
pub enum Make {
    /// Prints the opening book, src/engine/bots/book.txt
    Book,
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
    move |bytes| fs::write(file, bytes).with_context(|| format!("cannot write {}", file.display()))
}
