use std::fmt;
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::options::{Limits, Resources};
use super::positions::Positions;
use super::study::{Named, Valued, Work};
use super::{batch, progress};
use crate::board::{Goal, Position, Side};
use crate::engine::study::{Analysis, Effort, Worth};
use crate::engine::{Budget, Solver};
use crate::play::study::{MainLine, Step};
use crate::view::named_grids;

const USUAL_TIME: Duration = Duration::from_secs(10);
/// For the main line. The solver remembers the proofs that it follows, so it seldom needs a tenth of this.
const LINE_NODES: u64 = 1_000_000;

/// Gives the value of every move, proved or estimated
#[derive(Args)]
#[command(
    alias = "analyse",
    mut_arg("cluster", |cluster| cluster.conflicts_with("position")),
    mut_arg("time", |time| time.help("The time limit for each position, such as 500ms or 5s [default: 10s, unless --nodes is given]")),
    after_help = "Examples:\n  qubik analyze 3x3x3\n  \
                  qubik analyze 4x4x4 --moves \"1a1 2b2 1d1 1b1 1a4\" --time 2s\n  \
                  qubik analyze --file positions.txt --json"
)]
pub struct Analyze {
    #[command(flatten)]
    positions: Positions,
    #[command(flatten)]
    limits: Limits,
    #[command(flatten)]
    resources: Resources,
}

#[derive(Serialize)]
struct Choice {
    #[serde(flatten)]
    cell: Named,
    #[serde(flatten)]
    worth: Valued,
}

#[derive(Serialize)]
struct Analysed {
    position: Position,
    to_move: Side,
    #[serde(flatten)]
    worth: Valued,
    best: Option<Named>,
    main_line: Vec<Named>,
    cells: Vec<Choice>,
    #[serde(flatten)]
    work: Work,
}

impl Analyze {
    pub fn run(mut self) -> anyhow::Result<()> {
        if let Some(lines) = self.positions.lines()? {
            let (cluster, threads) = (self.positions.cluster.clone(), self.resources.threads);
            return batch::run_side_by_side(lines, &cluster, threads, || Ok(self.answerer())).map(drop);
        }
        self.limits.default_to(USUAL_TIME);
        let answer = Self::answer(&self.limits, &mut self.resources.solver(), self.positions.one.read()?);
        batch::print(&answer, self.positions.json)
    }

    pub fn answerer(mut self) -> batch::Answerer {
        self.limits.default_to(USUAL_TIME);
        let answer = move |solver: &mut Solver, position| Self::answer(&self.limits, solver, position);
        self.positions.answerer(self.resources.solver(), &self.resources, answer)
    }

    fn answer(limits: &Limits, solver: &mut Solver, position: Position) -> Analysed {
        let (analysis, work) = Work::on(Analysis::new(&position), solver, limits, "Analysing");
        let is_valued = |(_, worth): &(_, Worth)| worth.value().is_some() || worth.estimate().is_some();
        let (shape, best) = (position.shape(), analysis.ranked().into_iter().find(is_valued));
        let mut line = |(cell, _): (_, Worth)| {
            let budget = Budget::nodes(LINE_NODES).stop_when(&|_| progress::was_interrupted());
            Effort::new(solver, budget).finish(MainLine::after(&position, cell)).steps()
        };
        let steps: Vec<Step> = best.filter(|(_, worth)| worth.low > 0).map(&mut line).unwrap_or_default();
        let choice = |(cell, worth)| Choice { cell: Named::new(shape, cell), worth: Valued::new(worth) };
        Analysed {
            to_move: position.to_move(),
            worth: Valued::new(analysis.worth()),
            best: best.map(|(cell, _)| Named::new(shape, cell)),
            main_line: steps.iter().map(|step| Named::new(shape, step.cell)).collect(),
            cells: analysis.cells().map(choice).collect(),
            position,
            work,
        }
    }
}

impl fmt::Display for Analysed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let choice = |index| self.cells.iter().find(|choice| choice.cell.index == index);
        let grids =
            named_grids(&self.position, |cell| choice(cell.index()).map_or(".".into(), |it| it.worth.worth.label()));
        writeln!(f, "{grids}")?;
        // The key below tells first-line from most-lines, but not the others from those.
        if self.position.has_gravity() || self.position.rules().shuns_lines() {
            writeln!(f, "Rules: {}", self.position.rules())?;
        }
        let best = match (&self.best, self.position.outcome()) {
            (_, Some(outcome)) => return write!(f, "The game is over. {outcome}."),
            (None, _) => return write!(f, "The limit came before any move had a value. {}", self.work),
            (Some(best), _) => best,
        };
        let is_sure = choice(best.index).is_some_and(|choice| choice.worth.worth.low >= self.worth.worth.high);
        let advice = if is_sure { "Best" } else { "Looks best" };
        writeln!(f, "{} to move: {}. {advice}: {}. {}", self.to_move, self.worth.worth, best.cell, self.work)?;
        if self.main_line.len() > 1 {
            let names: Vec<&str> = self.main_line.iter().map(|step| step.cell.as_str()).collect();
            writeln!(f, "Main line: {}", names.join(" "))?;
        }
        f.write_str(match self.position.goal() {
            Goal::FirstLine => "Proved: W wins, D draws, L loses. W3 and L3 do so within 3 moves.\nNot proved: ~62 is an estimate of 62%, where a draw is 50.",
            Goal::AvoidLine => "Proved: W wins, D draws, L loses. After W3 or L3, the loser has 3 moves at most.\nNot proved: ~62 is an estimate of 62%, where a draw is 50.",
            Goal::MostLines => "Proved: W+2 wins by 2 lines, D draws, L-1 loses by 1.\nNot proved: ~+0.4 is an estimate of the margin.",
        })
    }
}
