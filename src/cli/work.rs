//! What a Dask worker runs for `--cluster`.

use anyhow::bail;
use clap::{Args, Parser};

use super::batch::{Answerer, Line, Noted};
use super::resume::PartWorker;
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
            Clerk::KIND => opening.serve::<Clerk>(stop),
            Umpire::KIND => opening.serve::<Umpire>(stop),
            PartWorker::KIND => opening.serve::<PartWorker>(stop),
            other => bail!("this qubik has no jobs of the kind {other}"),
        }
    }
}

/// Answers a batch's lines.
pub struct Clerk(Answerer);

impl Worker for Clerk {
    const KIND: &'static str = "lines";
    const MOST_IN_A_BUNDLE: usize = 2048;
    /// The whole command, so that every option means on a worker what it means here.
    type Setup = Vec<String>;
    type Job = Line;
    type Done = Noted;
    type News = ();

    fn start(words: &Vec<String>) -> anyhow::Result<Clerk> {
        Ok(Clerk(match Arguments::try_parse_from(words)?.command {
            Some(Command::Solve(command)) => command.answerer(),
            Some(Command::Analyze(command)) => command.answerer(),
            Some(Command::Cube(cube::Command::Solve(command))) => command.answerer()?,
            _ => bail!("that command has no batches for a cluster"),
        }))
    }

    fn run(&mut self, _: &Vec<String>, line: Line, _: &Shift<()>) -> anyhow::Result<Noted> {
        self.0.answer_with_notes(line)
    }
}
