use std::fmt;
use std::path::Path;

use anyhow::{anyhow, ensure};
use clap::Args;
use serde::Serialize;

use super::options::{Limits, Resources};
use super::study::{Named, Valued, Work};
use super::{batch, files, games, progress, saved};
use crate::board::{Position, Side};
use crate::engine::Solver;
use crate::play::study::{Fault, Judgement, Review};
use crate::play::{Record, Visitor};
use crate::store::Store;

/// Finds the moves of a game that threw away a win or a draw
#[derive(Args)]
#[command(
    mut_arg("time", |time| time.help("The time limit for each game, such as 500ms or 5s [default: 4s, unless --nodes is given]")),
    mut_arg("nodes", |nodes| nodes.help("The limit for each game, in nodes searched")),
    after_help = "Examples:\n  qubik review\n  qubik review 3fa9\n  qubik review games.txt --json\n  \
                  qubik review \"1. 1a1 2b2 2. 1d1 3b3 3. 1a4\" --time 10s"
)]
pub struct ReviewCommand {
    /// The game: an id from `qubik history`, its moves, or a link. Or a file of games, as `qubik export` or a league
    /// writes it; - is standard input [default: the game played last]
    record: Option<String>,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    resources: Resources,
    /// Prints each game's review as one JSON object
    #[arg(long)]
    json: bool,
}

/// Its worth is that of the move, to the side that made it.
#[derive(Serialize)]
struct Move {
    side: Side,
    #[serde(flatten)]
    cell: Named,
    #[serde(flatten)]
    worth: Valued,
    judgement: &'static str,
    threw_away: Option<Fault>,
    better: Option<Named>,
}

#[derive(Serialize)]
struct Reviewed {
    position: Position,
    to_move: Side,
    start: Valued,
    /// The moves in order, under the name that `analyze` gives its list.
    cells: Vec<Move>,
    mistakes: usize,
    unsettled: usize,
    #[serde(flatten)]
    work: Work,
}

impl ReviewCommand {
    pub fn run(mut self) -> anyhow::Result<()> {
        self.limits.default_to(Review::USUAL_TIME);
        let mut solver = self.resources.solver();
        let mut review = |record: Record| {
            solver.forget();
            batch::print(&self.answer(&mut solver, &record), self.json)
        };
        let text = match self.record.as_deref() {
            None => return review(saved_record(None)?),
            Some(name) if Path::new(name).exists() => files::read(Path::new(name), Record::MOST_BYTES)?,
            Some(id) if saved::is_like_an_id(id) => return review(saved_record(Some(id))?),
            Some(text) if is_no_name(text) => text.into(),
            // Any other word is a file's name, so that a missing file is reported as one.
            Some(name) => files::read(Path::new(name), Record::MOST_BYTES)?,
        };
        // Read twice, so that a fault is found before any search, and yet the games are never all in memory.
        let mut count = 0;
        games::each(&text, |_| {
            count += 1;
            Ok(())
        })?;
        let mut done = 0;
        games::each(&text, |record| {
            ensure!(!progress::was_interrupted(), "stopped at game {done}");
            done += 1;
            if count > 1 && !self.json {
                batch::print(&heading(done, &record), false)?;
            }
            review(record)
        })
    }

    fn answer(&self, solver: &mut Solver, record: &Record) -> Reviewed {
        let (review, work) = Work::on(Review::new(record), solver, &self.limits, "Reviewing");
        let describe = |(made, &cell)| {
            let (judgement, threw_away, better) = match review.judgement(made) {
                Judgement::Sound => ("sound", None, None),
                Judgement::Unsettled => ("unsettled", None, None),
                Judgement::Mistake { threw_away, better } => ("mistake", Some(threw_away), Some(better)),
            };
            Move {
                side: review.position(made).to_move(),
                cell: Named::new(record.shape(), cell),
                worth: Valued::new(review.worth(made + 1).of_last_move()),
                judgement,
                threw_away,
                better: better.map(|cell| Named::new(record.shape(), cell)),
            }
        };
        let cells: Vec<Move> = record.moves().iter().enumerate().map(describe).collect();
        let count = |judgement| cells.iter().filter(|it| it.judgement == judgement).count();
        Reviewed {
            position: review.position(0).clone(),
            to_move: review.position(0).to_move(),
            start: Valued::new(review.worth(0)),
            mistakes: count("mistake"),
            unsettled: count("unsettled"),
            cells,
            work,
        }
    }
}

/// Tells a game from the others of its file.
fn heading(number: usize, record: &Record) -> String {
    match (record.tag("X"), record.tag("O")) {
        (Some(x), Some(o)) => format!("Game {number}: {x} as X, {o} as O"),
        _ => format!("Game {number}"),
    }
}

/// Whether it is a link, JSON or several words, which are not taken for the name of a missing file.
fn is_no_name(text: &str) -> bool {
    (text.contains('#') && text.contains('=')) || text.starts_with('{') || text.contains(char::is_whitespace)
}

fn saved_record(id: Option<&str>) -> anyhow::Result<Record> {
    let store = &Store::open_usual()?;
    let id = id.map_or_else(|| saved::last(store), |id| saved::find(store, id))?;
    Ok(store.game(Visitor::Owner, id).map_err(|error| anyhow!("{id}: {error}"))?.record())
}

impl fmt::Display for Reviewed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "At the start, for {}: {}", self.to_move, self.start.worth)?;
        for (Move { side, cell, worth, threw_away, better, .. }, number) in self.cells.iter().zip(1..) {
            let remark = match (threw_away, better) {
                (Some(Fault::Win), Some(better)) => format!("?? threw away a win: {} wins", better.cell),
                (Some(Fault::Draw), Some(better)) => format!("?  threw away a draw: {} holds", better.cell),
                _ => String::new(),
            };
            let row = format!("{number:>3}  {side} {:<6} {:<29} {remark}", cell.cell, worth.worth.to_string());
            writeln!(f, "{}", row.trim_end())?;
        }
        write!(f, "Proved mistakes: {}. Moves not settled: {}. {}", self.mistakes, self.unsettled, self.work)
    }
}
