use std::io;

use clap::Args;

use super::options::Seed;
use crate::engine::Bot;
use crate::entrant::speak_ugi;

/// Runs a built-in bot as a Universal Game Interface (UGI) engine
#[derive(Args)]
#[command(
    after_help = "Examples:\n  qubik engine --bot level5\n  printf 'position startpos moves 1a1\\ngo movetime 100\\n' | qubik engine"
)]
pub struct Engine {
    /// The bot: random, rules, priority, or level1 to level8
    #[arg(long, value_name = "B", default_value = "level8")]
    bot: Bot,
    #[command(flatten)]
    seed: Seed,
}

impl Engine {
    pub fn run(self) -> anyhow::Result<()> {
        Ok(speak_ugi(self.bot, self.seed.or_random(), io::stdin().lock(), io::stdout())?)
    }
}
