//! What a Dask worker runs for `--cluster`.

use anyhow::bail;
use clap::{Args, Parser};

use super::batch::{self, Answerer, Answers, Line};
use super::{Arguments, Command, cube, progress};
use crate::jobs::{Opening, Shift, Worker};
use crate::league::Umpire;

/// Does the jobs that come on standard input
#[derive(Args)]
pub struct Work {}

impl Work {
    pub fn run(self) -> anyhow::Result<()> {
        // Every search looks at this flag. Ctrl-C on the worker sets it too, and then the job goes to another.
        let (opening, stop) = (Opening::read()?, &progress::INTERRUPTED);
        match opening.kind.as_str() {
            Blocks::KIND => opening.serve::<Blocks>(stop),
            Umpire::KIND => opening.serve::<Umpire>(stop),
            other => bail!("this qubik has no jobs of the kind {other}"),
        }
    }
}

/// Answers blocks of a batch's lines.
pub struct Blocks(Answerer);

impl Worker for Blocks {
    const KIND: &'static str = "lines";
    /// The whole command, so that every option means on a worker what it means here.
    type Setup = Vec<String>;
    type Job = Vec<Line>;
    type Done = Answers;
    type News = ();

    fn start(words: &Vec<String>) -> anyhow::Result<Blocks> {
        Ok(Blocks(match Arguments::try_parse_from(words)?.command {
            Some(Command::Solve(command)) => command.answerer(),
            Some(Command::Analyze(command)) => command.answerer(),
            Some(Command::Cube(cube::Command::Solve(command))) => command.answerer()?,
            _ => bail!("that command has no batches for a cluster"),
        }))
    }

    fn run(&mut self, _: &Vec<String>, block: Vec<Line>, shift: &Shift<()>) -> anyhow::Result<Answers> {
        batch::answer_block(&self.0, block, shift)
    }
}
