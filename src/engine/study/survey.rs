//! Appraises related positions together. They take turns, and what is proved of one bounds its neighbours.

use super::appraisal::Appraisal;
use super::{Effort, STEP_NODES, Task, Worth};
use crate::board::{Cell, Goal, Placement, Position, Rules};
use crate::engine::bots::lookahead::Lookahead;
use crate::engine::bots::zugzwang::pvs::{ENDLESS, Pvs};
use crate::engine::most_lines::prospects::LINE;
use crate::engine::search::budget::{Meter, Spent};
use crate::engine::search::grid::Grid;
use crate::engine::search::transposition::TranspositionTable;
use crate::engine::search::width::{Width, with_width};
use crate::engine::zugzwang::game::Game;

/// The estimates go deeper whenever they have had less than this part of the nodes.
const ESTIMATES_SHARE: u64 = 8;
/// Past this depth the estimates stop, and the proofs get all the nodes.
const MOST_DEPTH: u32 = 8;

/// A move from one of the positions to another, each by its place.
pub(super) struct Link {
    pub from: usize,
    pub cell: Cell,
    pub to: usize,
}

/// One depth's estimates replace the last's all together, since those of different depths do not compare.
#[derive(Default)]
struct Estimates {
    depth: u32,
    found: Vec<Option<f32>>,
    nodes: u64,
}

pub struct Survey {
    pub(super) appraisals: Vec<Appraisal>,
    pub(super) links: Vec<Link>,
    /// Whether every move of the first position is linked.
    is_fan: bool,
    has_looked_up: bool,
    /// `None` once they can go no deeper.
    estimates: Option<Estimates>,
}

impl Survey {
    /// One position, with proofs alone.
    pub fn of_position(position: Position) -> Survey {
        Survey { estimates: None, ..Survey::new(vec![position], Vec::new(), false) }
    }

    /// A game's positions, and the moves between them.
    pub fn of_game(positions: Vec<Position>, moves: &[Cell]) -> Survey {
        let links = moves.iter().enumerate().map(|(from, &cell)| Link { from, cell, to: from + 1 });
        Survey::new(positions, links.collect(), false)
    }

    pub(super) fn new(positions: Vec<Position>, links: Vec<Link>, is_fan: bool) -> Survey {
        let appraisals = positions.into_iter().map(Appraisal::new).collect();
        Survey { appraisals, links, is_fan, has_looked_up: false, estimates: Some(Estimates::default()) }
    }

    pub fn position(&self, place: usize) -> &Position {
        &self.appraisals[place].position
    }

    /// A position's worth to its side to move.
    pub fn worth(&self, place: usize) -> Worth {
        self.appraisals[place].worth
    }

    /// A move that is proved to make sure of the least score. When all lose, one that resists.
    pub fn best(&self, place: usize) -> Option<Cell> {
        self.appraisals[place].best
    }

    /// The nodes that were spent on proofs.
    pub fn nodes(&self) -> u64 {
        self.appraisals.iter().map(|appraisal| appraisal.nodes).sum()
    }

    /// The first pass of estimates. It leads to no proof search and no opening table, so the site's service is linked
    /// without them.
    pub(super) fn estimate_all(&mut self, effort: &mut Effort) {
        while let Some(pass) = self.estimates.take_if(|pass| pass.depth == 0) {
            self.estimates = self.estimate(pass, effort);
        }
    }

    fn estimate(&mut self, mut pass: Estimates, effort: &mut Effort) -> Option<Estimates> {
        let (start, before) = (self.position(0), effort.nodes());
        let (shape, rules, first) = (start.shape(), start.rules(), pass.found.len());
        let outcome = effort.spend(shape, 2 * STEP_NODES, |_, account| {
            with_width!(shape, W => {
                let (grid, mut meter) = (Grid::<W>::of(shape), account.meter(u64::MAX));
                let (mut lookahead, table) = (Lookahead::new(grid, rules), TranspositionTable::new::<<W as Width>::Cells>());
                let mut assess = |position: &Position, meter: &mut Meter| match rules {
                    Rules::FIRST_LINE | Rules::MOST_LINES => lookahead.assess(&grid.state(position), pass.depth, meter),
                    Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => {
                        let game = Game::<W>::of(position);
                        Pvs::new(&game, &table).search(&game.board(position), pass.depth, [-ENDLESS, ENDLESS], meter)
                    }
                };
                for Appraisal { position, worth, .. } in &self.appraisals[first..] {
                    if meter.nodes() > STEP_NODES / 2 {
                        break;
                    }
                    meter.add(shape.cell_count() as u64);
                    let is_wanted = worth.low < worth.high;
                    let score = is_wanted.then(|| assess(position, &mut meter));
                    pass.found.push(score.transpose()?.map(|score| match rules.goal {
                        // From log-odds in 256ths.
                        Goal::FirstLine | Goal::AvoidLine => (score as f32 / 512.0).tanh(),
                        Goal::MostLines => position.lead() as f32 + score as f32 / LINE as f32,
                    }));
                }
                Ok::<(), Spent>(())
            })
        });
        pass.nodes += effort.nodes() - before;
        let is_whole = pass.found.len() == self.appraisals.len();
        if is_whole || pass.depth == 0 {
            for (appraisal, guess) in self.appraisals.iter_mut().zip(&pass.found) {
                appraisal.worth.guess = guess.or(appraisal.worth.guess);
            }
        }
        if is_whole {
            pass = Estimates { depth: pass.depth + 1, found: Vec::new(), ..pass };
        }
        (outcome.is_ok() && pass.depth <= MOST_DEPTH).then_some(pass)
    }

    /// A position is worth at least what any move leaves, and its best move leaves at least the position's least.
    fn share_bounds(&mut self) {
        let mut has_news = true;
        while std::mem::take(&mut has_news) {
            for &Link { from, cell, to } in &self.links {
                let (before, after, is_best) = (self.worth(from), self.worth(to), self.best(from) == Some(cell));
                has_news |= self.appraisals[from].learn(-after.high, Some(cell), i32::MAX);
                // This bound comes with no move, which a game's positions need for its review.
                let low = if self.is_fan { -before.high } else { i32::MIN };
                has_news |= self.appraisals[to].learn(low, None, if is_best { -before.low } else { i32::MAX });
                if self.is_fan && is_best && before.low > 0 {
                    let within = &mut self.appraisals[to].worth.within;
                    *within = within.or(before.within.map(|moves| moves - u32::from(!before.rules.shuns_lines())));
                }
            }
            if self.is_fan
                && let Some(high) = self.links.iter().map(|link| -self.worth(link.to).low).max()
            {
                has_news |= self.appraisals[0].learn(i32::MIN, None, high);
            }
        }
    }
}

impl Task for Survey {
    fn step(&mut self, effort: &mut Effort) {
        if !std::mem::replace(&mut self.has_looked_up, true) {
            self.appraisals.iter_mut().for_each(Appraisal::look_up);
            self.share_bounds();
        }
        let nodes = self.nodes();
        if let Some(pass) = self.estimates.take_if(|pass| pass.depth == 0 || pass.nodes * ESTIMATES_SHARE < nodes) {
            self.estimates = self.estimate(pass, effort);
            return;
        }
        // Later positions go first, since their proofs are parts of the earlier ones'. But the root of a fan goes first and
        // has a third of the time, since the best move matters most, and its proof is the cheapest there.
        let open = || self.appraisals.iter().enumerate().rev().filter(|(_, appraisal)| !appraisal.is_done());
        let turn = |&(place, appraisal): &(usize, &Appraisal)| match place {
            0 if self.is_fan => (appraisal.nodes / (open().count() as u64 / 2 + 1), 0),
            _ => (appraisal.nodes, 1),
        };
        if let Some((place, _)) = open().min_by_key(turn) {
            self.appraisals[place].step(effort);
            self.share_bounds();
        }
    }

    fn is_done(&self) -> bool {
        self.appraisals.iter().all(Appraisal::is_done)
    }
}
