//! The value of a position, proved by search.

use std::fmt;

use super::first_line::shortest::shortest_win;
use super::first_line::value::narrow_fully;
use super::openings::table::{Known, look_up};
use super::proof::{Certificate, Claim, Proof, ProofError};
use super::search::bits::Set;
use super::search::bounds::Bounds;
use super::search::budget::{Account, Budget};
use super::search::grid::{Grid, State};
use super::search::team::Team;
use super::search::transposition::TranspositionTable;
use super::search::width::{Width, with_width};
use super::zugzwang::game::Game;
use super::zugzwang::length;
use crate::board::{Cell, Outcome, Placement, Position, Rules, Shape, Side};

/// The most that the search for the shortest win by threats may take before the proof search has had its turn.
const FIRST_LOOK_NODES: u64 = 200_000;
/// The most that it may take once the win is proved. Ordering a long plan can take factorial time.
const SECOND_LOOK_NODES: u64 = 50_000_000;

/// What the side to move gets if both sides play perfectly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// It wins against every defence.
    Win,
    /// Neither side can force a win.
    Draw,
    /// It loses whatever it does.
    Loss,
}

impl Value {
    pub(crate) fn of_margin(margin: i32) -> Value {
        [Value::Loss, Value::Draw, Value::Win][(margin.signum() + 1) as usize]
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(match self {
            Value::Win => "win",
            Value::Draw => "draw",
            Value::Loss => "loss",
        })
    }
}

/// What was proved about a position, for the side to move. Whatever was not proved is `None`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solution {
    /// The value, or `None` if the budget ran out first.
    pub value: Option<Value>,
    /// Under most-lines, its final lines less the other side's.
    pub margin: Option<i32>,
    /// A move that keeps the value, and the margin if that is known. When all lose, the one that resists best.
    /// `None` too if the game is over.
    pub best: Option<Cell>,
    /// Under first-line, the moves of both sides in its shortest win by threats alone, the winning move included.
    pub forcing_plies: Option<usize>,
    /// The positions looked at.
    pub nodes: u64,
}

/// Proves positions. It remembers what it has learned of one shape and goal, which speeds up related positions.
///
/// ```
/// use qubik::{Budget, Solver, Value};
///
/// let position = "3x3x3".parse()?;
/// let solution = Solver::new().solve(&position, Budget::nodes(1_000_000));
/// assert_eq!(solution.value, Some(Value::Win));
/// assert_eq!(solution.best.map(|cell| position.shape().cell_name(cell)).as_deref(), Some("2b2"));
/// # Ok::<(), qubik::PositionError>(())
/// ```
pub struct Solver {
    threads: usize,
    memory: usize,
    /// A function and not a flag, so that a program that never asks for the opening table is linked without it.
    openings: fn(&Position) -> Option<Known>,
    table: Option<((Shape, Rules), TranspositionTable)>,
}

impl Default for Solver {
    fn default() -> Solver {
        Solver::new()
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Solver").field("threads", &self.threads).field("memory", &self.memory).finish_non_exhaustive()
    }
}

impl Solver {
    /// One thread, and a table that may grow to 256 MiB.
    pub fn new() -> Solver {
        Solver { threads: 1, memory: 256 << 20, openings: |_| None, table: None }
    }

    /// Searches on this many threads. With one, the same positions always give the same moves and node counts.
    pub fn threads(self, threads: usize) -> Solver {
        Solver { threads: threads.max(1), ..self }
    }

    /// Keeps the table within this many bytes, or at its first 32 KiB. What it had learned is dropped.
    pub fn memory(self, bytes: usize) -> Solver {
        Solver { memory: bytes, table: None, ..self }
    }

    /// Whether it may answer from the opening table, which holds 4x4x4 up to four pieces. It does not unless told to.
    pub(crate) fn book(self, uses_book: bool) -> Solver {
        Solver { openings: if uses_book { look_up } else { |_| None }, ..self }
    }

    /// Drops all that it has learned.
    pub fn forget(&mut self) {
        self.table = None;
    }

    /// New solvers like this one, which divide its memory: one for each thread, or as many as can have `least_bytes`.
    pub(crate) fn divide(&self, least_bytes: usize) -> Vec<Solver> {
        let count = (self.memory / least_bytes).clamp(1, self.threads);
        (0..count).map(|_| Solver { memory: self.memory / count, table: None, ..*self }).collect()
    }

    /// Changes the limit on the table, which is kept if it fits.
    pub(crate) fn fit(&mut self, bytes: usize) {
        self.memory = bytes;
        self.table.take_if(|(_, table)| table.bytes() > bytes);
    }

    pub(super) fn team<'a, W: Width>(&'a mut self, position: &Position, account: &'a Account<'a>) -> Team<'a> {
        let game = (position.shape(), position.rules());
        self.table.take_if(|(known, _)| *known != game);
        let (_, table) = self.table.get_or_insert_with(|| (game, TranspositionTable::new::<W::Cells>()));
        Team { table, account, threads: self.threads, memory: self.memory }
    }

    /// Proves what it can within the budget. It never guesses.
    pub fn solve(&mut self, position: &Position, budget: Budget) -> Solution {
        let (shape, side) = (position.shape(), position.to_move());
        if let Some(outcome) = position.outcome() {
            let value = match outcome {
                Outcome::Win(winner) if winner == side => Value::Win,
                Outcome::Win(_) => Value::Loss,
                Outcome::Draw => Value::Draw,
            };
            let margin = (!position.rules().ends_at_a_line()).then(|| position.lead());
            return Solution { value: Some(value), margin, ..Solution::default() };
        }
        if let Some(Known { score, moves }) = (self.openings)(position) {
            return Solution { value: Some(Value::of_margin(score)), best: Some(moves[0]), ..Solution::default() };
        }
        let account = Account::new(budget, shape);
        let solution = with_width!(shape, W => {
            let (grid, mut team) = (Grid::<W>::of(shape), self.team::<W>(position, &account));
            match position.rules() {
                Rules::FIRST_LINE => first_line(&mut team, grid, &grid.state(position)),
                Rules::MOST_LINES => most_lines(&mut team, grid, &grid.state(position), position.lead()),
                Rules::AVOID_LINE | Rules { placement: Placement::Gravity, .. } => zugzwang::<W>(&mut team, position),
            }
        });
        Solution { nodes: account.nodes(), ..solution }
    }

    /// The winner's whole strategy, for a first-line or avoid-line position that either side wins. One budget covers
    /// solving it and writing the strategy out.
    pub fn prove(&mut self, position: &Position, budget: Budget) -> Result<Proof, ProofError> {
        let (winner, solution) = self.find_winner(position, budget)?;
        self.write_win(position, winner.ok_or(ProofError::Drawn)?, &solution, budget)
    }

    /// Like [`Solver::prove`], but a draw under first-line without gravity has a proof too.
    pub(crate) fn certify(&mut self, position: &Position, budget: Budget) -> Result<Certificate, ProofError> {
        match self.find_winner(position, budget)? {
            (Some(winner), solution) => self.write_win(position, winner, &solution, budget).map(Certificate::Win),
            (None, solution) => self.write_holds(position, Claim::Draw, solution.nodes, budget),
        }
    }

    /// A proof that one side cannot win, under first-line without gravity. Either side may be to move.
    #[cfg(test)]
    pub(crate) fn certify_hold(
        &mut self,
        position: &Position,
        attacker: Side,
        budget: Budget,
    ) -> Result<Certificate, ProofError> {
        self.write_holds(position, Claim::CannotWin(attacker), 0, budget)
    }

    fn find_winner(&mut self, position: &Position, budget: Budget) -> Result<(Option<Side>, Solution), ProofError> {
        Proof::check_rules(position.rules())?;
        let solution = self.solve(position, budget);
        let winner = match solution.value.ok_or(ProofError::OutOfBudget)? {
            Value::Win => Some(position.to_move()),
            Value::Loss => Some(!position.to_move()),
            Value::Draw => None,
        };
        Ok((winner, solution))
    }

    fn write_win(
        &mut self,
        position: &Position,
        winner: Side,
        solution: &Solution,
        budget: Budget,
    ) -> Result<Proof, ProofError> {
        let (shape, best) = (position.shape(), solution.best);
        with_rest(
            budget,
            solution.nodes,
            shape,
            |rest| with_width!(shape, W => Proof::extract::<W>(self.team::<W>(position, rest), position, winner, best)),
        )
    }

    fn write_holds(
        &mut self,
        position: &Position,
        claim: Claim,
        spent: u64,
        budget: Budget,
    ) -> Result<Certificate, ProofError> {
        let shape = position.shape();
        with_rest(
            budget,
            spent,
            shape,
            |rest| with_width!(shape, W => Certificate::of_holds::<W>(self.team::<W>(position, rest), position, claim)),
        )
    }
}

/// Does some work with what is left of a budget after `spent` nodes.
fn with_rest<R>(budget: Budget, spent: u64, shape: Shape, work: impl FnOnce(&Account) -> R) -> R {
    let stop = |nodes| (budget.stop)(spent + nodes);
    work(&Account::new(Budget { nodes: budget.nodes.saturating_sub(spent), stop: &stop, ..budget }, shape))
}

fn first_line<W: Width>(team: &mut Team, grid: &'static Grid<W>, state: &State<W>) -> Solution {
    let solution = |value, best: Option<usize>, forcing_plies| Solution {
        value: Some(value),
        best: best.map(Cell::new),
        forcing_plies,
        ..Solution::default()
    };
    let by_threats = |moves: Vec<usize>| solution(Value::Win, moves.first().copied(), Some(2 * moves.len() + 1));
    if let Some(cell) = grid.completing(&state.mover).first() {
        return solution(Value::Win, Some(cell), Some(1));
    }
    let account = team.account;
    let shortest = |nodes| shortest_win(grid, state, usize::MAX, &mut account.meter(nodes));
    let first_look = shortest(FIRST_LOOK_NODES);
    if let Ok(Some(moves)) = first_look {
        return by_threats(moves);
    }
    let mut bounds = Bounds::between(-1, 1);
    narrow_fully(&mut bounds, team, grid, state);
    if bounds.low < bounds.high {
        return Solution::default();
    }
    let second_look = (bounds.low > 0 && first_look.is_err()).then(|| shortest(SECOND_LOOK_NODES).ok()?).flatten();
    second_look.map_or(solution(Value::of_margin(bounds.low), bounds.best, None), by_threats)
}

fn most_lines<W: Width>(team: &mut Team, grid: &'static Grid<W>, state: &State<W>, lead: i32) -> Solution {
    let mut bounds = Bounds::of_margin(grid, state);
    while bounds.low < bounds.high && !team.account.is_spent() {
        bounds.narrow(team, grid, state, lead);
    }
    of_bounds(&bounds, lead)
}

fn zugzwang<W: Width>(team: &mut Team, position: &Position) -> Solution {
    let (game, account, lead) = (Game::<W>::of(position), team.account, position.lead());
    let (board, is_race) = (game.board(position), game.rules.is_race());
    let by_threats = |nodes| {
        let found = length::shortest_win(&game, &board, u32::MAX, &mut account.meter(nodes)).ok().flatten();
        found.map(|(moves, cell)| Solution {
            value: Some(Value::Win),
            best: Some(Cell::new(cell)),
            forcing_plies: Some(2 * moves as usize - 1),
            ..Solution::default()
        })
    };
    if is_race && let Some(solution) = by_threats(FIRST_LOOK_NODES) {
        return solution;
    }
    let mut bounds = game.bounds(&board);
    game.narrow_fully(&mut bounds, team, &board, lead);
    let solution = of_bounds(&bounds, lead);
    let solution = Solution { margin: solution.margin.filter(|_| !game.rules.ends_at_a_line()), ..solution };
    (is_race && bounds.low > 0).then(|| by_threats(SECOND_LOOK_NODES)).flatten().unwrap_or(solution)
}

fn of_bounds(bounds: &Bounds, lead: i32) -> Solution {
    let (low, high) = (lead + bounds.low, lead + bounds.high);
    let value = (low.signum() == high.signum()).then(|| Value::of_margin(low));
    let best = value.and(bounds.best).map(Cell::new);
    Solution { value, margin: (low == high).then_some(low), best, ..Solution::default() }
}
