use std::fmt;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, ensure};
use clap::Args;
use indicatif::HumanCount;
use serde::Serialize;

use super::options::{Limits, Resources};
use super::positions::Positions;
use super::resume::{Resume, Run};
use super::study::{Named, Work};
use super::{batch, files, progress, say};
use crate::board::{Position, Side};
use crate::engine::{Claim, Proof, ProofError, Solution, Solver};

const TIME_IN_A_BATCH: Duration = Duration::from_secs(10);

/// Proves whether the side to move wins, draws or loses
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik solve 4x4x4 --proof qubic.proof\n  \
                  qubik solve 4x4x4 --moves \"1a1 2b2\" --time 5s\n  \
                  qubik solve 4x4x4 --moves 1b1 --resume run --proof edge.proof\n  \
                  qubik solve 3x3x3 most-lines\n  qubik solve --file positions.txt --json")]
pub struct Solve {
    #[command(flatten)]
    positions: Positions,
    /// Writes a proof of the win, loss or draw to this file, for `qubik verify`
    #[arg(long, value_name = "OUT", conflicts_with = "file")]
    proof: Option<PathBuf>,
    /// Looks up 4x4x4 positions of up to four pieces in the built-in table of openings, with no search
    #[arg(long, conflicts_with_all = ["proof", "folder"])]
    book: bool,
    #[command(flatten)]
    resume: Resume,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct Solved {
    position: Position,
    to_move: Side,
    value: String,
    margin: Option<i32>,
    best: Option<Named>,
    forcing_plies: Option<usize>,
    #[serde(flatten)]
    work: Work,
}

impl Solve {
    pub fn run(self) -> anyhow::Result<()> {
        if let Some(lines) = self.positions.lines()? {
            let (cluster, threads) = (self.positions.cluster.clone(), self.resources.threads);
            return batch::run_side_by_side(lines, &cluster, threads, || Ok(self.answerer())).map(drop);
        }
        let is_for_a_pipe = self.proof.as_ref().is_some_and(|path| path.as_os_str() == "-");
        ensure!(!is_for_a_pipe, "a proof cannot go to standard output, which has the answer: name a file");
        if let Some(folder) = &self.resume.folder {
            return self.run_in_parts(folder);
        }
        ensure!(!self.positions.cluster.is_given(), "--cluster shares out one position only with --resume DIR");
        match &self.proof {
            Some(path) => self.prove(path),
            None => {
                let answer = Self::answer(
                    &self.limits,
                    &mut self.resources.solver().book(self.book),
                    &self.positions.one.read()?,
                );
                batch::print(&answer, self.positions.json)
            }
        }
    }

    pub fn answerer(mut self) -> batch::Answerer {
        self.limits.default_to(TIME_IN_A_BATCH);
        let answer = move |solver: &mut Solver, position| Self::answer(&self.limits, solver, &position);
        self.positions.answerer(self.resources.solver().book(self.book), &self.resources, answer)
    }

    fn prove(&self, path: &Path) -> anyhow::Result<()> {
        let (position, mut solver) = (self.positions.one.read()?, self.resources.solver());
        Proof::check_rules(position.rules())?;
        files::check_writable(path)?;
        let answer = Self::answer(&self.limits, &mut solver, &position);
        // The proof is wanted even if nobody reads the answer.
        let printed = batch::print(&answer, self.positions.json);
        let proof = match answer.value.as_str() {
            "unknown" => Err(ProofError::OutOfBudget),
            _ => progress::search(&self.limits, "Writing the proof", |budget| solver.certify(&position, budget)).0,
        };
        let proof = proof.map_err(|error| self.no_proof(error.into()))?;
        files::write(path, |file| write!(file, "{proof}"))?;
        wrote(proof.claim(), proof.step_count(), printed)
    }

    fn run_in_parts(&self, folder: &Path) -> anyhow::Result<()> {
        let (position, cluster) = (self.positions.one.read()?, &self.positions.cluster);
        let mut run = Run::open(folder, &position, &self.resume, self.limits, &self.resources, cluster)?;
        self.proof.as_deref().map(files::check_writable).transpose()?;
        let (solution, time) = run.solve(self.proof.is_some())?;
        let printed = batch::print(&Solved::new(&position, solution, time), self.positions.json);
        let Some(path) = &self.proof else { return printed };
        let (claim, steps) = run.prove(path).map_err(|error| self.no_proof(error))?;
        wrote(claim, steps, printed)
    }

    fn no_proof(&self, error: anyhow::Error) -> anyhow::Error {
        let is_limited = self.limits.time.is_some() || self.limits.nodes.is_some();
        let words = match error.downcast_ref() {
            Some(ProofError::OutOfMemory) => "no proof was written: give it more --memory",
            _ if progress::was_interrupted() => "no proof was written before Ctrl-C",
            Some(ProofError::OutOfBudget) if is_limited => "no proof was written within the --time or --nodes given",
            _ => "no proof was written",
        };
        error.context(words)
    }

    fn answer(limits: &Limits, solver: &mut Solver, position: &Position) -> Solved {
        let (solution, time) = progress::search(limits, "Solving", |budget| solver.solve(position, budget));
        Solved::new(position, solution, time)
    }
}

/// `printed` is how the printing of the answer went.
fn wrote(claim: Claim, steps: usize, printed: anyhow::Result<()>) -> anyhow::Result<()> {
    say!("Wrote the proof that {claim}. Steps: {}.", HumanCount(steps as u64));
    printed.context("wrote the proof, but could not print the answer")
}

impl Solved {
    fn new(position: &Position, solution: Solution, time: Duration) -> Solved {
        Solved {
            value: solution.value.map_or("unknown".into(), |value| value.to_string()),
            position: position.clone(),
            to_move: position.to_move(),
            margin: solution.margin,
            best: solution.best.map(|cell| Named::new(position.shape(), cell)),
            forcing_plies: solution.forcing_plies,
            work: Work::new(solution.nodes, time),
        }
    }
}

impl fmt::Display for Solved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} for {}", self.value, self.to_move)?;
        if let Some(margin) = self.margin {
            write!(f, ", margin {margin}")?;
        }
        if let Some(best) = &self.best {
            write!(f, ", best move {}", best.cell)?;
        }
        match self.forcing_plies {
            Some(1) => write!(f, ", at once")?,
            Some(plies) => write!(f, ", by threats in {plies} plies")?,
            None => {}
        }
        write!(f, " {}", self.work)
    }
}
