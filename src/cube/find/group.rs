//! Whether the turns can meet a goal at all.
//!
//! The turns generate a group of permutations of the slots. Knuth's form of the Schreier-Sims method ("Efficient
//! representation of perm groups", 1991) gives it as a chain: the ways to move one slot, then those to move a second
//! while the first stays, and so on. A backtrack along the chain then places the pieces one by one. Nothing is random,
//! so "no" is a proof.

use std::collections::HashSet;
use std::ops::ControlFlow::{self, Continue};

use super::problem::{Ends, Problem, Start};
use super::track::{Slots, Track};
use super::{News, Watch};
use crate::cube::mask::bits;
use crate::cube::orbit::SLOTS;
use crate::cube::{Face, Turn};

/// A backtrack that meets more dead ends than this gives up, and the goal is searched for as if it could be reached.
const MOST_DEAD_ENDS: usize = 20_000;
const STEPS_PER_NEWS: u32 = 256;

/// Where each point goes. The points are the slots of some tracks, one track after the other. A 7x7x7 has 246.
type Permutation = Box<[u8]>;

fn then(first: &[u8], second: &[u8]) -> Permutation {
    first.iter().map(|&point| second[usize::from(point)]).collect()
}

fn inverse(permutation: &[u8]) -> Permutation {
    let mut inverse = vec![0; permutation.len()];
    permutation.iter().enumerate().for_each(|(from, &to)| inverse[usize::from(to)] = from as u8);
    inverse.into()
}

/// An end is left out only if it is proved to be out of reach.
pub fn reachable_ends(problem: &Problem, watch: Watch) -> ControlFlow<(), Ends> {
    let mut tracks: Vec<usize> = problem.classes.iter().map(|class| class.track).collect();
    tracks.dedup();
    let has_top = problem.turns.turns.contains(&Turn::outer(problem.turns.size, Face::U, 1));
    let mut reachable = 0;
    for start in &problem.starts[..if has_top { 1 } else { problem.starts.len() }] {
        // Most obstacles lie in one track, where they are far quicker to find.
        let mut ends = problem.all_ends() & !reachable;
        for tracks in tracks.chunks(1).chain((tracks.len() > 1).then_some(&tracks[..])) {
            if ends != 0 {
                ends = among(ends, problem, start, tracks, watch)?;
            }
        }
        reachable |= ends;
    }
    Continue(reachable)
}

/// Those of the ends that these tracks' pieces can meet.
fn among(ends: Ends, problem: &Problem, start: &Start, tracks: &[usize], watch: Watch) -> ControlFlow<(), Ends> {
    let all = Track::all(problem.turns.size);
    let offset = |track| tracks.iter().position(|&it| it == track).map(|at| at * SLOTS);
    let mut classes: Vec<_> =
        problem.classes.iter().zip(&start.slots).filter(|it| offset(it.0.track).is_some()).collect();
    // The pieces with the least choice go first, so that dead ends come before the backtrack branches.
    classes.sort_by_key(|(class, _)| class.homes[0].count_ones());
    let pieces = classes.iter().map(|&(class, &slots)| (class.track, slots));
    let (mut base, mut covered) = (Vec::new(), vec![0; all.len()]);
    for (track, slots) in pieces.chain(tracks.iter().map(|&track| (track, all[track].leaders()))) {
        for slot in bits(slots) {
            if covered[track] >> slot & 1 == 0 {
                base.extend(offset(track).map(|offset| offset + slot));
            }
            covered[track] |= all[track].mates[slot];
        }
    }
    let permutation = |&turn: &Turn| {
        let points = |(at, &track): (usize, &usize)| {
            let destinations = all[track].destinations(turn).into_iter().take(all[track].pieces.len());
            destinations.map(move |slot| (at * SLOTS) as u8 + slot)
        };
        tracks.iter().enumerate().flat_map(points).collect()
    };
    let chain = Chain::new(&base, problem.turns.generators.iter().map(permutation).collect(), watch)?;
    let pieces: Vec<_> = classes.iter().filter_map(|&(class, &slots)| Some((offset(class.track)?, slots))).collect();
    let mut kept = 0;
    for end in (0..problem.afters.len()).filter(|end| ends >> end & 1 == 1) {
        let mut backtrack = Backtrack { chain: &chain, pieces: &pieces, dead_ends: HashSet::new() };
        let homes = classes.iter().map(|(class, _)| class.homes[end]).collect();
        kept |= Ends::from(backtrack.may_place(0, homes, watch)?) << end;
    }
    Continue(kept)
}

/// The permutations that keep the points of all earlier levels still.
struct Level {
    point: usize,
    generators: Vec<Permutation>,
    /// For each slot that its point can go to, one way there and the way back.
    ways: [Option<(Permutation, Permutation)>; SLOTS],
    /// For each point, the slots that it can go to.
    orbits: Vec<Slots>,
}

struct Chain {
    levels: Vec<Level>,
    steps: u32,
}

impl Chain {
    /// Only the identity may keep the whole base still.
    fn new(base: &[usize], generators: Vec<Permutation>, watch: Watch) -> ControlFlow<(), Chain> {
        let points = generators[0].len();
        let identity: Permutation = (0..points).map(|point| point as u8).collect();
        let level = |&point: &usize| {
            let ways =
                std::array::from_fn(|slot| (slot == point % SLOTS).then(|| (identity.clone(), identity.clone())));
            Level { point, generators: Vec::new(), ways, orbits: Vec::new() }
        };
        let mut chain = Chain { levels: base.iter().map(level).collect(), steps: 0 };
        generators.into_iter().try_for_each(|generator| chain.add(0, generator, watch))?;
        let mut orbits: Vec<Slots> = (0..points).map(|point| 1 << (point % SLOTS)).collect();
        for level in chain.levels.iter_mut().rev() {
            for (from, to) in level.generators.iter().flat_map(|it| it.iter().map(|&to| usize::from(to)).enumerate()) {
                if orbits[from] != orbits[to] {
                    let (joined, offset) = (orbits[from] | orbits[to], from - from % SLOTS);
                    bits(joined).for_each(|slot| orbits[offset + slot] = joined);
                }
            }
            level.orbits = orbits.clone();
        }
        Continue(chain)
    }

    fn has(&self, depth: usize, permutation: &[u8]) -> bool {
        // Only the base's points need be followed.
        let levels = &self.levels[depth..];
        let mut images: Vec<u8> = levels.iter().map(|level| permutation[level.point]).collect();
        levels.iter().enumerate().all(|(at, level)| {
            let image = usize::from(images[at]);
            let Some((_, back)) = &level.ways[image % SLOTS] else { return false };
            if image != level.point {
                images[at..].iter_mut().for_each(|point| *point = back[usize::from(*point)]);
            }
            true
        })
    }

    /// Makes a permutation a member of a level, with all that follows from it.
    fn add(&mut self, depth: usize, generator: Permutation, watch: Watch) -> ControlFlow<()> {
        self.steps += 1;
        if self.steps.is_multiple_of(STEPS_PER_NEWS) {
            watch(News::Checking)?;
        }
        if self.has(depth, &generator) {
            return Continue(());
        }
        let level = &mut self.levels[depth];
        let mut products: Vec<_> = level.ways.iter().flatten().map(|(way, _)| then(way, &generator)).collect();
        level.generators.push(generator);
        while let Some(product) = products.pop() {
            let level = &mut self.levels[depth];
            let slot = usize::from(product[level.point]) % SLOTS;
            if let Some((_, back)) = &level.ways[slot] {
                let still = then(&product, back);
                self.add(depth + 1, still, watch)?;
            } else {
                products.extend(level.generators.iter().map(|generator| then(&product, generator)));
                let back = inverse(&product);
                level.ways[slot] = Some((product, back));
            }
        }
        Continue(())
    }
}

struct Backtrack<'a> {
    chain: &'a Chain,
    /// For each class, its track's first point and its slots.
    pieces: &'a [(usize, Slots)],
    /// Alike pieces lead to the same one in many orders.
    dead_ends: HashSet<(usize, Vec<Slots>)>,
}

impl Backtrack<'_> {
    /// Whether some member of a level takes each class into these homes. Once it has given up, it says yes.
    fn may_place(&mut self, depth: usize, homes: Vec<Slots>, watch: Watch) -> ControlFlow<(), bool> {
        let classes = || self.pieces.iter().zip(&homes);
        if classes().all(|(&(_, slots), homes)| slots & !homes == 0) || self.dead_ends.len() > MOST_DEAD_ENDS {
            return Continue(true);
        }
        let Some(level) = self.chain.levels.get(depth) else { return Continue(false) };
        let has_room = |(&(offset, slots), homes): (&(usize, Slots), &Slots)| {
            let orbits = bits(slots).map(|slot| level.orbits[offset + slot]);
            orbits.into_iter().all(|orbit| (slots & orbit).count_ones() <= (homes & orbit).count_ones())
        };
        let (offset, slot) = (level.point - level.point % SLOTS, level.point % SLOTS);
        let own = classes().find(|&(&(first, slots), _)| first == offset && slots >> slot & 1 == 1);
        // Past the last piece that matters, every class must have been at home.
        let Some((_, &choices)) = own.filter(|_| classes().all(has_room)) else { return Continue(false) };
        let attempt = (depth, homes);
        if self.dead_ends.contains(&attempt) {
            return Continue(false);
        }
        for (_, back) in bits(choices).filter_map(|home| level.ways[home].as_ref()) {
            let pulled_back = |(&(offset, _), &homes): (&(usize, Slots), &Slots)| {
                bits(homes).fold(0, |slots, home| slots | 1 << (usize::from(back[offset + home]) - offset))
            };
            if self.may_place(depth + 1, self.pieces.iter().zip(&attempt.1).map(pulled_back).collect(), watch)? {
                return Continue(true);
            }
        }
        self.dead_ends.insert(attempt);
        watch(News::Checking)?;
        Continue(false)
    }
}
