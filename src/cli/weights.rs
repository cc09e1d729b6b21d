use std::io::Write;

use anyhow::Context;
use clap::{Args, Subcommand};
use serde_json::json;

use super::output::Stdout;
use crate::host::now;
use crate::play::{Teaching, Visitor};
use crate::store::{self, Store};
use crate::tui::{read_weights, report_on_learner};

/// Shows or sets the weights of the bot that learns from matches
#[derive(Args)]
#[command(
    disable_help_subcommand = true,
    after_help = "Examples:\n  qubik weights\n  qubik weights set 30 13 9 32 16\n  qubik weights reset"
)]
pub struct Weights {
    #[command(subcommand)]
    change: Option<Change>,
    /// Prints one JSON object
    #[arg(long, global = true)]
    json: bool,
}

#[derive(Subcommand)]
enum Change {
    /// Sets them. They are scaled to a sum of 100
    #[command(after_help = "Examples:\n  qubik weights set 30 13 9 32 16")]
    Set {
        /// Five numbers, in the order that `qubik weights` shows: complete, join, empty, block two and block one
        #[arg(required = true, allow_negative_numbers = true)]
        weights: Vec<String>,
    },
    /// Puts back the weights that it began with
    #[command(after_help = "Examples:\n  qubik weights reset")]
    Reset,
}

impl Weights {
    pub fn run(self) -> anyhow::Result<()> {
        let mut store = Store::open_usual()?;
        if let Some(change) = &self.change {
            let wanted = match change {
                Change::Set { weights } => Some(read_weights(&weights.join(" ")).map_err(anyhow::Error::msg)?),
                Change::Reset => None,
            };
            store.write(&[store::Change::Weights(Visitor::Owner, Teaching::by_hand(wanted)?)], now())?;
        }
        let progress = store.facts(Visitor::Owner, None)?.progress();
        let text = match self.json {
            true => json!({ "weights": progress.weights(), "lessons": progress.lessons }).to_string(),
            false => report_on_learner(&progress).join("\n"),
        };
        let printed = writeln!(Stdout, "{text}");
        if self.change.is_some() {
            printed.context("changed the weights, but could not print them")
        } else {
            Ok(printed?)
        }
    }
}
