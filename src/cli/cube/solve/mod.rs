mod advice;
mod answer;
mod memory;
mod waiting;

use std::io::{self, IsTerminal};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

pub use advice::advice;
use answer::SolvedCube;
use anyhow::{anyhow, bail};
use bytesize::ByteSize;
use clap::{Args, ValueEnum, value_parser};

use super::input::{Inputs, ReadAs, SizeOption};
use crate::board::counted;
use crate::cli::batch::Answerer;
use crate::cli::cluster::ClusterOption;
use crate::cli::options::{Limits, duration, threads_or_cores};
use crate::cli::{batch, progress, say};
use crate::cube::{
    Cube, GODS_NUMBER, Method, Recipe, Size, Solution, SolveError, SolveOptions, Syllabus, Tables, teach,
};
use crate::host::tables::{TableError, TableFile};
use crate::play::Pasted;

const TIME_IN_A_BATCH: Duration = Duration::from_secs(10);

/// Solves a cube of any size
#[derive(Args)]
#[command(
    mut_arg("text", |text| text.value_name("STATE|ALGORITHM").help(
        "The stickers, face by face in the order U R F D L B; or the turns that scrambled it. \
         20 or more bare letters are a state"
    )),
    mut_arg("cluster", |cluster| cluster.conflicts_with("text")),
    after_help = "Examples:\n  qubik cube solve \"R U R' U' F2 D\"\n  \
                  qubik cube solve UUFUUFUUFRRRRRRRRRFFDFFDFFDDDBDDBDDBLLLLLLLLLUBBUBBUBB --words\n  \
                  qubik cube solve \"$(qubik cube scramble)\" --method beginner\n  \
                  qubik cube solve \"R U R' F2 D L' B U2 F R2 D' L\" --optimal\n  \
                  qubik cube solve \"$(qubik cube scramble --size 5)\" --size 5 --time 10s\n  \
                  qubik cube solve --file cubes.txt --tables large --json"
)]
pub struct Solve {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    read_as: ReadAs,
    #[command(flatten)]
    size: SizeOption,
    /// The most turns [default: 20, or no limit for a lesson or above 3x3x3]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// The longest that it may search for one cube, not counting a table's build. Above 3x3x3 it uses this time to shorten its answer [default: 60s, no limit with --optimal, or 10s with --file]
    #[arg(long, value_name = "T", value_parser = duration)]
    time: Option<Duration>,
    /// Finds a shortest solution and proves it. Past 13 turns it builds a table in the cache folder, once
    #[arg(long, conflicts_with_all = ["max_length", "method"])]
    optimal: bool,
    /// The most memory for --optimal, which then takes the largest table that fits. 2GB is a good size [default: a table of 380MB]
    #[arg(long, value_name = "SIZE", value_parser = memory::size, requires = "optimal")]
    memory: Option<ByteSize>,
    /// The table that --memory has chosen.
    #[arg(skip = TableFile::of(Recipe::OPTIMAL))]
    proving_table: TableFile,
    /// Which tables to use [default: small, or large above 3x3x3]
    #[arg(long, value_enum)]
    tables: Option<TableSize>,
    /// How many lines of --file are solved at once, or how many threads prove each cube [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// How to solve it
    #[arg(long, value_enum, default_value = "two-phase")]
    method: MethodName,
    /// Gives each turn a line, and says it in words
    #[arg(long, conflicts_with_all = ["json", "file"])]
    words: bool,
    #[command(flatten)]
    cluster: ClusterOption,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum MethodName {
    /// Few turns
    TwoPhase,
    /// A lesson, layer by layer, on 3x3x3 or 2x2x2
    Beginner,
    /// A lesson in the speedcubers' method: a cross, four pairs, OLL and PLL
    Cfop,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum TableSize {
    /// Built in memory at each start: in a tenth of a second for 3x3x3, and up to two seconds for larger cubes
    Small,
    /// Built once in the cache folder. A 3x3x3 is solved several times faster, and a larger cube in fewer turns
    Large,
}

impl Solve {
    fn options(&self) -> SolveOptions {
        let method = match self.method {
            MethodName::TwoPhase if self.optimal => Method::Optimal,
            MethodName::TwoPhase => Method::Search,
            MethodName::Beginner => Method::Lesson(Syllabus::Beginner),
            MethodName::Cfop => Method::Lesson(Syllabus::Cfop),
        };
        let wants_large_tables = self.tables.map(|size| size == TableSize::Large);
        SolveOptions { method, most_turns: self.max_length, time: self.time, wants_large_tables }
    }

    fn time(&self) -> Option<Duration> {
        if self.inputs.is_batch() { self.time.or(Some(TIME_IN_A_BATCH)) } else { self.options().time_limit() }
    }

    pub fn run(mut self) -> anyhow::Result<()> {
        if self.inputs.is_batch() {
            return self.run_batch();
        }
        self.plan_memory()?;
        let tables = Tables::default();
        let input = self.read(&self.inputs.text())?;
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

    fn fetch_table(&self, cube: &Cube, tables: &Tables) -> Result<(), TableError> {
        let Some(recipe) = self.options().missing_table(cube, tables) else { return Ok(()) };
        waiting::for_table(&TableFile::of(recipe), tables, threads_or_cores(self.threads))
    }

    fn run_batch(self) -> anyhow::Result<()> {
        let lines = Inputs::lines(self.inputs.file().expect("a batch has a file"))?;
        let (cluster, bound) = (self.cluster.clone(), self.max_length.unwrap_or(GODS_NUMBER));
        match batch::run_side_by_side(lines, &cluster, self.threads.filter(|_| self.optimal), || self.answerer())? {
            0 => Ok(()),
            unmet => bail!("the bound of {} was not met for {unmet} of the cubes", counted(bound, "turn")),
        }
    }

    pub fn answerer(mut self) -> anyhow::Result<Answerer> {
        self.plan_memory()?;
        let (json, tables) = (self.inputs.json, Tables::default());
        let threads = if self.optimal { 1 } else { threads_or_cores(self.threads) };
        // A larger cube ends as a 3x3x3, and so would build the small tables for good, unless the large are there
        // first.
        self.fetch_table(&Cube::solved(Size::THREE), &tables)?;
        let answer = move |line: &str| {
            let mut answer = self.answer(self.read(line)?, &tables)?;
            if !answer.bound_met {
                say!("warning: {line}: {}", self.shortfall(&answer));
            }
            answer.lines.clear();
            Ok(answer)
        };
        Ok(Answerer::new(json, threads, answer, |answer| !answer.bound_met))
    }

    fn plan_memory(&mut self) -> anyhow::Result<()> {
        if let Some(limit) = self.memory {
            let other = if self.tables == Some(TableSize::Large) { Recipe::LARGE.bytes() * 3 / 2 } else { 0 };
            self.proving_table = TableFile::of(Recipe::Cosets(memory::plan(limit, other)?));
        }
        Ok(())
    }

    fn answer(&self, input: Pasted, tables: &Tables) -> anyhow::Result<SolvedCube> {
        let cube = input.cube();
        self.fetch_table(&cube, tables).map_err(|error| match error {
            TableError::NoMemory(_) => anyhow!("{error}. Try --tables small"),
            error => error.into(),
        })?;
        let started = Instant::now();
        let found = match self.options().method {
            Method::Optimal => self.prove(&cube, tables),
            Method::Search => self.search(&cube, tables).map(|it| (SolvedCube::of(&it, self.words), started.elapsed())),
            Method::Lesson(syllabus) => {
                teach(&cube, syllabus).map(|stages| (SolvedCube::of_lesson(&stages, self.words), started.elapsed()))
            }
        };
        let (mut answer, time) = found.map_err(|error| {
            // The solver does not know in which letters the cube was given.
            let error = match error {
                SolveError::Impossible(fault) => SolveError::Impossible(input.fault().unwrap_or(fault)),
                error => error,
            };
            match advice(&error, &cube) {
                Some(advice) => anyhow!("{error}. {advice}"),
                None => error.into(),
            }
        })?;
        answer.bound_met = answer.length <= self.options().bound(cube.size());
        answer.seconds = progress::seconds(time);
        Ok(answer)
    }

    fn read(&self, text: &str) -> anyhow::Result<Pasted> {
        self.size.read(text, self.read_as.expected(), self.inputs.source())
    }

    fn search(&self, cube: &Cube, tables: &Tables) -> Result<Solution, SolveError> {
        let (limit, nodes) = (self.time(), AtomicU64::new(0));
        // It starts when the search first asks, which is once its small tables are built.
        let started = LazyLock::new(Instant::now);
        let is_late = || limit.is_some_and(|limit| started.elapsed() >= limit);
        let (solution, _) = progress::search(&Limits { time: None, nodes: None }, "Solving", |budget| {
            let stop = &|fresh| (budget.stop)(nodes.fetch_add(fresh, Relaxed) + fresh) || is_late();
            self.options().search(cube, tables, stop)
        });
        solution
    }

    fn prove(&self, cube: &Cube, tables: &Tables) -> Result<(SolvedCube, Duration), SolveError> {
        // A worker's other threads prove cubes of their own, but they all wait for the one table.
        let building = threads_or_cores(self.threads);
        let searching = if self.cluster.is_given() { self.threads.map_or(1, usize::from) } else { building };
        let threads = waiting::Threads { building, searching };
        let (solution, time) = waiting::for_proof(cube, tables, &self.proving_table, threads, self.time())?;
        let mut answer = SolvedCube::of(&solution, self.words);
        let (length, at_least) = (answer.length, answer.at_least);
        answer.remark = (!answer.optimal)
            .then(|| format!("not proved shortest: {length} turns, and at least {at_least} are needed"));
        Ok((answer, time))
    }

    fn shortfall(&self, answer: &SolvedCube) -> String {
        let bound = self.max_length.unwrap_or(GODS_NUMBER);
        let why = match (self.options().method, self.time()) {
            (Method::Lesson(syllabus), _) => format!("by {syllabus}"),
            _ if answer.at_least > bound => "and cannot be".into(),
            _ if progress::was_interrupted() => "before Ctrl-C".into(),
            (_, Some(time)) if answer.seconds >= time.as_secs_f64() => {
                format!("in {}", humantime::format_duration(time))
            }
            _ => "by any solution that this search can reach".into(),
        };
        let (bound, found) = (counted(bound, "turn"), counted(answer.length, "turn"));
        format!("the bound of {bound} was not met {why}: the best answer has {found}")
    }
}
