//! Solves 4x4x4 to 7x7x7 by reduction: phases join the centres and pair the edges, until what is left is a 3x3x3.
//!
//! The phases of 4x4x4 and 5x5x5 follow Charles Tsai's method, as Chen Shuang's solvers do. A larger cube is two of
//! those, one inside the other. One beam searches every phase, and hands many cubes on to the next.

mod beam;
mod candidate;
mod finish;
mod nearby;
mod scales;
#[cfg(test)]
mod tests;
mod trail;

use crate::cube::solve::plans::phase::Breadth;
use crate::cube::solve::plans::plan::{Plan, Scale};
use candidate::{Candidate, Leg, Lens, advance};

use super::{GODS_NUMBER, MOST_FOR_EVERY_LENGTH, Recipe, Solution, SolveError, Stop, Tables};
use crate::cube::orbit::Arrangement;
use crate::cube::{Algorithm, Cube, Size, Turn};

/// A round's effort multiplies each phase's breadth. This much leaves them as they are.
const USUAL_EFFORT: usize = 9;
/// Each round that seeks a shorter solution has three times the effort of the last.
const EFFORTS: [usize; 8] = [1, 3, 9, 27, 81, 243, 729, 2187];
/// The nodes that the 3x3x3 may take, for each unit of effort.
const FINISHING_NODES: u64 = 140_000;
/// These keep a search within about 500 MB.
const WIDEST: Breadth = Breadth { nodes: 400_000, ways: 30_000 };
/// The breadth with which a first round is finished once time is up. It can add half as many turns again.
const HURRIED: Breadth = Breadth { nodes: 200, ways: 30 };

/// With no bound it searches once. With one, it searches ever more widely until that is met or it is stopped.
/// `report` is told the best so far before each wider round.
pub fn solve(
    cube: &Cube,
    tables: &Tables,
    most_turns: usize,
    stop: Stop,
    report: &dyn Fn(&Algorithm),
) -> Result<Solution, SolveError> {
    let pieces = cube.arrangement()?;
    if let Some(solution) = nearby::search(cube) {
        return Ok(solution);
    }
    if let Some(three) = finish::reduced(cube) {
        // A 3x3x3's search would prove at once that it cannot be done in no turns, and end there.
        let bound = if most_turns == 0 { MOST_FOR_EVERY_LENGTH + 1 } else { most_turns.min(GODS_NUMBER) };
        let turns = super::solve(&three, tables, bound, stop)?.turns;
        let turns = turns.0.into_iter().map(|turn| Turn { size: cube.size(), ..turn }).collect();
        return Ok(Solution { turns: Algorithm(turns), at_least: 1 });
    }
    let scale = if tables.has(Recipe::Reduction(Plan::large_for(cube.size()))) { Scale::Large } else { Scale::Small };
    // The 3x3x3's tables are needed only at the end, but their build must not take the search's time.
    tables.phases();
    let search = Search { route: route(cube.size(), scale, tables), pieces, tables, stop };
    let efforts = match scale {
        _ if most_turns == usize::MAX => &[USUAL_EFFORT][..],
        // Whoever has small tables has little memory to spare.
        Scale::Small => &EFFORTS[..5],
        Scale::Large => &EFFORTS,
    };
    let mut turns = search.round(efforts[0], Late::Hurry).ok_or(SolveError::Wrong)?;
    for &effort in &efforts[1..] {
        if turns.0.len() <= most_turns || stop(0) {
            break;
        }
        report(&turns);
        turns = search.round(effort, Late::GiveUp).filter(|other| other.0.len() < turns.0.len()).unwrap_or(turns);
    }
    Ok(Solution { turns, at_least: 1 })
}

/// A solution for a scramble to reverse. It is the same whichever tables are at hand.
pub fn undo(cube: &Cube, tables: &Tables) -> Option<Algorithm> {
    let route = route(cube.size(), Scale::Small, tables);
    Search { route, pieces: cube.arrangement().ok()?, tables, stop: &|_| false }.round(USUAL_EFFORT, Late::Hurry)
}

/// Whether it can be solved, and large tables would shorten its solution.
pub fn needs_tables(cube: &Cube) -> bool {
    cube.check().is_ok() && finish::reduced(cube).is_none() && nearby::search(cube).is_none()
}

/// The phases that a size goes through.
fn route(size: Size, scale: Scale, tables: &Tables) -> Vec<Leg<'_>> {
    let legs = |plan: Plan, lens| {
        let mut bytes = tables.of_plan(plan);
        let mut tables = |length| bytes.split_off(..length).expect("they are the plan's");
        plan.phases().iter().map(|phase| Leg { phase, tables: tables(phase.bytes()), lens }).collect::<Vec<_>>()
    };
    let (inner, joining) = match size.get() {
        4 => return legs(Plan::Four(scale), Lens::PLAIN),
        5 => return legs(Plan::Five(scale), Lens::PLAIN),
        6 => (Plan::Four(Scale::Small), Plan::Six),
        _ => (Plan::Five(scale), Plan::Seven),
    };
    // The inner cube takes the two outer layers for one. The outer cube takes all the inner layers for its middle one.
    let inner = legs(inner, Lens([0, 2, 3, 3]));
    let outer = legs(Plan::Five(scale), Lens([0, 1, size.get() as u8 - 4, 3]));
    let joining = legs(joining, Lens::PLAIN);
    // Every centre goes to its axis first, since the turns that do that would undo all the rest.
    [&inner[..2], &joining[..1], &outer[..2], &joining[1..], &inner[2..], &outer[2..]].concat()
}

/// What a round does when it is told to stop.
#[derive(Clone, Copy, PartialEq)]
enum Late {
    Hurry,
    GiveUp,
}

struct Search<'a> {
    route: Vec<Leg<'a>>,
    pieces: Arrangement,
    tables: &'a Tables,
    stop: Stop<'a>,
}

impl Search<'_> {
    fn round(&self, effort: usize, late: Late) -> Option<Algorithm> {
        let start = vec![Candidate::of(self.pieces.clone())];
        let reduced =
            self.route.iter().try_fold(start, |candidates, leg| self.through(leg, &candidates, effort, late))?;
        Some(finish::finish(reduced, self.tables, FINISHING_NODES * effort as u64, self.stop))
    }

    /// A beam that has lost its way begins again, three times as wide.
    fn through(&self, leg: &Leg, candidates: &[Candidate], effort: usize, late: Late) -> Option<Vec<Candidate>> {
        let usual = leg.phase.outline.breadth;
        let planned = Breadth { nodes: usual.nodes * effort / USUAL_EFFORT, ways: usual.ways * effort / USUAL_EFFORT };
        for widening in EFFORTS {
            let breadth = |searched: usize| {
                let is_late = (self.stop)(searched as u64);
                let Breadth { nodes, ways } = if is_late { HURRIED } else { planned };
                let breadth = Breadth { nodes: WIDEST.nodes.min(nodes * widening), ways: WIDEST.ways.min(ways) };
                (!is_late || late == Late::Hurry).then_some(breadth)
            };
            let next = advance(candidates, leg, breadth)?;
            if !next.is_empty() {
                return Some(next);
            }
        }
        None
    }
}
