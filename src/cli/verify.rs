use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::{Args, value_parser};
use indicatif::HumanCount;

use super::batch::Lines;
use super::options::threads_or_cores;
use super::output::Stdout;
use super::{files, progress};
use crate::engine::{Verified, verify_stream};
use crate::text::comment;

/// Checks a proof that `qubik solve --proof` wrote
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik solve 4x4x4 --proof qubic.proof && qubik verify qubic.proof")]
pub struct Verify {
    /// The proof's file; - is standard input
    proof: PathBuf,
    /// How many threads check it [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl Verify {
    pub fn run(self) -> anyhow::Result<()> {
        progress::catch_interrupts();
        let verified = file_until(&self.proof, threads_or_cores(self.threads), &|| false)?;
        let (claim, steps) = (verified.claim, HumanCount(verified.steps as u64));
        Ok(writeln!(Stdout, "Verified: {claim} {}. Steps: {steps}.", verified.position)?)
    }
}

/// Checks the proof in a file. It fails as soon as `stop` says so. The Python module calls it too.
pub fn file_until(path: &Path, threads: usize, stop: &dyn Fn() -> bool) -> anyhow::Result<Verified> {
    let (mut lines, mut failure) = (Lines::open(path, |line| comment(line).is_some())?, None);
    let rows = std::iter::from_fn(|| lines.next_input().unwrap_or_else(|error| failure.replace(error).and(None)));
    let rows = rows.map(|line| {
        let fault = line.fault.or_else(|| stop().then(|| "the check was stopped".into()));
        (fault.map_or(Ok(line.input.into()), Err), line.number as usize)
    });
    let verified = verify_stream(rows, threads);
    failure.map_or(Ok(()), Err).with_context(|| files::cannot_read(path))?;
    verified.with_context(|| files::name(path))
}
