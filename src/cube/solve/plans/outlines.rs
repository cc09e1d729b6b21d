//! The phases for each size. Each keeps to fewer turns than the last, so that what is done stays done.

use super::phase::{Breadth, Outline, Term};
use super::sight::Sight::{self, Colours, EdgeParity, Pairs, Sides, WingParity};
use super::sight::Strand::{HighWings, LowWings, MiddleEdges};
use super::sight::{MIDDLE_EDGES, Place, WINGS};

const X: Place = (1, 1);
const T: Place = (1, 2);
const EVERY_FACE: &str = "URFDLB";

const ANY: &str = "U R F D L B Uw Rw Fw Dw Lw Bw";
const ONE_AXIS: &str = "U R F D L B Uw2 Rw Fw2 Dw2 Lw Bw2";
const THREE_AXES: &str = "U R F D L B Uw2 Rw2 Fw2 Dw2 Lw2 Bw2";
const SIDES_KEPT: &str = "U R2 F D L2 B Uw2 Rw2 Fw2 Dw2 Lw2 Bw2";
const EQUATOR_KEPT: &str = "U R2 F2 D L2 B2 Rw2 Fw2 Lw2 Bw2";

type Holds = &'static [(&'static str, &'static str)];
const AS_IT_IS: Holds = &[("", "")];
const ANY_AXIS: Holds = &[("", ""), ("y", "y'"), ("z", "z'")];
const EITHER_EQUATOR: Holds = &[("", ""), ("x", "x'")];
/// An even cube has no middles to tie colours to an axis.
const ANY_AXIS_AND_COLOURS: Holds =
    &[("", ""), ("", "y"), ("", "z"), ("y", ""), ("y", "y"), ("y", "z"), ("z", ""), ("z", "y"), ("z", "z")];

const MB: usize = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Scale {
    /// Built in memory when first needed.
    Small,
    /// Handed in by the caller.
    Large,
}

impl Scale {
    pub(super) fn either(self, small: usize, large: usize) -> usize {
        if self == Scale::Small { small } else { large }
    }
}

fn whole(seen: &[usize]) -> Term {
    Term::Table(seen.to_vec(), 100)
}

fn x_on(on: &'static str) -> Sight {
    Colours { of: &[(X, "URF")], on }
}

fn both_on(on: &'static str) -> Sight {
    Colours { of: &[(X, "URF"), (T, "URF")], on }
}

pub fn four(scale: Scale) -> Vec<Outline> {
    let mut phases = vec![
        // The right and left centres go to one axis.
        Outline {
            turns: ANY,
            later_turns: ONE_AXIS,
            holds: ANY_AXIS_AND_COLOURS,
            sights: vec![Colours { of: &[(X, "RL")], on: EVERY_FACE }],
            terms: vec![Term::Table(vec![0], scale.either(20, 100))],
            perimeter: 0,
            breadth: Breadth { nodes: 300, ways: 300 },
        },
        // So do the others. Only wide quarter turns change the wings' parity, and these are the last.
        Outline {
            turns: ONE_AXIS,
            later_turns: THREE_AXES,
            holds: &[("", ""), ("x", "")],
            sights: vec![Colours { of: &[(X, "UD")], on: "UFDB" }, WingParity],
            terms: vec![whole(&[0, 1])],
            perimeter: 0,
            breadth: Breadth { nodes: 300, ways: 200 },
        },
        // The two wings of each edge go to different sides.
        Outline {
            turns: THREE_AXES,
            later_turns: SIDES_KEPT,
            holds: ANY_AXIS,
            sights: vec![Sides(WINGS), x_on("RL")],
            terms: vec![Term::Table(vec![0], scale.either(10, 100)), whole(&[1])],
            perimeter: 0,
            breadth: Breadth { nodes: 600, ways: 1000 },
        },
    ];
    phases.extend(match scale {
        // All wings are paired and all centres solved at once.
        Scale::Large => vec![Outline {
            turns: SIDES_KEPT,
            later_turns: "U R2 F D L2 B",
            holds: AS_IT_IS,
            sights: vec![Pairs(LowWings, HighWings, 12), x_on("UD"), x_on("FB"), x_on("RL"), EdgeParity],
            terms: vec![Term::Table(vec![0], 10), whole(&[1, 2, 3, 4])],
            perimeter: 128 * MB,
            breadth: Breadth { nodes: 6000, ways: 600 },
        }],
        // Four edges are paired on the equator, and then the other eight.
        Scale::Small => vec![
            Outline {
                turns: SIDES_KEPT,
                later_turns: EQUATOR_KEPT,
                holds: EITHER_EQUATOR,
                sights: vec![Pairs(LowWings, HighWings, 4), x_on("FB"), x_on("RL")],
                terms: vec![Term::Table(vec![0], 5), whole(&[1, 2])],
                perimeter: 0,
                breadth: Breadth { nodes: 1000, ways: 600 },
            },
            Outline {
                turns: EQUATOR_KEPT,
                later_turns: "U R2 F2 D L2 B2",
                holds: AS_IT_IS,
                sights: vec![Pairs(LowWings, HighWings, 8), x_on("UD"), x_on("RFLB"), EdgeParity],
                terms: vec![whole(&[0, 2]), whole(&[1, 2, 3])],
                perimeter: MB,
                breadth: Breadth { nodes: 2000, ways: 300 },
            },
        ],
    });
    phases
}

/// The same steps as a 4x4x4's small plan, with two orbits of centres, and middle edges for the wings to join.
pub fn five(scale: Scale) -> Vec<Outline> {
    let pairs = |edges| {
        let strands = [(LowWings, MiddleEdges), (HighWings, MiddleEdges), (LowWings, HighWings)];
        strands.map(|(from, to)| Pairs(from, to, edges))
    };
    let breadth = |small, large| Breadth { nodes: scale.either(small, large), ways: scale.either(500, 2000) };
    let first = |sight| Term::Table(vec![sight], scale.either(60, 100));
    let fours = |sight| Term::Table(vec![sight], scale.either(25, 100));
    vec![
        Outline {
            turns: ANY,
            later_turns: ONE_AXIS,
            holds: ANY_AXIS,
            sights: vec![Colours { of: &[(X, "RL")], on: EVERY_FACE }, Colours { of: &[(T, "RL")], on: EVERY_FACE }],
            terms: vec![first(0), first(1)],
            perimeter: scale.either(1, 32) * MB,
            breadth: breadth(2000, 8000),
        },
        Outline {
            turns: ONE_AXIS,
            later_turns: THREE_AXES,
            holds: AS_IT_IS,
            sights: vec![
                Colours { of: &[(X, "UD")], on: "UFDB" },
                Colours { of: &[(T, "UD")], on: "UFDB" },
                WingParity,
            ],
            terms: vec![whole(&[0, 2]), whole(&[1, 2])],
            perimeter: scale.either(1, 16) * MB,
            breadth: breadth(2000, 8000),
        },
        Outline {
            turns: THREE_AXES,
            later_turns: SIDES_KEPT,
            holds: ANY_AXIS,
            sights: vec![Sides(WINGS), Sides(MIDDLE_EDGES), both_on("RL")],
            terms: match scale {
                Scale::Small => vec![Term::Table(vec![0], 40), whole(&[1]), whole(&[2])],
                Scale::Large => vec![whole(&[0]), whole(&[1, 2])],
            },
            perimeter: scale.either(1, 48) * MB,
            breadth: breadth(2000, 8000),
        },
        Outline {
            turns: SIDES_KEPT,
            later_turns: EQUATOR_KEPT,
            holds: EITHER_EQUATOR,
            sights: [&pairs(4)[..], &[both_on("FB"), both_on("RL")]].concat(),
            terms: vec![fours(0), fours(1), fours(2), whole(&[3, 4])],
            perimeter: scale.either(2, 160) * MB,
            breadth: breadth(4000, 20_000),
        },
        Outline {
            turns: EQUATOR_KEPT,
            later_turns: "U R2 F2 D L2 B2",
            holds: AS_IT_IS,
            sights: [&pairs(8)[..], &[x_on("UD"), Colours { of: &[(T, "U")], on: "UD" }, both_on("RFLB")]].concat(),
            terms: vec![whole(&[0, 5]), whole(&[1, 5]), whole(&[2, 3]), whole(&[3, 4, 5])],
            perimeter: scale.either(2, 160) * MB,
            breadth: breadth(6000, 40_000),
        },
    ]
}

/// A sight of the axis that each centre of an orbit belongs on.
macro_rules! axes {
    ($place:expr) => {
        Colours { of: &[($place, "RL"), ($place, "UD")], on: EVERY_FACE }
    };
}

/// For each axis, a sight of which of its two faces each centre of an orbit belongs on.
macro_rules! faces {
    ($place:expr) => {
        ["UD", "RL", "FB"].map(|on| Colours { of: &[($place, "URF")], on })
    };
}

/// The two phases that let the layers of a 6x6x6 or a 7x7x7 be solved as smaller cubes. The first puts centres of one
/// axis side by side along each row of obliques. The second makes those, and the inner centres next to them, one colour.
pub fn joining(is_odd: bool) -> Vec<Outline> {
    let rows =
        if is_odd { vec![axes!((1, 3)), axes!((1, 2)), axes!((1, 4))] } else { vec![axes!((1, 3)), axes!((1, 2))] };
    let mut blocks = [faces!((1, 2)), if is_odd { faces!((1, 4)) } else { faces!((1, 3)) }, faces!((2, 2))].concat();
    let mut terms: Vec<Term> = (0..3).map(|axis| whole(&[axis, axis + 3, axis + 6])).collect();
    if is_odd {
        blocks.extend([faces!((1, 3)), faces!((2, 3))].concat());
        terms.extend((9..12).map(|axis| whole(&[axis, axis + 3])));
    }
    vec![
        Outline {
            turns: "U R F D L B Uw Rw Fw Dw Lw Bw 3Uw2 3Rw2 3Fw2 3Dw2 3Lw2 3Bw2",
            later_turns: "U R F D L B",
            holds: AS_IT_IS,
            terms: (1..rows.len()).map(|other| Term::Differences(0, other)).collect(),
            sights: rows,
            perimeter: 0,
            breadth: Breadth { nodes: 8000, ways: 1000 },
        },
        Outline {
            turns: "U R F D L B Uw2 Rw2 Fw2 Dw2 Lw2 Bw2 3Uw2 3Rw2 3Fw2 3Dw2 3Lw2 3Bw2",
            later_turns: "U R F D L B 3Uw2 3Rw2 3Fw2 3Dw2 3Lw2 3Bw2",
            holds: AS_IT_IS,
            sights: blocks,
            terms,
            perimeter: 0,
            breadth: Breadth { nodes: 8000, ways: 1000 },
        },
    ]
}
