//! Works out a solution, a lesson or an algorithm for the cube to follow.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::cube::{Algorithm, Cube, Size, Stage, Syllabus, Tables, Topic, Turn, exercise, solve, teach, usual_bound};
use crate::play::{CubeRefusal, Guide, GuideKind, GuideNote, GuideStage, Practice};

#[derive(Debug, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum Method {
    Solve,
    /// What a search for the shortest has found.
    Shortest {
        turns: String,
        at_least: usize,
    },
    Teach {
        #[serde(default)]
        syllabus: Syllabus,
    },
    Algorithm {
        text: String,
    },
}

/// A guide, before it is put on a cube.
#[derive(Serialize, Deserialize)]
pub struct Course {
    pub guide: Guide,
    pub turns: Vec<Turn>,
}

impl Course {
    pub fn plan(
        practice: &Practice,
        method: Method,
        tables: &Tables,
        stop: &(dyn Fn() -> bool + Sync),
    ) -> anyhow::Result<Course> {
        let (cube, size) = (practice.cube(), practice.size());
        ensure!(matches!(method, Method::Algorithm { .. }) || !cube.is_solved(), "the cube is already solved");
        let plain = |kind, name, turns| Course::of(kind, name, "", turns);
        match method {
            Method::Solve => {
                let solution = solve(cube, tables, usual_bound(size), &|_| stop())?;
                // Some dozens of turns mix a large cube past what its solver can see through.
                let back = practice.path().inverse().simplified();
                if size.get() > 3 && practice.origin().is_solved() && 2 * back.0.len() < solution.turns.0.len() {
                    return plain(GuideKind::PlayBack, "The moves, backwards", back);
                }
                let name = if solution.is_optimal() { "A shortest solution" } else { "Solution" };
                plain(GuideKind::Solution, name, solution.turns)
            }
            Method::Shortest { turns, at_least } => {
                let turns = Algorithm::parse(&turns, size)?;
                ensure!(cube.after(&turns).is_solved(), "the cube was turned meanwhile: ask again");
                if turns.0.len() <= at_least {
                    return plain(GuideKind::Solution, "A shortest solution", turns);
                }
                let bound =
                    if at_least > 1 { format!(" At least {at_least} turns are needed.") } else { String::new() };
                let aim = format!("It is not proved shortest.{bound}");
                Course::of(GuideKind::Solution, "Best so far", &aim, turns)
            }
            Method::Teach { syllabus } => Course::of_lesson(syllabus, teach(cube, syllabus)?),
            Method::Algorithm { text } => {
                let turns = Algorithm::parse(&text, size)?;
                Course::new(Guide::of_algorithm(&text, &turns, size), turns.0)
            }
        }
    }

    fn new(guide: Guide, turns: Vec<Turn>) -> anyhow::Result<Course> {
        ensure!(turns.len() <= Practice::MOST_TURNS, CubeRefusal::TooManyTurns);
        ensure!(!turns.is_empty(), "there are no turns to play");
        Ok(Course { guide, turns })
    }

    fn of(kind: GuideKind, name: &str, aim: &str, Algorithm(turns): Algorithm) -> anyhow::Result<Course> {
        let stage =
            GuideStage { name: name.into(), aim: aim.into(), runs: vec![turns.len() as u16], notes: Vec::new() };
        Course::new(Guide::new(kind, vec![stage]), turns)
    }

    fn of_lesson(syllabus: Syllabus, stages: Vec<Stage>) -> anyhow::Result<Course> {
        let turns = stages.iter().flat_map(|stage| stage.turns().0).collect();
        let guide = Guide::new(GuideKind::Lesson, stages.into_iter().map(noted).collect());
        Course::new(Guide { syllabus: Some(syllabus), ..guide }, turns)
    }
}

/// A fresh cube that needs one stage, with the lesson for that lined up.
pub fn practise(size: Size, topic: Topic, seed: u64, tables: &Tables) -> anyhow::Result<Practice> {
    let (scramble, syllabus) = (exercise(size, topic, seed, tables)?, topic.syllabus());
    let mut practice = Practice::new(Cube::solved(size), scramble, Algorithm::default(), 0);
    let stages = teach(practice.cube(), syllabus)?.into_iter().filter(|stage| stage.topic == topic);
    let Course { guide, turns } = Course::of_lesson(syllabus, stages.collect())?;
    practice.follow(Guide { exercise: Some(topic), ..guide }, &turns)?;
    Ok(practice)
}

fn noted(Stage { topic, steps }: Stage) -> GuideStage {
    let (mut runs, mut notes) = (Vec::new(), Vec::new());
    for step in steps {
        for part in step.parts {
            runs.push(part.turns.0.len() as u16);
            notes.push(GuideNote { title: step.title.clone(), words: part.words, sight: Some(part.sight) });
        }
    }
    GuideStage { name: topic.name().into(), aim: topic.aim().into(), runs, notes }
}
