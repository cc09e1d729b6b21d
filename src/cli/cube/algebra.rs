//! What can be said of an algorithm alone: its inverse, its simplest form and its order.

use std::fmt;

use clap::Args;
use serde::Serialize;

use super::input::{Inputs, SizeOption};
use crate::cube::Algorithm;

#[derive(Args)]
pub struct Algebra {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    size: SizeOption,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Answer {
    Turns { algorithm: String, length: usize },
    Order { order: u64 },
}

impl From<Algorithm> for Answer {
    fn from(turns: Algorithm) -> Answer {
        Answer::Turns { algorithm: turns.to_string(), length: turns.0.len() }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Answer::Turns { algorithm, .. } => algorithm.fmt(f),
            Answer::Order { order } => order.fmt(f),
        }
    }
}

impl Algebra {
    pub fn invert(self) -> anyhow::Result<()> {
        self.answer(|turns| turns.inverse().into())
    }

    pub fn simplify(self) -> anyhow::Result<()> {
        self.answer(|turns| turns.simplified().into())
    }

    pub fn order(self) -> anyhow::Result<()> {
        self.answer(|turns| Answer::Order { order: turns.order(self.size.get()) })
    }

    fn answer(&self, answer: impl Fn(Algorithm) -> Answer) -> anyhow::Result<()> {
        self.inputs.answer(|text| self.inputs.read_algorithm(text, self.size.get()).map(&answer))
    }
}
