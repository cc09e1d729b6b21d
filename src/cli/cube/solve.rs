use std::fmt;
use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail};
use clap::{Args, ValueEnum};
use serde::Serialize;

use super::input::{Inputs, SizeOption};
use crate::cli::options::{Limits, duration};
use crate::cli::{batch, progress, say};
use crate::cube::{Algorithm, Cube, Face, GODS_NUMBER, NODES_PER_STOP, SolveError, Stage, Tables, solve, teach};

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
                  qubik cube solve --file cubes.txt --json"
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
    /// The most face turns [default: 20, or no limit with --method beginner]
    #[arg(long, value_name = "N")]
    max_length: Option<usize>,
    /// The longest that it may search for one cube [default: 60s, or 10s with --file]
    #[arg(long, value_name = "T", value_parser = duration)]
    time: Option<Duration>,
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
    /// Layer by layer, in named stages
    Beginner,
}

#[derive(Serialize)]
struct Answer {
    solution: String,
    length: usize,
    optimal: bool,
    bound_met: bool,
    seconds: f64,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    stages: Vec<StageAnswer>,
    /// The solution over many lines. All else in it is a comment, so that it is still an algorithm.
    #[serde(skip)]
    lines: Vec<String>,
}

#[derive(Serialize)]
struct StageAnswer {
    name: &'static str,
    aim: &'static str,
    moves: String,
}

impl Answer {
    fn new(turns: &Algorithm, optimal: bool) -> Answer {
        let (solution, length) = (turns.to_string(), turns.0.len());
        Answer { solution, length, optimal, bound_met: true, seconds: 0.0, stages: Vec::new(), lines: Vec::new() }
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.lines.is_empty() { f.write_str(&self.solution) } else { f.write_str(&self.lines.join("\n")) }
    }
}

impl Solve {
    fn time(&self) -> Duration {
        self.time.unwrap_or(Duration::from_secs(if self.inputs.is_batch() { 10 } else { 60 }))
    }

    pub fn run(self) -> anyhow::Result<()> {
        let tables = Tables::default();
        if self.inputs.is_batch() {
            return self.run_batch(&tables);
        }
        let answer = self.answer(&self.inputs.text(), &tables)?;
        batch::print(&answer, self.inputs.json)?;
        if !answer.bound_met {
            bail!(self.shortfall(&answer));
        }
        if io::stdout().is_terminal() && !self.inputs.json {
            let proved = if answer.optimal { ", the fewest possible" } else { "" };
            match answer.length {
                0 => say!("It is already solved."),
                length => say!("{}{proved} ({:.3} s)", count_of_turns(length), answer.seconds),
            }
        }
        Ok(())
    }

    fn run_batch(&self, tables: &Tables) -> anyhow::Result<()> {
        let mut unmet = 0;
        self.inputs.answer(|line| {
            let answer = self.answer(line, tables)?;
            if !answer.bound_met {
                unmet += 1;
                say!("warning: {line}: {}", self.shortfall(&answer));
            }
            Ok(Answer { lines: Vec::new(), ..answer })
        })?;
        if unmet > 0 {
            bail!("the bound of {} was not met for {unmet} of the cubes", count_of_turns(self.bound()));
        }
        Ok(())
    }

    fn bound(&self) -> usize {
        self.max_length.unwrap_or(if self.method == Method::Beginner { usize::MAX } else { GODS_NUMBER })
    }

    fn answer(&self, text: &str, tables: &Tables) -> anyhow::Result<Answer> {
        let ((cube, scramble), started) = (self.read(text)?, Instant::now());
        let found = match self.method {
            Method::TwoPhase => self.search(&cube, tables),
            Method::Beginner => teach(&cube).map(|stages| self.lesson(&stages)),
        };
        let answer = found.map_err(|error| match advice(&error, &cube, scramble) {
            Some(advice) => anyhow!("{error}. {advice}"),
            None => error.into(),
        })?;
        let seconds = started.elapsed().as_micros() as f64 / 1e6;
        Ok(Answer { bound_met: answer.length <= self.bound(), seconds, ..answer })
    }

    /// The cube, and the turns that made it if those were given.
    fn read(&self, text: &str) -> anyhow::Result<(Cube, Option<Algorithm>)> {
        let size = self.size.get();
        if self.algorithm || !(self.state || Cube::is_meant_by(text)) {
            let turns = self.inputs.read_algorithm(text, size)?;
            return Ok((Cube::solved(size).after(&turns), Some(turns)));
        }
        match self.size.read_state(text) {
            Err(error) if !self.state && Algorithm::parse(text, size).is_ok() => {
                bail!("{error}. If these are turns, add --algorithm")
            }
            read => Ok((read?, None)),
        }
    }

    fn search(&self, cube: &Cube, tables: &Tables) -> Result<Answer, SolveError> {
        let (limits, nodes) = (Limits { time: Some(self.time()), nodes: None }, AtomicU64::new(0));
        let (solution, _) = progress::search(&limits, "Solving", |budget| {
            solve(cube, tables, self.bound(), &|| (budget.stop)(nodes.fetch_add(NODES_PER_STOP.into(), Relaxed)))
        });
        let solution = solution?;
        let lines = if self.words { in_words(&solution.turns) } else { Vec::new() };
        Ok(Answer { lines, ..Answer::new(&solution.turns, solution.optimal) })
    }

    fn lesson(&self, stages: &[Stage]) -> Answer {
        let turns_of = |stage: &Stage| Algorithm(stage.steps.iter().flat_map(|step| step.turns().0).collect());
        let all = Algorithm(stages.iter().flat_map(|stage| turns_of(stage).0).collect());
        let mut answer = Answer::new(&all, all.0.is_empty());
        for (stage, number) in stages.iter().zip(1..) {
            answer.stages.push(StageAnswer { name: stage.name, aim: stage.aim, moves: turns_of(stage).to_string() });
            if stage.steps.is_empty() {
                answer.lines.push(format!("// {number}. {}: already done", stage.name));
                continue;
            }
            answer.lines.extend([format!("// {number}. {}", stage.name), format!("// {}", stage.aim)]);
            match self.words {
                true => answer.lines.extend(in_words(&turns_of(stage))),
                false => answer.lines.extend(stage.steps.iter().map(ToString::to_string)),
            }
        }
        answer
    }

    fn shortfall(&self, answer: &Answer) -> String {
        let why = match self.method {
            Method::Beginner => "by the beginner's method".into(),
            _ if answer.optimal => "and cannot be".into(),
            _ if progress::was_interrupted() => "before Ctrl-C".into(),
            _ if answer.seconds >= self.time().as_secs_f64() => {
                format!("in {}", humantime::format_duration(self.time()))
            }
            _ => "by any solution that this search can reach".into(),
        };
        let (bound, found) = (count_of_turns(self.bound()), count_of_turns(answer.length));
        format!("the bound of {bound} was not met {why}: the best answer has {found}")
    }
}

fn count_of_turns(count: usize) -> String {
    format!("{count} turn{}", if count == 1 { "" } else { "s" })
}

fn in_words(turns: &Algorithm) -> Vec<String> {
    turns.0.iter().map(|turn| format!("{:<3} // {}", turn.to_string(), turn.describe())).collect()
}

/// What the user can do about an error.
fn advice(error: &SolveError, cube: &Cube, scramble: Option<Algorithm>) -> Option<String> {
    match error {
        SolveError::NoSolver(_) | SolveError::NoLesson(_) => {
            let back = scramble?.inverse().simplified();
            (!back.0.is_empty()).then(|| format!("To play the moves back: {back}"))
        }
        SolveError::Impossible(_) => {
            let fixes: Vec<String> = cube.turned_faces().into_iter().map(|fix| turned_face(cube, fix)).collect();
            let fixes = (!fixes.is_empty()).then(|| fixes.join("; or "))?;
            Some(format!("One face may have been entered turned. It can be solved with {fixes}"))
        }
        SolveError::Wrong => None,
    }
}

fn turned_face(cube: &Cube, (face, quarters): (Face, i8)) -> String {
    let way = match quarters {
        1 => "a quarter clockwise",
        2 => "half way round",
        _ => "a quarter anticlockwise",
    };
    format!("the {} face ({}) turned {way}: {}", face.name(), face.letter(), cube.with_face_turned(face, quarters))
}
