//! Finds a solution of exactly some length, or proves that there is none, given that there is no shorter one.
//!
//! Threads share out the search by the solution's *last* turns. Those are made before the scramble, which leaves a cube
//! that the rest of the solution solves. It also mixes the labels, so that they can tell a cube such as a last-layer case
//! from a solved one.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::axial::{Axial, Run, Trail};
use super::cube::Vectors;
use super::filter::{CosetPlan, Filter};
use super::sieve::{MOST_PARENTS, Node, Sieve};
use super::space::COSETS;
use crate::cube::pieces::{MOVES, Pieces};
use crate::cube::solve::path::inverse;
use crate::cube::solve::sharing::{Stopped, on_threads};
use crate::cube::solve::tally::{Stop, Tally};
use crate::cube::symmetry::{SYMMETRIES, Symmetry};

/// In axial turns.
const ENDING_TURNS: usize = 2;
/// A shorter solution may be one axial turn, with no first and last.
const LEAST_LENGTH: usize = 3;

/// For a length of at least three. `done` is told the part of the search that is over.
pub fn search(
    pieces: &Pieces,
    length: usize,
    (plan, bytes): (CosetPlan, &[u8]),
    threads: usize,
    stop: Stop,
    done: &(dyn Fn(f32) + Sync),
) -> Result<Option<Vec<u8>>, Stopped> {
    let (filters, endings) = (plan.filters(), endings(pieces, length));
    let (taken, found, is_stopped) = (AtomicUsize::new(0), OnceLock::new(), AtomicBool::new(false));
    let stop = |nodes| is_stopped.fetch_or(stop(nodes), Relaxed) || is_stopped.load(Relaxed) || found.get().is_some();
    on_threads(threads, || {
        let (mut tally, mut sieve) = (Tally::new(&stop, u64::MAX), Sieve::new(bytes.as_chunks().0));
        let mut queues = Queues(vec![Vec::new(); 2 * length + 1]);
        while let Some(ending) = endings.get(taken.fetch_add(1, Relaxed)) {
            queues.of(Level { left: length - ending.length, width: 1 }).extend(roots(pieces, ending));
            while let Some(level) = queues.next_level() {
                if level.between() > 0 {
                    if tally.add(queues.expand(level, &filters, &mut sieve)) {
                        return;
                    }
                } else if let Some(trail) = queues.of(level).drain(..).find_map(|node| finish(&node, level.left)) {
                    found.get_or_init(|| whole(trail, ending));
                    return;
                }
            }
            done(taken.load(Relaxed).min(endings.len()) as f32 / endings.len() as f32);
        }
    });
    match found.get() {
        None if is_stopped.load(Relaxed) => Err(Stopped),
        found => Ok(found.cloned()),
    }
}

/// The inverses of the ways for a solution to end, each with the axis that comes before. A symmetric cube needs fewer.
fn endings(pieces: &Pieces, length: usize) -> Vec<Run> {
    let own: Vec<&Symmetry> = SYMMETRIES.iter().filter(|symmetry| symmetry.image(pieces) == *pieces).collect();
    // Two axial turns must be left, however many of them turn both faces.
    let turns = ENDING_TURNS.min((length - LEAST_LENGTH) / 2);
    (0..turns).fold([0, 1, 2].map(Run::empty).to_vec(), |runs, _| Run::longer(&runs, &own))
}

/// The cube that is left by an ending, held with its last axis upright, for each first axis.
fn roots(pieces: &Pieces, ending: &Run) -> [Node; 3] {
    let cube = Vectors::of(&Symmetry::raising(ending.axis.into()).image(&ending.pieces.inverse().then(pieces)));
    [0, 1, 2].map(|axis| Node { cube, trail: Trail::default(), axis })
}

/// The solution of the cube as it was given, from that of a root.
fn whole(trail: Trail, ending: &Run) -> Vec<u8> {
    let raised = MOVES.each_ref().map(|turn| Symmetry::raising(ending.axis.into()).image(turn));
    let lowered = |turn: u8| raised.iter().take_while(|&it| *it != MOVES[usize::from(turn)]).count() as u8;
    trail.turns().map(lowered).chain(ending.trail.turns().rev().map(inverse)).collect()
}

/// The labels do not tell all the pieces apart, so the first and last axial turns are tried on the cube itself.
fn finish(node: &Node, left: usize) -> Option<Trail> {
    let both = Axial::all(node.axis).flat_map(|first| Axial::all(0).map(move |last| (first, last)));
    both.filter(|(first, last)| first.turns().count() + last.turns().count() == left)
        .find(|&(first, last)| COSETS.turned(&COSETS.turned(&node.cube, first), last).is_solved())
        .map(|(first, last)| node.trail.then(first).then(last))
}

/// How many face turns are left, and how many of them the next axial turn takes.
#[derive(Clone, Copy)]
struct Level {
    left: usize,
    width: usize,
}

impl Level {
    /// The most turns between the first axial turn and the last.
    fn between(self) -> usize {
        self.left - self.width - 1
    }

    /// A level's children are in lower ones.
    fn rank(self) -> usize {
        2 * self.left + 1 - self.width
    }

    fn of_rank(rank: usize) -> Level {
        Level { left: rank.div_ceil(2), width: 1 + rank % 2 }
    }
}

/// The nodes that wait for a full batch, by the rank of their level.
struct Queues(Vec<Vec<Node>>);

impl Queues {
    fn of(&mut self, level: Level) -> &mut Vec<Node> {
        &mut self.0[level.rank()]
    }

    /// The deepest that has a full batch, which keeps every queue short. Failing that the highest, to fill the others.
    fn next_level(&self) -> Option<Level> {
        let full = self.0.iter().position(|nodes| nodes.len() >= MOST_PARENTS);
        full.or_else(|| self.0.iter().rposition(|nodes| !nodes.is_empty())).map(Level::of_rank)
    }

    /// Replaces a batch by its children, and says how many it looked at.
    fn expand(&mut self, level: Level, filters: &[Filter], sieve: &mut Sieve) -> usize {
        let next = Level { left: level.left - level.width, width: 1 };
        let ranks = [level.rank(), next.rank(), level.rank() - 1];
        let [nodes, passed, wide] = self.0.get_disjoint_mut(ranks).expect("the three levels differ");
        let (kept, filter) = (nodes.len().saturating_sub(MOST_PARENTS), filters.get(next.between()).copied());
        let looked_at = match level.width {
            1 => sieve.expand::<1>(&nodes[kept..], filter, passed, wide),
            _ => sieve.expand::<2>(&nodes[kept..], filter, passed, wide),
        };
        nodes.truncate(kept);
        looked_at
    }
}
