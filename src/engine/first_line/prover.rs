//! Depth-first proof-number search (df-pn) for the first-line goal: can the attacker force a line?
//!
//! It always goes down the move that looks cheapest to prove, and comes back up when another has become cheaper.
//! Forced blocks are made at once, so every position here is quiet, and one side may move twice running.
//! Proof-number search is Victor Allis's.

use super::lessons::{Lesson, Lessons};
use super::network::{Network, pieces_of};
use super::proof_numbers::ProofNumbers;
use super::role::Role;
use super::screen::{Screen, Verdict};
use super::shortlist::shortlist;
use crate::board::Shape;
use crate::engine::search::bits::Set;
use crate::engine::search::budget::{Meter, Spent};
use crate::engine::search::grid::{Grid, Settled, State};
use crate::engine::search::keys::{Frame, Key, Keys};
use crate::engine::search::stack::MOST_DEPTH;
use crate::engine::search::team::Team;
use crate::engine::search::transposition::{Entry, TranspositionTable};
use crate::engine::search::width::{Width, hot};

/// A move is searched until it looks this many times as costly as the next best, which saves going to and fro.
const PATIENCE: f32 = 1.75;
/// A move's limit is at least this many times its present numbers.
const LEAST_GROWTH: f32 = 1.001;
/// Sums over many moves stop here, since infinity means proved.
const MOST: f32 = 1e30;

impl Role {
    /// Refuting all of the mover's moves costs less than their sum, as they share much of the work. The network's costs
    /// allow for that already.
    fn overlap(self) -> f32 {
        if self == Role::Attacker { 0.58 } else { 0.955 }
    }

    /// How much costlier a move looks while another thread is in it. In a proof, every defence is needed anyway.
    fn crowding(self) -> f32 {
        if self == Role::Attacker { 1.2 } else { 16.0 }
    }
}

/// One round on whether the mover succeeds in a role, and its best move once that is settled.
pub fn ask<W: Width>(
    team: &mut Team,
    grid: &'static Grid<W>,
    state: &State<W>,
    role: Role,
) -> (ProofNumbers, Option<usize>) {
    team.round(|table, meter| Prover::new(grid, table).prove(state, role, meter), |(numbers, _)| numbers.is_settled())
}

#[derive(Clone, Copy)]
struct Node<W: Width> {
    state: State<W>,
    /// The mover's role.
    role: Role,
    key: Key,
    frame: Frame,
}

#[derive(Clone, Copy)]
struct Child {
    key: Key,
    /// For the side that made the move.
    numbers: ProofNumbers,
    cell: u16,
    frame: Frame,
    /// Whether that side is to move again after the forced blocks.
    same_side: bool,
}

/// A node's numbers with its cells: the move that succeeds, or else those not yet refuted. The table holds the same.
type Standing<W> = (ProofNumbers, <W as Width>::Cells);

pub struct Prover<'a, W: Width> {
    grid: &'static Grid<W>,
    table: &'a TranspositionTable,
    keys: Keys<W>,
    screen: Screen<'a, W>,
    scale: f32,
    network: Option<&'a Network>,
    lessons: Option<Lessons>,
    /// The children of each node on the path.
    children: Vec<Child>,
    fewest_free: u32,
}

impl<'a, W: Width> Prover<'a, W> {
    /// The wider searches are built without the network, and so is the site's service, which solves only 3x3x3.
    const MAY_HAVE_NETWORK: bool = W::IS_SMALL && !cfg!(only = "service");

    pub fn new(grid: &'static Grid<W>, table: &'a TranspositionTable) -> Self {
        // The first estimates were tuned on 4x4x4, which has 76 lines.
        let scale = (76.0 / grid.shape.lines().len() as f32).sqrt().min(1.0);
        Prover {
            grid,
            table,
            keys: Keys::new(grid),
            screen: Screen::new(grid, table),
            scale,
            network: (Self::MAY_HAVE_NETWORK && grid.shape == Shape::QUBIC).then(Network::built_in),
            lessons: None,
            children: Vec::new(),
            fewest_free: 0,
        }
    }

    /// One that is steered by this network or by none, and keeps lessons for the next.
    pub fn learning(grid: &'static Grid<W>, table: &'a TranspositionTable, network: Option<&'a Network>) -> Self {
        Prover { network, lessons: Some(Lessons::default()), ..Prover::new(grid, table) }
    }

    pub fn into_lessons(self) -> Option<Lessons> {
        self.lessons
    }

    #[inline(always)]
    fn network(&self) -> Option<&'a Network> {
        if Self::MAY_HAVE_NETWORK { self.network } else { None }
    }

    fn overlap(&self, role: Role) -> f32 {
        if self.network().is_some() { 1.0 } else { role.overlap() }
    }

    /// Searches until the question is settled or the meter runs out. Once it is settled, there is also a move:
    /// one that succeeds, or else the one that resisted longest.
    pub fn prove(&mut self, state: &State<W>, role: Role, meter: &mut Meter) -> (ProofNumbers, Option<usize>) {
        self.fewest_free = state.free.count().saturating_sub(MOST_DEPTH);
        let grid = self.grid;
        let forced = grid.completing(&state.mover).first().or(grid.completing(&state.waiter).first());
        let (numbers, found) = match grid.settle(*state) {
            Settled::Over { mover_wins } => (ProofNumbers::SUCCESS.seen_by(mover_wins), None),
            Settled::Quiet { state, same_mover } => {
                let node = self.node(state, role.of_next(same_mover));
                let (numbers, cells) = self.search(&node, ProofNumbers::NO_LIMIT, meter);
                let found = if numbers == ProofNumbers::FAILURE { self.most_resistant(&node) } else { cells.first() };
                (numbers.seen_by(same_mover), found)
            }
        };
        (numbers, forced.or(found).or(state.free.first()).filter(|_| numbers.is_settled()))
    }

    #[inline(never)]
    fn most_resistant(&mut self, node: &Node<W>) -> Option<usize> {
        let work = |&cell: &usize| {
            let next = self.after(node, cell).ok()?;
            Some(self.table.get::<W::Cells>(next.key).map_or(0, |entry| entry.work))
        };
        node.state.free.iter().max_by_key(work)
    }

    #[inline(always)]
    fn node(&mut self, state: State<W>, role: Role) -> Node<W> {
        let (key, frame) = self.keys.key(&state, role.topic());
        Node { state, role, key, frame }
    }

    /// The node after a move and its forced blocks, or else whether they win the game for the side that moved.
    #[inline(always)]
    fn after(&mut self, node: &Node<W>, cell: usize) -> Result<Node<W>, bool> {
        match self.grid.settle(self.grid.play(&node.state, cell)) {
            Settled::Over { mover_wins } => Err(!mover_wins),
            Settled::Quiet { state, same_mover } => Ok(self.node(state, node.role.of_next(!same_mover))),
        }
    }

    /// Searches until the node's numbers reach the limit, or the meter runs out.
    #[inline(never)]
    fn search(&mut self, node: &Node<W>, limit: ProofNumbers, meter: &mut Meter) -> Standing<W> {
        hot!({
            let (before, table) = (meter.nodes(), self.table);
            let read = |keys: &Keys<W>, entry: Entry<W::Cells>| {
                (ProofNumbers::unpack(entry.value), keys.symmetries.source(entry.cells, node.frame, node.state.free))
            };
            let stored = table.get::<W::Cells>(node.key);
            let verdict = match stored.map(|entry| read(&self.keys, entry)) {
                Some(standing) if standing.0.reach(limit) => return standing,
                Some((_, moves)) => Verdict::Depends(moves),
                None => match self.screen.judge(&node.state, node.role, meter) {
                    Some(verdict) => verdict,
                    None => return (ProofNumbers::SUCCESS, W::Cells::EMPTY),
                },
            };
            let start = self.children.len();
            let (numbers, cells) = match verdict {
                Verdict::Succeeds(cell) => (ProofNumbers::SUCCESS, W::Cells::only(cell)),
                Verdict::Depends(mut moves) => loop {
                    let listed = match node.role {
                        Role::Attacker if !W::IS_SMALL => {
                            shortlist(self.grid, &node.state, moves, stored.map_or(0, |entry| entry.work))
                        }
                        _ => moves,
                    };
                    match self.list_children(node, listed, meter) {
                        Ok(Some(cell)) => break (ProofNumbers::SUCCESS, W::Cells::only(cell)),
                        Ok(None) => moves -= listed,
                        Err(Spent) => match stored {
                            Some(entry) => break (read(&self.keys, entry).0, moves),
                            None => break (ProofNumbers::estimate(&node.state, node.role, self.scale), moves),
                        },
                    }
                    // The node fails only once the moves that were put off have failed too.
                    match self.search_children(node, start, limit, meter) {
                        (ProofNumbers::FAILURE, _) if !moves.is_empty() => self.children.truncate(start),
                        found @ (ProofNumbers::SUCCESS, _) => break found,
                        (numbers, open) => break (numbers, open | moves),
                    }
                },
            };
            self.children.truncate(start);
            // Another thread may have settled it meanwhile.
            if table.is_shared()
                && let Some(standing) =
                    table.get(node.key).map(|entry| read(&self.keys, entry)).filter(|it| it.0.is_settled())
            {
                return standing;
            }
            let work = stored.map_or(0, |entry| entry.work).saturating_add(meter.work_since(before));
            if Self::MAY_HAVE_NETWORK
                && let Some(lessons) = &mut self.lessons
            {
                lessons.offer(
                    node.key,
                    Lesson { pieces: pieces_of(&node.state, node.role), role: node.role, numbers, work },
                );
            }
            let images = self.keys.symmetries.image(cells, node.frame);
            table.put(node.key, Entry { value: numbers.pack(), cells: images, work });
            (numbers, cells)
        })
    }

    /// Lists the distinct children, or gives a move that wins by forced blocks alone.
    #[inline(always)]
    fn list_children(&mut self, node: &Node<W>, moves: W::Cells, meter: &mut Meter) -> Result<Option<usize>, Spent> {
        let start = self.children.len();
        // A small filter of the keys so far, which spares most children the search for a twin.
        let mut seen = [0u64; 8];
        let guide = match self.network() {
            Some(network) if !moves.is_empty() => Some((network, network.picture(&node.state, node.role))),
            _ => None,
        };
        for cell in moves.iter() {
            meter.tick()?;
            let Node { state, role, key, frame } = match self.after(node, cell) {
                Ok(next) => next,
                Err(true) => return Ok(Some(cell)),
                Err(false) => continue,
            };
            let (word, bit) = (&mut seen[key.place as usize / 64 % 8], 1 << (key.place % 64));
            if *word & bit == 0 || self.children[start..].iter().all(|child| child.key != key) {
                *word |= bit;
                self.table.prefetch::<W::Cells>(key);
                let same_side = role == node.role;
                let numbers = match &guide {
                    Some((network, picture)) => ProofNumbers::foreseen(network.outputs(picture, &state, role)),
                    None => ProofNumbers::estimate(&state, role, self.scale),
                };
                self.children.push(Child {
                    key,
                    numbers: numbers.seen_by(same_side),
                    cell: cell as u16,
                    frame,
                    same_side,
                });
            }
        }
        self.refresh_children(start);
        Ok(None)
    }

    #[inline(always)]
    fn refresh_children(&mut self, start: usize) {
        for child in self.children[start..].iter_mut().filter(|child| !child.numbers.is_settled()) {
            if let Some(entry) = self.table.get::<W::Cells>(child.key) {
                child.numbers = ProofNumbers::unpack(entry.value).seen_by(child.same_side);
            }
        }
    }

    #[inline(always)]
    fn search_children(&mut self, node: &Node<W>, start: usize, limit: ProofNumbers, meter: &mut Meter) -> Standing<W> {
        let (table, overlap) = (self.table, self.overlap(node.role));
        let _busy = table.is_shared().then(|| table.occupy(node.key));
        loop {
            let (now, best, next_best) = self.survey(node.role, start);
            if now == ProofNumbers::SUCCESS {
                return (now, W::Cells::only(self.children[best].cell.into()));
            }
            if now.reach(limit) || meter.tick().is_err() || node.state.free.count() < self.fewest_free {
                let open = self.children[start..].iter().filter(|child| child.numbers != ProofNumbers::FAILURE);
                return (now, open.map(|child| usize::from(child.cell)).collect());
            }
            let Child { key, numbers, cell, frame, same_side } = self.children[best];
            let Settled::Quiet { state, .. } = self.grid.settle(self.grid.play(&node.state, cell.into())) else {
                unreachable!("only quiet positions are listed")
            };
            // These factors make sure of progress, whatever rounding or another thread has done.
            let growth = if now.succeed < numbers.succeed { PATIENCE } else { LEAST_GROWTH };
            let within = ProofNumbers {
                succeed: limit.succeed.min(next_best * PATIENCE).max(numbers.succeed * growth),
                fail: ((limit.fail - now.fail) / overlap + numbers.fail) * LEAST_GROWTH,
            };
            let next = Node { state, role: node.role.of_next(same_side), key, frame };
            let (found, _) = self.search(&next, within.seen_by(same_side), meter);
            self.children[best].numbers = found.seen_by(same_side);
            if table.is_shared() {
                self.refresh_children(start);
            }
        }
    }

    /// A node's numbers, the place of the child to search, and what the next choice would cost.
    #[inline(always)]
    fn survey(&self, role: Role, start: usize) -> (ProofNumbers, usize, f32) {
        let (mut least, mut sum) = (f32::INFINITY, 0.0);
        let (mut best, mut best_cost, mut next_best) = (start, f32::INFINITY, f32::INFINITY);
        for (at, child) in self.children.iter().enumerate().skip(start) {
            let ProofNumbers { succeed, fail } = child.numbers;
            (least, sum) = (if succeed < least { succeed } else { least }, sum + fail);
            let is_crowded = self.table.is_shared() && self.table.is_busy(child.key);
            let cost = if is_crowded { succeed * role.crowding() } else { succeed };
            if cost < best_cost {
                (best, best_cost, next_best) = (at, cost, best_cost);
            } else if cost < next_best {
                next_best = cost;
            }
        }
        let fail = if least == 0.0 {
            f32::INFINITY
        } else if least == f32::INFINITY {
            0.0
        } else {
            (sum * self.overlap(role)).clamp(1e-30, MOST)
        };
        (ProofNumbers { succeed: least, fail }, best, next_best)
    }
}
