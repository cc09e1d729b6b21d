//! What is known so far of one position, and how to learn a little more.

use super::length::Counter;
use super::{Effort, STEP_NODES, Worth};
use crate::board::{Cell, Placement, Position, Rules};
use crate::engine::first_line::race::Race;
use crate::engine::openings::table::{Known, look_up};
use crate::engine::search::bounds::Bounds;
use crate::engine::search::team::Team;
use crate::engine::search::width::{Width, with_width};
use crate::engine::zugzwang::game::{Board, Game};

/// A position's first step is short, so that first values are not held up.
const FIRST_NODES: u64 = 4000;

pub struct Appraisal {
    pub position: Position,
    /// `None` until the first step. Under most-lines they leave out the lines already made.
    search: Option<(Bounds, Race)>,
    pub worth: Worth,
    /// A move that makes sure of the least score. When all lose, one that resists.
    pub best: Option<Cell>,
    /// Whether the length of a win has had its full search.
    is_counted: bool,
    pub nodes: u64,
}

impl Appraisal {
    pub fn new(position: Position) -> Appraisal {
        let (rules, is_over) = (position.rules(), position.outcome().is_some());
        let (lead, reach) =
            (position.score(), if rules.ends_at_a_line() { 1 } else { position.shape().lines().len() as i32 });
        let (low, high) = if is_over { (lead, lead) } else { (-reach, reach) };
        let within = (rules.ends_at_a_line() && lead != 0).then_some(0);
        let worth = Worth { rules, low, high, within, guess: None };
        Appraisal { position, search: None, worth, best: None, is_counted: is_over, nodes: 0 }
    }

    pub fn is_done(&self) -> bool {
        let Worth { rules, low, high, within, .. } = self.worth;
        low == high && (!rules.ends_at_a_line() || low == 0 || within.is_some() || self.is_counted)
    }

    /// Takes in what has been proved elsewhere, and says whether that was news.
    pub fn learn(&mut self, low: i32, by: Option<Cell>, high: i32) -> bool {
        let before = self.worth;
        if low > before.low {
            (self.worth.low, self.best) = (low, by);
        }
        self.worth.high = before.high.min(high);
        self.worth != before
    }

    /// Takes in what the opening table says. With so few pieces, no win has a length.
    pub fn look_up(&mut self) {
        if let Some(Known { score, moves }) = look_up(&self.position) {
            (self.worth.low, self.worth.high, self.best, self.is_counted) = (score, score, Some(moves[0]), true);
        }
    }

    /// Each step is longer than the last, so that among many positions the cheap proofs come first.
    pub fn step(&mut self, effort: &mut Effort) {
        let (shape, before) = (self.position.shape(), effort.nodes());
        let is_counting = self.worth.low == self.worth.high;
        let nodes = self.nodes.clamp(FIRST_NODES, STEP_NODES);
        effort.spend(shape, nodes, |solver, account| {
            with_width!(shape, W => {
                let (game, team) = (Game::<W>::of(&self.position), &mut solver.team::<W>(&self.position, account));
                let board = game.board(&self.position);
                if is_counting {
                    // A count begins again each time, so it is given up only when it has had the longest step.
                    self.is_counted = self.count(team, &game, &board, true) || nodes == STEP_NODES;
                } else {
                    self.narrow(team, &game, &board);
                }
            })
        });
        self.nodes += effort.nodes() - before;
    }

    /// Looks for the length of a win or a loss, and says whether it had nodes enough.
    fn count<W: Width>(&mut self, team: &Team, game: &Game<W>, board: &Board<W>, is_thorough: bool) -> bool {
        let mut counter = Counter { game, meter: &mut team.account.meter(u64::MAX), is_thorough };
        let mut is_whole = true;
        for score in [1, -1] {
            if !(self.worth.low..=self.worth.high).contains(&score) {
                continue;
            }
            let length = if score > 0 { counter.win(board) } else { counter.loss(board) };
            is_whole &= length.is_ok();
            if let Ok(Some((moves, cell))) = length {
                self.worth = Worth { low: score, high: score, within: Some(moves), ..self.worth };
                self.best = Some(Cell::new(cell));
            }
        }
        is_whole
    }

    fn narrow<W: Width>(&mut self, team: &mut Team, game: &Game<W>, board: &Board<W>) {
        let (rules, lead, grid, state) = (self.worth.rules, self.position.lead(), game.grid, &board.state);
        if rules.is_race() && self.search.is_none() {
            self.count(team, game, board, false);
        }
        let (bounds, race) = self.search.get_or_insert_with(|| match rules {
            Rules::FIRST_LINE => (Bounds::between(-1, 1), Race::default()),
            Rules::MOST_LINES => (Bounds::of_margin(grid, state), Race::default()),
            Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => (game.bounds(board), Race::default()),
        });
        if self.worth.low - lead > bounds.low || (self.best.is_some() && self.worth.low - lead == bounds.low) {
            (bounds.low, bounds.best) = (self.worth.low - lead, self.best.map(Cell::index));
        }
        bounds.high = bounds.high.min(self.worth.high - lead);
        while bounds.low < bounds.high && !team.account.is_spent() {
            match rules {
                Rules::FIRST_LINE => race.narrow(bounds, team, grid, state),
                Rules::MOST_LINES => bounds.narrow(team, grid, state, lead),
                Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => {
                    game.narrow(bounds, team, board, lead)
                }
            }
        }
        (self.worth.low, self.worth.high) = (bounds.low + lead, bounds.high + lead);
        self.best = bounds.best.map(Cell::new);
    }
}
