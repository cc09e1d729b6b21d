use std::fmt;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use serde::Serialize;

use super::input::SizeOption;
use crate::cli::batch;
use crate::cli::options::Seed;
use crate::cube::{Cube, Tables, Topic, exercise, scramble};

/// Prints scrambles, one a line
#[derive(Args)]
#[command(after_help = "Examples:\n  qubik cube scramble\n  qubik cube scramble --size 4 --count 5 --seed 1\n  \
                        qubik cube scramble --stage top-cross")]
pub struct Scramble {
    #[command(flatten)]
    size: SizeOption,
    /// How many scrambles to print
    #[arg(long, value_name = "K", default_value_t = 1)]
    count: u64,
    /// Scrambles only what this stage of a lesson solves, to practise it
    #[arg(long, value_name = "NAME", value_parser = stages(), ignore_case = true)]
    stage: Option<Topic>,
    #[command(flatten)]
    seed: Seed,
    /// Prints each as one JSON object, with the state that it leads to
    #[arg(long)]
    json: bool,
}

fn stages() -> impl TypedValueParser<Value = Topic> {
    let word = |topic: Topic| topic.name().to_lowercase().replace(' ', "-");
    let named = move |name: String| Topic::all().find(|&topic| word(topic).eq_ignore_ascii_case(&name));
    PossibleValuesParser::new(Topic::all().map(word)).try_map(move |name| named(name).ok_or("it is no stage"))
}

#[derive(Serialize)]
struct Scrambled {
    scramble: String,
    facelets: String,
}

impl fmt::Display for Scrambled {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.scramble)
    }
}

impl Scramble {
    pub fn run(self) -> anyhow::Result<()> {
        let (size, tables) = (self.size.get(), Tables::default());
        // Counting up from the seed would give neighbouring seeds the same scrambles.
        let mut seeds = ChaCha8Rng::seed_from_u64(self.seed.or_random());
        (0..self.count).try_for_each(|_| {
            let turns = match self.stage {
                Some(topic) => exercise(size, topic, seeds.random(), &tables)?,
                None => scramble(size, seeds.random(), &tables),
            };
            let facelets = Cube::solved(size).after(&turns).to_string();
            batch::print(&Scrambled { scramble: turns.to_string(), facelets }, self.json)
        })
    }
}
