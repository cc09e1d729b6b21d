//! What each method teaches: its stages, and the algorithms that are to be learnt.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::last_layer::{OLL, PLL};
use crate::cube::Size;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Syllabus {
    #[default]
    Beginner,
    Cfop,
}

/// What a stage is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
pub enum Topic {
    BottomCross,
    BottomCorners,
    MiddleLayer,
    TopCross,
    TopFace,
    TopCorners,
    TopEdges,
    Cross,
    Pairs,
    Oll,
    Pll,
}

/// An algorithm with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Named {
    pub name: &'static str,
    pub turns: &'static str,
}

pub const RIGHT_TRIGGER: Named = Named { name: "right trigger", turns: "R U R'" };
pub const LEFT_TRIGGER: Named = Named { name: "left trigger", turns: "L' U' L" };
pub const EDGE_FLIP: Named = Named { name: "edge flip", turns: "F R U R' U' F'" };
pub const SUNE: Named = Named { name: "Sune", turns: "R U R' U R U2 R'" };
pub const CORNER_CYCLE: Named = Named { name: "corner cycle", turns: "R' F R' B2 R F' R' B2 R2" };
pub const LEFT_CYCLE: Named = Named { name: "left edge cycle", turns: "F2 U L R' F2 L' R U F2" };
pub const RIGHT_CYCLE: Named = Named { name: "right edge cycle", turns: "F2 U' L R' F2 L' R U' F2" };

impl Syllabus {
    pub const ALL: [Syllabus; 2] = [Syllabus::Beginner, Syllabus::Cfop];

    /// There are none for a size that it does not teach.
    pub fn topics(self, size: Size) -> &'static [Topic] {
        use Topic::*;
        match (self, size) {
            (Syllabus::Beginner, Size::TWO) => &[BottomCorners, TopFace, TopCorners],
            (Syllabus::Beginner, Size::THREE) => {
                &[BottomCross, BottomCorners, MiddleLayer, TopCross, TopFace, TopCorners, TopEdges]
            }
            (Syllabus::Cfop, Size::THREE) => &[Cross, Pairs, Oll, Pll],
            _ => &[],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Syllabus::Beginner => "Beginner",
            Syllabus::Cfop => "CFOP",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Syllabus::Beginner => "Layer by layer, one piece at a time, with a few short algorithms.",
            Syllabus::Cfop => "The speedcubers' method. It takes half the turns, and has 78 algorithms for the top.",
        }
    }

    pub fn sizes(self) -> &'static str {
        match self {
            Syllabus::Beginner => "2x2x2 and 3x3x3",
            Syllabus::Cfop => "3x3x3",
        }
    }
}

impl fmt::Display for Syllabus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Syllabus::Beginner => "the beginner's method",
            Syllabus::Cfop => "CFOP",
        })
    }
}

impl Topic {
    /// Every method's, in order.
    pub fn all() -> impl Iterator<Item = Topic> {
        Syllabus::ALL.into_iter().flat_map(|syllabus| syllabus.topics(Size::THREE)).copied()
    }

    pub fn syllabus(self) -> Syllabus {
        Syllabus::ALL.into_iter().find(|it| it.topics(Size::THREE).contains(&self)).unwrap_or_default()
    }

    pub fn name(self) -> &'static str {
        match self {
            Topic::BottomCross => "Bottom cross",
            Topic::BottomCorners => "Bottom corners",
            Topic::MiddleLayer => "Middle layer",
            Topic::TopCross => "Top cross",
            Topic::TopFace => "Top face",
            Topic::TopCorners => "Top corners",
            Topic::TopEdges => "Top edges",
            Topic::Cross => "Cross",
            Topic::Pairs => "Pairs",
            Topic::Oll => "OLL",
            Topic::Pll => "PLL",
        }
    }

    pub fn aim(self) -> &'static str {
        match self {
            Topic::BottomCross => {
                "Gather the white edges round the top centre, like the petals of a daisy. Then turn each down to its home."
            }
            Topic::BottomCorners => "Bring each white corner above its home, and drop it in with a trigger.",
            Topic::MiddleLayer => "Send each middle edge down from the top, with one trigger and then the other.",
            Topic::TopCross => "Flip the top edges until they make a cross: from a dot to an L, a line and the cross.",
            Topic::TopFace => {
                "Twist the top corners. With none, one or two of them up, \
                 the front left one must face left, up or you before each Sune."
            }
            Topic::TopCorners => {
                "Move the top corners to their homes. Two that show one colour on the same side are headlights."
            }
            Topic::TopEdges => "Move the last edges round to their homes.",
            Topic::Cross => "Bring all four white edges home at once, in the fewest turns. Plan them before you turn.",
            Topic::Pairs => "Fill the first two layers (F2L): join each white corner to its edge, and put both in.",
            Topic::Oll => "Orient the last layer: one algorithm makes the whole top one colour.",
            Topic::Pll => {
                "Permute the last layer with one algorithm. Know its case by each side's top row: \
                 a bar is three alike, and headlights are two corners alike."
            }
        }
    }

    pub fn algorithms(self) -> &'static [Named] {
        match self {
            Topic::BottomCorners | Topic::MiddleLayer => &[RIGHT_TRIGGER, LEFT_TRIGGER],
            Topic::TopCross => &[EDGE_FLIP],
            Topic::TopFace => &[SUNE],
            Topic::TopCorners => &[CORNER_CYCLE],
            Topic::TopEdges => &[LEFT_CYCLE, RIGHT_CYCLE],
            Topic::Oll => &OLL,
            Topic::Pll => &PLL,
            Topic::BottomCross | Topic::Cross | Topic::Pairs => &[],
        }
    }
}
