//! `solve --resume`: hands out the parts of a long proof, keeps each as it comes back, and joins them.

mod folder;
mod status;
mod worker;

use std::collections::{BTreeMap, HashSet};
use std::io::{self, BufRead};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail, ensure};
use clap::Args;
use indicatif::HumanCount;
pub use worker::PartWorker;

use self::folder::Folder;
use self::status::{Status, short_count};
use self::worker::Setup;
use super::cluster::ClusterOption;
use super::options::{Limits, Resources, at_least, threads_or_cores};
use super::{bar, files, progress, say, verify};
use crate::board::Position;
use crate::engine::parts::{Piece, Question, Task, Tree};
use crate::engine::{Budget, Claim, ProofError, Solution, Solver, Value};
use crate::jobs::{Place, Pool, Report, Ticket};

/// A few seconds of search.
const PART_NODES: u64 = 50_000_000;
const QUICK_NODES: u64 = 200_000;
/// With less, a worker would have to split most of its parts just to write them.
const LEAST_WORKER_BYTES: usize = 32 << 20;
/// Of the parts that are being worked on.
const MOST_SHOWN: usize = 4;

#[derive(Args)]
pub struct Resume {
    /// For a long search: saves each finished part in this folder, so that the same command can go on after a stop
    #[arg(long = "resume", value_name = "DIR", conflicts_with = "file")]
    pub folder: Option<PathBuf>,
    /// With --resume, a part that needs more nodes than this is split into smaller ones. At least 1000 [default: 50000000]
    #[arg(long, value_name = "N", requires = "folder", value_parser = at_least(1000))]
    part_nodes: Option<u64>,
}

pub struct Run<'a> {
    path: &'a Path,
    folder: Folder,
    tree: Tree,
    limits: Limits,
    part_nodes: u64,
    threads: usize,
    place: Place,
    setup: Arc<Setup>,
    /// Started when there is first a part to do.
    pool: Option<Pool<PartWorker>>,
    /// The parts that are being worked on, with their nodes so far.
    out: BTreeMap<Ticket, (Task, u64)>,
    started: Instant,
    /// Of the parts that this run has finished or given up.
    nodes: u64,
}

impl<'a> Run<'a> {
    pub fn open(
        path: &'a Path,
        position: &Position,
        options: &Resume,
        limits: Limits,
        resources: &Resources,
        cluster: &ClusterOption,
    ) -> anyhow::Result<Run<'a>> {
        ensure!(position.rules().ends_at_a_line(), "a most-lines game cannot be split into parts: leave out --resume");
        let (folder, findings) = Folder::open(path, position)?;
        if folder.count() > 0 {
            say!("Going on from the {} in {}.", parts(folder.count()), path.display());
        }
        let (threads, memory) = (threads_or_cores(resources.threads), resources.search_bytes());
        let workers = (memory / LEAST_WORKER_BYTES).clamp(1, threads);
        Ok(Run {
            path,
            folder,
            tree: Tree::new(position, findings),
            limits,
            part_nodes: options.part_nodes.unwrap_or(PART_NODES),
            threads,
            place: cluster.place(workers),
            setup: Arc::new(Setup { memory: if cluster.is_remote() { memory } else { memory / workers } }),
            pool: None,
            out: BTreeMap::new(),
            started: Instant::now(),
            nodes: 0,
        })
    }

    /// Works until the value is known, or it is stopped. If a proof will be wanted, parts write theirs as they go.
    pub fn solve(&mut self, is_writing: bool) -> anyhow::Result<(Solution, Duration)> {
        if is_writing {
            self.tree.set_writing();
        }
        self.work_until(|tree| tree.claim().is_some())?;
        let (value, best) = self.tree.solution().unzip();
        // Parts look for any win. One by threats alone is better known with its length.
        let quick =
            (value == Some(Value::Win)).then(|| Solver::new().solve(self.tree.position(), Budget::nodes(QUICK_NODES)));
        let plain = Solution { value, best: best.flatten(), ..Solution::default() };
        let solution = quick.filter(|quick| quick.forcing_plies.is_some()).unwrap_or(plain);
        Ok((Solution { nodes: self.all_nodes(), ..solution }, self.started.elapsed()))
    }

    /// Gets each part that the proof needs, checks it, and writes them out as one. Gives the claim and its steps.
    pub fn prove(&mut self, path: &Path) -> anyhow::Result<(Claim, usize)> {
        let (answer, mut steps, mut redone) = (self.tree.claim(), BTreeMap::new(), HashSet::new());
        let claim = loop {
            if self.tree.claim().is_some() {
                self.work_until(|tree| tree.is_proved() || !tree.can_be_proved())?;
            }
            ensure!(self.tree.can_be_proved(), ProofError::DrawHasNoProof);
            let claim = self.tree.claim().filter(|_| self.tree.is_proved()).ok_or(ProofError::OutOfBudget)?;
            let faults = self.check_parts(&mut steps)?;
            if faults.is_empty() {
                break claim;
            }
            for (question, fault) in faults {
                if !redone.insert(question.clone()) {
                    return Err(fault.context("a part that was done again is still not sound"));
                }
                say!("warning: {fault:#}. That part is done again");
                self.tree.discard(&question);
            }
        };
        self.pool = None;
        ensure!(Some(claim) == answer, "the answer rested on a wrong part, and in truth {claim}: run this again");
        let mut count = 0;
        files::write(path, |writer| {
            self.tree.outline().into_iter().try_for_each(|piece| match piece {
                Piece::Text(text) => writer.write_all(text.as_bytes()),
                Piece::Split(text) => {
                    count += 1;
                    writer.write_all(text.as_bytes())
                }
                Piece::Part(question, _) => {
                    let path = self.folder.proof(question);
                    count += steps[&path];
                    // Line by line, as a sound proof need not end with a line break.
                    files::open(&path)
                        .map_err(io::Error::other)?
                        .lines()
                        .try_for_each(|line| writeln!(writer, "{}", line?))
                }
            })
        })?;
        Ok((claim, count))
    }

    /// Checks the parts that `steps` does not yet hold. Gives those whose proofs are lost or wrong.
    fn check_parts(&self, steps: &mut BTreeMap<PathBuf, usize>) -> anyhow::Result<Vec<(Question, anyhow::Error)>> {
        let part = |piece| if let Piece::Part(question, claim) = piece { Some((question, claim)) } else { None };
        let needed: Vec<_> = self.tree.outline().into_iter().filter_map(part).collect();
        let (mut faults, mut status) = (Vec::new(), Status::new());
        for (&(question, claim), number) in needed.iter().zip(1..) {
            let path = self.folder.proof(question);
            if steps.contains_key(&path) {
                continue;
            }
            status.show(|| format!("Checking part {} of {}", HumanCount(number), HumanCount(needed.len() as u64)));
            let checked =
                progress::interruptible(|| verify::file_until(&path, self.threads, &progress::was_interrupted));
            ensure!(!progress::was_interrupted(), ProofError::OutOfBudget);
            match checked {
                Ok(shown) if (&shown.position, shown.claim) == (&question.position, claim) => {
                    steps.insert(path, shown.steps);
                }
                Ok(_) => faults.push((question.clone(), anyhow!("{} proves something else", path.display()))),
                Err(fault) => faults.push((question.clone(), fault)),
            }
        }
        Ok(faults)
    }

    fn work_until(&mut self, is_finished: impl Fn(&Tree) -> bool) -> anyhow::Result<()> {
        let mut status = Status::new();
        progress::interruptible(|| {
            // The tree has more to give only after something has come back.
            let mut has_changed = true;
            while !is_finished(&self.tree) {
                let is_late = self.limits.time.is_some_and(|time| self.started.elapsed() >= time);
                let is_spent = self.limits.nodes.is_some_and(|nodes| self.nodes >= nodes);
                if progress::was_interrupted() || is_late || (is_spent && self.out.is_empty()) {
                    let (kept, path) = (parts(self.folder.count()), self.path.display());
                    bar::over(|| say!("Stopped with {}. {path} keeps {kept}: run this again to go on.", self.share()));
                    break;
                }
                let pool = match &mut self.pool {
                    Some(pool) => pool,
                    none => none.insert(Pool::start(&self.place, Arc::clone(&self.setup))?),
                };
                while !is_spent && has_changed && pool.has_room() {
                    match self.tree.next(self.part_nodes) {
                        Some(task) => drop(self.out.insert(pool.submit(task.part.clone())?, (task, 0))),
                        None => has_changed = false,
                    }
                }
                if pool.is_idle() {
                    bail!("the parts in {} contradict each other: begin again in a new folder", self.path.display());
                }
                if let Some(report) = pool.next()? {
                    has_changed |= matches!(report, Report::Done(..));
                    self.take(report)?;
                }
                status.show(|| self.words());
            }
            Ok(())
        })
    }

    fn take(&mut self, report: Report<PartWorker>) -> anyhow::Result<()> {
        let (ticket, (mut finding, proof)) = match report {
            Report::News(ticket, nodes) => {
                self.out.entry(ticket).and_modify(|(_, so_far)| *so_far = nodes);
                return Ok(());
            }
            Report::Silent(_) => return Ok(()),
            Report::Done(ticket, done) => (ticket, done),
        };
        let (Task { part, .. }, _) = self.out.remove(&ticket).expect("the pool reports only jobs that are out");
        self.nodes = self.nodes.saturating_add(finding.nodes);
        finding.has_proof = proof.is_some();
        let finding = self.tree.record(&part, finding);
        self.folder.keep(part.question, finding, proof.as_deref())?;
        self.out.retain(|&ticket, (Task { part, .. }, nodes)| {
            let is_needed = self.tree.needs(&part.question);
            if let (false, Some(pool)) = (is_needed, &mut self.pool) {
                pool.cancel(ticket);
                self.tree.withdraw(&part.question);
                self.nodes += *nodes;
            }
            is_needed
        });
        Ok(())
    }

    fn all_nodes(&self) -> u64 {
        self.nodes + self.out.values().map(|(_, nodes)| nodes).sum::<u64>()
    }

    fn share(&self) -> String {
        let (claim, share) = self.tree.progress();
        let what = if let Claim::Wins(side) = claim { format!("a win for {side}") } else { "a draw".into() };
        let done = if self.tree.claim().is_some() { "written" } else { "settled" };
        match (100.0 * share) as u32 {
            0 if self.tree.claim().is_none() => "0% settled".into(),
            percent => format!("{percent}% of {what} {done}"),
        }
    }

    fn words(&self) -> String {
        let shape = self.tree.position().shape();
        let name = |(task, _): &(Task, u64)| match &task.moves[..] {
            [] => format!("can {} win", task.part.question.attacker),
            moves => shape.cell_names(moves),
        };
        let mut lines: Vec<String> = self.out.values().take(MOST_SHOWN).map(name).collect();
        lines.extend((self.out.len() > MOST_SHOWN).then(|| format!("{} more", self.out.len() - MOST_SHOWN)));
        let (kept, nodes) = (parts(self.folder.count()), short_count(self.all_nodes()));
        format!("{}, {kept}, {nodes} nodes. On: {}", self.share(), lines.join("; "))
    }
}

fn parts(count: usize) -> String {
    format!("{} part{}", HumanCount(count as u64), if count == 1 { "" } else { "s" })
}
