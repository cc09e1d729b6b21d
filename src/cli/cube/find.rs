use std::fmt;
use std::io::{self, IsTerminal, Write};
use std::ops::ControlFlow::{Break, Continue};
use std::time::{Duration, Instant};

use anyhow::{Context, bail};
use bytesize::ByteSize;
use clap::{Args, value_parser};
use serde::Serialize;

use super::input::{Inputs, ReadAs, SizeOption, Source};
use crate::board::counted;
use crate::cli::options::{OVERHEAD, duration, memory};
use crate::cli::output::Stdout;
use crate::cli::{bar, batch, progress, say};
use crate::cube::Size;
use crate::cube::find::{Finder, Goal, MOST_TURNS, News, Pattern, Question, TurnSet};
use crate::play::Expected;

const REDRAW: Duration = Duration::from_millis(100);

/// Finds the shortest ways to a goal, with any set of turns
#[derive(Args)]
#[command(
    mut_arg("text", |text| text.value_name("STATE|ALGORITHM").help(
        "The stickers, face by face in the order U R F D L B, with ? for each that is ignored; or the turns that \
         scrambled it"
    )),
    after_help = "Examples:\n  qubik cube find \"R U F' L2 D B R2\" --goal cross --count 5\n  \
                  qubik cube find \"R U' R U R U R U' R' U' R2\" --turns \"M U\" --adjust\n  \
                  qubik cube find \"F R U R' U' F'\" --goal oll --turns \"R U F\"\n  \
                  qubik cube find --file cubes.txt --goal x-cross --json"
)]
pub struct Find {
    #[command(flatten)]
    inputs: Inputs,
    #[command(flatten)]
    read_as: ReadAs,
    #[command(flatten)]
    size: SizeOption,
    #[arg(long, value_name = "NAME", default_value = "solved", help = goal_help())]
    goal: Goal,
    /// A goal of your own: a state, with ? for each sticker that is ignored, or the turns that lead to it
    #[arg(long, value_name = "STATE|ALGORITHM", conflicts_with = "goal")]
    target: Option<String>,
    /// The layers that may turn, such as "R U" or "M U". R2 allows only half turns of R [default: the faces, and on a large cube wide turns]
    #[arg(long, value_name = "TURNS")]
    turns: Option<String>,
    /// Allows a free turn of U before an answer and after it (AUF). These are written in brackets, and not counted
    #[arg(long, visible_alias = "auf")]
    adjust: bool,
    /// How many answers to give, shortest first
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The most turns in an answer
    #[arg(long, value_name = "N", default_value_t = MOST_TURNS as u8, value_parser = value_parser!(u8).range(..=MOST_TURNS as i64))]
    max_length: u8,
    /// The time limit for each cube [default: 60s, or 10s with --file]
    #[arg(long, value_name = "T", value_parser = duration)]
    time: Option<Duration>,
    /// The most memory to use, such as 200MB or 4GiB
    #[arg(long, value_name = "SIZE", value_parser = memory, default_value = "1GB")]
    memory: ByteSize,
}

fn goal_help() -> String {
    format!("What to solve: {}; or several, as in eo+cross", Goal::NAMES.map(|(name, _)| name).join(", "))
}

#[derive(Default, Serialize)]
struct Solutions {
    solutions: Vec<String>,
    /// Without the free turns.
    lengths: Vec<usize>,
    /// Whether it ended by itself, so that there are as many as were asked for, or no more within the length.
    complete: bool,
    seconds: f64,
    /// Every answer shorter than this has been given.
    #[serde(skip)]
    reached: usize,
}

/// As a line of a batch.
impl fmt::Display for Solutions {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.solutions.join(" | "))
    }
}

/// What the lines of a batch share.
struct Kept {
    finder: Finder,
    turns: Option<TurnSet>,
}

impl Find {
    pub fn run(self) -> anyhow::Result<()> {
        let bytes = usize::try_from(self.memory.0 - OVERHEAD.0).unwrap_or(usize::MAX);
        let mut kept = Kept { finder: Finder::new(bytes), turns: None };
        if self.inputs.is_batch() {
            return self.inputs.answer(|line| {
                let found = self.search(line, &mut kept)?;
                self.shortfall(&found)?.inspect(|why| say!("warning: {line}: {why}"));
                Ok(found)
            });
        }
        let found = self.search(&self.inputs.text(), &mut kept)?;
        if self.inputs.json {
            batch::print(&found, true)?;
        }
        self.shortfall(&found)?.inspect(|why| say!("warning: {why}"));
        if io::stdout().is_terminal() && !self.inputs.json {
            let (count, seconds) = (found.solutions.len(), found.seconds);
            let others = if found.complete && count < self.count as usize { ", and there are no more" } else { "" };
            match (count, found.lengths[0]) {
                (1, 0) => say!("The goal is already met."),
                (1, length) => say!("{}, the fewest possible{others} ({seconds:.3} s)", counted(length, "turn")),
                (_, length) => say!("{count} answers, from {}{others} ({seconds:.3} s)", counted(length, "turn")),
            }
        }
        Ok(())
    }

    fn time(&self) -> Duration {
        self.time.unwrap_or(Duration::from_secs(if self.inputs.is_batch() { 10 } else { 60 }))
    }

    /// Why it was cut short. To have no answer at all is an error.
    fn shortfall(&self, found: &Solutions) -> anyhow::Result<Option<String>> {
        let when = match progress::was_interrupted() {
            true => "before Ctrl-C".into(),
            false => format!("in {} (--time allows more)", humantime::format_duration(self.time())),
        };
        let (count, reached) = (found.solutions.len(), counted(found.reached, "turn"));
        match (count, found.complete) {
            (0, true) => bail!("there is no answer of {} or fewer", counted(self.max_length.into(), "turn")),
            (0, false) => bail!("no answer was found {when}: any has at least {reached}"),
            (_, true) => Ok(None),
            (_, false) => Ok(Some(format!("only {count} came {when}: any other has at least {reached}"))),
        }
    }

    fn search(&self, text: &str, kept: &mut Kept) -> anyhow::Result<Solutions> {
        let start = read(text, self.size.get(), self.read_as.expected(), self.inputs.source())?;
        let size = start.size();
        self.size.agree(size)?;
        let goal = match &self.target {
            Some(text) => Goal::Target(read(text, size, Expected::Either, Source::Line).context("--target")?),
            None => self.goal.clone(),
        };
        let turns = match (kept.turns.take().filter(|turns| turns.size() == size), &self.turns) {
            (Some(turns), _) => turns,
            (None, Some(text)) => TurnSet::parse(text, size).map_err(anyhow::Error::msg).context("--turns")?,
            (None, None) => TurnSet::usual(size),
        };
        let turns = kept.turns.insert(turns);
        let question = Question { start, goal, turns, adjusts: self.adjust, most_turns: self.max_length.into() };
        progress::interruptible(|| self.stream(&question, &mut kept.finder))
    }

    /// Prints each answer as it comes, unless they are to be printed together.
    fn stream(&self, question: &Question, finder: &mut Finder) -> anyhow::Result<Solutions> {
        let (started, bar) = (Instant::now(), bar::new(None, "{spinner} {wide_msg}"));
        let (mut found, mut written) = (Solutions::default(), Ok(()));
        let mut next_draw = Duration::from_millis(progress::QUIET_MS);
        let ending = finder.find(question, &mut |news| {
            match &news {
                News::Searching(length) => found.reached = *length,
                News::Answer(answer) => {
                    found.solutions.push(answer.to_string());
                    found.lengths.push(answer.turns.0.len());
                    found.complete = found.solutions.len() == self.count as usize;
                    if !self.inputs.json && !self.inputs.is_batch() {
                        written = bar.suspend(|| Stdout.write_all(format!("{answer}\n").as_bytes()));
                    }
                }
                News::Checking | News::Building => {}
            }
            let elapsed = started.elapsed();
            if elapsed >= next_draw {
                next_draw = elapsed + REDRAW;
                bar.set_message(format!("{}: {:.1} s. Ctrl-C stops.", news.doing(), elapsed.as_secs_f64()));
                bar.tick();
            }
            let is_over = found.complete || written.is_err() || elapsed >= self.time() || progress::was_interrupted();
            if is_over { Break(()) } else { Continue(()) }
        });
        bar.finish_and_clear();
        written?;
        found.complete |= ending?.is_continue();
        Ok(Solutions { seconds: progress::seconds(started.elapsed()), ..found })
    }
}

fn read(text: &str, size: Size, expected: Expected, source: Source) -> anyhow::Result<Pattern> {
    if expected != Expected::OnlyTurns && Pattern::is_meant_by(text) {
        return Ok(text.parse()?);
    }
    Ok(Pattern::from(&source.read(text, size, expected)?.cube()))
}
