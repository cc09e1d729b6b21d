use std::fmt;
use std::time::Instant;

use anyhow::Context;
use clap::{Args, value_parser};
use serde::Serialize;

use super::options::{Seed, at_least};
use super::progress;
use super::study::Named;
use super::{batch, saved};
use crate::board::{NamedShape, Placement, Position, Shape, Side};
use crate::engine::study::Effort;
use crate::engine::{Budget, Solver};
use crate::host::now;
use crate::play::study::Maker;
use crate::view::named_grids;

/// Makes a "win in N" puzzle on 4x4x4, or of Score Four
#[derive(Args)]
#[command(
    after_help = "Examples:\n  qubik puzzle --length 5\n  qubik puzzle score-four\n  qubik puzzle --daily --solution\n  \
                        qubik puzzle --seed 1 --length 8 --count 100 --json"
)]
pub struct PuzzleCommand {
    /// The game: 4x4x4 or score-four [default: 4x4x4]
    #[arg(value_parser = game)]
    game: Option<Placement>,
    /// The same as score-four
    #[arg(long)]
    gravity: bool,
    /// How many moves the win takes, from 2 to 8. Each but the last is a threat
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = value_parser!(u32).range(2..=8))]
    length: u32,
    #[command(flatten)]
    seed: Seed,
    /// How many puzzles to make. Each has the next seed
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = at_least(1))]
    count: u64,
    /// Gives the puzzle of the day, which changes at midnight UTC
    #[arg(long, conflicts_with_all = ["game", "gravity", "length", "seed", "count"])]
    daily: bool,
    /// Prints the solution too
    #[arg(long)]
    solution: bool,
    /// Prints each puzzle, with its solution, as one JSON object
    #[arg(long)]
    json: bool,
}

fn game(text: &str) -> Result<Placement, &'static str> {
    let named = text.parse::<NamedShape>().ok().filter(|named| named.shape == Shape::QUBIC);
    named.map(|named| named.placement).ok_or("puzzles are made for 4x4x4 and score-four")
}

#[derive(Serialize)]
struct Posed {
    position: Position,
    to_move: Side,
    length: u32,
    seed: Option<u64>,
    link: String,
    first_moves: Vec<Named>,
    solution: Vec<Named>,
    seconds: f64,
    #[serde(skip)]
    is_revealed: bool,
}

impl PuzzleCommand {
    pub fn run(self) -> anyhow::Result<()> {
        let (first, mut solver) = (self.seed.or_random(), Solver::new());
        let placement = (self.gravity || self.game.is_some_and(Placement::falls)).into();
        for seed in (0..self.count).map(|place| (!self.daily).then(|| first.wrapping_add(place))) {
            let (started, effort) = (Instant::now(), &mut Effort::new(&mut solver, Budget::UNLIMITED));
            let maker = effort.finish(seed.map_or_else(
                || Maker::daily(Maker::day_of(now())),
                |seed| Maker::new(seed, self.length).under(placement),
            ));
            let (puzzle, time) = (maker.found().context("no puzzle was found")?, started.elapsed());
            let shape = puzzle.position.shape();
            let named = |cells: Vec<_>| cells.into_iter().map(|cell| Named::new(shape, cell)).collect();
            let answer = Posed {
                position: puzzle.position.clone(),
                to_move: puzzle.position.to_move(),
                length: puzzle.length,
                seed,
                link: puzzle.link(),
                first_moves: named(puzzle.keys(effort)?),
                solution: named(puzzle.solution(effort)?),
                seconds: progress::seconds(time),
                is_revealed: self.solution,
            };
            batch::print(&answer, self.json)?;
        }
        Ok(())
    }
}

impl fmt::Display for Posed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{}", named_grids(&self.position, |_| ".".into()))?;
        let fall = if self.position.has_gravity() { " Pieces fall towards the last layer." } else { "" };
        writeln!(f, "{} to move and win in {}, by threats.{fall}", self.to_move, self.length)?;
        write!(f, "Position: {}\nOn the page: {}", self.position, saved::on_page(&self.link))?;
        if let Some(seed) = self.seed {
            write!(f, "\nSeed: {seed}")?;
        }
        if self.is_revealed {
            let names: Vec<&str> = self.solution.iter().map(|step| step.cell.as_str()).collect();
            write!(f, "\nSolution: {}", names.join(" "))?;
        }
        Ok(())
    }
}
