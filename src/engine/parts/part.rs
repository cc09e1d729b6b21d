//! One part of a long proof: a question in, and a finding out.

use serde::{Deserialize, Serialize};

use crate::board::{Cell, Outcome, Placement, Position, Rules, Side};
use crate::engine::first_line::proof_numbers::ProofNumbers;
use crate::engine::first_line::prover::ask;
use crate::engine::first_line::role::Role;
use crate::engine::first_line::value::narrow_fully;
use crate::engine::proof::{Certificate, Claim, Proof};
use crate::engine::search::bounds::Bounds;
use crate::engine::search::budget::{Account, Budget};
use crate::engine::search::grid::Grid;
use crate::engine::search::team::Team;
use crate::engine::search::width::{Width, with_width};
use crate::engine::solver::Solver;
use crate::engine::zugzwang::game::Game;

/// Writing a proof may take this many times the nodes of finding it, since what the search skipped is searched then.
const WRITING_FACTOR: u64 = 8;
/// Enough to read a move's numbers from the table, or to make a first guess.
const LEAST_LEAD_NODES: u64 = 200;

/// Whether the attacker can force a win. A position's value is two of these.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Question {
    pub position: Position,
    pub attacker: Side,
}

impl Question {
    /// What a proof of this answer claims.
    pub fn claim(&self, wins: bool) -> Claim {
        if wins { Claim::Wins(self.attacker) } else { Claim::CannotWin(self.attacker) }
    }

    pub(super) fn is_attack(&self) -> bool {
        self.position.to_move() == self.attacker
    }

    /// The answer, if the rules alone give it: the game is over, or the mover can complete a line and so win.
    pub(super) fn evident_answer(&self) -> Option<bool> {
        let position = &self.position;
        let can_win = || position.rules().is_race() && position.completing_cell(position.to_move()).is_some();
        let outcome = position.outcome().or_else(|| can_win().then(|| Outcome::Win(position.to_move())));
        outcome.map(|outcome| outcome == Outcome::Win(self.attacker))
    }
}

/// A job, which needs nothing else and may be done on any machine.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Part {
    pub question: Question,
    /// Past this many, the part is given back to be split.
    pub nodes: u64,
    /// The answer that needs a written proof, if any does.
    pub wanted: Wanted,
}

pub type Wanted = Option<bool>;

/// What came of a part.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    /// Whether the attacker wins, if that was settled.
    pub wins: Option<bool>,
    /// A move that gets the mover what it wants, or else the one that resists best.
    pub best: Option<Cell>,
    /// Whether a proof of that answer came with it.
    pub has_proof: bool,
    /// If the part was too hard to settle or to write, what the search made of each move.
    pub leads: Option<Vec<(Cell, Lead)>>,
    pub nodes: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lead {
    /// Whether the attacker wins after it.
    Wins(bool),
    /// The work thought to be left in showing that the attacker wins after it, and that it does not.
    Open(f32, f32),
}

impl Lead {
    pub(super) const UNKNOWN: Lead = Lead::Open(1.0, 1.0);
}

impl Part {
    /// Gives the finding, and the text of its proof if it has one. `stop` is as for a [`Budget`]. Once it has said
    /// to stop, the result means nothing.
    pub fn run(&self, solver: &mut Solver, stop: &(dyn Fn(u64) -> bool + Sync)) -> (Finding, Option<String>) {
        let Question { position, attacker } = &self.question;
        let shape = position.shape();
        let mut finding = Finding::default();
        let mut proof = None;
        with_width!(shape, W => {
            let mut spend = |nodes, work: &mut dyn FnMut(Team)| {
                let before = finding.nodes;
                let stop = |nodes| stop(before + nodes);
                let account = Account::new(Budget::nodes(nodes).stop_when(&stop), shape);
                work(solver.team::<W>(position, &account));
                finding.nodes += account.nodes();
            };
            spend(self.nodes, &mut |mut team| (finding.wins, finding.best) = settle::<W>(&mut team, &self.question));
            let to_write = finding.wins.filter(|&wins| self.wanted == Some(wins));
            if let Some(wins) = to_write {
                spend(self.nodes.saturating_mul(WRITING_FACTOR), &mut |team| {
                    let written = match wins {
                        true => Proof::extract::<W>(team, position, *attacker, finding.best).map(Certificate::Win),
                        false => Certificate::of_holds::<W>(team, position, self.question.claim(wins)),
                    };
                    // Whether it ran out of nodes, memory or room, smaller parts are the cure.
                    proof = written.ok().map(|certificate| certificate.to_string());
                });
            }
            if finding.wins.is_none() || (to_write.is_some() && proof.is_none()) {
                let mut leads: Vec<_> = position.legal_moves().map(|cell| (cell, Lead::UNKNOWN)).collect();
                let nodes = (self.nodes / leads.len().max(1) as u64).max(LEAST_LEAD_NODES);
                for (cell, found) in &mut leads {
                    let next = Question { position: position.after(*cell), attacker: *attacker };
                    spend(nodes, &mut |mut team| *found = lead::<W>(&mut team, &next));
                }
                finding.leads = Some(leads);
            }
        });
        (Finding { has_proof: proof.is_some(), ..finding }, proof)
    }
}

/// Whether the attacker wins, and the mover's best move, if the budget is enough to find out.
fn settle<W: Width>(team: &mut Team, question: &Question) -> (Option<bool>, Option<Cell>) {
    let (position, target) = (&question.position, i32::from(question.is_attack()));
    if position.outcome().is_some() {
        return (question.evident_answer(), None);
    }
    let mut bounds = Bounds::between(target - 1, target);
    match position.rules() {
        Rules::FIRST_LINE => {
            let grid = Grid::<W>::of(position.shape());
            narrow_fully(&mut bounds, team, grid, &grid.state(position));
        }
        Rules::MOST_LINES | Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => {
            let game = Game::<W>::of(position);
            let board = game.board(position);
            bounds.best = game.bounds(&board).best;
            game.narrow_fully(&mut bounds, team, &board, 0);
        }
    }
    let wins = (bounds.low >= bounds.high).then(|| (bounds.low >= target) == question.is_attack());
    (wins, wins.and(bounds.best).map(Cell::new))
}

/// One short round, which mostly reads what the search of the position before has left in the table.
fn lead<W: Width>(team: &mut Team, question: &Question) -> Lead {
    if let Some(wins) = question.evident_answer() {
        return Lead::Wins(wins);
    }
    let (position, is_attack) = (&question.position, question.is_attack());
    let numbers = match position.rules() {
        Rules::FIRST_LINE => {
            let grid = Grid::<W>::of(position.shape());
            ask(team, grid, &grid.state(position), if is_attack { Role::Attacker } else { Role::Defender }).0
        }
        Rules::MOST_LINES | Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => {
            let game = Game::<W>::of(position);
            game.numbers(team, &game.board(position), is_attack.into())
        }
    };
    match numbers.seen_by(is_attack) {
        numbers if numbers.is_settled() => Lead::Wins(numbers == ProofNumbers::SUCCESS),
        // JSON has no infinity.
        ProofNumbers { succeed, fail } => Lead::Open(succeed.min(f32::MAX), fail.min(f32::MAX)),
    }
}
