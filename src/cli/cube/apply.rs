use std::fmt;
use std::io::{self, IsTerminal, Write};

use clap::Args;
use serde::Serialize;

use super::input::{Inputs, Start};
use super::net;

/// Makes turns on a cube, and prints the result
#[derive(Args)]
#[command(after_help = "It prints the cube's state, and on a terminal also its net: the six faces, unfolded.\n\n\
    Examples:\n  qubik cube apply \"R U R' U'\"\n  qubik cube apply \"[3Rw, U]\" --size 5\n  \
                        qubik cube apply --file algorithms.txt --json")]
pub struct Apply {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    start: Start,
    /// Prints only the net, even into a file or a pipe
    #[arg(long, conflicts_with_all = ["json", "file"])]
    net: bool,
}

#[derive(Serialize)]
struct Applied {
    facelets: String,
    solved: bool,
}

impl fmt::Display for Applied {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.facelets)
    }
}

impl Apply {
    pub fn run(self) -> anyhow::Result<()> {
        let (start, inputs) = (self.start.read()?, &self.inputs);
        let turned = |text: &str| start.read(text, inputs.source()).map(|(cube, turns)| cube.after(&turns));
        let shows_net = self.net || (io::stdout().is_terminal() && !inputs.json && !inputs.is_batch());
        if !shows_net {
            return inputs.answer(|text| {
                turned(text).map(|cube| Applied { facelets: cube.to_string(), solved: cube.is_solved() })
            });
        }
        let (cube, mut out) = (turned(&inputs.text())?, anstream::stdout());
        write!(out, "{}", net::coloured(&cube))?;
        if !self.net {
            writeln!(out, "\n{cube}{}", if cube.is_solved() { "\nSolved." } else { "" })?;
        }
        Ok(())
    }
}
