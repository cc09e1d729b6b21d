//! Lessons. A lesson is stages, a stage is steps, and a step is one piece or one case. Each part of a step says in
//! words what is to be seen and done, and which stickers that is about, so that any front end can mark them.

mod beginner;
mod cfop;
mod held;
mod last_layer;
mod syllabus;
mod teacher;
#[cfg(test)]
mod tests;

use held::Held;
use serde::{Deserialize, Serialize};
pub use syllabus::{Named, Syllabus, Topic};
use teacher::Teacher;

use super::{Algorithm, Cube, GODS_NUMBER, Size, SolveError, Tables, scramble, solve};

/// One named part of a lesson. With no steps, it was already done.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Stage {
    pub topic: Topic,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    /// The piece or the case.
    pub title: String,
    pub parts: Vec<Part>,
}

/// A few sentences, and the turns that they ask for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Part {
    pub words: String,
    pub turns: Algorithm,
    pub sight: Sight,
}

/// What to look at, before the first turn of a part.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sight {
    /// For each sticker: `*` if the words are about it, `.` if it does not matter yet, or else `-`. These go with the
    /// stickers as they are turned.
    pub marks: String,
    /// Where the marked pieces are to go. These stay where they are.
    pub homes: Vec<usize>,
    /// The side to look from. The front is always in view, since the words count on it.
    pub from_left: bool,
    pub from_below: bool,
}

impl Stage {
    pub fn turns(&self) -> Algorithm {
        Algorithm(self.steps.iter().flat_map(|step| step.turns().0).collect())
    }
}

impl Step {
    pub fn turns(&self) -> Algorithm {
        Algorithm(self.parts.iter().flat_map(|part| part.turns.0.clone()).collect())
    }
}

pub fn teach(cube: &Cube, syllabus: Syllabus) -> Result<Vec<Stage>, SolveError> {
    let topics = syllabus.topics(cube.size());
    if topics.is_empty() {
        return Err(SolveError::NoLesson(syllabus, cube.size()));
    }
    cube.check()?;
    let mut teacher = Teacher::new(cube).ok_or(SolveError::Wrong)?;
    let mut stage = |&topic: &Topic| {
        if !teacher.held.cube.is_solved() {
            teacher.topic = topic;
            plan(topic)(&mut teacher).ok_or(SolveError::Wrong)?;
        }
        Ok(Stage { topic, steps: teacher.take_steps() })
    };
    let stages = topics.iter().map(&mut stage).collect::<Result<Vec<_>, SolveError>>()?;
    let end = stages.iter().fold(cube.clone(), |cube, stage| cube.after(&stage.turns()));
    if end.is_solved() { Ok(stages) } else { Err(SolveError::Wrong) }
}

fn plan(topic: Topic) -> fn(&mut Teacher) -> Option<()> {
    match topic {
        Topic::BottomCross => beginner::cross,
        Topic::BottomCorners => beginner::corners,
        Topic::MiddleLayer => beginner::middle,
        Topic::TopCross => beginner::top_cross,
        Topic::TopFace => beginner::top_face,
        Topic::TopCorners => beginner::top_corners,
        Topic::TopEdges => beginner::top_edges,
        Topic::Cross => cfop::cross,
        Topic::Pairs => cfop::pairs,
        Topic::Oll => cfop::orient,
        Topic::Pll => cfop::permute,
    }
}

/// A scramble after which a lesson needs this stage and no other.
///
/// A stage looks only at the pieces that it solves. So its turns for a random cube, made backwards on a solved one, set
/// the same task.
pub fn exercise(size: Size, topic: Topic, seed: u64, tables: &Tables) -> Result<Algorithm, SolveError> {
    let syllabus = topic.syllabus();
    if !syllabus.topics(size).contains(&topic) {
        return Err(SolveError::NoStage(topic, size));
    }
    let solved = Cube::solved(size);
    for seed in (0..100).map(|attempt| seed.wrapping_add(attempt)) {
        let random = solved.after(&Held::upside_down(size)).after(&scramble(size, seed, tables));
        let stage = teach(&random, syllabus)?.into_iter().find(|stage| stage.topic == topic);
        let back = stage.map(|stage| stage.turns().inverse()).unwrap_or_default();
        let cube = solved.after(&Held::upside_down(size)).after(&back);
        if teach(&cube, syllabus)?.iter().any(|stage| stage.steps.is_empty() == (stage.topic == topic)) {
            continue;
        }
        // The stage's own turns would give the answer away.
        let turns = solve(&cube, tables, GODS_NUMBER, &|_| false)?.turns;
        let hold = Held::ways(size).find(|hold| solved.after(hold) == cube.after(&turns)).ok_or(SolveError::Wrong)?;
        return Ok(Algorithm([hold.0, turns.inverse().0].concat()));
    }
    Err(SolveError::Wrong)
}
