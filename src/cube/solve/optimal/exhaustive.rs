//! Finds a solution of exactly some length, or proves that there is none, given that there is no shorter one.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Break, Continue};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use super::sieve::{MOST_PARENTS, Node, Sieve};
use super::sights::{Packed, Sights, Way};
use crate::cube::pieces::{MOVES, Pieces};
use crate::cube::solve::path::{ALL_TURNS, Path, TurnSet, followers, members, turns_of_face};
use crate::cube::solve::sharing::{Stopped, on_threads};
use crate::cube::solve::tables::Tables;
use crate::cube::solve::tally::{Stop, Tally};
use crate::cube::symmetry::{SYMMETRIES, Symmetry};

/// Threads share out the search by its first turns.
const OPENING_TURNS: usize = 2;
/// A shorter search is over before the openings could be listed.
const LEAST_TO_SHARE: usize = 11;

/// `done` is told the part of the search that is over.
pub fn search(
    pieces: &Pieces,
    length: usize,
    tables: &Tables,
    threads: usize,
    stop: Stop,
    done: &(dyn Fn(f32) + Sync),
) -> Result<Option<Vec<u8>>, Stopped> {
    let (corners, planes) = tables.proving();
    let sights = Sights::of(corners);
    let (openings, opening_turns, threads) = match length < LEAST_TO_SHARE {
        true => (vec![(Path::default(), ALL_TURNS)], 0, 1),
        false => (openings(pieces), OPENING_TURNS, threads),
    };
    let (taken, found, is_stopped) = (AtomicUsize::new(0), OnceLock::new(), AtomicBool::new(false));
    let stop = |nodes| is_stopped.fetch_or(stop(nodes), Relaxed) || is_stopped.load(Relaxed) || found.get().is_some();
    on_threads(threads, || {
        let (tally, waiting) = (Tally::new(&stop, u64::MAX), vec![Vec::new(); length + 1]);
        let mut search = LengthSearch { sieve: Sieve::new(sights, &planes), tally, waiting };
        while let Some(&(path, next)) = openings.get(taken.fetch_add(1, Relaxed)) {
            let cube = Packed::of(&path.applied_to(pieces));
            let [forward, inverse] = [Way::Forward, Way::Inverse].map(|way| sights.sight(&cube, way));
            let root = Node { cube, forward, inverse, next, path };
            if let Break(solution) = search.visit(&[root], length - opening_turns) {
                solution.map(|path| found.set(path.turns()));
                return;
            }
            done(taken.load(Relaxed).min(openings.len()) as f32 / openings.len() as f32);
        }
    });
    match found.get() {
        None if is_stopped.load(Relaxed) => Err(Stopped),
        found => Ok(found.cloned()),
    }
}

/// Each pair of first turns, with the turns that may follow. A symmetric cube needs only one of those that give images
/// of each other, but then either order of two opposite faces must be allowed across the join.
fn openings(pieces: &Pieces) -> Vec<(Path, TurnSet)> {
    let own: Vec<&Symmetry> = SYMMETRIES.iter().filter(|symmetry| symmetry.image(pieces) == *pieces).collect();
    let (mut openings, mut seen) = (Vec::new(), HashSet::new());
    for (first, second) in members(ALL_TURNS).flat_map(|first| members(followers(first)).map(move |it| (first, it))) {
        let turns = MOVES[usize::from(first)].then(&MOVES[usize::from(second)]);
        if !seen.contains(&turns) {
            seen.extend(own.iter().map(|symmetry| symmetry.image(&turns)));
            let next = if own.len() > 1 { ALL_TURNS & !turns_of_face(second / 3) } else { followers(second) };
            openings.push((Path::default().then(first).then(second), next));
        }
    }
    openings
}

struct LengthSearch<'a> {
    sieve: Box<Sieve<'a>>,
    tally: Tally<'a>,
    /// By the turns that are left, the nodes that wait for a full batch.
    waiting: Vec<Vec<Node>>,
}

impl LengthSearch<'_> {
    /// Breaks with a solution, or with none if it was stopped.
    fn visit(&mut self, nodes: &[Node], left: usize) -> ControlFlow<Option<Path>> {
        if left == 0 {
            let solved = Packed::of(&Pieces::SOLVED);
            return nodes.iter().find(|node| node.cube == solved).map_or(Continue(()), |node| Break(Some(node.path)));
        }
        let mut next = std::mem::take(&mut self.waiting[left - 1]);
        let mut batches = nodes.chunks(MOST_PARENTS).peekable();
        while let Some(parents) = batches.next() {
            let looked_at = self.sieve.expand(parents, left - 1, &mut next);
            if self.tally.add(looked_at) {
                return Break(None);
            }
            if next.len() >= 8 * MOST_PARENTS || (batches.peek().is_none() && !next.is_empty()) {
                self.visit(&next, left - 1)?;
                next.clear();
            }
        }
        self.waiting[left - 1] = next;
        Continue(())
    }
}
