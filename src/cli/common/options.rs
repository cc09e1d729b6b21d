//! Options that several commands share.

use std::num::IntErrorKind;
use std::thread;
use std::time::Duration;

use bytesize::ByteSize;
use clap::{Args, value_parser};

use crate::engine::Solver;
use crate::host::secret;

#[derive(Args)]
pub struct Seed {
    /// Gives the same random choices whenever it is the same number
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
}

impl Seed {
    pub fn or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| secret() as u64)
    }
}

pub fn duration(text: &str) -> Result<Duration, String> {
    humantime::parse_duration(text).map_err(|_| "give a number and a unit, such as 200ms, 5s or 5m".into())
}

pub fn within(least: f64, most: f64) -> impl Fn(&str) -> Result<f64, String> + Clone {
    move |text| {
        let number = text.parse().ok().filter(|number| (least..=most).contains(number));
        number.ok_or_else(|| format!("give a number from {least} to {most}"))
    }
}

/// For a count with no upper limit, since clap's own refusal would name the largest `u64` as one.
pub fn at_least(least: u64) -> impl Fn(&str) -> Result<u64, String> + Clone {
    move |text| match text.parse::<u64>() {
        Ok(number) if number >= least => Ok(number),
        Err(error) if *error.kind() == IntErrorKind::PosOverflow => Err("that number is too large".into()),
        _ => Err(format!("give a whole number of at least {least}")),
    }
}

/// Limits on the search of one input.
#[derive(Args, Clone, Copy)]
pub struct Limits {
    /// The time limit for each position, such as 500ms or 5s [default: no limit, or 10s with --file]
    #[arg(long, value_name = "T", value_parser = duration)]
    pub time: Option<Duration>,
    /// The limit for each position, in nodes searched. Unlike a time, it is the same on every machine
    #[arg(long, value_name = "N")]
    pub nodes: Option<u64>,
}

impl Limits {
    /// Whoever limits the nodes wants a result that repeats, so gets no time that they did not ask for.
    pub fn default_to(&mut self, time: Duration) {
        if self.nodes.is_none() {
            self.time.get_or_insert(time);
        }
    }
}

#[derive(Args)]
pub struct Resources {
    /// How many threads search; with 1, results repeat exactly [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub threads: Option<u16>,
    /// The most memory to use, such as 200MB or 4GiB
    #[arg(long, value_name = "SIZE", value_parser = memory, default_value = "1GB")]
    memory: ByteSize,
}

/// What the program takes beside the solver's table.
pub const OVERHEAD: ByteSize = ByteSize::mb(24);

pub fn memory(text: &str) -> Result<ByteSize, String> {
    match text.parse() {
        Ok(size) if size >= ByteSize::mb(32) => Ok(size),
        _ => Err("give a size of at least 32MB, with its unit, such as 200MB or 4GiB".into()),
    }
}

pub fn threads_or_cores(threads: Option<u16>) -> usize {
    threads.map_or_else(|| thread::available_parallelism().map_or(1, usize::from), usize::from)
}

impl Resources {
    pub fn solver(&self) -> Solver {
        Solver::new().threads(threads_or_cores(self.threads)).memory(self.search_bytes())
    }

    pub fn search_bytes(&self) -> usize {
        usize::try_from(self.memory.0 - OVERHEAD.0).unwrap_or(usize::MAX)
    }
}
