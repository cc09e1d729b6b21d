//! Kociemba's two-phase method.
//!
//! Phase one reaches the subgroup in which nothing is twisted or flipped and the middle edges are in their slice. Phase
//! two solves the cube without leaving it. Ever longer first phases are tried until the two together are short enough.
//! The cube and its inverse are each searched along three axes, since one of the six is usually far the easiest.

use super::coordinates::{flip, order, slice, twist};
use super::tables::{FLIPS, ORDERS_OF_EIGHT, PHASE_TWO_MOVES, SLICES, TwoPhase};
use super::{GODS_NUMBER, NODES_PER_STOP};
use crate::cube::pieces::{MOVES, Pieces};
use crate::cube::{Algorithm, Cube, Face, Size};

/// Cubes this near to solved get a shortest answer.
const SURELY_SHORTEST: usize = 8;
/// Longer second phases take much time, and another first phase soon does better.
const MOST_IN_PHASE_TWO: usize = 12;
/// Enough for any first phase with any second.
const ANY_LENGTH: usize = 30;
const NO_FACE: usize = 6;

/// For the face last turned, a bit for each turn that may follow. Opposite faces are turned in only one order.
const FOLLOWERS: [u32; 7] = {
    let (mut masks, mut face) = ([(1 << 18) - 1; 7], 0);
    while face < 6 {
        masks[face] &= !(7 << (3 * face)) & !(if face >= 3 { 7 << (3 * (face - 3)) } else { 0 });
        face += 1;
    }
    masks
};

/// The cube or its inverse, held one of three ways.
struct Variant {
    pieces: Pieces,
    rolls: usize,
    is_inverse: bool,
}

impl Variant {
    /// A symmetric cube has fewer than six that differ.
    fn all(pieces: &Pieces) -> Vec<Variant> {
        // This rolls the cube about a corner, so that a turn of U, R or F stands for one of R, F or U.
        let roll = Algorithm::parse("x y", Size::THREE).expect("these are turns");
        let roll = Pieces::read(&Cube::solved(Size::THREE).after(&roll), Face::ALL);
        let (mut variants, mut held) = (Vec::<Variant>::new(), *pieces);
        for rolls in 0..3 {
            for (pieces, is_inverse) in [(held, false), (held.inverse(), true)] {
                if variants.iter().all(|variant| variant.pieces != pieces) {
                    variants.push(Variant { pieces, rolls, is_inverse });
                }
            }
            held = roll.then(&held).then(&roll.inverse());
        }
        variants
    }

    /// Its solution, as one of the cube that was given.
    fn restore(&self, moves: &[u8]) -> Vec<u8> {
        let rolled = moves.iter().map(|&turn| turn / 9 * 9 + (turn + 3 * self.rolls as u8) % 9);
        if self.is_inverse { rolled.rev().map(|turn| turn / 3 * 3 + 2 - turn % 3).collect() } else { rolled.collect() }
    }
}

/// The turns as places in [`MOVES`], and whether they are proved to be fewest.
pub fn solve(
    pieces: &Pieces,
    tables: &TwoPhase,
    most_turns: usize,
    stop: &(dyn Fn() -> bool + Sync),
) -> (Vec<u8>, bool) {
    let variants = Variant::all(pieces);
    let search = |variants: &[Variant], bound, enough, stop| {
        let mut search = Search {
            tables,
            stop,
            bound,
            enough,
            most_in_phase_one: enough.max(SURELY_SHORTEST),
            best: None,
            path: [0; ANY_LENGTH],
            cubes: [*pieces; ANY_LENGTH],
            known: 0,
            nodes: 0,
        };
        let is_exhausted = search.run(variants).is_ok();
        (search.best, is_exhausted && search.bound <= MOST_IN_PHASE_TWO)
    };
    let never: &(dyn Fn() -> bool + Sync) = &|| false;
    if let (Some(moves), _) = search(&variants[..1], SURELY_SHORTEST, 0, never) {
        return (moves, true);
    }
    let (best, is_proved) =
        search(&variants, most_turns.clamp(GODS_NUMBER, ANY_LENGTH), most_turns.max(SURELY_SHORTEST + 1), stop);
    let moves =
        best.or_else(|| search(&variants, ANY_LENGTH, GODS_NUMBER + 3, never).0).expect("every cube has a solution");
    let is_proved = is_proved || moves.len() == SURELY_SHORTEST + 1;
    (moves, is_proved)
}

/// The search has what it wanted, or was told to stop.
struct Ended;

struct Search<'a> {
    tables: &'a TwoPhase,
    stop: &'a (dyn Fn() -> bool + Sync),
    /// The longest solution still of interest.
    bound: usize,
    /// A solution this short ends the search.
    enough: usize,
    /// Once there is a solution, no longer first phase is tried, since it could not meet the caller's bound.
    most_in_phase_one: usize,
    best: Option<Vec<u8>>,
    path: [u8; ANY_LENGTH],
    /// The cube after each number of turns on the path. Phase one does not need them, so those past `known` are stale.
    cubes: [Pieces; ANY_LENGTH],
    known: usize,
    nodes: u32,
}

impl Search<'_> {
    fn run(&mut self, variants: &[Variant]) -> Result<(), Ended> {
        let mut length = 0;
        while length <= self.bound {
            if length > self.most_in_phase_one && self.best.is_some() {
                return Err(Ended);
            }
            for variant in variants {
                (self.cubes[0], self.known) = (variant.pieces, 0);
                let at = [twist(&variant.pieces), flip(&variant.pieces), slice(&variant.pieces)].map(usize::from);
                match length {
                    0 if at == [0; 3] => self.begin_phase_two(variant, 0)?,
                    0 => {}
                    _ => self.phase_one(variant, at, 0, length as u8 - 1, NO_FACE)?,
                }
            }
            length += 1;
        }
        Ok(())
    }

    /// Tries each turn after which the subgroup may be reached in exactly `left` more.
    fn phase_one(
        &mut self,
        variant: &Variant,
        [twist, flip, slice]: [usize; 3],
        made: usize,
        left: u8,
        last_face: usize,
    ) -> Result<(), Ended> {
        self.nodes = self.nodes.wrapping_add(1);
        if self.nodes.is_multiple_of(NODES_PER_STOP) && (self.stop)() {
            return Err(Ended);
        }
        let tables = self.tables;
        let (twists, flips, slices) = (&tables.twist[twist], &tables.flip[flip], &tables.slice[slice]);
        // All 18 look-ups are made without a branch, so that the processor waits for memory only once.
        let mut near = 0u32;
        for turn in 0..18 {
            near |= u32::from(tables.twist_flip[usize::from(twists[turn]) * FLIPS + usize::from(flips[turn])] <= left)
                << turn;
        }
        near &= FOLLOWERS[last_face];
        while near != 0 {
            let turn = near.trailing_zeros() as usize;
            near &= near - 1;
            let next @ [twist, flip, slice] = [twists[turn], flips[turn], slices[turn]].map(usize::from);
            if tables.twist_slice[twist * SLICES + slice].max(tables.flip_slice[flip * SLICES + slice]) > left {
                continue;
            }
            (self.path[made], self.known) = (turn as u8, self.known.min(made));
            if left == 0 {
                self.begin_phase_two(variant, made + 1)?;
            } else if next != [0; 3] || left >= 5 {
                // Leaving the subgroup and coming back takes five turns, and staying in it is phase two's work.
                self.phase_one(variant, next, made + 1, left - 1, turn / 3)?;
            }
        }
        Ok(())
    }

    fn begin_phase_two(&mut self, variant: &Variant, made: usize) -> Result<(), Ended> {
        let moves = &*MOVES;
        for at in self.known..made {
            self.cubes[at + 1] = self.cubes[at].then(&moves[usize::from(self.path[at])]);
        }
        self.known = made;
        let (cube, Some(room)) = (&self.cubes[made], self.bound.checked_sub(made)) else { return Ok(()) };
        let (corners, middle) = (usize::from(order(&cube.corners)), usize::from(order(&cube.edges[8..])));
        let least = usize::from(self.tables.middle_corners[middle * ORDERS_OF_EIGHT + corners]);
        if least > room {
            return Ok(());
        }
        let at = [corners, order(&cube.edges[..8]).into(), middle];
        // Either order of opposite faces may be needed across the join.
        let followers = self.path[..made].last().map_or(u32::MAX, |last| !(7 << (last / 3 * 3)));
        let Some(length) =
            (least..=room.min(MOST_IN_PHASE_TWO)).find(|&left| self.phase_two(at, made, left as u8, followers))
        else {
            return Ok(());
        };
        self.best = Some(variant.restore(&self.path[..made + length]));
        self.bound = (made + length).saturating_sub(1);
        if made + length <= self.enough { Err(Ended) } else { Ok(()) }
    }

    fn phase_two(&mut self, [corners, edges, middle]: [usize; 3], made: usize, left: u8, followers: u32) -> bool {
        if left == 0 {
            return [corners, edges, middle] == [0; 3];
        }
        let tables = self.tables;
        for (at, turn) in PHASE_TWO_MOVES.into_iter().enumerate().filter(|(_, turn)| followers >> turn & 1 == 1) {
            let next @ [corners, edges, middle] =
                [tables.corners[corners][at], tables.edges[edges][at], tables.middle[middle][at]].map(usize::from);
            let row = middle * ORDERS_OF_EIGHT;
            if tables.middle_corners[row + corners].max(tables.middle_edges[row + edges]) < left
                && self.phase_two(next, made + 1, left - 1, FOLLOWERS[usize::from(turn / 3)])
            {
                self.path[made] = turn;
                return true;
            }
        }
        false
    }
}
