//! Level 8. It shares its budget between proving the position's value, looking ahead, and trying to refute the move
//! that it likes.

use rand::Rng;
use rand::seq::SliceRandom;

use super::lookahead::{Lookahead, WIN};
use super::stubborn::{Glance, hardest_defence};
use crate::board::{Cell, Rules};
use crate::engine::first_line::chains::Chains;
use crate::engine::first_line::proof_numbers::ProofNumbers;
use crate::engine::first_line::prover::ask;
use crate::engine::first_line::quickest::quickest_win;
use crate::engine::first_line::race::Race;
use crate::engine::first_line::role::Role;
use crate::engine::first_line::shortest::shortest_win;
use crate::engine::search::bits::Set;
use crate::engine::search::bounds::Bounds;
use crate::engine::search::budget::{Account, Spent};
use crate::engine::search::grid::{Grid, State};
use crate::engine::search::stack::MOST_DEPTH;
use crate::engine::search::team::Team;
use crate::engine::search::width::Width;

/// It is spent before every move, so it is small. Past it, the quick search for a chain takes over.
const SHORTEST_WIN_NODES: u64 = 50_000;
/// For a quicker win than the one in hand: some hundredths of a second. Wider boards, with slower nodes, get fewer.
const QUICKEST_WIN_NODES: u64 = 500_000;
/// The lookahead goes deeper whenever it has had less than this part of all the nodes.
const LOOKAHEAD_SHARE: u64 = 8;
/// When a move is known to be safe and no win is left, this much is enough to choose a testing one.
const NODES_IN_A_DRAW: u64 = 500_000;

/// A move that wins by threats, by the shortest way that can be found quickly, or else one that is forced. With it, the
/// mover's moves in that win, or 1 if there is no choice.
pub fn urgent_move<W: Width>(grid: &'static Grid<W>, state: &State<W>, account: &Account) -> Option<(usize, u32)> {
    let by_threats = || {
        let (mut meter, mut chains) = (account.meter(SHORTEST_WIN_NODES), Chains::new(grid));
        let threats = match shortest_win(grid, state, usize::MAX, &mut meter) {
            Ok(threats) => threats?,
            Err(Spent) => chains.wins(state, &mut meter).then(|| chains.moves().collect())?,
        };
        Some((*threats.first()?, threats.len() as u32 + 1))
    };
    let forced = grid.completing(&state.mover).first().or(grid.completing(&state.waiter).first());
    forced.map(|cell| (cell, 1)).or_else(by_threats)
}

/// A move that wins sooner than `cell`, whose win takes `length` moves, or else `cell`.
fn hasten<W: Width>(team: &mut Team, grid: &'static Grid<W>, state: &State<W>, cell: usize, length: u32) -> usize {
    let nodes = QUICKEST_WIN_NODES / W::Cells::WORDS as u64;
    let found = quickest_win(grid, state, length - 1, &mut team.account.meter(nodes));
    let Some((_, quicker)) = found.filter(|&(_, quicker)| quicker != cell) else { return cell };
    if rehearse(team, grid, &grid.play(state, quicker), 1) { quicker } else { cell }
}

/// Proves that the last move wins, or with a `score` of 0 that it draws, and says whether there was time. That is known
/// already, but the transposition table must hold the proof, or a later move with less time might lose the thread.
fn rehearse<W: Width>(team: &mut Team, grid: &'static Grid<W>, after: &State<W>, score: i32) -> bool {
    let role = if score > 0 { Role::Defender } else { Role::Attacker };
    while !team.account.is_spent() {
        if ask(team, grid, after, role).0.is_settled() {
            return true;
        }
    }
    false
}

/// A move that needs no search.
#[derive(Clone, Copy)]
pub enum Recalled {
    /// The book goes on to the end of the game.
    Book(Cell),
    /// The opening table does not. With the position's score.
    Table(Cell, i32),
}

/// The moves still in the running, best first.
struct Candidates<W: Width> {
    lookahead: Lookahead<W>,
    state: State<W>,
    cells: Vec<usize>,
    depth: u32,
    /// The score of the first.
    score: i32,
    nodes: u64,
}

impl<W: Width> Candidates<W> {
    fn new(grid: &'static Grid<W>, state: &State<W>, rules: Rules, rng: &mut impl Rng) -> Self {
        let useful = Some(grid.undominated(state)).filter(|cells| !cells.is_empty()).unwrap_or(state.free);
        let (lookahead, mut cells) = (Lookahead::new(grid, rules), useful.iter().collect::<Vec<_>>());
        cells.shuffle(rng);
        lookahead.by_weight(state, &mut cells);
        Candidates { lookahead, state: *state, cells, depth: 0, score: 0, nodes: 0 }
    }

    /// Looks one move deeper, if that is due. A search that is cut short still counts, as the old best goes first.
    fn deepen(&mut self, account: &Account, share: u64) {
        if self.nodes * share > account.nodes() || self.is_exhausted() {
            return;
        }
        let (mut meter, mut best) = (account.meter(u64::MAX), -2 * WIN);
        for at in 0..self.cells.len() {
            let Ok(score) = self.lookahead.rate(&self.state, self.cells[at], self.depth, best, &mut meter) else {
                break;
            };
            if score > best {
                (best, self.score) = (score, score);
                self.cells[..=at].rotate_right(1);
            }
        }
        self.nodes += meter.nodes();
        self.depth += 1;
    }

    fn is_exhausted(&self) -> bool {
        self.depth >= self.state.free.count().min(MOST_DEPTH)
    }

    fn drop_first(&mut self) {
        self.cells.remove(0);
        (self.depth, self.nodes) = (0, self.nodes / 2);
    }
}

pub fn first_line<W: Width>(
    mut team: Team,
    grid: &'static Grid<W>,
    state: &State<W>,
    recalled: Option<Recalled>,
    rng: &mut impl Rng,
) -> Option<usize> {
    match (urgent_move(grid, state, team.account), recalled) {
        (Some((cell, length)), _) => Some(hasten(&mut team, grid, state, cell, length)),
        (None, Some(Recalled::Book(cell) | Recalled::Table(cell, ..0))) => Some(cell.index()),
        (None, Some(Recalled::Table(cell, score))) => {
            rehearse(&mut team, grid, &grid.play(state, cell.index()), score);
            Some(cell.index())
        }
        (None, None) => think(&mut team, grid, state, rng),
    }
}

/// Chooses a move where none is urgent.
fn think<W: Width>(team: &mut Team, grid: &'static Grid<W>, state: &State<W>, rng: &mut impl Rng) -> Option<usize> {
    let account = team.account;
    let mut candidates = Candidates::new(grid, state, Rules::FIRST_LINE, rng);
    // Time may run out at any moment, so a move that loses to a chain is never left in the running.
    let glance = Glance::at(grid, state, account);
    candidates.cells.retain(|&cell| !glance.loses(cell));
    // The moves that are proved not to lose. While there is none, the race seeks one beside the win.
    let (mut safe, mut race, mut bounds) = (W::Cells::EMPTY, Race::default(), Bounds::between(-1, 1));
    let (mut race_nodes, mut vetting_nodes) = (0, 0);
    // A small board can nearly always be settled, and then nothing is left to chance. On a large one it is mostly
    // enough to look for a win while the game looks good, and otherwise to vet the favourite.
    let race_weight = |score| if W::IS_SMALL || score > 0 { [1, 8] } else { [4, 1] };
    loop {
        let Some(&favourite) = candidates.cells.first().filter(|_| bounds.high >= 0) else {
            return hardest_defence(grid, state, &glance, account);
        };
        let ([cost, share], before) = (race_weight(candidates.score), account.nodes());
        if bounds.low < bounds.high && (bounds.low == 0 || cost * race_nodes <= share * vetting_nodes) {
            race.narrow(&mut bounds, team, grid, state);
            race_nodes += account.nodes() - before;
            match (bounds.low, bounds.best) {
                (1, Some(cell)) => return Some(hasten(team, grid, state, cell, u32::MAX)),
                (0, Some(cell)) => safe.insert(cell),
                _ => {}
            }
        } else if !safe.has(favourite) {
            let numbers = ask(team, grid, &grid.play(state, favourite), Role::Attacker).0;
            vetting_nodes += account.nodes() - before;
            if numbers == ProofNumbers::SUCCESS {
                candidates.drop_first();
            } else if numbers == ProofNumbers::FAILURE {
                safe.insert(favourite);
                (bounds.low, bounds.best) = (0, Some(favourite));
            }
        } else if account.nodes() >= NODES_IN_A_DRAW || candidates.is_exhausted() {
            return Some(favourite);
        } else {
            candidates.deepen(account, 0);
        }
        candidates.deepen(account, LOOKAHEAD_SHARE);
        if account.is_spent() {
            // A move that is known to be safe beats one that only looks better.
            let known = candidates.cells.iter().copied().find(|&cell| safe.has(cell)).or(safe.first());
            return known.or(candidates.cells.first().copied()).or(Some(favourite));
        }
    }
}

/// `lead` is the mover's lines so far less the other side's.
pub fn most_lines<W: Width>(
    mut team: Team,
    grid: &'static Grid<W>,
    state: &State<W>,
    lead: i32,
    rng: &mut impl Rng,
) -> Option<usize> {
    /// With more free cells the exact search does not end in any time that a player would wait.
    const MOST_FREE_TO_SOLVE: u32 = 32;
    let mut candidates = Candidates::new(grid, state, Rules::MOST_LINES, rng);
    let mut bounds = Bounds::of_margin(grid, state);
    while bounds.low < bounds.high && !team.account.is_spent() {
        if state.free.count() <= MOST_FREE_TO_SOLVE {
            candidates.deepen(team.account, LOOKAHEAD_SHARE);
            bounds.narrow(&mut team, grid, state, lead);
        } else if candidates.is_exhausted() {
            break;
        } else {
            candidates.deepen(team.account, 0);
        }
    }
    // A proved move is kept if it is the best there is, or at least wins.
    let is_proved =
        bounds.low == bounds.high || (bounds.low + lead > 0 && bounds.low > -(state.waiter.live.count() as i32));
    bounds.best.filter(|_| is_proved).or(candidates.cells.first().copied())
}
