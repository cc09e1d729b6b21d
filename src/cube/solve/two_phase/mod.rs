//! Herbert Kociemba's two-phase method.
//!
//! Phase one reaches the subgroup in which nothing is twisted or flipped and the middle edges are in their slice. Phase
//! two solves the cube without leaving it. Ever longer first phases are tried until the two together are short enough.

mod pre_moves;
mod walk;

use std::array;
use std::ops::ControlFlow::{self, Break, Continue};

use super::path::{ALL_TURNS, Path, TurnSet, turns_of_face};
use super::pruning::coordinates::order;
use super::pruning::space::PHASE_TWO_MOVES;
use super::tables::{PHASE_ONE, PHASE_TWO, Tables};
use super::tally::Tally;
use crate::cube::pieces::{MOVES, Pieces};
use pre_moves::Origins;
use walk::{Node, Walk, Walker};

/// Longer second phases take much time, and another first phase soon does better.
const MOST_IN_PHASE_TWO: usize = 12;
/// Making a root costs as much as many look-ups, so it must have this long a first phase to pay.
const LEAST_FOR_A_PRE_MOVE: usize = 8;
/// Each one more makes about 13 times as many roots, and all are kept.
const MOST_PRE_MOVES: usize = 3;

/// Gives a solution of at most `most_turns`, unless the tally stops it or there is none that it can reach.
pub fn search(pieces: &Pieces, tables: &Tables, most_turns: usize, tally: &mut Tally) -> Option<Vec<u8>> {
    let (mut walks, mut origins) = (Walks::new(tables), Origins::of(pieces));
    let most_turns = most_turns.min(Path::MOST_TURNS);
    (0..=most_turns).try_for_each(|outside| walks.attempt(&mut origins, outside, most_turns, tally)).break_value()?
}

/// Of cubes that have each had some turns, the one with the fewest in all that it finds before the tally stops it, and
/// its solution. That must be fewer than `to_beat`. One of a few hundred cubes is far easier than one alone.
pub fn search_among(
    cubes: &[(Pieces, usize)],
    tables: &Tables,
    mut to_beat: usize,
    tally: &mut Tally,
) -> Option<(usize, Vec<u8>)> {
    let (mut walks, mut best) = (Walks::new(tables), None);
    let mut origins: Vec<Origins> = cubes.iter().map(|(pieces, _)| Origins::of(pieces)).collect();
    let lengths = cubes.iter().map(|&(_, had)| had).min()?..to_beat;
    for before_phase_two in lengths {
        for (at, (&(_, had), origins)) in cubes.iter().zip(&mut origins).enumerate() {
            while (had..to_beat).contains(&before_phase_two) {
                let most_turns = (to_beat - 1 - had).min(Path::MOST_TURNS);
                match walks.attempt(origins, before_phase_two - had, most_turns, tally) {
                    Break(Some(turns)) => (to_beat, best) = (had + turns.len(), Some((at, turns))),
                    Break(None) => return best,
                    Continue(()) => break,
                }
            }
        }
    }
    best
}

struct Walks<'a> {
    first: Walk<'a, 18>,
    second: Walk<'a, 10>,
    openings: [TurnSet; 6],
}

impl Walks<'_> {
    fn new(tables: &Tables) -> Walks<'_> {
        let [first, second] = tables.phases();
        let openings = array::from_fn(|face| Walk::own(PHASE_TWO_MOVES, !turns_of_face(face as u8)));
        Walks { first: Walk::new(&PHASE_ONE, first), second: Walk::new(&PHASE_TWO, second), openings }
    }

    /// Tries every way with just so many turns outside phase two. It breaks with a solution, or with none if stopped.
    fn attempt(
        &mut self,
        origins: &mut Origins,
        outside: usize,
        most_turns: usize,
        tally: &mut Tally,
    ) -> ControlFlow<Option<Vec<u8>>> {
        let (left, openings) = (most_turns.saturating_sub(outside).min(MOST_IN_PHASE_TWO), self.openings);
        for pre_moves in 0..=outside.saturating_sub(LEAST_FOR_A_PRE_MOVE).min(MOST_PRE_MOVES) {
            origins.reach(pre_moves);
            let finish = Finish { tally, end: None };
            let mut bridge = Bridge { origins, second: &mut self.second, left, openings, roots: Vec::new(), finish };
            if self.first.run(origins.roots(pre_moves), outside - pre_moves, &mut bridge).is_break() {
                return Break(bridge.shortened().map(|end| origins.get(end.origin).restore(end.path)));
            }
        }
        Continue(())
    }
}

/// Takes cubes from the end of phase one into phase two.
struct Bridge<'a, 'b, 't> {
    origins: &'a Origins,
    second: &'a mut Walk<'b, 10>,
    /// The turns that phase two may take.
    left: usize,
    /// The turns that it may begin with, by the face that was turned last.
    openings: [TurnSet; 6],
    roots: Vec<Node>,
    finish: Finish<'a, 't>,
}

impl Bridge<'_, '_, '_> {
    /// The solution that was found, or a shorter one from the same roots, which costs little to look for.
    fn shortened(&mut self) -> Option<Node> {
        for left in (0..self.left).rev() {
            let end = self.finish.end.take()?;
            let _ = self.second.run(&self.roots, left, &mut self.finish);
            if self.finish.end.is_none() {
                return Some(end);
            }
        }
        self.finish.end
    }
}

impl Walker for Bridge<'_, '_, '_> {
    fn arrive(&mut self, ends: &[Node]) -> ControlFlow<()> {
        self.roots.clear();
        for end in ends {
            let (corners, edges) = sources(end.path);
            let next = end.path.last().map_or(ALL_TURNS >> 8, |turn| self.openings[usize::from(turn / 3)]);
            self.roots.extend(self.origins.behind(end).map(|origin| {
                let pieces = &self.origins.get(origin).pieces;
                let corners = corners.map(|from| pieces.corners[usize::from(from)]);
                let edges = edges.map(|from| pieces.edges[usize::from(from)]);
                Node { at: [order(&corners), order(&edges[8..]), order(&edges[..8])], origin, next, path: end.path }
            }));
        }
        self.second.run(&self.roots, self.left, &mut self.finish)
    }

    fn count(&mut self, nodes: usize) -> ControlFlow<()> {
        self.finish.count(nodes)
    }
}

/// For each corner's and edge's place, the place from which a path brings its piece.
fn sources(path: Path) -> ([u8; 8], [u8; 12]) {
    let (moves, mut corners, mut edges) = (&*MOVES, Pieces::SOLVED.corners, Pieces::SOLVED.edges);
    for turn in path.backwards().map(|turn| &moves[usize::from(turn)]) {
        corners.iter_mut().for_each(|place| *place = turn.corners[usize::from(*place & 7)]);
        edges.iter_mut().for_each(|place| *place = turn.edges[usize::from(*place)]);
    }
    (corners, edges)
}

struct Finish<'a, 't> {
    tally: &'a mut Tally<'t>,
    end: Option<Node>,
}

impl Walker for Finish<'_, '_> {
    fn arrive(&mut self, ends: &[Node]) -> ControlFlow<()> {
        self.end = ends.first().copied();
        Break(())
    }

    fn count(&mut self, nodes: usize) -> ControlFlow<()> {
        if self.tally.add(nodes) { Break(()) } else { Continue(()) }
    }
}
