//! The phases that reduce a large cube to a 3x3x3, as data, and their tables.
//!
//! | Word | Means |
//! |---|---|
//! | Plan | The phases for one size of cube, with small tables or large |
//! | Outline | A phase as it is written down: its turns, what it sees, and its goal |
//! | Sight | One thing that a phase sees of a cube, such as which centres are red or orange |
//! | Word | What a sight sees of one cube, as up to 48 bits |
//! | Estimate | A table of how far from the goal some sights look together |
//! | Perimeter | A table of the cubes that are truly a few turns from the goal |
//! | Choice | Which edges a phase works on, where any of several sets would do |

pub mod coordinate;
pub mod estimate;
mod outlines;
pub mod perimeter;
pub mod phase;
pub mod plan;
mod ranking;
pub mod sight;
