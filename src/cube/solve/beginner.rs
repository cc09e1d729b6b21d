//! The layer-by-layer method that beginners learn. After the cross, it uses only its seven algorithms.

use std::fmt;

use super::SolveError;
use crate::cube::Face::{B, D, F, L, R, U};
use crate::cube::pieces::{EDGES, stickers_of, turn_of};
use crate::cube::{Algorithm, Cube, Face, Size};

const SIZE: Size = Size::THREE;
const SIDES: [[Face; 2]; 4] = [[F, R], [R, B], [B, L], [L, F]];

/// One named part of a lesson. With no steps, it was already done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub name: &'static str,
    /// What it achieves, and how.
    pub aim: &'static str,
    pub steps: Vec<Step>,
}

/// Some turns that line things up, then an algorithm made some number of times.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub setup: Algorithm,
    pub algorithm: Algorithm,
    pub times: usize,
}

impl Step {
    pub fn turns(&self) -> Algorithm {
        Algorithm([self.setup.0.clone(), self.algorithm.0.repeat(self.times)].concat())
    }

    fn new(setup: &str, algorithm: &str, times: usize) -> Step {
        let parse = |text| Algorithm::parse(text, SIZE).expect("the method's algorithms are turns");
        Step { setup: parse(setup), algorithm: parse(algorithm), times }
    }

    fn plain(setup: Algorithm) -> Step {
        Step { setup, algorithm: Algorithm::default(), times: 0 }
    }
}

impl fmt::Display for Step {
    /// With the algorithm in brackets, as in `y U (R U R' U')3`.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Step { setup, algorithm, times } = self;
        let gap = if setup.0.is_empty() { "" } else { " " };
        match times {
            0 => write!(f, "{setup}"),
            1 => write!(f, "{setup}{gap}({algorithm})"),
            _ => write!(f, "{setup}{gap}({algorithm}){times}"),
        }
    }
}

pub fn teach(cube: &Cube) -> Result<Vec<Stage>, SolveError> {
    if cube.size() != SIZE {
        return Err(SolveError::NoLesson(cube.size()));
    }
    cube.check()?;
    let (mut now, mut stages) = (cube.clone(), Vec::new());
    for (name, aim, plan) in STAGES {
        let steps = if now.is_solved() { Vec::new() } else { plan(&now).ok_or(SolveError::Wrong)? };
        now = steps.iter().fold(now, |cube, step| cube.after(&step.turns()));
        stages.push(Stage { name, aim, steps });
    }
    if now.is_solved() { Ok(stages) } else { Err(SolveError::Wrong) }
}

type Plan = fn(&Cube) -> Option<Vec<Step>>;

const HOLDS: [&str; 4] = ["", "y", "y'", "y2"];
const TOPS: [&str; 4] = ["", "U", "U'", "U2"];

const STAGES: [(&str, &str, Plan); 7] = [
    (
        "Bottom cross",
        "First turn white to the bottom. Bring each white edge there, with its other colour under its centre.",
        cross,
    ),
    (
        "Bottom corners",
        "Put a white corner above its place, and hold that at the front right. Repeat R U R' U' until it is in.",
        |cube| {
            let placed = |cube: &Cube| SIDES.iter().filter(|&&[a, b]| is_home(cube, [D, a, b])).count();
            advance(cube, &steps(&HOLDS, &TOPS, &["R U R' U'"], &[1, 3, 5]), placed)
        },
    ),
    (
        "Middle layer",
        "Turn a top edge to match the front centre. Send it right with U R U' R' U' F' U F, \
         or left with U' L' U L U F U' F'.",
        |cube| {
            let placed = |cube: &Cube| SIDES.iter().filter(|&&faces| is_home(cube, faces)).count();
            advance(cube, &steps(&HOLDS, &TOPS, &["U R U' R' U' F' U F", "U' L' U L U F U' F'"], &[1]), placed)
        },
    ),
    ("Top cross", "Use F R U R' U' F' until all four top edges show the top's colour.", |cube| {
        let is_up = |cube: &Cube, side| cube.stickers()[stickers_of(SIZE, [U, side])[0]] == centre(cube, U);
        advance(cube, &steps(&[""], &TOPS, &["F R U R' U' F'"], &[1]), |cube| all_four(|[side, _]| is_up(cube, side)))
    }),
    (
        "Top edges",
        "Use R U R' U R U2 R', which moves three edges round, and turn the top until each matches its centre.",
        |cube| {
            let choices =
                [steps(&[""], &TOPS[1..], &[""], &[0]), steps(&[""], &TOPS, &["R U R' U R U2 R'"], &[1])].concat();
            advance(cube, &choices, |cube| all_four(|[side, _]| is_home(cube, [U, side])))
        },
    ),
    (
        "Top corners in place",
        "Hold a corner that is between its own colours at the front right. \
         U R U' L' U R' U' L moves the other three round.",
        |cube| {
            let is_between = |cube: &Cube, faces: [Face; 3]| {
                stickers_of(SIZE, faces)
                    .iter()
                    .all(|&at| faces.iter().any(|&face| centre(cube, face) == cube.stickers()[at]))
            };
            advance(cube, &steps(&HOLDS, &[""], &["U R U' L' U R' U' L"], &[1, 2]), |cube| {
                all_four(|[a, b]| is_between(cube, [U, a, b]))
            })
        },
    ),
    (
        "Twist the top corners",
        "Repeat R' D' R D until the front right corner shows the top's colour, \
         then turn only the top to bring the next. The bottom looks lost, and comes back at the end.",
        twist_corners,
    ),
];

fn centre(cube: &Cube, face: Face) -> Face {
    cube.stickers()[stickers_of(SIZE, [face])[0]]
}

fn is_home<const N: usize>(cube: &Cube, faces: [Face; N]) -> bool {
    stickers_of(SIZE, faces).into_iter().zip(faces).all(|(at, face)| cube.stickers()[at] == centre(cube, face))
}

/// Progress for a stage that is not done piece by piece.
fn all_four(is_done: impl Fn([Face; 2]) -> bool) -> usize {
    if SIDES.into_iter().all(is_done) { 4 } else { 0 }
}

fn steps(holds: &[&str], tops: &[&str], algorithms: &[&str], times: &[usize]) -> Vec<Step> {
    let setups = holds.iter().flat_map(|hold| tops.iter().map(move |top| format!("{hold} {top}")));
    let with = |setup: String| {
        algorithms.iter().flat_map(move |algorithm| {
            times.iter().map(|&times| Step::new(&setup, algorithm, times)).collect::<Vec<_>>()
        })
    };
    let mut all: Vec<Step> = setups.flat_map(with).collect();
    all.sort_by_key(|step| step.turns().0.len());
    all
}

/// Again and again, takes the fewest of these steps that raise `progress`, until it is 4.
fn advance(cube: &Cube, choices: &[Step], progress: impl Fn(&Cube) -> usize) -> Option<Vec<Step>> {
    fn search(cube: &Cube, moves: &[Vec<usize>], left: usize, is_better: &dyn Fn(&Cube) -> bool) -> Option<Vec<usize>> {
        let Some(left) = left.checked_sub(1) else { return is_better(cube).then(Vec::new) };
        let rest = |(at, places): (usize, &Vec<usize>)| {
            Some([vec![at], search(&cube.moved(|from| places[from]), moves, left, is_better)?].concat())
        };
        moves.iter().enumerate().find_map(rest)
    }
    let moves: Vec<Vec<usize>> = choices.iter().map(|step| step.turns().permutation(SIZE)).collect();
    let (mut cube, mut taken) = (cube.clone(), Vec::new());
    while let before @ ..4 = progress(&cube) {
        for at in (1..=3).find_map(|most| search(&cube, &moves, most, &|cube| progress(cube) > before))? {
            cube = cube.moved(|from| moves[at][from]);
            taken.push(choices[at].clone());
        }
    }
    Some(taken)
}

/// Each edge is brought home by the fewest turns that put back those before it.
fn cross(cube: &Cube) -> Option<Vec<Step>> {
    let holds = ["", "z2", "x", "x'", "z", "z'"].map(|hold| Step::new(hold, "", 0));
    let hold = holds.into_iter().find(|hold| centre(&cube.after(&hold.setup), D) == U)?;
    let mut cube = cube.after(&hold.setup);
    let mut taken = vec![hold];
    let moves: Vec<Vec<usize>> = (0..18).map(|index| Algorithm(vec![turn_of(SIZE, index)]).permutation(SIZE)).collect();
    while SIDES.iter().any(|&[side, _]| !is_home(&cube, [D, side])) {
        // Where each edge's white sticker is, and where it belongs.
        let edge = |side| {
            let places = EDGES.into_iter().flat_map(|[a, b]| [[a, b], [b, a]]).map(|faces| stickers_of(SIZE, faces));
            let mut found = places.filter(|place| place.map(|at| cube.stickers()[at]) == [U, centre(&cube, side)]);
            Some([found.next()?[0], stickers_of(SIZE, [D, side])[0]])
        };
        let edges: Vec<[usize; 2]> = SIDES.iter().map(|&[side, _]| edge(side)).collect::<Option<_>>()?;
        let (done, open): (Vec<_>, Vec<_>) = edges.into_iter().partition(|[at, home]| at == home);
        let mut tries = (1..=7).flat_map(|left| open.iter().map(move |&edge| (left, edge)));
        let turns =
            tries.find_map(|(left, edge)| bring_home(&[&[edge], &done[..]].concat(), &moves, left, usize::MAX))?;
        let step = Step::plain(Algorithm(turns.into_iter().rev().map(|index| turn_of(SIZE, index)).collect()));
        cube = cube.after(&step.setup);
        taken.push(step);
    }
    taken.retain(|step| !step.setup.0.is_empty());
    Some(taken)
}

/// The turns, last first.
fn bring_home(edges: &[[usize; 2]], moves: &[Vec<usize>], left: usize, last_face: usize) -> Option<Vec<usize>> {
    let is_near = |&[at, home]: &[usize; 2]| {
        at == home || left > 1 || (left == 1 && moves.iter().any(|places| places[at] == home))
    };
    if !edges.iter().all(is_near) || left == 0 {
        return edges.iter().all(|[at, home]| at == home).then(Vec::new);
    }
    (0..18).filter(|turn| turn / 3 != last_face).find_map(|turn| {
        let moved: Vec<[usize; 2]> = edges.iter().map(|&[at, home]| [moves[turn][at], home]).collect();
        let mut turns = (moved != edges).then(|| bring_home(&moved, moves, left - 1, turn / 3))??;
        turns.push(turn);
        Some(turns)
    })
}

fn twist_corners(cube: &Cube) -> Option<Vec<Step>> {
    let (mut cube, mut taken) = (cube.clone(), Vec::new());
    let is_up = |cube: &Cube| cube.stickers()[stickers_of(SIZE, [U, R, F])[0]] == centre(cube, U);
    while let Some(top) = TOPS.into_iter().find(|top| !is_up(&cube.after(&Step::new(top, "", 0).setup))) {
        let step = [2, 4]
            .map(|times| Step::new(top, "R' D' R D", times))
            .into_iter()
            .find(|step| is_up(&cube.after(&step.turns())))?;
        cube = cube.after(&step.turns());
        taken.push(step);
    }
    let last = TOPS.map(|top| Step::new(top, "", 0)).into_iter().find(|step| cube.after(&step.setup).is_solved())?;
    taken.extend((!last.setup.0.is_empty()).then_some(last));
    Some(taken)
}
