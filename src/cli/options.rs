//! Options that several commands share.

use std::time::Duration;

use anyhow::Context;
use clap::Args;

use crate::board::Position;
use crate::host::secret;

#[derive(Args)]
pub struct Seed {
    /// Makes random choices repeat
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| secret() as u64)
    }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|_| "give a number and a unit, such as 200ms, 5s or 5m".into())
}

#[derive(Args)]
pub struct PositionArguments {
    /// SHAPE GOAL CELLS SIDE, as in "3x3x3 first-line x......../....#..../......... o"; or only SHAPE, or only CELLS
    #[arg(required = true)]
    position: Vec<String>,
    /// Moves to make first, such as "1a1 2b2"
    #[arg(long)]
    moves: Option<String>,
}

impl PositionArguments {
    pub fn read(&self) -> anyhow::Result<Position> {
        let mut position: Position = self.position.join(" ").parse()?;
        let names = self.moves.iter().flat_map(|moves| moves.split(|c: char| c.is_whitespace() || c == ','));
        for (name, number) in names.filter(|name| !name.is_empty()).zip(1..) {
            let mut play = || anyhow::Ok(position.play(position.shape().parse_cell(name)?)?);
            play().with_context(|| format!("move {number} of --moves"))?;
        }
        Ok(position)
    }
}
