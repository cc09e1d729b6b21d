//! Prints a batch's answers, and keeps count of those that are not what was wanted.

use std::io::Write;

use anyhow::bail;

use super::answerer::Answered;
use crate::cli::output::Stdout;
use crate::cli::{bar, progress};

#[derive(Default)]
pub struct Printer {
    short: u64,
    refused: u64,
    first_refused: Vec<String>,
}

impl Printer {
    pub fn print(&mut self, Answered { number, text, is_error, falls_short }: Answered) -> anyhow::Result<()> {
        self.short += u64::from(falls_short);
        if is_error {
            self.refused += 1;
            self.first_refused.extend((self.refused <= 5).then(|| number.to_string()));
        }
        // The search of a later line may be showing its progress.
        bar::over(|| Stdout.write_all(text.as_bytes()))?;
        if progress::was_interrupted() {
            bail!("stopped at line {number}");
        }
        Ok(())
    }

    /// Gives the number of answers that fell short.
    pub fn finish(&self) -> anyhow::Result<u64> {
        let lines = self.first_refused.join(", ");
        match self.refused {
            0 => Ok(self.short),
            1 => bail!("line {lines} was refused"),
            count => bail!("{count} lines were refused: {lines}{}", if count > 5 { ", …" } else { "" }),
        }
    }
}
