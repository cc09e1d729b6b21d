//! What a visitor keeps beside games.

use std::collections::BTreeSet;

use super::{Lesson, Rung};
use crate::engine::Weights;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The levels of the ladder that have been won against the computer.
    pub cleared: BTreeSet<Rung>,
    /// The latest changes to the learner's weights, oldest first.
    pub lessons: Vec<Lesson>,
}

impl Progress {
    /// How many lessons are at hand for the chart. The store keeps them all.
    pub const MOST_LESSONS: usize = 200;

    pub fn weights(&self) -> Weights {
        self.lessons.last().map(|lesson| lesson.after).unwrap_or_default()
    }

    pub fn learn(&mut self, lesson: Lesson) {
        self.lessons.push(lesson);
        self.lessons.drain(..self.lessons.len().saturating_sub(Progress::MOST_LESSONS));
    }
}
