mod advice;
mod answer;
mod memory;
mod waiting;

use std::io::{self, IsTerminal};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use advice::advice;
use answer::SolvedCube;
use anyhow::{anyhow, bail};
use bytesize::ByteSize;
use clap::{Args, ValueEnum, value_parser};

use super::input::{Inputs, SizeOption};
use crate::board::counted;
use crate::cli::options::{Limits, duration, threads_or_cores};
use crate::cli::{batch, progress, say};
use crate::cube::{Cube, GODS_NUMBER, Recipe, Size, Solution, SolveError, Syllabus, Tables, solve, teach};
use crate::host::tables::TableFile;
use crate::play::{Expected, Pasted};

/// Solves a 3x3x3 or 2x2x2
#[derive(Args)]
#[command(
    mut_arg("text", |text| text.value_name("STATE|ALGORITHM").help(
        "The stickers, face by face in the order U R F D L B; or the turns that scrambled it. \
         20 or more bare letters are a state"
    )),
    after_help = "Examples:\n  qubik cube solve \"R U R' U' F2 D\"\n  \
                  qubik cube solve UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB --words\n  \
                  qubik cube solve \"$(qubik cube scramble)\" --method beginner\n  \
                  qubik cube solve \"R U R' F2 D L' B U2 F R2 D' L\" --optimal\n  \
                  qubik cube solve --file cubes.txt --tables large --json"
)]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,
    /// Reads the input as a state
    #[arg(long, conflicts_with = "algorithm")]
    state: bool,
    /// Reads the input as an algorithm
    #[arg(long)]
    algorithm: bool,
    #[command(flatten)]
    size: SizeOption,
    /// The most face turns [default: 20, or no limit for a lesson]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// The longest that it may search for one cube, not counting a table's build [default: 60s, no limit with --optimal, or 10s with --file]
    #[arg(long, value_name = "T", value_parser = duration)]
    time: Option<Duration>,
    /// Finds a shortest solution and proves it. Past 13 turns it builds a table in the cache folder, once
    #[arg(long, conflicts_with_all = ["max_length", "method"])]
    optimal: bool,
    /// The most memory for --optimal, which then takes the largest table that fits. 2GB is a good size [default: a table of 380MB]
    #[arg(long, value_name = "SIZE", value_parser = memory::size, requires = "optimal")]
    memory: Option<ByteSize>,
    /// The table that --memory has chosen.
    #[arg(skip = TableFile::optimal())]
    proving_table: TableFile,
    /// The tables for two phases
    #[arg(long, value_enum, default_value = "small")]
    tables: TableSize,
    /// How many lines of --file are solved at once, or how many threads prove each cube [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How to solve it
    #[arg(long, value_enum, default_value = "two-phase")]
    method: Method,
    /// Gives each turn a line, and says it in words
    #[arg(long, conflicts_with_all = ["json", "file"])]
    words: bool,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Method {
    /// Few turns
    TwoPhase,
    /// A lesson, layer by layer, on 3x3x3 or 2x2x2
    Beginner,
    /// A lesson in the speedcubers' method: a cross, four pairs, OLL and PLL
    Cfop,
}

impl Method {
    fn syllabus(self) -> Option<Syllabus> {
        match self {
            Method::TwoPhase => None,
            Method::Beginner => Some(Syllabus::Beginner),
            Method::Cfop => Some(Syllabus::Cfop),
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum TableSize {
    /// Built in memory at each start, in about a tenth of a second
    Small,
    /// For long batches and bounds below 20: built once in the cache folder, and several times faster
    Large,
}

impl Solve {
    fn time(&self) -> Option<Duration> {
        let usual = if self.inputs.is_batch() { Some(10) } else { (!self.optimal).then_some(60) };
        self.time.or(usual.map(Duration::from_secs))
    }

    pub fn run(mut self) -> anyhow::Result<()> {
        if let Some(limit) = self.memory {
            let other = if self.tables == TableSize::Large { Recipe::LARGE.bytes() * 3 / 2 } else { 0 };
            self.proving_table = TableFile::cosets(memory::plan(limit, other)?);
        }
        let tables = Tables::default();
        if self.inputs.is_batch() {
            return self.run_batch(tables);
        }
        let input = self.read(&self.inputs.text())?;
        // A cube that is refused, or that has its own solver, is no reason to build anything.
        if input.size == Size::THREE && input.fault().is_none() {
            self.fetch_large(&tables)?;
        }
        let answer = self.answer(input, &tables)?;
        batch::print(&answer, self.inputs.json)?;
        if !answer.bound_met {
            bail!(self.shortfall(&answer));
        }
        if io::stdout().is_terminal() && !self.inputs.json {
            let proved = if answer.optimal { ", the fewest possible" } else { "" };
            match answer.length {
                0 => say!("It is already solved."),
                length => say!("{}{proved} ({:.3} s)", counted(length, "turn"), answer.seconds),
            }
        }
        Ok(())
    }

    fn fetch_large(&self, tables: &Tables) -> anyhow::Result<()> {
        if self.tables == TableSize::Large && self.method == Method::TwoPhase {
            waiting::for_table(&TableFile::large(), tables, threads_or_cores(self.threads))?;
        }
        Ok(())
    }

    fn run_batch(self, tables: Tables) -> anyhow::Result<()> {
        let (path, json, bound) =
            (self.inputs.file().expect("a batch has a file").to_owned(), self.inputs.json, self.bound());
        let threads = if self.optimal { 1 } else { threads_or_cores(self.threads) };
        let lines = Inputs::lines(&path)?;
        self.fetch_large(&tables)?;
        let unmet = Arc::new(AtomicU64::new(0));
        let count = Arc::clone(&unmet);
        batch::run_side_by_side(lines, json, threads, move |line| {
            let mut answer = self.answer(self.read(line)?, &tables)?;
            if !answer.bound_met {
                count.fetch_add(1, Relaxed);
                say!("warning: {line}: {}", self.shortfall(&answer));
            }
            answer.lines.clear();
            Ok(answer)
        })?;
        match unmet.load(Relaxed) {
            0 => Ok(()),
            unmet => bail!("the bound of {} was not met for {unmet} of the cubes", counted(bound, "turn")),
        }
    }

    fn bound(&self) -> usize {
        let is_unbounded = self.optimal || self.method.syllabus().is_some();
        self.max_length.unwrap_or(if is_unbounded { usize::MAX } else { GODS_NUMBER })
    }

    fn answer(&self, input: Pasted, tables: &Tables) -> anyhow::Result<SolvedCube> {
        let (cube, started) = (input.cube(), Instant::now());
        let found = match self.method.syllabus() {
            None if self.optimal => self.prove(&cube, tables),
            None => self.search(&cube, tables).map(|it| (SolvedCube::of(&it, self.words), started.elapsed())),
            Some(syllabus) => {
                teach(&cube, syllabus).map(|stages| (SolvedCube::of_lesson(&stages, self.words), started.elapsed()))
            }
        };
        let (mut answer, time) = found.map_err(|error| {
            // The solver does not know in which letters the cube was given.
            let error = match error {
                SolveError::Impossible(fault) => SolveError::Impossible(input.fault().unwrap_or(fault)),
                error => error,
            };
            match advice(&error, &cube, input.path()) {
                Some(advice) => anyhow!("{error}. {advice}"),
                None => error.into(),
            }
        })?;
        (answer.bound_met, answer.seconds) = (answer.length <= self.bound(), progress::seconds(time));
        Ok(answer)
    }

    fn read(&self, text: &str) -> anyhow::Result<Pasted> {
        let expected = match (self.state, self.algorithm) {
            (true, _) => Expected::State,
            (_, true) => Expected::OnlyTurns,
            _ => Expected::Either,
        };
        self.size.read(text, expected, self.inputs.source())
    }

    fn search(&self, cube: &Cube, tables: &Tables) -> Result<Solution, SolveError> {
        let (limits, nodes) = (Limits { time: self.time(), nodes: None }, AtomicU64::new(0));
        let (solution, _) = progress::search(&limits, "Solving", |budget| {
            solve(cube, tables, self.bound(), &|fresh| (budget.stop)(nodes.fetch_add(fresh, Relaxed) + fresh))
        });
        solution
    }

    fn prove(&self, cube: &Cube, tables: &Tables) -> Result<(SolvedCube, Duration), SolveError> {
        let (solution, time) =
            waiting::for_proof(cube, tables, &self.proving_table, threads_or_cores(self.threads), self.time())?;
        let mut answer = SolvedCube::of(&solution, self.words);
        let (length, at_least) = (answer.length, answer.at_least);
        answer.remark = (!answer.optimal)
            .then(|| format!("not proved shortest: {length} turns, and at least {at_least} are needed"));
        Ok((answer, time))
    }

    fn shortfall(&self, answer: &SolvedCube) -> String {
        let why = match (self.method.syllabus(), self.time()) {
            (Some(syllabus), _) => format!("by {syllabus}"),
            _ if answer.at_least > self.bound() => "and cannot be".into(),
            _ if progress::was_interrupted() => "before Ctrl-C".into(),
            (_, Some(time)) if answer.seconds >= time.as_secs_f64() => {
                format!("in {}", humantime::format_duration(time))
            }
            _ => "by any solution that this search can reach".into(),
        };
        let (bound, found) = (counted(self.bound(), "turn"), counted(answer.length, "turn"));
        format!("the bound of {bound} was not met {why}: the best answer has {found}")
    }
}
