//! The phases that reduce a large cube to a 3x3x3, as data, and their tables.

pub mod coordinate;
pub mod estimate;
mod outlines;
pub mod perimeter;
pub mod phase;
pub mod plan;
mod ranking;
pub mod sight;
